"""A stretch of time as it was said, before the figure decides whether it is a period or an instant."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from normalizer.contracts import Instant, Period

ONE_DAY = timedelta(days=1)
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
DAYS_IN = {"day": 1, "week": 7}


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def add_months(day: date, months: int, keep_end: bool = False) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = month_end(date(year, month + 1, 1))
    return last if keep_end and day == month_end(day) else last.replace(day=min(day.day, last.day))


def shifted(day: date, unit: str, count: int, keep_end: bool = False) -> date:
    if unit in DAYS_IN:
        return day + timedelta(days=DAYS_IN[unit] * count)
    return add_months(day, MONTHS_IN[unit] * count, keep_end)


@dataclass(frozen=True)
class Moment:
    first: date | None  # None: from the beginning
    last: date
    unit: str  # "day", "week", "month", "quarter", "half", "year", or "range" for any other length
    edge: Literal["start", "end", "at"] | None = None  # «на начало», «на конец», «на»
    open_year: bool = False  # no year was said, so it is the latest one
    back: int = 0  # «прошлый месяц», «год назад»: beside another period it counts from that one, not from today
    same: bool = False  # «тот же период прошлого года», «год назад»: only a shift of another period
    is_vague: bool = False  # «за месяц», «за три дня»: only a length
    is_base: bool = False  # «по сравнению с …», «к …»: the figure itself is for another time

    def is_alike(self, other: "Moment") -> bool:
        """«Осенью, с сентября по ноябрь» says one period twice. A year that is left open may yet tell two apart."""
        is_settled = not (self.same or other.same or self.is_base or other.is_base)
        has_own_year = self.open_year == other.open_year or self.unit != other.unit
        return (
            is_settled and has_own_year and (self.first, self.last, self.edge) == (other.first, other.last, other.edge)
        )

    def moved(self, unit: str, count: int) -> "Moment":
        first = self.first and shifted(self.first, unit, count)
        return replace(self, first=first, last=shifted(self.last, unit, count, keep_end=self.unit != "day"), back=0)

    def in_year(self, year: int) -> "Moment":
        return replace(self.moved("year", year - self.last.year), open_year=False)

    def previous(self) -> "Moment":
        """The stretch of the same length just before."""
        if self.unit != "range":
            return self.moved(self.unit, -1)
        first = self.first or self.last
        if first.day == 1 and self.last == month_end(self.last):
            return self.moved("month", -((self.last.year - first.year) * 12 + self.last.month - first.month + 1))
        return self.moved("day", -(self.last - first).days - 1)

    def period(self) -> Period:
        """A flow «на 30 июня» runs from the start of that year."""
        if self.edge is None:
            return Period(start=self.first, end=self.last)
        end = self.instant(date.max).closing_day
        return Period(start=end.replace(month=1, day=1), end=end)

    def instant(self, today: date) -> Instant:
        if self.edge == "start" and self.first:
            return Instant(day=self.first, at_start=True)
        if self.unit == "day":
            return Instant(day=self.last, at_start=self.edge == "at" and self.last.day == 1)
        is_running = (self.first or date.min) <= today < self.last
        return Instant(day=today if is_running else self.last)


def whole(unit: str, inside: date) -> Moment:
    """The calendar day, week, month, quarter, half or year that holds a day."""
    if unit in DAYS_IN:
        first = inside - timedelta(days=inside.weekday() if unit == "week" else 0)
    else:
        first = date(inside.year, inside.month - (inside.month - 1) % MONTHS_IN[unit], 1)
    return Moment(first, shifted(first, unit, 1) - ONE_DAY, unit)


def moment_of(when: Period | Instant) -> Moment:
    if isinstance(when, Instant):
        return Moment(when.day, when.day, "day", "start" if when.at_start else "end")
    units = (whole(unit, when.end) for unit in (*DAYS_IN, *MONTHS_IN))
    return next(
        (each for each in units if (each.first, each.last) == (when.start, when.end)),
        Moment(when.start, when.end, "range"),
    )
