"""The explanation of one counterparty's settlements, and of one deal. Balances and changes are debit less credit."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar

from pydantic import BaseModel, Field

from executors.contracts import DocumentRef, Item, ResultType, Summary
from executors.contracts.findings import Cited, Finding, Outcome, Role
from executors.contracts.reviews import Step
from normalizer.contracts import Check, Dimension, Row


class Nature(StrEnum):
    """What an account is meant to hold."""

    DEBT = "debt"
    ADVANCE = "advance"
    OTHER = "other"  # 76, where either side is proper


class Move(StrEnum):
    """What a posting does to settlements, as its two accounts tell."""

    OPENING = "opening"
    DELIVERY = "delivery"
    REVERSAL = "reversal"  # any negative posting: a storno, a return, a correction
    PAYMENT = "payment"
    REFUND = "refund"
    ADVANCE_OFFSET = "advance_offset"
    SET_OFF = "set_off"
    TRANSFER = "transfer"
    REVALUATION = "revaluation"
    WRITE_OFF = "write_off"
    OTHER = "other"


class Link(BaseModel):
    """One step in the life of a settlement document."""

    move: Move
    day: date
    document: DocumentRef | None  # the one that posted it, which a journal does not tell
    change: Decimal
    postings: list[tuple[str, str]]  # debit and credit accounts
    against: DocumentRef | None = None  # the settlement document on the other side
    is_named: bool = False  # the payment's own lines name the settlement document


class Trail(Cited):
    """A settlement document with all that was posted to it. With no document, all that was posted without one."""

    organization: int
    role: Role | None
    nature: Nature
    balance: Decimal
    links: list[Link]
    invoices: list[DocumentRef] = Field(default_factory=list)

    def refers_to(self) -> list[Row]:
        return [Row(dimension=Dimension.DOCUMENT, id=self.document.id)] if self.document else []


class Standing(BaseModel):
    """The balance of one account under one contract."""

    organization: int
    contract: int | None
    account: str
    role: Role | None
    nature: Nature
    balance: Decimal


class Flow(BaseModel):
    """All the moves of one kind on a role's accounts."""

    role: Role | None
    move: Move
    change: Decimal


class Reason(StrEnum):
    """Why balances that no check objects to stand as they do."""

    SEPARATE_CONTRACTS = "separate_contracts"
    SEPARATE_CURRENCIES = "separate_currencies"
    SEPARATE_ORGANIZATIONS = "separate_organizations"
    MUTUAL_DEBTS = "mutual_debts"
    UNPAID = "unpaid"
    UNDELIVERED = "undelivered"
    OTHER_ACCOUNT = "other_account"


class State(StrEnum):
    CONFIRMED = "confirmed"
    MISSING = "missing"  # not done, or not in full, which is no mistake by itself
    BROKEN = "broken"  # a check objects to it
    NOT_NEEDED = "not_needed"
    UNKNOWN = "unknown"  # the source does not tell


class DealStep(BaseModel):
    stage: Step
    state: State
    checks: list[Check] = []  # those that break it
    contracts: list[int | None] = []
    documents: list[DocumentRef] = []  # those that post nothing to settlements: invoices of both kinds
    links: list[Link] = []


class Chain(Summary):
    """Its items are a page of trails: the open documents, then the latest settled ones."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    counterparty: int
    standings: list[Standing]
    open_count: int
    off_page: Decimal  # the balance of the open documents that are not among the items
    flows: list[Flow]  # on debt accounts, since the books began
    set_offs: list[DocumentRef]  # the latest
    vat: dict[int, Decimal]  # in the items' documents, where the books tell it
    role: Role | None
    steps: list[DealStep]  # of the documents that findings cite, or else of the open ones
    elsewhere: dict[str, Decimal]  # by account: loans and the like, which are no part of the chain
    findings: list[Finding]
    outcomes: list[Outcome]
    reasons: list[Reason]
    names: dict[int, str]

    def discrepancy(self, items: list[Trail]) -> str | None:
        for trail in items:
            if (posted := sum(link.change for link in trail.links)) != trail.balance:
                return f"postings to a document on {trail.account} add up to {posted}, not {trail.balance}"
        listed = sum(trail.balance for trail in items) + self.off_page
        if listed != (net := sum(each.balance for each in self.standings)):
            return f"documents add up to {listed}, not {net}"
        for role in Role:
            debt = sum(each.balance for each in self.standings if (each.role, each.nature) == (role, Nature.DEBT))
            if (moved := sum(each.change for each in self.flows if each.role is role)) != debt:
                return f"turnovers of the {role}'s debt add up to {moved}, not {debt}"
        return None


class DealDocument(Item):
    document: DocumentRef

    def refers_to(self) -> list[Row]:
        return [Row(dimension=Dimension.DOCUMENT, id=self.document.id)]


class Subject(StrEnum):
    """What the document asked about is to its deal."""

    DELIVERY = "delivery"
    INVOICE = "invoice"
    PAYMENT = "payment"
    NOT_POSTED = "not_posted"
    OTHER = "other"  # a VAT invoice, a return, a correction: the deal is that of the documents it refers to


class Debt(BaseModel):
    """A delivery or an invoice, and how much of it is paid. Sums are positive as a debt."""

    document: DocumentRef
    amount: Decimal
    settled_by: list[Link]
    booked: Decimal  # what the books leave on it; below zero if it is overpaid
    left: Decimal  # the same after payments that name no document have paid the oldest ones
    due: date | None = None


class Use(BaseModel):
    """A part of a payment. As a payment with no document, it is still an advance or was never tied to one."""

    document: DocumentRef | None
    move: Move
    account: str
    amount: Decimal


class DealChain(Summary):
    """Its items are the deal's documents, led by the one asked about."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    document: DocumentRef
    subject: Subject
    is_deleted: bool
    counterparty: int
    role: Role | None
    day: date
    invoice: Debt | None
    debts: list[Debt]
    uses: list[Use]
    steps: list[DealStep]
    findings: list[Finding]
    outcomes: list[Outcome]
    names: dict[int, str]

    def discrepancy(self, items: list[DealDocument]) -> str | None:
        for debt in (*self.debts, *filter(None, [self.invoice])):
            if (left := debt.amount + sum(link.change for link in debt.settled_by)) != debt.booked:
                return f"a document less its payments is {left}, not {debt.booked}"
        return None if items[0].document == self.document else "the document asked about does not lead"
