"""Laying a request's constraints over a reading's query, or over the previous question's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from normalizer import timing
from normalizer.context import Context
from normalizer.contracts import (
    MEASURES,
    TIME,
    Assumption,
    Dimension,
    Filter,
    Instant,
    Order,
    Period,
    Query,
    What,
    misfit,
)
from normalizer.contracts.support import dimensions_of
from normalizer.filtering import filtered, overlaid
from normalizer.lexicon import Reading
from normalizer.moments import ONE_DAY, Moment, moment_of, whole
from normalizer.request import Request
from normalizer.shape import Unfit, row_terms, shaped
from normalizer.spans.names import Match
from normalizer.timing import Timing

D = Dimension
_COMPARING = ("compare", "grow", "fall", "than")
_SOURCE_DOCUMENTS = frozenset({"sale", "sale_document", "buy", "supply"})


@dataclass(frozen=True)
class Answerable:
    query: Query
    assumptions: tuple[Assumption, ...] = ()
    inherited: tuple[str, ...] = ()
    alternatives: tuple[Query, ...] = ()


def assemble(
    template: Query, request: Request, reading: Reading, matches: Sequence[Match], context: Context
) -> list[Answerable]:
    """One query for each date asked. Raises Unfit rather than leave out any part."""
    supported = dimensions_of(template)
    rows = row_terms(request)
    query = filtered(template, request, reading, matches, rows, supported)
    query = _with_unit(shaped(query, request, reading, supported), request, context)
    if query.what is What.ABOUT:
        if request.times:
            raise Unfit("when")
        dated = [Answerable(query)]
    else:
        dated = _dated(_with_default_vat(query, reading), request, reading, context.today)
    for each in dated:
        if problem := misfit(each.query):
            raise Unfit(problem.dimension or problem.part)
    stated = (reading.assume,) if reading.assume else ()
    others = [(reading.also,)] if reading.also else []
    return [
        replace(
            each,
            assumptions=(*stated, *each.assumptions),
            alternatives=tuple(other for measures in others if not misfit(other := each.query.but(measures=measures))),
        )
        for each in dated
    ]


def _with_default_vat(query: Query, reading: Reading) -> Query:
    """«Долг с НДС» and «прибыль без НДС» only repeat the figure's definition."""
    if query.with_vat is None or any(MEASURES[measure].has_vat for measure in query.measures):
        return query
    agrees = "vat" in (reading.includes if query.with_vat else reading.excludes)
    return query.but(with_vat=None) if agrees else query


def _with_unit(query: Query, request: Request, context: Context) -> Query:
    if request.unit is None:
        return query
    asked: str = request.unit.value
    items = [context.names[id_] for id_ in query.chosen_ids(D.ITEM)]
    fitting = [item.id for item in items if item.unit is None or _same_unit(item.unit, asked)]
    if items and not fitting:
        raise Unfit("unit_name", request.unit)
    if items:
        return query.but(filters=overlaid(query.filters, {(D.ITEM, False): fitting}))
    units = sorted({item.unit for item in context.names.of(D.ITEM) if item.unit and _same_unit(item.unit, asked)})
    return query.but(filters=overlaid(query.filters, {(D.UNIT, False): units or [asked]}))


def _same_unit(kept: str, asked: str) -> bool:
    short = kept.lower().replace("пог.", "").strip(" .")
    return short == asked or (
        min(len(short), len(asked)) >= 2 and short.isalpha() and (short.startswith(asked) or asked.startswith(short))
    )


def _dated(query: Query, request: Request, reading: Reading, today: date) -> list[Answerable]:
    is_balance = any(MEASURES[measure].is_balance for measure in query.measures) or query.what in (
        What.CHECK,
        What.CHAIN,
    )
    is_instant = is_balance and not TIME.intersection(query.group_by)
    held = query.when
    compares = (
        request.says(*_COMPARING)
        or (request.says("more", "less") and not request.is_ranked)
        or any(each.is_base and len(request.times) > 1 for each in request.times)
    )
    moments = timing.settle(request.times, None if compares else held, today)
    if any(each.first and each.first > today for each in moments) and not is_instant:
        raise Unfit("future")
    if "opening" in request.concepts:
        moments = [replace(each, edge="start") for each in moments]
    if (
        is_balance
        and query.measures
        and _SOURCE_DOCUMENTS.intersection(request.concepts)
        and any(each.edge is None for each in moments)
    ):
        raise Unfit("when")  # «долг за майские отгрузки» is not the debt at the end of May
    if {"lost", "new"}.intersection(request.concepts):
        return [Answerable(_by_absence(query, moments, "lost" in request.concepts, today))]

    compares_rows = (
        len(moments) < 2
        and not any(each.is_base for each in moments)
        and _lists_several(query)
        and not request.says("grow", "fall")
    )
    is_series = (
        bool(TIME.intersection(query.group_by))
        and len(moments) < 2
        and not any(each.is_base or each.same for each in moments)
    )
    if compares and not compares_rows and not is_series:
        compared = timing.compared_timing(moments, held, is_instant, today)
        if compared is None:
            raise Unfit("versus")
        timings = [compared]
    elif moments:
        timings = timing.plain_timings(
            moments, is_instant, request.says("together") or bool(query.group_by) or not query.measures, today
        )
        if len(timings) > 1 and request.says("together"):
            raise Unfit("when")
    elif held:
        timings = [
            Timing(
                _converted(held, is_instant, today),
                query.versus if type(held) is (Instant if is_instant else Period) else None,
            )
        ]
    else:
        all_time = reading.all_time or query.order in (Order.LATEST, Order.EARLIEST) or D.YEAR in query.group_by
        timings = [timing.default_timing(is_instant, all_time, today)]
    return [
        Answerable(
            query.but(
                when=each.when, versus=each.versus, group_by=query.group_by or ((each.series,) if each.series else ())
            ),
            (each.assumed,) if each.assumed else (),
        )
        for each in timings
    ]


def _lists_several(query: Query) -> bool:
    return (
        any(each.dimension in query.group_by and not each.exclude for each in query.filters)
        or D.ORGANIZATION in query.group_by
    )


def _converted(when: Period | Instant, is_instant: bool, today: date) -> Period | Instant:
    if isinstance(when, Instant) == is_instant:
        return when
    return timing.as_when(moment_of(when), is_instant, today)


def _by_absence(query: Query, moments: Sequence[Moment], is_lost: bool, today: date) -> Query:
    """Those who had a figure before and have none since, or the other way round."""
    ordered = sorted(moments, key=lambda each: each.last) or [whole("year", today)]
    later = ordered[-1].period()
    if len(ordered) > 2 or later.start is None or any(each.edge for each in ordered):
        raise Unfit("when")
    earlier = ordered[0].period() if len(ordered) == 2 else Period(start=None, end=later.start - ONE_DAY)
    present, absent = (earlier, later) if is_lost else (later, earlier)
    dimension = next(
        (each for each in (*query.group_by, query.per) if each in (D.COUNTERPARTY, D.ITEM)), D.COUNTERPARTY
    )
    others = Query(measures=query.measures, when=absent, filters=query.filters, group_by=(dimension,))
    return query.but(
        when=present,
        filters=(*query.filters, Filter(dimension=dimension, among=others, exclude=True)),
        group_by=query.group_by or (() if query.per else (dimension,)),
    )
