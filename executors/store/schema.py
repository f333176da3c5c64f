"""The books' tables. A change here needs a migration."""

from collections.abc import Sequence
from datetime import date
from enum import IntEnum
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    DateTime,
    Dialect,
    Index,
    Integer,
    MetaData,
    Numeric,
    Table,
    Text,
    TypeDecorator,
    cast,
    func,
    literal_column,
    text,
    type_coerce,
)
from sqlalchemy.types import NullType

from executors.store.records import Kind

ENTITY_SUBCONTO = tuple(kind.value for kind in Kind if kind is not Kind.ORGANIZATION)
SUBCONTO = (*ENTITY_SUBCONTO, "settlement", "vat_rate", "tax_payment")
"""The subconto columns, in the order of `records.Side`."""

TURNOVER_SUBCONTO = ("article", "cash_item", "bank_account", "warehouse", "tax_payment")
"""Those that have few values however large the company is, and no person's pay among them."""

PAYMENT_SUBCONTO = (*TURNOVER_SUBCONTO, "counterparty", "contract")
SIDE_SUM_SUBCONTO = ("counterparty", "contract", "item", "warehouse")
SIDE_SUMS = ("debit_amount", "debit_quantity", "credit_amount", "credit_quantity")
TRADE_TRAITS = ("has_amount", "has_cost", "is_priced", "is_return")


class Grain(IntEnum):
    """An account that is kept by settlement document has its balances twice, since most questions name no document."""

    ONLY = 0
    BY_DOCUMENT = 1
    OVER_DOCUMENTS = 2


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


def _subconto(prefix: str = "", names: Sequence[str] = SUBCONTO) -> list[Column[Any]]:
    return [Column(prefix + name, Text if name in ("vat_rate", "tax_payment") else Integer) for name in names]


def _filled(table: str, column: str, *rest: str) -> Index:
    """An index over only the rows that have the column."""
    filled = text(f"{column} IS NOT NULL")
    return Index(f"{table}_by_{column}", column, *rest, sqlite_where=filled, postgresql_where=filled)


def _partial(name: str, *columns: Any, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def number_tail(number: ColumnElement[str]) -> ColumnElement[Any]:
    """The digits that a document's number ends with, as a number of any size. Indexes hold this very expression."""
    bare = func.rtrim(number, literal_column("'№# '"))
    start = func.length(func.rtrim(bare, literal_column("'0123456789'"))) + literal_column("1")
    return type_coerce(cast(func.nullif(func.substr(bare, start), literal_column("''")), Numeric), NullType())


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
    # Wide, so that a period's documents are counted and filtered from the index alone.
    Index("document_by_kind", "kind", "day", *"organization posted deleted amount counterparty contract".split()),
    Index("document_dates", "id", "day", "due_day", "kind", "organization"),  # all that an open item takes from it
    Index("document_by_amount", "kind", "amount", "day"),
    _partial("document_by_net_amount", "kind", text("(amount - vat)"), where="vat IS NOT NULL"),
    Index("document_by_number", "kind", number_tail(literal_column("number")), "day"),
    _partial(
        "document_by_incoming_number",
        *("kind", number_tail(literal_column("incoming_number")), "day"),
        where="incoming_number IS NOT NULL",
    ),
    Index("document_deleted", "kind", "day", sqlite_where=text("deleted = 1"), postgresql_where=text("deleted")),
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
    _filled("document_line", "item", "document"),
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
    _filled("posting", "dt_item", "day"),
    _filled("posting", "kt_item", "day"),
    _filled("posting", "dt_settlement"),
    _filled("posting", "kt_settlement"),
    _partial("posting_negative", "document", "dt_settlement", "kt_settlement", where="amount < 0"),
)

# The tables below are derived from postings by every load.

