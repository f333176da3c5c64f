"""Account reports, lists of documents, overviews and answers about Saldo itself."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import ClassVar, Self

from pydantic import BaseModel

from executors.contracts import DocumentRef, Item, ResultType, Summary
from normalizer.contracts import Dimension, Instant, Measure, Period, Row, Topic

ZERO = Decimal("0.00")


class Sides(BaseModel):
    debit: Decimal = ZERO
    credit: Decimal = ZERO

    @property
    def net(self) -> Decimal:
        return self.debit - self.credit

    @classmethod
    def total(cls, parts: Iterable["Sides"]) -> Self:
        listed = list(parts)
        return cls(debit=sum((each.debit for each in listed), ZERO), credit=sum((each.credit for each in listed), ZERO))


class Movement(BaseModel):
    """A line of an ОСВ, in roubles or in units. A balance that is not known is None."""

    opening: Sides | None
    turnover: Sides
    closing: Sides | None

    @property
    def adds_up(self) -> bool:
        return not (self.opening and self.closing) or self.opening.net + self.turnover.net == self.closing.net

    @property
    def is_blank(self) -> bool:
        return not any(each and (each.debit or each.credit) for each in (self.opening, self.turnover, self.closing))

    @classmethod
    def total(cls, parts: list["Movement"]) -> Self:
        known = all(each.opening and each.closing for each in parts)
        return cls(
            opening=Sides.total(each.opening for each in parts if each.opening) if known else None,
            turnover=Sides.total(each.turnover for each in parts),
            closing=Sides.total(each.closing for each in parts if each.closing) if known else None,
        )


class Label(BaseModel):
    """A row's value of one dimension: an entry, a code or a period. With none, the row lacks it."""

    dimension: Dimension
    id: int | None = None
    code: str | None = None
    period: Period | None = None  # cut to the days counted
    name: str = ""


class LabelledItem(Item):
    labels: list[Label]

    def refers_to(self) -> list[Row]:
        return [Row(dimension=label.dimension, id=label.id) for label in self.labels if label.id]


class Paged(Summary):
    offset: int = 0
    total_rows: int

    def is_whole(self, items: Sequence[Item]) -> bool:
        return len(items) == self.total_rows


class LedgerRow(LabelledItem):
    money: Movement
    quantity: Movement | None = None
    unit: str | None = None
    is_subtotal: bool = False  # an account above its sub-accounts


class AccountReport(Paged):
    """Balances stand on the side of their account's type, as in 1C; `expanded` ones on the side of their sign."""

    accounts: dict[str, str]  # names by code, as asked; none in a report of all accounts
    total: Movement
    expanded: Movement
    quantity: Movement | None = None  # only for one item, since units do not add up
    unit: str | None = None

    def _unbalanced(self) -> str | None:
        if not all(each.adds_up for each in (self.total, self.expanded, self.quantity) if each):
            return "opening balance and turnovers do not give the closing balance"
        return None


class LedgerTable(AccountReport):
    dimensions: list[Dimension]
    rest: Movement  # the rows on other pages

    def discrepancy(self, items: list[LedgerRow]) -> str | None:
        if not all(row.money.adds_up and (not row.quantity or row.quantity.adds_up) for row in items):
            return "a row's opening balance and turnovers do not give its closing balance"
        rows = Movement.total([self.rest, *(row.money for row in items if not row.is_subtotal)])
        if rows.turnover != self.total.turnover:
            return "rows and the rest do not give the total turnovers"
        if rows.closing and self.total.closing and rows.closing.net != self.total.closing.net:
            return "rows and the rest do not give the total balance"
        return self._unbalanced()


class TrialBalance(LedgerTable):
    is_general: bool = False  # every balance account and nothing left out, so debit equals credit
    without_subaccounts: bool = False  # they did not fit the page
    off_balance: list[LedgerRow]  # outside the total

    def discrepancy(self, items: list[LedgerRow]) -> str | None:
        total = self.total
        if self.is_general and any(each.net for each in (total.opening, total.turnover, total.closing) if each):
            return "debit does not equal credit"
        if not all(row.money.adds_up for row in self.off_balance):
            return "an off-balance account does not add up"
        return super().discrepancy(items)


