"""How a figure is counted: thresholds, VAT, money or units, and sum, count, average or share."""

from collections.abc import Collection
from typing import Any

from normalizer.assembly.filtering import overlaid
from normalizer.assembly.rows import EVENTS, SERIES, default_rows, dimension_of
from normalizer.assembly.unfit import Unfit
from normalizer.context import Context
from normalizer.contracts import MEASURES, TIME, Aggregate, Dimension, Measure, Quantity, Query, Threshold, Unit
from normalizer.contracts.support import dimensions_of, is_balance, is_ratio
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.terms import Mode, Term

D = Dimension
_RATES = {"average_month": D.MONTH, "average_day": D.DAY}
_OVERDUE = frozenset({Measure.OVERDUE_RECEIVABLES, Measure.OVERDUE_PAYABLES})
_IN_MONEY = ("money", "revenue", "cost", "spend", "turnover", "expense", "price", "earn")


def with_amounts(
    query: Query, request: Request, reading: Reading, supported: Collection[Dimension], context: Context
) -> Query:
    if request.limits:
        query = query.but(thresholds=_thresholds(request, query, default_rows(reading, supported)))
    query = _with_vat(query, request, reading)
    query = query.but(unit=_unit(request, query), **_aggregate(request, query, supported))
    return _in_named_unit(query, request.unit, context) if request.unit else query


def _thresholds(request: Request, query: Query, fallback: Dimension | None) -> tuple[Threshold, ...]:
    counted = [dimension_of(term, list(D)) for term in request.in_mode(Mode.COUNTED)]
    groups = sorted(query.group_by, key=lambda each: each in TIME) if query.measures else []
    per = next((each for each in (*counted, *groups, fallback) if each), D.DOCUMENT)
    is_broken_down = any(term.preposition == "по" for term in request.in_mode(Mode.GROUPED))
    if request.has_exact_sum and not (is_broken_down or request.times or query.when or is_balance(query)):
        per = D.DOCUMENT  # «кому платили ровно 5 000» is not about anybody's total for all time
    result = []
    for limit in request.limits:
        is_percentage = any(MEASURES[measure].is_ratio and not MEASURES[measure].has_vat for measure in query.measures)
        if request.says("grow", "fall") or (limit.unit == "in_percent" and not is_percentage):
            raise Unfit("thresholds")
        of = Quantity.OVERDUE if limit.of is Quantity.AGE and _OVERDUE.intersection(query.measures) else limit.of
        result.append(
            Threshold(of=of, op=limit.op, value=limit.value, per=per if of is Quantity.FIGURE else D.DOCUMENT)
        )
    if any(
        low.op[0] == ">" and high.op[0] == "<" and low.of is high.of and low.value > high.value
        for low in result
        for high in result
    ):
        raise Unfit("thresholds")  # «больше 100 тысяч и меньше 200»: nothing can be both
    return tuple(result)


def _with_vat(query: Query, request: Request, reading: Reading) -> Query:
    if not request.says("with_vat", "without_vat"):
        return query
    if query.measures and D.TAX in dimensions_of(query) and not request.says("with_vat"):  # «налоги без НДС»
        return query.but(filters=overlaid(query.filters, {(D.TAX, True): ["vat"]}))
    # The default gives both figures.
    wanted = None if request.says("with_vat") and request.says("without_vat") else request.says("with_vat")
    # «Долг с НДС» and «запасы без НДС» only repeat the figure's definition.
    is_fixed = not any(MEASURES[measure].has_vat for measure in query.measures)
    agrees = is_fixed and "vat" in (reading.includes if wanted else reading.excludes)
    return query.but(with_vat=None if agrees else wanted)


def _is_of_goods(request: Request, query: Query) -> bool:
    return request.has("goods") or bool(query.chosen_ids(D.ITEM) or query.chosen_ids(D.ITEM_GROUP))


