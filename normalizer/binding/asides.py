"""Words about the asking itself: orders, «если», a purpose, a slip of the tongue."""

from normalizer.terms import (
    ACCOUNT,
    NAME,
    NUMBER,
    THRESHOLD,
    TIME,
    UNKNOWN,
    Mode,
    Term,
    Terms,
    kind_at,
    last_sentence,
    names_subject,
)
from normalizer.tokens import Pause

_AMOUNT = ("how_much", "which", "in_money")
_LIMITING = (NUMBER, "top", "first")


def read_orders(terms: Terms) -> Terms:
    """An imperative is an order to Saldo and names no figure: «поставь рядом сентябрь» is not about deliveries."""
    result: Terms = []
    for index, term in enumerate(terms):
        tags = term.tokens[0].word.tags
        if term.is_concept and len(term.tokens) == 1 and tags and all("impr" in tag for tag in tags):
            result.append(term.but(kind=UNKNOWN) if term.kind != "why" else term)
        elif term.tokens[0].is_any("=хватит", "достаточно") and _is_beside_a_count(terms, index):
            result.append(term.but(kind="asking"))  # «хватит трёх» is no forecast
        else:
            result.append(term)
    return result


def _is_beside_a_count(terms: Terms, index: int) -> bool:
    return kind_at(terms, index + 1) in _LIMITING or (index == len(terms) - 1 and kind_at(terms, index - 1) == NUMBER)


def drop_slips(terms: Terms) -> Terms:
    """«За март, то есть за апрель»: of two things of one kind, the one after the correction is meant."""
    result: Terms = []
    for term in terms:
        is_correction = any(token.is_any("вернее", "точнее", "тьфу", "ой", "=есть") for token in term.absorbed)
        if is_correction and result and _are_alike(result[-1], term):
            slip = result.pop()
            term = term.but(pause=slip.pause, preposition=term.preposition or slip.preposition)
        elif kind_at(result, len(result) - 2) == "not" and _replaces(term, result[-1], terms[-1]):
            term = term.but(pause=result[-2].pause)  # «не август, июль»
            del result[-2:]
        result.append(term)
    return result


def _replaces(term: Term, denied: Term, last: Term) -> bool:
    return (
        term is last and term.pause is Pause.COMMA and term.kind in (TIME, ACCOUNT, NAME) and _are_alike(denied, term)
    )


def _are_alike(first: Term, second: Term) -> bool:
    if first.kind != second.kind or [token.form for token in second.absorbed] == ["есть"]:
        return False
    if first.kind == NAME:
        return first.value.matches[0].dimension is second.value.matches[0].dimension
    return first.kind in (TIME, ACCOUNT)


def drop_what_is_known(terms: Terms) -> Terms:
    """«Маржу я видел, а какая наценка?» asks for one figure. A clause that may be a condition stays and blocks."""
    index = next((place for place, term in enumerate(terms) if term.kind == "known_already"), None)
    if index is None:
        return terms
    start = max((place for place in range(index + 1) if terms[place].pause or terms[place].kind == "but"), default=0)
    end = next((place for place in range(index + 1, len(terms)) if terms[place].pause), len(terms))
    clause, rest = terms[start:end], [*terms[:start], *terms[end:]]
    is_the_question = (clause[-1].tokens[-1].asked and end == len(terms)) or any(t.kind in _AMOUNT for t in clause)
    is_the_question |= not names_subject(rest)
    if terms[index].tokens[0].is_any("у") and is_the_question:  # «какие долги у меня есть?»
        return [*terms[:index], terms[index].but(kind="at_us"), *terms[index + 1 :]]
    if kind_at(terms, index - 1) == "pronoun" and terms[index - 1].preposition and index - 1 > start:
        return [*terms[: index - 1], *terms[end:]]  # «…кроме Бублика про него я знаю»
    if start == index and _is_indirect_question(terms[:start]):
        return terms  # «сколько нам заплатили, я и так вижу»
    if len(clause) == 1:
        return terms if start else terms[1:]
    if is_the_question or _may_be_a_condition(clause, rest):
        return terms
    following = [term.but(pause=max(term.pause, terms[start].pause)) for term in terms[end:][:1]]
    return drop_what_is_known([*terms[:start], *following, *terms[end + 1 :]])


def _is_indirect_question(before: Terms) -> bool:
    return kind_at(last_sentence(before), 0) in (*_AMOUNT, "who", "whom") and not before[-1].tokens[-1].asked


def _may_be_a_condition(known: Terms, rest: Terms) -> bool:
    """It names what «остальные» or «кто ещё» leaves out, or the date that the rest may share."""
    words = [token for term in rest for token in term.every_token]
    is_of_the_rest = any(token.is_any("остальной", "еще", "прочий", "другой", "тот") for token in words)
    lends_date = any(term.kind == TIME for term in known) and not any(term.kind == TIME for term in rest)
    return is_of_the_rest or lends_date or any(term.kind in (NAME, ACCOUNT, NUMBER, THRESHOLD) for term in known)


def drop_conditionals(terms: Terms) -> Terms:
    """In «если убрать Бублика» the other words tell the whole condition. In «если есть долг» they do not."""
    return [term for index, term in enumerate(terms) if not (_opens_condition(term) and _only_shapes(terms, index))]


def _opens_condition(term: Term) -> bool:
    return term.tokens[0].is_any("если", "чтобы", "чтоб") and len(term.tokens) == 1


def _only_shapes(terms: Terms, index: int) -> bool:
    clause = _clause(terms, index)
    is_other_way = index == 1 and terms[0].kind == "but" and bool(clause) and clause[0].preposition == "по"
    if is_other_way or (clause and all(term.kind in (TIME, NAME) for term in clause)):  # «а если за май?»
        return True
    are_shaping = [
        term.mode in (Mode.EXCLUDED, Mode.ONLY, Mode.GROUPED)
        or term.kind in ("in_units", "in_money", "with_vat", "without_vat", "apart", "together", "monthly")
        for term in clause
    ]
    is_a_fact = any(term.kind in (THRESHOLD, "not", "no") or term.kind.startswith("not_") for term in clause)
    return any(are_shaping[:3]) and not is_a_fact


def drop_purposes(terms: Terms) -> Terms:
    """«…, чтобы закрыть их взаимозачётом»: a last clause of purpose goes, unless it could hold a condition."""
    start = next((index for index, term in enumerate(terms) if term.kind == "because"), 0)
    clause = terms[start + 1 :]
    is_last = not any(term.pause is Pause.SENTENCE for term in clause)
    is_asked_before = any(term.group in ("subject", "trouble") for term in terms[:start])
    has_deed = any(token.word.likely("INFN") for term in clause for token in term.tokens)
    could_restrict = any(
        term.mode is not Mode.PLAIN
        or term.group == "refusal"
        or term.kind in (NAME, TIME, THRESHOLD, ACCOUNT, NUMBER)
        or term.kind.startswith("exclude")
        or term.kind in ("show", "asking", "compare", "how_much", "which")
        for term in clause
    )
    return terms[:start] if is_last and is_asked_before and has_deed and not could_restrict else terms


def _clause(terms: Terms, index: int) -> Terms:
    end = next((place for place in range(index + 2, len(terms)) if terms[place].pause), len(terms))
    return terms[index + 1 : end]
