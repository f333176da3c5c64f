"""The demo's calendar: working days, seasons, growth, prices and tax rates."""

from collections.abc import Iterator
from datetime import date, timedelta

FIRST_DAY = date(2024, 1, 1)
OPENING_DAY = date(2023, 12, 31)

_HOLIDAYS = frozenset({*((1, day) for day in range(1, 9)), (2, 23), (3, 8), (5, 1), (5, 9), (6, 12), (11, 4)})
_SEASON_PERCENT = (104, 102, 104, 98, 94, 86, 78, 82, 100, 108, 116, 130)
_MONTHS = "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь"


def is_working(day: date) -> bool:
    return day.weekday() < 5 and (day.month, day.day) not in _HOLIDAYS


def working(day: date, after: int = 0) -> date:
    """The first working day that is at least `after` days later."""
    day += timedelta(after)
    while not is_working(day):
        day += timedelta(1)
    return day


def working_by(day: date) -> date:
    """The last working day that is not later."""
    while not is_working(day):
        day -= timedelta(1)
    return day


def month_start(day: date, later: int = 0) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + later, 12)
    return date(year, month + 1, 1)


def month_end(day: date) -> date:
    return month_start(day, 1) - timedelta(1)


def months(first: date = FIRST_DAY, step: int = 1) -> Iterator[date]:
    """First days of months, without end."""
    while True:
        yield first
        first = month_start(first, step)


def month_name(day: date) -> str:
    return f"{_MONTHS.split()[day.month - 1]} {day.year} г."


def demand(day: date) -> float:
    """Orders against an average day of early 2024. The firm grows fast for three years and slowly after."""
    passed = (day - FIRST_DAY).days / 365
    return _SEASON_PERCENT[day.month - 1] / 100 * (1 + 0.07 * min(passed, 3) + 0.02 * passed)


def price(roubles: int, day: date) -> int:
    """A price of early 2024 in kopecks of that day. Price lists change once a quarter."""
    quarters = (day.year - FIRST_DAY.year) * 4 + (day.month - 1) // 3
    return roubles * (1000 + 15 * quarters) // 10


def yearly_rate(roubles: int, day: date) -> int:
    """A salary or a rent of 2024 in kopecks of that year, raised each January to a whole hundred roubles."""
    return roubles * (100 + 7 * (day.year - FIRST_DAY.year)) // 10_000 * 10_000


def main_vat(day: date) -> int:
    return 22 if day.year >= 2026 else 20


def profit_tax(day: date) -> int:
    return 25 if day.year >= 2025 else 20
