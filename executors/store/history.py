"""What each load changed in the books, found by comparing them with what they were, inside its own transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    MetaData,
    Row,
    Select,
    Table,
    and_,
    case,
    except_,
    func,
    insert,
    literal,
    null,
    or_,
    select,
    true,
    union_all,
    update,
)

from executors.store import schema
from executors.store.access import EVERYTHING, PAY_ACCOUNTS
from executors.store.accounts import within
from executors.store.bulk import chunks
from executors.store.calendar import last_closed_month
from executors.store.coverage import Span
from executors.store.reader import Reader
from executors.store.records import Batch, Coverage, Detail, DocumentKind
from executors.store.replacing import dated

# Not a posting's text, time or line number, nor a document's comment: posting it again may move those.
_POSTING = ("organization", "document", "day", *schema.CHANGED_SIDES)
_SUMS = ("amount", "dt_quantity", "kt_quantity")
_HEADER = ("organization", "id", *schema.CHANGED_HEADER)
_ABOUT = ("key", "kind", "title", "source_type", "version", "author")


@dataclass
class Noticed:
    """How many changes a load recorded. Filled in when it ends."""

    is_compared: bool = False
    changes: int = 0
    in_closed_months: int = 0


class _Unit(NamedTuple):
    """A document, or a day of postings that name none."""

    organization: int
    document: int | None
    day: date | None = None


@dataclass
class _State:
    """The compared part of the books, before the load or after it."""

    postings: Table
    documents: Table
    hidden_documents: Table
    hidden: set[int] = field(default_factory=set)
    headers: dict[_Unit, Row[Any]] = field(default_factory=dict)
    posting_units: set[_Unit] = field(default_factory=set)


@contextmanager
def recording(
    connection: Connection, batch: Batch, covered: Mapping[int, Coverage], held: Sequence[Span]
) -> Iterator[Noticed]:
    """Wraps a load. A base is compared on all the days it brings, a file only on those that an earlier file covered."""
    from_file = batch.source.kind.is_file
    alike = [span for span in held if span.organization in covered and span.source.kind.is_file == from_file]
    if batch.replaces:
        alike = [span for span in alike if span.first_day <= batch.replaces[1] and batch.replaces[0] <= span.last_day]
    noticed = Noticed(is_compared=bool(alike))
    _watch(connection, covered, {span.organization for span in alike}, batch.loaded_at)
    if not alike:
        yield noticed
        return

    def compared(table: Table) -> ColumnElement[bool]:
        return dated(table, batch.days) & or_(
            *(and_(table.c.organization == span.organization, _days(table, span, from_file)) for span in alike)
        )

    reader = Reader(connection, EVERYTHING)
    closed = {span.organization: last_closed_month(reader, span.organization) or date.min for span in alike}
    postings = _copy(connection, schema.posting, (*_POSTING, *_SUMS), compared(schema.posting))
    documents = _copy(connection, schema.document, (*_HEADER, *_ABOUT), compared(schema.document))
    before = _State(postings, documents, _copy(connection, schema.hidden_document, ["id"], true()))
    yield noticed
    after = _State(schema.posting, schema.document, schema.hidden_document)

    details = [span.details for span in alike] + [part.details for part in covered.values()]
    by_document = not from_file or all(Detail.DOCUMENTS in each for each in details)
    moved = _moved_postings(connection, postings, compared(schema.posting), by_document)
    # A file's headers are only worked out from its postings.
    edited = set() if from_file else _edited_headers(connection, documents, compared(schema.document), closed)
    units = sorted({*moved, *edited}, key=lambda unit: (unit.organization, unit.document or 0, unit.day or date.min))
    for state in (before, after):
        _describe(connection, state, units)
    if batch.unchanged_before:  # a changed document may have its header or other postings among the earlier days
        _describe(
            connection,
            replace(before, postings=schema.posting, documents=schema.document),
            units,
            batch.unchanged_before,
        )
    ids = count((connection.scalar(select(func.max(schema.change.c.id))) or 0) + 1)
    changes, rows = [], []
    for unit in units:
        own = moved.get(unit, [])
        change = _change(unit, own, before, after, from_file)
        days = [day for day in (change["day_before"], change["day_after"], *(row.day for row in own)) if day]
        closed_day = min((day for day in days if day <= closed[unit.organization]), default=None)
        changes.append(change | {"id": next(ids), "noticed_at": batch.loaded_at, "closed_day": closed_day})
        rows += [row._asdict() | {"change": changes[-1]["id"]} for row in own]
    for table, values in ((schema.change, changes), (schema.change_posting, rows)):
        if values:
            connection.execute(insert(table), values)
    for copy in (postings, documents, before.hidden_documents):
        copy.drop(connection)
    noticed.changes, noticed.in_closed_months = len(changes), sum(bool(each["closed_day"]) for each in changes)


def mark_compared(connection: Connection, organizations: Collection[int], at: datetime) -> None:
    watch = schema.watch
    connection.execute(update(watch).where(watch.c.organization.in_(organizations)).values(compared_at=at))


def _watch(connection: Connection, covered: Collection[int], compared: Collection[int], at: datetime) -> None:
    watch = schema.watch
    watched = set(connection.scalars(select(watch.c.organization)))
    if fresh := [{"organization": id_, "since": at} for id_ in covered if id_ not in watched]:
        connection.execute(insert(watch), fresh)
    mark_compared(connection, compared, at)


def _days(table: Table, span: Span, from_file: bool) -> ColumnElement[bool]:
    if not from_file:
        return true()
    return table.c.day.between(date.min if span.has_opening else span.first_day, span.last_day)


def _copy(connection: Connection, table: Table, names: Sequence[str], where: ColumnElement[bool]) -> Table:
    """In the database, so that memory does not grow with the books. A failed load takes it away with the rest."""
    columns = (Column(name, table.c[name].type) for name in names)
    copy = Table(f"{table.name}_before", MetaData(), *columns, prefixes=["TEMPORARY"])
    copy.create(connection)
    connection.execute(insert(copy).from_select(names, select(*(table.c[name] for name in names)).where(where)))
    return copy


def _moved_postings(
    connection: Connection, before: Table, compared: ColumnElement[bool], by_document: bool
) -> dict[_Unit, list[Row[Any]]]:
    """The sums, before and after, of each kind of posting whose sum or quantity differs."""

    def counted(table: Table, own: str) -> Select[Any]:
        key = [table.c[name] if by_document or name != "document" else null().label(name) for name in _POSTING]
        sums = (
            (table.c[name] if when == own else literal(0)).label(f"{name}_{when}")
            for name in _SUMS
            for when in ("before", "after")
        )
        return select(*key, *sums)

    both = union_all(counted(before, "before"), counted(schema.posting, "after").where(compared)).subquery().c
    key = [both[name] for name in _POSTING]
    sums = [func.sum(each).label(each.name) for each in both[len(key) :]]
    differs = or_(*(was != now for was, now in zip(sums[::2], sums[1::2], strict=True)))
    moved = defaultdict(list)
    for row in connection.execute(select(*key, *sums).group_by(*key).having(differs)):
        moved[_Unit(row.organization, row.document, None if row.document else row.day)].append(row)
    return moved


def _edited_headers(
    connection: Connection, before: Table, compared: ColumnElement[bool], firms: Collection[int]
) -> set[_Unit]:
    """A type that only one side has was published or withdrawn, which edits none of its documents."""
    after = schema.document
    type_ = after.c.source_type
    held = set(connection.scalars(select(before.c.source_type).distinct()))
    brought = set(connection.scalars(select(type_).where(compared).distinct()))
    types = held & brought
    for name in held ^ brought:
        types.update(
            connection.scalars(select(type_).where(type_ == name, ~compared, after.c.organization.in_(firms)).limit(1))
        )

    def headers(table: Table) -> Select[Any]:
        # A month may be closed again to the same sums, and then only the version tells.
        version = case((table.c.kind == DocumentKind.CLOSING, table.c.version))
        shared = table.c.source_type.in_(types) | table.c.source_type.is_(None)
        return select(*(table.c[name] for name in _HEADER), version).where(shared)

    was, now = headers(before), headers(after).where(compared)
    return {_Unit(*row[:2]) for pair in ((was, now), (now, was)) for row in connection.execute(except_(*pair))}


def _describe(connection: Connection, state: _State, units: Sequence[_Unit], before: date | None = None) -> None:
    document, posting, hidden = state.documents.c, state.postings.c, state.hidden_documents.c
    for ids in chunks(sorted({unit.document for unit in units if unit.document})):
        headers = select(state.documents).where(document.id.in_(ids))
        made = select(posting.organization, posting.document).where(posting.document.in_(ids)).distinct()
        if before:
            headers, made = headers.where(document.day < before), made.where(posting.day < before)
        state.headers.update((_Unit(row.organization, row.id), row) for row in connection.execute(headers))
        state.posting_units.update(_Unit(*row) for row in connection.execute(made))
        state.hidden.update(connection.scalars(select(hidden.id).where(hidden.id.in_(ids))))


def _change(unit: _Unit, moved: Sequence[Row[Any]], before: _State, after: _State, from_file: bool) -> dict[str, Any]:
    def existed(state: _State) -> bool:
        # A journal keeps the header of a deleted document while a payment names it.
        return not unit.document or unit in state.posting_units or (unit in state.headers and not from_file)

    header = after.headers.get(unit) or before.headers.get(unit)
    accounts = [(row.dt_account, row.kt_account) for row in moved]
    carries_result = any(
        within(one, "99") and within(other, "90.09", "91.09") for pair in accounts for one, other in (pair, pair[::-1])
    )
    is_pay = any(within(code, *PAY_ACCOUNTS) for pair in accounts for code in pair)
    change = {
        "organization": unit.organization,
        "fate": "added" if not existed(before) else "edited" if existed(after) else "deleted",
        "is_closing": carries_result or bool(header and header.kind == DocumentKind.CLOSING),
        "is_pay": is_pay or unit.document in before.hidden or unit.document in after.hidden,
        **{name: header._mapping[name] if header else None for name in ("key", "kind", "title", "author")},
    }
    for when, state in (("before", before), ("after", after)):
        own = state.headers.get(unit) if existed(state) else None
        change |= {f"{name}_{when}": own._mapping[name] if own else None for name in schema.CHANGED_HEADER}
    return change
