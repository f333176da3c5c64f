"""Merging findings of one cause, and putting them in order."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from executors.checks.registry import RULES
from executors.checks.rule import Trait
from executors.contracts.findings import Finding, Severity
from normalizer.contracts import Check, Order

GRAVITY = {severity: place for place, severity in enumerate(Severity)}
_STALE_ADVANCES = (Check.STALE_SUPPLIER_ADVANCE, Check.STALE_CUSTOMER_ADVANCE)


def merged(findings: list[Finding]) -> list[Finding]:
    """One for each cause, gravest and then largest first. A stale advance joins the twin cards that it lies on."""
    causes = defaultdict(list)
    for each in sorted(findings, key=_rank):
        causes[each.cause].append(each)
    for each in findings:
        for covered in each.covers:
            if any(one.check in _STALE_ADVANCES for one in causes.get(covered, ())):
                causes[each.cause] += causes.pop(covered)
    return sorted((first.model_copy(update={"related": rest}) for first, *rest in causes.values()), key=_rank)


def stops_the_close(finding: Finding, day: date) -> bool:
    """Of the month that this day is in. A price below cost, or a dip of an earlier month, stops nothing."""
    return any(
        Trait.STOPS_THE_CLOSE in RULES[each.check].traits
        and each.severity is not Severity.LOW
        and (each.until or day) >= day.replace(day=1)
        for each in finding.with_related()
    )


def ordered(findings: list[Finding], order: Order | None) -> list[Finding]:
    """Ties keep their rank, and what has no date comes last."""
    if order in (Order.LARGEST, Order.SMALLEST):
        return sorted(findings, key=lambda each: each.at_stake, reverse=order is Order.LARGEST)
    if order is Order.LATEST:
        return sorted(findings, key=lambda each: each.since or date.min, reverse=True)
    return sorted(findings, key=lambda each: each.since or date.max) if order else findings


def _rank(finding: Finding) -> tuple[int, Decimal]:
    return GRAVITY[finding.severity], -finding.at_stake
