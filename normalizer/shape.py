"""How the figure is laid out: grouping, order, top, thresholds, aggregate and unit."""

from collections.abc import Collection, Sequence
from typing import Any

from normalizer.contracts import MEASURES, TIME, Aggregate, Dimension, Measure, Order, Quantity, Query, Threshold, Unit
from normalizer.lexicon import Reading, lexicon
from normalizer.request import Request
from normalizer.terms import Mode, Term, kind_at

D = Dimension
_SERIES = {"daily": D.DAY, "weekly": D.WEEK, "monthly": D.MONTH, "quarterly": D.QUARTER, "yearly": D.YEAR}
_RATES = {"average_month": D.MONTH, "average_day": D.DAY}
_EVENTS = ("pay", "in", "out", "sale", "buy", "supply", "return", "write_off")
_OVERDUE = (Measure.OVERDUE_RECEIVABLES, Measure.OVERDUE_PAYABLES)
_DEFAULT_TOP = 10
_SHORT_SERIES_DAYS = 45


class Unfit(Exception):
    """A part of the request that this reading cannot honour."""

    def __init__(self, part: str, term: Term | None = None) -> None:
        super().__init__(part)
        self.part, self.term = part, term


def dimension_of(term: Term, supported: Collection[Dimension]) -> Dimension | None:
    return next((each for each in lexicon().stands_for.get(term.kind, ()) if each in supported), None)


def row_terms(request: Request) -> list[Term]:
    """The nouns that name the rows: those bound as a grouping, and the one that is ranked or listed."""
    stands_for, terms = lexicon().stands_for, request.terms
    grouped = request.in_mode(Mode.GROUPED)
    asked = [term for term in terms if term.kind in ("who", "whom")][:1]
    nouns = [term for term in terms if term.kind in stands_for and term.group != "grammar" and term.mode is Mode.PLAIN]
    if grouped or asked or request.in_mode(Mode.COUNTED):
        return sorted([*grouped, *asked], key=terms.index)
    if request.says("average"):
        return []
    bare = [term for term in nouns if term.preposition is None and (term.can_be("nomn") or not term.can_be("datv"))]
    if request.is_ranked or request.says("last", "first"):
        bare.sort(key=lambda term: term.group == "subject")
        return [] if _picks_event(request) else bare[:1]
    if request.says("list", "apart") or request.limits:
        is_leading = [
            term
            for term in bare
            if term.group == "dimension" and (term.can_be("nomn") or kind_at(terms, terms.index(term) - 1) == "list")
        ]
        return (is_leading or [term for term in nouns if term.kind == "firm"])[:1]
    documents = ("document", "payment_document", *(["sale_document"] if request.says("show") else []))
    return [term for term in bare if term.kind in documents and term.can_be("nomn", "plur")][:1]


def _picks_event(request: Request) -> bool:
    """«Самая крупная оплата покупателя» ranks payments, not customers."""
    terms = request.terms
    return any(
        term.kind in _EVENTS
        and term.tokens[0].word.likely("NOUN")
        and term.preposition is None
        and kind_at(terms, index - 1) in ("most", "least", "last", "first")
        for index, term in enumerate(terms)
    )


def shaped(query: Query, request: Request, reading: Reading, supported: Collection[Dimension]) -> Query:
    rows = row_terms(request)
    groups = _groups(request, rows, query, supported)
    is_balance = any(MEASURES[measure].is_balance for measure in query.measures)
    fallback = reading.rows or (D.DOCUMENT if D.DOCUMENT in supported else None)
    if not query.measures:  # a list of documents, a card or an ОСВ has its own rows
        fallback, groups = None, [each for each in groups if each is not D.DOCUMENT]
    order = _order(request, rows)
    if order in (Order.LATEST, Order.EARLIEST) and query.measures and not TIME.intersection(groups):
        if is_balance:
            raise Unfit("order")
        groups = [D.DOCUMENT]
    groups = groups or _implied_groups(request, query, reading, fallback, supported, is_ordered=order is not None)
    changes: dict[str, Any] = {"group_by": tuple(groups)}
    if order:
        changes |= {"order": order, "limit": _top(request, rows, query, order)}
    elif groups != list(query.group_by):
        changes |= {"order": None, "limit": None}
    if request.limits:
        changes["thresholds"] = _thresholds(request, query, groups, fallback, is_balance)
    if request.says("with_vat", "without_vat") and not (request.says("with_vat") and request.says("without_vat")):
        changes["with_vat"] = request.says("with_vat")
    query = query.but(**changes)
    return query.but(unit=_unit(request, query), **_aggregate(request, query, supported))


