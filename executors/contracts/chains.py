"""The explanation of one counterparty's settlements. Balances and changes are debit less credit."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar

from pydantic import BaseModel, Field

from executors.contracts import DocumentRef, ResultType, Summary
from executors.contracts.findings import Cited, Finding, Outcome, Role
from normalizer.contracts import Dimension, Row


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
    """All the moves of one kind on a role's debt accounts since the books began."""

    role: Role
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


class Chain(Summary):
    """Its items are a page of trails: the open documents, then the latest settled ones."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    counterparty: int
    standings: list[Standing]
    open_count: int
    off_page: Decimal  # the balance of the open documents that are not among the items
    flows: list[Flow]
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
