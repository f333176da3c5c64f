"""Finding the rows that a load replaces, and taking documents out."""

from collections.abc import Collection, Iterable
from datetime import date

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Integer,
    MetaData,
    Select,
    Table,
    delete,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
    update,
)

from executors.store import schema
from executors.store.bulk import Inserter, chunks
from executors.store.coverage import Days
from executors.store.database import analyze
from executors.store.document_ids import BLANK
from executors.store.records import DocumentKind

_NAMING = ("document", "dt_settlement", "kt_settlement")
_LEFT = Table(
    "left_document", MetaData(), Column("id", Integer, primary_key=True, autoincrement=False), prefixes=["TEMPORARY"]
)


def dated(table: Table, days: Days | None) -> ColumnElement[bool]:
    """The postings or documents of those days. No index starts with the day, so all that precedes it is listed."""
    if days is None:
        return true()
    if table is schema.document:
        return table.c.kind.in_(list(DocumentKind)) & table.c.day.between(*days)
    return table.c.dt_account.in_(union_all(select(schema.account.c.code), select(literal("")))) & table.c.day.between(
        *days
    )


def dated_from(table: Table, since: date) -> ColumnElement[bool]:
    """For all time no index is offered, since one pass over the table is then the cheapest."""
    return table.c.day.is_not(None) if since == date.min else dated(table, (since, date.max))


def last_posting(connection: Connection) -> int:
    """Its id, or 0. Ids are given in a row, so this also tells how large the books are without counting."""
    return connection.scalar(select(func.max(schema.posting.c.id))) or 0


def first_posted(connection: Connection, days: Days) -> date:
    """The day of the earliest document that has postings on those days."""
    posted = select(schema.posting.c.document).where(dated(schema.posting, days))
    return (
        connection.scalar(select(func.min(schema.document.c.day)).where(schema.document.c.id.in_(posted))) or date.max
    )


def first_naming(connection: Connection, days: Days, items: Collection[int]) -> date:
    """The first of those days, or an earlier one whose postings name a document of theirs or one of the items."""
    posting, document = schema.posting.c, schema.document.c
    documents = select(document.id).where(dated(schema.document, days))
    named = [posting[name].in_(documents) for name in _NAMING]
    named += [posting[name].in_(chunk) for chunk in chunks(items) for name in ("dt_item", "kt_item")]
    earliest: date | None = connection.scalar(select(func.min(posting.day)).where(or_(*named)))
    return min(earliest or date.max, days[0])


def delete_documents(connection: Connection, ids: Select[int] | Collection[int]) -> None:
    _delete_details(connection, ids)
    connection.execute(delete(schema.document).where(schema.document.c.id.in_(ids)))


def retire_documents(connection: Connection, ids: Iterable[int], are_gone: bool) -> None:
    """Deletes those that nothing names. The others keep their rows, made blank if they `are_gone` from the source."""
    document, left = schema.document, select(_LEFT.c.id)
    _LEFT.create(connection)
    inserter = Inserter(connection, _LEFT)
    for id_ in ids:
        inserter.add((id_,))
    inserter.flush()
    if inserter.count:
        analyze(connection, _LEFT)
        if are_gone:
            _delete_details(connection, left)
            blank = {name: BLANK.get(name) for name in document.c.keys()[2:]}
            connection.execute(
                update(document).where(document.c.id.in_(left), document.c.day.is_not(None)).values(blank)
            )
        for column in (*(schema.posting.c[name] for name in _NAMING), schema.document_link.c.target):
            connection.execute(delete(_LEFT).where(_LEFT.c.id.in_(select(column).where(column.in_(left)))))
        delete_documents(connection, left)
    _LEFT.drop(connection)


def _delete_details(connection: Connection, ids: Select[int] | Collection[int]) -> None:
    for table in (schema.document_line, schema.document_link):
        connection.execute(delete(table).where(table.c.document.in_(ids)))