def _groups(request: Request, rows: Sequence[Term], query: Query, supported: Collection[Dimension]) -> list[Dimension]:
    groups = []
    for term in rows:
        if dimension := dimension_of(term, supported):
            groups.append(dimension)
        elif (
            term.kind not in lexicon().values
            and (query.measures or term.group == "dimension")
            and term.kind != "document"
        ):
            raise Unfit(lexicon().stands_for[term.kind][0], term)
    groups += [dimension for word, dimension in _SERIES.items() if request.says(word) and not request.says("average")]
    if "aging" in request.concepts:
        groups.append(D.AGE)
    if request.says("trend") and not TIME.intersection(groups):
        spans = [(each.last - each.first).days for each in request.times if each.first]
        groups.append(D.DAY if spans and max(spans) <= _SHORT_SERIES_DAYS else D.MONTH)
    return list(dict.fromkeys(groups))


def _implied_groups(
    request: Request,
    query: Query,
    reading: Reading,
    fallback: Dimension | None,
    supported: Collection[Dimension],
    is_ordered: bool,
) -> list[Dimension]:
    """The rows that a question wants without naming them."""
    if request.in_mode(Mode.COUNTED) or request.says("average", "count", *_RATES):
        return []
    several = [each.dimension for each in query.filters if not each.exclude and len(each.ids) + len(each.codes) > 1]
    listed = [
        each for each in several if each in supported and each not in (D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT_KIND)
    ]
    if listed and not request.says("together") and query.measures and (is_ordered or not query.group_by):
        return listed[:1]
    if query.group_by and not request.says("made_of", "list", "together"):
        return list(query.group_by)
    if query.measures and D.ACCOUNT not in {
        each.dimension for each in query.filters if each.codes not in (("41",), ("10",))
    }:
        for term in request.terms:
            is_named = query.chosen_ids(dimension) if (dimension := dimension_of(term, supported)) else True
            if term.kind in ("what", "where_to", "where") and dimension and not is_named:
                return [dimension]
    by_figure = any(limit.of is Quantity.FIGURE for limit in request.limits)
    wants_rows = is_ordered or by_figure or request.says("list", "breakdown", "made_of", "apart", "when")
    if wants_rows and fallback:
        is_named = query.chosen_ids(fallback) and D.DOCUMENT in supported
        return [D.DOCUMENT if is_named else fallback]
    default = reading.group or (reading.shown if request.says("show") else None)
    return [default] if default and not query.chosen_ids(default) and not request.says("together") else []


def _order(request: Request, rows: Sequence[Term]) -> Order | None:
    if (
        request.says("grow", "fall")
        and not (request.says("grow") and request.says("fall"))
        and (rows or request.is_ranked)
    ):
        return Order.GROWTH if request.says("grow") else Order.DECLINE
    if request.is_ranked:
        return Order.SMALLEST if request.says("least", "less", "ascending") else Order.LARGEST
    if (
        request.says("first")
        and rows
        and rows[0].kind in ("customer", "supplier", "party", "goods", "item")
        and request.top
    ):
        return Order.LARGEST
    if request.says("last", "first"):
        return Order.LATEST if request.says("last") else Order.EARLIEST
    return None


def _top(request: Request, rows: Sequence[Term], query: Query, order: Order) -> int | None:
    if request.top:
        return request.top
    if request.says("descending", "ascending") or (order in (Order.GROWTH, Order.DECLINE) and not request.is_ranked):
        return None
    picking = [term for term in request.terms if term.kind in ("most", "least", "last", "first")]
    adjectives = [token.word for term in picking for token in term.tokens if token.word.likely("ADJF", "NOUN")]
    nouns = [term for term in rows if term.group != "grammar"]
    if nouns:
        is_one = not nouns[0].is_plural or (nouns[0].can_be("nomn", "sing") and not nouns[0].can_be("gent", "plur"))
    else:
        is_one = bool(adjectives) and not any(word.likely("plur") for word in adjectives)
    return 1 if is_one and not request.says("top") else query.limit or _DEFAULT_TOP


def _thresholds(
    request: Request, query: Query, groups: Sequence[Dimension], fallback: Dimension | None, is_balance: bool
) -> tuple[Threshold, ...]:
    is_ratio = any(MEASURES[measure].is_ratio for measure in query.measures)
    per = next((each for each in groups if each not in TIME), None) or next(iter(groups), fallback or D.DOCUMENT)
    result = []
    for limit in request.limits:
        if limit.unit == "in_percent" and not is_ratio:
            raise Unfit("thresholds")
        of = Quantity.OVERDUE if limit.of is Quantity.AGE and set(_OVERDUE) & set(query.measures) else limit.of
        result.append(
            Threshold(of=of, op=limit.op, value=limit.value, per=per if of is Quantity.FIGURE else D.DOCUMENT)
        )
    counted = [dimension for term in request.in_mode(Mode.COUNTED) if (dimension := dimension_of(term, list(D)))]
    return tuple(each.but(per=counted[0]) if counted and each.of is Quantity.FIGURE else each for each in result)


