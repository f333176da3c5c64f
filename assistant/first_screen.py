"""What the first screen counts: four figures, and apart from them the broad review, which is slow and so is kept."""

import sys
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from threading import Lock

from composer import home, labels
from composer.home import Card, Home, Waiting
from executors.checks.dismissed import mark, sifted
from executors.checks.ranking import merged
from executors.checks.registry import RULES
from executors.contracts import Options, RetrievalResult, Route
from executors.contracts.findings import Finding
from executors.contracts.reviews import Findings
from executors.results import normalize_retrieval_result
from executors.routes import execute
from executors.store.reader import Access, Reader
from normalizer.contracts import Dimension, Filter, Fragment, Instant, Measure, Period, Query, Readiness, What
from normalizer.contracts.checks import Review

MOST_CARDS = 50
_BY_PARTY = (Dimension.COUNTERPARTY,)
_OPENED_BY = {Measure.CASH: (), Measure.RECEIVABLES: _BY_PARTY, Measure.PAYABLES: _BY_PARTY, Measure.REVENUE: _BY_PARTY}


@dataclass(frozen=True)
class Reviewed:
    """Today's broad review of all that one access may see, with nothing dismissed."""

    query: Query
    result: RetrievalResult
    found: list[Finding]  # before merging
    names: dict[int, str]

    def parted(self, marks: Collection[str], organization: int | None = None) -> tuple[list[Finding], list[Finding]]:
        """The merged findings that wait, and the dismissed."""
        shown, hidden = sifted((each for each in self.found if organization in (None, each.organization)), marks)
        return merged(shown), merged(hidden)


class ReviewCache:
    def __init__(self) -> None:
        self._locks: defaultdict[Access, Lock] = defaultdict(Lock)
        self._held: dict[Access, tuple[tuple[int, date], Reviewed]] = {}

    def review(self, reader: Reader, options: Options) -> Reviewed:
        state = reader.revision, options.today
        with self._locks[reader.access]:  # pages that open together wait for one review
            held = self._held.get(reader.access)
            if held is None or held[0] != state or held[1].result.errors:
                held = self._held[reader.access] = state, _review(reader, options)
            return held[1]


def figures(reader: Reader, options: Options, organization: int | None) -> Home:
    day = _last_day(reader, options, organization)
    tiles, results = [], []
    for measure, opened_by in _OPENED_BY.items():
        when = Period(start=day.replace(day=1), end=day) if measure is Measure.REVENUE else Instant(day=day)
        query = Query(measures=(measure,), when=when, filters=_only(organization))
        results.append(_result(Route.STORE_CANONICAL, query, reader, options))
        tiles.append(home.tile(query, results[-1], query.but(group_by=opened_by), reader.organizations))
    return home.home(tiles, results, options.today)


def waiting(review: Reviewed, marks: Collection[str], organization: int | None) -> Waiting:
    shown, hidden = review.parted(marks, organization)
    scope = review.result.scope
    says_whose = organization is None and scope is not None and len(scope.organizations) > 1

    def card(finding: Finding) -> Card:
        return home.card(finding, mark(finding), _about(finding, review.query), review.names, says_whose)

    return Waiting(
        summary=home.waiting_summary(review.result, shown, bool(hidden)),
        cards=list(map(card, shown[:MOST_CARDS])),
        dismissed=list(map(card, hidden)),
        whole=labels.choices([review.query.but(filters=_only(organization))], review.names)[0],
    )


def _review(reader: Reader, options: Options) -> Reviewed:
    query = Query(what=What.CHECK, review=Review.BROAD, when=Instant(day=_last_day(reader, options, None)))
    result = _result(Route.STORE_FEATURE_RISK, query, reader, replace(options, page_rows=sys.maxsize))
    whole = [one for each in result.items if isinstance(each, Finding) for one in each.with_related()]
    names = result.summary.names if isinstance(result.summary, Findings) else {}
    found = [each.model_copy(update={"related": []}) for each in whole]
    return Reviewed(query, result, found, reader.organizations | names)


def _last_day(reader: Reader, options: Options, organization: int | None) -> date:
    """Books that end before today are shown as they last stood, and every figure says its date."""
    ends = [span.last_day for span in reader.spans if organization in (None, span.organization)]
    return min(options.today, max(ends, default=options.today))


def _result(route: Route, query: Query, reader: Reader, options: Options) -> RetrievalResult:
    """Verified as in a turn."""
    fragment = Fragment(fragment_id="F1", text="", execution_readiness=Readiness.READY, query=query)
    return normalize_retrieval_result(fragment, execute(route, query, reader, options))


def _about(finding: Finding, review: Query) -> Query:
    """The narrowest question that finds it again."""
    checks = tuple(dict.fromkeys(each.check for each in finding.with_related()))
    rows = [row for row in finding.refers_to() if row.dimension in RULES[finding.check].about]
    subject = [Filter(dimension=row.dimension, ids=(row.id,)) for row in rows[:1]]
    return review.but(review=None, checks=checks, filters=(*_only(finding.organization), *subject))


def _only(organization: int | None) -> tuple[Filter, ...]:
    return (Filter(dimension=Dimension.ORGANIZATION, ids=(organization,)),) if organization else ()
