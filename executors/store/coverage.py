"""What the store covers: which days of which organisations, from which source and in what detail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import Connection, select

from executors.store import schema
from executors.store.records import Detail, Source, SourceKind

ONE_DAY = timedelta(days=1)
Days = tuple[date, date]


@dataclass(frozen=True)
class Span:
    organization: int
    first_day: date
    last_day: date
    has_opening: bool
    details: frozenset[Detail]
    source: Source
    source_id: int
    loaded_at: datetime


def read_spans(connection: Connection) -> list[Span]:
    covered, source = schema.coverage, schema.source
    rows = connection.execute(
        select(covered, source).join(source, source.c.id == covered.c.source).order_by(covered.c.first_day)
    )
    return [
        Span(
            row.organization,
            row.first_day,
            row.last_day,
            row.has_opening,
            frozenset(map(Detail, row.details.split())),
            Source(SourceKind(row.kind), row.identity, row.label),
            row.id,
            row.loaded_at,
        )
        for row in rows
    ]


def joined(ranges: Iterable[Days]) -> list[Days]:
    """The same days as few ranges as possible, in order."""
    result: list[Days] = []
    for first, last in sorted(ranges):
        if result and first <= result[-1][1] + ONE_DAY:
            result[-1] = (result[-1][0], max(last, result[-1][1]))
        else:
            result.append((first, last))
    return result


def turnover_days(spans: Sequence[Span], organization: int) -> list[Days]:
    return joined((span.first_day, span.last_day) for span in spans if span.organization == organization)


def balance_days(spans: Sequence[Span], organization: int) -> Days | None:
    """The days at whose end balances are known: from the opening balances up to the first gap."""
    ranges = turnover_days(spans, organization)
    own = [span for span in spans if span.organization == organization]
    if ranges and any(span.has_opening and span.first_day == ranges[0][0] for span in own):
        return ranges[0][0] - ONE_DAY, ranges[0][1]
    return None


def gaps(covered: Iterable[Days], first_day: date, last_day: date) -> list[Days]:
    """The parts of a period that the ranges leave out."""
    missing, cursor = [], first_day
    for first, last in joined(covered):
        if first > cursor:
            missing.append((cursor, min(first - ONE_DAY, last_day)))
        cursor = max(cursor, last + ONE_DAY)
    missing.append((cursor, last_day))
    return [(first, last) for first, last in missing if first <= last]


def knows(spans: Iterable[Span], detail: Detail, first_day: date = date.min, last_day: date = date.max) -> bool:
    """Whether every source that covers a part of these days has the detail."""
    touched = [span for span in spans if span.first_day <= last_day and first_day <= span.last_day]
    return bool(touched) and all(detail in span.details for span in touched)
