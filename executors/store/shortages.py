"""The days on which stock stood below zero. Finding them takes a running sum over every issue, so loading does it."""

from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, union_all

from executors.store import schema
from executors.store.accounts import STOCK, Chart
from executors.store.sides import balance_changes

SHELF = ("organization", "account", "item", "warehouse")
_SUMS = ("amount", "quantity")


def derive_shortages(connection: Connection, chart: Chart, since: date) -> None:
    """A row for each day on which a shelf moved, if it began or ended that day below zero."""
    balance, codes = schema.balance.c, chart.codes(*STOCK)
    known = connection.scalar(select(func.max(balance.day)).where(balance.day < since)) or date.min
    carried = select(*(balance[name] for name in (*SHELF, *_SUMS, "day")))
    carried = carried.where(balance.day == known, balance.account.in_(codes), balance.item.is_not(None))
    posted = balance_changes(schema.posting, chart, codes, SHELF[2:], (known + timedelta(days=1), date.max), _has_item)
    moved = union_all(carried, *(side.add_columns(schema.posting.c.day) for side in posted)).subquery().c
    key = [moved[name] for name in SHELF]
    running = (
        func.sum(func.sum(moved[name])).over(partition_by=key, order_by=moved.day, rows=(None, 0)).label(name)
        for name in _SUMS
    )
    days = select(*key, moved.day, *running, func.sum(moved.quantity).label("change")).group_by(*key, moved.day)
    daily, names = days.subquery().c, schema.shortage.c.keys()
    short = select(*(daily[name] for name in names)).where(
        daily.day >= since, or_(daily.quantity < 0, daily.quantity < daily.change)
    )
    connection.execute(insert(schema.shortage).from_select(names, short))


def _has_item(column: Any) -> list[ColumnElement[bool]]:
    return [column("item").is_not(None)]
