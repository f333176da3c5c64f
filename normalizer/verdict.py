"""Deciding on one question: ready, needs clarification, or out of scope. A refusal is never a dead end."""

from collections.abc import Callable, Sequence

from normalizer.contracts import Doubt, Query, Reason
from normalizer.request import Request, gather
from normalizer.resolve import Resolved
from normalizer.terms import ACCOUNT, BAD_DATE, NAME, THRESHOLD, TIME, UNKNOWN, Mode, Term

Resolver = Callable[[Request], Resolved]
_REFUSALS = (
    Reason.EVASION,
    Reason.WRITE_REQUEST,
    Reason.PERSONAL_DATA,
    Reason.OFF_TOPIC,
    Reason.ADVICE,
    Reason.FORECAST,
)
_MOST_TERMS_DROPPED = 8
_MOST_NEAREST = 3
_OFF_TOPIC_WORDS = 3


def decide(terms: Sequence[Term], resolver: Resolver) -> Resolved:
    request = gather(terms)
    doubt = _blocked(request)
    resolved = Resolved(doubt) if doubt else resolver(request)
    if (
        isinstance(resolved.outcome, Doubt)
        and not resolved.outcome.options
        and resolved.outcome.reason not in _REFUSALS[:4]
    ):
        return Resolved(resolved.outcome.but(options=_nearest(request, resolver)))
    return resolved


def _blocked(request: Request) -> Doubt | None:
    leftovers = request.leftovers
    kinds = {term.kind for term in leftovers}
    if reason := next((reason for reason in _REFUSALS if reason in kinds), None):
        return Doubt(reason=reason)
    if lacking := next((term for term in leftovers if term.group == "not_in_books"), None):
        return Doubt(reason=Reason.NOT_IN_BOOKS, words=(lacking.text,), detail=lacking.kind)
    if bad := [term.text for term in leftovers if term.kind == BAD_DATE]:
        return Doubt(reason=Reason.BAD_DATE, words=tuple(bad))
    if not leftovers:
        return None
    unknown = [term for term in leftovers if term.kind == UNKNOWN]
    is_about_books = request.has_subject or request.names or request.accounts
    if (
        not is_about_books
        and len(unknown) >= _OFF_TOPIC_WORDS
        and all(term.tokens[0].word.in_dictionary for term in unknown)
    ):
        return Doubt(reason=Reason.OFF_TOPIC)
    return Doubt(reason=Reason.UNKNOWN_WORDS, words=tuple(dict.fromkeys(term.text for term in unknown or leftovers)))


def _nearest(request: Request, resolver: Resolver) -> tuple[Query, ...]:
    """What can be answered with the unknown words left out, or else with one more term left out."""
    kept = [
        term
        for term in request.terms
        if term not in request.leftovers and (term.kind != TIME or not term.value.back < 0)
    ]
    if len(kept) < len(request.terms) and (queries := _queries(kept, resolver)):
        return queries[:_MOST_NEAREST]
    droppable = [
        term
        for term in kept
        if term.group in ("subject", "qualifier", "dimension")
        or term.kind in (NAME, ACCOUNT, THRESHOLD, TIME)
        or term.kind.startswith(("not_", "<unit"))
        or term.kind in ("why", "with_vat", "without_vat", "in_units")
    ]
    droppable.sort(
        key=lambda term: (term.group == "subject" and term.mode is Mode.PLAIN, term.kind == TIME, term.kind == NAME)
    )
    found: dict[Query, None] = {}
    for dropped in droppable[:_MOST_TERMS_DROPPED]:
        if not (found and dropped.kind == TIME):
            found |= dict.fromkeys(_queries([term for term in kept if term is not dropped], resolver))
    return tuple(found)[:_MOST_NEAREST]


def _queries(terms: Sequence[Term], resolver: Resolver) -> tuple[Query, ...]:
    request = gather(terms)
    if request.leftovers or not (request.concepts or request.names or request.accounts):
        return ()
    outcome = resolver(request).outcome
    return outcome.options if isinstance(outcome, Doubt) else tuple(each.query for each in outcome)
