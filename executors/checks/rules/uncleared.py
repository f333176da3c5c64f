"""Checks of money that should have moved on by now: transfers in transit and advances to employees."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from sqlalchemy import and_, func, select

from executors.checks.books import Books
from executors.checks.citing import cite
from executors.checks.rule import rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.store.workdays import add_working_days
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

TRANSIT = ("57.01", "57.03")
ACCOUNTABLE = ("71",)


@rule(Check.STUCK_IN_TRANSIT, TRANSIT)
def stuck_in_transit(books: Books) -> Iterator[Finding]:
    """A transfer on 57.01 or card takings on 57.03 have waited too long for their other leg.

    Exceptions: The latest sums; days off.
    Severity: medium
    Fix: Enter the other leg or the bank's fee.
    Settings: transit_working_days
    """
    # The oldest sums clear first.
    limit = books.limits.transit_working_days
    before = add_working_days(books.report_day, -limit)
    for sign in (1, -1):
        for (organization, account), documents in _older(books, TRANSIT, (), sign, before).items():
            params = {"limit": limit, "is_debit": sign > 0}
            yield _finding(Check.STUCK_IN_TRANSIT, organization, Dimension.ACCOUNT, account, documents, params)


@rule(Check.LATE_EXPENSE_REPORT, ACCOUNTABLE, about=[Dimension.PERSON])
def late_expense_report(books: Books) -> Iterator[Finding]:
    """A person has held money on 71 for longer than the term.

    Exceptions: A fresh issue, since reports cover the oldest first.
    Severity: medium
    Fix: Get the report or a refund, or withhold it.
    Settings: expense_report_days
    """
    limit = books.limits.expense_report_days
    late = _older(books, ACCOUNTABLE, ("person",), 1, books.report_day - timedelta(days=limit))
    for (organization, _, person), documents in late.items():
        params = {"limit": limit, "days": (books.report_day - (documents[0].day or books.day)).days}
        yield _finding(Check.LATE_EXPENSE_REPORT, organization, Dimension.PERSON, person, documents, params)


def _older(
    books: Books, accounts: tuple[str, ...], subconto: tuple[str, ...], sign: int, before: date
) -> dict[tuple[Any, ...], list[Cited]]:
    """Of each debit (1) or credit (-1) balance, the part that arose before a day, oldest first.

    A balance is made of the latest postings that raised it.
    """
    reader, posting, prefix = books.reader, books.reader.postings.c, "dt_" if sign > 0 else "kt_"
    codes = reader.chart.codes(*accounts)
    held = reader.balances(codes, books.day, subconto, books.own).c
    if not reader.rows(select(held.account).where(held.amount * sign > 0).limit(1)):
        return {}
    key = [held[name] for name in ("organization", "account", *subconto)]
    same = and_(
        posting.organization == held.organization,
        posting[prefix + "account"] == held.account,
        *(func.coalesce(posting[prefix + name], 0) == func.coalesce(held[name], 0) for name in subconto),
    )
    moment, amount = (posting.day, posting.second, posting.document), func.sum(posting.amount)
    newer = func.sum(amount).over(partition_by=key, order_by=[each.desc() for each in moment]) - amount
    raised = (
        select(*key, *moment, amount.label("amount"), (held.amount * sign - newer).label("room"))
        .add_columns((held.amount * sign).label("balance"))
        .where(same, posting[prefix + "account"].in_(codes), posting.day <= books.day, held.amount * sign > 0)
        .group_by(*key, *moment, held.amount)
        .subquery()
    )
    rows = reader.rows(select(raised).where(raised.c.room > 0).order_by(*(each.desc() for each in raised.c)))
    refs = document_refs(reader, (row.document for row in rows if row.day < before))
    old: dict[tuple[Any, ...], list[Cited]] = defaultdict(list)
    left: dict[tuple[Any, ...], int] = {}
    for row in rows:
        own = tuple(row[: len(key)])
        # A storno makes more room than the balance has left, and the postings just before it fill that first.
        unexplained = left.get(own, int(row.balance))
        left[own] = min(unexplained, max(0, int(row.room - row.amount)))
        if (part := unexplained - left[own]) and row.day < before:
            old[own].insert(0, cite(refs.get(row.document), row.account, row.day, row.amount, balance=part * sign))
    return old


def _finding(
    check: Check,
    organization: int,
    dimension: Dimension,
    subject: int | str | None,
    documents: list[Cited],
    params: dict[str, Any],
) -> Finding:
    return Finding(
        check=check,
        severity=Severity.MEDIUM,
        organization=organization,
        dimension=dimension,
        subject=subject,
        accounts=[documents[0].account],
        amount=abs(sum((each.balance or 0 for each in documents), roubles(0))),
        since=documents[0].day,
        documents=documents,
        culprit=documents[0],
        params=params,
        cause=(check, organization, documents[0].account, subject),
    )
