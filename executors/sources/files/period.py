"""Which days a journal covers. It prints no period, so its rows have to tell, and they never tell more than is sure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.chart import standard_account
from executors.sources.files.captions import document_caption
from executors.sources.files.journal import Entry
from executors.store.accounts import within
from executors.store.calendar import month_end
from executors.store.coverage import ONE_DAY, Days
from executors.store.records import DocumentKind
from executors.store.workdays import HOLIDAYS

Stated = tuple[date | None, date | None]
"""The first and the last day that the user says the journal was saved for."""


@dataclass(frozen=True)
class Period:
    first_day: date
    last_day: date
    replaces: Days
    opening_day: date | None  # of the opening balances
    from_nothing: bool  # the firm was founded within the journal

    @property
    def has_opening(self) -> bool:
        return self.opening_day is not None or self.from_nothing


def find_period(entries: Sequence[Entry], today: date, stated: Stated = (None, None)) -> Period:
    days = sorted({entry.at.date() for entry in entries})
    moving: dict[date, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.amount and entry.debit and entry.credit and not standard_account(entry.debit.account).off_balance:
            moving[entry.at.date()].append(entry)
    start = min(moving, default=days[0])
    opening_day = _opening_day(moving)
    from_nothing = opening_day is None and _is_founding(moving.get(start, []))
    # Rows with no amount from months before are stand-ins for old documents, not the start of the books.
    own_first = days[0] if opening_day else min(day for day in days if day >= start.replace(day=1))
    if opening_day:
        first_day = opening_day + ONE_DAY
    else:
        month = own_first.replace(day=1)
        first_day = month if from_nothing or _only_days_off(month, own_first - ONE_DAY) else own_first
    # A document dated ahead says nothing of the days before it.
    last_day = max(first_day, max((day for day in days if day <= today), default=days[-1]))
    if any(_closes_month(entry) for day in moving if day >= last_day.replace(day=1) for entry in moving[day]):
        last_day = max(last_day, min(month_end(last_day), today))

    since, until = stated
    if (since and since > (first_day if opening_day else own_first)) or (until and until < days[-1]):
        raise Problem(FileProblem.OUTSIDE_PERIOD, first_day=own_first, last_day=days[-1])
    if since and not opening_day:
        own_first = first_day = since
    if until:
        last_day = max(last_day, min(until, today))
    return Period(first_day, last_day, (own_first, until or days[-1]), opening_day, from_nothing)


def joined_to(period: Period, held: Sequence[Days]) -> Period:
    """Closes a gap between two journals that is only a weekend or holidays."""
    first, last = period.first_day, period.last_day
    for held_first, held_last in held:
        if held_last < first and not period.has_opening and _only_days_off(held_last + ONE_DAY, first - ONE_DAY):
            first = held_last + ONE_DAY
        if held_first > last and _only_days_off(last + ONE_DAY, held_first - ONE_DAY):
            last = held_first - ONE_DAY
    return replace(period, first_day=first, last_day=last)


def _opening_day(moving: dict[date, list[Entry]]) -> date | None:
    """The last of the leading days that are given to balances against 000, which later serves as a transit too."""
    opening_day = None
    for day in sorted(moving):
        balances = [entry for entry in moving[day] if "000" in entry.accounts]
        if len(balances) * 2 <= len(moving[day]):
            break
        if (day.month, day.day) == (12, 31) or any(map(_is_surely_opening, balances)):
            opening_day = day
    return opening_day


def _is_surely_opening(entry: Entry) -> bool:
    caption = document_caption(entry.document)
    return (caption is not None and caption.kind is DocumentKind.OPENING) or any(
        within(code, "80", "84") for code in entry.accounts
    )


def _is_founding(first_day: Sequence[Entry]) -> bool:
    earliest = min((entry.at for entry in first_day), default=None)
    pairs = [entry.accounts for entry in first_day if entry.at == earliest]
    return any(within(debit, "75") and within(credit, "80") for debit, credit in pairs)


def _closes_month(entry: Entry) -> bool:
    return all(within(code, "90.09", "91.09", "99") for code in entry.accounts)


def _only_days_off(first: date, last: date) -> bool:
    return all(_is_day_off(first + timedelta(days=step)) for step in range((last - first).days + 1))


def _is_day_off(day: date) -> bool:
    if day.weekday() >= 5 or (day.month, day.day) in HOLIDAYS:
        return True
    # A Monday or a Friday after a holiday is as a rule given off too.
    before = day - ONE_DAY
    return day.weekday() in (0, 4) and (before.month, before.day) in HOLIDAYS
