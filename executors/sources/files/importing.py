"""Importing journals: all of them, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, Engine

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files import organizations
from executors.sources.files.journal import Journal, read_journal
from executors.sources.files.mapping import names_documents, to_records
from executors.sources.files.period import Period, Stated, find_period, joined_to
from executors.sources.progress import Progress, Stage, silent
from executors.store.coverage import ONE_DAY, Days, Span, balance_days, gaps, read_spans, turnover_days
from executors.store.database import writing
from executors.store.load import apply
from executors.store.reader import EVERYTHING, Reader
from executors.store.records import Batch, Coverage, Detail, Entity, Source, SourceKind


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    now: datetime
    organization: str | None = None
    is_new: bool = False  # the user vouches that the name is another firm's, however alike it looks
    stated: Stated = (None, None)


@dataclass(frozen=True)
class ImportedFile:
    name: str
    days: Days
    unchanged: bool
    postings: int
    replaced_postings: int
    has_documents: bool
    account_on_every_row: str | None


@dataclass(frozen=True)
class ImportSummary:
    """The files, and what the organisation's books cover after them."""

    files: tuple[ImportedFile, ...]
    organization: str
    is_added: bool  # beside other organisations
    turnover_days: tuple[Days, ...]
    balance_days: Days | None


def import_journals(engine: Engine, request: Request, progress: Progress = silent) -> ImportSummary:
    journals = []
    for path in request.paths:
        with _about(path.name):
            journal = read_journal(path, progress)
            journals.append((journal, find_period(journal.entries, request.now.date(), request.stated)))
    if len(printed := {journal.organization for journal, _ in journals} - {None}) > 1:
        raise Problem(FileProblem.SEVERAL_ORGANIZATIONS, file=request.paths[-1].name, names=sorted(map(str, printed)))

    progress(Stage.SAVING, 0, len(journals))
    with writing(engine) as connection:
        before = {span.organization for span in read_spans(connection)}
        with _about(journals[0][0].name):
            organization = _organization(Reader(connection, EVERYTHING), *journals[0], request)
        files = []
        for journal, period in journals:
            with _about(journal.name):
                files.append(_import(connection, journal, period, organization, request.now))
            progress(Stage.SAVING, len(files), len(journals))
        reader = Reader(connection, EVERYTHING)
        id_ = next(
            id_ for id_, row in reader.entities_by_id(reader.organizations).items() if row.key == organization.key
        )
        covered = tuple(turnover_days(reader.spans, id_)), balance_days(reader.spans, id_)
    return ImportSummary(tuple(files), organization.name, bool(before) and id_ not in before, *covered)


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if isinstance(problem.code, FileProblem):
            problem.params["file"] = file
        raise


def _organization(reader: Reader, journal: Journal, period: Period, request: Request) -> Entity:
    held = organizations.compare(reader, journal.entries)
    given = " ".join((request.organization or "").split()) or journal.organization
    holders = {span.organization for span in reader.spans if span.source.identity == journal.digest}
    if given is None and len(holders) == 1:
        return next(each.entity for each in held if each.id in holders)
    return organizations.choose(held, given, request.is_new, period.has_opening)


def _import(connection: Connection, journal: Journal, period: Period, into: Entity, now: datetime) -> ImportedFile:
    reader = Reader(connection, EVERYTHING)
    held = organizations.compare(reader, journal.entries)
    entries = [entry for entry in journal.entries if entry.at.date() >= period.replaces[0]]
    has_documents = names_documents(entries)
    days = period.first_day, period.last_day
    result = ImportedFile(journal.name, days, True, len(entries), 0, has_documents, journal.account_on_every_row)
    if chosen := next((each for each in held if each.entity.key == into.key), None):
        spans = [span for span in reader.spans if span.organization == chosen.id]
        intact = [(span.first_day, span.last_day) for span in spans if span.source.identity == journal.digest]
        if not gaps(intact, *days) and chosen.entity.name == into.name:
            return result
        organizations.refuse_foreign(held, chosen)
        if journal.account_on_every_row and chosen.overlaps and not intact:
            raise Problem(FileProblem.FILTERED)  # it would wipe out the other accounts' postings
        _refuse_second_opening(period, [span for span in spans if span.source.kind is SourceKind.JOURNAL], into.name)
        period = joined_to(period, turnover_days(spans, chosen.id))
    details = frozenset([Detail.DOCUMENTS] if has_documents else [])
    coverage = Coverage(into.key, period.first_day, period.last_day, period.has_opening, details)
    source = Source(SourceKind.JOURNAL, journal.digest, journal.name)
    loaded = apply(connection, Batch(source, (coverage,), to_records(entries, into), now, period.replaces))
    return replace(result, unchanged=False, replaced_postings=loaded.replaced_postings)


def _refuse_second_opening(period: Period, spans: Sequence[Span], name: str) -> None:
    """Opening balances are the result of all earlier postings, so beside those they would count everything twice."""
    for span in spans:
        if period.opening_day and span.first_day < period.first_day:
            raise Problem(FileProblem.SECOND_OPENING, held=name, day=period.opening_day)
        held_opening = span.first_day - ONE_DAY
        supersedes = period.has_opening and period.replaces[1] >= held_opening
        if span.has_opening and period.replaces[0] <= held_opening and not supersedes:
            raise Problem(FileProblem.SECOND_OPENING, held=name, day=held_opening)
