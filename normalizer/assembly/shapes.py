"""The shape asked of findings or of a chain: rows, order, count and comparison. Each is honoured, or stops the answer.

A trouble is described in the same words that shape an answer («касса упала в минус», «каждый месяц платим дважды»), so
a word shapes it only where its neighbours say so.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from normalizer.assembly.rows import SERIES
from normalizer.assembly.unfit import Unfit
from normalizer.contracts import TIME, Chain, Check, Dimension, Order, Period, Quantity, Query, What
from normalizer.contracts.catalogue import CHECK_DIMENSIONS
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import RANKING, SMALLEST_SUM, Request
from normalizer.terms import NUMBER, RATE, THRESHOLD, Mode, Term, joined, kind_at
from normalizer.terms import TIME as SAID_TIME
from normalizer.tokens import Pause

D = Dimension
FINDING_ROWS = {"step": D.STEP, "by_check": D.CHECK, "by_severity": D.SEVERITY}
SEVERITIES = ("severe", "middling", "slight")
_ALWAYS_ROWS = ("party", "area", "firm")
_SIDES = ("customer", "supplier", "receivable", "payable")
_SPLITTING = ("сгруппировать", "разбить", "разложить", "разделить", "распределить", "раскидать")
_CHANGING = ("измениться", "изменяться", "изменение", "поменяться", "меняться")
_CURING = ("исправить", "поправить", "почистить", "подчистить")
_BY_SIZE = ("крупный", "крупнейший", "большой", "наибольший", "максимальный", "дорогой", "жирный", "=крупнее")
_MEASURES_OF_TROUBLE = ("zero", "over_limit", "round_sum", "old_rate", "first_of_all", "closing_papers", "deferred")
_OF_PEOPLE = {Check.LATE_EXPENSE_REPORT, Check.PAYROLL}
_DEGREES = ("высокий", "средний", "низкий", "выше", "ниже")
_IN_EVERY_FINDING = {D.COUNTERPARTY, D.CONTRACT, D.ITEM, D.WAREHOUSE, D.ACCOUNT}
_IN_AN_EXPLANATION = {D.COUNTERPARTY, D.ORGANIZATION, D.CONTRACT, D.ACCOUNT, D.STEP, D.DAY}
_ROWS_OF_CHAINS = {
    Chain.EXPLAIN: _IN_AN_EXPLANATION,
    Chain.GAP: _IN_AN_EXPLANATION,
    Chain.HISTORY: {D.COUNTERPARTY, D.STEP, D.DAY},
    Chain.UNPAID_SALES: {D.COUNTERPARTY},
    Chain.UNPAID_PURCHASES: {D.COUNTERPARTY},
    Chain.SET_OFFS: {D.COUNTERPARTY, D.ORGANIZATION},
}
"""What each chain is laid out by anyway, besides its documents."""


class Said(NamedTuple):
    """The request as it was said, with its description of a trouble and without a story's background."""

    request: Request
    is_story: bool = False


def shaped(query: Query, as_said: Said, reading: Reading) -> Query:
    """Raises Unfit, with the words of the condition, rather than leave it out."""
    if query.what is What.CHECK:
        return _findings(query, as_said, reading)
    if query.what is What.CHAIN and query.chain is not Chain.DEAL:
        return _chain(query, as_said, reading)
    return query


def names_findings(term: Term) -> bool:
    """«Хвосты», «ошибки», «зависшие …»; not «правильно», «забыли» or «в минус»."""
    ends = (term.tokens[0].word, term.tokens[-1].word)
    is_nominal = all(word.likely("NOUN", "ADJF", "PRTF") or not word.in_dictionary for word in ends)
    is_a_state = term.preposition == "в" and term.kind in ("minus", "red", "zero") and not term.can_be("loct")
    return term.group == "trouble" and is_nominal and not is_a_state and term.kind not in _MEASURES_OF_TROUBLE


