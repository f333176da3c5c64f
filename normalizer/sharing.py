"""What the questions of one message share: «выручка и прибыль за май», «НДС: начислено, уплачено»."""

from collections.abc import Sequence
from itertools import takewhile

from normalizer.fragments import ASKING, Part, leads_up_to
from normalizer.terms import NAME, THRESHOLD, TIME, UNKNOWN, Mode, Term
from normalizer.tokens import Pause

_SHARED_KINDS = (
    NAME,
    THRESHOLD,
    UNKNOWN,
    *"with_vat without_vat monthly quarterly weekly daily yearly services sole_trader".split(),
)


def is_bare(part: Sequence[Term]) -> bool:
    """It names a figure and nothing else, so its conditions stand beside its neighbour."""
    return not any(
        _is_condition(term) or term.kind == TIME or (term.is_verb and term.group == "subject") for term in part
    )


def _is_condition(term: Term) -> bool:
    return term.kind in _SHARED_KINDS or term.group == "not_in_books" or term.mode is not Mode.PLAIN


def asks_anew(part: Part) -> bool:
    """An order at the very end, as in «выручку и прибыль за май дай», is for all that came before it."""
    head = next((place for place, term in enumerate(part) if term.group == "subject"), len(part))
    orders = (term for place, term in enumerate(part) if place < head or term.kind not in ("show", "asking"))
    return any((term.kind in ASKING and term.kind != "which") or term.group == "refusal" for term in orders)


def with_trailing_conditions(parts: Sequence[Part]) -> list[Part]:
    """Bare subjects take the conditions that stand after the last of them, within one sentence."""
    result = [list(part) for part in parts]
    for index in reversed(range(len(result) - 1)):
        donor = result[index + 1]
        if is_bare(result[index]) and donor[0].pause is not Pause.SENTENCE and not asks_anew(donor):
            head = next((place for place, term in enumerate(donor) if term.group == "subject"), len(donor))
            result[index] += [term for term in donor[head:] if _is_condition(term)]
    return result


def shared_nouns(parts: Sequence[Part], index: int) -> list[Term]:
    """What a bare verb is said of: «НДС: начислено, уплачено», «начислено и уплачено НДС»."""

    def nouns(part: Part) -> list[Term]:
        return [
            term
            for term in part
            if term.group == "subject" and not term.tokens[-1].word.likely("VERB", "INFN", "PRTS", "ADJS")
        ]

    own = parts[index]
    if nouns(own) or any(term.kind in (NAME, "principal") or term.group == "dimension" for term in own):
        return []
    later = takewhile(lambda part: part[0].pause is not Pause.SENTENCE, parts[index + 1 :])
    is_cut_off = own[0].pause is Pause.SENTENCE and own[0].kind not in ("and", "but")
    is_cut_off &= not (index and leads_up_to(parts[index - 1], own))
    neighbours = [*([] if is_cut_off else reversed(parts[:index])), *later]
    return next(filter(None, map(nouns, neighbours)), [])


def with_leading_rows(parts: Sequence[Part]) -> list[Part]:
    """«По каждому объекту стоимость и амортизацию»: rows named before the first figure are those of the rest too."""
    head = next(
        (place for place, term in enumerate(parts[0]) if term.group == "subject" and term.mode is Mode.PLAIN), 0
    )
    rows = [term.but(pause=Pause.NONE) for term in parts[0][:head] if term.mode is Mode.GROUPED]
    listed = list(
        takewhile(
            lambda part: _is_listed(part, parts[0]) and not asks_anew(part) and part[0].pause < Pause.SENTENCE,
            parts[1:],
        )
    )
    return [parts[0], *([*part, *rows] for part in listed), *parts[len(listed) + 1 :]]


def _is_listed(part: Part, first: Part) -> bool:
    is_dated = any(term.kind == TIME for term in first)
    return is_bare(part if is_dated else [term for term in part if term.kind != TIME])


def _is_series(term: Term) -> bool:
    return term.mode is Mode.GROUPED and term.kind in ("day", "week", "month", "quarter", "year")


def trailing_times(parts: Sequence[Part], index: int) -> tuple[int, list[Term]] | None:
    """The dates of the nearest later question in the sentence, and its place, for a question that has none."""
    if any(term.kind == TIME for part in parts[: index + 1] for term in part):
        return None
    for place in range(index + 1, len(parts)):
        if parts[place][0].pause is Pause.SENTENCE:
            return None
        if any(term.kind == TIME for term in parts[place]):
            return place, [term for term in parts[place] if term.kind == TIME or _is_series(term)]
    return None


def by_attribute(terms: Sequence[Term]) -> list[Part]:
    """«Начисленные и уплаченные налоги за год» is the whole question twice, with one attribute each time."""
    times = [term for term in terms if term.kind == TIME]
    is_over_time = len(times) > 1 or any(term.preposition == "с" for term in times)
    said = [term for term in terms if term.kind != "compare" or is_over_time]
    for place, (first, joint, second) in enumerate(zip(said, said[1:], said[2:], strict=False)):
        if joint.kind == "and" and all(map(_is_attribute, (first, second))):
            return [[*said[:place], each, *said[place + 3 :]] for each in (first, second)]
    return []


def _is_attribute(term: Term) -> bool:
    return term.is_concept and term.mode is Mode.PLAIN and term.tokens[0].word.likely("PRTF", "ADJF")