def _unit(request: Request, query: Query) -> Unit:
    entries = [MEASURES[measure] for measure in query.measures]
    is_price = any(entry.is_ratio and entry.has_vat for entry in entries)
    if not entries or is_price or request.in_mode(Mode.COUNTED):
        return Unit.MONEY
    if request.unit and request.has("cost") and not request.unit.preposition and not request.says("and"):
        raise Unfit("unit", request.unit)  # «себестоимость килограмма» is neither the cost nor the kilograms
    has_quantity = all(entry.has_quantity for entry in entries)
    in_money = request.says("in_money", "and_sum", "with_vat", "without_vat") or request.has(*_IN_MONEY)
    in_money |= request.has("bring") and not request.concepts["bring"].tokens[0].is_any("делать", "сделать")
    in_units = request.says("in_units") or request.unit or any(limit.unit == "in_units" for limit in request.limits)
    if in_units or (request.says("count") and has_quantity and _is_of_goods(request, query)):
        return Unit.BOTH if in_money and request.says("and", "and_sum") else Unit.QUANTITY
    if in_money or not has_quantity:
        return Unit.MONEY
    names_item = any(
        D.ITEM in (match.dimension for match in term.value.matches)
        for term in request.names
        if term.mode is not Mode.EXCLUDED
    )
    if names_item and query.chosen_ids(D.ITEM) and (is_balance(query) or request.says("how_much")):
        return Unit.QUANTITY
    lists_stock = is_balance(query) and query.group_by == (D.ITEM,) and not query.order and not request.limits
    return Unit.BOTH if lists_stock and query.unit is Unit.MONEY else query.unit


def _in_named_unit(query: Query, said: Term, context: Context) -> Query:
    named = [context.names[id_] for id_ in query.chosen_ids(D.ITEM)]
    fitting = [
        item for item in named or context.names.of(D.ITEM) if item.unit is None or _same_unit(item.unit, said.value)
    ]
    if not fitting and said.value == "пач":  # books seldom keep «пачка» apart from «упаковка»
        return _in_named_unit(query, said.but(value="упак"), context)
    if not fitting:
        raise Unfit("unit_name", said)
    if named:
        return query.but(filters=overlaid(query.filters, {(D.ITEM, False): [item.id for item in fitting]}))
    units = sorted({item.unit for item in fitting if item.unit})
    return query.but(filters=overlaid(query.filters, {(D.UNIT, False): units or [said.value]}))


def _same_unit(kept: str, asked: str) -> bool:
    short = kept.lower().replace("пог.", "").strip(" .")
    is_shortened = (
        short.isalpha() and min(len(short), len(asked)) > 1 and (short.startswith(asked) or asked.startswith(short))
    )
    return short == asked or is_shortened


def _aggregate(request: Request, query: Query, supported: Collection[Dimension]) -> dict[str, Any]:
    if counted := request.in_mode(Mode.COUNTED):
        per = dimension_of(counted[0], {*supported, *([] if query.measures else [D.DOCUMENT])})
        if per is None:
            raise Unfit(lexicon().stands_for[counted[0].kind][0], counted[0])
        return {"aggregate": Aggregate.COUNT, "per": per}
    counts_papers = not query.measures and request.says("in_units", "how_much") and not request.says("in_money")
    if (request.says("count") or counts_papers) and not _is_of_goods(request, query):
        return {"aggregate": Aggregate.COUNT, "per": D.DOCUMENT}
    if request.says("average", *_RATES) and not is_ratio(query) and query.aggregate is not Aggregate.AVERAGE:
        return {"aggregate": Aggregate.AVERAGE, "per": _average_per(request, supported)}
    is_change = request.says("grow", "fall", "compare", "more", "less") or any(each.is_base for each in request.times)
    if request.says("share") or (request.says("in_percent") and not is_ratio(query) and not is_change):
        return {"aggregate": Aggregate.SHARE, "per": _share_of(query)}
    return {}


def average_noun(request: Request) -> Term | None:
    """«В среднем в месяц», «на клиента»."""
    nouns = (term for term in request.concepts.values() if term.group == "dimension" and term.mode is Mode.PLAIN)
    per = (term for term in nouns if term.preposition in ("в", "за", "на", "с") and term.can_be("sing"))
    return next(per, None) if request.says("average") else None


def _average_per(request: Request, supported: Collection[Dimension]) -> Dimension:
    rates = [dimension for word, dimension in (_RATES | SERIES).items() if request.says(word)]
    noun = average_noun(request)
    if per := next(iter(rates), None) or (noun and dimension_of(noun, supported)):
        return per
    events = [term for term in request.concepts.values() if term.kind in (*EVENTS, *lexicon().documents)]
    if not any(term.tokens[0].word.likely("NOUN") or term.kind == "waybill" for term in events):
        raise Unfit("per")
    return D.DOCUMENT


def _share_of(query: Query) -> Dimension | None:
    parts = list(
        dict.fromkeys(each.dimension for each in query.filters if each.dimension not in (D.ACCOUNT, D.CORR_ACCOUNT))
    )
    if query.group_by and not TIME.issuperset(query.group_by) and query.group_by[0] not in parts:
        return None
    parts = [each for each in parts if each is not D.ORGANIZATION] or parts
    if len(parts) != 1:
        raise Unfit("aggregate")
    return parts[0]