def change_asked(as_said: Said, reading: Reading) -> Term | None:
    """The word that sets the findings against those of another time."""
    request = as_said.request
    terms = request.terms
    if any("compare" in recipe for recipe in reading.recipes) and reading.templates[0].what is What.CHECK:
        return None  # that check is about changes itself
    for index, term in enumerate(terms):
        if term.kind in ("compare", "than") and _is_base(terms, index + 1):
            return joined(term, terms[index + 1]) if term.kind == "than" else term
        if term.kind not in ("compare", "trend", "grow", "fall", "more", "less") and not _is_cured(term, request):
            continue
        clause = _around(terms, index, Pause.COMMA)
        is_asked = not as_said.is_story or bool(request.times) or clause[-1].tokens[-1].asked
        is_of_findings = term.kind == "problem" or any(map(names_findings, clause))
        if is_asked and is_of_findings and _tells_of_change(term, clause, request):
            return term
    return None


def _is_base(terms: Sequence[Term], index: int) -> bool:
    """«По сравнению с 30 июня», «чем в мае»; not «сравни за май»."""
    if kind_at(terms, index) != SAID_TIME or terms[index].pause:
        return False
    is_led = terms[index].preposition in ("с", "к") or terms[index].tokens[0].is_any("с", "со", "к")
    return is_led or terms[index - 1].tokens[-1].is_any("чем", "против", "относительно")


def _is_cured(term: Term, request: Request) -> bool:
    """«Что исправили с 30 июня», «какие хвосты ушли за месяц»."""
    token = term.tokens[0]
    if not (request.times and token.word.likely("VERB") and token.word.likely("past")):
        return False
    is_gone = token.is_any("уйти", "исчезнуть", "пропасть") and not request.has("minus", "red", "twice", "unusual")
    return token.is_any(*_CURING) or (is_gone and request.has("tails", "problem", "broken"))


def _tells_of_change(term: Term, clause: Sequence[Term], request: Request) -> bool:
    token = term.tokens[0]
    if term.kind in ("compare", "trend"):
        return token.is_any(*_CHANGING) or (term.kind == "compare" and any(each.is_base for each in request.times))
    if term.kind in ("more", "less"):
        has_become = any(each.is_any("стать", "становиться") for one in clause for each in one.every_token)
        return has_become or (request.says("than") and len(request.times) > 1)
    return True


def _findings(query: Query, as_said: Said, reading: Reading) -> Query:
    request = as_said.request
    if unfit := next(_unfit_for_findings(query, as_said, reading), None):
        raise Unfit("findings", unfit)
    rows = dict(_rows(query, as_said, reading))
    if len(rows) > 1 and rows.keys() <= _IN_EVERY_FINDING and not request.says("how_much", "count"):
        rows = {}  # «по контрагентам и договорам» is the plain list
    for place, (dimension, term) in enumerate(rows.items()):
        if place or dimension not in CHECK_DIMENSIONS:
            raise Unfit("findings", term)
    order, _ = _order(request)
    if rows and not order and (weighing := next(filter(_weighs, request.terms), None)):
        order = Order.LARGEST if weighing.kind in ("most", "more") else Order.SMALLEST
    return query.but(
        group_by=tuple(rows) or query.group_by,
        order=order or query.order,
        limit=request.top or query.limit,
        origin=_origin(query, request),
    )


def _chain(query: Query, as_said: Said, reading: Reading) -> Query:
    request = as_said.request
    if unfit := _series(as_said) or (change_asked(as_said, reading) if reading.is_symptom else None):
        raise Unfit("chain", unfit)
    for dimension, term in _rows(query, as_said, reading):
        if dimension not in _ROWS_OF_CHAINS[query.chain]:
            raise Unfit("chain", term)
    if request.top and query.chain is not Chain.SET_OFFS:
        raise Unfit("chain", _count(request))
    order, word = _order(request)
    # Debtors and mutual debts come largest first, and a history oldest first.
    is_of_parties = query.chain is Chain.SET_OFFS or request.says("who", "whom") or request.has(*_SIDES, "party")
    own = Order.EARLIEST if query.chain is Chain.HISTORY else Order.LARGEST if is_of_parties else None
    if order not in (None, own) and query.chain not in (Chain.EXPLAIN, Chain.GAP):
        raise Unfit("chain", word)
    return query.but(limit=request.top or query.limit)


def _count(request: Request) -> Term | None:
    """The number with the words that rank: «последние пять»."""
    terms = request.terms
    for index, term in enumerate(terms):
        if term.kind == NUMBER and term.value.whole == request.top:
            near = terms[max(index - 1, 0) : index + 3]
            return joined(term, *(each for each in near if each.kind in (*RANKING, "first", "last")))
    return None


