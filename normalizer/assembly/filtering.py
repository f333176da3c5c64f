"""Names, values and accounts as filters, laid over those that the query already has."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from normalizer.assembly.unfit import Unfit
from normalizer.contracts import Dimension, Filter, Query
from normalizer.contracts.dimensions import NAMED
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.spans.names import Match
from normalizer.terms import Mode, Term, kind_at

D = Dimension
Values = dict[tuple[Dimension, bool], list[int | str]]
_ONLY_NOUNS = ("goods", "company")
"""«По товарам» and «по юрлицам» name the rows and filter nothing."""


def value_of(kind: str, supported: Collection[Dimension]) -> tuple[Dimension, str] | None:
    return next((pair for pair in lexicon().values.get(kind, {}).items() if pair[0] in supported), None)


def filtered(
    query: Query,
    request: Request,
    reading: Reading,
    matches: Sequence[Match],
    rows: Sequence[Term],
    supported: Collection[Dimension],
) -> Query:
    values: Values = defaultdict(list)
    for term, match in zip(request.names, matches, strict=True):
        if match.dimension not in supported:
            raise Unfit(match.dimension, term)
        values[match.dimension, term.mode is Mode.EXCLUDED] += match.ids
    for dimension, exclude in values if request.says("add") else ():
        values[dimension, exclude] += [] if exclude else query.chosen_ids(dimension)  # «добавь Бублика»
    _check_lists(request, matches)
    if request.rate:
        values[D.VAT_RATE, False].append(request.rate)
    for kind, term in request.concepts.items():
        names_rows = kind in _ONLY_NOUNS and term in rows and "services" not in request.concepts
        if kind == "acct" and term in rows and not term.tokens[0].is_any("расчетный"):
            names_rows = request.has("money", "balance")  # all the money, by account
        if kind not in reading.allow and not names_rows and (value := value_of(kind, supported)):
            values[value[0], False].append(value[1])
    for term in request.excluded:
        if term.kind == "invoice" and D.DOCUMENT_KIND in supported:
            values[D.DOCUMENT_KIND, True].append(term.kind)
        elif value := value_of(term.kind, supported):
            values[value[0], True].append(value[1])
        elif term.kind not in reading.excludes:
            raise Unfit("excluded", term)
    for term in request.included:
        if term.kind not in reading.includes:
            raise Unfit("included", term)
        if (value := value_of(term.kind, supported)) and (value[0], False) in values:
            values[value[0], False].append(value[1])  # «на счетах вместе с кассой»
    _add_accounts(values, request, reading, supported)
    if (
        "bank" in values.get((D.MONEY_KIND, False), ())
        and {"currency"} <= set(values[D.MONEY_KIND, False])
        and not request.says("and")
    ):
        values[D.MONEY_KIND, False].remove("bank")  # «на счетах в валюте»
    if set(values.get((D.MONEY_KIND, False), ())) == {"bank", "till"} and _asks_for_all(request):
        del values[D.MONEY_KIND, False]  # a deposit is on an account too, and the answer shows it apart
    return query.but(filters=overlaid(query.filters, _reconciled(values)))


def _asks_for_all(request: Request) -> bool:
    is_said = any(token.form == "всего" for term in request.terms for token in term.every_token)
    return ((is_said and request.has("money")) or request.says("all")) and not request.in_mode(Mode.ONLY)


def _reconciled(values: Values) -> Values:
    """Where a dimension has chosen values, those left out are only taken away from them."""
    for dimension in [dimension for dimension, exclude in values if exclude and (dimension, False) in values]:
        if dimension in NAMED:
            barred = values.pop((dimension, True))
            values[dimension, False] = [each for each in values[dimension, False] if each not in barred]
            if not values[dimension, False]:
                raise Unfit("list")
    return values


def _check_lists(request: Request, matches: Sequence[Match]) -> None:
    """Filters combine by «и», so names joined in one list must share a dimension: «чай или сиропы»."""
    terms = request.terms
    place_of = {id(term): place for place, term in enumerate(terms)}
    named = zip(request.names, matches, strict=True)
    dimensions = {place_of[id(term)]: match.dimension for term, match in named if id(term) in place_of}
    for place, dimension in dimensions.items():
        other = dimensions.get(place + 2, dimension)
        are_two_sides = {dimension, other} == {D.ORGANIZATION, D.COUNTERPARTY} and terms[place].preposition == "между"
        if (
            other is not dimension
            and not are_two_sides
            and terms[place + 1].kind in ("and", "or")
            and terms[place].mode is not Mode.EXCLUDED
        ):
            raise Unfit("list", terms[place + 2])
    for (place, dimension), (later, other) in pairwise(dimensions.items()):
        is_opposed = D.ORGANIZATION not in (dimension, other) and any(term.kind == "but" for term in terms[place:later])
        if is_opposed and request.has("lost") and terms[place].mode is terms[later].mode:
            raise Unfit("list", terms[later])  # «брал кофе, а чай не брал»
    ends = {(dimension, terms[place].preposition) for place, dimension in dimensions.items()}
    if any((dimension, to) in ends for dimension, start in ends if start in ("из", "с") for to in ("в", "на")):
        raise Unfit("list")  # «со склада на склад» is a move between them, not their sum
    places = list(dimensions)
    if len(places) > 1 and request.says("who", "whom") and all(kind_at(terms, place - 1) == "and" for place in places):
        raise Unfit("list")  # «кто берёт и кофе, и чай» asks for those who take both
    if (
        request.agents == {"we", "they"}
        and not request.says("we", "to_us")
        and list(dimensions.values()).count(D.COUNTERPARTY) > 1
    ):
        raise Unfit(D.COUNTERPARTY)  # what one of them owes the other is not in our books
    if request.agents == {"we", "they"} and list(dimensions.values()).count(D.ORGANIZATION) > 1:
        raise Unfit(D.ORGANIZATION)  # one of ours sold to the other, which is a counterparty there


def _add_accounts(values: Values, request: Request, reading: Reading, supported: Collection[Dimension]) -> None:
    if len(request.accounts) > 1 and request.accounts[0].preposition == "между":
        raise Unfit("list")  # which of them is debited is not said
    own_side = next((term.value.side for term in request.accounts), None)
    for place, term in enumerate(request.accounts):
        code, side, _ = term.value
        is_excluded = term.mode is Mode.EXCLUDED
        is_other_side = (side and own_side and side != own_side) or (place and "analysis" in request.concepts)
        # A figure is counted on exactly its accounts, while a chain takes in their sub-accounts too.
        covered = code if reading.templates[0].measures else code.partition(".")[0]
        if covered in reading.accounts and not is_excluded:
            continue
        # «Кт 51 кроме 60» leaves out a correspondence, and «60 без 60.02» a sub-account.
        is_other_side = is_other_side or (is_excluded and place and not code.startswith(request.accounts[0].value.code))
        if D.ACCOUNT in supported:
            values[D.CORR_ACCOUNT if is_other_side else D.ACCOUNT, is_excluded].append(code)
        elif value := value_of(code, supported):
            values[value[0], is_excluded].append(value[1])
        else:
            raise Unfit(D.ACCOUNT, term)


def overlaid(
    held: Sequence[Filter], values: Mapping[tuple[Dimension, bool], Sequence[int | str]]
) -> tuple[Filter, ...]:
    """New values replace the old ones of their dimension. Exclusions add up, and take away from what was chosen."""
    result = []
    for old in held:
        barred = values.get((old.dimension, True), ())
        if (old.dimension, False) in values:
            continue
        if not old.exclude and not old.among:
            old = old.but(
                ids=tuple(each for each in old.ids if each not in barred),
                codes=tuple(each for each in old.codes if each not in barred),
            )
        if old.ids or old.codes or old.among:
            result.append(old)
    for (dimension, exclude), chosen in values.items():
        unique = list(dict.fromkeys(chosen))
        ids, codes = (tuple(each for each in unique if isinstance(each, type_)) for type_ in (int, str))
        if unique and (new := Filter(dimension=dimension, ids=ids, codes=codes, exclude=exclude)) not in result:
            result.append(new)
    return tuple(result)
