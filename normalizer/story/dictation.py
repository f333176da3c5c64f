"""Finding the request in a long message with no punctuation: a stretch of known words with talk around it."""

from collections.abc import Sequence

from normalizer.terms import ACCOUNT, NAME, NUMBER, THRESHOLD, TIME, UNKNOWN, Mode, Term, kind_at, names_subject

ORDERS = ("show", "find", "asking", "inspect", "list", "breakdown", "compare", "why")
_QUESTIONS = ("how_much", "in_money", "which", "who", "whom")
_PEOPLE = ("=я", "=он", "=она", "=они", "=мне", "=сам", "=сама", "=их", "у")
_SHORTEST_TALK = 3
_REACH = 6


def dictated_request(terms: Sequence[Term]) -> slice | None:
    """None unless one stretch asks and no other does, so that no second question is lost."""
    if any(term.pause for term in terms[1:]):
        return None
    spans = _clean_spans(terms)
    if len({span.stop for span in spans}) != 1:
        return None
    orders = [span for span in spans if terms[span.start].kind in ORDERS]
    return next((span for span in orders if terms[span.start].can_be("impr")), (orders or spans)[0])


def _clean_spans(terms: Sequence[Term]) -> list[slice]:
    unknown = len(terms)
    found = []
    for start in reversed(range(len(terms))):
        unknown = start if _is_foreign(terms[start]) else unknown
        if _opens_request(terms, start) and (end := _end(terms, start, unknown)):
            found.append(slice(start, end))
    return found[::-1]


def _is_foreign(term: Term) -> bool:
    return term.kind in (UNKNOWN, "forecast")


def _opens_request(terms: Sequence[Term], index: int) -> bool:
    term = terms[index]
    is_order = term.kind in ORDERS and any(token.word.can_be("impr", "excl") for token in term.tokens)
    is_wish = term.kind == "asking" and any(token.is_any("нужный", "нужен") for token in term.tokens)
    is_question = term.kind in _QUESTIONS and not term.tokens[0].is_any("который")
    return is_order or is_wish or (is_question and (index == 0 or term.kind in _QUESTIONS[:2]))


def _end(terms: Sequence[Term], start: int, unknown: int) -> int | None:
    """Where the talk begins, at the first unknown word or a little before it, with no condition in between."""
    if unknown == len(terms):
        return unknown if names_subject(terms[start:]) else None
    for end in range(max(start + 2, unknown - _REACH), unknown + 1):
        is_whole = names_subject(terms[start:end]) and len(terms) - end >= _SHORTEST_TALK
        if (
            is_whole
            and (_opens_talk(terms[end]) or _is_unwilling(terms[end : end + 2]))
            and not any(map(_could_narrow, terms[end:unknown]))
        ):
            return end - (kind_at(terms, end - 1) in ("and", "but"))
    return None


def _opens_talk(term: Term) -> bool:
    """Somebody new does something: «он человек нервный», «маркетолог просит», «у нас тогда работала»."""
    word = term.tokens[0].word
    is_somebody = term.kind == UNKNOWN and word.likely("anim") and word.likely("nomn") and not term.preposition
    is_person = term.kind in ("we", "to_us", "at_us", "pronoun") and term.preposition in (None, "у")
    is_theirs = term.kind == "pronoun" and term.preposition == "у"
    said = (*term.absorbed[-1:], term.tokens[0])
    is_mine = any(token.word.likely("1per") and token.word.likely("VERB") for token in said) and term.kind == UNKNOWN
    return is_somebody or is_theirs or is_mine or (is_person and any(token.is_any(*_PEOPLE) for token in said))


def _is_unwilling(terms: Sequence[Term]) -> bool:
    return [term.tokens[0].form for term in terms] == ["не", "хочу"]


def _could_narrow(term: Term) -> bool:
    is_dated = term.kind == TIME and (term.value.unit != "day" or term.value.edge == "at")
    is_said_of = term.group in ("subject", "trouble") and term.kind != "hang"
    return is_dated or is_said_of or term.kind in (NAME, NUMBER, ACCOUNT, THRESHOLD) or term.mode is not Mode.PLAIN
