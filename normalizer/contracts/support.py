"""Which queries have an answer. Every query passes here, typed or clicked, so no executor ever ignores a part."""

from dataclasses import dataclass
from types import UnionType

from normalizer.contracts import catalogue
from normalizer.contracts.catalogue import MEASURES, ON_AN_ACCOUNT, Measure
from normalizer.contracts.dimensions import TIME, Dimension
from normalizer.contracts.query import Aggregate, Chain, Instant, Order, Period, Quantity, Query, Topic, Unit, What

D = Dimension
REPORTS = (What.TRIAL_BALANCE, What.ACCOUNT_CARD, What.ACCOUNT_ANALYSIS)
_PAGING = {"limit", "offset"}
_FINDING_ONE = {"lookup", "when", "filters", "thresholds", "order"}
_PARTS: dict[What, set[str]] = {
    What.MEASURE: {
        "measures",
        "when",
        "versus",
        "filters",
        "thresholds",
        "group_by",
        "order",
        "aggregate",
        "per",
        "with_vat",
        "unit",
        *_PAGING,
    },
    What.TRIAL_BALANCE: {"when", "filters", "group_by", *_PAGING},
    What.ACCOUNT_CARD: {"when", "filters", *_PAGING},
    What.ACCOUNT_ANALYSIS: {"when", "filters"},
    What.DOCUMENTS: {"when", "filters", "thresholds", "group_by", "order", "aggregate", "per", *_PAGING},
    What.CHECK: {
        "checks",
        "review",
        "origin",
        "when",
        "versus",
        "filters",
        "thresholds",
        "group_by",
        "order",
        *_PAGING,
    },
    What.DOCUMENT: _FINDING_ONE,
    What.OBJECT: {"filters"},
    What.CHAIN: {"chain", "their_figure", *_FINDING_ONE, *_PAGING},
    What.BRIDGE: {"with_vat", "measures", "when", "versus", "filters", "group_by"},
    What.OVERVIEW: {"when", "filters"},
    What.CHANGES: {"when", "filters", *_PAGING},
    What.ABOUT: {"topic", "subject", "measures", "filters"},
}
_DIMENSIONS: dict[What, frozenset[Dimension]] = {
    **dict.fromkeys(REPORTS, catalogue.REPORT_DIMENSIONS),
    What.DOCUMENTS: catalogue.DOCUMENT_DIMENSIONS,
    What.CHECK: catalogue.CHECK_DIMENSIONS,
    What.DOCUMENT: catalogue.LOOKUP_DIMENSIONS,
    What.OBJECT: frozenset({D.COUNTERPARTY, D.CONTRACT, D.ITEM, D.ORGANIZATION}),
    What.CHAIN: frozenset({D.ORGANIZATION, D.COUNTERPARTY, D.CONTRACT}),
    What.OVERVIEW: frozenset({D.ORGANIZATION, D.COUNTERPARTY}),
    What.CHANGES: frozenset({D.ORGANIZATION, D.COUNTERPARTY}),
    What.ABOUT: frozenset({D.ORGANIZATION}),
}
_EVERY_DIMENSION = frozenset(Dimension)
_LEFT_BLANK = {
    what: {part: blank for part, blank in Query() if part not in {"what", *own}} for what, own in _PARTS.items()
}


@dataclass(frozen=True)
class Misfit:
    part: str  # a field of Query
    dimension: Dimension | None = None


def dimensions_of(query: Query) -> frozenset[Dimension]:
    if query.what is What.CHAIN and query.chain is Chain.DEAL:
        return catalogue.LOOKUP_DIMENSIONS
    if query.what in (What.MEASURE, What.BRIDGE):
        return _EVERY_DIMENSION.intersection(*(MEASURES[measure].dimensions for measure in query.measures))
    return _DIMENSIONS[query.what]


def misfit(query: Query) -> Misfit | None:
    """The first part of the query that cannot be honoured."""
    for part, blank in _LEFT_BLANK[query.what].items():
        if getattr(query, part) != blank:
            return Misfit(part)
    if query.subject or query.topic is Topic.VERIFY:
        is_bare = query.topic is Topic.VERIFY and not query.measures and not query.filters
        return misfit(query.counted) if is_bare and query.counted.what is not What.ABOUT else Misfit("subject")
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
    finds_one = what is What.DOCUMENT or (what is What.CHAIN and query.chain is Chain.DEAL)
    only_in_chains = query.lookup or query.thresholds or query.order
    sums = all(each.of is Quantity.FIGURE and each.per is D.DOCUMENT for each in query.thresholds)
    rules = {
        "when": what in (What.ABOUT, What.OBJECT) or isinstance(query.when, _time_type(query)),
        "versus": query.versus is None or type(query.versus) is type(query.when),
        "topic": what is not What.ABOUT or query.topic is not None,
        "measures": bool(query.measures) == (query.topic is Topic.DEFINITION or what is What.BRIDGE),
        "checks": what is not What.CHECK or bool(query.checks) != bool(query.review),
        "their_figure": (query.their_figure is not None) == (query.chain is Chain.GAP),
        "lookup": what is not What.CHAIN or finds_one or not only_in_chains,
        "filters": _has_its_filters(query),
        "limit": not finds_one or (query.limit in (None, 1) and not query.offset),
        "thresholds": sums
        or (what is What.CHECK and all(each.of is not Quantity.OVERDUE for each in query.thresholds)),
        "aggregate": (query.aggregate, query.per) in ((Aggregate.SUM, None), (Aggregate.COUNT, D.DOCUMENT)),
        "order": query.order not in (Order.GROWTH, Order.DECLINE),
        "group_by": what not in (What.CHECK, What.BRIDGE) or len(query.group_by) <= 1,
    }
    return next((Misfit(part) for part, holds in rules.items() if not holds), None)


def is_ratio(query: Query) -> bool:
    return any(MEASURES[measure].is_ratio for measure in query.measures)


def is_balance(query: Query) -> bool:
    """Whether the query is about an instant when it names no dates."""
    if query.what in (What.MEASURE, What.BRIDGE):
        return all(MEASURES[measure].is_balance for measure in query.measures)
    at_an_instant = query.chain in (Chain.EXPLAIN, Chain.GAP, Chain.SET_OFFS)
    return query.what is What.CHECK or (query.what is What.CHAIN and at_an_instant)


def _time_type(query: Query) -> type | UnionType:
    if query.what is What.CHECK:
        return Period | Instant  # a period is reviewed: what stands at its end, and what happened in it
    return Instant if is_balance(query) else Period


def _has_its_filters(query: Query) -> bool:
    one_party = len(query.chosen_ids(D.COUNTERPARTY)) == len(query.filters_on(D.COUNTERPARTY)) == 1
    match query.what:
        case What.ACCOUNT_CARD | What.ACCOUNT_ANALYSIS:
            return bool(query.chosen_codes(D.ACCOUNT))
        case What.CHAIN:
            return one_party or query.chain not in (Chain.EXPLAIN, Chain.HISTORY, Chain.GAP)
        case What.OVERVIEW:
            return one_party or not query.filters_on(D.COUNTERPARTY)
        case What.OBJECT:
            return len(query.filters) == len(query.entity_ids()) == 1 and not query.filters[0].exclude
    return True
