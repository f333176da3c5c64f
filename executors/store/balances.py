"""Every balance that ever stood, with the days on which it did, so that reading one adds up no postings."""

from collections import defaultdict
from datetime import date
from functools import cache, lru_cache, reduce
from operator import add
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Insert,
    Integer,
    Table,
    bindparam,
    case,
    func,
    insert,
    literal_column,
    or_,
    select,
    type_coerce,
    union_all,
)

from executors.store import schema
from executors.store.accounts import Chart
from executors.store.calendar import month_end
from executors.store.replacing import dated_from

_SUMS = ("amount", "quantity")


def derive_balances(connection: Connection, chart: Chart, since: date) -> None:
    """Month by month, each opening with what the one before it left. A month with no postings has no rows."""
    posted = schema.turnover.c.day
    days = connection.scalars(select(posted).distinct().order_by(posted))
    months = list(dict.fromkeys(day.replace(day=1) for day in days))
    previous = max((month_end(month) for month in months if month < since), default=date.min)
    statements = [
        _adding_month(tuple(codes), kept) for kept, codes in _layouts(connection, chart, since, previous).items()
    ]
    for month in (month for month in months if month >= since):
        for statement in statements:
            connection.execute(statement, {"first": month, "last": month_end(month), "previous": previous})
        previous = month_end(month)


def _layouts(connection: Connection, chart: Chart, since: date, previous: date) -> dict[tuple[str, ...], list[str]]:
    """Accounts by the subconto that their balances have in fact. Sorting by only those takes half the time."""
    posting, balance = schema.posting, schema.balance
    posted = select(*_filled(posting, "dt_"), *_filled(posting, "kt_")).distinct()
    pairs = connection.execute(posted.where(dated_from(posting, since)))
    carried = select(*_filled(balance, "")).where(balance.c.account.in_(chart.accounts), balance.c.until == previous)
    filled: dict[str, int] = defaultdict(int)
    for code, bits in (
        *(side for row in pairs for side in (row[:2], row[2:])),
        *connection.execute(carried.distinct()),
    ):
        filled[code] |= bits
    layouts = defaultdict(list)
    for code in sorted(filled.keys() & chart.accounts):
        names = (name for place, name in enumerate(schema.SUBCONTO) if filled[code] >> place & 1)
        layouts[tuple(name for name in names if name not in chart.accounts[code].turnover_only)].append(code)
    return layouts


@cache
def _filled(table: Table, prefix: str) -> tuple[ColumnElement[Any], ColumnElement[Any]]:
    """The account, and a bit for each subconto that is not empty."""
    bits: list[ColumnElement[Any]] = [
        case((table.c[prefix + name].is_(None), literal_column("0")), else_=literal_column(str(1 << place)))
        for place, name in enumerate(schema.SUBCONTO)
    ]
    return table.c[prefix + "account"], reduce(add, bits)


@lru_cache(maxsize=100)
def _adding_month(codes: tuple[str, ...], subconto: tuple[str, ...]) -> Insert:
    balance, posting, names = schema.balance.c, schema.posting.c, ("account", *subconto)
    first, last, previous = (bindparam(name, type_=schema.Day) for name in ("first", "last", "previous"))
    carried = select(*(balance[name] for name in ("organization", *names, *_SUMS)), first.label("day"))
    posted = (
        select(
            posting.organization,
            *(posting[side + name] for name in names),
            *(each if side == "dt_" else -each for each in (posting.amount, posting[side + "quantity"])),
            posting.day,
        ).where(posting[side + "account"].in_(codes), posting.day.between(first, last))
        for side in ("dt_", "kt_")
    )
    moved = union_all(carried.where(balance.account.in_(codes), balance.until == previous), *posted).subquery().c
    key, day = [moved[name] for name in ("organization", *names)], type_coerce(moved.day, Integer)
    window: dict[str, Any] = {"partition_by": key, "order_by": moved.day, "rows": (None, 0)}
    running = (func.sum(func.sum(moved[name])).over(**window).label(name) for name in _SUMS)
    until = func.coalesce(func.lead(day).over(**window) - 1, last)
    held = select(moved.day, until.label("until"), *key, *running).group_by(*key, moved.day).subquery()
    standing = select(held).where(or_(held.c.amount != 0, held.c.quantity != 0))
    return insert(schema.balance).from_select(held.c.keys(), standing)
