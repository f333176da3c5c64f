"""One question's bound terms, sorted into the constraints that they put on its reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from normalizer.binding.values import Limit
from normalizer.contracts import Quantity
from normalizer.direction import agents
from normalizer.lexicon import lexicon
from normalizer.moments import Moment
from normalizer.terms import (
    ACCOUNT,
    DOCUMENT_NUMBER,
    NAME,
    NUMBER,
    PURPOSE,
    RATE,
    THRESHOLD,
    TIME,
    UNIT,
    Mode,
    Term,
    kind_at,
)

RANKING = frozenset({"top", "most", "least", "descending", "ascending"})
_NEVER_ALONE = frozenset(
    {
        "not",
        "exclude",
        "exclude_around",
        "include",
        "at_least",
        "at_most",
        "pronoun",
        "purpose_words",
        "because",
        "although",
        "about",
        "known_already",
        "that_sum",
    }
)
_NUMBERED = ("acct", "in", "pay", "write_off", "return", "supply")
_ORDERING = ("asking", "show", "list", "find", "which")
_LISTED = ("problem", "tails", "broken", "customer", "supplier", "party", "receivable", "payable", "goods", "item")
_RANKING_REACH = 30  # terms; looking no further keeps a long text's time linear
_LARGEST_TOP = 1000
SMALLEST_SUM = 100
_LARGEST_NUMBER = 9999


@dataclass
class Request:
    terms: Sequence[Term]
    concepts: dict[str, Term] = field(default_factory=dict)  # each must be accounted for by the reading
    agents: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # grammar concepts
    names: list[Term] = field(default_factory=list)
    accounts: list[Term] = field(default_factory=list)
    times: list[Moment] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    excluded: list[Term] = field(default_factory=list)
    included: list[Term] = field(default_factory=list)
    top: int | None = None
    unit: Term | None = None
    rate: str | None = None  # of VAT
    number: str | None = None  # of a document
    purpose: str | None = None
    sum: Decimal | None = None  # said by itself: a document's, or the other side's figure
    leftovers: list[Term] = field(default_factory=list)  # any of these blocks the answer

    def says(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    def has(self, *concepts: str) -> bool:
        return not self.concepts.keys().isdisjoint(concepts)

    def in_mode(self, mode: Mode) -> list[Term]:
        return [term for term in self.terms if term.mode is mode]

    @property
    def has_subject(self) -> bool:
        return any(
            term.group in ("subject", "trouble") or kind.startswith("not_") for kind, term in self.concepts.items()
        )

    @property
    def has_exact_sum(self) -> bool:
        """«Ровно 5 000» looks for documents, of any date."""
        sums = (limit for limit in self.limits if limit.of is Quantity.FIGURE and limit.unit in (None, "in_money"))
        return any(limit.op == "=" for limit in sums)

    @property
    def is_ranked(self) -> bool:
        asks_rows = self.says("who", "whom", "which") or (
            self.says("what", "where") and self.has("sale", "buy", "money", "gross", "profit", "expense", "spend")
        )
        compares_rows = self.says("more", "less") and asks_rows and not self.says("than")
        return self.says(*RANKING) or compares_rows or (self.top is not None and not self._is_by_date)

    @property
    def _is_by_date(self) -> bool:
        """«Первые пять отгрузок» are the earliest, and «первая пятёрка клиентов» the largest."""
        is_of_parties = self.concepts.keys() <= {"customer", "supplier"} and bool(self.concepts)
        return self.says("last") or (self.says("first") and not is_of_parties)


def sort_terms(terms: Sequence[Term]) -> Request:
    request = Request(terms, agents=agents(terms))
    lists = {NAME: request.names, ACCOUNT: request.accounts}
    single = {RATE: "rate", DOCUMENT_NUMBER: "number", PURPOSE: "purpose"}
    for index, term in enumerate(terms):
        if term.kind in lists and term.mode is not Mode.INCLUDED:
            lists[term.kind].append(term)
        elif term.kind in single and getattr(request, single[term.kind]) is None:
            setattr(request, single[term.kind], term.value)
        elif term.kind == TIME and not _is_kind_of_days(terms, index):
            moment = replace(term.value, is_base=term.value.is_base or _is_base(terms, index))
            request.times += [] if any(moment.is_alike(each) for each in request.times) else [moment]
        elif term.kind == THRESHOLD:
            request.limits.append(term.value)
        elif term.kind == UNIT:
            request.unit = term
        elif term.kind == NUMBER:
            _take_number(request, index)
        elif term.mode in (Mode.EXCLUDED, Mode.INCLUDED) and term.kind != "pronoun":
            (request.excluded if term.mode is Mode.EXCLUDED else request.included).append(term)
        elif term.is_concept:
            # A plain mention says more than a grouping does: «топ товаров, только товары».
            if term.kind not in request.concepts or term.mode is Mode.ONLY:
                request.concepts[term.kind] = term
        elif term.kind == "beyond" and term.value is None:
            request.leftovers.append(term)
        elif term.group in ("grammar", "harmless") and term.kind not in _NEVER_ALONE:
            request.words.add(term.kind)
        else:
            request.leftovers.append(term)
    return request


def _is_kind_of_days(terms: Sequence[Term], index: int) -> bool:
    """In «за май в выходные» it is every weekend of May, which no period can say."""
    is_weekend = terms[index].tokens[-1].is_any("=выходные", "=выходных")
    return is_weekend and sum(term.kind == TIME for term in terms) > 1


def _is_base(terms: Sequence[Term], index: int) -> bool:
    """«С октябрём», «к прошлому году», «против мая»: what the figure is compared with."""
    term, previous = terms[index], terms[index - 1] if index else None
    against = previous is not None and (
        previous.kind == "than" or previous.tokens[-1].is_any("против", "относительно", "vs")
    )
    is_deadline = term.value.edge is not None
    is_joined = term.preposition == "с" and any(each.kind in ("compare", TIME) for each in terms if each is not term)
    return against or is_joined or term.preposition == "к" or (term.tokens[0].is_any("к") and not is_deadline)


def _take_number(request: Request, index: int) -> None:
    terms = request.terms
    term, number = terms[index], terms[index].value
    following = terms[index + 1] if index + 1 < len(terms) and not terms[index + 1].pause else None
    near_rank = {kind_at(terms, index - 1), following and following.kind} & {*RANKING, "first", "last"}
    counts_rows = following is not None and following.is_concept and following.preposition is None
    is_ranked = any(each.kind in RANKING for each in terms[max(index - _RANKING_REACH, 0) : index + _RANKING_REACH])
    is_count = number.whole and number.whole <= _LARGEST_TOP and not number.is_ordinal and request.top is None
    is_ordered = is_count and orders_a_count(terms, index)
    if is_count and (
        near_rank or number.is_set or is_ordered or (is_ranked and (counts_rows or number.whole < SMALLEST_SUM))
    ):
        request.top = number.whole
    elif number.whole == 1 and not number.is_ordinal and any(each.kind == "average" for each in terms):
        return  # «одна отгрузка в среднем»
    elif request.number is None and _numbers_a_document(terms, index):
        request.number = str(number.whole)
    elif number.value >= SMALLEST_SUM and not number.is_ordinal and request.sum is None:
        request.sum = round(number.value, 2)
    else:
        request.leftovers.append(term)


def orders_a_count(terms: Sequence[Term], index: int) -> bool:
    """«Назови пять ошибок», «какие три клиента». «Найди два одинаковых платежа» only describes a pair."""
    number, following = terms[index].value, terms[index + 1 : index + 2]
    if not (following and number.whole and 1 < number.whole < SMALLEST_SUM) or number.is_ordinal:
        return False
    noun = following[0]
    if noun.pause or noun.preposition or any(token.word.likely("NOUN") for token in noun.absorbed):
        return False
    is_ordered = kind_at(terms, index - 1) in _ORDERING and not (terms[index].pause or terms[index].preposition)
    is_listed = noun.kind in _LISTED or (number.whole > 2 and noun.group in ("trouble", "qualifier"))
    return is_ordered and is_listed and noun.can_be("gent")


def _numbers_a_document(terms: Sequence[Term], index: int) -> bool:
    """«Реализация 245», «390-ю реализацию», «входящий номер накладной 25586»."""
    term, number = terms[index], terms[index].value
    if number.whole and kind_at(terms, index - 1) == "details" and not term.pause:
        return True  # «номер сто двадцать»
    if number.whole and any(each.kind == "incoming_number" for each in terms):
        return True
    if not number.whole or not term.tokens[0].form.isdigit():
        return False
    noun = index + 1 if number.is_ordinal else index - 1
    is_document = kind_at(terms, noun) in (*lexicon().documents, *_NUMBERED) and not terms[noun].is_verb
    return is_document and number.whole <= _LARGEST_NUMBER and (number.is_ordinal or not term.preposition)
