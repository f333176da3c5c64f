"""Applying a batch in one transaction, so that readers see the books before it or after it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import chain, islice

from sqlalchemy import Connection, Engine, delete, func, insert, select, true, update

from executors.problems import Problem
from executors.problems.store import StoreProblem
from executors.store import schema
from executors.store.bulk import WORTH_REINDEXING, collecting_seldom, indexed_afterwards
from executors.store.catalogs import Catalogs
from executors.store.coverage import Span, gaps, read_spans
from executors.store.database import analyze, writing
from executors.store.derive import derive
from executors.store.document_ids import DOCUMENT_TABLES, DocumentIds
from executors.store.history import Noticed, mark_compared, recording
from executors.store.records import UNNAMED_ORGANIZATION, Batch, Coverage, DocumentKind, Entity, Kind, Record
from executors.store.replacing import dated, first_naming, first_posted, last_posting, retire_documents
from executors.store.writer import Writer


@dataclass(frozen=True)
class LoadSummary:
    organizations: tuple[str, ...]
    first_day: date
    last_day: date
    postings: int
    documents: int
    replaced_postings: int
    has_opening: bool
    noticed: Noticed


def load(engine: Engine, batch: Batch) -> LoadSummary:
    """Any exception, the batch's own included, leaves the store as it was."""
    with writing(engine) as connection:
        return apply(connection, batch)


def apply(connection: Connection, batch: Batch) -> LoadSummary:
    """Loads within the caller's transaction, for several batches that stand or fall together."""
    catalogs = Catalogs(connection, known_by_name=batch.source.kind.is_file)
    records = iter(batch.records)
    early = _read_organizations(records, batch, catalogs)
    covered = {catalogs.use(Kind.ORGANIZATION, part.organization): part for part in batch.coverage}
    spans = read_spans(connection)
    _refuse_overwriting(batch, covered, spans, catalogs)

    with collecting_seldom(), recording(connection, batch, covered, spans) as noticed:
        size = _magnitude(connection)
        writer, replaced, since = _write(connection, batch, chain(early, records), covered, spans, catalogs)
        _save_coverage(connection, batch, covered, spans)
        derive(connection, since)
        if size and since > date.min and _magnitude(connection) != size:
            analyze(connection, *schema.metadata.tables.values())
    return LoadSummary(
        organizations=tuple(catalogs.name(id_) for id_ in covered),
        first_day=min(part.first_day for part in batch.coverage),
        last_day=max(part.last_day for part in batch.coverage),
        postings=writer.postings,
        documents=writer.documents,
        replaced_postings=replaced,
        has_opening=all(part.has_opening for part in batch.coverage),
        noticed=noticed,
    )


def is_latest(connection: Connection, revision: int, loaded_at: datetime) -> bool:
    source = schema.source.c
    latest = connection.execute(select(source.id, source.loaded_at).order_by(source.id.desc())).first()
    return latest is not None and tuple(latest) == (revision, loaded_at)


def confirm(engine: Engine, revision: int, loaded_at: datetime, now: datetime) -> bool:
    """Dates a load anew, its source having been found unchanged. False if that load is no longer the latest."""
    source, covered = schema.source, schema.coverage.c
    with writing(engine) as connection:
        if not is_latest(connection, revision, loaded_at):
            return False
        connection.execute(update(source).where(source.c.id == revision).values(loaded_at=now))
        own = connection.scalars(select(covered.organization).where(covered.source == revision)).all()
        mark_compared(connection, own, now)
        return True


def _read_organizations(records: Iterator[Record], batch: Batch, catalogs: Catalogs) -> list[Record]:
    """Reads until every covered organisation is known, and returns the other records met on the way."""
    awaited, others = {part.organization for part in batch.coverage}, []
    while awaited and (record := next(records, None)) is not None:
        if isinstance(record, Entity) and record.kind is Kind.ORGANIZATION:
            catalogs.add(record)
            awaited.discard(record.key)
        else:
            others.append(record)
    return others


