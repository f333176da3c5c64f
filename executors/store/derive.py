"""What loading precomputes from postings, so that questions do not have to.

A table with a `day` goes into `_BY_DAY`, with a function that adds its rows from `since` on. `since` is the first of
a month, or `date.min`; the table's later rows are already deleted, and the tables listed above it are complete.
A row may depend on the postings up to its day, the documents that they name, the chart, and items' groups and
`is_service`: a load watches only those. Anything else goes into `_WHOLE`, which runs in full after every load.
"""

from collections.abc import Callable
from datetime import date, timedelta

from sqlalchemy import Connection, Table, delete, func, insert, literal, or_, select, union, union_all, update

from executors.store import schema
from executors.store.access import derive_access
from executors.store.accounts import Chart, read_chart
from executors.store.bulk import indexed_afterwards
from executors.store.database import analyze
from executors.store.shortages import derive_shortages
from executors.store.sides import balance_changes
from executors.store.trade import derive_trade_lines


def derive(connection: Connection, since: date = date.min) -> None:
    """Brings the derived tables up to date with books in which nothing has changed before `since`."""
    chart, since = read_chart(connection), since.replace(day=1)
    for table, fill in _BY_DAY.items():
        connection.execute(delete(table).where(table.c.day >= since))
        with indexed_afterwards(connection, table):
            fill(connection, chart, since)
    for refresh in _WHOLE:
        refresh(connection, chart)
    analyze(connection, *schema.metadata.tables.values())


def _daily_turnovers(connection: Connection, chart: Chart, since: date) -> None:
    posting = schema.posting.c
    key = (posting.organization, posting.day, posting.dt_account, posting.kt_account)
    sums = select(*key, func.sum(posting.amount)).where(posting.day >= since).group_by(*key)
    connection.execute(insert(schema.turnover).from_select(schema.turnover.c.keys(), sums))


def _month_end_balances(connection: Connection, chart: Chart, since: date) -> None:
    """Each month's balances are the previous month's plus its own postings."""
    balance = schema.balance
    names = ("organization", "account", *schema.SUBCONTO)
    posted = schema.turnover.c.day
    days = connection.scalars(select(posted).where(posted >= since).distinct().order_by(posted))
    previous = connection.scalar(select(func.max(balance.c.day))) or date.min
    for day in {(day.year, day.month): day for day in days}.values():
        carried = select(*(balance.c[name] for name in (*names, "amount", "quantity"))).where(balance.c.day == previous)
        month = (previous + timedelta(days=1), day)
        parts = union_all(
            carried, *balance_changes(schema.posting, chart, chart.accounts, schema.SUBCONTO, month)
        ).subquery()
        key = [parts.c[name] for name in names]
        amount, quantity = func.sum(parts.c.amount), func.sum(parts.c.quantity)
        sums = select(literal(day, schema.Day), *key, amount, quantity).group_by(*key)
        connection.execute(insert(balance).from_select(balance.c.keys(), sums.having(or_(amount != 0, quantity != 0))))
        previous = day


def _counterparty_roles(connection: Connection, chart: Chart) -> None:
    posting, entity = schema.posting.c, schema.entity
    for role, codes in (("is_customer", chart.codes("62", "76.06")), ("is_supplier", chart.codes("60", "76.05"))):
        parties = union(
            select(posting.dt_counterparty).where(posting.dt_account.in_(codes)),
            select(posting.kt_counterparty).where(posting.kt_account.in_(codes)),
        )
        connection.execute(update(entity).values({role: False}))
        connection.execute(update(entity).where(entity.c.id.in_(parties)).values({role: True}))


_BY_DAY: dict[Table, Callable[[Connection, Chart, date], None]] = {
    schema.turnover: _daily_turnovers,
    schema.balance: _month_end_balances,
    schema.shortage: derive_shortages,
    schema.trade_line: derive_trade_lines,
}
_WHOLE: list[Callable[[Connection, Chart], None]] = [
    _counterparty_roles,
    derive_access,
]
