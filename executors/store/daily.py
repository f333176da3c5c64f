"""Balances day by day, and the spells in which they stood beyond a bound."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, Subquery, func, literal, select, union_all

from executors.store.reader import Reader
from executors.store.schema import TURNOVER_SUBCONTO, Day
from executors.store.sides import Narrow


@dataclass(frozen=True)
class Spell:
    """Days in a row at whose ends a balance was beyond its bound."""

    key: tuple[Any, ...]  # organization, account, *subconto
    since: date
    until: date | None  # the last such day; None while it lasts
    worst_day: date
    excess: int  # how far beyond the bound it was on that day
    amount: int  # the balances of that day
    quantity: int


def daily_balances(
    reader: Reader, codes: Collection[str], day: date, subconto: Sequence[str] = (), narrow: Narrow = lambda column: ()
) -> Subquery:
    """One row for each key and each day up to `day` on which it moved.

    Columns: organization, account, *subconto, day, next_day (of the key's next row), amount, quantity. Sums are debit
    less credit at the day's end. With only the subconto that the daily turnovers keep, `quantity` is 0.
    """
    is_summed = set(subconto) <= set(TURNOVER_SUBCONTO)
    table = (reader.turnovers if is_summed else reader.postings).c
    names = ("organization", "account", *subconto)

    def changes(prefix: str, sign: int) -> Select[Any]:
        def column(name: str) -> ColumnElement[Any]:
            return table[name if name == "organization" else prefix + name]

        quantity = literal(0) if is_summed else column("quantity") * sign
        return select(
            *(column(name).label(name) for name in names),
            table.day,
            (table.amount * sign).label("amount"),
            quantity.label("quantity"),
        ).where(column("account").in_(codes), table.day <= day, *narrow(column))

    moved = union_all(changes("dt_", 1), changes("kt_", -1)).subquery().c
    key = [moved[name] for name in names]
    window: dict[str, Any] = {"partition_by": key, "order_by": moved.day}
    running = (func.sum(func.sum(moved[name])).over(**window).label(name) for name in ("amount", "quantity"))
    next_day = func.lead(moved.day, type_=Day).over(**window).label("next_day")
    return select(*key, moved.day, next_day, *running).group_by(*key, moved.day).subquery()


def spells(
    reader: Reader, daily: Subquery, excess: Callable[[Any], ColumnElement[Any]], first_day: date = date.min
) -> list[Spell]:
    """The spells in which `excess` of `daily_balances`' columns was positive, if they reach `first_day` or later.

    Negative stock is `lambda day: -day.quantity`. The worst day is sought from `first_day` on.
    """
    *key, _, _, _, _ = daily.c
    beyond = excess(daily.c)
    found: list[Spell] = []
    since, previous, is_listed = date.min, None, False
    for row in reader.rows(select(daily, beyond.label("excess")).where(beyond > 0).order_by(*key, daily.c.day)):
        own = tuple(row[: len(key)])
        if previous != (own, row.day):
            since, is_listed = row.day, False
        previous = own, row.next_day
        until = row.next_day - timedelta(days=1) if row.next_day else None
        if until and until < first_day:
            continue
        spell = Spell(own, since, until, max(row.day, first_day), int(row.excess), int(row.amount), int(row.quantity))
        if is_listed:
            spell = replace(max(found.pop(), spell, key=lambda each: each.excess), until=until)
        found.append(spell)
        is_listed = True
    return found
