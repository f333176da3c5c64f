"""What to ask next, and the documents behind a figure."""

from collections.abc import Iterator
from datetime import date

from executors.contracts import DocumentRef
from executors.figures.compile import sums
from executors.figures.limits import OVERDUE, has_documents
from executors.figures.selection import Selection
from executors.figures.variants import fitted
from executors.store.calendar import month_end
from executors.values import document_refs
from normalizer.contracts import MEASURES, Dimension, Measure, Period, Query, misfit

D, M = Dimension, Measure
OFFERS = 3
EVIDENCE = 3
_CHEAP_DAYS = 7
_BREAKDOWNS = (D.COUNTERPARTY, D.ITEM, D.BANK_ACCOUNT, D.PERSON, D.ASSET, D.ARTICLE, D.TAX)
_FIRST_BREAKDOWN = {
    M.EXPENSES: D.ARTICLE,
    M.RECEIPTS: D.PURPOSE,
    M.PAYMENTS: D.PURPOSE,
    M.NET_CASH_FLOW: D.PURPOSE,
    **dict.fromkeys((M.COST_OF_SALES, M.GROSS_PROFIT, M.MARGIN, M.MARKUP), D.ITEM_GROUP),
}


def next_queries(selection: Selection, shown: int, rows: int) -> list[Query]:
    """`shown` of the `rows` that the query selects fitted on the page."""
    query = selection.query
    offers = [each for each in _candidates(selection) if each != query and not misfit(each)]
    if shown < rows:
        offers.insert(0, query.but(offset=query.offset + shown, limit=query.limit and query.limit - shown))
    return offers[:OFFERS]


def _candidates(selection: Selection) -> Iterator[Query]:
    query, frame = selection.query, selection.frame
    measure = query.measures[0]
    plain = Query(
        measures=query.measures, when=query.when, filters=query.filters, with_vat=query.with_vat, unit=query.unit
    )
    taken = {*query.group_by, *(each.dimension for each in query.filters if len(each.ids) == 1)}
    if set(query.chosen_codes(D.MONEY_KIND)) & {"till", "transit"}:
        taken.add(D.BANK_ACCOUNT)
    entry = MEASURES[measure]
    # An account's analytics are the chart's to tell, and taxes paid seldom name their tax.
    if D.ACCOUNT not in frame.filtered_by and measure is not M.TAXES_PAID:
        breakdowns = (_FIRST_BREAKDOWN.get(measure), *_BREAKDOWNS)
        if first := next((each for each in breakdowns if each in entry.dimensions - taken), None):
            yield plain.but(group_by=(first,))
    if D.COUNTERPARTY in taken - set(query.group_by) and has_documents(measure, frame):
        yield plain.but(group_by=(D.DOCUMENT,))
    for overdue, debt in OVERDUE.items():
        if query.measures == (debt,):
            yield from (plain.but(measures=(overdue,), group_by=(D.COUNTERPARTY,)), plain.but(group_by=(D.AGE,)))
    if not entry.is_balance and not frame.step and frame.last > month_end(frame.first):
        yield plain.but(group_by=(D.MONTH,))
    if not entry.is_balance and not query.versus:
        before = Period(start=_year_before(frame.first), end=_year_before(frame.last))
        if min(span.first_day for span in frame.reader.spans) <= _year_before(frame.first):
            yield plain.but(when=Period(start=frame.first, end=frame.last), versus=before)


def _year_before(day: date) -> date:
    end = month_end(date(day.year - 1, day.month, 1))
    return end if day == month_end(day) else end.replace(day=day.day)


def largest_documents(selection: Selection) -> list[DocumentRef]:
    """Only where they are few to look through: for a counterparty, or for a few days."""
    query = selection.query
    measure = query.measures[0]
    formula, frame = fitted(measure, selection.frames(measure)[-1])
    is_narrow = query.chosen_ids(D.COUNTERPARTY) or (frame.last - frame.first).days < _CHEAP_DAYS
    if query.group_by or not is_narrow or D.DOCUMENT not in MEASURES[measure].dimensions:
        return []
    if not has_documents(measure, frame):
        return []
    sizes = {id_: abs(tally.amount) for (id_,), tally in sums(frame, formula.terms, [D.DOCUMENT]).items() if id_}
    largest = sorted(filter(sizes.get, sizes), key=lambda id_: (-sizes[id_], id_))[:EVIDENCE]
    found = document_refs(frame.reader, largest)
    return [found[id_] for id_ in largest if id_ in found]