class AccountAnalysis(LedgerTable):
    """Its rows are corresponding accounts."""


class CardRow(Item):
    """One side of a posting. A posting inside the account makes two rows."""

    day: date
    document: DocumentRef | None
    text: str
    account: str
    analytics: list[str]
    corr_account: str  # "" for an off-balance posting
    corr_analytics: list[str]
    is_debit: bool
    amount: Decimal
    quantity: Decimal
    balance: Decimal | None  # after this row, debit less credit
    hidden: bool = False  # payroll, folded and masked

    def refers_to(self) -> list[Row]:
        return [Row(dimension=Dimension.DOCUMENT, id=self.document.id)] if self.document else []


class AccountCard(AccountReport):
    result_type: ClassVar[ResultType] = ResultType.LIST

    def discrepancy(self, items: list[CardRow]) -> str | None:
        shown = Sides.total(Sides(debit=row.amount) if row.is_debit else Sides(credit=row.amount) for row in items)
        if self.is_whole(items) and shown != self.total.turnover:
            return "postings do not give the turnovers"
        is_last_page = items and self.offset + len(items) == self.total_rows
        if is_last_page and self.total.closing and items[-1].balance != self.total.closing.net:
            return "the running balance does not end at the closing balance"
        return self._unbalanced()


class Tally(BaseModel):
    count: int = 0
    amount: Decimal = ZERO  # of the documents that have a sum
    without_sum: int = 0

    @classmethod
    def total(cls, parts: list["Tally"]) -> Self:
        return cls(
            count=sum(each.count for each in parts),
            amount=sum((each.amount for each in parts), ZERO),
            without_sum=sum(each.without_sum for each in parts),
        )


class DocumentRow(LabelledItem):
    """A document with its organisation, party and state as labels, or a group of documents."""

    tally: Tally
    document: DocumentRef | None = None
    text: str = ""

    def refers_to(self) -> list[Row]:
        own = [Row(dimension=Dimension.DOCUMENT, id=self.document.id)] if self.document else []
        return own + super().refers_to()


class DocumentList(Paged):
    result_type: ClassVar[ResultType] = ResultType.LIST

    kinds: dict[str, Tally]  # sums of different kinds do not add up to anything
    rest: Tally
    only_in_force: bool
    groups_by_sum: bool = False  # groups are ranked and told by their sum, not by their count

    @property
    def total(self) -> Tally:
        return Tally.total(list(self.kinds.values()))

    def discrepancy(self, items: list[DocumentRow]) -> str | None:
        rows = Tally.total([self.rest, *(row.tally for row in items)])
        return None if rows == self.total else "rows and the rest do not give the total"


class Indicator(Item):
    """One figure of an overview. With no value, a notice says why."""

    measure: Measure
    when: Period | Instant
    value: Decimal | None
    with_vat: bool | None = None  # None where VAT must not be mentioned


class Party(BaseModel):
    id: int
    name: str
    full_name: str | None
    inn: str | None
    kpp: str | None
    is_customer: bool
    is_supplier: bool


class LastEvent(BaseModel):
    measure: Measure
    day: date
    document: DocumentRef | None  # None where the source names no documents
    amount: Decimal


class Overview(Summary):
    party: Party | None = None  # None is the company itself
    last_events: list[LastEvent]


class Holding(BaseModel):
    """Days of one organisation that came from one source."""

    organization: str
    first_day: date
    last_day: date
    has_opening: bool
    source: str  # a value of store.records.SourceKind
    loaded_at: datetime
    account: str | None = None  # of a card, which holds no other


class Milestone(BaseModel):
    organization: str
    day: date | None


class About(Summary):
    topic: Topic
    has_books: bool
    holdings: tuple[Holding, ...] = ()
    milestones: tuple[Milestone, ...] = ()  # the last bank entry, or a day of the last closed month