turnover = Table(
    "turnover",
    metadata,
    *_required(Integer, "organization"),
    *_required(Day, "day"),
    *_required(Text, "dt_account", "kt_account"),
    *_subconto("dt_", TURNOVER_SUBCONTO),
    *_subconto("kt_", TURNOVER_SUBCONTO),
    *_required(BigInteger, "amount"),
    *_required(Integer, "postings"),  # how many
    Index("turnover_by_day", "day"),
    # Wide, so that the sum of a pair of accounts is read from an index alone.
    Index("turnover_by_debit", "dt_account", "day", "kt_account", "organization", "amount"),
    Index("turnover_by_credit", "kt_account", "day", "dt_account", "organization", "amount"),
)

payment_sum = Table(  # the postings that have money on a side, by month
    "payment_sum",
    metadata,
    *_required(Integer, "organization"),
    *_required(Day, "day", "last_day"),
    *_required(Text, "dt_account", "kt_account"),
    *_subconto("dt_", PAYMENT_SUBCONTO),
    *_subconto("kt_", PAYMENT_SUBCONTO),
    *_required(BigInteger, "amount"),
    Index("payment_sum_by_debit", "dt_account", "day"),
    Index("payment_sum_by_credit", "kt_account", "day"),
    _filled("payment_sum", "dt_counterparty", "day"),
    _filled("payment_sum", "kt_counterparty", "day"),
)

balance = Table(
    "balance",
    metadata,
    *_required(Day, "day", "until"),  # it stood at the end of each of these days, which lie in one month
    *_required(Integer, "organization"),
    *_required(Text, "account"),
    *_required(Integer, "grain"),
    *_subconto(),
    *_required(BigInteger, "amount", "quantity"),  # debit less credit; keys at zero have no row
    Index("balance_by_account", "account", "grain", "until", "day", "counterparty", "item"),
    _partial("balance_short", "account", "day", "item", where="quantity < 0"),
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

trade_sum = Table(  # trade lines added up in each of the ways of rollups.Cut
    "trade_sum",
    metadata,
    *_required(Integer, "cut", "organization"),
    *_required(Day, "day", "last_day"),
    *_optional(Integer, "document", "counterparty", "contract", "item", "item_group", "warehouse", "article"),
    *_optional(Text, "account", "vat_rate"),
    *_required(Boolean, "is_sale", "is_service", *TRADE_TRAITS),
    *_required(BigInteger, "quantity", "gross", "vat", "cost"),
    *_required(Integer, "loose"),
    # Wide, so that a year's customers are ranked from the index alone.
    Index("trade_sum_by_cut", "cut", "is_sale", "day", *"counterparty organization has_amount gross vat cost".split()),
    _filled("trade_sum", "counterparty", "day"),
    _filled("trade_sum", "item", "day"),
)

side_sum = Table(
    "side_sum",
    metadata,
    *_required(Text, "account"),
    *_required(Day, "day"),  # the first of the month
    *_required(Integer, "organization"),
    *_subconto("", SIDE_SUM_SUBCONTO),
    *_required(BigInteger, *SIDE_SUMS),
    Index("side_sum_by_account", "account", "day"),
)

document_tally = Table(
    "document_tally",
    metadata,
    *_required(Text, "kind"),
    *_required(Day, "day"),
    *_required(Integer, "organization"),
    *_optional(Text, "state"),
    *_required(Boolean, "is_hidden"),
    *_required(BigInteger, "documents", "amount", "without_sum"),
    Index("document_tally_by_kind", "kind", "day"),
)

# These three let the reader keep to an asker's access.

folded_posting = Table(
    "folded_posting",
    metadata,
    _key(),  # the payroll posting that stands for the others like it
    *_required(BigInteger, "amount", "dt_quantity", "kt_quantity"),
)

hidden_document = Table("hidden_document", metadata, _key())

entity_use = Table(  # empty with one organisation
    "entity_use",
    metadata,
    _key("entity"),
    _key("organization"),
    *_required(Day, "day"),  # the month of the first use
)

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
