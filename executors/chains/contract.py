"""A deal that is named by its contract alone."""

from datetime import date

from executors.store.reader import Reader
from normalizer.contracts import Chain, Dimension, Filter, Instant, Period, Query

_PARTIES = (Dimension.ORGANIZATION, Dimension.COUNTERPARTY, Dimension.CONTRACT)


def of_a_contract(query: Query, reader: Reader) -> Query | None:
    """The whole life of a contract is its explanation, and a part of it is its history. None if a document is meant."""
    if query.lookup or query.thresholds or query.order or any(each.dimension not in _PARTIES for each in query.filters):
        return None
    owners = {row.owner for row in reader.entities_by_id(query.chosen_ids(Dimension.CONTRACT)).values()}
    named = query.filters_on(Dimension.COUNTERPARTY)
    if (
        len(owners) != 1
        or (owner := owners.pop()) is None
        or any((owner in each.ids) == each.exclude for each in named)
    ):
        return None
    others = (each for each in query.filters if each not in named)
    own = query.but(filters=(Filter(dimension=Dimension.COUNTERPARTY, ids=(owner,)), *others))
    assert isinstance(query.when, Period)
    if query.when.start:
        return own.but(chain=Chain.HISTORY)
    last_day = max((span.last_day for span in reader.spans), default=date.max)
    return own.but(chain=Chain.EXPLAIN, when=Instant(day=min(query.when.end, last_day)))
