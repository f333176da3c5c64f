"""Reading one message's terms as its questions, each in the light of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from normalizer import fragments
from normalizer.context import Context
from normalizer.contracts import MEASURES, Dimension, Doubt, Query, Reason, State
from normalizer.followup import SHARED, inheriting, resolve_after, with_referents
from normalizer.fragments import Part
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve
from normalizer.terms import NAME, TIME, Term
from normalizer.tokens import Pause
from normalizer.verdict import decide

_MOST_QUESTIONS = 8
_OWN_PARTY = ("customer", "supplier", "party", "who", "whom", "all", "sole_trader", NAME)


@dataclass(frozen=True)
class Question:
    terms: Sequence[Term]
    resolved: Resolved

    @property
    def queries(self) -> tuple[Query, ...]:
        outcome = self.resolved.outcome
        return () if isinstance(outcome, Doubt) else tuple(each.query for each in outcome)


def read_questions(terms: Sequence[Term], context: Context) -> list[Question]:
    whole = _read(terms, context, None)
    parts = fragments.split(terms)
    reading = whole.resolved.reading
    if not 1 < len(parts) <= _MOST_QUESTIONS or (reading and reading.is_joint):
        return [whole]
    parts = fragments.with_trailing_conditions(parts)
    questions: list[Question] = []
    for index in range(len(parts)):
        questions.append(_read_part(parts, index, context, questions[-1] if questions else None))
    failed = [part for part, question in zip(parts, questions, strict=True) if not question.resolved.is_understood]
    if not failed:
        return questions
    if whole.resolved.is_understood or len(failed) == len(parts) or not all(map(fragments.is_own_request, failed)):
        return [whole]
    return questions


def _read_part(parts: Sequence[Part], index: int, context: Context, before: Question | None) -> Question:
    alone = _read(parts[index], context, before)
    if shared := fragments.trailing_times(parts, index):
        place, times = shared
        donor, dated = _read(parts[place], context, None), _read([*parts[index], *times], context, before)
        if not alone.queries or (donor.queries and _is_balance(donor.queries[0]) == _is_balance(alone.queries[0])):
            return replace(dated, terms=parts[index])
    return alone


def _is_balance(query: Query) -> bool:
    return any(MEASURES[measure].is_balance for measure in query.measures)


def _read(terms: Sequence[Term], context: Context, before: Question | None) -> Question:
    state = State(queries=before.queries) if before else context.state
    named = with_referents(terms, state)
    if named is None:
        blocked = decide(
            [term for term in terms if term.kind != "pronoun"],
            lambda request: Resolved(Doubt(reason=Reason.NO_CONTEXT)),
        )
        return Question(terms, blocked)
    if before is None:
        return Question(terms, decide(named, partial(resolve_after, previous=state.queries, context=context)))
    return Question(terms, decide(named, partial(_resolve_next, before=before, context=context)))


def _resolve_next(request: Request, before: Question, context: Context) -> Resolved:
    """A later question keeps the dates and the organisation, and the other conditions only if it is elliptical."""
    if not before.queries:
        is_dated = any(term.kind == TIME for term in before.terms) and not request.times
        # Its dates may be those of the part that was not understood.
        return (
            Resolved(Doubt(reason=Reason.NO_CONTEXT))
            if is_dated and fragments.is_bare(list(request.terms))
            else resolve(request, context)
        )
    last = before.queries[-1]
    if request.says("of_them"):
        return resolve_after(request, [last], context)
    kinds = {term.kind for term in request.terms}
    has_verb = any(term.is_verb for term in request.concepts.values())
    is_elliptical = (
        not request.times
        and kinds.isdisjoint(_OWN_PARTY)
        and (has_verb or not request.says("how_much", "which", "in_money"))
    )
    is_same_sentence = request.terms[0].pause is not Pause.SENTENCE
    dimensions = SHARED if is_elliptical and is_same_sentence else {Dimension.ORGANIZATION}
    return resolve(request, context, inheriting(last, dimensions, with_shape=False))
