"""What must be said with a figure so that it is not taken for more than it is."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from executors.contracts import Notice
from executors.contracts.figures import Scale
from executors.figures import limits, measures, steps
from executors.figures.compile import has_rows, merged, open_debt, sums, total
from executors.figures.frame import Frame, Keep
from executors.figures.measures import FORMULAS, credit, debit
from executors.figures.selection import Selection
from executors.figures.table import Table
from executors.figures.terms import Balance, Pair, of
from executors.figures.variants import NET, closed_months, closed_part, source_knows
from executors.problems.figures import FigureNotice
from executors.store import accounts
from executors.store.calendar import last_bank_day
from executors.store.records import Detail, DocumentKind
from executors.values import roubles
from normalizer.contracts import MEASURES, Dimension, Measure, Query

D, M, N = Dimension, Measure, FigureNotice
_GROSS = {M.COST_OF_SALES, M.GROSS_PROFIT, M.MARGIN, M.MARKUP}
_PROFITS = {M.SALES_PROFIT, M.SALES_PROFITABILITY, M.PRETAX_PROFIT, *NET}
_POSTED_AT_CLOSE = {M.EXPENSES, M.DEPRECIATION, M.TAXES_ACCRUED, M.WAGES_ACCRUED, M.CONTRIBUTIONS, M.PAYROLL_COST}
_MIRRORS = (debit(of(*accounts.SALES), measures.NOT_90), credit(of(*accounts.COST_OF_SALES), measures.NOT_90))
_HIDE_AGE = (DocumentKind.OPENING, DocumentKind.DEBT_ADJUSTMENT)


def notice(code: FigureNotice, leaves_out: bool = False, **params: Any) -> Notice:
    return Notice(code=code, params=params, leaves_out=leaves_out)


def notices_for(selection: Selection, table: Table) -> Iterator[Notice]:
    query = selection.query
    for side in selection.sides:
        yield from side.notices
        for measure in query.measures:
            yield from _unfinished(measure, side.frame)
            if amount := limits.untold(measure, side.frame):
                yield notice(N.SOME_UNTOLD, True, measure=measure.value, amount=roubles(amount))
    for measure in query.measures:
        yield from _of_sales(measure, query, selection.frame)
        yield from _of_open_items(measure, query, selection.frame)
        yield from _of_accounts(measure, query, selection.frame)
    yield from _of_table(selection, table)


def _unfinished(measure: Measure, frame: Frame) -> Iterator[Notice]:
    if measure in NET and (end := closed_part(frame)):
        yield from _closed_months_only(frame, end)
    elif measure in (*_GROSS, *_PROFITS, *_POSTED_AT_CLOSE, *limits.VAT):
        closed = min(day or date.min for day in closed_months(frame).values())
        if measure is M.VAT_PAYABLE:
            if steps.step_end(frame.last, D.QUARTER) > closed:
                yield notice(N.VAT_ESTIMATE)
            is_running = frame.last >= frame.options.today - timedelta(days=1)
            end = steps.step_end(frame.last, D.QUARTER) if is_running else frame.last
            if not steps.is_whole(frame.first, end, D.QUARTER) or frame.step in (D.DAY, D.WEEK, D.MONTH):
                yield notice(N.VAT_PART_OF_QUARTER)
        elif frame.last > closed and measure not in limits.VAT:
            yield notice(N.PRELIMINARY, closed_to=None if closed == date.min else closed)
        elif measure in _PROFITS and (
            not steps.is_whole(frame.first, frame.last, D.MONTH) or frame.step in (D.DAY, D.WEEK)
        ):
            yield notice(N.PART_OF_MONTH)
    is_till = Keep(D.MONEY_KIND, frozenset({"till"})) in frame.keeps
    if _is_about_money(measure) and not is_till:
        day = last_bank_day(frame.reader, frame.organizations)
        if day and day < frame.last:
            yield notice(N.PAST_LAST_BANK_ENTRY, day=day)


def _is_about_money(measure: Measure) -> bool:
    pairs = [term for term in FORMULAS[measure].terms if isinstance(term, Pair)]
    return measure is M.CASH or any(measures.MONEY in (term.own, term.other) for term in pairs)


def _closed_months_only(frame: Frame, end: date) -> Iterator[Notice]:
    if end < frame.last:
        yield notice(N.CLOSED_MONTHS_ONLY, closed_to=end, organization=None)
    for id_, closed in closed_months(frame).items():
        first = max(frame.first, (closed or date.min) + timedelta(days=1))
        if first <= end and has_rows(
            replace(frame, organizations=(id_,), first=first, last=end), measures.RUNNING_PROFIT
        ):
            yield notice(N.CLOSED_MONTHS_ONLY, True, closed_to=closed, organization=frame.reader.organizations[id_])


def _of_sales(measure: Measure, query: Query, frame: Frame) -> Iterator[Notice]:
    plain = frame.unfiltered()
    if measure in (M.REVENUE, *_GROSS, *_PROFITS - NET):
        mirrors = {M.REVENUE: _MIRRORS[:1], M.COST_OF_SALES: _MIRRORS[1:]}.get(measure, _MIRRORS)
        if amount := total(plain, mirrors):
            yield notice(N.MIRRORED_ENTRIES, amount=roubles(amount))
    if measure in _GROSS:
        services = (debit(of(*accounts.COST_OF_SALES), measures.COSTS),)
        if measure is M.GROSS_PROFIT and not frame.keeps and has_rows(plain, services):
            yield notice(N.GROSS_PROFIT_WITH_SERVICES)
        yield from _cost_without_dimension(query, frame)
    if (measure in limits.VAT or (MEASURES[measure].has_vat and query.with_vat is not None)) and (
        exempt := limits.without_vat(frame)
    ):
        yield notice(N.NO_VAT_ORGANIZATIONS, organizations=exempt)


def _cost_without_dimension(query: Query, frame: Frame) -> Iterator[Notice]:
    """For goods that is a small correction. For services it is all their cost, so a figure that has them is partial."""
    services = Keep(D.ITEM_KIND, frozenset({"services"}))
    for dimension in limits.used_dimensions(query):
        if dimension not in (*limits.PARTY, D.ITEM, D.ITEM_GROUP, D.WAREHOUSE, D.DOCUMENT):
            continue
        lacking = frame.without(dimension).keeping(Keep(dimension, frozenset({None})))
        costs = sums(lacking, FORMULAS[M.COST_OF_SALES].terms, [D.ITEM_KIND])
        if amount := merged(costs.values()).amount:
            is_chosen = any(not each.exclude for each in query.filters_on(dimension))
            is_short = is_chosen and ("services",) in costs and has_rows(frame.keeping(services), (measures.REVENUE,))
            yield notice(N.COST_WITHOUT_DIMENSION, is_short, dimension=dimension.value, amount=roubles(amount))


def _of_open_items(measure: Measure, query: Query, frame: Frame) -> Iterator[Notice]:
    term = FORMULAS[measure].terms[0]
    by_items = frame.day_limits or {D.AGE, D.DOCUMENT}.intersection(limits.used_dimensions(query))
    if not isinstance(term, Balance) or not (term.overdue or by_items):
        return
    items = open_debt(term, frame)
    if any(by_fifo for _, by_fifo, *_ in items):
        yield notice(N.FIFO)
    if hidden := sum(tally.amount for key, tally in items.items() if key[2] in _HIDE_AGE):
        yield notice(N.OPENING_AGES, amount=roubles(hidden))
    if term.overdue and (sources := sorted({source for source, *_ in items if source})):
        days = frame.shape.default_days(term.sign) if "default" in sources else None
        yield notice(N.DUE_DATES, sources=sources, default_days=days)
        if termless := merged(tally for key, tally in items.items() if key[0] is None).amount:
            yield notice(N.SOME_WITHOUT_TERMS, amount=roubles(termless))


def _of_accounts(measure: Measure, query: Query, frame: Frame) -> Iterator[Notice]:
    if measure in (M.ALL_RECEIVABLES, M.ALL_PAYABLES, M.DEBIT_BALANCE, M.CREDIT_BALANCE):
        yield from expanded_by(measure, frame)
    if measure is M.UNPAID_INVOICES:
        last_loaded = max(span.last_day for span in frame.reader.spans)
        yield notice(N.INVOICES_ARE_NOT_DEBT, paid_to=min(frame.options.today, last_loaded))
    if measure is M.TAX_ACCOUNT_BALANCE:
        yield notice(N.TAX_ACCOUNT_IS_OURS)
    if measure in (M.DIVIDENDS_PAID, M.WAGES_PAID) and (
        amount := total(frame.unfiltered(), (debit(of("84"), of("70")),))
    ):
        yield notice(N.DIVIDENDS_WITH_WAGES, amount=roubles(amount))


def expanded_by(measure: Measure, frame: Frame) -> Iterator[Notice]:
    term = FORMULAS[measure].terms[0]
    if isinstance(term, Balance):
        held = [frame.reader.chart.accounts[code] for code in frame.codes(term.accounts, D.ACCOUNT)]
        kept = {name for account in held for name in account.subconto if name not in account.turnover_only}
        if key := [name for name in term.key if name in kept]:
            yield notice(N.EXPANDED_BY, dimensions=key)


def _of_table(selection: Selection, table: Table) -> Iterator[Notice]:
    query, lead = table.query, table.lead
    is_money = not lead.in_units and not MEASURES[query.measures[0]].is_ratio
    if query.per and is_money and lead.unattributed.amount:
        yield notice(N.UNATTRIBUTED, dimension=query.per.value, amount=roubles(lead.unattributed.amount))
    if query.order and query.limit and is_money and table.columns[0].adds_up:
        for at, dimension in enumerate(query.group_by):
            if amount := lead.tally([key for key in table.keys if key[at] is None]).amount:
                yield notice(N.UNRANKED, dimension=dimension.value, amount=roubles(amount))
    if any(column.scale in (Scale.QUANTITY, Scale.PRICE) for column in table.columns):
        if any(len(sides[0].tally(sides[0].tallies).units) > 1 for sides in table.readings):
            yield notice(N.UNITS_DIFFER)
        elif not source_knows(selection.frame, Detail.UNITS):
            yield notice(N.NO_UNITS)
    if query.versus and not MEASURES[query.measures[0]].is_balance:
        days, base_days = ((side.frame.last - side.frame.first).days + 1 for side in selection.sides)
        was_cut = [side.scope.when for side in selection.sides] != [query.when, query.versus]
        if was_cut and days != base_days:
            yield notice(N.UNEQUAL_PERIODS, days=days, base_days=base_days)
