"""Payments that are unusual, which is not to say wrong."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, Subquery, func, select

from executors.checks.books import Books
from executors.checks.citing import cite
from executors.checks.holdings import purpose_of
from executors.checks.rule import CONTRACTS, Trait, rule
from executors.contracts.findings import Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.lookups import postings_with
from executors.values import document_refs, roubles, rounded
from normalizer.contracts import Check, Dimension

PAID_FROM = ("50", "51", "52")
PAID_TO = ("60", "76")


@rule(
    Check.UNUSUAL_PAYMENT,
    (*PAID_FROM, *PAID_TO),
    about=CONTRACTS,
    roles=[Role.SUPPLIER],
    step=Step.PAYMENT,
    traits=[Trait.OF_EVENTS],
)
def unusual_payment(books: Books) -> Iterator[Finding]:
    """A large payment is several times the counterparty's average and twice its largest before.

    Exceptions: A counterparty with too few earlier payments.
    Severity: low
    Fix: Compare it with the contract and the invoice.
    Settings: unusual_payment_times, unusual_payment_history, unusual_payment_roubles
    """
    paid, limits = _payments(books), books.limits
    bounds = {"times": limits.unusual_payment_times, "floor": roubles(limits.unusual_payment_roubles * 100)}
    rows = books.reader.rows(
        select(paid).where(
            paid.c.day >= books.first_day,
            paid.c.amount >= limits.unusual_payment_roubles * 100,
            paid.c.earlier >= max(1, limits.unusual_payment_history),
            paid.c.amount * paid.c.earlier >= paid.c.earlier_sum * limits.unusual_payment_times,
            paid.c.amount >= paid.c.earlier_largest * 2,
        )
    )
    habits = [
        {
            "count": row.earlier,
            "average": rounded(roubles(row.earlier_sum) / row.earlier),
            "largest": roubles(row.earlier_largest),
        }
        for row in rows
    ]
    return _findings(books, Check.UNUSUAL_PAYMENT, rows, [bounds | each for each in habits])


@rule(
    Check.LARGE_FIRST_PAYMENT,
    (*PAID_FROM, *PAID_TO),
    about=CONTRACTS,
    roles=[Role.SUPPLIER],
    step=Step.PAYMENT,
    traits=[Trait.OF_EVENTS],
)
def large_first_payment(books: Books) -> Iterator[Finding]:
    """The first payment to a new counterparty is large.

    Exceptions: Those met in the books' first months.
    Severity: low
    Fix: Compare it with the contract, and check the counterparty.
    Settings: first_payment_roubles, new_counterparty_days
    """
    limits, term = books.limits, timedelta(days=books.limits.new_counterparty_days)
    known_from = books.start_of(*books.scope.organizations)
    if books.day < known_from + term:
        raise Problem(CheckProblem.HISTORY_TOO_SHORT, days=term.days)
    paid, posting = _payments(books), books.reader.postings.c
    met = [
        select(func.min(posting.day))
        .where(postings_with(books.reader, side, [paid.c.counterparty]))
        .scalar_subquery()
        .label(side)
        for side in ("dt_counterparty", "kt_counterparty")
    ]
    large = select(paid, *met).where(
        paid.c.earlier == 0, paid.c.amount >= limits.first_payment_roubles * 100, paid.c.day >= books.first_day
    )
    rows = [
        row
        for row in books.reader.rows(large)
        if min(filter(None, (row.dt_counterparty, row.kt_counterparty))) >= max(known_from + term, row.day - term)
    ]
    bounds = {"floor": roubles(limits.first_payment_roubles * 100), "days": term.days}
    return _findings(books, Check.LARGE_FIRST_PAYMENT, rows, [bounds] * len(rows))


def _payments(books: Books) -> Subquery:
    """Each payment to a supplier or contractor, with the count, sum and largest of the earlier ones to it.

    A journal names no documents, so there the postings of one second are one payment.
    """
    posting, chart = books.reader.postings.c, books.reader.chart
    moment = (posting.day, posting.second, posting.document, posting.organization)
    amount = func.sum(posting.amount)
    earlier: dict[str, Any] = {"partition_by": posting.dt_counterparty, "order_by": moment, "rows": (None, -1)}
    return (
        select(
            posting.dt_counterparty.label("counterparty"),
            *moment,
            amount.label("amount"),
            *(func.min(posting["dt_" + name]).label(name) for name in ("account", "contract", "settlement")),
            func.min(posting.kt_account).label("paid_from"),
            func.count().over(**earlier).label("earlier"),
            func.sum(amount).over(**earlier).label("earlier_sum"),
            func.max(amount).over(**earlier).label("earlier_largest"),
        )
        .where(posting.kt_account.in_(chart.codes(*PAID_FROM)), posting.dt_account.in_(chart.codes(*PAID_TO)))
        .where(posting.dt_counterparty.is_not(None), posting.day <= books.day)
        .where(*books.narrow_side("dt_"))
        .group_by(posting.dt_counterparty, *moment)
        .having(amount > 0)
        .subquery()
    )


def _findings(books: Books, check: Check, rows: Sequence[Row[Any]], params: list[dict[str, Any]]) -> Iterator[Finding]:
    refs = document_refs(books.reader, (row.document for row in rows))
    # A journal names no document that a storno could be linked to, but the storno keeps the settlement document.
    posting = books.reader.postings.c
    key = (posting.dt_counterparty, posting.dt_settlement, posting.kt_account)
    stornos = (
        select(*key, -func.sum(posting.amount))
        .group_by(*key)
        .where(
            postings_with(books.reader, "dt_counterparty", {row.counterparty for row in rows}),
            posting.amount < 0,
            posting.day <= books.day,
        )
    )
    undone = set(map(tuple, books.reader.rows(stornos)))
    for row, own in zip(rows, params, strict=True):
        if (row.counterparty, row.settlement, row.paid_from, row.amount) in undone:
            continue
        payment = cite(refs.get(row.document), row.paid_from, row.day, row.amount, row.contract)
        yield Finding(
            check=check,
            severity=Severity.LOW,
            organization=row.organization,
            dimension=Dimension.COUNTERPARTY,
            subject=row.counterparty,
            role=purpose_of(row.account).role,
            contracts=[row.contract],
            accounts=[row.paid_from, row.account],
            amount=roubles(row.amount),
            since=row.day,
            documents=[payment],
            culprit=payment,
            params=own,
            cause=("payment", row.counterparty, row.day.isoformat(), row.second, row.document),
        )
