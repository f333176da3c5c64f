"""Laying a request's constraints over a reading's query, or over the previous question's."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from normalizer.assembly.amounts import with_amounts
from normalizer.assembly.dating import dated
from normalizer.assembly.filtering import filtered, overlaid
from normalizer.assembly.rows import order_of, row_terms, with_rows
from normalizer.assembly.unfit import Unfit
from normalizer.context import Context
from normalizer.contracts import (
    Assumption,
    Chain,
    Check,
    Dimension,
    Lookup,
    Measure,
    Quantity,
    Query,
    Threshold,
    What,
    misfit,
)
from normalizer.contracts.support import dimensions_of, is_balance
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.spans.names import Match
from normalizer.terms import DOCUMENT_NUMBER, Mode

D = Dimension
_EXPLAINED = (What.CHECK, What.CHAIN, What.BRIDGE)
_CHANGES = ("grow", "fall", "compare", "more", "less", "than")
_OF_A_PARTY = {Measure.SETTLEMENTS, Measure.RECEIVABLES, Measure.PAYABLES}
_OF_SUPPLIERS = {
    Check.CUSTOMER_ADVANCE_NOT_OFFSET: Check.SUPPLIER_ADVANCE_NOT_OFFSET,
    Check.STALE_CUSTOMER_ADVANCE: Check.STALE_SUPPLIER_ADVANCE,
}
_TWINS = {"supplier": _OF_SUPPLIERS, "customer": {theirs: ours for ours, theirs in _OF_SUPPLIERS.items()}}


@dataclass(frozen=True)
class Answerable:
    query: Query
    assumptions: tuple[Assumption, ...] = ()
    inherited: tuple[str, ...] = ()
    alternatives: tuple[Query, ...] = ()


def assemble(
    template: Query,
    request: Request,
    reading: Reading,
    matches: Sequence[Match],
    present: Collection[str],
    context: Context,
) -> list[Answerable]:
    """One query for each date asked. Raises Unfit rather than leave out any part."""
    supported = dimensions_of(template)
    query = filtered(template, request, reading, matches, row_terms(request), supported)
    if D.DOCUMENT_KIND in supported and not query.chosen_ids(D.DOCUMENT):
        query = _with_kinds(query, set(present) - _other_documents(request))
    if query.what is What.DOCUMENT or query.chain is Chain.DEAL:
        query = _looked_up(query, request)
    elif request.number or request.purpose or (request.sum and query.what is not What.CHAIN):
        raise Unfit("lookup")
    elif query.what is What.CHAIN:
        query = _of_chain(query, request)
    elif query.what is What.CHECK:
        query = _of_findings(query, request)
    elif query.what is not What.BRIDGE and not _only_lists_changes(query, request):
        query = with_amounts(with_rows(query, request, reading, supported), request, reading, supported, context)
    is_unsplit = query.what is What.MEASURE and not query.group_by and request.says("made_of", "breakdown")
    if is_unsplit or (request.has("why") and query.what not in _EXPLAINED and not query.filters_on(D.DOCUMENT_STATE)):
        query = _as_bridge(query, request)

    answers = []
    for each, assumed in dated(query, request, reading, context.today):
        if problem := misfit(each):
            raise Unfit(problem.dimension or problem.part)
        others = [each.but(measures=(reading.also,))] if reading.also else []
        assumptions = tuple(filter(None, (reading.assume, assumed)))
        answers.append(
            Answerable(each, assumptions, alternatives=tuple(other for other in others if not misfit(other)))
        )
    return answers


def _only_lists_changes(query: Query, request: Request) -> bool:
    """«Какие документы меняли»: its rows are documents anyway."""
    is_shaped = request.limits or request.top or request.is_ranked or request.says("average", "share", "monthly")
    return query.what is What.CHANGES and not is_shaped and all(term.kind == "document" for term in row_terms(request))


def _other_documents(request: Request) -> set[str]:
    """«По счёту № 242 была отгрузка?» looks for the document that stands before the number."""
    kinds = set(lexicon().documents) - {"document"}
    numbered = {noun.kind for noun, number in pairwise(request.terms) if number.kind == DOCUMENT_NUMBER} & kinds
    return kinds - numbered if numbered else set()


def _with_kinds(query: Query, present: Collection[str]) -> Query:
    for kinds, recipes in lexicon().document_kinds.items():
        if any(recipe.issubset(present) for recipe in recipes):
            return query.but(filters=overlaid(query.filters, {(D.DOCUMENT_KIND, False): kinds}))
    return query


def _sums(request: Request) -> tuple[Threshold, ...]:
    return tuple(Threshold(of=limit.of, op=limit.op, value=limit.value) for limit in request.limits)


def _looked_up(query: Query, request: Request) -> Query:
    if request.top or request.in_mode(Mode.COUNTED) or request.says("average", "share", "compare"):
        raise Unfit("aggregate")
    if rows := [term for term in request.in_mode(Mode.GROUPED) if term.preposition == "по" and term.is_plural]:
        raise Unfit("group_by", rows[0])
    field = "incoming_number" if request.has("incoming_number") else "number"
    lookup = Lookup(**{field: request.number}, words=request.purpose)
    exact = (Threshold(op="=", value=request.sum),) if request.sum else ()
    return query.but(
        lookup=lookup if lookup != Lookup() else query.lookup,
        thresholds=(*exact, *_sums(request)),
        order=order_of(request, []) or query.order,
    )


def _of_chain(query: Query, request: Request) -> Query:
    if (
        request.limits
        or request.says("average")
        or (request.says("share") and query.chain not in (Chain.UNPAID_SALES, Chain.UNPAID_PURCHASES))
        or (request.sum and query.chain not in (Chain.GAP, Chain.EXPLAIN))
    ):
        raise Unfit("thresholds")
    # «Откуда 36 000 за Бубликом» only quotes the balance that it asks about.
    return query.but(their_figure=request.sum or query.their_figure) if query.chain is Chain.GAP else query


def _of_findings(query: Query, request: Request) -> Query:
    """Their rows, order and count are left to `shapes`, as are those of a chain."""
    if any(limit.of is Quantity.FIGURE and limit.unit in ("in_percent", "in_units") for limit in request.limits):
        raise Unfit("thresholds")
    side = query.chosen_codes(D.PARTY_ROLE)
    if len(side) == 1 and len(query.checks) == 1:  # «а у покупателей?» asks for the other side's own check
        query = query.but(checks=(_TWINS[side[0]].get(query.checks[0], query.checks[0]),))
    return query.but(thresholds=_sums(request) or query.thresholds)


def _as_bridge(query: Query, request: Request) -> Query:
    if query.what is not What.MEASURE:
        raise Unfit("why")
    is_of_one_party = len(query.chosen_ids(D.COUNTERPARTY)) == 1 and not request.says(*_CHANGES)
    if request.has("why") and set(query.measures) <= _OF_A_PARTY and is_of_one_party and not query.versus:
        return Query(what=What.CHAIN, when=query.when, filters=query.filters)
    named = query.group_by if request.in_mode(Mode.GROUPED) else ()
    plain = {"order": None, "limit": None} if not request.top else {}
    return query.but(what=What.BRIDGE, group_by=() if is_balance(query) and not named else named, **plain)
