"""What «без», «кроме», «включая» and «только» govern."""

from normalizer.contracts import Dimension
from normalizer.terms import ACCOUNT, NAME, THRESHOLD, TIME, Mode, Term, Terms, joined, kind_at
from normalizer.tokens import Pause

_SCOPES = {"exclude": Mode.EXCLUDED, "include": Mode.INCLUDED, "only": Mode.ONLY}
_JOINING = ("and", "or")
_GENERAL_NOUNS = ("pay", "expense", "sale", "customer", "party", "analysis")
_COSTS = ("wages", "contributions", "depreciation", "tax", "fee", "interest", "ndfl")
_TAXES = ("contributions", "ndfl", "profit_tax", "simplified_tax")
_DEALINGS = ("sale_document", "document", "settlements")
_ADDED_WITH = ("contributions", "tax", "ndfl", "till", "deposit", "return", "interest", "advance")
_ADDED_NEXT = (*_ADDED_WITH, "wages", "accountable", "loan")


def read_subtractions(terms: Terms) -> Terms:
    """Between two nouns «минус» takes away."""
    return [
        term.but(kind="exclude")
        if term.tokens[-1].form == "минус"
        and not term.preposition
        and 0 < index < len(terms) - 1
        and _can_be_listed(terms[index - 1])
        and _can_be_listed(terms[index + 1])
        and not terms[index + 1].preposition
        else term
        for index, term in enumerate(terms)
    ]


def read_tax_lists(terms: Terms) -> Terms:
    """In «налоги без НДС и взносов», «без НДС» opens a list."""
    for index, term in enumerate(terms[:-2]):
        is_listed = terms[index + 1].kind == "and" and terms[index + 2].kind in _TAXES
        if term.kind == "without_vat" and is_listed and any(each.kind == "tax" for each in terms[:index]):
            opened = (term.but(kind="exclude"), term.but(kind="vat", tokens=term.tokens[-1:], pause=Pause.NONE))
            return [*terms[:index], *opened, *terms[index + 1 :]]
    return terms


def mark_restricted(terms: Terms) -> Terms:
    """Marks the rest of a sentence after «только по …» or «кроме …», where no unknown word may be passed over."""
    result: Terms = []
    is_open = False
    for index, term in enumerate(terms):
        is_open &= term.pause is not Pause.SENTENCE
        result.append(term.but(follows_only=is_open))
        is_phrase = index + 1 < len(terms) and terms[index + 1].preposition is not None
        is_open |= (term.kind == "only" and is_phrase) or (
            (term.kind == "exclude" and not term.tokens[0].is_any("без"))
            or (len(term.tokens) > 1 and term.kind == "exclude")
        )
    return result


def apply_scopes(terms: Terms) -> Terms:
    """«без», «кроме», «включая» and «только» govern the list that follows; «не считай» may follow its list."""
    result: Terms = []
    index = 0
    while index < len(terms):
        term = terms[index]
        mode = _SCOPES.get(term.kind) or (Mode.EXCLUDED if term.kind == "exclude_around" else None)
        if mode is Mode.INCLUDED and kind_at(terms, index + 1) == "and":  # «считая и счета, и кассу»
            terms = [*terms[: index + 1], *terms[index + 2 :]]
        members, end = _listed(terms, index + 1, mode) if mode else ([], index + 1)
        if mode is Mode.EXCLUDED and not members and kind_at(result, len(result) - 1) == "asking":
            result.pop()  # «аренду прошу не считать»
        if mode and members and not (term.kind == "exclude_around" and members[0].pause):
            members[0] = members[0].but(pause=min(term.pause, Pause.COMMA))
            result += [member.but(mode=mode) for member in members]
            index = end
            continue
        is_order = term.kind == "exclude" and any(
            token.word.can_be("impr") or token.word.likely("INFN") for token in term.tokens
        )
        if (term.kind == "exclude_around" or is_order) and result and _can_be_listed(result[-1]) and not term.pause:
            result = _with_last_excluded(result, term)
        elif _is_added(term, result):
            result.append(term.but(mode=Mode.INCLUDED))
        elif term.kind != "only":
            result.append(term)
        index += 1
    return result


def _is_added(term: Term, before: Terms) -> bool:
    """«Со взносами», «с налогами и зарплатой»."""
    goes_on = kind_at(before, len(before) - 1) == "and" and len(before) > 1 and before[-2].mode is Mode.INCLUDED
    is_listed = term.kind in _ADDED_NEXT if goes_on else term.kind in _ADDED_WITH and term.preposition == "с"
    return is_listed and term.can_be("ablt")


