"""The books' tables. A change here needs a migration."""

from datetime import date
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)

from executors.store.records import Kind

ENTITY_SUBCONTO = tuple(kind.value for kind in Kind if kind is not Kind.ORGANIZATION)
SUBCONTO = (*ENTITY_SUBCONTO, "settlement", "vat_rate", "tax_payment")
"""The subconto columns, in the order of `records.Side`."""


def day_number(day: date) -> int:
    return day.year * 10000 + day.month * 100 + day.day


def number_day(number: int) -> date:
    return date(number // 10000, number // 100 % 100, number % 100)


class Day(TypeDecorator[date]):
    """A date kept as the integer yyyymmdd: small, and its month is a division in any database."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> int | None:
        return None if value is None else day_number(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> date | None:
        return None if value is None else number_day(value)


def _key(name: str = "id") -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


def _required(type_: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, type_, nullable=False) for name in names]


def _optional(type_: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, type_) for name in names]


def _subconto(prefix: str = "") -> list[Column[Any]]:
    return [Column(prefix + name, Text if name in ("vat_rate", "tax_payment") else Integer) for name in SUBCONTO]


def _filled(table: str, column: str, *rest: str) -> Index:
    """An index over only the rows that have the column."""
    filled = text(f"{column} IS NOT NULL")
    return Index(f"{table}_by_{column}", column, *rest, sqlite_where=filled, postgresql_where=filled)


metadata = MetaData()

source = Table(
    "source",
    metadata,
    _key(),  # grows with every load, so the largest one names the state of the books
    *_required(Text, "kind", "identity", "label"),
    *_required(DateTime, "loaded_at"),
)

coverage = Table(
    "coverage",
    metadata,
    *_required(Integer, "source", "organization"),
    *_required(Day, "first_day", "last_day"),
    *_required(Boolean, "has_opening"),
    *_required(Text, "details"),
)

account = Table(
    "account",
    metadata,
    Column("code", Text, primary_key=True),
    *_required(Text, "name", "type"),
    *_required(Boolean, "off_balance"),
    *_required(Text, "subconto", "turnover_only"),
)

entity = Table(
    "entity",
    metadata,
    _key(),
    *_required(Text, "kind", "key", "name"),
    *_optional(Text, "full_name"),
    *_optional(Integer, "owner", "organization", "item_group"),
    *_optional(Text, "inn", "kpp", "form", "unit"),
    *_optional(Boolean, "is_service"),
    *_optional(Text, "number", "currency"),
    *_optional(Integer, "payment_days"),
    *_required(Boolean, "deleted", "known_by_name", "used", "is_customer", "is_supplier"),
    Index("entity_by_key", "kind", "key", unique=True),
)

document = Table(
    "document",
    metadata,
    _key(),
    *_required(Text, "key", "kind", "title", "number"),
    *_optional(Day, "day"),  # None for a document that is only referred to
    *_optional(Integer, "second", "organization", "counterparty", "contract", "warehouse", "person"),
    *_optional(BigInteger, "amount", "vat"),
    *_required(Boolean, "posted", "deleted"),
    *_optional(Text, "operation", "purpose", "comment", "author", "incoming_number"),
    *_optional(Day, "incoming_day", "due_day"),
    *_optional(Text, "source_type", "version"),
    Index("document_by_key", "key", unique=True),
    Index("document_by_kind", "kind", "day"),
    Index("document_unposted", "kind", "day", sqlite_where=text("posted = 0"), postgresql_where=text("NOT posted")),
    _filled("document", "counterparty", "day"),
)

document_line = Table(
    "document_line",
    metadata,
    *_required(Integer, "document", "line"),
    *_optional(Integer, "item"),
    *_required(BigInteger, "quantity", "net", "vat"),
    *_optional(Text, "vat_rate", "text"),
    Index("document_line_by_document", "document"),
)

document_link = Table(
    "document_link",
    metadata,
    *_required(Integer, "document"),
    *_required(Text, "role"),
    *_required(Integer, "target"),
    *_optional(BigInteger, "amount"),
    Index("document_link_by_document", "document"),
    Index("document_link_by_target", "target"),
)

posting = Table(
    "posting",
    metadata,
    _key(),  # the order of loading; not stable across loads
    *_required(Integer, "organization"),
    *_required(Day, "day"),
    *_required(Integer, "second"),
    *_optional(Integer, "document"),
    *_required(Integer, "line"),
    *_required(BigInteger, "amount"),
    *_required(Text, "text"),
    # The missing side of an off-balance posting has the account "", which keeps NOT IN honest.
    *_required(Text, "dt_account"),
    *_required(BigInteger, "dt_quantity"),
    *_subconto("dt_"),
    *_required(Text, "kt_account"),
    *_required(BigInteger, "kt_quantity"),
    *_subconto("kt_"),
    Index("posting_by_debit", "dt_account", "day"),
    Index("posting_by_credit", "kt_account", "day"),
    _filled("posting", "document"),
    _filled("posting", "dt_counterparty", "day"),
    _filled("posting", "kt_counterparty", "day"),
)

# The tables below are derived from postings by every load.

turnover = Table(
    "turnover",
    metadata,
    *_required(Integer, "organization"),
    *_required(Day, "day"),
    *_required(Text, "dt_account", "kt_account"),
    *_required(BigInteger, "amount"),
    Index("turnover_by_debit", "dt_account", "day"),
    Index("turnover_by_credit", "kt_account", "day"),
)

balance = Table(
    "balance",
    metadata,
    *_required(Day, "day"),  # the last day of a month that has postings
    *_required(Integer, "organization"),
    *_required(Text, "account"),
    *_subconto(),
    *_required(BigInteger, "amount", "quantity"),  # debit less credit; keys at zero have no row
    Index("balance_by_day", "day", "account"),
)

shortage = Table(  # the balances at the end of each day on which stock below zero moved, or went there
    "shortage",
    metadata,
    *_required(Integer, "organization"),
    *_required(Text, "account"),
    *_required(Integer, "item"),
    *_optional(Integer, "warehouse"),
    *_required(Day, "day"),
    *_required(BigInteger, "amount", "quantity"),
)

trade_line = Table(
    "trade_line",
    metadata,
    *_required(Boolean, "is_sale"),
    *_required(Integer, "organization"),
    *_required(Day, "day"),
    *_optional(Integer, "document", "counterparty", "contract", "item", "item_group", "warehouse", "article"),
    *_optional(Text, "account", "vat_rate"),  # the account is the one that a purchase was debited to
    *_required(Boolean, "is_service"),
    *_required(BigInteger, "quantity", "gross", "vat", "cost"),
    *_required(Integer, "loose"),  # flags of trade.Loose
    Index("trade_line_by_day", "is_sale", "day"),
    _filled("trade_line", "counterparty", "day"),
    _filled("trade_line", "item", "day"),
)

# These three let the reader keep to an asker's access.

folded_posting = Table(
    "folded_posting",
    metadata,
    _key(),  # the payroll posting that stands for the others like it
    *_required(BigInteger, "amount", "dt_quantity", "kt_quantity"),
)

hidden_document = Table("hidden_document", metadata, _key())

entity_use = Table("entity_use", metadata, _key("entity"), _key("organization"))  # empty with one organisation

# The history of changes. Loads only add to it, and it keeps its own copy of what a deleted document was.

CHANGED_HEADER = (
    *("number", "day", "counterparty", "contract", "warehouse", "amount", "vat"),
    *("posted", "deleted", "purpose", "incoming_number", "incoming_day"),
)
CHANGED_SIDES = tuple(side + name for side in ("dt_", "kt_") for name in ("account", *SUBCONTO))

watch = Table(
    "watch",
    metadata,
    _key("organization"),
    *_required(DateTime, "since"),  # its first load
    *_optional(DateTime, "compared_at"),  # its last load that had an earlier one to compare with
)

change = Table(
    "change",
    metadata,
    _key(),
    *_required(Integer, "organization"),
    *_required(DateTime, "noticed_at"),
    *_required(Text, "fate"),  # added, edited or deleted
    *_optional(Day, "closed_day"),  # its earliest day in a month that was closed before that load
    *_required(Boolean, "is_closing", "is_pay"),
    *_optional(Text, "key", "kind", "title", "author"),  # None where the source does not describe the document
    *(Column(f"{name}_{when}", document.c[name].type) for name in CHANGED_HEADER for when in ("before", "after")),
    Index("change_by_noticed_at", "noticed_at"),
)

change_posting = Table(  # only the postings that differ, added up by day, accounts and subconto
    "change_posting",
    metadata,
    *_required(Integer, "change"),
    *_required(Day, "day"),
    *(Column(name, posting.c[name].type) for name in CHANGED_SIDES),
    *_required(BigInteger, "amount_before", "amount_after"),
    *_required(BigInteger, "dt_quantity_before", "dt_quantity_after", "kt_quantity_before", "kt_quantity_after"),
    Index("change_posting_by_change", "change"),
)
