"""A long list of sums, read as its leading rows and one sum for all the others."""

from executors.contracts.figures import Scale
from executors.figures import entries
from executors.figures.compile import Key, Tally, ask_of_entries, plain_overdue
from executors.figures.frame import Frame
from executors.figures.readings import OTHERS, Reading, scales_of
from executors.figures.variants import fitted
from normalizer.contracts import MEASURES, NAMED, Aggregate, Dimension, Measure, Order, Query


def leaders(query: Query, frame: Frame) -> Reading | None:
    """Has every row that the page can show or that ties with one. None if the query needs all its rows."""
    if not _is_plain_list(query):
        return None
    (measure,), (dimension,) = query.measures, query.group_by
    formula, frame = fitted(measure, frame)
    if dimension is Dimension.COUNTERPARTY and plain_overdue(frame, formula.terms):
        return None  # its notices read these rows anyway
    place = query.offset + (query.limit or frame.options.page_rows) - 1
    found = ask_of_entries(frame, formula.terms, dimension, entries.leading, query.order, place=place)
    if not found:  # only the rows themselves tell sums that cancel out from no sums at all
        return None
    tallies: dict[Key, Tally] = {(id_,): Tally(amount, 0, *days) for id_, amount, *days, _, _ in found}
    rest = found[0].whole - sum(tally.amount for tally in tallies.values())
    others = found[0].entries - len(tallies.keys() - {(None,)})
    return Reading(Scale.MONEY, tallies | {OTHERS: Tally(rest)}, others=others)


def _is_plain_list(query: Query) -> bool:
    measure = query.measures[0]
    is_one_sum = len(query.measures) == 1 and query.aggregate is Aggregate.SUM and not query.versus
    is_list = len(query.group_by) == 1 and query.group_by[0] in NAMED
    # An account's balances are ordered whatever their side, and a balance may have no date to be ordered by.
    is_undated = MEASURES[measure].is_balance and query.order in (Order.LATEST, Order.EARLIEST)
    has_rank = measure is not Measure.ACCOUNT_BALANCE and not is_undated
    return is_one_sum and is_list and has_rank and scales_of(measure, query.unit) == [Scale.MONEY]