def _unfit_for_findings(query: Query, as_said: Said, reading: Reading) -> Iterator[Term]:
    """Conditions that no list of findings can honour. Beside a description, only those next to the findings' name."""
    request = as_said.request
    terms = request.terms
    if series := _series(as_said):
        yield series
    for index, term in enumerate(terms):
        follows_them = index > 0 and not term.pause and names_findings(terms[index - 1])
        leads_them = any(names_findings(each) and not each.pause for each in terms[index + 1 : index + 2])
        is_unfit = {
            "average": leads_them or not reading.is_symptom,
            "share": leads_them or not reading.is_symptom,
            "with_vat": query.review and follows_them,
            "without_vat": query.review and follows_them,
            RATE: query.review and not as_said.is_story,  # beside one check, a rate describes its trouble
        }
        if is_unfit.get(term.kind) or (query.review and _picks_findings(term, leads_them)):
            yield term
        elif kind_at(terms, index - 1) == "by" and not (term.pause or _names_rows(term) or as_said.is_story):
            yield joined(term, terms[index - 1])  # «в разрезе причин»
        elif term.kind in SEVERITIES and (places := [index, *_other_degrees(terms, index)])[1:]:
            yield joined(*terms[min(places) : max(places) + 1])
        elif request.has("by_severity") and term.kind != "descending" and _order_at(terms, index):
            yield next(each for each in terms if each.kind == "by_severity")  # a list has one order
        elif (follows_them or leads_them) and (count := _count_of_findings(request, index)):
            yield count


def _other_degrees(terms: Sequence[Term], index: int) -> list[int]:
    """«Высокой и средней важности» and «выше средней важности» are not the one degree that stands at the noun."""
    return [
        place
        for place, term in enumerate(terms[: index + 3])
        if place >= index - 3
        and term.kind not in (*SEVERITIES, THRESHOLD)
        and any(token.is_any(*_DEGREES) for token in term.every_token)
    ]


def _names_rows(term: Term) -> bool:
    return term.mode is Mode.GROUPED or term.kind in (*FINDING_ROWS, "each")


def _picks_findings(term: Term, leads_them: bool) -> bool:
    """«Второй по величине хвост» is one of them, and those that «тянутся с прошлого года» are older than that year."""
    if term.kind == NUMBER:
        return leads_them and term.value.is_ordinal
    is_since = term.kind == SAID_TIME and term.tokens[0].is_any("с", "со")
    return is_since and any(token.is_any("тянуться") for token in term.absorbed)


def _count_of_findings(request: Request, index: int) -> Term | None:
    """«Больше двух ошибок», «два и более хвоста», «у кого несколько ошибок» limit how many there are, and no sum."""
    terms = request.terms
    term = terms[index]
    if term.kind == THRESHOLD:
        is_small = term.value.of is Quantity.FIGURE and not term.value.unit and term.value.value < SMALLEST_SUM
        near = terms[max(index - 1, 0) : index + 2]
        return term if is_small and any(names_findings(each) and each.can_be("gent") for each in near) else None
    if term.kind == "more" and (kind_at(terms, index - 2), kind_at(terms, index - 1)) == (NUMBER, "and"):
        return joined(*terms[index - 2 : index + 1])
    return term if term.text.lower() == "несколько" and request.says("who", "whom") else None


def _series(as_said: Said) -> Term | None:
    """In a story «ежемесячно» tells how often a thing happens, where «помесячно» asks for rows."""
    for term in as_said.request.terms:
        is_ordered = term.tokens[0].form.startswith("по") or (term.is_first and not term.tokens[0].word.likely("ADJF"))
        if term.kind in SERIES and (is_ordered or not as_said.is_story):
            return term
        if term.kind == "trend" and term.tokens[0].is_any("динамика", "тренд", "тенденция"):
            return term
    return None


