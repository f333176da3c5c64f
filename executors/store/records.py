"""What a source hands to the store.

Money is integer kopecks and quantities are integer thousandths. Records refer to each other by the source's own
keys (a GUID, or a name where the source has nothing better); the loader maps each key to a stable integer.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

UNNAMED_ORGANIZATION = ""
"""The name of the organisation of a journal that was imported without one."""


class Kind(StrEnum):
    """A catalog. Each but the organisation is also a subconto column of a posting's side."""

    ORGANIZATION = "organization"
    COUNTERPARTY = "counterparty"
    CONTRACT = "contract"
    ITEM = "item"
    ITEM_GROUP = "item_group"
    WAREHOUSE = "warehouse"
    ARTICLE = "article"  # cost items, and items of other income and expenses
    CASH_ITEM = "cash_item"
    BANK_ACCOUNT = "bank_account"
    PERSON = "person"
    ASSET = "asset"  # fixed and intangible assets, construction, deferred expenses


class PartyForm(StrEnum):
    COMPANY = "company"
    SOLE_TRADER = "sole_trader"
    INDIVIDUAL = "individual"


class AccountType(StrEnum):
    ACTIVE = "active"
    PASSIVE = "passive"
    BOTH = "both"


class DocumentKind(StrEnum):
    SALE = "sale"
    RETAIL_SALE = "retail_sale"
    AGENT_REPORT = "agent_report"
    SALE_RETURN = "sale_return"
    SALE_CORRECTION = "sale_correction"
    PURCHASE = "purchase"
    PURCHASE_RETURN = "purchase_return"
    PURCHASE_CORRECTION = "purchase_correction"
    BANK_IN = "bank_in"
    BANK_OUT = "bank_out"
    CASH_IN = "cash_in"
    CASH_OUT = "cash_out"
    INVOICE = "invoice"  # счёт на оплату покупателю
    VAT_INVOICE_OUT = "vat_invoice_out"
    VAT_INVOICE_IN = "vat_invoice_in"
    EXPENSE_REPORT = "expense_report"
    PAYROLL = "payroll"
    DEBT_ADJUSTMENT = "debt_adjustment"
    MANUAL = "manual"
    CLOSING = "closing"
    OPENING = "opening"  # also the stand-in settlement documents of opening balances
    OTHER = "other"


class LinkRole(StrEnum):
    BASIS = "basis"  # entered on the basis of the target: a VAT invoice's sale, a return's sale
    INVOICE = "invoice"  # pays or ships the target счёт на оплату
    SETTLES = "settles"  # a payment line that names the target
    REVERSES = "reverses"


class TaxPayment(StrEnum):
    TAX = "tax"
    PENALTY = "penalty"
    FINE = "fine"


class Detail(StrEnum):
    """What a source knows beyond bare postings."""

    DOCUMENTS = "documents"  # which document made each posting
    HEADERS = "headers"  # unposted documents, authors, incoming numbers
    LINES = "lines"
    PAYMENT_TERMS = "payment_terms"
    TAX_IDS = "tax_ids"
    INVOICES = "invoices"
    VAT_INVOICES = "vat_invoices"
    UNITS = "units"


class SourceKind(StrEnum):
    BASE = "base"  # a whole 1C base, by any transport
    JOURNAL = "journal"
    POSTINGS = "postings"  # an «Отчёт по проводкам», which is a journal without quantities
    CARD = "card"  # one account's postings
    DEMO = "demo"

    @property
    def is_file(self) -> bool:
        return self not in (SourceKind.BASE, SourceKind.DEMO)


class Account(NamedTuple):
    code: str
    name: str
    type: AccountType
    off_balance: bool = False
    subconto: tuple[str, ...] = ()  # names of Side fields, in slot order
    turnover_only: tuple[str, ...] = ()  # those of them that have no balance


class Entity(NamedTuple):
    """A row of any catalog. Fields that do not apply to its kind stay None."""

    kind: Kind
    key: str
    name: str
    full_name: str | None = None
    owner: str | None = None  # a contract's counterparty
    organization: str | None = None  # of a contract or a bank account
    item_group: str | None = None
    inn: str | None = None
    kpp: str | None = None
    form: PartyForm | None = None
    unit: str | None = None
    is_service: bool | None = None
    number: str | None = None  # of a contract or a bank account; an item's article code
    currency: str | None = None  # None is the rouble
    payment_days: int | None = None  # a contract's agreed term
    deleted: bool = False


class Line(NamedTuple):
    """A line of goods or services. Sums are positive even in a return."""

    item: str | None
    quantity: int
    net: int
    vat: int
    vat_rate: str | None = None  # "22", "20/120", "0", or "none" for «без НДС»
    text: str | None = None


class Link(NamedTuple):
    role: LinkRole
    target: str
    amount: int | None = None


class Document(NamedTuple):
    key: str
    kind: DocumentKind
    title: str  # as 1C shows the type: «Реализация (акт, накладная, УПД)»
    number: str
    at: datetime
    organization: str
    counterparty: str | None = None
    contract: str | None = None
    warehouse: str | None = None
    person: str | None = None
    amount: int | None = None  # with VAT
    vat: int | None = None
    posted: bool = True  # 1C's flag, which is always false on manual entries and month close
    deleted: bool = False
    operation: str | None = None  # ВидОперации, or a VAT invoice's kind
    purpose: str | None = None  # a payment's purpose, a manual entry's text
    comment: str | None = None
    author: str | None = None
    incoming_number: str | None = None
    incoming_day: date | None = None
    due_day: date | None = None
    source_type: str | None = None  # 1C's name of the type, to read the document again
    version: str | None = None
    lines: tuple[Line, ...] = ()
    links: tuple[Link, ...] = ()


class Side(NamedTuple):
    """The debit or the credit of a posting, with subconto by kind."""

    account: str
    quantity: int = 0
    counterparty: str | None = None
    contract: str | None = None
    item: str | None = None
    item_group: str | None = None
    warehouse: str | None = None
    article: str | None = None
    cash_item: str | None = None
    bank_account: str | None = None
    person: str | None = None
    asset: str | None = None
    settlement: str | None = None  # a document: the settlement document, or the VAT invoice's on 19 and 76.АВ
    vat_rate: str | None = None
    tax_payment: TaxPayment | None = None


class Posting(NamedTuple):
    """An active register row. An off-balance one has a single side."""

    organization: str
    at: datetime
    document: str | None
    line: int
    debit: Side | None
    credit: Side | None
    amount: int
    text: str = ""


class Coverage(NamedTuple):
    """The days for which a source holds every posting of an organisation."""

    organization: str
    first_day: date  # the first day of turnovers; opening balances are dated the day before
    last_day: date
    has_opening: bool  # balances are known, not just turnovers
    details: frozenset[Detail]


class Source(NamedTuple):
    kind: SourceKind
    identity: str  # tells one base from another; a digest for a file
    label: str  # shown to users, so never an address with a password


Record = Account | Entity | Document | Posting


@dataclass(frozen=True)
class Batch:
    """One load. `records` is read once, in any order, except that an entity comes before its first use.

    With no `replaces`, the batch is all that its organisations have. With it, only those days are replaced.
    A whole batch may leave out the documents and postings that are `unchanged_before` a day since the last load.
    """

    source: Source
    coverage: tuple[Coverage, ...]
    records: Iterable[Record]
    loaded_at: datetime
    replaces: tuple[date, date] | None = None
    unchanged_before: date | None = None

    @property
    def days(self) -> tuple[date, date] | None:
        """Those whose records it brings; None for all time."""
        return (self.unchanged_before, date.max) if self.unchanged_before else self.replaces
