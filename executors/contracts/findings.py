"""What checks find."""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from executors.contracts import DocumentRef, Item, Notice
from normalizer.contracts import Check, Dimension, Row

Cause = tuple[int | str | None, ...]


class Severity(StrEnum):
    """Gravest first."""

    HIGH = "high"  # misstates tax, profit or money: fix before closing
    MEDIUM = "medium"  # fix before reporting
    LOW = "low"


class Role(StrEnum):
    CUSTOMER = "customer"
    SUPPLIER = "supplier"


class Cited(Item):
    """A document that shows something. A journal's posting has none, and is known by its day and sum."""

    document: DocumentRef | None
    day: date | None
    amount: Decimal | None  # its own sum, where the books tell it
    account: str
    contract: int | None = None
    balance: Decimal | None = None  # what remains of it on that account, debit less credit


class Finding(Item):
    """Catalog entries are ids, which the summary's `names` spells out: the subject, `entities` and `contracts`.

    A document is flagged as `dimension=DOCUMENT` with its id, and is also the `culprit`, which names it. Filters and
    groupings see the subject, `entities`, `contracts` and `accounts`, so a document's counterparty is in `entities`.
    """

    check: Check
    severity: Severity
    organization: int
    dimension: Dimension  # what kind of thing is flagged
    subject: int | str | None  # its id, an account's code, or None where the subconto is empty
    entities: list[Row] = Field(default_factory=list)  # what else it concerns: an item's warehouse, a twin card
    role: Role | None = None
    contracts: list[int | None] = Field(default_factory=list)
    accounts: list[str]
    amount: Decimal  # the money at stake
    since: date | None  # when it arose
    until: date | None = None  # the last day of what has since passed by itself, such as a dip below zero
    documents: list[Cited] = Field(default_factory=list)
    culprit: Cited | None = None  # the one to open first
    params: dict[str, Any] = Field(default_factory=dict)  # why it was flagged; each check's wording knows its own
    cause: Cause  # findings that share it are merged
    covers: list[Cause] = Field(default_factory=list)  # contracts whose advances are a part of this money
    related: list["Finding"] = Field(default_factory=list)  # the other findings of this cause, and those that it covers

    def refers_to(self) -> list[Row]:
        """One of each dimension, or «второй» would count a twin card as a row of its own."""
        first: dict[Dimension, Row] = {}
        for row in self.concerns():
            first.setdefault(row.dimension, row)
        return list(first.values())

    def concerns(self) -> list[Row]:
        own = [Row(dimension=self.dimension, id=self.subject)] if isinstance(self.subject, int) else []
        return own + self.entities

    def with_related(self) -> list["Finding"]:
        return [self, *self.related]

    @property
    def at_stake(self) -> Decimal:
        """The money of one cause, counted once. The causes that it covers are each other money."""
        stakes: dict[Cause, Decimal] = {}
        for each in self.with_related():
            stakes[each.cause] = max(each.amount, stakes.get(each.cause, each.amount))
        own = stakes.pop(self.cause)
        return max(own, sum(stakes.values(), Decimal(0))) if stakes else own


class Ending(StrEnum):
    FOUND = "found"
    CLEAN = "clean"
    NOT_RUN = "not_run"


class Outcome(BaseModel):
    check: Check
    ending: Ending
    count: int = 0  # before merging
    reason: Notice | None = None  # why it could not run
