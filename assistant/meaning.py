"""Whether a query that was read means the expected one: by its parts, or else by what the books answer to both."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from assistant.rehearsal import Rehearsal
from assistant.trace import Trace
from executors.checks.registry import checks_with
from executors.checks.rule import Trait
from executors.contracts import RetrievalResult, Status
from executors.contracts.documents import DocumentCard
from executors.contracts.figures import FigureRow, FigureSummary
from executors.contracts.findings import Finding
from normalizer.contracts import TIME, Filter, Instant, Order, Period, Query, Unit, What
from normalizer.contracts.support import REPORTS

_DEFAULT_TOP = 10


def things_asked(query: Query) -> list[Query]:
    """Two measures are two things, whether they share a query or not."""
    if query.what is not What.MEASURE:
        return [query]
    return [query.but(measures=(measure,)) for measure in query.measures]


@dataclass(frozen=True)
class Judge:
    books: Rehearsal

    def is_written_alike(self, expected: Query, read: Query) -> bool:
        wanted = self._canonical(expected)
        return wanted == _without_extras(self._canonical(read), wanted)

    def is_answered_alike(self, expected: Query, read: Query) -> bool:
        if expected.what is What.CHECK:
            return self._finds_as_much(expected, read)
        if expected.limit is None and read.limit == _DEFAULT_TOP:
            read = read.but(limit=None)
        wanted, got = self.books.run(expected), self.books.run(read)
        if not (_is_answer(wanted) and _is_answer(got)):
            return False
        ours, theirs = _result(wanted), _result(got)
        if isinstance(ours.summary, DocumentCard):
            return isinstance(theirs.summary, DocumentCard) and ours.summary.header == theirs.summary.header
        figures = _figures(wanted)
        if not figures or expected.what in REPORTS:
            return ours.status is not Status.EMPTY and (ours.summary, ours.items) == (theirs.summary, theirs.items)
        is_ordered = expected.order is not None
        return (
            any(value for value, _ in figures)
            and _figures(got)[: len(figures)] == figures
            and (expected.versus is None or _bases(ours) == _bases(theirs))
            and (not expected.group_by or _rows(ours, is_ordered) == _rows(theirs, is_ordered))
        )

    def declines(self, query: Query) -> bool:
        """The books may refuse what was understood: a year that they lack, a number that two documents bear."""
        return not _is_answer(self.books.run(query))

    def _finds_as_much(self, expected: Query, read: Query) -> bool:
        has_all = set(expected.all_checks()) <= set(read.all_checks())
        is_wider = has_all and self.is_written_alike(expected, read.but(checks=expected.checks, review=expected.review))
        if is_wider and not _may_hide_findings(expected, read):
            return True
        if wanted := self._findings(expected):
            return wanted <= self._findings(read)
        return is_wider  # any query finds all of nothing, so here the expected checks must at least have been run

    def _findings(self, query: Query) -> set[tuple[object, ...]]:
        result = _result(self.books.unpaged.run(query.but(group_by=()) if query.what is What.CHECK else query))
        listed = [*result.items, *getattr(result.summary, "findings", ())]
        found = (each for item in listed if isinstance(item, Finding) for each in item.with_related())
        return {(each.check, each.organization, each.subject, each.amount) for each in found}

    def _canonical(self, query: Query) -> Query:
        is_by_size = query.group_by and not TIME.intersection(query.group_by)
        return query.but(
            checks=tuple(sorted(query.all_checks())),
            review=None,
            subject=query.subject and self._canonical(query.subject),
            when=self._clipped(query.when),
            versus=self._clipped(query.versus),
            origin=self._clipped(query.origin),
            filters=tuple(sorted(set(map(self._canonical_filter, query.filters)), key=repr)),
            thresholds=tuple(sorted(query.thresholds, key=lambda each: (each.of, each.op, each.value))),
            order=query.order or (Order.LARGEST if is_by_size else None),
        )

    def _canonical_filter(self, each: Filter) -> Filter:
        among = each.among and self._canonical(each.among)
        return each.but(ids=tuple(sorted(set(each.ids))), codes=tuple(sorted(set(each.codes))), among=among)

    def _clipped(self, when: Period | Instant | None) -> Period | Instant | None:
        today = self.books.options.today
        if isinstance(when, Instant):
            return Instant(day=min(when.closing_day, today))
        if when is None or (when.start and when.start > today):
            return when
        first_day = min((span.first_day for span in self.books.reader.spans), default=date.min)
        is_from_first = when.start is None or when.start <= first_day <= when.end
        return Period(start=None if is_from_first else when.start, end=min(when.end, today))


def _may_hide_findings(expected: Query, wider: Query) -> bool:
    """More checks find more, unless the list is cut, or is a review, which may only total late and old debts."""
    is_cut = wider.limit or wider.offset or wider.thresholds
    return bool(is_cut or expected.review or (wider.review and checks_with(Trait.BUSINESS_RISK) & set(expected.checks)))


def _without_extras(read: Query, expected: Query) -> Query:
    """Takes away what Saldo adds unasked and what leaves the headline as it was."""
    if expected.limit is None and read.limit == _DEFAULT_TOP:
        read = read.but(limit=None)
    if read.limit is None and not read.offset and read.what is not What.DOCUMENT and read.what is not What.CHAIN:
        read = read.but(group_by=read.group_by if expected.group_by else (), order=expected.order and read.order)
    return read.but(unit=Unit.MONEY) if (expected.unit, read.unit) == (Unit.MONEY, Unit.BOTH) else read


def _is_answer(trace: Trace) -> bool:
    return bool(trace.retrievals) and not _result(trace).errors


def _result(trace: Trace) -> RetrievalResult:
    return trace.retrievals[0].result


def _figures(trace: Trace) -> list[tuple[Decimal, str]]:
    return [(Decimal(block.figure.value), block.figure.unit) for block in trace.reply.blocks if block.figure]


def _bases(result: RetrievalResult) -> object:
    summary = result.summary
    return summary.totals[0].base if isinstance(summary, FigureSummary) else getattr(summary, "versus", None)


def _rows(result: RetrievalResult, is_ordered: bool) -> list[Any]:
    rows = [(row.keys, row.amounts[0].value) if isinstance(row, FigureRow) else row for row in result.items]
    return rows if is_ordered else sorted(rows, key=repr)
