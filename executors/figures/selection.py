"""From a query to the frames that it is counted over: its scope, filters, thresholds and treatment of VAT."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from executors.contracts import Notice, Options, Scope
from executors.contracts.figures import Scale
from executors.figures import entries, limits, steps
from executors.figures.compile import ask_of_entries
from executors.figures.facts import COMPARE
from executors.figures.frame import Frame, Keep
from executors.figures.readings import read, scales_of
from executors.figures.table import BY_DATE, build_table
from executors.figures.unattributed import unattributed
from executors.figures.variants import fitted
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.figures import FigureNotice, FigureProblem
from executors.scope import days_of, resolve_scope
from executors.store import coverage
from executors.store.reader import Reader
from executors.store.schema import day_number
from executors.values import rounded
from normalizer.contracts import (
    MEASURES,
    NAMED,
    TIME,
    Dimension,
    Filter,
    Instant,
    Measure,
    Period,
    Quantity,
    Query,
    Threshold,
    Unit,
)

D = Dimension
MAX_BALANCE_POINTS = 400


@dataclass
class Side:
    """The query's own time, or the one that it is compared with."""

    scope: Scope
    frames: list[Frame]  # several only for a balance over time, one for the end of each period
    notices: list[Notice] = field(default_factory=list)

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def frames_with(self, with_vat: bool) -> list[Frame]:
        return [replace(frame, with_vat=with_vat) for frame in self.frames]


@dataclass
class Selection:
    query: Query
    sides: list[Side]
    with_vat: dict[Measure, bool]  # as each measure can really be counted

    @property
    def frame(self) -> Frame:
        return self.sides[0].frame

    def frames(self, measure: Measure, side: int = 0) -> list[Frame]:
        return self.sides[side].frames_with(self.with_vat[measure])


def select_rows(query: Query, reader: Reader, options: Options) -> Selection:
    """Raises a Problem if the books cannot honour some part of the query."""
    times = [query.when, query.versus] if query.versus else [query.when]
    sides = [_side(query.but(when=when), reader, options) for when in times]
    notices, memo = sides[0].notices, sides[0].frame.memo
    keeps = tuple(_keep(each, reader, options, notices) for each in query.filters)
    # The scope has already narrowed the organisations.
    keeps = tuple(
        keep for keep, each in zip(keeps, query.filters, strict=True) if each.among or keep[0] != D.ORGANIZATION
    )
    for side in sides:
        side.frames = [replace(frame, keeps=keeps, memo=memo) for frame in side.frames]
        for measure in query.measures:
            limits.check(measure, query, side.frame)
    selection = Selection(query, sides, {measure: _with_vat(measure, query, sides) for measure in query.measures})
    for index, side in enumerate(sides):
        for measure in query.measures:
            side.notices += unattributed(measure, query, selection.frames(measure, index)[-1])
    _apply_thresholds(selection)
    return selection


def _side(query: Query, reader: Reader, options: Options) -> Side:
    scope, notices = resolve_scope(query, reader, options)
    step = next((each for each in query.group_by if each in TIME), None)
    is_series = step is not None and MEASURES[query.measures[0]].is_balance
    if is_series:
        scope = _while_balances_are_known(scope, reader, notices)
    first, last = days_of(scope)
    frame = Frame(
        reader,
        options,
        tuple(scope.organizations),
        first,
        last,
        report_day=scope.when.day if isinstance(scope.when, Instant) else last,
        day_limits=tuple(each for each in query.thresholds if each.of is not Quantity.FIGURE),
        is_dated=query.order in BY_DATE or D.DOCUMENT in query.group_by,
        step=step,
        periods=_periods(query, first, last, step) if step else (),
    )
    if is_series and len(frame.periods) > MAX_BALANCE_POINTS:
        coarser = tuple(D.MONTH if each is step else each for each in query.group_by)
        raise Problem(FigureProblem.TOO_MANY_PERIODS, limit=MAX_BALANCE_POINTS, offers=[query.but(group_by=coarser)])
    return Side(scope, [frame.at(period.end) for period in frame.periods] if is_series else [frame], notices)


def _periods(query: Query, first: date, last: date, step: Dimension) -> tuple[Period, ...]:
    """Compared periods align by position, so those before the books start keep their places, with no figure."""
    counted = steps.split(first, last, step)
    if not (query.versus and isinstance(query.when, Period) and query.when.start):
        return counted
    return (*steps.split(query.when.start, counted[0].end, step)[:-1], *counted)


def _while_balances_are_known(scope: Scope, reader: Reader, notices: list[Notice]) -> Scope:
    first, last = days_of(scope)
    for id_, name in scope.organizations.items():
        known = coverage.balance_days(reader.spans, id_)
        if known is None or known[1] < first:
            raise Problem(AnswerProblem.NO_OPENING, organization=name)
        if known[1] < last:
            missing = {"organization": None, "missing": [(known[1] + coverage.ONE_DAY, last)]}
            notices.append(Notice(code=AnswerProblem.DAYS_MISSING, params=missing, leaves_out=True))
            last = known[1]
    return scope.model_copy(update={"when": Period(start=first, end=last)})


