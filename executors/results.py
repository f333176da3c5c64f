"""The one shape that every route's output takes, verified."""

from executors.contracts import Notice, Raw, ResultType, RetrievalResult, Status
from executors.planner import route_of
from executors.problems import Problem
from executors.problems.answers import FAILURES, AnswerProblem
from normalizer.contracts import Fragment


def normalize_retrieval_result(fragment: Fragment, raw: Raw | Problem) -> RetrievalResult:
    """A result that does not add up is an error, not an answer. A Problem may carry `offers`, and their `documents`."""
    assert fragment.query is not None
    route = route_of(fragment.query)
    if isinstance(raw, Raw) and (discrepancy := raw.summary.discrepancy(raw.items)):
        raw = Problem(AnswerProblem.DOES_NOT_ADD_UP, discrepancy=discrepancy)
    if isinstance(raw, Problem):
        params = dict(raw.params)
        return RetrievalResult(
            fragment_id=fragment.fragment_id,
            route=route,
            status=Status.ERROR if raw.code in FAILURES else Status.EMPTY,
            result_type=ResultType.SUMMARY,
            offers=params.pop("offers", []),
            evidence=params.get("documents", []),
            errors=[Notice(code=raw.code, params=params)],
        )
    is_partial = any(notice.leaves_out for notice in raw.notices)
    return RetrievalResult(
        fragment_id=fragment.fragment_id,
        route=route,
        status=Status.EMPTY if raw.nothing_found else Status.PARTIAL if is_partial else Status.OK,
        result_type=raw.result_type or raw.summary.result_type,
        items=raw.items,
        summary=raw.summary,
        evidence=raw.evidence,
        scope=raw.scope,
        notices=raw.notices,
        offers=raw.offers,
    )
