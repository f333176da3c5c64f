"""What a question on a new subject takes from the last one."""

from collections.abc import Collection

from normalizer.contracts import (
    MEASURES,
    Chain,
    Dimension,
    Period,
    Query,
    Unit,
    What,
)
from normalizer.contracts.support import dimensions_of, is_balance
from normalizer.resolve import Inherit

D = Dimension
SHARED = frozenset(Dimension) - {D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT, D.DOCUMENT_KIND, D.DOCUMENT_STATE, D.AREA}
"""What a new subject may take from the last one. Accounts and kinds of document are a part of the subject itself."""


def inheriting(
    previous: Query, dimensions: Collection[Dimension], with_shape: bool, with_dates: bool = True
) -> Inherit:
    """Gives a new subject the previous question's dates, and its filters on these dimensions, where they apply."""

    def inherit(query: Query) -> tuple[Query, tuple[str, ...]]:
        if query.what in (What.ABOUT, What.OBJECT):
            return query, ()
        supported = dimensions_of(query)
        wanted = [each for each in previous.filters if each.dimension in dimensions and not each.among]
        if any(each.dimension not in supported for each in wanted):
            wanted = [each for each in wanted if each.dimension is D.ORGANIZATION]
        kept = [each for each in wanted if not query.filters_on(each.dimension)]
        query = query.but(filters=(*query.filters, *kept))
        parts = [each.dimension.value for each in kept]
        # The search for a last document ran over all time, which is no period to carry on.
        is_search = any(
            each.what is What.DOCUMENT or each.chain is Chain.DEAL for each in (previous, query)
        ) or previous.order in ("latest", "earliest")
        if with_shape and previous.unit is not Unit.MONEY and kept and _has_quantity(query):
            query = query.but(unit=previous.unit)
        was_balance = is_balance(previous) and (query.what is What.CHECK or not _is_review_of_a_period(previous))
        if is_balance(query) == was_balance and with_dates and not is_search:
            query, parts = query.but(when=previous.when), [*parts, "when"]
            if with_shape and query.what is previous.what is What.MEASURE and supported.issuperset(previous.group_by):
                query = query.but(
                    **{part: getattr(previous, part) for part in ("group_by", "order", "limit", "versus")}
                )
        return query, tuple(dict.fromkeys(parts))

    return inherit


def _has_quantity(query: Query) -> bool:
    return query.what is What.MEASURE and all(MEASURES[measure].has_quantity for measure in query.measures)


def _is_review_of_a_period(query: Query) -> bool:
    return query.what is What.CHECK and isinstance(query.when, Period)
