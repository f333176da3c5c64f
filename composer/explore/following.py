"""What to ask next, where the result itself offers too little."""

from collections.abc import Iterator, Sequence

from composer.explore.drills import closing_moment, document_query
from composer.explore.narrowing import only
from executors.contracts import RetrievalResult, Scope
from executors.contracts.documents import DocumentCard
from normalizer.contracts import Chain, Dimension, Measure, Period, Query, Review, What, misfit

D = Dimension
ENOUGH = 3
_IN_A_DEAL = ("sale", "purchase", "invoice", "bank_in", "bank_out")


def more_questions(asked: Sequence[Query], offered: Sequence[Query], result: RetrievalResult) -> list[Query]:
    """`result` is that of the last of `asked`. An offer of the next page is not a question, and does not count."""
    lacking = ENOUGH - sum(not each.offset for each in offered)
    if lacking <= 0 or result.scope is None or asked[-1].what is What.ABOUT:
        return []
    taken = {_kind(each) for each in (*asked, *offered)}
    fresh: dict[tuple[object, ...], Query] = {}
    for query in _candidates(asked[-1], result, result.scope):
        if _kind(query) not in taken and not misfit(query):
            fresh.setdefault(_kind(query), query)
    return list(fresh.values())[:lacking]


def _kind(query: Query) -> tuple[object, ...]:
    return query.what, query.chain, query.measures, query.group_by, query.limit, query.review, query.checks


def _candidates(query: Query, result: RetrievalResult, scope: Scope) -> Iterator[Query]:
    moment = closing_moment(scope)
    day = min(moment.closing_day, scope.data_to)
    year = Period(start=day.replace(month=1, day=1), end=day)
    period = scope.when if isinstance(scope.when, Period) and scope.when.start else year
    company = Query(filters=tuple(query.filters_on(D.ORGANIZATION)))
    if query.limit and query.group_by:
        yield query.but(limit=None, offset=0)
    if isinstance(result.summary, DocumentCard):
        document = result.summary.header.document
        if document.kind in _IN_A_DEAL:
            yield document_query(document, scope).but(what=What.CHAIN, chain=Chain.DEAL)
        if document.day:
            month = Period(start=document.day.replace(day=1), end=document.day)
            yield only(company.but(what=What.DOCUMENTS, when=month), D.DOCUMENT_KIND, document.kind)
    if len(parties := query.chosen_ids(D.COUNTERPARTY)) == 1:
        party = only(company, D.COUNTERPARTY, parties[0])
        yield party.but(what=What.CHAIN, chain=Chain.HISTORY, when=period)
        yield party.but(what=What.CHAIN, when=moment)
        yield party.but(what=What.OVERVIEW, when=period)
    if query.chosen_codes(D.ACCOUNT):
        for report in (What.ACCOUNT_CARD, What.TRIAL_BALANCE, What.ACCOUNT_ANALYSIS):
            yield Query(what=report, when=period, filters=query.filters)
    if query.what is What.CHECK and result.items:
        yield query.but(group_by=() if query.group_by else (D.COUNTERPARTY,), order=None, limit=None, offset=0)
    if query.what is What.BRIDGE and len(query.measures) == 1:
        yield Query(measures=query.measures, when=year, filters=query.filters, group_by=(D.MONTH,))
    yield company.but(what=What.OVERVIEW, when=period)
    yield company.but(measures=(Measure.RECEIVABLES,), when=moment, group_by=(D.COUNTERPARTY,))
    yield company.but(what=What.CHECK, review=Review.BROAD, when=moment)
    yield company.but(measures=(Measure.REVENUE,), when=year, group_by=(D.MONTH,))
