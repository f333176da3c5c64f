"""Balances day by day, and the spells in which they stood beyond a bound."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, Subquery, func, select, union_all

from executors.store.reader import Reader
from executors.store.schema import Day
from executors.store.shortages import SHELF
from executors.store.sides import Narrow


@dataclass(frozen=True)
class Spell:
    """Days in a row at whose ends a balance was beyond its bound."""

    key: tuple[Any, ...]  # organization, account, *subconto
    since: date
    until: date | None  # the last such day; None while it lasts
    worst_day: date
    excess: int  # how far beyond the bound it was on that day
    amount: int  # the balance of that day


def daily_balances(
    reader: Reader, codes: Collection[str], day: date, subconto: Sequence[str] = (), narrow: Narrow = lambda column: ()
) -> Subquery:
    """One row for each key and each day up to `day` on which it moved.

    Columns: organization, account, *subconto, day, next_day (of the key's next row), and amount, which is debit less
    credit at the day's end. With no subconto it reads the daily turnovers.
    """
    table = (reader.postings if subconto else reader.turnovers).c
    names = ("organization", "account", *subconto)

    def changes(prefix: str, sign: int) -> Select[Any]:
        def column(name: str) -> ColumnElement[Any]:
            return table[name if name == "organization" else prefix + name]

        key = [column(name).label(name) for name in names]
        sums = select(*key, table.day, (func.sum(table.amount) * sign).label("amount")).group_by(table.day, *key)
        return sums.where(column("account").in_(codes), table.day <= day, *narrow(column))

    moved = union_all(changes("dt_", 1), changes("kt_", -1)).subquery().c
    key = [moved[name] for name in names]
    running = func.sum(func.sum(moved.amount)).over(partition_by=key, order_by=moved.day).label("amount")
    return select(*key, moved.day, _next_day(key, moved.day), running).group_by(*key, moved.day).subquery()


def daily_shortages(reader: Reader, codes: Collection[str], day: date, narrow: Narrow) -> Subquery:
    """As `daily_balances` by item and warehouse, with `quantity` too, but only of the days that touch a minus."""
    short = reader.shortages.c
    key = [short[name] for name in SHELF]
    days = select(*key, short.day, _next_day(key, short.day), short.amount, short.quantity)
    return days.where(short.account.in_(codes), short.day <= day, *narrow(lambda name: short[name])).subquery()


def _next_day(key: Sequence[ColumnElement[Any]], day: ColumnElement[date]) -> ColumnElement[date]:
    return func.lead(day, type_=Day).over(partition_by=key, order_by=day).label("next_day")


def spells(
    reader: Reader, daily: Subquery, excess: Callable[[Any], ColumnElement[Any]], first_day: date = date.min
) -> list[Spell]:
    """The spells in which `excess` of the daily columns was positive, if they reach `first_day` or later.

    Negative stock is `lambda day: -day.quantity`. The worst day is sought from `first_day` on.
    """
    key = daily.c[: daily.c.keys().index("day")]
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
        spell = Spell(own, since, until, max(row.day, first_day), int(row.excess), int(row.amount))
        if is_listed:
            spell = replace(max(found.pop(), spell, key=lambda each: each.excess), until=until)
        found.append(spell)
        is_listed = True
    return found
