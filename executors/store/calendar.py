"""How far the bookkeeping has got: the last closed month and the last bank entry."""

from calendar import monthrange
from collections.abc import Collection
from datetime import date, timedelta

from sqlalchemy import func, select

from executors.store.coverage import ONE_DAY, Days
from executors.store.reader import Reader


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def last_posted_day(reader: Reader) -> date:
    last = reader.remembered(last_posted_day, lambda: reader.scalar(select(func.max(reader.turnovers.c.day))))
    return last or date.min


def whole_months(reader: Reader, first: date, last: date) -> tuple[Days | None, list[Days]]:
    """The days that monthly sums serve, and the others. A month that the books end in is whole as far as they go."""
    end = min(last, last_posted := last_posted_day(reader))
    since = first if first.day == 1 else month_end(first) + ONE_DAY
    until = end if end in (last_posted, month_end(end)) else end.replace(day=1) - ONE_DAY
    if since > until:
        return None, [(first, last)]
    before = [(first, since - ONE_DAY)] if first < since else []
    return (since, until), before + ([(until + ONE_DAY, end)] if until < end else [])


def last_closed_month(reader: Reader, organization: int) -> date | None:
    return max(closed_months(reader, organization), default=None)


def closed_months(reader: Reader, organization: int) -> list[date]:
    """In order, the last day of each month whose result was carried to 99. Only the month close does that.

    Postings tell it, so that it holds for a journal with no documents. An entry in the middle of a month closes
    nothing.
    """
    return list(reader.remembered((closed_months, organization), lambda: _closed_months(reader, organization)))


def _closed_months(reader: Reader, organization: int) -> list[date]:
    turnover = reader.turnovers.c
    results, profit = reader.chart.codes("90.09", "91.09"), reader.chart.codes("99")
    days: set[date] = set()
    for own, other in ((turnover.dt_account, turnover.kt_account), (turnover.kt_account, turnover.dt_account)):
        carried = select(turnover.day).where(own.in_(profit), other.in_(results), turnover.organization == organization)
        days.update(row.day for row in reader.rows(carried))
    return sorted(day for day in days if (day + timedelta(days=1)).day == 1)


def last_bank_day(reader: Reader, organizations: Collection[int]) -> date | None:
    """The day of the last movement on a bank account. Opening balances are no statement."""
    return reader.remembered((last_bank_day, *organizations), lambda: _last_bank_day(reader, organizations))


def _last_bank_day(reader: Reader, organizations: Collection[int]) -> date | None:
    turnover = reader.turnovers.c
    banks, opening = reader.chart.codes("51", "52"), reader.chart.codes("000")
    days = [
        reader.scalar(
            select(func.max(turnover.day)).where(
                own.in_(banks), other.not_in(opening), turnover.organization.in_(organizations)
            )
        )
        for own, other in ((turnover.dt_account, turnover.kt_account), (turnover.kt_account, turnover.dt_account))
    ]
    return max(filter(None, days), default=None)
