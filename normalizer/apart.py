"""Whether a message is one question or several, once it has been read both ways."""

from collections.abc import Sequence
from itertools import pairwise

from normalizer import fragments
from normalizer.contracts import Check, Dimension, Query, Review, What
from normalizer.fragments import DECLINED, OPENING, Part, starts_anew
from normalizer.question import Question
from normalizer.sharing import is_bare
from normalizer.symptoms import FIGURES
from normalizer.terms import TIME, UNKNOWN, Mode
from normalizer.tokens import Pause

_MOST_QUESTIONS = 8


def is_one_question(whole: Question, parts: Sequence[Part]) -> bool:
    """Whether the parts need not even be read."""
    if not 1 < len(parts) <= _MOST_QUESTIONS or (whole.resolved.is_understood and _is_who_and_how_much(parts)):
        return True
    # «Почему выручка и прибыль разные» is one question about two figures.
    is_asked_again = any(term.kind in fragments.ASKING for term in parts[-1]) or _opens_question(parts[-1])
    if any(term.kind == "why" for term in parts[0]) and not is_asked_again:
        return True
    is_figure = any(query.what is What.MEASURE for query in whole.queries[:1])
    are_amounts = is_figure and all(any(term.kind == "how_much" for term in part) for part in parts)
    is_joint = whole.resolved.reading is not None and whole.resolved.reading.is_joint
    return is_joint and not (are_amounts or _goes_on_to_another(parts) or _stand_alone(parts))


def whole_or_parts(whole: Question, parts: Sequence[Part], questions: list[Question]) -> list[Question]:
    reading = whole.resolved.reading
    failed = [part for part, question in zip(parts, questions, strict=True) if not question.resolved.is_understood]
    if any(term.kind == "known_already" for part in failed for term in part):
        return [whole]  # the other parts may lean on what was seen: «…я видел, кто ещё должен?»
    if reading and reading.is_symptom:
        are_apart = not failed and (_are_dated(parts) or _are_apart(whole, parts, questions))
        return questions if (are_apart or _goes_on_to_another(parts)) and len(failed) < len(parts) else [whole]
    if not failed:
        return _without_repeats(questions)
    if reading and reading.is_joint and _stand_alone(parts):  # it would take in questions that are asked apart
        return questions
    is_of_them = any(term.kind == "of_them" for part in failed for term in part)
    if is_of_them and len(failed) < len(parts) and any(query.what is What.MEASURE for query in whole.queries):
        return questions  # read whole, «сколько выставили и сколько из них не оплачено» would lose its first half
    if len(failed) < len(parts) and any(fragments.leads_up_to(*pair) for pair in pairwise(parts)):
        return questions  # read whole, the later question would get the first one's comparison
    if whole.resolved.is_understood or any(fragments.is_statement(part) for part in parts if part not in failed):
        return [whole]
    return questions if len(failed) < len(parts) and all(map(_is_own_request, failed)) else [whole]


def _is_own_request(part: Part) -> bool:
    """Whether a part that was not understood is another question, and not a condition on its neighbour."""
    asks = any(term.kind in fragments.ASKING or term.group == "refusal" for term in part) or part[-1].tokens[-1].asked
    if any(term.kind == UNKNOWN and term.tokens[0].word.likely("INFN", "impr") for term in part):
        # «Амортизацию прошу оставить за скобками» orders something to be done to the answer.
        asks = any(term.kind in (*OPENING, "who", "whom", "why") or term.group in DECLINED for term in part)
    restricts = any(term.kind.startswith("exclude") for term in part)
    restricts |= part[0].mode in (Mode.ONLY, Mode.EXCLUDED) or part[0].tokens[0].is_any("но", "если")
    return starts_anew(part) and not restricts and (asks or is_bare(part))


def _goes_on_to_another(parts: Sequence[Part]) -> bool:
    """«…а ещё скажи, сколько…», «…? И какой…», or a third question word: no single reading may take all that."""
    openings = [part[0] for part in parts[1:] if _opens_question(part)]
    is_added = any(
        term.kind == "and" and (term.pause is Pause.SENTENCE or term.tokens[-1].is_any("еще", "заодно", "также"))
        for term in openings
    )
    is_added |= any(
        before[-1].tokens[-1].asked
        and part[0].pause is Pause.SENTENCE
        and _opens_question(part)
        and _are_dated(parts, 1)
        for before, part in pairwise(parts)
    )
    points_back = any(term.kind in ("pronoun", "of_them") for part in parts[1:] for term in part)
    return not points_back and (is_added or len(openings) > 1)


