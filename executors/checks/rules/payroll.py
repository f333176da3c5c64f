"""Wages paid late, paid beyond what was accrued, or accrued with no contributions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from executors.checks.books import Books
from executors.checks.findings import account_finding, rows_of
from executors.checks.months import MonthMove, Months, held, histories, months_of, shifted
from executors.checks.rule import rule
from executors.contracts.findings import Finding, Severity
from executors.problems import Problem
from executors.problems.access import AccessProblem
from executors.store.accounts import COSTS, within
from executors.values import roubles
from normalizer.contracts import Check, Dimension

PAYROLL_ACCOUNTS = ("69", "70")
_PAYDAY = 15  # the last that the law allows
_HOLIDAY_NOTICE = timedelta(days=7)

Owed = dict[int | None, tuple[int, date]]
"""For each person, kopecks and the day since which they stand."""


@rule(Check.PAYROLL, PAYROLL_ACCOUNTS, about=[Dimension.PERSON])
def payroll(books: Books) -> Iterator[Finding]:
    """Wages are unpaid after the 15th of the next month, paid beyond the accrual, or accrued with no contributions.

    Exceptions: The mid-month advance; holiday pay paid ahead; dividends.
    Severity: high
    Fix: Pay or accrue; correct the ведомость.
    """
    # One finding for each fault, since one ведомость pays or misses everybody.
    if not books.reader.access.payroll:
        raise Problem(AccessProblem.PAYROLL_NOT_CHECKED)
    late: dict[int, Owed] = defaultdict(dict)
    overpaid: dict[int, Owed] = defaultdict(dict)
    for months, (person,), moves in histories(books, ("70",), "person"):
        if owed := _late(books.day, moves):
            late[months.organization][person] = owed
        if months.closed and (excess := _overpaid(months.closed[-1], moves)) > 0:
            overpaid[months.organization][person] = excess, months.closed[-1]
    for fault, by_organization in (("late", late), ("overpaid", overpaid)):
        for organization, people in by_organization.items():
            yield account_finding(
                Check.PAYROLL,
                Severity.HIGH,
                organization,
                ["70"],
                sum(amount for amount, _ in people.values()),
                min(day for _, day in people.values()),
                {"fault": fault, "people": [[person, roubles(amount)] for person, (amount, _) in people.items()]},
                entities=rows_of(Dimension.PERSON, people),
            )
    for months in months_of(books):
        yield from _without_contributions(books, months)


def _late(day: date, moves: list[MonthMove]) -> tuple[int, date] | None:
    """Owed for the months that are due, less all that was paid since. The last year's dividends have no payday."""
    due = shifted(day, -1 if day.day > _PAYDAY else -2)
    paid = sum(
        move.change for move in moves if move.month > due and move.change > 0 and not within(move.corr_account, "68")
    )
    owed = min(-held(moves, due) - paid, -held(moves))
    owed += held(move for move in moves if within(move.corr_account, "84") and shifted(due, -12) < move.month <= due)
    if owed <= 0:
        return None
    accrued = [move for move in moves if move.change < 0 and move.month <= due]
    # Payments settle the oldest months first, so the debt is made of the latest.
    oldest = max(move.month for move in accrued if held(accrued, shifted(move.month, -1)) - held(accrued) >= owed)
    return owed, oldest + timedelta(days=_PAYDAY + 1)


def _overpaid(month: date, moves: list[MonthMove]) -> int:
    """A debit after the close that still stands. A payout in the month's last days may be holiday pay."""
    ahead = sum(
        move.change
        for move in moves
        if move.is_debit and within(move.corr_account, "50", "51") and month - _HOLIDAY_NOTICE < move.last_day <= month
    )
    accrued_since = -sum(move.change for move in moves if move.month > month and not move.is_debit)
    return min(held(moves, month) - max(ahead, accrued_since), held(moves))


def _without_contributions(books: Books, months: Months) -> Iterator[Finding]:
    wages: Counter[date] = Counter()
    insured = set()
    for month, debit, credit, amount in months.flows:
        if within(credit, "70") and within(debit, *COSTS):
            wages[month] += amount
        elif within(credit, "69") and amount and not within(debit, "000", "51", "68", "69"):
            insured.add(month)
    if bare := [
        month for month in months.closed if month >= books.first_day and wages[month] > 0 and month not in insured
    ]:
        stake, params = sum(wages[month] for month in bare), {"fault": "no_contributions", "months": bare}
        yield account_finding(Check.PAYROLL, Severity.HIGH, months.organization, ["69", "70"], stake, bare[0], params)
