"""Reading one message's terms as its questions, each in the light of those before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from normalizer import fragments
from normalizer.context import Context
from normalizer.contracts import Check, Dimension, Doubt, Query, Reason, Review, State, What
from normalizer.contracts.support import is_balance
from normalizer.dialogue.followup import (
    SHARED,
    changed_query,
    counted_from,
    in_family,
    inheriting,
    part_of,
    resolve_after,
    turns_round,
)
from normalizer.dialogue.ledger import with_another_number, with_last_account
from normalizer.dialogue.referents import as_name, with_referents, with_things
from normalizer.fragments import Part
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve
from normalizer.senses import gather
from normalizer.spans.names import Fit, Match
from normalizer.symptoms import FIGURES
from normalizer.terms import ACCOUNT, DOCUMENT_NUMBER, NAME, TIME, Mode, Term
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
        return () if isinstance(self.resolved.outcome, Doubt) else self.resolved.queries

    @property
    def has_inherited_dates(self) -> bool:
        outcome = self.resolved.outcome
        return not isinstance(outcome, Doubt) and any("when" in each.inherited for each in outcome)


def read_questions(terms: Sequence[Term], context: Context) -> list[Question]:
    whole = _read(terms, context, None)
    parts = fragments.split(terms)
    reading = whole.resolved.reading
    # «Почему выручка и прибыль разные» is one question about two figures.
    is_one_why = any(term.kind == "why" for term in parts[0]) and not any(
        term.kind in fragments.ASKING for term in parts[-1]
    )
    if whole.resolved.is_understood and _is_who_and_how_much(parts):
        return [whole]
    is_joint = reading is not None and reading.is_joint and not (_goes_on_to_another(parts) or _stand_alone(parts))
    if whole.queries and whole.queries[0].what is What.MEASURE:  # «сколько пришло и сколько ушло»
        is_joint &= not all(any(term.kind == "how_much" for term in part) for part in parts)
    if not 1 < len(parts) <= _MOST_QUESTIONS or is_joint or is_one_why:
        return [whole]
    if sum(term.kind == TIME for term in terms) < 2:
        parts = _without_comparison(parts)
    parts = fragments.with_trailing_conditions(fragments.with_leading_rows(parts))
    questions: list[Question] = []
    for index in range(len(parts)):
        questions.append(_read_part(parts, index, context, questions[-1] if questions else None))
    failed = [part for part, question in zip(parts, questions, strict=True) if not question.resolved.is_understood]
    if reading and reading.is_symptom:
        are_apart = _goes_on_to_another(parts) or (
            not failed and (_are_dated(parts) or _are_apart(whole, parts, questions))
        )
        return questions if are_apart and len(failed) < len(parts) else [whole]
    if not failed:
        return _without_repeats(questions)
    if reading and reading.is_joint and _stand_alone(parts):  # it would take in questions that are asked apart
        return questions
    if any(fragments.is_statement(part) for part in parts if part not in failed):
        return [whole]
    if whole.resolved.is_understood or len(failed) == len(parts) or not all(map(fragments.is_own_request, failed)):
        return [whole]
    return questions


def _goes_on_to_another(parts: Sequence[Part]) -> bool:
    """«…а ещё скажи, сколько…», «…? И какой…», or a third question word: no single reading may take all that."""
    openings = [part[0] for part in parts[1:] if _opens_question(part)]
    is_added = any(
        term.kind == "and" and (term.pause is Pause.SENTENCE or term.tokens[-1].is_any("еще", "заодно", "также"))
        for term in openings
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


def _are_dated(parts: Sequence[Part]) -> bool:
    return sum(any(term.kind == TIME for term in part) for part in parts) > 1


def _are_apart(whole: Question, parts: Sequence[Part], questions: Sequence[Question]) -> bool:
    """A symptom passes over words, so it must not swallow another trouble or a figure that is asked beside it."""
    queries = [query for each in questions for query in each.queries]
    if any(query.review is Review.BROAD and not query.filters_on(Dimension.AREA) for query in queries):
        return False  # that part only says «проверь»
    are_troubles = all(any(term.group == "trouble" for term in part) for part in parts)
    if are_troubles and all(part[0].kind == "and" for part in parts[1:]):
        return not _checks_of([whole]) >= _checks_of(questions)
    are_asked = all(
        fragments.is_own_request(part) if _is_same_check(whole, each) else _is_asked(each)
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


def _without_comparison(parts: list[Part]) -> list[Part]:
    """«Сравни приход и расход» sets the figures side by side, not each against its own past."""
    return [[term for term in part if term.kind != "compare"] or part for part in parts]


def _read_part(parts: Sequence[Part], index: int, context: Context, before: Question | None) -> Question:
    terms = parts[index]
    question = _read(terms, context, before)
    if any(term.is_concept for term in terms) and (nouns := fragments.shared_nouns(parts, index)):
        fuller = _read([*terms, *nouns], context, before)
        if fuller.queries and not (fuller.resolved.reading and fuller.resolved.reading.is_symptom):
            terms, question = [*terms, *nouns], fuller
    if shared := fragments.trailing_times(parts, index):
        place, times = shared
        donor = _read(parts[place], context, None)
        if question.queries and donor.queries:
            own = question.queries[0]
            is_shared = (
                is_balance(donor.queries[0]) == is_balance(own) and not own.lookup and own.what is not What.ABOUT
            )
        else:
            is_shared = not fragments.asks_anew(parts[place])
        if is_shared:
            question = _read([*terms, *times], context, before)
    return replace(question, terms=parts[index])


def _read(terms: Sequence[Term], context: Context, before: Question | None) -> Question:
    if before:
        context = replace(context, state=State(queries=before.queries))
    said = with_things(terms, before.terms if before else ())
    if context.state.queries and not before:
        said = with_another_number(with_last_account(said, context.state.queries[-1]), context.state.queries[-1])
    named = with_referents(said, context.state)
    if named is None:
        rest = [term for term in terms if term.kind != "pronoun"]
        return Question(terms, decide(rest, lambda request: Resolved(Doubt(reason=Reason.NO_CONTEXT)), context))
    if before is None:
        return Question(
            terms, decide(named, partial(resolve_after, previous=context.state.queries, context=context), context)
        )
    return Question(terms, decide(named, partial(_resolve_next, before=before, context=context), context))


def _resolve_next(request: Request, before: Question, context: Context) -> Resolved:
    """A later question keeps the dates and the organisation, and the other conditions only if it is elliptical."""
    if not before.queries:
        # Its dates and names may be those of the part that was not understood.
        leans = any(term.kind == TIME for term in before.terms) and not request.times
        leans |= any(term.kind in (DOCUMENT_NUMBER, ACCOUNT) for term in before.terms) and not request.accounts
        leans |= isinstance(doubt := before.resolved.outcome, Doubt) and doubt.reason is Reason.NO_CONTEXT
        leans |= (
            any(term.kind == NAME for term in before.terms)
            and not request.names
            and not request.has("customer", "supplier")
        )
        leans |= any(token.is_any("такой") for term in request.terms for token in term.absorbed)
        leans &= not any(term.kind == "off_topic" for term in before.terms)
        alone = resolve(request, context)
        has_own_scope = all(is_balance(query) and not leans for query in alone.queries) or not leans
        return alone if has_own_scope else Resolved(Doubt(reason=Reason.NO_CONTEXT, options=alone.queries))
    last = before.queries[-1]
    request = counted_from(request, last, context)
    if part := part_of(request, last, context):
        return part
    if not request.has_subject and turns_round(request):
        return in_family(request, last, context)
    is_only_named = bool(request.names) and not request.concepts and not request.says("in_units") and not request.unit
    if is_only_named and (changed := changed_query(request, last, context)).is_understood:
        return changed
    if not request.has_subject and request.is_ranked:
        changed = changed_query(request, last, context)
        if changed.is_understood or not request.has("customer", "supplier"):
            return changed
    has_verb = any(term.is_verb for term in request.concepts.values())
    has_party = any(term.kind in _OWN_PARTY for term in request.terms)
    is_linked = request.terms[0].pause is not Pause.SENTENCE or request.says("last", "when")
    is_cash = request.concepts.keys() == {"money"}  # «…и сколько денег» is ours, whoever was named before
    is_elliptical = not (has_party or is_cash) and (has_verb or not request.times) and is_linked
    is_dated = any(term.kind == TIME for term in before.terms) or before.has_inherited_dates
    dimensions = SHARED if is_elliptical else {Dimension.ORGANIZATION}
    resolved = resolve(request, context, inheriting(last, dimensions, with_shape=False, with_dates=is_dated))
    if not resolved.is_understood and request.has("history", "reconcile") and (party := _party_of(last, request)):
        return resolve(gather([*request.terms, party]), context)  # a history is always somebody's
    return resolved


def _party_of(query: Query, request: Request) -> Term | None:
    ids = tuple(query.chosen_ids(Dimension.COUNTERPARTY))
    return as_name(request.terms[0], Match(Dimension.COUNTERPARTY, Fit.WHOLE, ids)) if len(ids) == 1 else None
