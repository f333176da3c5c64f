"""Narrowing a query to what the store covers. Outside that there is no data, which is never zero."""

from datetime import date

from executors.contracts import Notice, Options, Scope
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.store import coverage
from executors.store.coverage import Days, Span
from executors.store.reader import Reader
from executors.store.records import Detail, SourceKind
from normalizer.contracts import Dimension, Instant, Period, Query

FRESH_DAYS = 31
"""A running period is whole if the books end no longer ago than this."""

USABLE_DAYS = 92
"""«Сейчас» is read as the books' last day if that is no longer ago than this."""


def resolve_scope(query: Query, reader: Reader, options: Options) -> tuple[Scope, list[Notice]]:
    """Executors count `scope.when` for `scope.organizations`, never the query's own, and pass the notices on."""
    if not reader.organizations:
        raise Problem(AnswerProblem.NO_BOOKS)
    _check_values(query, reader)
    chosen = list(reader.organizations)
    for each in query.filters_on(Dimension.ORGANIZATION):
        chosen = [id_ for id_ in chosen if each.among or (id_ in each.ids) != each.exclude]
    if not chosen:
        raise Problem(AnswerProblem.NO_DATA, when=None, covered=[])

    when: Period | Instant | None = None
    missing: dict[int, list[Days]] = {}
    if isinstance(query.when, Period):
        when, missing = _covered_period(query, query.when, chosen, reader, options.today)
    elif query.when:
        when, missing = _covered_instant(query, query.when, chosen, reader, options.today)
        chosen = [id_ for id_ in chosen if id_ not in missing]
    spans = [span for span in reader.spans if span.organization in chosen]
    newest = max(spans, key=lambda span: span.last_day)
    scope = Scope(
        organizations={id_: reader.organizations[id_] for id_ in chosen},
        all_organizations=len(chosen) == len(reader.organizations),
        when=when,
        data_to=newest.last_day,
        loaded_at=newest.loaded_at,
        source=newest.source.kind,
        age_days=(options.today - newest.loaded_at.date()).days,
    )
    return scope, _missing_days(missing, len(chosen), reader, is_period=isinstance(when, Period))


def days_of(scope: Scope) -> Days:
    """The first and last day counted. For an instant, all the days up to it."""
    if isinstance(scope.when, Period):
        return scope.when.start or date.min, scope.when.end
    return date.min, scope.when.closing_day if scope.when else scope.data_to


def knows(reader: Reader, scope: Scope, detail: Detail) -> bool:
    first, last = days_of(scope)
    spans = _spans(reader, scope)
    # The instant of the opening balances lies a day before any span.
    return coverage.knows(spans, detail, first, max(last, spans[0].first_day))


def require(reader: Reader, scope: Scope, detail: Detail) -> None:
    if not knows(reader, scope, detail):
        raise Problem(AnswerProblem.NO_DETAIL, detail=detail.value)


def require_quantities(reader: Reader, first: date, last: date) -> None:
    of_sums = (span for span in reader.spans if span.source.kind in (SourceKind.POSTINGS, SourceKind.CARD))
    if any(span.first_day <= last and first <= span.last_day for span in of_sums):
        raise Problem(AnswerProblem.NO_QUANTITIES)


def knows_balances(reader: Reader, scope: Scope) -> bool:
    """Whether balances are known throughout the scope's period, which a report of turnovers alone does not need."""
    known = [coverage.balance_days(reader.spans, id_) for id_ in scope.organizations]
    return all(days and days_of(scope)[1] <= days[1] for days in known)


def _spans(reader: Reader, scope: Scope) -> list[Span]:
    return [span for span in reader.spans if span.organization in scope.organizations]


def _check_values(query: Query, reader: Reader) -> None:
    entities = reader.entities_by_id(query.entity_ids())
    for each in query.filters:
        if each.dimension is Dimension.DOCUMENT:
            found = set(reader.documents_by_id(each.ids))
        else:
            found = {id_ for id_, row in entities.items() if row.kind == each.dimension}
        if not found.issuperset(each.ids):
            raise Problem(AnswerProblem.UNKNOWN_ID)
        if each.dimension in (Dimension.ACCOUNT, Dimension.CORR_ACCOUNT):
            for code in each.codes:
                if not reader.chart.codes(code):
                    raise Problem(AnswerProblem.NO_ACCOUNT, code=code)


def _covered_period(
    query: Query, period: Period, chosen: list[int], reader: Reader, today: date
) -> tuple[Period, dict[int, list[Days]]]:
    ranges = {id_: coverage.turnover_days(reader.spans, id_) for id_ in chosen}
    covered = coverage.joined(days for own in ranges.values() for days in own)
    start = period.start or covered[0][0]
    inside = [(max(first, start), min(last, period.end)) for first, last in covered]
    inside = [(first, last) for first, last in inside if first <= last]
    if not inside:
        first, last = covered[-1]
        latest = Period(start=max(first, last.replace(month=1, day=1)), end=last)
        raise Problem(AnswerProblem.NO_DATA, when=period, covered=covered, offers=[query.but(when=latest, versus=None)])
    missing = {}
    for id_, own in ranges.items():
        books_end = own[-1][1]
        is_running = period.end >= today and start <= books_end and (today - books_end).days <= FRESH_DAYS
        end = min(period.end, books_end if is_running or not period.start else max(today, books_end))
        if lacking := coverage.gaps(own, period.start or own[0][0], end):
            missing[id_] = lacking
    return Period(start=inside[0][0], end=inside[-1][1]), missing


def _covered_instant(
    query: Query, instant: Instant, chosen: list[int], reader: Reader, today: date
) -> tuple[Instant, dict[int, list[Days]]]:
    known = {id_: days for id_ in chosen if (days := coverage.balance_days(reader.spans, id_))}
    if not known:
        raise Problem(AnswerProblem.NO_OPENING, organization=reader.organizations[chosen[0]])
    last_day = max(days[1] for days in known.values())
    at_last_day = [query.but(when=Instant(day=last_day), versus=None)]
    if instant.closing_day > max(today, last_day):
        raise Problem(AnswerProblem.FUTURE_DATE, day=instant.day, offers=at_last_day)
    if instant.day == today and last_day < instant.closing_day:
        if (today - last_day).days > USABLE_DAYS:
            raise Problem(AnswerProblem.OLD_BOOKS, last_day=last_day, offers=at_last_day)
        instant = Instant(day=last_day)
    day = instant.closing_day
    inside = [id_ for id_, (first, last) in known.items() if first <= day <= last]
    if not inside:
        raise Problem(AnswerProblem.NO_DATA, when=instant, covered=coverage.joined(known.values()), offers=at_last_day)
    return instant, {id_: [(day, day)] for id_ in chosen if id_ not in inside}


def _missing_days(missing: dict[int, list[Days]], counted: int, reader: Reader, is_period: bool) -> list[Notice]:
    ranges = list(missing.values())
    if is_period and len(missing) == counted and all(each == ranges[0] for each in ranges):
        named: list[tuple[str | None, list[Days]]] = [(None, ranges[0])]
    else:
        named = [(reader.organizations[id_], days) for id_, days in missing.items()]
    return [
        Notice(code=AnswerProblem.DAYS_MISSING, params={"organization": name, "missing": days}, leaves_out=True)
        for name, days in named
    ]