def _refuse_overwriting(batch: Batch, covered: Mapping[int, Coverage], spans: list[Span], catalogs: Catalogs) -> None:
    for span in spans:
        name, new = catalogs.name(span.organization), covered.get(span.organization)
        held_from_file = span.source.kind.is_file
        if batch.source.kind.is_file:
            # Days before a base's start count too: its opening balances already hold their result.
            if new and not held_from_file and (batch.replaces or (new.first_day,))[0] <= span.last_day:
                raise Problem(StoreProblem.COVERED_BY_SYNC, organization=name, last_day=span.last_day)
        elif not held_from_file:
            if span.source.identity != batch.source.identity:
                raise Problem(StoreProblem.OTHER_BASE, held=span.source.label)
        elif name == UNNAMED_ORGANIZATION:
            raise Problem(StoreProblem.UNNAMED_JOURNAL)  # it may be one of the base's, and would be counted twice
        elif new and span.first_day < new.first_day.replace(day=1):
            raise Problem(StoreProblem.EARLIER_JOURNAL, organization=name, first_day=new.first_day)


def _magnitude(connection: Connection) -> int:
    """The planner's statistics stay good until the books have doubled."""
    return last_posting(connection).bit_length()


def _write(
    connection: Connection,
    batch: Batch,
    records: Iterator[Record],
    covered: Collection[int],
    spans: list[Span],
    catalogs: Catalogs,
) -> tuple[Writer, int, date]:
    """Also returns how many postings went, and the first day from which anything derived may now be different."""
    days = batch.days if spans else None
    since = first_posted(connection, days) if days else date.min
    posting, document, is_whole = schema.posting, schema.document, batch.replaces is None
    stale = document.c.organization.in_(covered) & dated(document, batch.days)
    is_blank = (document.c.kind == DocumentKind.OTHER) & document.c.day.is_(None)
    if batch.days or any(span.organization not in covered for span in spans):
        ids = DocumentIds(connection, stale | is_blank if is_whole else stale)
        doomed = delete(posting).where(posting.c.organization.in_(covered), dated(posting, batch.days))
    else:  # with no condition a table is emptied at a stroke
        ids, doomed = DocumentIds(connection, true()), delete(posting)
        ids.empty_the_store()
    replaced = connection.execute(doomed).rowcount
    writer = Writer(connection, catalogs, ids)
    head, tables = list(islice(records, WORTH_REINDEXING)), (posting, *(() if ids.has_rows else DOCUMENT_TABLES))
    with indexed_afterwards(connection, *(tables if len(head) == WORTH_REINDEXING else ())):
        writer.write(chain(head, records))
        catalogs.finish()
    if writer.save_accounts(replace=not batch.source.kind.is_file):
        since = date.min
    elif days:
        named, posted = first_naming(connection, days, catalogs.regrouped), first_posted(connection, days)
        since = min(since, named, posted, writer.first_document_at.date())
    retire_documents(connection, ids.stale(), are_gone=is_whole)
    return writer, replaced, since


def _save_coverage(connection: Connection, batch: Batch, covered: Mapping[int, Coverage], held: list[Span]) -> None:
    source_id = (connection.scalar(select(func.max(schema.source.c.id))) or 0) + 1
    spans = [span for span in held if span.organization not in covered]
    for organization, new in covered.items():
        own = [span for span in held if span.organization == organization and batch.replaces]
        spans += [
            replace(span, first_day=first, last_day=last, has_opening=span.has_opening and first == span.first_day)
            for span in own
            for first, last in gaps([(new.first_day, new.last_day)], span.first_day, span.last_day)
        ]
        # Opening balances are dated before the first day, so replacing the first month leaves them in place.
        opened = new.has_opening or any(span.has_opening and span.first_day == new.first_day for span in own)
        days = (new.first_day, new.last_day)
        spans.append(Span(organization, *days, opened, new.details, batch.source, source_id, batch.loaded_at))
    connection.execute(insert(schema.source).values(id=source_id, loaded_at=batch.loaded_at, **batch.source._asdict()))
    connection.execute(delete(schema.source).where(schema.source.c.id.not_in([span.source_id for span in spans])))
    connection.execute(delete(schema.coverage))
    connection.execute(
        insert(schema.coverage),
        [vars(span) | {"source": span.source_id, "details": " ".join(sorted(span.details))} for span in spans],
    )
