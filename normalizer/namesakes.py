"""Telling namesakes apart by what is said beside the name: «та, которая АО», «обычная», «ой, я про другую»."""

from collections.abc import Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension
from normalizer.names import NameIndex
from normalizer.spans.names import Fit, Match, Mention
from normalizer.terms import NAME, Mode, Term, Terms

_FORMS = {"llc": ("ооо",), "jsc": ("ао", "пао", "зао", "оао", "нао"), "sole_trader": ("ип",)}
_AROUND_A_FORM = ("which", "what", "but", "and", "not", "other_one")


def with_namesakes_told(terms: Sequence[Term], context: Context) -> Terms:
    """Legal forms that only say which bearer of a name is meant become a part of that name."""
    names = context.names
    forms = [term for term in terms if term.kind.removeprefix("not_") in _FORMS]
    parties = [term for term in terms if _party(term) and term.mode is not Mode.EXCLUDED]
    earlier = context.state.queries[-1].chosen_ids(Dimension.COUNTERPARTY) if context.state.queries else []
    if len(parties) == 1 and (match := _party(parties[0])):
        name, ids = parties[0], set(match.ids)
        if len(earlier) == 1 and match.fit is Fit.PART and len(akin := ids & _akin(earlier[0], names)) == 1:
            return _replaced(terms, name, akin, [])  # «я про экспресс», after a question about its namesake
    elif forms and not parties and len(earlier) == 1 and all(_is_small(term) or term in forms for term in terms):
        name, ids = forms[0], _namesakes(earlier[0], names)
        if len(ids) == 1:
            return list(terms)
    else:
        return list(terms)
    has_namesakes = len(_namesakes(min(ids), names)) > 1
    wanted = {form for term in forms if not _is_denied(term) for form in _FORMS[term.kind]}
    denied = {form for term in forms if _is_denied(term) for form in _FORMS[term.kind.removeprefix("not_")]}
    borne = {id_: names.entries[id_].legal_form for id_ in ids}
    chosen = {id_ for id_, form in borne.items() if form not in denied and (form in wanted or not wanted)}
    # «Бублик и ИП» names two things: a form is said of the name only if that bears it, or a namesake does.
    is_told = chosen and forms and (has_namesakes or (wanted and not denied and not any(t.preposition for t in forms)))
    is_whole = len({borne[id_] for id_ in chosen}) >= len({term.kind for term in forms if not _is_denied(term)})
    return _replaced(terms, name, chosen, forms) if is_told and is_whole else list(terms)


def _party(term: Term) -> Match | None:
    best: Match | None = term.value.matches[0] if term.kind == NAME else None
    return best if best and best.dimension is Dimension.COUNTERPARTY else None


def _is_small(term: Term) -> bool:
    return term.group in ("grammar", "harmless") or term.kind == "other_one"


def _is_denied(form: Term) -> bool:
    return form.mode is Mode.EXCLUDED or form.kind.startswith("not_")


def _akin(id_: int, names: NameIndex) -> set[int]:
    """The counterparties whose names hold this one's distinctive word."""
    bearers = names.by_word.get(names.entries[id_].head or "", ())
    return {each for each in bearers if names[each].dimension is Dimension.COUNTERPARTY}


def _namesakes(id_: int, names: NameIndex) -> set[int]:
    return {id_, *(each for each in _akin(id_, names) if names.entries[each].words == names.entries[id_].words)}


def _replaced(terms: Sequence[Term], name: Term, ids: set[int], forms: Sequence[Term]) -> Terms:
    are_all_meant = len({term.kind for term in forms if not _is_denied(term)}) > 1  # «и ООО, и АО»
    match = Match(Dimension.COUNTERPARTY, Fit.WHOLE, tuple(sorted(ids)), are_all_meant)
    mention = Mention((match,), name.kind == NAME and name.value.is_inflected, is_marked=True)
    result: Terms = []
    for term in terms:
        if term is name:
            result.append(name.but(kind=NAME, value=mention, mode=Mode.PLAIN))
        elif term not in forms:
            result.append(term)
        else:
            while result and result[-1].kind in _AROUND_A_FORM:
                result.pop()
    return result