def _keep(each: Filter, reader: Reader, options: Options, notices: list[Notice]) -> Keep:
    values: set[Any] = {*each.ids, *each.codes}
    if each.among:
        values = _having_a_figure(each.among, reader, options, notices)
    elif each.dimension in (D.ACCOUNT, D.CORR_ACCOUNT):
        values = set(reader.chart.codes(*each.codes))
    elif each.dimension is D.MONEY_KIND and "bank" in values:
        values.add("currency")
    return Keep(each.dimension, frozenset(values), each.exclude)


def _having_a_figure(query: Query, reader: Reader, options: Options, notices: list[Notice]) -> set[Any]:
    inner = select_rows(query, reader, options)
    if limits.has_no_terms(query.measures[0], inner.frame):
        raise Problem(FigureProblem.NO_TERMS)
    notices += [notice for notice in inner.sides[0].notices if notice.leaves_out or query.thresholds or query.limit]
    return {key[0] for key in build_table(inner).chosen} - {None}


def _with_vat(measure: Measure, query: Query, sides: list[Side]) -> bool:
    """A gross sum is never passed off as a net one: it is either named as gross, or the question is refused."""
    used, has_vat = limits.used_dimensions(query), MEASURES[measure].has_vat
    wanted = bool(query.with_vat) and has_vat
    for side in sides:
        if lost := limits.loose_cost(measure, used, side.frame):
            raise Problem(FigureProblem.NO_COST_SPLIT, dimension=lost.value)
    is_purchase = measure in (Measure.PURCHASES, Measure.PURCHASE_PRICE)
    # The ledger holds sales with VAT and purchases without it; only the other way needs VAT tied to each line.
    if wanted != is_purchase or query.unit is Unit.QUANTITY:
        return wanted
    lost = next(filter(None, (limits.loose_vat(measure, used, side.frame) for side in sides)), None)
    if lost is None:
        return wanted
    offers = [query.but(with_vat=not wanted)] if has_vat else []
    if is_purchase or not has_vat or query.with_vat is False:
        code = FigureProblem.NO_PURCHASE_VAT_SPLIT if is_purchase else FigureProblem.NO_VAT_SPLIT
        raise Problem(code, dimension=lost.value, offers=offers)
    sides[0].notices.append(Notice(code=FigureNotice.GIVEN_WITH_VAT, params={"dimension": lost.value}))
    return True


def _apply_thresholds(selection: Selection) -> None:
    """Each threshold becomes a filter on the things that pass it, judged by the first measure."""
    query = selection.query
    pers = dict.fromkeys(each.per for each in query.thresholds if each.of is Quantity.FIGURE)
    own: list[Keep] = []
    for index, side in enumerate(selection.sides):
        narrowed = []
        for frame, counted in zip(side.frames, selection.frames(query.measures[0], index), strict=True):
            keeps = [_passing(query, per, counted) for per in pers]
            if index:
                # A row that is compared keeps its base, whether or not the base passes too.
                keeps = [mine if per in query.group_by and per not in (*TIME, D.DOCUMENT) else theirs
                         for per, mine, theirs in zip(pers, own, keeps, strict=True)]  # fmt: skip
            else:
                own = keeps
            narrowed.append(frame.keeping(*keeps))
        side.frames = narrowed


def _passing(query: Query, per: Dimension, frame: Frame) -> Keep:
    measure = query.measures[0]
    scale = scales_of(measure, query.unit)[0]
    thresholds = [each for each in query.thresholds if each.of is Quantity.FIGURE and each.per is per]
    if scale is Scale.MONEY and per in NAMED:
        return Keep(per, _passing_sums(measure, per, thresholds, frame))
    reading = read(measure, scale, [frame], [per])
    if reading.mixes_units():
        raise Problem(FigureProblem.MIXED_UNITS)
    passed = set()
    for key in filter(reading.has_figure, reading.tallies):
        if key[0] is not None and (value := reading.number([key]).value) is not None:
            value = value if reading.in_units else rounded(abs(value) if measure is Measure.ACCOUNT_BALANCE else value)
            if all(COMPARE[each.op](value, each.value) for each in thresholds):
                passed.add(key[0])
    if per not in TIME:
        return Keep(per, frozenset(passed))
    periods = frame.cut_into(per)
    return Keep(D.DAY, frozenset(day_number(day) for at in passed for day in steps.days_in(periods[at])))


def _passing_sums(measure: Measure, per: Dimension, thresholds: list[Threshold], frame: Frame) -> frozenset[int]:
    formula, frame = fitted(measure, replace(frame, is_dated=False))
    how = tuple(each.op for each in thresholds), measure is Measure.ACCOUNT_BALANCE
    bounds = {f"bound_{at}": int(each.value * 1000) for at, each in enumerate(thresholds)}
    return frozenset(row.id for row in ask_of_entries(frame, formula.terms, per, entries.passing, *how, **bounds))
