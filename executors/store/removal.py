"""Taking an imported file out of the store."""

from datetime import date, datetime

from sqlalchemy import Connection, Engine, delete, func, insert, select

from executors.problems import Problem
from executors.problems.store import StoreProblem
from executors.store import schema
from executors.store.coverage import read_spans
from executors.store.database import writing
from executors.store.derive import derive
from executors.store.records import SourceKind
from executors.store.replacing import dated, retire_documents


def remove_import(engine: Engine, source_id: int, now: datetime) -> tuple[str, int]:
    """Returns the file's name and how many postings went. What it had replaced does not come back."""
    posting, document, source = schema.posting.c, schema.document.c, schema.source
    with writing(engine) as connection:
        spans = read_spans(connection)
        own = [span for span in spans if span.source_id == source_id and span.source.kind.is_file]
        if not own:
            raise Problem(StoreProblem.NO_SUCH_IMPORT, number=source_id)
        firm, removed = own[0].organization, 0
        others = [span for span in spans if span.organization == firm and span not in own]
        if any(span.source.kind is SourceKind.CARD for span in others):
            own, others = [*own, *others], []  # each card of an account stands on the balance of the one before
        for span in own:
            # Opening balances lie before the first day, and documents dated ahead after the last.
            first = span.first_day if any(each.first_day < span.first_day for each in others) else date.min
            last = span.last_day if any(each.first_day > span.first_day for each in others) else date.max
            doomed = (posting.organization == firm) & dated(schema.posting, (first, last))
            removed += connection.execute(delete(schema.posting).where(doomed)).rowcount
            issued = select(document.id).where(document.organization == firm, dated(schema.document, (first, last)))
            retire_documents(connection, connection.scalars(issued).all(), are_gone=False)
        if not others:
            _forget_changes(connection, firm)
        # The largest id names the state of the books, so it has to grow now too.
        revision = (connection.scalar(select(func.max(source.c.id))) or 0) + 1
        connection.execute(insert(source).values(id=revision, loaded_at=now, **own[0].source._asdict()))
        ids = {span.source_id for span in own}
        connection.execute(delete(schema.coverage).where(schema.coverage.c.source.in_(ids)))
        connection.execute(delete(source).where(source.c.id.in_(ids)))
        derive(connection)
    return own[0].source.label, removed


def _forget_changes(connection: Connection, organization: int) -> None:
    changes = select(schema.change.c.id).where(schema.change.c.organization == organization)
    connection.execute(delete(schema.change_posting).where(schema.change_posting.c.change.in_(changes)))
    for table in (schema.change, schema.watch):
        connection.execute(delete(table).where(table.c.organization == organization))
