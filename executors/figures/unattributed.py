"""Sums that a filter can neither keep nor drop for sure, because the books do not say where they belong."""

from collections.abc import Iterator

from executors.contracts import Notice
from executors.figures.compile import total
from executors.figures.frame import Frame, Keep, having
from executors.figures.variants import fitted, source_knows
from executors.problems.figures import FigureNotice
from executors.store.records import Detail, PartyForm
from executors.values import roubles
from normalizer.contracts import MEASURES, Dimension, Filter, Measure, Query

D, M = Dimension, Measure
_OF_SALES = frozenset({M.REVENUE, M.RETURNS, M.GROSS_PROFIT})
_OF_GOODS = frozenset({M.PURCHASES, M.STOCK, M.MATERIALS, M.PRODUCTS, M.SHIPPED_GOODS})


def unattributed(measure: Measure, query: Query, frame: Frame) -> Iterator[Notice]:
    for dimension in (D.PARTY_FORM, D.ITEM_GROUP, D.WAREHOUSE):
        filters = query.filters_on(dimension)
        if not filters or (doubtful := _doubtful(measure, filters, frame)) is None:
            continue
        formula, own = fitted(measure, frame.without(dimension).keeping(Keep(dimension, frozenset({None})), *doubtful))
        if amount := total(own, formula.terms):
            is_inside = all(each.exclude for each in filters)
            yield Notice(
                code=FigureNotice.UNATTRIBUTED_INSIDE if is_inside else FigureNotice.UNATTRIBUTED,
                params={"dimension": dimension.value, "amount": roubles(amount)},
                leaves_out=True,
            )


def _doubtful(measure: Measure, filters: list[Filter], frame: Frame) -> tuple[Keep, ...] | None:
    """Of the rows that lack the dimension, those that may have one in 1C. None if lacking it is a fact."""
    dimension = filters[0].dimension
    if dimension is D.PARTY_FORM and not MEASURES[measure].is_ratio:
        # Retail names no customer, yet it is mostly private persons.
        of_persons = any(PartyForm.INDIVIDUAL in each.codes for each in filters)
        return () if of_persons and measure in (*_OF_SALES, M.CUSTOMER_PAYMENTS) else (having(D.COUNTERPARTY),)
    # A journal tells an item's group only where it is sold, and a sale's warehouse only through its cost.
    if dimension is D.ITEM_GROUP and not source_knows(frame, Detail.UNITS):
        return () if measure in _OF_SALES else (having(D.ITEM),) if measure in _OF_GOODS else None
    if dimension is D.WAREHOUSE and measure in _OF_SALES and not source_knows(frame, Detail.HEADERS):
        return (having(D.ITEM),)
    return None
