"""Loading a «Карточка счёта». It holds a part of each day's postings, so it is kept as books of its own.

Nothing in them can then be counted twice, or pass for the whole: see `executors.store.cards`.
"""

from collections.abc import Iterator
from datetime import date, datetime, time

from sqlalchemy import func, select

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.chart import standard_account
from executors.sources.files.journal import Card, Entry, Journal, Leg
from executors.sources.files.mapping import to_records
from executors.sources.files.period import Stated
from executors.store.cards import HeldCard
from executors.store.coverage import ONE_DAY, Days
from executors.store.reader import Reader
from executors.store.records import Entity, Record


def card_days(journal: Journal, today: date, stated: Stated) -> Days:
    """The title tells the period, but one that is still running is known only up to the last posting."""
    first, last = min(entry.at for entry in journal.entries).date(), max(entry.at for entry in journal.entries).date()
    since, until = stated
    if (since and since > first) or (until and until < last):
        raise Problem(FileProblem.OUTSIDE_PERIOD, first_day=first, last_day=last)
    if journal.days:
        first, last = journal.days[0], journal.days[1] if journal.days[1] < today else last
    return since or first, max(last, min(until or last, today))


def leads(view: Reader, held: HeldCard, card: Card, days: Days) -> bool:
    """Whether the card's opening balance starts its books. Refuses one that does not meet those held."""
    for is_joint, day, printed in (
        (days[0] > held.days[0], days[0] - ONE_DAY, card.opening),
        (days[1] < held.days[1], days[1], card.closing),
    ):
        balance = view.scalar(select(func.sum(view.balances(view.chart.codes(card.account), day).c.amount))) or 0
        if is_joint and (balance != printed or not held.days[0] - ONE_DAY <= day <= held.days[1]):
            raise Problem(FileProblem.CARDS_DO_NOT_MEET, account=card.account, held=held.days)
    return days[0] <= held.days[0]


def card_records(
    journal: Journal, card: Card, into: Entity, books: Entity, opening_day: date | None
) -> Iterator[Record]:
    entries = journal.entries
    if opening_day and card.opening:
        own, blank = Leg(card.account, 0, ("", "", "")), Leg("000", 0, ("", "", ""))
        other = None if standard_account(card.account).off_balance else blank
        debit, credit = (own, other) if card.opening > 0 else (other, own)
        entries = [
            Entry(datetime.combine(opening_day, time.min), 0, "", debit, credit, abs(card.opening), ""),
            *entries,
        ]
    return to_records(entries, into, journal.names_documents, books)
