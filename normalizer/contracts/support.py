"""Which queries have an answer. Every query passes here, typed or clicked, so no executor ever ignores a part."""

from dataclasses import dataclass

from normalizer.contracts import catalogue
from normalizer.contracts.catalogue import MEASURES, ON_AN_ACCOUNT, Measure
from normalizer.contracts.dimensions import TIME, Dimension
from normalizer.contracts.query import Aggregate, Instant, Order, Period, Quantity, Query, Topic, Unit, What

D = Dimension
_REPORTS = (What.TRIAL_BALANCE, What.ACCOUNT_CARD, What.ACCOUNT_ANALYSIS)
_PAGING = {"limit", "offset"}
_PARTS: dict[What, set[str]] = {
    What.MEASURE: set(Query.model_fields) - {"checks", "topic"},
    What.TRIAL_BALANCE: {"when", "filters", "group_by", *_PAGING},
    What.ACCOUNT_CARD: {"when", "filters", *_PAGING},
    What.ACCOUNT_ANALYSIS: {"when", "filters"},
    What.DOCUMENTS: {"when", "filters", "thresholds", "group_by", "order", "aggregate", "per", *_PAGING},
    What.CHECK: {"checks", "when", "filters", *_PAGING},
    What.CHAIN: {"when", "filters"},
    What.OVERVIEW: {"when", "filters"},
    What.ABOUT: {"topic", "measures", "filters"},
}
_DIMENSIONS: dict[What, frozenset[Dimension]] = {
    **dict.fromkeys(_REPORTS, catalogue.REPORT_DIMENSIONS),
    What.DOCUMENTS: catalogue.DOCUMENT_DIMENSIONS,
    What.CHECK: catalogue.CHECK_DIMENSIONS,
    What.CHAIN: frozenset({D.ORGANIZATION, D.COUNTERPARTY, D.CONTRACT}),
    What.OVERVIEW: frozenset({D.ORGANIZATION, D.COUNTERPARTY}),
    What.ABOUT: frozenset({D.ORGANIZATION}),
}
_BLANK = Query()


@dataclass(frozen=True)
class Misfit:
    part: str  # a field of Query
    dimension: Dimension | None = None


def dimensions_of(query: Query) -> frozenset[Dimension]:
    if query.what is What.MEASURE:
        return frozenset(Dimension).intersection(*(MEASURES[measure].dimensions for measure in query.measures))
    return _DIMENSIONS[query.what]


def misfit(query: Query) -> Misfit | None:
    """The first part of the query that cannot be honoured."""
    for part in Query.model_fields:
        if part not in _PARTS[query.what] | {"what"} and getattr(query, part) != getattr(_BLANK, part):
            return Misfit(part)
    supported = dimensions_of(query)
    used = {
        "filters": [each.dimension for each in query.filters],
        "group_by": query.group_by,
        "thresholds": [each.per for each in query.thresholds if query.what is What.MEASURE],
        "per": [query.per] if query.per and query.what is What.MEASURE else [],
    }
    for part, dimensions in used.items():
        if lacking := next((each for each in dimensions if each not in supported), None):
            return Misfit(part, lacking)
    if len(set(query.group_by)) < len(query.group_by) or len(TIME.intersection(query.group_by)) > 1:
        return Misfit("group_by")
    for each in query.filters:
        if each.among and not _can_select(each.among, each.dimension, query):
            return Misfit("filters", each.dimension)
    return _measure_misfit(query) if query.what is What.MEASURE else _other_misfit(query)


def _can_select(inner: Query, dimension: Dimension, outer: Query) -> bool:
    plain = len(inner.measures) == 1 and not inner.versus and not any(each.among for each in inner.filters)
    grouped = inner.group_by == (dimension,) and inner.aggregate is Aggregate.SUM
    return outer.what is inner.what is What.MEASURE and plain and grouped and not misfit(inner)


def _measure_misfit(query: Query) -> Misfit | None:
    entries = [MEASURES[measure] for measure in query.measures]
    if not entries or len({entry.is_balance for entry in entries}) > 1:
        return Misfit("measures")
    over_time = bool(TIME.intersection(query.group_by))
    time_type = Instant if entries[0].is_balance and not over_time else Period
    has_ratio = any(entry.is_ratio for entry in entries)
    counted = query.aggregate in (Aggregate.COUNT, Aggregate.AVERAGE)
    by_days = {each.of for each in query.thresholds} - {Quantity.FIGURE}
    overdue = {Measure.OVERDUE_RECEIVABLES, Measure.OVERDUE_PAYABLES}
    per_time = query.per in TIME or any(each.per in TIME for each in query.thresholds)
    rules = {
        "when": isinstance(query.when, time_type),
        "versus": query.versus is None or isinstance(query.versus, time_type),
        "filters": not ON_AN_ACCOUNT.intersection(query.measures) or bool(query.chosen_codes(D.ACCOUNT)),
        "with_vat": query.with_vat is None or any(entry.has_vat for entry in entries),
        "unit": query.unit is Unit.MONEY or all(entry.has_quantity for entry in entries),
        "aggregate": query.aggregate is Aggregate.SUM or (len(entries) == 1 and not has_ratio),
        "per": (query.per is not None or not counted)
        and (query.per is None or query.aggregate is not Aggregate.SUM)
        and not (per_time and entries[0].is_balance),
        "thresholds": (not by_days or D.AGE in dimensions_of(query))
        and (Quantity.OVERDUE not in by_days or overdue.issuperset(query.measures)),
        "order": query.order not in (Order.GROWTH, Order.DECLINE) or query.versus is not None,
        "group_by": bool(query.group_by) or not (query.order or query.limit or query.offset),
    }
    if query.aggregate is Aggregate.SHARE and not (query.filters_on(query.per) if query.per else query.group_by):
        return Misfit("aggregate")
    return next((Misfit(part) for part, holds in rules.items() if not holds), None)


def _other_misfit(query: Query) -> Misfit | None:
    what = query.what
    needs_account = what in (What.ACCOUNT_CARD, What.ACCOUNT_ANALYSIS)
    one_party = len(query.chosen_ids(D.COUNTERPARTY)) == len(query.filters_on(D.COUNTERPARTY)) == 1
    time_type = Period if what in (*_REPORTS, What.DOCUMENTS, What.OVERVIEW) else Period | Instant
    rules = {
        "when": what is What.ABOUT or isinstance(query.when, time_type),
        "topic": what is not What.ABOUT or query.topic is not None,
        "measures": bool(query.measures) == (query.topic is Topic.DEFINITION),
        "checks": what is not What.CHECK or bool(query.checks),
        "filters": (not needs_account or bool(query.chosen_codes(D.ACCOUNT)))
        and (what is not What.CHAIN or one_party)
        and (what is not What.OVERVIEW or one_party or not query.filters_on(D.COUNTERPARTY)),
        "thresholds": all(each.of is Quantity.FIGURE and each.per is D.DOCUMENT for each in query.thresholds),
        "aggregate": (query.aggregate, query.per) in ((Aggregate.SUM, None), (Aggregate.COUNT, D.DOCUMENT)),
        "order": query.order not in (Order.GROWTH, Order.DECLINE),
    }
    return next((Misfit(part) for part, holds in rules.items() if not holds), None)
