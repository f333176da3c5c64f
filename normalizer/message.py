"""Reading one message's terms as its questions, each in the light of those before it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from normalizer import fragments, sharing
from normalizer.apart import is_one_question, whole_or_parts
from normalizer.context import Context
from normalizer.contracts import Dimension, Doubt, Query, Reason, State, What
from normalizer.contracts.support import is_balance
from normalizer.dialogue.changing import changed_query
from normalizer.dialogue.dates import counted_from
from normalizer.dialogue.followup import resolve_after
from normalizer.dialogue.inheriting import SHARED, inheriting
from normalizer.dialogue.kindred import in_family, part_of, turns_round
from normalizer.dialogue.ledger import with_another_number, with_last_account
from normalizer.dialogue.referents import as_name, with_referents, with_things
from normalizer.fragments import Part
from normalizer.question import Question
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve
from normalizer.senses import gather
from normalizer.spans.names import Fit, Match
from normalizer.terms import ACCOUNT, DOCUMENT_NUMBER, NAME, TIME, Term
from normalizer.tokens import Pause
from normalizer.verdict import decide

_OWN_PARTY = ("customer", "supplier", "party", "who", "whom", "all", "sole_trader", NAME)


def read_questions(terms: Sequence[Term], context: Context) -> list[Question]:
    whole = _read(terms, context, None)
    if not whole.resolved.is_understood and (both := _read_attributes_apart(terms, context)):
        return both
    parts = fragments.split(terms)
    if is_one_question(whole, parts):
        return [whole]
    if sum(term.kind == TIME for term in terms) < 2:
        parts = _without_comparison(parts)
    parts = sharing.with_trailing_conditions(sharing.with_leading_rows(parts))
    questions: list[Question] = []
    for index in range(len(parts)):
        questions.append(_read_part(parts, index, context, questions[-1] if questions else None))
    return whole_or_parts(whole, parts, questions)


def _read_attributes_apart(terms: Sequence[Term], context: Context) -> list[Question]:
    questions = [_read(each, context, None) for each in sharing.by_attribute(terms)]
    is_plain = all(
        each.queries and not (each.resolved.reading and each.resolved.reading.is_symptom) for each in questions
    )
    return questions if is_plain else []


def _without_comparison(parts: list[Part]) -> list[Part]:
    """«Сравни приход и расход» sets the figures side by side, not each against its own past."""
    return [[term for term in part if term.kind != "compare"] or part for part in parts]


def _read_part(parts: Sequence[Part], index: int, context: Context, before: Question | None) -> Question:
    terms = parts[index]
    question = _read(terms, context, before)
    if any(term.is_concept for term in terms) and (nouns := sharing.shared_nouns(parts, index)):
        fuller = _read([*terms, *nouns], context, before)
        if fuller.queries and not (fuller.resolved.reading and fuller.resolved.reading.is_symptom):
            terms, question = [*terms, *nouns], fuller
    is_shared = False
    if shared := sharing.trailing_times(parts, index):
        place, times = shared
        donor = _read(parts[place], context, None)
        if question.queries and donor.queries:
            own = question.queries[0]
            is_shared = (
                is_balance(donor.queries[0]) == is_balance(own) and not own.lookup and own.what is not What.ABOUT
            )
        else:
            is_shared = not sharing.asks_anew(parts[place])
        if is_shared:
            question = _read([*terms, *times], context, before)
    return replace(question, terms=parts[index], shares_date=is_shared)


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
    if fragments.leads_up_to(before.terms, request.terms):
        last = last.but(versus=None)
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
    # «Их выручка и маржа за май»: the date that the first one lacks makes them one list.
    is_listed = request.terms[0].kind == "and" and not request.says(*fragments.ASKING) and before.shares_date
    is_elliptical = not (has_party or is_cash) and (has_verb or not request.times or is_listed) and is_linked
    is_dated = any(term.kind == TIME for term in before.terms) or before.has_inherited_dates
    dimensions = SHARED if is_elliptical else {Dimension.ORGANIZATION}
    resolved = resolve(request, context, inheriting(last, dimensions, with_shape=False, with_dates=is_dated))
    if not resolved.is_understood and request.has("history", "reconcile") and (party := _party_of(last, request)):
        return resolve(gather([*request.terms, party]), context)  # a history is always somebody's
    return resolved


def _party_of(query: Query, request: Request) -> Term | None:
    ids = tuple(query.chosen_ids(Dimension.COUNTERPARTY))
    return as_name(request.terms[0], Match(Dimension.COUNTERPARTY, Fit.WHOLE, ids)) if len(ids) == 1 else None
