"""What a question about checks returns: a list of findings, their groups, or how they changed between two dates."""

from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar

from pydantic import BaseModel

from executors.contracts import Item, ResultType, Summary
from executors.contracts.findings import Finding, Outcome, Role, Severity
from normalizer.contracts import NAMED, Check, Dimension, Instant, Period, Row

SEVERAL = "several"
"""The key of the group of findings whose money belongs to several entries at once."""


class Step(StrEnum):
    """Of a deal, in their order."""

    CONTRACT = "contract"
    INVOICE = "invoice"  # optional, so no check breaks it
    PAYMENT = "payment"
    DELIVERY = "delivery"
    VAT_INVOICE = "vat_invoice"
    OFFSET = "offset"
    DEDUCTION = "deduction"


class Tally(BaseModel):
    """Merged findings, the money of each cause counted once."""

    count: int = 0
    amount: Decimal = Decimal("0.00")

    @classmethod
    def of(cls, findings: list[Finding]) -> "Tally":
        return cls(count=len(findings), amount=sum((each.at_stake for each in findings), Decimal("0.00")))


class BusinessRisk(BaseModel):
    """Late or old debts of one kind, which a broad review only totals."""

    check: Check
    amount: Decimal
    parties: int
    named: list[int]  # all of them, where they are few


class Reviewed(Summary):
    """Its items are one page of `rows`, each with the money `at_stake`."""

    result_type: ClassVar[ResultType] = ResultType.LIST

    outcomes: list[Outcome]
    count: int
    total: Decimal
    severities: dict[Severity, int]
    subjects: dict[Dimension, int]  # how many different things are flagged
    role: Role | None  # if all the findings have the same
    earlier: int  # how many arose before the reviewed period
    saw_events: bool  # some check looked at all the days, not only at the last
    risks: list[BusinessRisk]
    dismissed: Tally  # left out of all the rest, except `outcomes`
    rows: int
    off_page: Decimal
    names: dict[int, str]

    def discrepancy(self, items: list[Any]) -> str | None:
        listed = sum(each.at_stake for each in items) + self.off_page
        return None if listed == self.total else f"findings add up to {listed}, not {self.total}"


class Findings(Reviewed):
    """Merged findings, gravest and largest first unless another order was asked for."""

    blockers: Tally | None  # what stops the month's close, where that was asked


class Group(Item):
    dimension: Dimension
    key: int | str | None  # None holds the findings that lack the dimension
    tally: Tally
    base: Tally | None  # at the time compared with
    checks: list[Check]  # the different ones that found something
    severity: Severity | None  # the gravest

    @property
    def at_stake(self) -> Decimal:
        return self.tally.amount

    def refers_to(self) -> list[Row]:
        is_entry = self.dimension in NAMED and isinstance(self.key, int)
        return [Row(dimension=self.dimension, id=self.key)] if is_entry else []


class Comparison(BaseModel):
    """`base` is the query's `versus`. What appeared and what was cured is told in the order of time."""

    when: Period | Instant
    base: Tally
    appeared: Tally
    cured: Tally


class FindingGroups(Reviewed):
    comparison: Comparison | None
    most_checks: Group | None  # the entry that the greatest number of different checks flag, if one stands out


class Fate(StrEnum):
    APPEARED = "appeared"
    CURED = "cured"
    STAYS = "stays"


class Change(Item):
    finding: Finding  # as it last stood
    fate: Fate
    amount: Decimal | None
    base: Decimal | None

    @property
    def at_stake(self) -> Decimal:
        return self.amount or Decimal(0)

    def refers_to(self) -> list[Row]:
        return self.finding.refers_to()


class FindingChanges(Reviewed):
    comparison: Comparison
