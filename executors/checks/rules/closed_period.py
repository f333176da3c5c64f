"""Closed months that were changed afterwards, and months that the close passed over."""

from collections.abc import Iterator
from datetime import date

from executors.changes.log import described, in_closed_months, read_entries, watches
from executors.checks.books import Books
from executors.checks.findings import account_finding, rows_of
from executors.checks.months import months_of
from executors.checks.rule import rule
from executors.contracts.changes import Effect
from executors.contracts.findings import Cited, Finding, Severity
from executors.store.calendar import closed_months
from normalizer.contracts import Check, Dimension

_CHECK = Check.CLOSED_PERIOD_CHANGED


@rule(Check.CLOSED_PERIOD_CHANGED, ("90", "91"), about=[Dimension.COUNTERPARTY])
def closed_period_changed(books: Books) -> list[Finding]:
    """A document of a closed month changed between two loads, or a month was left unclosed though a later one was
    closed.

    Exceptions: A comment-only edit; a month closed again since. After only one load it cannot end as clean.
    Severity: high
    Fix: Close the months in order and lock the period.
    """
    skipped = list(skipped_months(books))
    if not skipped:
        watches(books.reader, books.scope.organizations)
    return [*skipped, *_edits(books)]


def skipped_months(books: Books) -> Iterator[Finding]:
    """A month with income or expenses was never closed, though a later one was."""
    for months in months_of(books):
        last = max(closed_months(books.reader, months.organization), default=date.min)
        opening = books.start_of(months.organization)
        results = months.changes("90", "91")
        first = max(opening, books.first_day)
        skipped = [
            month
            for month, result in results.items()
            if result and first <= month <= books.day and month < last and month not in months.closed
        ]
        if skipped:
            stake, params = sum(abs(results[month]) for month in skipped), {"months": skipped}
            yield account_finding(_CHECK, Severity.HIGH, months.organization, ["90", "91"], stake, skipped[0], params)


def _edits(books: Books) -> Iterator[Finding]:
    """Not flagged: the close's own documents, and a month that has been closed again since."""
    reader = books.reader
    condition = in_closed_months(reader, books.first_day, books.day)
    entries = read_entries(reader, books.scope.organizations, condition, ~reader.changes.c.is_closing)
    standing = [each for each in entries if not each.is_closed_again]
    for entry, change in zip(standing, described(reader, standing), strict=True):
        ref = change.document
        held = ref if ref and ref.id else None
        culprit = Cited(document=held, day=change.day, amount=held.amount, account="") if held else None
        yield Finding(
            check=_CHECK,
            severity=Severity.HIGH if entry.stake else Severity.MEDIUM,
            organization=change.organization,
            dimension=Dimension.DOCUMENT if held else Dimension.ORGANIZATION,
            subject=held.id if held else change.organization,
            entities=rows_of(Dimension.COUNTERPARTY, change.counterparties),
            accounts=["90", "91"] if change.effects[Effect.REVENUE] or change.effects[Effect.PROFIT] else [],
            amount=change.stake,
            since=change.closed_day,
            culprit=culprit,
            params={"change": change},
            cause=(_CHECK, change.organization, entry.row.key or entry.row.id),
        )
