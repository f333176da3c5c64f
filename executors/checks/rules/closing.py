"""What the month close should have left at zero."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import accumulate

from sqlalchemy import func, select, union_all

from executors.checks.books import Books
from executors.checks.citing import MOST_CITED, postings_where
from executors.checks.findings import account_finding, rows_of
from executors.checks.months import Months, months_of, up_to
from executors.checks.rule import Trait, rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.accounts import within
from executors.values import names, roubles
from normalizer.contracts import Check, Dimension

COST_ACCOUNTS = ("20", "25", "26", "40", "44")
RESULT_ACCOUNTS = ("90", "91", "99")
_TRANSPORT = re.compile("транспорт|доставк|перевоз|тзр", re.IGNORECASE)


@rule(Check.COSTS_NOT_CLOSED, COST_ACCOUNTS, about=[Dimension.COUNTERPARTY], traits=[Trait.STOPS_THE_CLOSE])
def costs_not_closed(books: Books) -> Iterator[Finding]:
    """A cost account holds a balance at the end of the last closed month.

    Exceptions: An open month; transport costs on 44; a debit on 20, unless earlier closes never left one.
    Severity: high; medium if it may be work in progress
    Fix: Fill in the analytics and close the month again.
    Settings: habit_months
    """
    for months in _closed(books):
        month = months.closed[-1]
        for account in sorted({code for flow in months.flows for code in flow[1:3] if within(code, *COST_ACCOUNTS)}):
            changes = months.changes(account)
            if not (balance := up_to(changes, month)):
                continue
            may_be_unfinished = within(account, "20") and balance > 0
            earlier = [day for day in months.closed[:-1] if day in changes]
            if may_be_unfinished and (
                len(earlier) < books.limits.habit_months or any(up_to(changes, day) for day in earlier)
            ):
                continue
            severity = Severity.MEDIUM if may_be_unfinished else Severity.HIGH
            days = (_last_at_zero(changes, month), month)
            if left := _left_by_article(books, months.organization, account, days, balance):
                yield _costs_finding(books, months.organization, account, days, left, severity)


def _last_at_zero(changes: dict[date, int], month: date) -> date:
    return max((day for day in changes if day < month and not up_to(changes, day)), default=date.min)


def _left_by_article(
    books: Books, organization: int, account: str, days: tuple[date, date], balance: int
) -> dict[int | None, int]:
    """Cost items have no balance on most of these accounts, so it is their turnover since the account was at zero."""
    posting = books.reader.postings.c
    sides = union_all(
        *(
            select(posting[side + "article"].label("article"), (posting.amount * sign).label("amount")).where(
                posting[side + "account"] == account,
                posting.organization == organization,
                posting.day > days[0],
                posting.day <= days[1],
            )
            for side, sign in (("dt_", 1), ("kt_", -1))
        )
    ).subquery()
    sums = select(sides.c.article, func.sum(sides.c.amount)).group_by(sides.c.article)
    left = {article: int(amount) for article, amount in map(tuple, books.reader.rows(sums)) if amount}
    if any(amount * balance < 0 for amount in left.values()) and None in left:
        return {None: balance}  # written off with no cost item, so the items say nothing
    titles = names(books.reader, left) if within(account, "44") else {}
    left = {id_: amount for id_, amount in left.items() if amount < 0 or not _TRANSPORT.search(titles.get(id_, ""))}
    return left if sum(left.values()) else {}


def _costs_finding(
    books: Books,
    organization: int,
    account: str,
    days: tuple[date, date],
    left: dict[int | None, int],
    severity: Severity,
) -> Finding:
    posting = books.reader.postings.c
    documents: list[Cited] = []
    for article, amount in sorted(left.items(), key=lambda each: -abs(each[1]))[:MOST_CITED]:
        own = [posting.dt_account == account, posting.day > days[0], posting.day <= days[1]]
        own += [posting.dt_article == article] if article else []
        documents += _adding_up(postings_where(books, organization, account, *own, most=200).cited, amount)
    headers = books.reader.documents_by_id(each.document.id for each in documents if each.document)
    parties = [headers[each.document.id].counterparty if each.document else None for each in documents]
    balance = sum(left.values())
    params = {
        "month": days[1],
        "is_debit": balance > 0,
        "parties": parties,
        "is_explained": sum(each.amount or 0 for each in documents) == roubles(balance),
    }
    since = min((each.day for each in documents if each.day), default=days[1])
    entities = rows_of(Dimension.COUNTERPARTY, parties) + rows_of(Dimension.ARTICLE, left)
    return account_finding(
        Check.COSTS_NOT_CLOSED,
        severity,
        organization,
        [account],
        abs(balance),
        since,
        params,
        documents=documents,
        entities=entities,
        cause=("close", organization, account),
    )


def _adding_up(latest_first: list[Cited], kopecks: int) -> list[Cited]:
    """The latest documents that add up to the sum, else one of that very sum. A near miss would blame the innocent."""
    running = list(accumulate(each.amount or roubles(0) for each in latest_first))
    if roubles(kopecks) in running:
        return latest_first[: running.index(roubles(kopecks)) + 1]
    return [each for each in latest_first if each.amount == roubles(kopecks)][:1]


@rule(Check.RESULT_NOT_CLOSED, RESULT_ACCOUNTS, traits=[Trait.STOPS_THE_CLOSE])
def result_not_closed(books: Books) -> Iterator[Finding]:
    """90 or 91 as a whole holds a balance after the close, or a sub-account or 99 after a closed December.

    Exceptions: Balances of sub-accounts during the year.
    Severity: high
    Fix: Close the month again.
    """
    for months in _closed(books):
        month, whole = months.closed[-1], set()
        for account in ("90", "91"):
            changes = months.changes(account)
            if balance := up_to(changes, month):
                whole.add(account)
                since = min(day for day in changes if day > _last_at_zero(changes, month))
                params = {"fault": "month", "month": month, "is_debit": balance > 0}
                yield account_finding(
                    Check.RESULT_NOT_CLOSED, Severity.HIGH, months.organization, [account], abs(balance), since, params
                )
        if december := max((day for day in months.closed if day.month == 12), default=None):
            left = _left_after_year(months, december)
            # A document entered after December's close also shows on its sub-account: that is one fault.
            if left and not (december == month and whole and not any(within(code, "90.09", "99") for code in left)):
                params = {"fault": "year", "month": december, "balances": {c: roubles(v) for c, v in left.items()}}
                # Each sub-account holds a year's turnover, so only the result that did not reach 84 is at stake.
                stake = abs(sum(left.values())) or max(map(abs, left.values()))
                yield account_finding(
                    Check.RESULT_NOT_CLOSED, Severity.HIGH, months.organization, list(left), stake, december, params
                )


def _left_after_year(months: Months, december: date) -> dict[str, int]:
    left: dict[str, int] = {}
    for month, debit, credit, amount in months.flows:
        for code, change in ((debit, amount), (credit, -amount)):
            if month <= december and within(code, *RESULT_ACCOUNTS):
                left[code] = left.get(code, 0) + change
    return {code: amount for code, amount in sorted(left.items()) if amount}


def _closed(books: Books) -> list[Months]:
    if not (closed := [months for months in months_of(books) if months.closed]):
        raise Problem(CheckProblem.NO_CLOSED_MONTH)
    return closed
