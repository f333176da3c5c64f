"""«Как дела»: the main figures of the company or of one counterparty, each counted as if it were asked alone."""

from decimal import Decimal

from executors.contracts import Notice, Options, Raw, Scope
from executors.contracts.figures import FigureRow, FigureSummary
from executors.contracts.reports import Indicator, LastEvent, Overview, Party
from executors.figures.answer import answer_measure
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.figures import FigureNotice, FigureProblem
from executors.problems.reports import ReportProblem
from executors.scope import knows, resolve_scope
from executors.store.reader import Reader
from executors.store.records import Detail
from normalizer.contracts import MEASURES, Dimension, Instant, Measure, Order, Period, Query, Threshold

D, M = Dimension, Measure
_COMPANY = (M.CASH, M.REVENUE, M.NET_PROFIT, M.RECEIVABLES, M.OVERDUE_RECEIVABLES, M.PAYABLES, M.OVERDUE_PAYABLES)
_CUSTOMER = (M.REVENUE, M.CUSTOMER_PAYMENTS, M.RECEIVABLES, M.OVERDUE_RECEIVABLES, M.ADVANCES_RECEIVED)
_SUPPLIER = (M.PURCHASES, M.SUPPLIER_PAYMENTS, M.PAYABLES, M.OVERDUE_PAYABLES, M.ADVANCES_ISSUED)
_NEITHER = (M.RECEIPTS, M.PAYMENTS, M.ALL_RECEIVABLES, M.ALL_PAYABLES)
_LOANS = (M.LOANS, M.LOANS_GIVEN)
_IF_ANY = (*_LOANS, M.ADVANCES_RECEIVED, M.ADVANCES_ISSUED)
_PART_OF = {M.OVERDUE_RECEIVABLES: M.RECEIVABLES, M.OVERDUE_PAYABLES: M.PAYABLES}
_EVENTS = (M.REVENUE, M.CUSTOMER_PAYMENTS, M.PURCHASES, M.SUPPLIER_PAYMENTS)
_OPENED_BY_PARTY = (M.RECEIVABLES, M.OVERDUE_RECEIVABLES, M.PAYABLES)
_NO_TERMS = (FigureProblem.NO_TERMS, FigureNotice.NO_TERMS_AGES_GIVEN)


def overview(query: Query, reader: Reader, options: Options) -> Raw:
    scope, notices = resolve_scope(query, reader, options)
    assert isinstance(scope.when, Period)
    party = _party(query, reader)
    indicators: list[Indicator] = []
    events, offers = [], []
    for measure in (*_measures(party), *_LOANS):
        if measure in _PART_OF and not any(each.value for each in indicators if each.measure is _PART_OF[measure]):
            continue
        when = Instant(day=scope.when.end) if MEASURES[measure].is_balance else scope.when
        own = Query(measures=(measure,), when=when, filters=query.filters)
        indicator, said = _indicator(own, when, reader, options)
        if measure in _IF_ANY and not indicator.value:
            continue
        indicators.append(indicator)
        notices += [each for each in said if each not in notices]
        if party and measure in _EVENTS and indicator.value is not None:
            events += _last_event(own, scope, reader, options)
        if measure in _OPENED_BY_PARTY and indicator.value:
            offers.append(own.but(group_by=(D.DOCUMENT if party else D.COUNTERPARTY,)))
    summary = Overview(party=party, last_events=events)
    return Raw(summary=summary, items=list(indicators), scope=scope, notices=notices, offers=offers)


def _party(query: Query, reader: Reader) -> Party | None:
    rows = reader.entities_by_id(query.chosen_ids(D.COUNTERPARTY)).values()
    return next((Party.model_validate(row, from_attributes=True) for row in rows), None)


def _measures(party: Party | None) -> tuple[Measure, ...]:
    if party is None:
        return _COMPANY
    trade = (*(_CUSTOMER if party.is_customer else ()), *(_SUPPLIER if party.is_supplier else ()))
    return (*trade, M.SETTLEMENTS) if trade else _NEITHER


def _verified(query: Query, reader: Reader, options: Options) -> Raw:
    raw = answer_measure(query, reader, options, bare=True)
    if discrepancy := raw.summary.discrepancy(raw.items):
        raise Problem(AnswerProblem.DOES_NOT_ADD_UP, discrepancy=discrepancy)
    return raw


def _indicator(
    query: Query, when: Period | Instant, reader: Reader, options: Options
) -> tuple[Indicator, list[Notice]]:
    """A figure that the books cannot give stays unknown, and does not sink the others."""
    indicator = Indicator(measure=query.measures[0], when=when, value=None)
    try:
        raw = _verified(query, reader, options)
        notices = raw.notices
    except Problem as problem:
        if problem.code is AnswerProblem.DOES_NOT_ADD_UP:
            raise
        params = {name: value for name, value in problem.params.items() if name != "offers"}
        raw, notices = None, [Notice(code=problem.code, params=params, leaves_out=True)]
    if any(notice.code in _NO_TERMS for notice in notices):
        return indicator, [Notice(code=ReportProblem.NO_TERMS, params={"measure": indicator.measure})]
    if raw:
        assert isinstance(raw.summary, FigureSummary)
        indicator.value, indicator.with_vat = raw.summary.totals[0].value, raw.summary.columns[0].with_vat
    for each in notices:
        if each.code == FigureNotice.CLOSED_MONTHS_ONLY and each.params["organization"] is None:
            indicator.when = when.but(end=each.params["closed_to"])
    # Each figure says for itself whether it is with VAT; that notice would speak for all of them.
    return indicator, [notice for notice in notices if notice.code != FigureNotice.GIVEN_WITH_VAT]


def _last_event(query: Query, scope: Scope, reader: Reader, options: Options) -> list[LastEvent]:
    """The last document of the figure by the period's end, however long ago. A return is no shipment."""
    assert isinstance(scope.when, Period)
    measure, ever = query.measures[0], Period(start=None, end=scope.when.end)
    per = D.DOCUMENT if knows(reader, scope.model_copy(update={"when": ever}), Detail.DOCUMENTS) else D.DAY
    latest = query.but(
        when=ever,
        group_by=(per,),
        thresholds=(Threshold(op=">", value=Decimal(0), per=per),),
        order=Order.LATEST,
        limit=1,
        with_vat=MEASURES[measure].has_vat or None,
    )
    try:
        rows = _verified(latest, reader, options).items
    except Problem as problem:
        if problem.code is AnswerProblem.DOES_NOT_ADD_UP:
            raise
        return []
    events = []
    for row in rows:
        assert isinstance(row, FigureRow)
        key, amount = row.keys[0], row.amounts[0].value
        if amount and (day := key.period.end if key.period else row.day):
            events.append(LastEvent(measure=measure, day=day, document=key.document, amount=amount))
    return events
