"""The card of one document, and of one catalog entry."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import BaseModel

from executors.contracts import DocumentRef, Item, ResultType, Summary
from normalizer.contracts import Dimension, Row


class State(StrEnum):
    POSTED = "posted"
    RECORDED = "recorded"  # in force without being posted: a manual entry, a счёт
    UNPOSTED = "unposted"
    DELETED = "deleted"  # marked for deletion


class Unread(StrEnum):
    """Why 1C was not read."""

    NOT_CONNECTED = "not_connected"
    NOT_FROM_ONEC = "not_from_onec"  # it came from a file or the demo, or its type is not published
    SLOW = "slow"
    DENIED = "denied"
    OTHER_BASE = "other_base"
    CUT = "cut"  # at the row limit
    MASKED = "masked"  # names were replaced
    FAILED = "failed"


class Sketch(DocumentRef):
    """Enough of a document to tell it from its namesakes."""

    counterparty: str | None = None
    organization: str | None = None  # only where those listed together differ in it
    state: State | None = None  # only where it is not in force


class Address(BaseModel):
    """Where 1C shows an object."""

    path: str  # e1cib/data/…, for «Перейти по ссылке» in any client
    url: str | None = None  # the same in the web client; always http or https


class Change(BaseModel):
    """What 1C now has differently. Lines and postings carry no values."""

    field: str
    before: Decimal | date | int | str | None = None
    after: Decimal | date | int | str | None = None


class Header(BaseModel):
    document: DocumentRef
    organization: str
    counterparty: str | None = None
    contract: str | None = None
    warehouse: str | None = None
    person: str | None = None
    vat: Decimal | None = None
    state: State | None = None  # None where the source does not say
    purpose: str | None = None
    comment: str | None = None
    author: str | None = None
    incoming_number: str | None = None
    incoming_day: date | None = None


class LineRow(BaseModel):
    name: str
    text: str | None
    unit: str | None
    quantity: Decimal | None
    price: Decimal | None  # without VAT
    gross_price: Decimal | None
    net: Decimal
    vat: Decimal
    vat_rate: str | None
    asked: bool = False  # of an item that the question names


class SideRow(BaseModel):
    account: str = ""
    analytics: list[str] = []
    settlement: DocumentRef | None = None
    quantity: Decimal | None = None


class PostingRow(BaseModel):
    day: date
    debit: SideRow
    credit: SideRow
    amount: Decimal
    text: str


class Entry(BaseModel):
    """The sum of a document's postings between two accounts."""

    debit: str
    credit: str
    amount: Decimal


class Related(BaseModel):
    document: Sketch
    role: str  # a value of store.records.LinkRole
    is_target: bool  # the shown document names this one, not the other way round


class Mention(Item):
    """Something on a card that the next question may point at."""

    row: Row

    def refers_to(self) -> list[Row]:
        return [self.row]


class DocumentCard(Summary):
    result_type: ClassVar[ResultType] = ResultType.OBJECT

    header: Header
    lines: list[LineRow]
    total_lines: int
    postings: list[PostingRow]
    total_postings: int
    entries: list[Entry]
    only_mentions: bool  # the postings are those that name the document; which ones it made is not known
    related: list[Related]
    total_related: int
    lacking: list[str]  # values of store.records.Detail that the source does not have
    address: Address | None

    def discrepancy(self, items: list[Any]) -> str | None:
        shown, total = (sum(row.amount for row in rows) for rows in (self.postings, self.entries))
        is_whole = len(self.postings) == self.total_postings
        return f"postings give {shown}, their account pairs {total}" if is_whole and shown != total else None


class FoundPostings(Summary):
    """In place of a document, from a source that does not know documents."""

    result_type: ClassVar[ResultType] = ResultType.OBJECT

    postings: list[PostingRow]
    total_postings: int


class ContractRow(Item):
    id: int
    name: str
    organization: str | None
    payment_days: int | None
    currency: str | None
    deleted: bool

    def refers_to(self) -> list[Row]:
        return [Row(dimension=Dimension.CONTRACT, id=self.id)]


class EntryCard(Summary):
    """Fields that do not apply to the entry's kind are None."""

    result_type: ClassVar[ResultType] = ResultType.OBJECT

    dimension: Dimension
    name: str
    full_name: str | None = None
    inn: str | None = None
    kpp: str | None = None
    form: str | None = None
    is_customer: bool = False
    is_supplier: bool = False
    owner: str | None = None
    organization: str | None = None
    item_group: str | None = None
    unit: str | None = None
    is_service: bool | None = None
    number: str | None = None
    currency: str | None = None
    payment_days: int | None = None
    deleted: bool = False
    total_contracts: int = 0
    lacking: list[str]
    address: Address | None = None
