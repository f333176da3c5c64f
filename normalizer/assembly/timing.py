"""Which dates a question means, given whether its figure is a flow or a balance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from normalizer.contracts import Assumption, Dimension, Instant, Period
from normalizer.moments import ONE_DAY, Moment, moment_of, whole

When = Period | Instant
_LONGEST_COMPARED = 366


@dataclass(frozen=True)
class Timing:
    when: When
    versus: When | None = None
    series: tuple[Dimension, ...] = ()  # «за май и июнь» shows each of them
    assumed: Assumption | None = None


def settle(times: Sequence[Moment], previous: When | None, today: date, compares: bool) -> list[Moment]:
    """Shares a year among the moments, and counts «год назад» or «за предыдущий месяц» from the previous question."""
    moments = list(times) if compares else _most_exact(times)
    years = [each for each in moments if each.unit == "year" and not each.same and each.edge is None]
    if (
        len(years) == 1
        and not (years[0].is_base or (compares and len(moments) == 2))
        and any(each.open_year for each in moments)
    ):
        moments = [
            each.in_year(years[0].last.year) if each.open_year else each for each in moments if each is not years[0]
        ]
    elif dated := [each for each in moments[1:] if not each.open_year and not each.same and each.last < today]:
        if not dated[-1].back:
            moments = _in_year_of(dated[-1], moments)
    elif len(moments) > 1 and not moments[0].open_year and not moments[0].back and moments[0].last < today:
        moments = _in_year_of(moments[0], moments)
    if previous and len(moments) == 1:
        base, (moment,) = moment_of(previous), moments
        if moment.same:
            return [_counted_from(base, moment)]
        if moment.open_year and base.last < today.replace(year=today.year - 1, day=1):
            return [moment.in_year(base.last.year)]
        if moment.open_year and base.unit == "year":
            return [moment.in_year(base.last.year)]
    return moments


def _in_year_of(dated: Moment, moments: Sequence[Moment]) -> list[Moment]:
    """But in «ноябрь и ноябрь 2025» the year is what tells the two apart."""
    moved = [each.in_year(dated.last.year) if each.open_year else each for each in moments]
    return moved if len({(each.first, each.last) for each in moved}) == len(moved) else list(moments)


def _most_exact(times: Sequence[Moment]) -> list[Moment]:
    """«За три дня, с 21 по 23 декабря» and «за май, с 1 по 11 мая» say one period twice."""
    exact = [each for each in times if each.edge or not each.is_vague] or list(times[:1])
    if len(exact) == 2 and exact[0].same and exact[1].edge:
        return exact[1:]  # «месяц назад, на 25 ноября»
    if len(exact) == 2 and exact[0].edge == "end" and exact[1].edge == "at" and exact[0].last == exact[1].last:
        return exact[1:]  # «на конец квартала, на 30.09»
    if (
        len(exact) == 2
        and exact[0].edge is None
        and exact[1].edge
        and exact[0].last >= exact[1].last >= (exact[0].first or date.min)
    ):
        return [replace(exact[0], last=exact[1].last, unit="range")]  # «за декабрь на сегодня»
    months = {
        (each.last.year, each.last.month)
        for each in exact
        if each.unit == "range" and each.open_year and each.first and each.first.month == each.last.month
    }
    return [each for each in exact if each.unit != "month" or (each.last.year, each.last.month) not in months]


def _counted_from(base: Moment, other: Moment) -> Moment:
    if other.same:
        return base.previous() if other.unit == "range" else base.moved(other.unit, -other.back)
    if other.back and other.unit == base.unit and other.last >= base.last and other.edge is None:
        return base.moved(other.unit, -other.back)  # «ноябрь против прошлого месяца», said in December
    if other.back and other.unit == "year" and base.unit != "year":
        return base.moved("year", -other.back)
    return other


def as_when(moment: Moment, is_instant: bool, today: date) -> When:
    if moment.same and not is_instant:  # «выручка месяц назад»
        moment = whole(moment.unit if moment.unit != "range" else "month", moment.last)
    if moment.same:
        return Instant(day=moment.last)
    return moment.instant(today) if is_instant else moment.period()


def default_timing(is_instant: bool, all_time: bool, today: date) -> Timing:
    if is_instant:
        return Timing(Instant(day=today))
    if all_time:
        return Timing(Period(start=None, end=today))
    return Timing(whole("year", today).period(), assumed=Assumption.YEAR_TO_DATE)


def plain_timings(moments: Sequence[Moment], is_instant: bool, as_one: bool, today: date) -> list[Timing]:
    """One for each thing asked. Adjoining periods make one."""
    ordered = sorted(moments, key=lambda each: each.last)
    adjoin = all(not b.edge and a.last + ONE_DAY == b.first for a, b in pairwise(ordered))
    if len(ordered) > 1 and adjoin and not is_instant:
        units = {each.unit for each in ordered}
        series = Dimension(unit) if len(units) == 1 and (unit := units.pop()) not in ("half", "range") else None
        if as_one or series:
            return [
                Timing(
                    Period(start=ordered[0].first, end=ordered[-1].last),
                    series=(series,) if series and not as_one else (),
                )
            ]
    return [
        Timing(
            as_when(each, is_instant, today),
            assumed=Assumption.PERIOD_END
            if is_instant and each.edge is None and each.last < today and each.unit != "day" and not each.same
            else None,
        )
        for each in moments
    ]


def compared_timing(moments: Sequence[Moment], previous: When | None, is_instant: bool, today: date) -> Timing | None:
    """The later moment against the earlier one. One moment alone is set against the one before it."""
    now = moment_of(previous) if previous else whole("day" if is_instant else "year", today)
    if len(moments) > 2:
        return None
    if len(moments) == 2:
        base, other = sorted(
            moments, key=lambda each: (each.same, bool(each.back) and each.unit == "year", bool(each.back))
        )
    elif moments and (previous or moments[0].same or moments[0].is_base):
        other = moments[0]
        if other.unit == "range" and not (previous or is_instant or other.same):
            return None  # «против прошлой зимы» says no period of this year
        base = (
            now
            if previous or other.unit not in ("week", "month", "quarter") or is_instant
            else whole(other.unit, today)
        )
        if previous and other.back and other.unit == base.unit:
            other = base.moved(other.unit, -other.back)
    else:
        base = moments[0] if moments else (now if previous or not is_instant else whole("year", today))
        if is_instant:  # today's balance is not set against itself
            return _change_of_balance(base if moments or base.last < today else whole("year", today), today)
        if (base.first, base.last) == (date(today.year - 1, 1, 1), today):  # «выросла с прошлого года»
            return compared_timing([whole("year", today), whole("year", today).moved("year", -1)], None, False, today)
        if base.first is None or (base.last - base.first).days > _LONGEST_COMPARED:
            return None
        is_year_so_far = base.first == date(base.last.year, 1, 1) and base.unit in ("range", "half")
        other = base.moved("year", -1) if is_year_so_far else base.previous()
    earlier, later = sorted((base, _counted_from(base, other)), key=lambda each: each.last)
    if is_instant:  # «на начало года» is a year that ends after today
        first, second = sorted((earlier.instant(today), later.instant(today)), key=lambda each: each.closing_day)
        return Timing(second, first)
    if later.first and earlier.first and later.first <= today < later.last and later.unit == earlier.unit:
        cut = _same_day(earlier, later, today)
        return Timing(
            replace(later, last=today).period(), replace(earlier, last=cut).period(), assumed=Assumption.SAME_DAYS
        )
    return Timing(later.period(), earlier.period())


def _change_of_balance(moment: Moment, today: date) -> Timing | None:
    if moment.first is None:
        return None
    if moment.edge:
        return Timing(Instant(day=today), moment.instant(today))
    # «С 30 июня по 30 сентября» names two balances, where «за квартал» names its edges.
    start = Instant(day=moment.first, at_start=moment.unit != "range" or moment.first.day == 1)
    return Timing(Instant(day=min(moment.last, today)), start)


def _same_day(earlier: Moment, later: Moment, today: date) -> date:
    assert earlier.first and later.first
    if later.unit == "week":
        return earlier.first + (today - later.first)
    months = (later.first.year - earlier.first.year) * 12 + later.first.month - earlier.first.month
    return min(whole("day", today).moved("month", -months).last, earlier.last)
