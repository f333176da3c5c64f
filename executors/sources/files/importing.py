"""Importing journals: all of them, or none."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, Engine, func, select

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files import cards, organizations
from executors.sources.files.journal import Card, Journal, read_list
from executors.sources.files.kinds import IMPORTED, FileKind, recognise
from executors.sources.files.mapping import to_records
from executors.sources.files.period import Period, Stated, find_period, joined_to
from executors.sources.files.quantities import with_held_quantities
from executors.sources.files.report import read_report
from executors.sources.files.sheets import read_sheets
from executors.sources.progress import Progress, Stage, silent
from executors.store.calendar import month_end
from executors.store.cards import card_books
from executors.store.coverage import ONE_DAY, Days, Span, balance_days, gaps, turnover_days
from executors.store.database import writing
from executors.store.history import Noticed
from executors.store.load import apply
from executors.store.reader import EVERYTHING, Access, Reader
from executors.store.records import Batch, Coverage, Detail, Entity, Source, SourceKind


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    now: datetime
    organization: str | None = None
    is_new: bool = False  # the user vouches that the name is another firm's, however alike it looks
    stated: Stated = (None, None)
    access: Access = EVERYTHING
    is_trial: bool = False  # tells what would be replaced, and changes nothing
    revision: int | None = None  # of the books that the user confirmed it for


@dataclass(frozen=True)
class ImportedFile:
    name: str
    days: Days
    unchanged: bool
    postings: int
    replaced_postings: int
    has_documents: bool
    account_on_every_row: str | None
    kind: FileKind = FileKind.JOURNAL
    card: Card | None = None
    has_quantities: bool = True
    noticed: Noticed = field(default_factory=Noticed)


@dataclass(frozen=True)
class ImportSummary:
    """The files, and what the organisation's books cover after them."""

    files: tuple[ImportedFile, ...]
    organization: str
    is_added: bool  # beside other organisations
    turnover_days: tuple[Days, ...]
    balance_days: Days | None


def read_journal(path: Path, progress: Progress = silent) -> Journal:
    progress(Stage.READING_FILE, 0, None)
    found = recognise(read_sheets(path), IMPORTED)
    return (read_list if found.kind is FileKind.JOURNAL else read_report)(path.name, found, progress)


