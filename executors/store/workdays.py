"""Working days: no weekends and no public holidays. Days off that the government moves each year are not known."""

from datetime import date, timedelta

HOLIDAYS = {*((1, day) for day in range(1, 9)), (2, 23), (3, 8), (5, 1), (5, 9), (6, 12), (11, 4)}
_DAYS_OFF = {*HOLIDAYS, (12, 31)}  # that day is no holiday by law, but is given off each year


def add_working_days(day: date, count: int) -> date:
    """The day that is `count` working days later, or earlier if it is negative."""
    for _ in range(abs(count)):
        day += (step := timedelta(days=1 if count > 0 else -1))
        while day.weekday() >= 5 or (day.month, day.day) in _DAYS_OFF:
            day += step
    return day