def _rows(query: Query, as_said: Said, reading: Reading) -> Iterator[tuple[Dimension, Term]]:
    terms = as_said.request.terms
    sides = [term for term in terms if term.kind in ("customer", "supplier") and term.mode is not Mode.EXCLUDED]
    are_contrasted = len({term.kind for term in sides}) > 1 and as_said.request.says("compare", "apart", "or")
    if query.what is What.CHECK and are_contrasted and not as_said.is_story:
        yield D.PARTY_ROLE, sides[-1]  # «сравни хвосты у поставщиков и у покупателей»
        return
    for index, term in enumerate(terms):
        if term.kind in FINDING_ROWS:
            if _groups_findings(terms, index):
                yield FINDING_ROWS[term.kind], term
        elif (dimension := _dimension(term, query)) and (
            _is_ranked_row(as_said.request, index, reading)
            or (term.mode is Mode.GROUPED and _is_row(index, query, as_said, reading))
        ):
            is_led = kind_at(terms, index - 1) in ("which", "each", "by")
            yield dimension, joined(term, terms[index - 1]) if is_led else term


def _groups_findings(terms: Sequence[Term], index: int) -> bool:
    """By severity is the list's own order, and «от счёта до оплаты» only tells what a chain is."""
    term = terms[index]
    if term.kind == "by_severity":
        return kind_at(terms, index - 1) == "by" or _is_split(terms, index)
    return term.kind != "step" or any(token.is_any("шаг", "этап", "стадия") for token in term.tokens)


def _dimension(term: Term, query: Query) -> Dimension | None:
    """None for documents too, which findings and chains name anyway."""
    if term.kind in ("who", "whom"):
        return D.PERSON if query.checks and _OF_PEOPLE.issuperset(query.checks) else D.COUNTERPARTY
    if term.group == "grammar" or term.kind not in lexicon().stands_for:
        return None
    if term.kind == "acct" and not term.tokens[0].is_any("расчетный", "банковский"):
        # Beside a chain it is an invoice.
        is_of_bank = query.checks == (Check.NEGATIVE_BANK,)
        return None if query.what is What.CHAIN else D.BANK_ACCOUNT if is_of_bank else D.ACCOUNT
    dimension = lexicon().stands_for[term.kind][0]
    return None if dimension is D.DOCUMENT else dimension


def _is_row(index: int, query: Query, as_said: Said, reading: Reading) -> bool:
    """Whether «по …» asks for rows. «Минусы по складам» and «хвосты по поставщикам» only say where to look."""
    terms = as_said.request.terms
    term, lead = terms[index], kind_at(terms, index - 1)
    if lead == "and" and index > 1 and terms[index - 2].mode is Mode.GROUPED:
        return _is_row(index - 2, query, as_said, reading)
    if lead == "by":
        return True
    if lead == "each" and term.preposition and not as_said.is_story:
        return term.preposition == "по" or not reading.is_symptom or as_said.request.says("how_much", "count")
    if term.preposition != "по" or lead in ("all", "which"):
        return False
    if _is_split(terms, index):
        return True
    if term.kind in _ALWAYS_ROWS:
        return term.kind != "party" or not as_said.request.says("all")  # «все хвосты по контрагентам» is a list
    if term.kind in _SIDES or any(term.kind in recipe for recipe in reading.recipes):
        return False
    is_described = as_said.is_story or (reading.is_symptom and bool(query.checks))
    return not is_described or lexicon().stands_for[term.kind][0] in TIME - {D.DAY}


def _is_split(terms: Sequence[Term], index: int) -> bool:
    """«Сгруппируй замечания по …»."""
    return any(token.is_any(*_SPLITTING) for term in terms[max(index - 3, 0) : index] for token in term.tokens)


def _is_ranked_row(request: Request, index: int, reading: Reading) -> bool:
    """«Пять поставщиков с хвостами», «у кого больше всего ошибок», «в каком месяце ошибок меньше»."""
    terms = request.terms
    term = terms[index]
    if term.kind in ("who", "whom") or (term.mode is Mode.GROUPED and kind_at(terms, index - 1) == "which"):
        if not reading.is_symptom:
            return any(map(_weighs, terms))
        pairs = pairwise(_around(terms, index, Pause.COMMA))
        return any(_weighs(one) and names_findings(other) for pair in pairs for one, other in permutations(pair))
    if not request.top or term.group != "dimension" or term.pause or term.preposition:
        return False
    lead = next((each for each in reversed(terms[:index]) if each.kind not in ("most", "least")), term)
    return lead.kind == "top" or (lead.kind == NUMBER and lead.value.whole == request.top)


def _weighs(term: Term) -> bool:
    return term.kind in ("most", "least", "more", "less") and term.tokens[0].is_any("=больше", "=меньше")


