"""The checks that can break a chain."""

from collections.abc import Collection, Iterable

from executors.checks.books import Books
from executors.checks.reach import OF_ROLE, STEP_OF
from executors.checks.registry import RULES
from executors.checks.review import examine
from executors.contracts.findings import Finding, Outcome, Role
from executors.contracts.reviews import Step
from normalizer.contracts import Check, Query
from normalizer.contracts.checks import REVIEWS, Review

_CHECKS = (
    *REVIEWS[Review.BREAKS],
    Check.WRONG_SIDE,
    Check.KOPECK_RESIDUE,
    Check.DUPLICATE_RECEIPT,
    Check.DUPLICATE_PAYMENT,
)


def find_breaks(books: Books, roles: Collection[Role | None], query: Query) -> tuple[list[Finding], list[Outcome]]:
    """Breaks in the settlements come before those in VAT, which do not move the balance."""
    sides = [role for role in roles if role]
    checks = [check for check in _CHECKS if check in RULES and any(check in OF_ROLE[role] for role in sides)]
    findings, outcomes = examine(books, checks, query)
    return sorted(findings, key=is_about_vat), outcomes


def is_about_vat(finding: Finding) -> bool:
    return all(STEP_OF[each.check] in (Step.VAT_INVOICE, Step.DEDUCTION) for each in finding.with_related())


def cited_ids(findings: Iterable[Finding]) -> set[int]:
    cited = (one for finding in findings for each in finding.with_related() for one in (each.culprit, *each.documents))
    return {one.document.id for one in cited if one and one.document}
