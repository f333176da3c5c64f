"""Running checks on the books of one date."""

import logging
from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from datetime import date

from executors.checks.books import Books, open_books
from executors.checks.citing import cited_ids
from executors.checks.facets import Facets
from executors.checks.ranking import merged
from executors.checks.registry import RULES, checks_with
from executors.checks.reversals import undone
from executors.checks.rule import Trait
from executors.checks.selection import keeps, large_enough
from executors.contracts import Notice, Options
from executors.contracts.findings import Ending, Finding, Outcome
from executors.contracts.limits import MOST_DAYS, Limits
from executors.figures.frame import Frame
from executors.figures.limits import without_vat
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.scope import require_quantities
from executors.store.reader import Reader
from normalizer.contracts import Check, Dimension, Quantity, Query
from normalizer.contracts.checks import CHECKS, Area, Review

_log = logging.getLogger(__name__)

Reasons = dict[Check, Notice | None]
"""Each check that was tried, and why it could not run."""

_BROAD = (Review.BROAD, Review.CLOSING)
_AGE_LIMITS = ("supplier_advance_days", "customer_advance_days", "residue_days", "expense_report_days")


@dataclass(frozen=True)
class Survey:
    books: Books
    notices: list[Notice]
    reasons: Reasons
    found: list[Finding]  # before merging


def survey(query: Query, checks: Iterable[Check], reader: Reader, options: Options) -> Survey:
    books, notices = open_books(query, reader, replace(options, limits=_limits(query, options.limits)))
    reasons: Reasons = dict.fromkeys(checks)
    organizations = books.scope.organizations
    of_vat = [check for check in reasons if CHECKS[check].area is Area.VAT]
    frame = Frame(reader, options, tuple(organizations), date.min, books.day, books.day)
    exempt = without_vat(frame) if of_vat else []
    no_vat = Notice(code=CheckProblem.VAT_DOES_NOT_APPLY, params={"organizations": exempt})
    if len(exempt) == len(organizations):
        reasons |= dict.fromkeys(of_vat, no_vat)
    elif exempt:
        notices.append(no_vat)
    found, reasons = find(books, reasons, query)
    found = [each for each in found if each.check not in of_vat or organizations[each.organization] not in exempt]
    return Survey(books, notices, reasons, found)


def find(books: Books, reasons: Reasons, query: Query) -> tuple[list[Finding], Reasons]:
    """The findings that pass the query's filters.

    A finding that rests only on fully reversed documents is dropped. One that also involves a live document stays.
    """
    found: list[Finding] = []
    reasons = dict(reasons)
    for check in [check for check, reason in reasons.items() if not reason]:
        try:
            if Trait.NEEDS_QUANTITIES in RULES[check].traits:
                require_quantities(books.reader, date.min, books.day)
            found += list(RULES[check].find(_days_for(check, books, query)))
        except Problem as problem:
            reasons[check] = Notice(code=problem.code, params=problem.params)
        except Exception:
            if not query.review:
                raise
            _log.exception("check %s failed", check)  # one fault must not hide what all the others find
            reasons[check] = Notice(code=CheckProblem.CHECK_FAILED)
    facets = Facets(books.reader, found)
    found = [each for each in found if keeps(query, each, facets, books.day)]
    cited = [cited_ids([each]) for each in found]
    reversed_ids = undone(books, {id_ for ids in cited for id_ in ids})
    return [each for each, ids in zip(found, cited, strict=True) if not ids or ids - reversed_ids], reasons


def parted(query: Query, found: list[Finding], facets: Facets) -> tuple[list[Finding], list[Finding]]:
    """The merged findings to list, and the late or old debts that a broad review only totals.

    Asked about one counterparty it lists them all, and narrowed to an area, an account or a side, all but late debts.
    """
    chosen = {each.dimension for each in query.filters if not each.exclude}
    aside: frozenset[Check] = frozenset()
    if query.review in _BROAD and not chosen & {Dimension.COUNTERPARTY, Dimension.CONTRACT}:
        is_narrowed = chosen & {Dimension.AREA, Dimension.ACCOUNT, Dimension.PARTY_ROLE}
        aside = frozenset({Check.LATE_DEBT}) if is_narrowed else checks_with(Trait.BUSINESS_RISK)
    listed = large_enough(query, merged([each for each in found if each.check not in aside]), facets)
    # Several late documents may share a cause, and each is money of its own.
    risks = [each.model_copy(update={"cause": (place,)}) for place, each in enumerate(found) if each.check in aside]
    return listed, large_enough(query, risks, facets)


def outcomes_of(reasons: Reasons, findings: list[Finding]) -> list[Outcome]:
    counts = Counter(one.check for each in findings for one in each.with_related())
    return [
        Outcome(
            check=check,
            ending=Ending.NOT_RUN if reason else Ending.FOUND if counts[check] else Ending.CLEAN,
            count=counts[check],
            reason=reason,
        )
        for check, reason in reasons.items()
    ]


def _days_for(check: Check, books: Books, query: Query) -> Books:
    """A broad review of a period also shows an earlier document that is still wrong."""
    if query.review not in _BROAD or Trait.UNTIL_CORRECTED not in RULES[check].traits or books.first_day == date.min:
        return books
    whole = copy(books)
    whole.first_day = min(books.first_day, *(span.first_day for span in books.reader.spans))
    return whole


def _limits(query: Query, limits: Limits) -> Limits:
    """Asked for advances older than a month, a check must not keep to its own two."""
    bounds = [each for each in query.thresholds if each.of is Quantity.AGE and each.op in (">", ">=", "=")]
    if not bounds or query.review in _BROAD:
        return limits
    days = min(max(0, *(int(each.value) - (each.op != ">") for each in bounds)), MOST_DAYS)
    return replace(limits, **dict.fromkeys(_AGE_LIMITS, days))
