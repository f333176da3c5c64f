"""The rows of an answer: what they are, in which order, and how many."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from normalizer.assembly.unfit import Unfit
from normalizer.contracts import TIME, Dimension, Order, Quantity, Query, What
from normalizer.contracts.support import is_balance, is_ratio
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.terms import NAME, Mode, Term, kind_at

D = Dimension
SERIES = {"daily": D.DAY, "weekly": D.WEEK, "monthly": D.MONTH, "quarterly": D.QUARTER, "yearly": D.YEAR}
EVENTS = ("pay", "in", "out", "sale", "buy", "supply", "return", "write_off")
_PICKING = ("most", "least", "last", "first")
_NOT_LISTED = (D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT_KIND)
_DEFAULT_TOP = 10
_SHORT_SERIES_DAYS = 45


def dimension_of(term: Term, supported: Collection[Dimension]) -> Dimension | None:
    return next((each for each in lexicon().stands_for.get(term.kind, ()) if each in supported), None)


def row_terms(request: Request) -> list[Term]:
    """The nouns that name the rows: those bound as a grouping, and the one that is ranked or listed."""
    terms = request.terms
    grouped = request.in_mode(Mode.GROUPED)
    asked = [term for term in terms if term.kind in ("who", "whom")][:1]
    if request.in_mode(Mode.COUNTED) or (request.is_ranked and _picks_one_event(request)):
        return grouped
    if grouped or asked:
        return sorted([*grouped, *asked], key=terms.index)
    nouns = [term for term in _first_mentions(request) if term.kind in lexicon().stands_for and term.mode is Mode.PLAIN]
    bare = [
        term
        for term in nouns
        if term.preposition in (None, "среди", "из") and (term.can_be("nomn") or not term.can_be("datv"))
    ]
    if request.is_ranked or request.says("last", "first"):
        return [] if _picks_event(request) else sorted(bare, key=lambda term: term.group == "subject")[:1]
    if request.says("average"):
        return []
    leading = [term for term in bare if term.group == "dimension" and term.is_plural and _is_asked_for(term, terms)]
    if request.says("list", "apart", "grow", "fall") or request.limits or request.has("loss", "profit", "minus"):
        return (leading or [term for term in nouns if term.kind == "firm"])[:1]
    is_shown = request.says("show", "find") and not request.says(*SERIES)
    listed = ("document", "waybill", "payment_document", *(["sale_document"] if is_shown else []))
    people = ("customer", "supplier", "party") if request.says("list", "show") else ()
    return [
        term for term in bare if term.kind in (*listed, *people) and term.can_be("plur") and _is_asked_for(term, terms)
    ][:1]


def _first_mentions(request: Request) -> list[Term]:
    """In «топ товаров, только товары» the second mention filters, and the first still names the rows."""
    plain = {term.kind: term for term in reversed(request.terms) if term.mode is Mode.PLAIN}
    return [plain.get(kind, term) if term.mode is Mode.ONLY else term for kind, term in request.concepts.items()]


def _is_asked_for(noun: Term, terms: Sequence[Term]) -> bool:
    place = terms.index(noun) if noun in terms else 0
    return noun.can_be("nomn") or kind_at(terms, place - 1) in ("list", "show", "asking", "find")


def _picks_event(request: Request) -> bool:
    """«Самая крупная оплата покупателя» ranks payments, not customers."""
    terms = request.terms
    return any(
        term.kind in EVENTS
        and term.tokens[0].word.likely("NOUN")
        and not term.preposition
        and not any(token.word.likely("NOUN") for token in term.absorbed)  # «лидеры по объёму закупок»
        for index, term in enumerate(terms)
        if kind_at(terms, index - 1) in _PICKING and not terms[index - 1].tokens[0].word.likely("NOUN")
    )


def _picks_one_event(request: Request) -> bool:
    """«Самый большой платёж кому ушёл?» asks whose that one is."""
    return kind_at(request.terms, 0) == "most" and _picks_event(request)


def default_rows(reading: Reading, supported: Collection[Dimension]) -> Dimension | None:
    return reading.rows or (D.DOCUMENT if D.DOCUMENT in supported else None)


def with_rows(query: Query, request: Request, reading: Reading, supported: Collection[Dimension]) -> Query:
    rows = row_terms(request)
    order = order_of(request, rows)
    if (
        order is Order.EARLIEST
        and request.top
        and query.group_by
        and not {D.DOCUMENT, *TIME}.intersection(query.group_by)
    ):
        order = query.order or Order.LARGEST  # «первую пятёрку» of the table that is shown
    groups = _named_groups(request, query, rows, supported)
    if len(groups) > 1:  # one chosen article makes no rows of its own
        groups = [each for each in groups if len(query.chosen_ids(each)) != 1] or groups
    if query.what is not What.MEASURE:  # a list of documents, a card or an ОСВ has rows of its own
        asks_who = {D.COUNTERPARTY} if query.what is not What.TRIAL_BALANCE and request.says("who", "whom") else set()
        of_analysis = {D.ACCOUNT, D.CORR_ACCOUNT, D.BANK_ACCOUNT} if query.what is What.ACCOUNT_ANALYSIS else set()
        groups = [each for each in groups if each not in {D.DOCUMENT, *asks_who, *of_analysis}] or list(query.group_by)
    elif order in (Order.LATEST, Order.EARLIEST) and not TIME.intersection(groups):
        if is_balance(query):
            raise Unfit("order")
        groups = [D.DOCUMENT]
    elif not groups:
        if order and is_balance(query) and (request.says("when") or any(each.edge is None for each in request.times)):
            raise Unfit("order")  # «самый большой долг за год» is a peak over time
        groups = _implied_groups(request, query, reading, supported, is_ordered=order is not None)
    if request.says("each") and query.measures and not (groups or request.limits or request.says("average")):
        raise Unfit("group_by")
    if order:
        return query.but(group_by=tuple(groups), order=order, limit=_top(request, rows, query, order))
    return query if tuple(groups) == query.group_by else query.but(group_by=tuple(groups), order=None, limit=None)


def _named_groups(
    request: Request, query: Query, rows: Sequence[Term], supported: Collection[Dimension]
) -> list[Dimension]:
    groups = []
    for term in rows:
        if dimension := dimension_of(term, supported):
            groups.append(dimension)
        elif (term.kind not in lexicon().values or term.kind == "goods") and (
            D.DOCUMENT_KIND not in supported or term.kind not in lexicon().documents
        ):
            raise Unfit(lexicon().stands_for[term.kind][0], term)
    if D.ITEM in groups and request.has("goods") and request.has("services"):
        groups[groups.index(D.ITEM)] = D.ITEM_KIND  # «по товарам и по услугам»
        groups = [each for each in groups if each is not D.ITEM]
    if is_ratio(query) or not request.says("average"):  # a price is an average already
        groups += [dimension for word, dimension in SERIES.items() if request.says(word)]
    if (
        any(term.kind == "analysis" and term.preposition == "по" for term in request.terms)
        and D.CORR_ACCOUNT in supported
    ):
        groups.append(D.CORR_ACCOUNT)
    if request.has("aging"):
        groups.append(D.AGE)
    if request.says("trend") and not TIME.intersection(groups):
        lengths = [(each.last - each.first).days for each in request.times if each.first]
        groups.append(D.DAY if lengths and max(lengths) <= _SHORT_SERIES_DAYS else D.MONTH)
    return list(dict.fromkeys(groups))


def _implied_groups(
    request: Request, query: Query, reading: Reading, supported: Collection[Dimension], is_ordered: bool
) -> list[Dimension]:
    """The rows that a question wants without naming them."""
    is_of_several = query.chosen_ids(D.ITEM_GROUP) or len(query.chosen_ids(D.ITEM)) > 1
    if (
        is_of_several
        and D.ITEM in supported
        and any(a.kind == "each" and b.kind == NAME for a, b in pairwise(request.terms))
    ):
        return [D.ITEM]  # «по каждой позиции чая»
    if request.in_mode(Mode.COUNTED) or request.says("average", "count", "average_month", "average_day"):
        return []
    if request.says("when", "details") or (
        request.says("find") and D.DOCUMENT in supported and not is_balance(query) and not is_ordered
    ):
        if D.DOCUMENT not in supported:
            raise Unfit(D.DOCUMENT)
        return [D.DOCUMENT]
    several = [each for each in query.filters if not each.exclude and len(each.ids) + len(each.codes) > 1]
    listed: list[Dimension] = [each.dimension for each in several if each.dimension not in _NOT_LISTED]
    if listed and not request.says("together", "share") and (is_ordered or not query.group_by):
        return listed[:1]
    is_summed = request.says("together") and not any(term.kind == "firm" for term in request.terms)
    if query.group_by and not (request.says("made_of", "list") or is_summed):
        return list(query.group_by)
    if asked := _asked_dimension(request, query, supported):
        return [asked]
    if (
        request.says("apart", "each")
        and not request.limits
        and D.COUNTERPARTY in supported
        and _is_of_several_parties(request)
    ):
        return [D.COUNTERPARTY]
    if is_ordered and query.chosen_ids(D.ITEM_GROUP) and not _picks_event(request) and D.ITEM in supported:
        return [D.ITEM]  # «какой кофе идёт лучше всего»
    fallback = default_rows(reading, supported)
    by_figure = any(limit.of is Quantity.FIGURE for limit in request.limits)
    if fallback and (is_ordered or by_figure or request.says("list", "breakdown", "made_of", "apart", "define")):
        return [D.DOCUMENT if query.chosen_ids(fallback) and D.DOCUMENT in supported else fallback]
    if request.says("together", "share", "in_percent"):
        return []
    default = reading.group or (fallback if request.limits else reading.shown if request.says("show") else None)
    return [default] if default and not query.chosen_ids(default) else []


def _is_of_several_parties(request: Request) -> bool:
    """«Продажи предпринимателям, по каждому отдельно»."""
    kinds = ("customer", "supplier", "party", "sole_trader", "company", "individual")
    return any(request.concepts[kind].is_plural for kind in kinds if kind in request.concepts)


def _asked_dimension(request: Request, query: Query, supported: Collection[Dimension]) -> Dimension | None:
    """«Что брали», «куда ушло». An account has so many analytics that «что» names none of them."""
    if D.CORR_ACCOUNT in supported or (D.ACCOUNT in supported and D.ITEM_KIND not in supported):
        return None
    asked = (dimension_of(term, supported) for term in request.terms if term.kind in ("what", "where_to", "where"))
    return next((each for each in asked if each and not query.chosen_ids(each)), None)


def order_of(request: Request, rows: Sequence[Term]) -> Order | None:
    is_listed = any(term.kind in ("and", "but") for term in request.terms[1:])
    if request.words >= {"first", "last"} or (request.words >= {"most", "least"} and is_listed):
        raise Unfit("order")
    if request.says("grow") != request.says("fall") and (rows or request.is_ranked) and not request.has("why"):
        return Order.GROWTH if request.says("grow") else Order.DECLINE
    if request.is_ranked and any(
        term.kind == "more" and term.tokens[0].is_any("=дольше", "=старше") for term in request.terms
    ):
        raise Unfit("order")  # rows are ranked by their figure, never by age
    if request.is_ranked:
        return Order.SMALLEST if request.says("least", "less", "ascending") else Order.LARGEST
    is_of_things = bool(rows) and rows[0].kind in ("customer", "supplier", "party", "goods", "item", "who", "whom")
    if request.says("first") and is_of_things and request.top:
        return Order.LARGEST
    if request.says("last", "first"):
        return Order.LATEST if request.says("last") else Order.EARLIEST
    return None


def _top(request: Request, rows: Sequence[Term], query: Query, order: Order) -> int | None:
    if request.top:
        return request.top
    if request.says("descending", "ascending") or request.limits or not (request.is_ranked or request.says(*_PICKING)):
        return None
    if any(term.kind == "most" and term.tokens[-1].form == "один" for term in request.terms):
        return 1  # «должник номер один»
    words = [token.word for term in request.terms if term.kind in _PICKING for token in term.tokens]
    adjectives = [word for word in words if word.likely("ADJF") and not word.likely("Apro")]
    nouns = [term for term in rows if term.group != "grammar"]
    if not nouns and query.limit and query.order in (Order.LARGEST, Order.SMALLEST):
        return query.limit  # «а с самой низкой?» turns the same top round
    named = [name for word, name in pairwise(request.terms) if word.kind == "which" and name.kind == NAME]
    nouns = nouns or named
    if nouns and request.says("which") and not nouns[0].but(tokens=nouns[0].tokens[:1]).is_plural:
        is_one = True  # «в каком месяце самые большие расходы»
    elif adjectives:
        is_one = (
            not any(word.likely("plur") for word in adjectives)
            and not any(term.can_be("datv", "plur") or term.can_be("loct", "plur") for term in nouns)
            and not (
                nouns and nouns[0].can_be("nomn", "plur") and not nouns[0].can_be("nomn", "sing") and request.is_ranked
            )
        )
    else:
        is_one = bool(nouns) and not nouns[0].is_plural and not request.says("more", "less")
    return 1 if is_one and not request.says("top") else query.limit or _DEFAULT_TOP
