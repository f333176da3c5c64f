"""Grouping dated rows by day, week, month, quarter or year."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, Integer, case, type_coerce

from executors.figures.steps import MONTHS_IN, step_end
from executors.store.coverage import Days
from executors.store.schema import day_number, number_day
from normalizer.contracts import Dimension, Period


def first_day(dimension: Dimension, day: ColumnElement[date], days: Days) -> ColumnElement[int]:
    """The first day of the row's group, as yyyymmdd. A week starts on Monday."""
    number = type_coerce(day, Integer)
    if dimension is Dimension.DAY:
        return number
    if dimension is Dimension.WEEK:
        first, last = days
        mondays = [last - timedelta(days=back) for back in range(last.weekday(), (last - first).days + 7, 7)]
        return case(*((number >= day_number(monday), day_number(monday)) for monday in mondays))
    months = MONTHS_IN[dimension]
    return number // 10000 * 10000 + (number // 100 % 100 - 1) // months * months * 100 + 101


def period_from(dimension: Dimension, number: int, days: Days) -> Period:
    """The group that starts on that day, cut to the days counted."""
    first = number_day(number)
    return Period(start=max(first, days[0]), end=min(step_end(first, dimension), days[1]))
