"""What «без», «кроме», «включая» and «только» govern."""

from normalizer.contracts import Dimension
from normalizer.terms import ACCOUNT, NAME, THRESHOLD, Mode, Term, Terms, joined, kind_at
from normalizer.tokens import Pause

_SCOPES = {"exclude": Mode.EXCLUDED, "include": Mode.INCLUDED, "only": Mode.ONLY}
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
    if place and terms[place].kind == "goods" and terms[place - 1].kind == "return":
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
    members: Terms = []
    first = index
    while index < len(terms) and _can_be_listed(terms[index]):
        member, index = terms[index], index + 1
        following = terms[index] if index < len(terms) and not terms[index].pause else None
        if mode is not Mode.ONLY and following and _can_be_listed(following):
            if member.kind == "cost" and following.kind in ("goods", "sale"):  # «себестоимости товаров»
                member, index = joined(member, following), index + 1
            elif member.kind == "give" and following.kind == "advance":  # «выданные авансы»
                member, index = joined(following, member), index + 1
            elif member.kind in ("pay", "expense", "sale", "customer", "party", "analysis") and not member.can_be(
                "nomn", "sing"
            ):
                member, index = joined(following, member, preposition=None), index + 1  # «без продаж Бублику»
                if member.kind == NAME and terms[index - 2].kind == "expense":
                    articles = tuple(each for each in member.value.matches if each.dimension is Dimension.ARTICLE)
                    member = member.but(value=member.value._replace(matches=articles or member.value.matches))
        members.append(member)
        if member.kind == NAME and any(map(_is_companion, terms[index : index + 1])):
            continue
        step = kind_at(terms, index) in ("and", "or")
        if (
            index + step >= len(terms)
            or terms[index].pause is Pause.SENTENCE
            or not (step or terms[index].pause is Pause.COMMA)
        ):
            break
        candidate = terms[index + step]
        # «без услуг и прибыль» starts another question, where «без услуг и возвратов» goes on.
        in_same_case = (
            candidate.kind in (NAME, ACCOUNT) or candidate.can_be("gent") or not candidate.tokens[0].word.in_dictionary
        )
        is_nominative = not candidate.tokens[0].word.can_be("gent") and terms[first - 1].tokens[0].is_any(
            "без", "кроме"
        )
        if candidate.group == "subject" and (
            (member.kind == NAME and not step) or (is_nominative and candidate.tokens[0].word.in_dictionary)
        ):
            break  # «без Бублика, отгрузки за май», «без аренды и остаток денег»
        if (
            not _can_be_listed(candidate)
            or not (in_same_case or member.can_be("accs"))
            or candidate.preposition != member.preposition
        ):
            break
        index += step
    return members, index
