"""Every balance that ever stood, with the days on which it did, so that reading one adds up no postings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, lru_cache, reduce
from operator import add
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Insert,
    Integer,
    Select,
    Table,
    Text,
    bindparam,
    case,
    func,
    insert,
    literal,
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
from executors.store.schema import Grain

_SUMS = ("amount", "quantity")
_DETAILS = (*schema.SUBCONTO, "quantity")
_FIRST, _LAST, _PREVIOUS = (bindparam(name, type_=schema.Day) for name in ("first", "last", "previous"))
_CODE = bindparam("code", type_=Text)
_Layout = tuple[tuple[str, ...], Grain]


def derive_balances(connection: Connection, chart: Chart, since: date) -> None:
    """Month by month, each opening with what the one before it left. A month with no postings has no rows."""
    posted = schema.turnover.c.day
    months = sorted({day.replace(day=1) for day in connection.scalars(select(posted).distinct())})
    previous = max((month_end(month) for month in months if month < since), default=date.min)
    layouts = _layouts(connection, chart, since, previous)
    for month in (month for month in months if month >= since):
        days = {"first": month, "last": month_end(month), "previous": previous}
        for (kept, grain), codes in layouts.items():
            each_account = [days | {"code": code} for code in codes]
            connection.execute(_from_postings(kept, grain), each_account)
            if grain is Grain.BY_DOCUMENT:
                connection.execute(_from_documents(kept), each_account)
        previous = month_end(month)


def _layouts(connection: Connection, chart: Chart, since: date, previous: date) -> dict[_Layout, list[str]]:
    """Accounts by the `_DETAILS` that their balances have in fact. Sorting by only those takes half the time."""
    posting, balance = schema.posting, schema.balance
    posted = select(*_filled(posting, "dt_"), *_filled(posting, "kt_")).distinct()
    pairs = connection.execute(posted.where(dated_from(posting, since)))
    # Every account and grain is listed, since the index has the day only after them.
    carried = select(*_filled(balance, "")).where(
        balance.c.account.in_(chart.accounts), balance.c.grain.in_(tuple(map(int, Grain))), balance.c.until == previous
    )
    filled: dict[str, int] = defaultdict(int)
    for code, bits in (
        *(side for row in pairs for side in (row[:2], row[2:])),
        *connection.execute(carried.distinct()),
    ):
        filled[code] |= bits
    layouts = defaultdict(list)
    for code in sorted(filled.keys() & chart.accounts):
        names = (name for place, name in enumerate(_DETAILS) if filled[code] >> place & 1)
        account = chart.accounts[code]
        grain = Grain.BY_DOCUMENT if "settlement" in set(account.subconto) - set(account.turnover_only) else Grain.ONLY
        layouts[tuple(name for name in names if name not in account.turnover_only), grain].append(code)
    return layouts


@cache
def _filled(table: Table, prefix: str) -> tuple[ColumnElement[Any], ColumnElement[Any]]:
    """The account, and a bit for each of the `_DETAILS` that is not empty."""
    zero: ColumnElement[int] = literal_column("0")
    empty = [*(table.c[prefix + name].is_(None) for name in schema.SUBCONTO), table.c[prefix + "quantity"] == zero]
    bits: list[ColumnElement[Any]] = [
        case((is_empty, zero), else_=literal_column(str(1 << place))) for place, is_empty in enumerate(empty)
    ]
    return table.c[prefix + "account"], reduce(add, bits)


@lru_cache(maxsize=100)
def _from_postings(details: tuple[str, ...], grain: Grain) -> Insert:
    balance, names = schema.balance.c, _key(details)
    posting = (schema.turnover if set(details) <= set(schema.TURNOVER_SUBCONTO) else schema.posting).c

    def posted(side: str, sign: int) -> Select[*tuple[Any, ...]]:
        sums = posting.amount, posting[side + "quantity"] if "quantity" in details else literal_column("0")
        return select(
            *(posting[name if name == "organization" else side + name] for name in names),
            *(each if sign > 0 else -each for each in sums),
            posting.day,
        ).where(posting[side + "account"] == _CODE, posting.day.between(_FIRST, _LAST))

    carried = select(*(balance[name] for name in (*names, *_SUMS)), _FIRST.label("day"))
    carried = carried.where(balance.account == _CODE, balance.grain == grain.value, balance.until == _PREVIOUS)
    return _adding_month(details, grain, carried, posted("dt_", 1), posted("kt_", -1))


@lru_cache(maxsize=100)
def _from_documents(details: tuple[str, ...]) -> Insert:
    """Each document's balance comes on its first day, and goes on the day after its last."""
    balance, details = schema.balance.c, tuple(name for name in details if name != "settlement")
    key = [balance[name] for name in _key(details)]
    own = balance.account == _CODE, balance.grain == Grain.BY_DOCUMENT.value, balance.until.between(_FIRST, _LAST)
    came = select(*key, balance.amount, balance.quantity, balance.day).where(*own)
    went = select(*key, -balance.amount, -balance.quantity, type_coerce(balance.until, Integer) + 1)
    return _adding_month(details, Grain.OVER_DOCUMENTS, came, went.where(*own, balance.until < _LAST))


def _key(details: Iterable[str]) -> tuple[str, ...]:
    """A statement is for one account, so its key starts with a subconto: rows sort fastest when that differs."""
    return (*(name for name in details if name != "quantity"), "organization")


def _adding_month(details: Sequence[str], grain: Grain, *movements: Select[*tuple[Any, ...]]) -> Insert:
    moved = union_all(*movements).subquery().c
    key, day = [moved[name] for name in _key(details)], type_coerce(moved.day, Integer)
    window: dict[str, Any] = {"partition_by": key, "order_by": moved.day, "rows": (None, 0)}
    amount, quantity = (func.sum(func.sum(moved[name])).over(**window) for name in _SUMS)
    running = amount.label("amount"), (quantity if "quantity" in details else literal_column("0")).label("quantity")
    until = func.coalesce(func.lead(day).over(**window) - 1, _LAST)
    held = select(moved.day, until.label("until"), *key, *running).group_by(*key, moved.day).subquery()
    standing = select(_CODE, literal(grain.value), held).where(or_(held.c.amount != 0, held.c.quantity != 0))
    return insert(schema.balance).from_select(["account", "grain", *held.c.keys()], standing)
