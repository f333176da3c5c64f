"""Words whose sense only the whole question tells. Each rule amends the request."""

from collections.abc import Sequence
from itertools import pairwise

from normalizer.contracts import Dimension
from normalizer.direction import THEY, WE, agents
from normalizer.lexicon import lexicon
from normalizer.request import Request, sort_terms
from normalizer.terms import NAME, TIME, Mode, Term

_OF_BANKS = ("loan", "deposit", "bank", "accrue", "balance", "debt", "owe")
_OF_INTEREST = frozenset({"interest", "pay", "get", "in", "out", "expense", "spend", "income", "earn"})
_GOODS = (Dimension.ITEM, Dimension.ITEM_GROUP)
_FLOWS = ("revenue", "sale", "gross", "profit", "expense")
_OF_PRICE = ("=дешевле", "=дороже", "подорожать", "подешеветь")
_RATES = {"day": "daily", "week": "weekly", "month": "monthly", "quarter": "quarterly", "year": "yearly"}
_AND_WHAT_NOT = [["but", word, "no"] for word in ("what", "which", "how_much")]
_ASKING_WHICH = ("which", "who", "whom", "what", "where")


def gather(terms: Sequence[Term]) -> Request:
    request = sort_terms(terms)
    for rule in _RULES:
        rule(request)
    return request


def _subjects(request: Request) -> set[str]:
    return {kind for kind, term in request.concepts.items() if term.group == "subject"}


def _percent(request: Request) -> None:
    """«Сколько процентов выручки» is a share, and «проценты по кредиту» are interest."""
    is_of_figure = _subjects(request) - _OF_INTEREST or request.has("bring")
    if request.has("interest") and is_of_figure and not request.has(*_OF_BANKS):
        del request.concepts["interest"]
        request.words.add("in_percent")


def _absence(request: Request) -> None:
    concepts = request.concepts
    is_negated = any(kind.startswith("not_") for kind in concepts)
    if [term.kind for term in request.terms[-3:]] in _AND_WHAT_NOT:
        request.words.discard("no")  # «что оплатили, а что нет» asks for both sides of one report
        if "pay" in concepts:
            concepts["paid"] = concepts.pop("pay")
    elif request.says("no") and request.has("money") and request.has("profit"):
        concepts["no_money"] = concepts.pop("money")
    elif request.says("no") and not is_negated and (request.says(*_ASKING_WHICH) or len(_subjects(request)) > 1):
        # «Долгов нет?» asks whether there are any, but «у кого нет долгов» asks for something else.
        concepts["not_any"] = next(term for term in request.terms if term.kind == "no")
    if request.has("not_owe") and not request.says(*_ASKING_WHICH):
        concepts["owe"] = concepts.pop("not_owe")  # «мы им ничего не должны?»
    if request.has("not_buy") and (THEY in request.agents or request.has("supplier", "customer")):
        concepts["buy"] = concepts["lost"] = concepts.pop("not_buy")


def _idle_words(request: Request) -> None:
    """«Выручка компании», «сколько поставок сделал»."""
    concepts = request.concepts
    if (
        _subjects(request) - {"money"}
        and "bring" in concepts
        and concepts["bring"].tokens[0].is_any("делать", "сделать")
    ):
        del concepts["bring"]
        request.agents = agents([term for term in request.terms if term.kind != "bring"])
    if "lost" in concepts and concepts["lost"].tokens[0].is_any("уйти") and request.has("money"):
        concepts["out"] = concepts.pop("lost")  # «сколько денег ушло от нас»
    is_narrowed = bool(request.in_mode(Mode.EXCLUDED))
    if "balance" in concepts and concepts["balance"].is_verb and request.has(*_FLOWS) and is_narrowed:
        del concepts["balance"]  # «какая выручка останется без кофе»
    if request.has("get") and "pay" in concepts and not concepts["pay"].is_verb and request.agents == {WE}:
        concepts.setdefault("money", concepts.pop("pay"))  # «получили оплат от …»: it is not we who pay
    if request.has("profit") and request.has("loss") and request.says("or"):
        del concepts["loss"]  # «с прибылью или с убытком»
    if any(first.kind == "new" and second.kind == "loan" for first, second in pairwise(request.terms)):
        concepts.pop("new", None)  # a new loan need not be a new lender's
    if "loan" in concepts and concepts["loan"].is_verb and request.says("share"):
        del concepts["loan"]  # «какую долю занимает»
    for kind in ("firm", "books"):
        if kind in concepts and concepts[kind].mode is Mode.PLAIN and not (request.is_ranked or request.says("apart")):
            del concepts[kind]


