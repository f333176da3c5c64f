"""Settlements as an акт сверки shows them, and lists across counterparties. Balances are debit less credit."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import ClassVar

from pydantic import BaseModel, Field

from executors.contracts import DocumentRef, Item, ResultType
from executors.contracts.chains import Flow, Move
from executors.contracts.findings import Role
from executors.contracts.reports import Paged
from normalizer.contracts import Dimension, Row


def _rows(document: DocumentRef | None, counterparty: int | None = None) -> list[Row]:
    ids = ((Dimension.DOCUMENT, document.id if document else None), (Dimension.COUNTERPARTY, counterparty))
    return [Row(dimension=dimension, id=id_) for dimension, id_ in ids if id_]


class Entry(Item):
    """What one document did to the settlements. A storno keeps its side and its minus."""

    organization: int
    day: date
    document: DocumentRef | None  # the one that posted it, which a journal does not always tell
    settlement: DocumentRef | None = None  # in its place, the document that was paid or corrected
    contract: int | None  # None if there are several
    role: Role | None
    move: Move
    debit: Decimal
    credit: Decimal
    balance: Decimal | None = None  # the organisation's, after this entry

    @property
    def change(self) -> Decimal:
        return self.debit - self.credit

    def refers_to(self) -> list[Row]:
        return _rows(self.document or self.settlement)


class Statement(BaseModel):
    """One organisation's totals. Balances are None where the source has only turnovers."""

    organization: int
    opening: Decimal | None
    debit: Decimal
    credit: Decimal
    closing: Decimal | None


class History(Paged):
    """Its items are a page of entries, by organisation and then by date."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    counterparty: int
    statements: list[Statement]
    flows: list[Flow]
    names: dict[int, str]

    def discrepancy(self, items: list[Entry]) -> str | None:
        for each in self.statements:
            own = [entry for entry in items if entry.organization == each.organization]
            listed = sum(entry.debit for entry in own), sum(entry.credit for entry in own)
            if self.is_whole(items) and listed != (each.debit, each.credit):
                return f"documents add up to {listed}, not to the turnovers"
            if each.opening is not None and each.opening + each.debit - each.credit != each.closing:
                return f"the opening balance and the turnovers do not give {each.closing}"
            if own and self.is_whole(items) and own[-1].balance != each.closing:
                return "the running balance does not end at the closing balance"
        return None


class Guess(StrEnum):
    """How their books might differ from ours, likeliest first."""

    TIMING = "timing"  # documents that only one side has by that date
    UNPOSTED = "unposted"
    OTHER_DATE = "other_date"  # their figure is our balance on `day`
    ORGANIZATION_LEFT_OUT = "organization_left_out"
    ORGANIZATION_ADDED = "organization_added"
    CONTRACT_LEFT_OUT = "contract_left_out"
    ADVANCES_LEFT_OUT = "advances_left_out"
    TWICE = "twice"
    WRONG_SIDE = "wrong_side"  # a document of half the gap
    WITHOUT_VAT = "without_vat"


class Candidate(Item):
    guess: Guess
    effect: Decimal  # our balance less theirs, if the guess is right
    entries: list[Entry] = Field(default_factory=list)
    entity: int | None = None  # the organisation or contract
    day: date | None = None

    def refers_to(self) -> list[Row]:
        return [row for each in self.entries for row in each.refers_to()]


class Gap(Paged):
    """Its items are candidates, each of which would explain the whole gap."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    counterparty: int
    ours: Decimal
    theirs: Decimal  # as our books would show it
    by_organization: dict[int, Decimal]
    nearby: list[Entry]  # what to compare first, where there is no candidate
    knows_headers: bool  # without them there are no unposted documents, and no VAT of a document
    names: dict[int, str]

    @property
    def gap(self) -> Decimal:
        return self.ours - self.theirs

    def discrepancy(self, items: list[Candidate]) -> str | None:
        if sum(self.by_organization.values()) != self.ours:
            return f"organisations do not add up to {self.ours}"
        wrong = next((each for each in items if each.effect != self.gap), None)
        return f"the candidate {wrong.guess} explains {wrong.effect}, not {self.gap}" if wrong else None


class UnpaidDocument(Item):
    organization: int
    counterparty: int | None
    document: DocumentRef | None
    day: date
    amount: Decimal
    left: Decimal
    due: date | None

    def refers_to(self) -> list[Row]:
        return _rows(self.document, self.counterparty)


class Debtor(BaseModel):
    counterparty: int | None
    left: Decimal


class Unpaid(Paged):
    """A period's deliveries as they stand at the end of `day`. Sums are with VAT, and positive as a debt."""

    result_type: ClassVar[ResultType] = ResultType.CHAIN

    role: Role
    day: date
    count: int
    has_vat: bool  # a firm that charges none is not told «с НДС»
    moves: dict[Move, Decimal]  # all that was posted to those documents
    left: Decimal
    debtors: list[Debtor]  # the largest
    debtor_count: int
    by_fifo: bool
    advances: Decimal  # that lie on the contracts of the unpaid documents
    names: dict[int, str]

    @property
    def owed(self) -> Decimal:
        """What was to be paid, after returns and revaluation."""
        return sum(
            (self.moves.get(move, Decimal()) for move in (Move.DELIVERY, Move.REVERSAL, Move.REVALUATION)), Decimal()
        )

    def discrepancy(self, items: list[UnpaidDocument]) -> str | None:
        listed = sum(each.left for each in items)
        if listed != self.left if self.is_whole(items) else listed >= self.left:
            return f"documents add up to {listed}, not {self.left}"
        if len(self.debtors) == self.debtor_count and sum(each.left for each in self.debtors) != self.left:
            return f"counterparties do not add up to {self.left}"
        return None


class MutualDebt(Item):
    organization: int
    counterparty: int
    they_owe: Decimal
    we_owe: Decimal

    @property
    def amount(self) -> Decimal:
        return min(self.they_owe, self.we_owe)

    def refers_to(self) -> list[Row]:
        return _rows(None, self.counterparty)


class SetOffs(Paged):
    result_type: ClassVar[ResultType] = ResultType.CHAIN

    total: Decimal
    counterparties: int
    names: dict[int, str]

    def discrepancy(self, items: list[MutualDebt]) -> str | None:
        listed = sum(each.amount for each in items)
        adds_up = listed == self.total if self.is_whole(items) else listed < self.total
        return None if adds_up else f"set-offs add up to {listed}, not {self.total}"