def _opens_question(part: Part) -> bool:
    is_yes_or_no = any(token.form == "ли" for term in part[:3] for token in term.every_token)
    return any(term.kind in fragments.ASKING for term in part[:3]) or (is_yes_or_no and part[0].pause is Pause.SENTENCE)


def _stand_alone(parts: Sequence[Part]) -> bool:
    """Each has its own date, or its own «кто»: «кто нам должен и кому должны мы»."""
    ask_who = all(any(term.kind in ("who", "whom") for term in part) for part in parts)
    are_tied = any(term.kind in ("both_at_once", "of_them", "why") for part in parts for term in part)
    return (_are_dated(parts) or (ask_who and not any(term.kind == "pronoun" for term in parts[-1]))) and not are_tied


def _are_dated(parts: Sequence[Part], at_least: int = 2) -> bool:
    return sum(any(term.kind == TIME for term in part) for part in parts) >= at_least


def _are_apart(whole: Question, parts: Sequence[Part], questions: Sequence[Question]) -> bool:
    """A symptom passes over words, so it must not swallow another trouble or a figure that is asked beside it."""
    queries = [query for each in questions for query in each.queries]
    if any(query.review is Review.BROAD and not query.filters_on(Dimension.AREA) for query in queries):
        return False  # that part only says «проверь»
    are_troubles = all(any(term.group == "trouble" for term in part) for part in parts)
    if are_troubles and all(part[0].kind == "and" for part in parts[1:]):
        return not _checks_of([whole]) >= _checks_of(questions)
    are_asked = all(
        _is_own_request(part) if _is_same_check(whole, each) else _is_asked(each)
        for part, each in zip(parts, questions, strict=True)
    )
    return are_asked and any(_is_same_check(whole, each) or _is_a_figure(each) for each in questions)


def _checks_of(questions: Sequence[Question]) -> set[Check]:
    return {check for each in questions for query in each.queries for check in query.all_checks()}


def _is_asked(question: Question) -> bool:
    is_about_saldo = any(query.what is What.ABOUT for query in question.queries)
    return is_about_saldo or any(term.kind in fragments.ASKING for term in question.terms)


def _is_a_figure(question: Question) -> bool:
    is_plain = question.resolved.reading is not None and not question.resolved.reading.is_symptom
    return is_plain and all(query.what in (What.MEASURE, What.ABOUT) for query in question.queries)


def _without_repeats(questions: list[Question]) -> list[Question]:
    """«Он прибыльный? Сколько чистой за 2025?» asks once, and then says it more exactly."""

    def is_repeated(vague: Question, exact: Question) -> bool:
        is_undated = not any(term.kind == TIME for term in vague.terms) and exact.terms[0].kind not in ("and", "but")
        is_undated &= not all(any(term.kind == "how_much" for term in each.terms) for each in (vague, exact))
        return is_undated and bool(vague.queries) and _undated(vague) == _undated(exact)

    return [each for each, later in pairwise(questions) if not is_repeated(each, later)] + questions[-1:]


def _undated(question: Question) -> list[Query]:
    return [query.but(when=None) for query in question.queries]


def _is_who_and_how_much(parts: Sequence[Part]) -> bool:
    """In «за кем из подотчётников и сколько числится» the first part waits for the second one's verb."""
    if len(parts) != 2 or [term.kind for term in parts[1][:2]] != ["and", "how_much"]:
        return False
    asks_rows = any(term.kind in ("who", "whom") or term.mode is Mode.GROUPED for term in parts[0])
    is_whole = any(term.is_concept and (term.is_verb or term.kind in FIGURES) for term in parts[0])
    return asks_rows and not is_whole and any(term.kind in ("who", "whom", "which") for term in parts[0])


def _is_same_check(whole: Question, part: Question) -> bool:
    return any(
        (a.checks, a.review, a.what) == (b.checks, b.review, b.what)
        for a in whole.queries
        for b in part.queries
        if a.what is not What.MEASURE
    )
