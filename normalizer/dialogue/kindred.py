"""A figure akin to the last one: its other direction, or a part of it."""

from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    Chain,
    Dimension,
    Doubt,
    Measure,
    Query,
    Reason,
    What,
    misfit,
)
from normalizer.dialogue.changing import NOTHING_ASKED, changed_query, keeping, reading_of
from normalizer.dialogue.inheriting import SHARED, inheriting
from normalizer.direction import THEY, WE
from normalizer.lexicon import lexicon
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve
from normalizer.senses import gather
from normalizer.terms import NAME, Term

D = Dimension
_OVERDUE_OF = {
    Measure.RECEIVABLES: Measure.OVERDUE_RECEIVABLES,
    Measure.PAYABLES: Measure.OVERDUE_PAYABLES,
    Measure.SETTLEMENTS: Measure.OVERDUE_RECEIVABLES,
}
_UNPAID_OF = {Measure.REVENUE: Chain.UNPAID_SALES, Measure.PURCHASES: Chain.UNPAID_PURCHASES}
_PAIRS = {
    Measure.RECEIVABLES: Measure.PAYABLES,
    Measure.OVERDUE_RECEIVABLES: Measure.OVERDUE_PAYABLES,
    Measure.ADVANCES_RECEIVED: Measure.ADVANCES_ISSUED,
    Measure.ACCOUNTABLE_DEBT: Measure.ACCOUNTABLE_OVERSPEND,
    Measure.LOANS: Measure.LOANS_GIVEN,
    Measure.RECEIPTS: Measure.PAYMENTS,
    Measure.CUSTOMER_REFUNDS: Measure.SUPPLIER_REFUNDS,
}
_MIRRORS = _PAIRS | {theirs: ours for ours, theirs in _PAIRS.items()}
_SIDE_NOUNS = frozenset({"firm", "party", "person"})


def turns_round(request: Request) -> bool:
    """«А мы ему?» says who acts, which only the previous subject's own word can make sense of."""
    is_their_turn = request.says("at_us") and any(
        term.tokens[0].is_any("=он", "=она", "=они") for term in request.terms
    )
    return (is_their_turn or request.says("we", "to_us")) and any(
        term.kind in (NAME, "customer", "supplier", "whom", "who") for term in request.terms
    )


def in_family(request: Request, previous: Query, context: Context) -> Resolved:
    """«А мы поставщикам?» keeps the debt and changes its direction."""
    family = reading_of(previous).family
    if family not in lexicon().group_of or request.has(family):
        return NOTHING_ASKED
    if {Measure.REVENUE, Measure.PURCHASES} & set(previous.measures) and (buyer := _buyer(request)):
        turned = gather([*request.terms, Term("buy", request.terms[0].tokens)])
        return resolve(replace(turned, agents={buyer}), context, inheriting(previous, SHARED, with_shape=True))
    kept = Term("owe" if family == "debt" else family, request.terms[0].tokens)
    changes_side = request.has("customer", "supplier")
    dimensions = SHARED - {D.COUNTERPARTY, D.CONTRACT} if changes_side else SHARED
    return resolve(gather([*request.terms, kept]), context, inheriting(previous, dimensions, with_shape=True))


def mirrored(previous: Query, request: Request, context: Context) -> Resolved:
    """«А наоборот?»: the same figure with the two sides changed."""
    twin = _MIRRORS.get(previous.measures[0]) if len(previous.measures) == 1 and not previous.order else None
    is_bare = not (request.times or request.limits or request.excluded) and request.concepts.keys() <= _SIDE_NOUNS
    if twin is None or not is_bare or misfit(query := previous.but(measures=(twin,))):
        return Resolved(Doubt(reason=Reason.NO_CONTEXT))
    return resolve(gather(request.terms[:1]), context, keeping(query), only=reading_of(query))


def _buyer(request: Request) -> str | None:
    """«А он у нас?», «а мы у него?»."""
    if request.concepts or not request.names:
        return None
    is_from_them = request.says("we") and all(term.preposition == "у" for term in request.names)
    return WE if is_from_them else THEY if request.says("at_us") else None


def part_of(request: Request, previous: Query, context: Context) -> Resolved | None:
    """«Из них просрочено», «сколько из неё оплатили». Any other subject is not a part of the previous figure."""
    if not (request.says("of_them") and request.has_subject):
        return None
    entire = previous.measures[0] if len(previous.measures) == 1 else None
    if entire in _OVERDUE_OF and request.has("overdue"):
        part = previous.but(measures=(_OVERDUE_OF[entire],))
    elif entire in _UNPAID_OF and request.has("pay", "paid", "not_pay", "not_paid"):
        part = Query(what=What.CHAIN, chain=_UNPAID_OF[entire], when=previous.when, filters=previous.filters)
    elif (same := changed_query(request, previous, context)).is_understood:
        return same
    else:
        return Resolved(Doubt(reason=Reason.UNSUPPORTED, detail="part_of", about=previous))
    reading = reading_of(part)
    reading = replace(reading, allow=reading.allow | {"overdue", "pay", "paid", "not_pay", "not_paid"})
    return resolve(request, context, keeping(part), only=reading)
