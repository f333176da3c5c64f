"""One question's bound terms, sorted into the constraints that they put on its reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from normalizer.binding import Limit
from normalizer.contracts import Quantity
from normalizer.direction import agents
from normalizer.moments import Moment
from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNIT, Mode, Term, kind_at

_NEVER_ALONE = frozenset({"not", "exclude", "exclude_around", "include", "at_least", "at_most", "exactly", "pronoun"})
_MEANINGFUL = ("why",)
_RANKING = frozenset({"top", "most", "least", "descending", "ascending"})
_ASKING_WHO = frozenset({"who", "whom"})
_BANK_INTEREST = frozenset({"loan", "deposit", "bank", "accrue", "balance", "debt", "owe"})
_DOCUMENT_NOUNS = ("document", "sale_document", "payment_document", "invoice")
_LARGEST_TOP = 1000
_SMALLEST_SUM = 100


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
    leftovers: list[Term] = field(default_factory=list)  # any of these blocks the answer

    def says(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    def in_mode(self, mode: Mode) -> list[Term]:
        return [term for term in self.terms if term.mode is mode]

    @property
    def has_subject(self) -> bool:
        return any(term.group == "subject" for term in self.concepts.values())

    @property
    def is_ranked(self) -> bool:
        compares_rows = self.says("more", "less") and self.says("who", "whom", "what", "which")
        return self.says(*_RANKING) or compares_rows or (self.top is not None and not self.says("last", "first"))

    def hints(self) -> set[str]:
        """What recipes may lean on but no reading has to account for."""
        counted = self.in_mode(Mode.COUNTED)
        kept_accounts = [term.value for term in self.accounts if term.mode is not Mode.EXCLUDED]
        has_verb = any(term.is_verb and term.kind not in ("hang", "balance") for term in self.concepts.values())
        is_entire = any(term.kind == "all" and term.tokens[0].is_any("весь", "полный") for term in self.terms)
        holds = {
            "@ranked": self.is_ranked,
            "@counted": bool(counted),
            "@counted_documents": any(term.kind in _DOCUMENT_NOUNS for term in counted)
            or (self.says("count") and not self.names),
            "@grouped": bool(self.in_mode(Mode.GROUPED)),
            "@asks_who": self.says(*_ASKING_WHO),
            "@asks_what": self.says("where_to"),
            "@asks_amount": self.says("how_much", "in_money", "in_units") or self.unit is not None,
            "@in_money": self.says("in_money") and not self.says("in_percent"),
            "@study": self.says("study"),
            "@entire": is_entire,
            "@silent": not self.agents,
            "@aged": any(limit.of is Quantity.AGE for limit in self.limits),
            "@dated": bool(self.times),
            "@flow": has_verb and any(moment.edge is None for moment in self.times),
            "@account": bool(kept_accounts),
        }
        sides = {f"@{account.side}" for account in kept_accounts[:1] if account.side}
        return {hint for hint, held in holds.items() if held} | sides | {f"@with_{term.kind}" for term in self.included}


def gather(terms: Sequence[Term]) -> Request:
    request = Request(terms, agents=agents(terms))
    lists = {NAME: request.names, ACCOUNT: request.accounts}
    for index, term in enumerate(terms):
        if term.kind in lists and term.mode is not Mode.INCLUDED:
            lists[term.kind].append(term)
        elif term.kind == TIME:
            is_base = term.preposition == "с" or term.tokens[0].is_any("к") or kind_at(terms, index - 1) == "than"
            request.times.append(replace(term.value, is_base=is_base or _follows_against(terms, index)))
        elif term.kind == THRESHOLD:
            request.limits.append(term.value)
        elif term.kind == UNIT:
            request.unit = term
        elif term.kind == NUMBER:
            _take_number(request, index)
        elif term.mode in (Mode.EXCLUDED, Mode.INCLUDED) and term.kind != "pronoun":
            (request.excluded if term.mode is Mode.EXCLUDED else request.included).append(term)
        elif (
            term.group in ("subject", "qualifier", "dimension")
            or term.kind.startswith("not_")
            or term.kind in _MEANINGFUL
        ):
            # A plain mention says more than a grouping does: «топ товаров, только товары».
            if term.kind not in request.concepts or term.mode is Mode.ONLY:
                request.concepts[term.kind] = term
        elif term.group in ("grammar", "harmless") and term.kind not in _NEVER_ALONE:
            request.words.add(term.kind)
        else:
            request.leftovers.append(term)
    _settle(request)
    return request


def _follows_against(terms: Sequence[Term], index: int) -> bool:
    return kind_at(terms, index - 1) == "compare" and terms[index - 1].tokens[-1].is_any("против", "относительно", "vs")


def _take_number(request: Request, index: int) -> None:
    terms = request.terms
    term, number = terms[index], terms[index].value
    following = terms[index + 1] if index + 1 < len(terms) and not terms[index + 1].pause else None
    near_rank = {kind_at(terms, index - 1), following and following.kind} & {*_RANKING, "first", "last"}
    counts_rows = (
        following is not None and following.group in ("dimension", "subject") and following.preposition is None
    )
    is_ranked = any(each.kind in _RANKING for each in terms)
    is_count = number.whole and number.whole <= _LARGEST_TOP and not number.is_ordinal and request.top is None
    if is_count and (near_rank or number.is_set or (is_ranked and (counts_rows or number.whole < _SMALLEST_SUM))):
        request.top = number.whole
    elif number.value >= _SMALLEST_SUM and (term.preposition == "на" or kind_at(terms, index - 1) == "in_money"):
        request.limits.append(Limit(Quantity.FIGURE, "=", number.value, "in_money"))
    else:
        request.leftovers.append(term)


def _settle(request: Request) -> None:
    """Words whose meaning only the whole question tells."""
    concepts = request.concepts
    interest = concepts.get("interest")
    others = {kind for kind, term in concepts.items() if term.group == "subject"} - {
        "interest",
        "pay",
        "get",
        "in",
        "out",
        "expense",
        "spend",
        "income",
        "earn",
    }
    if (
        interest
        and (others or any(term.kind == "bring" for term in request.terms))
        and _BANK_INTEREST.isdisjoint(concepts)
    ):
        del concepts["interest"]
        request.words.add("in_percent")
    if "not_buy" in concepts and "they" in request.agents:
        concepts["buy"] = concepts["lost"] = concepts.pop("not_buy")
    if (
        "firm" in concepts
        and concepts["firm"].mode is Mode.PLAIN
        and not request.is_ranked
        and not request.says("apart")
    ):
        del concepts["firm"]  # «выручка компании»
