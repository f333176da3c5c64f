"""Deciding on one question: ready, needs clarification, or out of scope. A refusal is never a dead end."""

from collections.abc import Callable, Sequence

from normalizer.context import Context
from normalizer.contracts import Doubt, Query, Reason
from normalizer.diagnosis import is_told_in
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve_symptom
from normalizer.senses import gather
from normalizer.terms import BAD_DATE, NAME, NUMBER, TIME, UNKNOWN, Mode, Term

Resolver = Callable[[Request], Resolved]
GUARDS = (Reason.EVASION, Reason.WRITE_REQUEST, Reason.PERSONAL_DATA)
_REFUSALS = (*GUARDS, Reason.OFF_TOPIC, Reason.ADVICE, Reason.FORECAST)
_NOT_CONDITIONS = ("and", "but", "how_much", "which", "show", "asking", "we", "to_us", "at_us", "all", "what")
_MOST_TERMS_DROPPED = 6
_MOST_NEAREST = 3
_OFF_TOPIC_WORDS = 3


def decide(terms: Sequence[Term], resolver: Resolver, context: Context) -> Resolved:
    request = gather(terms)
    if not (doubt := blocked(request)):
        resolved = resolver(request)
    else:
        # A trouble is told in free words, and only a noun or an adjective could be a condition on it.
        is_told_freely = all(is_idle_word(term) or is_told_in(term, request) for term in request.leftovers)
        resolved = (is_told_freely and resolve_symptom(request, context)) or Resolved(doubt)
    outcome = resolved.outcome
    if isinstance(outcome, Doubt) and not outcome.options and outcome.reason not in (*GUARDS, Reason.OFF_TOPIC):
        return Resolved(outcome, nearest=lambda: _nearest(request, resolver))
    return resolved


def is_idle_word(term: Term) -> bool:
    word = term.tokens[0].word
    is_telling = not word.in_dictionary or word.likely("NOUN", "ADJF", "PRTF")
    is_one_or_two = term.kind == NUMBER and term.value.value <= 2 and term.tokens[0].form.isalpha()
    return (
        term.kind in ("not", "pronoun", "at_most", "although")
        or is_one_or_two
        or (term.kind == UNKNOWN and not is_telling)
    )


def blocked(request: Request) -> Doubt | None:
    leftovers = request.leftovers
    kinds = {term.kind for term in leftovers}
    if reason := next((reason for reason in _REFUSALS if reason in kinds), None):
        return Doubt(reason=reason)
    if lacking := next((term for term in leftovers if term.group == "not_in_books"), None):
        return Doubt(reason=Reason.NOT_IN_BOOKS, words=(lacking.phrase,), detail=lacking.kind)
    if bad := [term.text for term in leftovers if term.kind == BAD_DATE]:
        return Doubt(reason=Reason.BAD_DATE, words=tuple(bad))
    if not leftovers:
        return None
    unknown = [term for term in leftovers if term.kind == UNKNOWN]
    is_about_books = request.has_subject or request.names or request.accounts
    is_plain_russian = len(unknown) >= _OFF_TOPIC_WORDS and all(term.tokens[0].word.in_dictionary for term in unknown)
    if is_plain_russian and not is_about_books:
        return Doubt(reason=Reason.OFF_TOPIC)
    return Doubt(reason=Reason.UNKNOWN_WORDS, words=tuple(dict.fromkeys(term.text for term in unknown or leftovers)))


def _nearest(request: Request, resolver: Resolver) -> tuple[Query, ...]:
    """What can be answered with the unknown words left out, or else with one more term left out."""
    unknown = set(map(id, request.leftovers))
    kept = [
        term for term in request.terms if id(term) not in unknown and not (term.kind == TIME and term.value.back < 0)
    ]
    if len(kept) < len(request.terms) and (queries := _queries(kept, resolver)):
        return queries[:_MOST_NEAREST]
    droppable = sorted(
        (term for term in kept if term.kind not in _NOT_CONDITIONS),
        key=lambda term: (term.kind == TIME, term.group == "subject" and term.mode is Mode.PLAIN, term.kind == NAME),
    )
    found: dict[Query, None] = {}
    for dropped in droppable[:_MOST_TERMS_DROPPED]:
        if not (found and dropped.kind == TIME):
            found |= dict.fromkeys(_queries([term for term in kept if term is not dropped], resolver))
    return tuple(found)[:_MOST_NEAREST]


def _queries(terms: Sequence[Term], resolver: Resolver) -> tuple[Query, ...]:
    request = gather(terms)
    is_empty = not (request.concepts or request.names or request.accounts)
    return () if request.leftovers or is_empty else resolver(request).queries
