"""A follow-up is the same constraints laid over the last query. A conversation remembers nothing more."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    MEASURES,
    Dimension,
    Doubt,
    Measure,
    Query,
    Reason,
    Row,
    State,
    Understanding,
    Unit,
    What,
)
from normalizer.contracts.support import dimensions_of
from normalizer.lexicon import Reading, lexicon
from normalizer.request import Request, gather
from normalizer.resolve import Inherit, Resolved, resolve
from normalizer.spans.names import Fit, Match, Mention
from normalizer.terms import NAME, NUMBER, Mode, Term, kind_at

D = Dimension
_REFERRED = (D.COUNTERPARTY, D.PERSON, D.ITEM, D.ITEM_GROUP, D.ARTICLE, D.WAREHOUSE, D.ORGANIZATION)
_CONTINUING = ("but", "and", "again")
_QUESTION_WORDS = ("how_much", "which", "who", "whom", "what", "where_to")
_PARTS_OF = {Measure.OVERDUE_RECEIVABLES: Measure.RECEIVABLES, Measure.OVERDUE_PAYABLES: Measure.PAYABLES}
SHARED = frozenset(Dimension) - {D.ACCOUNT, D.CORR_ACCOUNT, D.DOCUMENT_KIND, D.DOCUMENT_STATE}
"""What a new subject may take from the last one. Accounts and kinds of document are a part of the subject itself."""


def remember(state: State, understanding: Understanding, rows: Sequence[Row]) -> State:
    fragments = understanding.fragments
    queries = tuple(each.query for each in fragments if each.query and each.query.what is not What.ABOUT)
    asking = next((each for each in fragments if each.doubt and each.doubt.options), None)
    pending = {"pending": asking and asking.doubt, "pending_text": asking.text if asking else ""}
    if queries:
        return State(queries=queries, rows=tuple(rows)).but(**pending)
    # «А за октябрь?» after a question that was not understood must not revive the one before it.
    is_small_talk = all(each.query for each in fragments)
    return (state if is_small_talk else State()).but(**pending)


def with_referents(terms: Sequence[Term], state: State) -> list[Term] | None:
    """Pronouns and «второй из них» as the names that they stand for, or None if there is nothing to refer to."""
    result: list[Term] = []
    for index, term in enumerate(terms):
        is_place = (term.kind == "first" or (term.kind == NUMBER and term.value.is_ordinal)) and not term.is_plural
        if is_place and (kind_at(terms, index + 1) == "of_them" or (term.kind == NUMBER and state.rows)):
            place = 1 if term.kind == "first" else int(term.value.value)
            rows = [row for row in state.rows if row.dimension is state.rows[0].dimension][place - 1 : place]
            match = Match(rows[0].dimension, Fit.WHOLE, (rows[0].id,)) if rows else None
        elif term.kind == "pronoun":
            if any(each.kind == NAME for each in terms[:index]) and term.mode is Mode.PLAIN:
                continue  # «Вектор, сколько он должен»
            match = _referent(state, is_plural=term.tokens[0].is_any("=они", "=их", "=им", "=них", "=ними"))
        else:
            if not (term.kind == "of_them" and result and result[-1].kind == NAME and terms[index - 1].kind != NAME):
                result.append(term)
            continue
        if match is None:
            return None
        result.append(
            term.but(kind=NAME, value=Mention((match,), is_inflected=not term.can_be("nomn"), is_marked=True))
        )
    return result


def _referent(state: State, is_plural: bool) -> Match | None:
    for dimension in _REFERRED:
        for query in reversed(state.queries):
            if ids := query.chosen_ids(dimension):
                return Match(dimension, Fit.WHOLE, tuple(ids), are_all_meant=is_plural)
        ids = list(dict.fromkeys(row.id for row in state.rows if row.dimension is dimension))
        is_whole_list = bool(state.queries) and state.queries[-1].limit is not None
        if len(ids) == 1 or (ids and is_plural and is_whole_list):
            return Match(dimension, Fit.WHOLE, tuple(ids), are_all_meant=is_plural)
    return None


def inheriting(previous: Query, dimensions: Collection[Dimension], with_shape: bool) -> Inherit:
    """Gives a new subject the previous question's dates, and its filters on these dimensions, where they apply."""

    def inherit(query: Query) -> tuple[Query, tuple[str, ...]]:
        if query.what is What.ABOUT:
            return query, ()
        supported = dimensions_of(query)
        wanted = [each for each in previous.filters if each.dimension in dimensions and not each.among]
        if any(each.dimension not in supported for each in wanted):
            wanted = [each for each in wanted if each.dimension is D.ORGANIZATION]
        kept = [each for each in wanted if not query.filters_on(each.dimension)]
        query = query.but(filters=(*query.filters, *kept))
        parts = [each.dimension.value for each in kept]
        if _is_balance(query) == _is_balance(previous):
            query, parts = query.but(when=previous.when), [*parts, "when"]
            if with_shape and query.measures and previous.measures and supported.issuperset(previous.group_by):
                query = query.but(
                    group_by=previous.group_by, order=previous.order, limit=previous.limit, versus=previous.versus
                )
        return query, tuple(dict.fromkeys(parts))

    return inherit


