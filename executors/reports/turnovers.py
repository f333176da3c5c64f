"""A selection's turnovers and counts of postings, each from the smallest table that can give them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, func, select

from executors.reports.selection import PLAIN, Columns, Selection
from executors.store.calendar import whole_months
from executors.store.schema import SIDE_SUM_SUBCONTO, SIDE_SUMS, TURNOVER_SUBCONTO
from executors.store.side_sums import summed_accounts
from normalizer.contracts import Dimension

D = Dimension
_DAILY = PLAIN.union(TURNOVER_SUBCONTO)
_MONTHLY = frozenset({D.ORGANIZATION, D.ACCOUNT, *SIDE_SUM_SUBCONTO})


class Part(NamedTuple):
    """Some rows of one table. `sums` are its columns by the names in `SIDE_SUMS`."""

    column: Columns
    conditions: list[ColumnElement[bool]]
    sums: dict[str, ColumnElement[Any]]


def turnover_parts(selection: Selection, dimensions: Sequence[Dimension]) -> Iterator[Part]:
    """Together they hold each side of the selection's postings once."""
    reader, needed = selection.reader, {*dimensions, *selection.filtered}
    if needed <= _DAILY:
        yield from _sides(selection, reader.turnovers)
        return
    summed = [code for code in summed_accounts(reader.chart) if code in selection.codes]
    months, ragged = whole_months(reader, *selection.days)
    if not (summed and months and needed <= _MONTHLY) or selection.is_indexed:
        yield from _sides(selection, reader.postings)
        return
    row = reader.side_sums.c
    kept = [row.account.in_(summed), row.day.between(*months), *selection.narrow(row.__getitem__)]
    yield Part(row.__getitem__, kept, {name: row[name] for name in SIDE_SUMS})
    for days in ragged:
        yield from _sides(replace(selection, codes=summed, days=days), reader.postings)
    if others := [code for code in selection.codes if code not in summed]:
        yield from _sides(replace(selection, codes=others), reader.postings)


def sides_by_day(selection: Selection) -> Counter[date]:
    """How many rows the card has on each day."""
    reader, is_counted = selection.reader, selection.filtered <= _DAILY
    table = reader.posting_counts if is_counted else reader.postings
    by_day = select(table.c.day, func.sum(table.c.postings) if is_counted else func.count()).group_by(table.c.day)
    counts: Counter[date] = Counter()
    for is_debit in (True, False):
        _, conditions = selection.side(table, is_debit)
        counts.update({row[0]: row[1] for row in reader.rows(by_day.where(*conditions))})
    return counts


def _sides(selection: Selection, table: FromClause) -> Iterator[Part]:
    for side in ("debit", "credit"):
        column, conditions = selection.side(table, is_debit=side == "debit")
        sums: dict[str, ColumnElement[Any]] = {f"{side}_amount": table.c.amount}
        if table is selection.reader.postings:
            sums[f"{side}_quantity"] = column("quantity")
        yield Part(column, conditions, sums)