def _order(request: Request) -> tuple[Order | None, Term | None]:
    """With the word that asks for it. «Главные» and «первые» are the gravest, which come first anyway."""
    terms = request.terms
    if not request.has("by_severity"):
        for index, term in enumerate(terms):
            if order := _order_at(terms, index):
                return order, term
    is_by_sum = request.says("top") or (request.is_ranked and request.says("in_money"))
    word = next((term for term in terms if term.kind in ("top", "in_money")), None)
    return (Order.LARGEST, word) if is_by_sum and not request.has("by_severity") else (None, None)


def _order_at(terms: Sequence[Term], index: int) -> Order | None:
    term, token = terms[index], terms[index].tokens[0]
    if term.kind in ("descending", "ascending"):
        if key := next((each.kind for each in terms[index + 1 : index + 4] if each.kind in ("day", "aging")), None):
            # The greatest date is the latest, and the greatest age the earliest.
            is_reversed = any(each.is_any("убывание" if key == "day" else "возрастание") for each in term.tokens)
            return Order.LATEST if is_reversed else Order.EARLIEST
        return Order.LARGEST if term.kind == "descending" else Order.SMALLEST
    if term.kind == "aging" and token.is_any("по"):
        return Order.EARLIEST
    if term.preposition == "от" and {term.kind, kind_at(terms, index + 1)} == {"stale", "new"}:
        return Order.EARLIEST if term.kind == "stale" else Order.LATEST
    if term.kind == "last" and term.tokens[-1].is_any("раз"):
        return Order.LATEST
    if term.kind not in ("most", "least", "last", "first", "stale", "more", "new"):
        return None
    is_utmost = is_superlative(terms, index)
    is_counted = NUMBER in (kind_at(terms, index - 1), kind_at(terms, index + 1))
    is_of_findings = any(names_findings(each) and not each.pause for each in terms[index + 1 : index + 2])
    if term.kind in ("stale", "first", "more"):
        is_by_age = term.kind != "more" or token.is_any("=дольше", "=старше")
        return Order.EARLIEST if is_by_age and is_utmost else None
    if not (is_utmost or (term.kind != "new" and (is_counted or is_of_findings))):
        return None
    if term.kind in ("last", "new"):
        return Order.LATEST
    if term.kind == "least":
        return None if token.is_any("плохой", "худший", "=хуже", "слабый") else Order.SMALLEST
    return Order.LARGEST if token.is_any(*_BY_SIZE) and not _weighs(term) else None


def is_superlative(terms: Sequence[Term], index: int) -> bool:
    """«Самый старый», «крупнейший», «дольше всех»."""
    term = terms[index]
    before = (*(terms[index - 1].tokens if index and not term.pause else ()), *term.absorbed)
    after = (*term.tokens[1:], *term.trailing, *(each for one in terms[index + 1 : index + 2] for each in one.absorbed))
    return (
        any(token.is_any("самый", "наиболее") for token in (*before[-1:], term.tokens[0]))
        or term.tokens[0].word.likely("Supr")
        or any(token.form in ("всех", "всего") for token in after[:1])
    )


def _origin(query: Query, request: Request) -> Period | None:
    """«Какие ошибки появились в мае» leaves out the older ones, which a review of May would show too."""
    terms = request.terms
    new = next(
        (
            term
            for index, term in enumerate(terms[:-1])
            if term.kind == "new" and names_findings(terms[index + 1]) and not is_superlative(terms, index)
        ),
        None,
    )
    has_arisen = any(
        token.is_any("появиться", "возникнуть") and any(map(names_findings, _around(terms, index, Pause.SENTENCE)))
        for index, term in enumerate(terms)
        for token in term.every_token
    )
    if query.versus or not (new or has_arisen or query.origin):
        return None
    if isinstance(query.when, Period):
        return query.when
    if day := next((each.last for each in request.times if each.unit == "day" and not each.edge), None):
        return Period(start=day, end=day)
    if new:
        raise Unfit("origin", new)
    return None


def _around(terms: Sequence[Term], index: int, pause: Pause) -> Sequence[Term]:
    """The clause or the sentence that holds this term."""
    start = next((place for place in range(index, 0, -1) if terms[place].pause >= pause), 0)
    end = next((place for place in range(index + 1, len(terms)) if terms[place].pause >= pause), len(terms))
    return terms[start:end]
