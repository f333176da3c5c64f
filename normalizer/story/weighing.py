"""How sure the cues must be before a request is taken for a described trouble, and before its checks are run."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from normalizer.contracts import What
from normalizer.cues import Suspicion, is_cue
from normalizer.question import Question
from normalizer.story.dividing import Sentence
from normalizer.symptoms import FIGURES
from normalizer.terms import NAME, NUMBER, TIME, UNKNOWN, Mode, Term
from normalizer.verdict import is_idle_word

_NAMED_FIGURES = FIGURES | {"cost", "residual", "receivable", "payable", "profitability", "trial_balance"}
# How much likelier than any other question a trouble must be, for the message to be read as one.
_WHERE_TROUBLE_IS_ASKED, _AGAINST_NOTHING, _AGAINST_A_READING = 0.8, 1.15, 1.5
# Strengths of a suspicion. They were set on the golden set, where weaker ones were wrong about half the time.
_FAINT, _FAIR, _CLEAR, _STRONG = 45, 55, 80, 90


def odds_needed(request: Sentence, figures: Sequence[Question]) -> float:
    """`figures` is how the request reads without the cues."""
    is_understood = bool(figures) and all(question.resolved.is_understood for question in figures)
    troubles = [_is_of_trouble(question) for question in figures if question.queries]
    if is_understood and any(troubles):
        are_asked_apart = len(figures) > 1 and all(question.terms[0].kind == "and" for question in figures[1:])
        has_review = any(query.review for question in figures for query in question.queries)
        return 0 if all(troubles) and (has_review or not are_asked_apart) else inf
    if len(figures) > 1 and any(_is_dated_figure(question) for question in figures):
        return inf
    is_named, asks_amount = _names_figure(request), _asks_amount(request)
    is_listed = any(term.kind in ("list", "postings") for term in request)
    is_chain = any(query.what is What.CHAIN for question in figures for query in question.queries)
    if (is_understood or is_named or is_listed) and not is_chain and _is_definite(request):
        return inf
    is_dated = any(term.kind == TIME and term.value.edge is None for term in request)
    if (
        is_understood
        and is_dated
        and not is_chain
        and any(term.group == "subject" for term in request)
        and not any(term.group == "trouble" for term in request)
    ):
        return inf
    if asks_amount and _is_plainly_of_one_party(request):
        return inf
    if any(map(is_about_trouble, request)):
        return _AGAINST_A_READING if is_understood else _WHERE_TROUBLE_IS_ASKED
    if is_understood:
        return inf if is_named or asks_amount or (is_listed and _has_noun(request)) else _AGAINST_A_READING
    if is_named or asks_amount:
        return inf if is_named and asks_amount else _AGAINST_A_READING
    return _AGAINST_NOTHING


def only_resembles(request: Sentence, suspicion: Suspicion, is_dispute: bool, is_named: bool) -> bool:
    """Some check is always the likeliest, even for «проверь подлинность чеков». The request's own words must fit it."""
    unknown = [term for term in request if term.kind == UNKNOWN and not is_idle_word(term)]
    if foreign := sum(not is_cue(term.tokens[0], suspicion.near()) for term in unknown):
        return foreign > 1 or suspicion.strength < _STRONG
    is_ordered = any(term.can_be("impr", "excl") or term.kind == "find" for term in request[:3])
    is_spelled_out = is_ordered and any(term.is_concept for term in request)  # unlike «было такое?»
    return not is_dispute and suspicion.strength < (_FAINT if is_named else _CLEAR if is_spelled_out else _FAIR)


def is_about_trouble(term: Term) -> bool:
    points_back = any(token.is_any("такой", "подобный") for token in term.every_token)
    is_search = term.kind in ("inspect", "find") and not term.tokens[0].word.likely("1per", "past", "INFN")
    is_lacking = term.kind.startswith(("why", "not_")) or term.kind in ("no", "both_at_once")
    return points_back or is_search or is_lacking or term.group == "trouble"


def _is_of_trouble(question: Question) -> bool:
    reading = question.resolved.reading
    return bool(reading and reading.is_symptom) or question.queries[0].what is What.CHECK


def _is_dated_figure(question: Question) -> bool:
    kinds = {term.kind for term in question.terms}
    return bool(question.queries) and not _is_of_trouble(question) and {TIME, "how_much"} <= kinds


def _names_figure(request: Sentence) -> bool:
    return any(term.kind in _NAMED_FIGURES or any(each.is_any("сумма") for each in term.absorbed) for term in request)


def _asks_amount(request: Sentence) -> bool:
    kinds = [term.kind for term in request if term.kind != TIME]
    return any(term.kind in ("how_much", "most", "top") for term in request[:-1]) or (
        ("which", "balance") in pairwise(kinds)
    )


def _has_noun(request: Sentence) -> bool:
    nouns = (term for term in request if term.group == "subject" or term.kind == "document")
    return any(term.tokens[0].word.likely("NOUN") for term in nouns)


def _is_definite(request: Sentence) -> bool:
    """It says what to count and for when or whom, and not a word of anything wrong."""
    kinds = {term.kind for term in request}
    is_narrowed = bool(kinds & {TIME, NAME, NUMBER}) or any(term.mode is Mode.GROUPED for term in request)
    may_dispute = "compare" in kinds and TIME not in kinds
    is_calm = not any(is_about_trouble(term) for term in request if term.kind != "find")
    return _has_noun(request) and is_narrowed and is_calm and not may_dispute


def _is_plainly_of_one_party(request: Sentence) -> bool:
    """«Какой остаток полученного от неё аванса, ещё не закрытого…»."""
    is_theirs = any(term.kind == "pronoun" and term.preposition in ("у", "от") for term in request)
    return is_theirs and not any(term.group == "trouble" or term.kind == "why" for term in request)