def _giving_back(request: Request) -> None:
    """«Отдали деньги обратно» is a return. After an age («90 дней назад») the word adds nothing."""
    moved = [kind for kind in ("pay", "give", "hand_in") if kind in request.concepts]
    if request.says("back") and moved and not request.limits:
        request.concepts["return"] = request.concepts.pop(moved[0])
        request.agents -= {THEY} if request.agents == {WE, THEY} else set()


def _entering(request: Request) -> None:
    """«С чем зашли в год» is an opening balance, and «сколько зашло» is what came in."""
    term = request.concepts.get("opening")
    if term and term.tokens[0].is_any("зайти") and all(each.preposition != "с" for each in request.terms):
        request.concepts["in"] = request.concepts.pop("opening")


def _rates(request: Request) -> None:
    for kind in _RATES:
        noun = request.concepts.get(kind)
        if noun is None or noun.mode is not Mode.PLAIN or request.is_ranked:
            continue
        if noun.preposition in ("в", "за") and noun.can_be("accs", "sing"):
            request.words.add("average")  # «сколько выходит в месяц»
        elif kind == "day" and noun.can_be("nomn", "sing") and any(each.unit == "day" for each in request.times):
            del request.concepts[kind]  # «как завершился день 30 сентября»
        elif kind == "day" and not request.says("average"):
            del request.concepts[kind]
            request.words.add("when")  # «с датами», «дата последней отгрузки»
    is_said_so = any(a.kind == "average" and len(a.tokens) > 1 and b.kind == TIME for a, b in pairwise(request.terms))
    for moment in request.times:
        is_rate = (
            moment.is_vague and moment.unit in _RATES and (moment.unit == "day" or len(request.times) > 1 or is_said_so)
        )
        if is_rate and request.says("average"):  # «в среднем за день»
            request.times = [each for each in request.times if each is not moment]
            request.words.add(_RATES[moment.unit])


def _changes(request: Request) -> None:
    for term in request.terms:
        if term.kind == "buy" and term.tokens[0].is_any("=закупочная") and not request.has("cost", "price"):
            request.concepts["price"] = term
        if term.kind in ("more", "less", "grow", "fall") and term.tokens[0].is_any(*_OF_PRICE):
            request.concepts.setdefault("price", term)
        is_dear = term.kind in ("most", "least") and term.tokens[0].is_any("дорогой", "дешевый")
        if (
            is_dear
            and request.has("buy", "sale")
            and any(name.value.matches[0].dimension in _GOODS for name in request.names)
        ):
            request.concepts.setdefault("price", term)
        # «Сколько денег упало» is what came in, where «на сколько упали» is a change.
        if term.kind == "fall" and term.tokens[0].is_any("упасть", "падать") and _is_of_money(request):
            request.words.discard("fall")
            request.concepts["in"] = term


def _is_of_money(request: Request) -> bool:
    is_paid = request.says("to_us") or any(each.preposition == "от" for each in request.terms)
    return (is_paid or (request.has("money", "pay") and request.says("how_much"))) and len(request.times) < 2


def _edits(request: Request) -> None:
    """«Что изменилось со вчера» names no figure to compare, so it is about the documents."""
    term = next((each for each in request.terms if each.kind == "compare"), None)
    if not term or not term.tokens[0].is_any("измениться", "поменяться", "изменение") or len(request.times) > 1:
        return
    is_recent = any(one.first and (one.last - one.first).days < 28 and one.unit != "month" for one in request.times)
    if request.concepts.keys() <= {"document", "books", "postings"} and (is_recent or request.has("document")):
        request.words.discard("compare")
        request.concepts["edit"] = term


def _alternatives(request: Request) -> None:
    """«Или» may join two names, dates, values or directions of change. Anything else asks which of two is so."""
    terms = request.terms
    if request.has("plus_or_minus") and request.says("or") and request.has("minus"):
        del request.concepts["minus"]
        return  # «в плюс закрыли или в минус»
    for index, term in enumerate(terms[1:-1], 1):
        kinds = {terms[index - 1].kind, terms[index + 1].kind}
        if term.kind == "or" and _only_offers_opposite(terms[index + 1 :], request):
            request.words.discard("no")
            request.concepts.pop("not_any", None)
            continue
        are_opposite = kinds in ({"profit", "loss"}, {"grow", "fall"}, {"more", "less"}, {"most", "least"})
        if term.kind == "or" and not (len(kinds) == 1 or are_opposite or kinds <= lexicon().values.keys()):
            request.concepts["not_either"] = term


