"""Splitting a message into its questions, which share what they share («выручка и прибыль за май»)."""

from collections.abc import Sequence

from normalizer.terms import ACCOUNT, NAME, THRESHOLD, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

Part = list[Term]
_JOINING = ("and", "but")
_OPENING = ("how_much", "in_money", "which")
_ASKING = (*_OPENING, "who", "whom", "what", "where_to", "when", "why", "show", "asking", "inspect")
_REFUSED = ("refusal", "not_in_books")
_PLACES = ("till", "warehouse", "deposit", "acct")
_SHARED_KINDS = (
    NAME,
    THRESHOLD,
    UNKNOWN,
    "with_vat",
    "without_vat",
    "monthly",
    "quarterly",
    "weekly",
    "daily",
    "yearly",
    "services",
    "sole_trader",
)


def split(terms: Sequence[Term]) -> list[Part]:
    """Cuts wherever a question may start, then gives each piece with no subject back to its neighbour."""
    pieces: list[Part] = []
    for index, term in enumerate(terms):
        if not pieces or _may_start(terms, index):
            pieces.append([])
        pieces[-1].append(term)
    parts: list[Part] = []
    waiting: Part = []
    for piece in pieces:
        if _has_subject(piece):
            parts.append([*waiting, *piece])
            waiting = []
        elif parts and not waiting and not all(term.kind in (*_JOINING, *_ASKING) for term in piece):
            parts[-1] += piece
        else:
            waiting += piece
    if not parts:
        return [waiting]
    parts[-1] += waiting
    return parts


def _may_start(terms: Sequence[Term], index: int) -> bool:
    term, previous = terms[index], terms[index - 1]
    if term.pause is Pause.SENTENCE or term.kind in _JOINING:
        return True
    is_attribute = term.tokens[0].is_any("который") or term.tokens[0].word.likely("PRTF") or term.mode is not Mode.PLAIN
    if is_attribute or previous.kind in _JOINING:
        return False
    # «деньги дебиторка кредиторка»: bare nouns in a row.
    in_a_row = all(
        each.group == "subject" and each.tokens[-1].word.likely("NOUN") and each.can_be("nomn") and not each.preposition
        for each in (previous, term)
    )
    return bool(term.pause) or term.kind in _OPENING or (in_a_row and not term.can_be("gent"))


def _has_subject(piece: Part) -> bool:
    heads = [term for term in piece if term.mode in (Mode.PLAIN, Mode.COUNTED, Mode.GROUPED)]
    if any(term.group == "subject" and not _is_only_participle(term, piece) for term in heads):
        return True
    is_request = any(term.kind in _ASKING or term.group == "refusal" for term in piece)
    starts_anew = piece[0].kind in _JOINING or piece[0].pause is Pause.SENTENCE or piece[0].tokens[0].start == 0
    can_stand = any(term.group in _REFUSED or term.kind in (*_PLACES, ACCOUNT, UNKNOWN) for term in heads)
    return is_request and starts_anew and can_stand


def _is_only_participle(term: Term, piece: Part) -> bool:
    return term.kind in ("get", "give", "pay", "sale", "buy", "in") and term.tokens[0].word.likely("PRTF", "ADJF")


def is_own_request(part: Part) -> bool:
    """Whether a part that was not understood is another question, and not a condition on its neighbour."""
    opens = part[0].kind in _JOINING or part[0].pause is Pause.SENTENCE or part[0].tokens[0].start == 0
    asks = any(term.kind in _ASKING or term.group == "refusal" for term in part) or part[-1].tokens[-1].asked
    restricts = part[0].mode in (Mode.ONLY, Mode.EXCLUDED) or part[0].tokens[0].is_any("но", "если")
    return opens and not restricts and (asks or is_bare(part) or part[0].tokens[0].start == 0)


def is_bare(part: Part) -> bool:
    """It names a figure and nothing else, so its conditions stand beside its neighbour."""
    return not any(
        _is_condition(term) or term.kind == TIME or (term.is_verb and term.group == "subject") for term in part
    )


def _is_condition(term: Term) -> bool:
    return term.kind in _SHARED_KINDS or term.group == "not_in_books" or term.mode is not Mode.PLAIN


def with_trailing_conditions(parts: Sequence[Part]) -> list[Part]:
    """Bare subjects take the conditions that stand after the last of them, within one sentence."""
    result = [list(part) for part in parts]
    for index in reversed(range(len(result) - 1)):
        donor = result[index + 1]
        asks_anew = any(
            term.kind in ("how_much", "in_money", "show", "asking") or term.group == "refusal" for term in donor
        )
        if is_bare(result[index]) and donor[0].pause is not Pause.SENTENCE and not asks_anew:
            head = next((place for place, term in enumerate(donor) if term.group == "subject"), len(donor))
            result[index] += [term for term in donor[head:] if _is_condition(term)]
    return result


def trailing_times(parts: Sequence[Part], index: int) -> tuple[int, list[Term]] | None:
    """The dates of the nearest later question in the sentence, and its place, for a question that has none."""
    if any(term.kind == TIME for part in parts[: index + 1] for term in part):
        return None
    for place in range(index + 1, len(parts)):
        if parts[place][0].pause is Pause.SENTENCE:
            return None
        if times := [term for term in parts[place] if term.kind == TIME]:
            return place, times
    return None
