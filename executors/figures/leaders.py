"""A long list of sums, largest first, read as its leading rows and one sum for all the others."""

from heapq import nlargest

from executors.contracts.figures import Scale
from executors.figures.compile import Tally, amounts, sums
from executors.figures.frame import Frame, Keep
from executors.figures.readings import OTHERS, Reading, scales_of
from executors.figures.variants import fitted
from normalizer.contracts import NAMED, Aggregate, Measure, Order, Query


def leaders(query: Query, frame: Frame) -> Reading | None:
    """Has every row that the page can show or that ties with one. None if the query needs all its rows."""
    if not _is_largest_first(query):
        return None
    (measure,), (dimension,) = query.measures, query.group_by
    formula, frame = fitted(measure, frame)
    found = amounts(frame, formula.terms, dimension)
    wanted = query.offset + (query.limit or frame.options.page_rows)
    largest = nlargest(wanted, (amount for id_, amount in found.items() if id_ is not None))
    if len(largest) < wanted or (least := largest[-1]) <= 0:
        return None
    tallies = {(id_,): Tally(amount) for id_, amount in found.items() if amount >= least or id_ is None}
    if frame.is_dated:
        tallies = sums(frame.keeping(Keep(dimension, frozenset(id_ for (id_,) in tallies))), formula.terms, [dimension])
    others = [amount for id_, amount in found.items() if amount < least and amount and id_ is not None]
    return Reading(Scale.MONEY, tallies | {OTHERS: Tally(sum(others))}, others=len(others))


def _is_largest_first(query: Query) -> bool:
    is_one_sum = len(query.measures) == 1 and query.aggregate is Aggregate.SUM and not query.versus
    is_list = len(query.group_by) == 1 and query.group_by[0] in NAMED and query.order in (None, Order.LARGEST)
    # An account's balances are ordered whatever their side.
    is_signed = query.measures[0] is not Measure.ACCOUNT_BALANCE
    return is_one_sum and is_list and is_signed and scales_of(query.measures[0], query.unit) == [Scale.MONEY]
