"""What loading precomputes from postings, so that questions do not have to."""

from datetime import date, timedelta

from sqlalchemy import Connection, delete, func, insert, literal, or_, select, union, union_all, update

from executors.store import schema
from executors.store.access import derive_access
from executors.store.accounts import Chart, read_chart
from executors.store.bulk import indexed_afterwards
from executors.store.sides import balance_changes
from executors.store.trade import derive_trade_lines


def derive(connection: Connection) -> None:
    chart = read_chart(connection)
    for table in (schema.turnover, schema.balance, schema.trade_line):
        connection.execute(delete(table))
    _daily_turnovers(connection)
    _month_end_balances(connection, chart)
    with indexed_afterwards(connection, schema.trade_line):
        derive_trade_lines(connection, chart)
    _counterparty_roles(connection, chart)
    derive_access(connection, chart)
    connection.exec_driver_sql("ANALYZE")


def _daily_turnovers(connection: Connection) -> None:
    posting = schema.posting.c
    key = (posting.organization, posting.day, posting.dt_account, posting.kt_account)
    sums = select(*key, func.sum(posting.amount)).group_by(*key)
    connection.execute(insert(schema.turnover).from_select(schema.turnover.c.keys(), sums))


def _month_end_balances(connection: Connection, chart: Chart) -> None:
    """Each month's balances are the previous month's plus its own postings."""
    balance = schema.balance
    names = ("organization", "account", *schema.SUBCONTO)
    days = connection.scalars(select(schema.turnover.c.day).distinct().order_by(schema.turnover.c.day))
    previous = date.min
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
