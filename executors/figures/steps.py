"""Cutting a period into days, weeks, months, quarters or years."""

from datetime import date, timedelta

from executors.store.calendar import month_end
from normalizer.contracts import Dimension, Period

MONTHS_IN = {Dimension.MONTH: 1, Dimension.QUARTER: 3, Dimension.YEAR: 12}


def step_end(day: date, step: Dimension) -> date:
    if step is Dimension.DAY:
        return day
    if step is Dimension.WEEK:
        return day + timedelta(days=6 - day.weekday())
    return month_end(date(day.year, day.month + -day.month % MONTHS_IN[step], 1))


def split(first: date, last: date, step: Dimension) -> tuple[Period, ...]:
    periods = []
    while first <= last:
        end = min(step_end(first, step), last)
        periods.append(Period(start=first, end=end))
        first = end + timedelta(days=1)
    return tuple(periods)


def is_whole(first: date, last: date, step: Dimension) -> bool:
    eve = first - timedelta(days=1)
    return step_end(eve, step) == eve and step_end(last, step) == last


def start_of(period: Period) -> date:
    return period.start or date.min


def days_in(period: Period) -> list[date]:
    return [start_of(period) + timedelta(days=days) for days in range((period.end - start_of(period)).days + 1)]
