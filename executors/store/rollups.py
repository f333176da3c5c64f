"""Postings and trade lines added up by day or by month, each time keeping only some of their columns.

A sum's `day` is the first day that went into it, and its `last_day`, if it has one, is the last.
"""

from collections.abc import Sequence
from datetime import date
from enum import IntEnum
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Insert,
    Integer,
    Select,
    Table,
    bindparam,
    case,
    func,
    insert,
    literal,
    select,
    type_coerce,
)

from executors.store import schema
from executors.store.accounts import CASH_AND_BANK, Chart
from executors.store.records import DocumentKind


class Cut(IntEnum):
    """The ways in which `trade_sum` adds up the same lines, from the fewest rows to the most."""

    DAY = 1
    PARTY_AND_MONTH = 2
    ITEM_AND_MONTH = 3
    DOCUMENT_AND_DAY = 4


_IN_EVERY_CUT = ("organization", "account", "is_service", "loose")
_OF_GOODS = ("item_group", "warehouse", "article", "vat_rate")
CUT_KEEPS = {
    Cut.DAY: (*_IN_EVERY_CUT, *_OF_GOODS),
    Cut.PARTY_AND_MONTH: (*_IN_EVERY_CUT, "counterparty", "contract"),
    Cut.ITEM_AND_MONTH: (*_IN_EVERY_CUT, *_OF_GOODS, "item"),
    Cut.DOCUMENT_AND_DAY: (*_IN_EVERY_CUT, "counterparty", "contract", "document"),
}
MONTHLY_CUTS = (Cut.PARTY_AND_MONTH, Cut.ITEM_AND_MONTH)
_RETURNING = (DocumentKind.SALE_CORRECTION, DocumentKind.RETAIL_SALE, DocumentKind.AGENT_REPORT)


def trait(rows: FromClause, name: str) -> ColumnElement[bool]:
    """One of `schema.TRADE_TRAITS`, which a sum stores and a line has to work out."""
    if name in rows.c:
        return rows.c[name]
    line, document = rows.c, schema.document.c
    if name == "has_amount":
        return (line.gross != 0) | (line.vat != 0) | (line.quantity != 0)
    if name == "has_cost":
        return line.cost != 0
    kind = select(document.kind).where(document.id == line.document).scalar_subquery()
    if name == "is_priced":  # paid for the units themselves, not for freight or another additional cost
        return (line.quantity != 0) | (kind == DocumentKind.PURCHASE_CORRECTION)
    is_taken_back = (kind == DocumentKind.SALE_RETURN) | (kind.in_(_RETURNING) & (line.quantity < 0))
    return ((line.gross < 0) | (line.vat < 0)) & is_taken_back


def derive_turnovers(connection: Connection, chart: Chart, since: date) -> None:
    posting = schema.posting.c
    key = [posting[name] for name in ("day", *_pair_key(schema.TURNOVER_SUBCONTO))]
    sums = select(*key, func.sum(posting.amount).label("amount"), func.count().label("postings"))
    connection.execute(_adding(schema.turnover, sums.where(posting.day >= since).group_by(*key)))


def derive_payments(connection: Connection, chart: Chart, since: date) -> None:
    posting, codes = schema.posting.c, chart.codes(*CASH_AND_BANK)
    key = _pair_key(schema.PAYMENT_SUBCONTO)
    incoming = posting.dt_account.in_(codes)
    for of_money in (incoming, posting.kt_account.in_(codes) & ~incoming):
        sums = _summed(schema.posting, key, ["amount"], by_month=True)
        connection.execute(_adding(schema.payment_sum, sums.where(of_money, posting.day >= since)))


def derive_trade_sums(connection: Connection, chart: Chart, since: date) -> None:
    for statement in _adding_trade_sums():
        connection.execute(statement, {"since": since})


@cache  # building them takes longer than running them on small books
def _adding_trade_sums() -> list[Insert]:
    line, stored, since = schema.trade_line, schema.trade_sum, bindparam("since", type_=schema.Day)
    traits = (case((trait(line, name), True), else_=False).label(name) for name in schema.TRADE_TRAITS)
    lines = select(line, *traits).where(line.c.day >= since).subquery()
    documents = select(stored).where(stored.c.cut == Cut.DOCUMENT_AND_DAY.value, stored.c.day >= since).subquery()
    statements = []
    for cut, rows in (
        (Cut.DOCUMENT_AND_DAY, lines),
        (Cut.PARTY_AND_MONTH, documents),
        (Cut.ITEM_AND_MONTH, lines),
        (Cut.DAY, lines),
    ):
        # The most telling column first, as that makes the sorting quick.
        key = (*reversed(CUT_KEEPS[cut]), "is_sale", *schema.TRADE_TRAITS)
        sums = _summed(rows, key, ("quantity", "gross", "vat", "cost"), by_month=cut in MONTHLY_CUTS)
        statements.append(_adding(stored, sums.add_columns(literal(cut.value).label("cut"))))
    return statements


def _pair_key(subconto: Sequence[str]) -> list[str]:
    return ["organization", *(side + name for name in ("account", *subconto) for side in ("dt_", "kt_"))]


def _adding(table: Table, sums: Select[Any]) -> Insert:
    return insert(table).from_select(sums.selected_columns.keys(), sums)


def _summed(rows: FromClause, key: Sequence[str], summed: Sequence[str], by_month: bool) -> Select[Any]:
    day, kept = type_coerce(rows.c.day, Integer), [rows.c[name] for name in key]
    sums = (func.sum(rows.c[name]).label(name) for name in summed)
    days = func.min(day).label("day"), func.max(day).label("last_day")
    return select(*kept, *days, *sums).group_by(day // 100 if by_month else day, *kept)
