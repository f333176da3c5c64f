"""Taxes and contributions that are past their due date."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache

from sqlalchemy import select

from executors.checks.books import Books
from executors.checks.findings import account_finding
from executors.checks.months import Months, months_of, shifted
from executors.checks.moves import PAID_THROUGH
from executors.checks.rule import rule
from executors.contracts.findings import Finding, Severity
from executors.store.accounts import within
from executors.store.records import TaxPayment
from executors.values import roubles
from normalizer.contracts import Check

TAX_ACCOUNTS = ("68", "69")
_SINGLE_ACCOUNT = "68.90"
_SINGLE_ACCOUNT_SINCE = date(2023, 1, 1)
_INJURIES = "69.11"  # paid to the social fund, outside the single account
_NOT_OWED = ("68.04.2", "68.22", "68.32", "68.35", "68.42", "68.52")  # workings, and VAT due on other events


@rule(Check.LATE_TAX, TAX_ACCOUNTS)
def late_tax(books: Books) -> Iterator[Finding]:
    """Taxes that have fallen due are not covered by payments.

    Exceptions: What is not yet due, VAT thirds included; penalties.
    Severity: high
    Fix: Reconcile with the tax office and pay.
    Settings: tax_grace_days, tax_rounding_roubles
    """
    # The single account pays for all taxes, so they are added up on it. Where a due date depends on what the books do
    # not show, the latest is taken.
    balances = books.reader.balances(books.reader.chart.codes(*TAX_ACCOUNTS), books.day, ("tax_payment",))
    rows = books.reader.rows(
        select(balances.c.organization, balances.c.account, balances.c.tax_payment, balances.c.amount)
    )
    is_single = books.day >= _SINGLE_ACCOUNT_SINCE
    grace = timedelta(days=books.limits.tax_grace_days)
    for months in months_of(books):
        owed: Counter[str] = Counter()
        for organization, account, kind, amount in map(tuple, rows):
            pool = _pool(account, is_single)
            if pool and organization == months.organization and kind not in (TaxPayment.PENALTY, TaxPayment.FINE):
                owed[pool] -= int(amount)
        for pool, total in sorted((+owed).items()):
            schedule = _schedule(months, pool, is_single)
            late = total - sum(amount for due, amount in schedule if due + grace >= books.day)
            if roubles(late) > books.limits.tax_rounding_roubles:
                since = _oldest_unpaid([each for each in schedule if each[0] + grace < books.day], late)
                params = {"owed": roubles(total), "is_single": pool == _SINGLE_ACCOUNT}
                accounts = [pool, *TAX_ACCOUNTS] if pool == _SINGLE_ACCOUNT else [pool]
                yield account_finding(Check.LATE_TAX, Severity.HIGH, months.organization, accounts, late, since, params)


@cache
def _pool(account: str, is_single: bool) -> str | None:
    """The account whose payments cover this one."""
    if not within(account, *TAX_ACCOUNTS) or within(account, *_NOT_OWED):
        return None
    return _SINGLE_ACCOUNT if is_single and not within(account, _INJURIES) else ".".join(account.split(".")[:2])


def _schedule(months: Months, pool: str, is_single: bool) -> list[tuple[date, int]]:
    """What was accrued, by due date. A period that ends in a refund is left to lower the balance."""
    accrued: Counter[tuple[str, tuple[date, ...]]] = Counter()
    for month, debit, credit, amount in months.flows:
        for own, other, change in ((credit, debit, amount), (debit, credit, -amount)):
            if _pool(own, is_single) == pool != _pool(other, is_single) and not within(other, *PAID_THROUGH):
                accrued[own, _due_days(own, month)] += change
    schedule = []
    for (_, days), amount in (+accrued).items():
        part, rest = divmod(amount, len(days))
        schedule += [(day, part + rest * (day == days[-1])) for day in days]
    return sorted(schedule)


def _due_days(account: str, month: date) -> tuple[date, ...]:
    """When what was accrued in this month is payable, in equal parts."""
    quarter = shifted(month, -month.month % 3)
    is_old = shifted(month, 1) < _SINGLE_ACCOUNT_SINCE
    if within(account, "68.02"):
        return tuple(shifted(quarter, later).replace(day=25 if is_old else 28) for later in (1, 2, 3))
    if within(account, "68.01", "69"):
        day = 15 if within(account, _INJURIES) or (is_old and within(account, "69")) else 28
        return (shifted(month, 1).replace(day=day),)
    # A year's tax waits until spring: a sole trader's simplified tax until April.
    after_year = 4 if within(account, "68.12") else 3
    return (shifted(quarter, after_year if quarter.month == 12 else 1).replace(day=28),)


def _oldest_unpaid(schedule: list[tuple[date, int]], late: int) -> date | None:
    """Payments settle the oldest sums first."""
    for due, amount in reversed(schedule):
        if (late := late - amount) <= 0:
            return due
    return schedule[0][0] if schedule else None
