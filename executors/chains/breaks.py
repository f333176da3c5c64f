"""The checks that can break a chain."""

from collections.abc import Collection

from executors.checks.books import Books
from executors.checks.ranking import merged
from executors.checks.registry import RULES
from executors.checks.survey import Reasons, find, outcomes_of
from executors.contracts.findings import Finding, Outcome, Role
from executors.contracts.reviews import Step
from normalizer.contracts import Check, Dimension, Query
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
    checks = [check for check in _CHECKS if any(role in RULES[check].roles for role in roles)]
    found, reasons = find(books, dict.fromkeys(checks), query)
    if checks:
        twins, reason = _twin_cards(books, query)
        found, reasons = found + twins, reasons | reason
    return sorted(merged(found), key=is_about_vat), outcomes_of(reasons, found)


def _twin_cards(books: Books, query: Query) -> tuple[list[Finding], Reasons]:
    """A twin has contracts of its own, and breaks a chain only if its balance would net against this card's."""
    filters = tuple(each for each in query.filters if each.dimension is not Dimension.CONTRACT)
    found, reasons = find(books, {Check.DUPLICATE_COUNTERPARTY: None}, query.but(filters=filters))
    return [each for each in found if each.amount], reasons


def is_about_vat(finding: Finding) -> bool:
    return all(RULES[each.check].step in (Step.VAT_INVOICE, Step.DEDUCTION) for each in finding.with_related())