@contextmanager
def _uncollected() -> Iterator[None]:
    """Millions of rows stay alive to the end, and the collector would spend a tenth of the time on walking them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def import_journals(engine: Engine, request: Request, progress: Progress = silent) -> ImportSummary:
    journals = []
    for path in request.paths:
        with _about(path.name):
            journal = read_journal(path, progress)
            journals.append((journal, _period(journal, request)))
    printed = {journal.organization for journal, _ in journals if journal.organization}
    if len(printed) > 1:
        raise Problem(FileProblem.SEVERAL_ORGANIZATIONS, file=request.paths[-1].name, names=sorted(printed))

    progress(Stage.SAVING, 0, len(journals))
    with writing(engine) as connection:
        reader = Reader(connection, EVERYTHING)
        if request.revision not in (None, reader.revision):
            raise Problem(FileProblem.BOOKS_CHANGED, file=journals[0][0].name)
        before = {row.key for row in reader.entities_by_id(reader.organizations).values()}
        before |= {card.key for card in reader.cards}
        with _about(journals[0][0].name):
            into = _organization(reader, *journals[0], request, min(printed, default=None))
        files = []
        for journal, period in journals:
            with _about(journal.name):
                files.append((_import_card if journal.card else _import)(connection, journal, period, into, request))
            progress(Stage.SAVING, len(files), len(journals))
        reader = Reader(connection, EVERYTHING)
        id_ = next((id_ for id_, row in reader.entities_by_id(reader.organizations).items() if row.key == into.key), 0)
        covered = tuple(turnover_days(reader.spans, id_)), balance_days(reader.spans, id_)
    return ImportSummary(tuple(files), into.name, bool(before) and into.key not in before, *covered)


def _period(journal: Journal, request: Request) -> Period:
    today, (since, until) = request.now.date(), request.stated
    if journal.card:
        days = cards.card_days(journal, today, request.stated)
        return Period(*days, days, None, False)
    if journal.days:
        # People edit titles, and a period too wide would wipe out other days: it may only round to whole months.
        first, last = (pick(entry.at for entry in journal.entries).date() for pick in (min, max))
        since = since or max(journal.days[0], first.replace(day=1))
        until = until or (end if (end := min(journal.days[1], month_end(last))) < today else None)
    return find_period(journal.entries, today, (since, until))


@contextmanager
def _about(file: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if isinstance(problem.code, FileProblem):
            problem.params["file"] = file
        raise


def _organization(reader: Reader, journal: Journal, period: Period, request: Request, printed: str | None) -> Entity:
    held = organizations.compare(reader, journal.entries, journal.card and journal.card.account)
    given = " ".join((request.organization or "").split()) or printed
    holders = {span.organization for span in reader.spans if span.source.identity == journal.digest}
    if (allowed := request.access.organizations) is not None:
        if any(each.is_same and each.id not in allowed for each in held):
            raise Problem(FileProblem.NOT_ALLOWED)
        held, holders = [each for each in held if each.id in allowed], holders & allowed
    if given is None and len(holders) == 1:
        return next(each.entity for each in held if each.id in holders)
    into = organizations.choose(held, given, request.is_new, period.has_opening)
    if allowed is not None and all(each.entity != into for each in held):
        raise Problem(FileProblem.NOT_ALLOWED)
    return into


def _import(connection: Connection, journal: Journal, period: Period, into: Entity, request: Request) -> ImportedFile:
    reader = Reader(connection, EVERYTHING)
    held = organizations.compare(reader, journal.entries)
    entries = [entry for entry in journal.entries if entry.at.date() >= period.replaces[0]]
    days = period.first_day, period.last_day
    has_quantities, replaced = journal.kind is FileKind.JOURNAL, 0
    result = ImportedFile(
        journal.name, days, True, len(entries), 0, journal.names_documents, journal.account_on_every_row, journal.kind
    )
    if chosen := next((each for each in held if each.entity.key == into.key), None):
        spans = [span for span in reader.spans if span.organization == chosen.id]
        intact = [(span.first_day, span.last_day) for span in spans if span.source.identity == journal.digest]
        if not gaps(intact, *days) and chosen.entity.name == into.name:
            return result
        organizations.refuse_foreign(held, chosen)
        if journal.account_on_every_row and chosen.overlaps and not intact:
            raise Problem(FileProblem.FILTERED)  # it would wipe out the other accounts' postings
        _refuse_second_opening(period, [span for span in spans if span.source.kind.is_file], into.name)
        kinds = {span.source.kind for span in spans if span.first_day <= days[1] and days[0] <= span.last_day}
        if not has_quantities and kinds == {SourceKind.JOURNAL}:
            entries, has_quantities = with_held_quantities(reader, chosen.id, period.replaces, entries)
        period = joined_to(period, turnover_days(spans, chosen.id))
        replaced = _count(reader, period.replaces, chosen.id)
    result = replace(result, unchanged=False, replaced_postings=replaced, has_quantities=has_quantities)
    source = Source(SourceKind.JOURNAL if has_quantities else SourceKind.POSTINGS, journal.digest, journal.name)
    coverage = Coverage(into.key, period.first_day, period.last_day, period.has_opening, _details(journal))
    batch = Batch(source, (coverage,), to_records(entries, into, journal.names_documents), request.now, period.replaces)
    return result if request.is_trial else replace(result, noticed=apply(connection, batch).noticed)


def _import_card(
    connection: Connection, journal: Journal, period: Period, into: Entity, request: Request
) -> ImportedFile:
    card, days, reader = journal.card, period.replaces, Reader(connection, EVERYTHING)
    assert card is not None
    result = ImportedFile(
        journal.name, days, True, len(journal.entries), 0, journal.names_documents, None, journal.kind, card
    )
    firms = organizations.compare(reader, journal.entries, card.account)
    if chosen := next((each for each in firms if each.entity.key == into.key), None):
        organizations.refuse_foreign(firms, chosen)
    held = next((each for each in reader.cards if (each.key, each.account) == (into.key, card.account)), None)
    spans = held.spans if held else ()
    if not gaps([(span.first_day, span.last_day) for span in spans if span.source.identity == journal.digest], *days):
        return result
    leads = held is None or cards.leads(reader.through([held]), held, card, days)
    opening_day = days[0] - ONE_DAY if leads else None
    books = card_books(into, card.account, held)
    batch = Batch(
        Source(SourceKind.CARD, journal.digest, journal.name),
        (Coverage(books.key, *days, leads, _details(journal)),),
        cards.card_records(journal, card, into, books, opening_day),
        request.now,
        (opening_day or days[0], days[1]),
    )
    replaced = _count(reader.through([held]), days, held.id) if held else 0
    result = replace(result, unchanged=False, replaced_postings=replaced)
    return result if request.is_trial else replace(result, noticed=apply(connection, batch).noticed)


def _details(journal: Journal) -> frozenset[Detail]:
    return frozenset([Detail.DOCUMENTS] if journal.names_documents else [])


def _count(reader: Reader, days: Days, organization: int) -> int:
    posting = reader.postings.c
    return int(
        reader.scalar(select(func.count()).where(posting.organization == organization, posting.day.between(*days)))
    )


def _refuse_second_opening(period: Period, spans: Sequence[Span], name: str) -> None:
    """Opening balances are the result of all earlier postings, so beside those they would count everything twice."""
    for span in spans:
        if period.opening_day and span.first_day < period.first_day:
            raise Problem(FileProblem.SECOND_OPENING, held=name, day=period.opening_day)
        held_opening = span.first_day - ONE_DAY
        supersedes = period.has_opening and period.replaces[1] >= held_opening
        if span.has_opening and period.replaces[0] <= held_opening and not supersedes:
            raise Problem(FileProblem.SECOND_OPENING, held=name, day=held_opening)