def _is_balance(query: Query) -> bool:
    return any(MEASURES[measure].is_balance for measure in query.measures) or query.what in (What.CHECK, What.CHAIN)


def resolve_after(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    """Reads the first question of a message in the light of the previous answer."""
    is_continued = bool(request.terms) and (request.terms[0].kind in _CONTINUING or request.says("of_them"))
    stands_alone = request.has_subject or (
        request.says(*_QUESTION_WORDS) and bool(request.concepts or request.accounts)
    )
    if not previous:
        return resolve(request, context)
    last = previous[-1]
    fresh = (
        resolve(request, context, inheriting(last, SHARED, with_shape=True))
        if is_continued
        else resolve(request, context)
    )
    if request.says("of_them") and request.has_subject:
        return _part_of(request, last, context)
    if stands_alone and fresh.is_understood and not (is_continued and not isinstance(fresh.outcome, list)):
        return fresh
    if not request.has_subject:
        changed = [_changed(request, query, context) for query in previous]
        if answers := [answer for each in changed if isinstance(each.outcome, list) for answer in each.outcome]:
            return Resolved(answers if len(answers) >= len(previous) else changed[-1].outcome)
        if changed[-1].is_understood:
            return changed[-1]
    if is_continued and (in_family := _in_family(request, last, context)).is_understood:
        return in_family
    return (
        fresh if request.has_subject or (fresh.is_understood and not is_continued) else _changed(request, last, context)
    )


def _reading_of(query: Query) -> Reading:
    readings = (each for each in lexicon().readings if len(each.templates) == 1 and not each.is_choice)
    alike = [
        each
        for each in readings
        if (each.templates[0].what, each.templates[0].measures) == (query.what, query.measures[:1])
    ]
    return min(alike, key=lambda each: bool(each.templates[0].filters))


def _changed(request: Request, previous: Query, context: Context) -> Resolved:
    if not (
        request.concepts
        or request.names
        or request.accounts
        or request.times
        or request.limits
        or request.excluded
        or request.unit
        or request.top
        or request.words - {*_CONTINUING, *_QUESTION_WORDS, "asking", "we"}
    ):
        return Resolved(Doubt(reason=Reason.NO_SUBJECT))
    if request.says("all") and all(term.mode is Mode.EXCLUDED for term in request.names):  # «а по всем»
        dropped = (
            {D.ORGANIZATION} if "firm" in {term.kind for term in request.terms} else set(_REFERRED) - {D.ORGANIZATION}
        )
        if not any(previous.filters_on(dimension) for dimension in dropped):
            dropped = {D.ORGANIZATION}
        previous = previous.but(filters=tuple(each for each in previous.filters if each.dimension not in dropped))
    if request.times:
        previous = previous.but(versus=None, offset=0)
    reading = _reading_of(previous)
    reading = replace(reading, templates=(previous,), recipes=(), assume=None, also=None, deny=(), group=None)
    parts = ("what", "when", *dict.fromkeys(each.dimension.value for each in previous.filters))
    return resolve(request, context, lambda query: (query, parts), only=reading)


def _in_family(request: Request, previous: Query, context: Context) -> Resolved:
    """«А мы поставщикам?» keeps the debt and changes its direction."""
    family = _reading_of(previous).family
    if family in request.concepts or family.startswith("@") or not request.terms:
        return Resolved(Doubt(reason=Reason.NO_SUBJECT))
    kept = Term("owe" if family == "debt" else family, request.terms[0].tokens)
    dimensions = SHARED - {D.COUNTERPARTY, D.CONTRACT} if {"customer", "supplier"} & request.concepts.keys() else SHARED
    return resolve(gather([*request.terms, kept]), context, inheriting(previous, dimensions, with_shape=True))


def _part_of(request: Request, previous: Query, context: Context) -> Resolved:
    """«Из них просрочено». Any other subject would not be a part of the previous figure."""
    for part, entire in _PARTS_OF.items():
        if previous.measures == (entire,) and "overdue" in request.concepts:
            query = previous.but(measures=(part,), unit=Unit.MONEY)
            reading = replace(_reading_of(query), templates=(query,), deny=(), group=None)
            parts = ("when", *dict.fromkeys(each.dimension.value for each in previous.filters))
            return resolve(request, context, lambda template: (template, parts), only=reading)  # noqa: B023
    return Resolved(Doubt(reason=Reason.UNSUPPORTED, detail="part_of", about=previous))