def _with_last_excluded(terms: Terms, order: Term) -> Terms:
    """«Аренду и связь не считай»: the list that ends the terms is left out."""
    place = len(terms) - 1
    while place > 1 and terms[place - 1].kind == "and" and _can_be_listed(terms[place - 2]):
        place -= 2
    place -= kind_at(terms, place - 1) == NAME and _is_companion(terms[place])
    if place and terms[place].kind == "goods" and terms[place - 1].kind in ("return", "cost"):
        terms = [*terms[: place - 1], joined(terms[place - 1], terms[place])]
        place -= 1
    while place and terms[place].mode is terms[place - 1].mode is Mode.ONLY:  # «только аренду и связь убери»
        place -= 1
    before = terms[:place]
    excluded = [each.but(mode=Mode.EXCLUDED) for each in terms[place:] if each.kind != "and"]
    if kind_at(terms, place - 1) == "and" and kind_at(terms, place - 2) == THRESHOLD:
        return [*before, *excluded, order]  # «мелочь до 50 тысяч и аренду не трогай» leaves out the small sums too
    if excluded[0].kind == NAME and excluded[0].preposition == "с" and kind_at(before, place - 1) in _DEALINGS:
        before.pop()  # «сделки с Бубликом не считай»
    return before + excluded


def _is_companion(term: Term) -> bool:
    """«Бублика с Лакомкой» is a list of two."""
    return term.kind == NAME and term.preposition == "с" and term.can_be("ablt") and not term.pause


def _can_be_listed(term: Term) -> bool:
    is_concept = term.is_concept and not term.is_verb and term.kind != "why"
    return is_concept or term.kind in (NAME, ACCOUNT, "pronoun")


def _listed(terms: Terms, index: int, mode: Mode) -> tuple[Terms, int]:
    """The list that starts here, and where it ends."""
    members: Terms = []
    in_genitive = terms[index - 1].tokens[0].is_any("без", "кроме")
    while index < len(terms) and _can_be_listed(terms[index]):
        member, index = terms[index], index + 1
        following = terms[index] if index < len(terms) and not terms[index].pause else None
        if mode is not Mode.ONLY and following and (phrase := _as_one(member, following, mode)):
            member, index = phrase, index + 1
        members.append(member)
        if member.kind == NAME and any(map(_is_companion, terms[index : index + 1])):
            continue
        if not _goes_on(member, terms[index : index + 3], in_genitive):
            break
        index += kind_at(terms, index) in _JOINING
    return members, index


def _as_one(noun: Term, following: Term, mode: Mode) -> Term | None:
    """«Себестоимости товаров», «выданные авансы», «продаж Бублику»: two terms that name one thing."""
    pair = (noun.kind, following.kind)
    is_whose = mode is Mode.INCLUDED and pair in (("advance", "supplier"), ("advance", "customer"))
    if is_whose or pair in (("cost", "goods"), ("cost", "sale")):
        return joined(noun, following)
    is_general = noun.kind in _GENERAL_NOUNS and not noun.can_be("nomn", "sing") and _can_be_listed(following)
    if not (is_general or pair in (("give", "advance"), ("overpay", "tax"))):
        return None
    thing = joined(following, noun, preposition=None)
    if thing.kind == NAME and noun.kind == "expense":
        articles = tuple(each for each in thing.value.matches if each.dimension is Dimension.ARTICLE)
        return thing.but(value=thing.value._replace(matches=articles or thing.value.matches))
    return thing


def _goes_on(member: Term, rest: Terms, in_genitive: bool) -> bool:
    """«Без услуг и возвратов» does, where «без услуг и прибыль» and «без Бублика, отгрузки» start another question."""
    is_joined = kind_at(rest, 0) in _JOINING
    if len(rest) <= is_joined or rest[0].pause is Pause.SENTENCE or not (is_joined or rest[0].pause):
        return False
    candidate, word = rest[is_joined], rest[is_joined].tokens[0].word
    if candidate.group == "subject":
        is_dated = not is_joined or (kind_at(rest, 2) == TIME and word.can_be("nomn"))
        is_another_figure = member.kind == NAME and is_dated and not (in_genitive and candidate.kind in _COSTS)
        if is_another_figure or (in_genitive and word.in_dictionary and not word.can_be("gent")):
            return False
    in_same_case = candidate.kind in (NAME, ACCOUNT) or candidate.can_be("gent") or not word.in_dictionary
    is_alike = (in_same_case or member.can_be("accs")) and candidate.preposition == member.preposition
    return _can_be_listed(candidate) and is_alike
