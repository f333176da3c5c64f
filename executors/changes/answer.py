"""«Что изменилось со вчера» and «что меняли в закрытом периоде»."""

from collections import Counter
from datetime import date

from sqlalchemy import ColumnElement

from executors.changes.effects import added_up
from executors.changes.log import described, in_closed_months, noticed_in, of_counterparties, read_entries, watches
from executors.checks.books import open_books
from executors.checks.rules.closed_period import skipped_months
from executors.contracts import Notice, Options, Raw, Scope
from executors.contracts.changes import ChangeLog
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.reports.paging import page_size
from executors.scope import resolve_scope
from executors.store.reader import Reader
from executors.values import names
from normalizer.contracts import Check, Dimension, Instant, Period, Query, What

_FILTERS = (Dimension.ORGANIZATION, Dimension.COUNTERPARTY)


def recent_changes(query: Query, reader: Reader, options: Options) -> Raw:
    """The period is that of noticing: 1C does not tell when a document was changed."""
    assert isinstance(query.when, Period)
    scope, _ = resolve_scope(query.but(when=None), reader, options)
    first, last = query.when.start or date.min, query.when.end
    watched = watches(reader, scope.organizations)
    since, compared_at = min(each.since for each in watched), max(each.compared_at for each in watched)
    if compared_at.date() < first or last < since.date():
        raise Problem(CheckProblem.NOT_COMPARED_THEN, since=since.date(), compared_at=compared_at.date())
    counted = Period(start=max(first, since.date()), end=min(last, compared_at.date()))
    raw = _log(query, reader, options, scope.model_copy(update={"when": counted}), noticed_in(reader, first, last))
    raw.offers.append(_of_closed_period(query).but(when=Instant(day=options.today)))
    return raw


def _of_closed_period(query: Query) -> Query:
    return Query(what=What.CHECK, checks=(Check.CLOSED_PERIOD_CHANGED,), when=query.when, filters=query.filters)


def closed_period_changes(query: Query, reader: Reader, options: Options) -> Raw | None:
    """Check 31 asked by itself lists every change, with totals. None leaves the answer to the review's findings."""
    plain = _of_closed_period(query)
    if query.but(limit=None, offset=0) != plain or any(each.dimension not in _FILTERS for each in query.filters):
        return None
    books, notices = open_books(query, reader, options)
    skipped = sorted({month for each in skipped_months(books) for month in each.params["months"]})
    last = books.day if query.when and books.day < books.scope.data_to else options.today
    try:
        scope = books.scope.model_copy(update={"when": query.when})
        raw = _log(query, reader, options, scope, in_closed_months(reader, books.first_day, last))
    except Problem as problem:
        if skipped and problem.code is CheckProblem.NO_CHANGE_HISTORY:
            return None
        raise
    if skipped and raw.nothing_found:
        return None
    raw.notices += notices + [Notice(code=CheckProblem.MONTHS_SKIPPED, params={"months": skipped})] * bool(skipped)
    return raw


def _log(query: Query, reader: Reader, options: Options, scope: Scope, condition: ColumnElement[bool]) -> Raw:
    watched = watches(reader, scope.organizations)
    parties = [
        ~of_counterparties(reader, each.ids) if each.exclude else of_counterparties(reader, each.ids)
        for each in query.filters_on(Dimension.COUNTERPARTY)
    ]
    entries = read_entries(reader, scope.organizations, condition, *parties)
    end = query.offset + page_size(query, options)
    items = described(reader, entries[query.offset : end])
    summary = ChangeLog(
        offset=query.offset,
        total_rows=len(entries),
        in_closed_only=query.what is What.CHECK,
        fates=Counter(each.row.fate for each in entries if each.row.fate),
        in_closed=sum(bool(each.row.closed_day) for each in entries),
        effects=added_up(each.effects for each in entries),
        since=min(each.since for each in watched),
        compared_at=max(each.compared_at for each in watched),
        names=names(reader, (id_ for each in items for id_ in each.counterparties)),
    )
    compared = {each.organization for each in watched}
    unwatched = [name for id_, name in scope.organizations.items() if id_ not in compared]
    notice = Notice(code=CheckProblem.LOADED_ONCE, params={"organizations": unwatched}, leaves_out=True)
    return Raw(
        summary=summary,
        items=list(items),
        scope=scope,
        nothing_found=not entries,
        notices=[notice] if unwatched else [],
        evidence=list({ref.id: ref for each in items if (ref := each.document) and ref.id}.values()),
        offers=[query.but(offset=end)] if end < len(entries) else [],
    )
