"""Giving a query its dates: those said, those of the previous question, or the default."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from normalizer.assembly import timing
from normalizer.assembly.timing import Timing
from normalizer.assembly.unfit import Unfit
from normalizer.contracts import (
    TIME,
    Assumption,
    Dimension,
    Filter,
    Instant,
    Measure,
    Order,
    Period,
    Quantity,
    Query,
    Review,
    What,
)
from normalizer.contracts.support import is_balance
from normalizer.lexicon.readings import Reading
from normalizer.moments import ONE_DAY, Moment, moment_of, whole
from normalizer.request import RANKING, Request
from normalizer.terms import TIME as SAID_TIME

D = Dimension
Dated = tuple[Query, Assumption | None]
_LONG_AGO = 300
_UNSOLD_DAYS = 90
_OWED_TO_US = ((Measure.RECEIVABLES,), (Measure.OVERDUE_RECEIVABLES,))
_DEBTS = ("owe", "debt", "receivable")
_SOURCE_DOCUMENTS = ("sale", "sale_document", "waybill", "buy", "supply")


def dated(query: Query, request: Request, reading: Reading, today: date) -> list[Dated]:
    """One query for each date asked."""
    if query.what in (What.ABOUT, What.OBJECT):
        if request.times:
            raise Unfit("when")
        return [(query, None)]
    compares = _compares(query, request)
    moments = timing.settle(request.times, None if compares else query.when, today, compares)
    is_instant = is_balance(query) and not TIME.intersection(query.group_by)
    if any(each.first and each.first > today and not (is_instant and each.edge) for each in moments):
        raise Unfit("future")
    if request.has("due") and any(
        each.open_year and each.unit == "day" and (today - each.last).days > _LONG_AGO for each in moments
    ):
        raise Unfit("future")  # «сколько отдать 28 декабря», asked on the 25th
    if query.what is What.CHAIN and not is_instant and len(moments) == 2:
        # «Какая часть майских продаж на сегодня оплачена»: payments are always counted up to today.
        moments = [each for each in moments if not (each.edge and each.last == today)] or moments
    if query.measures and not (is_instant or compares) and len({each.edge is None for each in moments}) > 1:
        raise Unfit("when")  # «за неделю … и сейчас»: a day beside a period belongs to some other figure
    if request.has("opening"):
        if not is_instant:
            raise Unfit("when")
        moments = [replace(each, edge="start") for each in moments]
    names_period = any(each.edge is None and each.unit != "day" for each in moments)
    if query.measures and is_balance(query) and request.has(*_SOURCE_DOCUMENTS) and names_period:
        raise Unfit("when")  # «долг за майские отгрузки» is not the debt at the end of May
    if query.measures[:1] in _OWED_TO_US and request.has("not_pay") and request.has(*_DEBTS) and names_period:
        return [(_of_those_who_paid_nothing(query, request, moments, today), None)]
    if query.measures == (Measure.STOCK,) and request.has("stale", "not_sale"):
        is_top = request.says(*RANKING) or request.top  # «больше полугода» ranks nothing
        return [(_unsold(query if is_top else query.but(order=None, limit=None), moments, today), None)]
    if request.has("lost", "new"):
        return [(_by_absence(query, moments, request.has("lost"), today), None)]
    is_standing = query.review in (Review.TAILS, Review.STALE) and all(each.same for each in moments)  # «год назад»
    if query.what is What.CHECK and names_period and not (compares or is_standing):
        is_instant = False  # a period is reviewed as a whole
    return [
        (query.but(when=each.when, versus=each.versus, group_by=query.group_by or each.series), each.assumed)
        for each in _timings(query, request, reading, moments, compares, is_instant, today)
    ]


def _compares(query: Query, request: Request) -> bool:
    """Whether the words of comparison are about time. They may be about the rows, but never about nothing."""
    times = request.times
    has_base = any(each.is_base or each.same for each in times) and (len(times) > 1 or bool(request.words))
    has_base |= any(each.is_base and each.same for each in times)  # «выручка год к году»
    is_weighed = request.says("than") or (request.says("more", "less") and not request.is_ranked)
    if not (
        request.says("compare", "grow", "fall") or is_weighed or (has_base and any(each.is_base for each in times))
    ):
        return len(times) > 1 and request.says("or")
    if len(times) > 1 or has_base:
        return True
    lists_rows = query.what is not What.CHECK and (
        any(each.dimension in query.group_by and not each.exclude for each in query.filters)
        or D.ORGANIZATION in query.group_by
        or (bool(query.group_by) and request.says("each"))
    )
    if TIME.intersection(query.group_by) or (lists_rows and not request.says("grow", "fall")):
        return False
    if is_weighed and not query.when:
        raise Unfit("versus")  # «кредит больше, чем денег?» compares two figures
    return True


def _timings(
    query: Query,
    request: Request,
    reading: Reading,
    moments: Sequence[Moment],
    compares: bool,
    is_instant: bool,
    today: date,
) -> list[Timing]:
    held = query.when
    if compares:
        if compared := timing.compared_timing(moments, held, is_instant, today):
            return [compared]
        raise Unfit("versus")
    if moments:
        as_one = request.says("together") or bool(query.group_by) or not query.measures
        timings = timing.plain_timings(moments, is_instant, as_one, today)
        overlap = not is_instant and any(
            a.last >= (b.first or date.min) for a, b in pairwise(sorted(moments, key=lambda each: each.last))
        )
        if len(timings) > 1 and (overlap or request.says("together")):
            raise Unfit("when")
        return timings
    if held and (isinstance(held, Instant) == is_instant or query.what is What.CHECK):
        return [Timing(held, query.versus)]
    if held:
        return [Timing(timing.as_when(moment_of(held), is_instant, today))]
    is_search = query.order in (Order.LATEST, Order.EARLIEST) or request.says("when") or D.YEAR in query.group_by
    is_search |= request.has_exact_sum
    is_ranked = query.order in (Order.LARGEST, Order.SMALLEST)
    return [timing.default_timing(is_instant, (reading.all_time and not is_ranked) or is_search, today)]


def _by_absence(query: Query, moments: Sequence[Moment], is_lost: bool, today: date) -> Query:
    """Those who had a figure before and have none since, or the other way round."""
    ordered = sorted(moments, key=lambda each: each.last) or [whole("year", today)]
    later = ordered[-1].period()
    dimension = next((each for each in (*query.group_by, query.per) if each), D.COUNTERPARTY)
    if (
        len(ordered) > 2
        or later.start is None
        or any(each.edge for each in ordered)
        or dimension not in (D.COUNTERPARTY, D.ITEM)
    ):
        raise Unfit("when")
    earlier = ordered[0].period() if len(ordered) == 2 else Period(start=None, end=later.start - ONE_DAY)
    present, absent = (earlier, later) if is_lost else (later, earlier)
    others = Query(measures=query.measures, when=absent, filters=query.filters, group_by=(dimension,))
    return query.but(
        when=present,
        filters=(*query.filters, Filter(dimension=dimension, among=others, exclude=True)),
        group_by=query.group_by or (() if query.per else (dimension,)),
    )


def _of_those_who_paid_nothing(query: Query, request: Request, moments: Sequence[Moment], today: date) -> Query:
    """«Кто должен и в декабре не платил». With «за декабрь» it may be December's sales that are not paid."""
    is_past = any(token.is_any("быть") for term in request.terms for token in term.every_token)
    if (
        len(moments) > 1
        or is_past
        or any(term.kind == SAID_TIME and term.tokens[0].form == "за" for term in request.terms)
    ):
        raise Unfit("when")
    organizations = tuple(query.filters_on(D.ORGANIZATION))
    paid = Query(
        measures=(Measure.CUSTOMER_PAYMENTS,),
        when=moments[0].period(),
        filters=organizations,
        group_by=(D.COUNTERPARTY,),
    )
    return query.but(
        when=Instant(day=today), filters=(*query.filters, Filter(dimension=D.COUNTERPARTY, among=paid, exclude=True))
    )


def _unsold(query: Query, moments: Sequence[Moment], today: date) -> Query:
    """What is in stock today and has not been sold for so many days, or in the period."""
    ages = [each for each in query.thresholds if each.of is Quantity.AGE]
    if len(moments) + len(ages) > 1 or any(each.op[0] != ">" or each.value > 100 * 365 for each in ages):
        raise Unfit("when")
    since = today - timedelta(days=int(ages[0].value) if ages else _UNSOLD_DAYS)
    when = moments[0].period() if moments else Period(start=since, end=today)
    sold = Query(
        measures=(Measure.REVENUE,), when=when, filters=tuple(query.filters_on(D.ORGANIZATION)), group_by=(D.ITEM,)
    )
    return query.but(
        when=Instant(day=today),
        thresholds=tuple(each for each in query.thresholds if each not in ages),
        filters=(*query.filters, Filter(dimension=D.ITEM, among=sold, exclude=True)),
        group_by=query.group_by or (D.ITEM,),
    )