def _unit(request: Request, query: Query) -> Unit:
    has_quantity = bool(query.measures) and all(MEASURES[measure].has_quantity for measure in query.measures)
    is_price = any(MEASURES[measure].is_ratio and MEASURES[measure].has_vat for measure in query.measures)
    in_money = request.says("in_money", "with_vat", "without_vat") or not {
        "money",
        "revenue",
        "cost",
        "spend",
        "turnover",
    }.isdisjoint(request.concepts)
    limited = {limit.unit for limit in request.limits}
    in_units = request.says("in_units") or request.unit is not None or "in_units" in limited
    if in_units and (is_price or request.in_mode(Mode.COUNTED) or not query.measures):
        return Unit.MONEY
    if in_units or (request.says("count") and has_quantity and _is_of_goods(request, query)):
        return Unit.BOTH if in_money and request.says("and") else Unit.QUANTITY
    if in_money or not has_quantity:
        return Unit.MONEY
    is_stock = MEASURES[query.measures[0]].is_balance
    named_now = any(
        term.value.matches[0].dimension is D.ITEM and term.mode is not Mode.EXCLUDED for term in request.names
    )
    if named_now and query.chosen_ids(D.ITEM) and (is_stock or request.says("how_much")):
        return Unit.QUANTITY
    if query.unit is Unit.MONEY and query.group_by == (D.ITEM,) and not query.order and not request.limits and is_stock:
        return Unit.BOTH
    return query.unit


def _is_of_goods(request: Request, query: Query) -> bool:
    return "goods" in request.concepts or bool(query.chosen_ids(D.ITEM) or query.chosen_ids(D.ITEM_GROUP))


def _aggregate(request: Request, query: Query, supported: Collection[Dimension]) -> dict[str, Any]:
    is_ratio = any(MEASURES[measure].is_ratio for measure in query.measures)
    if counted := request.in_mode(Mode.COUNTED):
        per = dimension_of(counted[0], {*supported, *([] if query.measures else [D.DOCUMENT])})
        if per is None:
            raise Unfit(lexicon().stands_for[counted[0].kind][0], counted[0])
        return {"aggregate": Aggregate.COUNT, "per": per}
    if request.says("count") and not _is_of_goods(request, query):
        return {"aggregate": Aggregate.COUNT, "per": D.DOCUMENT}
    if request.says("average", *_RATES) and not is_ratio and query.aggregate is not Aggregate.AVERAGE:
        return {"aggregate": Aggregate.AVERAGE, "per": _average_per(request, supported)}
    if request.says("share") or (
        request.says("in_percent") and not is_ratio and not request.says("grow", "fall", "compare", "more", "less")
    ):
        return {"aggregate": Aggregate.SHARE, "per": _share_of(request, query)}
    return {}


def average_noun(request: Request) -> Term | None:
    """«В среднем в месяц», «на клиента»."""
    nouns = (term for term in request.terms if term.group == "dimension" and term.mode is Mode.PLAIN)
    return (
        next((term for term in nouns if not term.is_plural or term.kind in TIME or term.preposition == "на"), None)
        if request.says("average")
        else None
    )


def _average_per(request: Request, supported: Collection[Dimension]) -> Dimension:
    rates = [dimension for word, dimension in (_RATES | _SERIES).items() if request.says(word)]
    noun = average_noun(request)
    per = next(iter(rates), None) or (noun and noun.preposition and dimension_of(noun, supported))
    events = [
        term
        for term in request.concepts.values()
        if term.kind in (*_EVENTS, "sale_document", "payment_document", "document")
    ]
    if not per and not any(term.tokens[0].word.likely("NOUN") for term in events):
        raise Unfit("per")
    return per or D.DOCUMENT


def _share_of(request: Request, query: Query) -> Dimension | None:
    parts = list(
        dict.fromkeys(each.dimension for each in query.filters if each.dimension not in (D.ACCOUNT, D.CORR_ACCOUNT))
    )
    if query.group_by and not TIME.issuperset(query.group_by) and query.group_by[0] not in parts:
        return None
    parts = [each for each in parts if each is not D.ORGANIZATION] or parts
    if len(parts) != 1:
        raise Unfit("aggregate")
    return parts[0]
