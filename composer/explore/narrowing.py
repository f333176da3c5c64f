"""A query cut down to one of its rows, and the breakdown that comes next."""

from collections.abc import Iterable

from executors.contracts import RetrievalResult
from executors.contracts.figures import FigureSummary, Key
from executors.contracts.reports import Label
from normalizer.contracts import (
    CODES,
    MEASURES,
    TIME,
    Aggregate,
    Dimension,
    Filter,
    Instant,
    Measure,
    Period,
    Quantity,
    Query,
    Threshold,
    What,
)
from normalizer.contracts.catalogue import ON_AN_ACCOUNT
from normalizer.contracts.dimensions import FREE_CODED
from normalizer.contracts.support import dimensions_of, is_balance

D, M = Dimension, Measure
_BREAKDOWNS = (D.COUNTERPARTY, D.CONTRACT, D.ITEM, D.BANK_ACCOUNT, D.PERSON, D.ASSET, D.ARTICLE, D.TAX, D.DOCUMENT)
_FIRST = {
    M.EXPENSES: D.ARTICLE,
    M.BANK_FEES: D.DOCUMENT,
    **dict.fromkeys((M.RECEIPTS, M.PAYMENTS, M.NET_CASH_FLOW), D.PURPOSE),
    **dict.fromkeys((M.COST_OF_SALES, M.GROSS_PROFIT, M.MARGIN, M.MARKUP), D.ITEM),
    **dict.fromkeys((M.TAXES_PAID, M.TAX_ACCOUNT_PAID, M.VAT_DEDUCTIBLE), D.DOCUMENT),
}
_INSIDE = {
    D.CONTRACT: (D.DOCUMENT,),
    D.COUNTERPARTY: (D.CONTRACT, D.DOCUMENT),
    D.PERSON: (D.DOCUMENT,),
    D.ITEM: (D.COUNTERPARTY, D.WAREHOUSE, D.DOCUMENT),
    D.ARTICLE: (D.DOCUMENT,),
    D.ITEM_GROUP: (D.ITEM,),
    D.WAREHOUSE: (D.ITEM,),
}
_OF_MANY_ACCOUNTS = {M.ALL_RECEIVABLES, M.ALL_PAYABLES}
_NET_OF_VAT = {M.REVENUE, M.GROSS_PROFIT, M.MARGIN, M.MARKUP}
_STATEMENTS = {M.SALES_PROFIT, M.PRETAX_PROFIT, M.NET_PROFIT, M.VAT_PAYABLE, M.PAYROLL_COST}


def only(query: Query, dimension: Dimension, value: int | str) -> Query:
    """The row has passed the query's own filters on this dimension, so its value takes their place."""
    own = (
        Filter(dimension=dimension, ids=(value,))
        if isinstance(value, int)
        else Filter(dimension=dimension, codes=(value,))
    )
    return query.but(filters=(*(each for each in query.filters if each.dimension is not dimension), own))


def to_row(query: Query, keys: Iterable[Key | Label]) -> Query | None:
    """None where no query selects just this row, as for one «без …»."""
    row: Query | None = query.but(group_by=(), order=None, limit=None, offset=0)
    for key in keys:
        row = row and _to_key(row, key)
    return row


def _to_key(query: Query, key: Key | Label) -> Query | None:
    if key.dimension in TIME:
        base = key.base_period if isinstance(key, Key) else None
        versus = _time(query, base) if base else None
        return query.but(when=_time(query, key.period), versus=versus) if key.period else None
    if key.dimension is D.AGE and key.code:
        first, last = key.code.split("-")
        ends = [(">=", first)] * (first != "0") + [("<=", last)] * bool(last)
        ages = (Threshold.model_validate({"of": Quantity.AGE, "op": op, "value": days}) for op, days in ends)
        return query.but(thresholds=(*query.thresholds, *ages))
    if key.code and (key.dimension in FREE_CODED or key.code in CODES.get(key.dimension, ())):
        return only(query, key.dimension, key.code)
    return only(query, key.dimension, key.id) if key.id else None


def _time(query: Query, period: Period) -> Period | Instant:
    return Instant(day=period.end) if is_balance(query) else period


def to_figure_row(query: Query, keys: list[Key], result: RetrievalResult) -> Query | None:
    """A share, or a threshold on anything but the rows' own totals, would mean something else inside one row."""
    grouped = [key.dimension for key in keys]
    on_sums = [each for each in query.thresholds if each.of is Quantity.FIGURE]
    if any([each.per] != grouped for each in on_sums) or (query.aggregate is Aggregate.SHARE and query.per):
        return None
    row = to_row(query.but(thresholds=tuple(each for each in query.thresholds if each not in on_sums)), keys)
    if row and row.aggregate is Aggregate.SHARE:
        row = row.but(aggregate=Aggregate.SUM)
    return row and broken_down(row, result)


def broken_down(query: Query, result: RetrievalResult) -> Query:
    """The same figure with the next level under it, where there is one. Several measures get a figure each."""
    measure = query.measures[0]
    is_journal = result.scope is not None and result.scope.source not in ("base", "demo")
    if len(query.measures) > 1 or query.aggregate is not Aggregate.SUM:
        return query
    if measure in _STATEMENTS:
        return query.but(what=What.BRIDGE)
    pinned = {each.dimension for each in query.filters if len(each.ids + each.codes) == 1 and not each.exclude}
    inside = next((following for dimension, following in _INSIDE.items() if dimension in pinned), None)
    if measure in ON_AN_ACCOUNT:  # which analytics an account has is the chart's to tell
        inside = () if MEASURES[measure].is_balance else (D.DOCUMENT,)
    elif measure in _OF_MANY_ACCOUNTS:
        inside = () if D.ACCOUNT in pinned else inside or (D.ACCOUNT,)
    elif measure in _NET_OF_VAT and is_journal and not query.with_vat and inside in (None, (D.ITEM,)):
        inside = (D.ITEM_GROUP,)  # a journal has no VAT by customer or item
    candidates = (_FIRST.get(measure), *_BREAKDOWNS) if inside is None else inside
    unkept = result.summary.unkept if isinstance(result.summary, FigureSummary) else []
    free = dimensions_of(query).difference(pinned, unkept)
    return query.but(group_by=tuple(each for each in candidates if each in free)[:1])