def _only_offers_opposite(rest: Sequence[Term], request: Request) -> bool:
    """«…или ещё нет», «…выше или ниже», «нам должен или мы ему»."""
    kinds = [term.kind for term in rest]
    is_turned = request.has("owe") and kinds[0] in ("we", "to_us") and not any(term.is_concept for term in rest)
    return kinds == ["no"] or is_turned or (kinds[0] in ("more", "less") and request.words >= {"more", "less"})


def _debts(request: Request) -> None:
    """«Сколько за Бубликом», «что у нас перед Бубликом», «сколько от нас ждут денег»."""
    sides = {"за": THEY, "перед": WE}
    for name in request.names:
        is_party = name.value.matches[0].dimension is Dimension.COUNTERPARTY
        if is_party and name.preposition in sides and not request.concepts:
            request.concepts["debt"] = name
            request.agents.add(sides[name.preposition])
    if request.has("await") and len(request.agents) == 1 and not (request.times or request.has("advance")):
        request.concepts["owe"] = request.concepts.pop("await")
        request.agents = {WE, THEY} - request.agents


def _left_to_pay(request: Request) -> None:
    """«Сколько нам ещё гасить» is our debt: beside a bare infinitive, «нам» is the one who has to act."""
    verbs = {kind: term for kind, term in request.concepts.items() if term.is_verb and kind != "balance"}
    leading = next((term for term in request.terms if term.kind in ("to_us", NAME, "customer", "supplier")), None)
    is_from_them = any(term.preposition in ("от", "с") and term.kind != TIME for term in request.terms)
    if len(verbs) != 1 or not leading or leading.kind != "to_us" or is_from_them:
        return
    ((kind, verb),) = verbs.items()
    is_bare = not any(token.word.likely("VERB") for term in request.terms for token in term.absorbed)
    if kind in ("pay", "repay", "return") and verb.tokens[0].word.likely("INFN") and is_bare:
        request.concepts["owe"] = request.concepts.pop(kind)
        request.agents = {WE}


def _unnamed_buyers(request: Request) -> None:
    """«Что лучше берут» is said of customers."""
    verb = request.concepts.get("buy")
    is_theirs = verb and verb.can_be("3per", "plur") and verb.tokens[0].is_any("брать", "покупать", "заказывать")
    if is_theirs and not request.agents and not request.has("supplier", "warehouse"):
        request.agents = {THEY}


def _idle_size(request: Request) -> None:
    """«Просрочка большая?» asks for the figure, and not for its largest row."""
    sizes = [term for term in request.terms if term.kind in ("most", "least")]
    is_predicate = len(request.terms) > 1 and sizes == [request.terms[-1]] and sizes[0].tokens[-1].asked
    if is_predicate and request.has_subject and sizes[0].tokens[0].is_any("большой", "маленький", "высокий", "низкий"):
        has_rows = request.says("who", "whom", "which", "where", "what") or sizes[0].can_be("Supr")
        request.words -= set() if has_rows else {sizes[0].kind}


def _tax_to_pay(request: Request) -> None:
    """«Сколько НДС платить» is what is due, and not what was paid."""
    verb = request.concepts.get("pay")
    is_bare = not any(token.word.likely("VERB") for term in request.terms for token in term.every_token)
    if verb and verb.tokens[0].word.likely("INFN") and is_bare and request.has("vat", "tax"):
        request.concepts["due"] = request.concepts.pop("pay")
        request.agents -= {THEY}


def _last_word_on_vat(request: Request) -> None:
    """«Это без НДС? Дай с НДС»."""
    said = [term for term in request.terms if term.kind in ("with_vat", "without_vat")]
    if len(said) == 2 and not request.says("and") and said[0].tokens[0].asked and not said[1].tokens[0].asked:
        request.words -= {said[0].kind} - {said[1].kind}


def _not_received(request: Request) -> None:
    """«Поставщик не получил от нас денег» is that we have not paid."""
    money = next((kind for kind in ("pay", "money") if kind in request.concepts), None)
    if money and request.has("not_get") and not request.concepts[money].is_verb and len(request.agents) == 1:
        del request.concepts[money]
        request.concepts["not_pay"] = request.concepts.pop("not_get")
        request.agents = {WE, THEY} - request.agents


_RULES = (
    *(_percent, _absence, _idle_words, _giving_back, _entering, _rates, _changes, _edits, _alternatives),
    *(_debts, _tax_to_pay, _left_to_pay, _not_received, _last_word_on_vat, _unnamed_buyers, _idle_size),
)
