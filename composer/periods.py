"""Periods and instants in words."""

from datetime import date, timedelta

from babel.dates import get_month_names

from composer import formats
from normalizer.contracts import Dimension, Instant, Period

_QUARTERS = ("I", "II", "III", "IV")
_MONTHS = {Dimension.MONTH: 1, Dimension.QUARTER: 3, Dimension.YEAR: 12}
_FROM_JANUARY = {6: "I полугодие", 9: "9 месяцев"}
_MONTH_NAMES = dict(get_month_names("wide", "stand-alone", formats.RU))


def month(day: date) -> str:
    """«ноябрь 2026 года», in the nominative and accusative."""
    return f"{_MONTH_NAMES[day.month]} {day.year} года"


def phrase(when: Period | Instant | None) -> str:
    """«за ноябрь 2026 года», «с 10.08.2026 по 21.08.2026», «на 25.12.2026»."""
    if when is None:
        return ""
    if isinstance(when, Instant):
        return f"на начало дня {formats.day(when.day)}" if when.at_start else f"на {formats.day(when.day)}"
    if when.start is None:
        return f"за всё время по {formats.day(when.end)}"
    if when.start == when.end:
        return f"за {formats.day(when.end)}"
    if whole := _whole_months(when.start, when.end):
        return f"за {whole}"
    return f"с {formats.day(when.start)} по {formats.day(when.end)}"


def exact(when: Period | Instant) -> str:
    """For the scope line, where no doubt about the bounds may remain."""
    if isinstance(when, Period):
        return formats.days(when.start, when.end) if when.start else f"по {formats.day(when.end)}"
    if when.at_start:
        return f"на начало дня {formats.day(when.day)} (то есть на конец {formats.day(when.closing_day)})"
    return f"на конец дня {formats.day(when.day)}"


def bucket(dimension: Dimension, period: Period) -> str:
    """The name of a row of a series. A month that was not counted whole shows its days."""
    first, last = period.start or period.end, period.end
    if dimension not in _MONTHS:
        return formats.days(first, last)
    name = {
        Dimension.MONTH: month(first).removesuffix(" года"),
        Dimension.QUARTER: f"{_QUARTERS[(first.month - 1) // 3]} квартал {first.year}",
        Dimension.YEAR: f"{first.year} год",
    }[dimension]
    if _whole_months(first, last) and last.month - first.month + 1 == _MONTHS[dimension]:
        return name
    return f"{name} ({formats.day(first)[:5]}–{formats.day(last)[:5]})"


def _whole_months(start: date, end: date) -> str | None:
    if start.day != 1 or (end + timedelta(days=1)).day != 1 or start.year != end.year:
        return None
    length = end.month - start.month + 1
    if length == 1:
        return month(start)
    if length == 12:
        return f"{start.year} год"
    if length == 3 and start.month % 3 == 1:
        return f"{_QUARTERS[start.month // 3]} квартал {start.year} года"
    if start.month == 1 and length in _FROM_JANUARY:
        return f"{_FROM_JANUARY[length]} {start.year} года"
    return f"{_MONTH_NAMES[start.month]}–{month(end)}"
