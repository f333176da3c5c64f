"""What loading precomputes from postings, so that questions do not have to.

A table with a `day` goes into `_BY_DAY`, with a function that adds its rows from `since` on. `since` is the first of
a month, or `date.min`; the table's later rows are already deleted, and the tables listed above it are complete.
A row may depend on the postings and documents up to its day, the documents that those postings name, those
documents' own postings, the chart, and items' groups and `is_service`: a load watches only these.
"""

from collections.abc import Callable
from datetime import date

from sqlalchemy import Connection, Table, delete, select, union, update

from executors.store import schema
from executors.store.access import derive_access
from executors.store.accounts import Chart, read_chart
from executors.store.balances import derive_balances
from executors.store.bulk import WORTH_REINDEXING, indexed_afterwards
from executors.store.database import analyze
from executors.store.document_states import derive_document_tallies
from executors.store.replacing import last_posting
from executors.store.rollups import derive_payments, derive_trade_sums, derive_turnovers
from executors.store.side_sums import derive_side_sums
from executors.store.trade import derive_trade_lines
from executors.store.uses import derive_uses


def derive(connection: Connection, since: date = date.min) -> None:
    """Brings the derived tables up to date with books in which nothing has changed before `since`."""
    chart, since = read_chart(connection), since.replace(day=1)
    if connection.execute(select(schema.turnover).where(schema.turnover.c.day < since).limit(1)).first() is None:
        since = date.min
    is_whole = since == date.min
    is_bulk = is_whole and last_posting(connection) >= WORTH_REINDEXING
    derive_access(connection, chart)
    _counterparty_roles(connection, chart)
    for table, fill in _BY_DAY.items():
        connection.execute(delete(table) if is_whole else delete(table).where(table.c.day >= since))
        unindexed = [table] if is_bulk and table is not schema.balance else []  # a month's balances read the last's
        with indexed_afterwards(connection, *unindexed):
            fill(connection, chart, since)
    if is_whole:
        analyze(connection, *schema.metadata.tables.values())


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
    schema.turnover: derive_turnovers,
    schema.payment_sum: derive_payments,
    schema.side_sum: derive_side_sums,
    schema.balance: derive_balances,
    schema.trade_line: derive_trade_lines,
    schema.trade_sum: derive_trade_sums,
    schema.entity_use: derive_uses,
    schema.document_tally: derive_document_tallies,
}
