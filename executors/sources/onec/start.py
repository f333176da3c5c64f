"""Where each organisation's books start. Before that day Saldo says "no data", never zero."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from executors.store.records import Posting

EARLIEST_REAL_DAY = date(1992, 1, 1)
"""An earlier date is a slip of the hand, such as the year 0209."""

_OPENING_ACCOUNT = "000"


@dataclass
class Activity:
    """Counts of postings by organisation and day."""

    every: Counter[tuple[str, date]] = field(default_factory=Counter)
    opening: Counter[tuple[str, date]] = field(default_factory=Counter)
    ordinary: Counter[tuple[str, date]] = field(default_factory=Counter)

    def add(self, posting: Posting) -> None:
        key = (posting.organization, posting.at.date())
        self.every[key] += 1
        # Rows with no sum come years before the start, and off-balance ones have no other side to tell them by.
        if posting.amount and posting.debit and posting.credit and key[1] >= EARLIEST_REAL_DAY:
            is_opening = _OPENING_ACCOUNT in (posting.debit.account, posting.credit.account)
            (self.opening if is_opening else self.ordinary)[key] += 1


def combined(parts: Iterable[Activity]) -> Activity:
    whole = Activity()
    for part in parts:
        whole.every.update(part.every)
        whole.opening.update(part.opening)
        whole.ordinary.update(part.ordinary)
    return whole


def first_days(activity: Activity, organizations: Iterable[str], today: date) -> dict[str, date]:
    """The day after the opening balances. An organisation with none had nothing for as long as the base goes back."""
    days = defaultdict(list)
    for organization, day in sorted({*activity.opening, *activity.ordinary}):
        days[organization].append(day)
    opened = {key: eve + timedelta(days=1) for key in days if (eve := _opening_day(activity, key, days[key]))}
    from_nothing = [own[0].replace(day=1) for key, own in days.items() if key not in opened]
    earliest = min([*opened.values(), *from_nothing], default=today.replace(day=1))
    return {key: min(opened.get(key, earliest), today) for key in organizations}


def _opening_day(activity: Activity, organization: str, days: list[date]) -> date | None:
    """The day with most postings against 000, among those that outweigh all the work before them.

    Later on 000 serves as a transit account, and a few stray documents may be dated before the opening.
    """
    candidates, work_before = [], 0
    for day in days:
        if (entries := activity.opening[organization, day]) > work_before:
            candidates.append((entries, day))
        work_before += activity.ordinary[organization, day]
    return max(candidates)[1] if candidates else None
