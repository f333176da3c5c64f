"""Reaching a few documents through an index, however many others meet the question's conditions.

Each index of documents starts with the kind and goes on by day, by sum or by number. SQLite cannot tell how much of
the books a period is, and would always take the one by day, so the choice is made here.
"""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Integer, Select, bindparam, type_coerce

from executors.store.coverage import Days
from executors.store.reader import Reader
from executors.store.records import DocumentKind
from executors.store.schema import Day
from normalizer.contracts import Dimension, Filter, Order, Query

D = Dimension
BY_SIZE = (Order.LARGEST, Order.SMALLEST)
_LISTING = (D.COUNTERPARTY, D.ITEM, D.DOCUMENT, D.DOCUMENT_STATE)
_QUICKER_BY_DAY = timedelta(days=31)  # the index by sum would pass too many other days' documents


def lists_ids(filters: Iterable[Filter]) -> bool:
    """Whether one of them finds its few documents by an index of its own, so that no other should be used."""
    return any(each.dimension in _LISTING and not each.exclude for each in filters)


def dated(documents: FromClause, query: Query, days: Days, by_day: bool) -> list[ColumnElement[bool]]:
    """Keeps these days' documents. Unless `by_day`, in a way that leaves the index by day out of the plan."""
    is_listed, day = lists_ids(query.filters), documents.c.day
    unindexed = type_coerce(type_coerce(day, Integer) + 0, Day)
    any_kind = [] if is_listed or query.chosen_codes(D.DOCUMENT_KIND) else [documents.c.kind.in_(DocumentKind)]
    return [*any_kind, (day if by_day and not is_listed else unindexed).between(*days)]


def leading(
    reader: Reader, query: Query, listed: Callable[[bool], Select[Any]], days: Days, count: int, *uncounted: str
) -> Select[Any]:
    """`listed(by_day)`, cut to the days or the sums of its first `count` rows in the query's order, with their ties.

    Rows that have a value in one of the `uncounted` columns do not count towards them.
    """
    if lists_ids(query.filters):
        return listed(True)
    by_size = query.order in BY_SIZE
    by_day = not by_size or days[1] - days[0] < _QUICKER_BY_DAY
    rows = listed(by_day)
    column = rows.selected_columns["amount" if by_size else "day"]
    column = column + 0 if by_size and by_day else column
    counted = rows.where(column.is_not(None), *(rows.selected_columns[each].is_(None) for each in uncounted))
    first = _first(reader, query, counted, column, query.order in (Order.LARGEST, Order.LATEST), count)
    if len(first) < count:
        return rows if by_day else listed(True)
    if not by_size:  # the index is to take these days, and not the period's
        rows = listed(False)
        column = rows.selected_columns.day
    return rows.where(column.between(min(first), max(first)))


def around(
    reader: Reader, query: Query, rows: Select[Any], column: ColumnElement[Any], target: Any, count: int
) -> Select[Any]:
    """Cut to the `count` rows nearest to the target on either side, with their ties."""
    if lists_ids(query.filters):
        return rows.where(column.is_not(None))
    below = _first(reader, query, rows.where(column <= target), column, True, count)
    above = _first(reader, query, rows.where(column >= target), column, False, count)
    return rows.where(column.between(min(below, default=target), max(above, default=target)))


def _first(
    reader: Reader, query: Query, rows: Select[Any], column: ColumnElement[Any], descending: bool, count: int
) -> list[Any]:
    """The column's first values. An index has them in order only within a kind, so each kind is asked in turn."""
    own = rows.with_only_columns(column).where(rows.selected_columns.kind == bindparam("sought"))
    own = own.order_by(column.desc() if descending else column).limit(count)
    kinds = set(query.chosen_codes(D.DOCUMENT_KIND)) or DocumentKind
    return sorted((row[0] for kind in kinds for row in reader.rows(own, sought=kind)), reverse=descending)[:count]
