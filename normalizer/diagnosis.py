"""Choosing the checks for a described trouble, from what its recipes and its cues say together."""

from dataclasses import replace
from itertools import pairwise

from normalizer.contracts import Check, Query, Review, What
from normalizer.contracts.checks import NUMBER, REVIEWS
from normalizer.cues import Suspicion, Trouble, is_cue, suspicion_of
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.symptoms import FIGURES, has_sides, is_of_settlements
from normalizer.terms import UNKNOWN, Mode, Term

_SURE_OF_A_SHORT_ONE = 1.5
_OF_A_FIGURE = ("how_much", "top", "most", "average", "average_day", "average_month", "share")
_SUPPORTED = 0.5
"""A recipe's check still runs if its cues weigh this share of the likeliest trouble's."""
_OF_ONE_SIDE = {
    "customer": {Check.CUSTOMER_ADVANCE_NOT_OFFSET, Check.STALE_CUSTOMER_ADVANCE, Check.MISSING_VAT_INVOICE},
    "supplier": {Check.SUPPLIER_ADVANCE_NOT_OFFSET, Check.STALE_SUPPLIER_ADVANCE, Check.UNDEDUCTED_VAT},
}
_NO_MISTAKES = set(Check) - set(REVIEWS[Review.BROAD])


def of_question(request: Request, by_recipe: Reading | None) -> Reading | None:
    """In a few words the recipes are exact, so cues only add to them, or stand in where they are sure."""
    suspicion = suspicion_of(request.terms)
    if not suspicion or suspicion.odds < _SURE_OF_A_SHORT_ONE:
        return by_recipe
    if not by_recipe:
        asks_for_figure = request.says(*_OF_A_FIGURE) or not FIGURES.isdisjoint(request.concepts)
        is_told = sum(term.is_concept or term.kind == "no" for term in request.terms) > 1
        is_told &= any(_tells_of_trouble(term) for term in request.terms)
        is_specific = isinstance(suspicion.likeliest, Check) and is_told and not request.has("lost")
        return _suspected(request, suspicion, None) if is_specific and not asks_for_figure else None
    template = by_recipe.templates[0]
    if template.checks and isinstance(likeliest := suspicion.likeliest, Check) and not _has_near(template, suspicion):
        return _with_checks(by_recipe, {*template.checks, likeliest})
    return by_recipe


def of_story(request: Request, by_recipe: Reading | None, suspicion: Suspicion) -> Reading:
    """Among many words some recipe fits by chance, so here the cues lead."""
    template = by_recipe.templates[0] if by_recipe else Query()
    suspected = _suspected(
        request, suspicion.backed_by([template.review] if template.review else template.checks), by_recipe
    )
    if by_recipe and template.what is What.CHAIN:
        is_of_one_party = suspicion.odds < _SURE_OF_A_SHORT_ONE or is_of_settlements(suspected)
        return by_recipe if is_of_one_party or suspected.templates[0].review else suspected
    return suspected


def is_told_in(term: Term, request: Request) -> bool:
    """Whether an unknown word belongs to the description of a trouble. After a preposition it may be a condition."""
    is_grouped_by = any(word.kind == "by" and noun is term for word, noun in pairwise(request.terms))
    if term.kind != UNKNOWN or is_grouped_by or term.preposition or term.follows_only:
        return False
    suspicion = suspicion_of(request.terms)
    return bool(suspicion and suspicion.odds >= _SURE_OF_A_SHORT_ONE and is_cue(term.tokens[0], suspicion.near()))


def _tells_of_trouble(term: Term) -> bool:
    """With no such word it is a question that was not understood, whatever it resembles."""
    is_lacking = term.kind.startswith("not") or term.kind == "no" or term.mode is Mode.EXCLUDED
    return (
        is_lacking
        or term.group == "trouble"
        or term.kind in (UNKNOWN, "inspect", "but", "open", "unpaid", "close", "new")
    )


def _has_near(template: Query, suspicion: Suspicion) -> bool:
    return not set(template.checks).isdisjoint(suspicion.near())


def _suspected(request: Request, suspicion: Suspicion, by_recipe: Reading | None) -> Reading:
    """The likeliest trouble, and the checks that are nearly as likely. The reply names them all."""
    likeliest, near = suspicion.likeliest, suspicion.near()
    named = by_recipe.templates[0].review if by_recipe else None
    if isinstance(likeliest, Review) and named in near and named is not Review.BROAD:
        likeliest = named or likeliest
    elif isinstance(likeliest, Review) and likeliest is not Review.CLOSING and Review.BROAD in near:
        likeliest = Review.BROAD
    blank = Reading((Query(what=What.CHECK),), is_symptom=True, own_limit=by_recipe.own_limit if by_recipe else None)
    told = by_recipe.templates[0].checks if by_recipe else ()
    others = {trouble for trouble in near if isinstance(trouble, Check)} - _NO_MISTAKES
    others.update(check for check in told if suspicion.share(check) >= _SUPPORTED)
    absent = _OF_ONE_SIDE.keys() - request.concepts.keys()
    if len(absent) == 1:  # the message is about one side
        others -= _OF_ONE_SIDE[absent.pop()]
        if all(map(has_sides, _checks_of(likeliest))):
            others = set(filter(has_sides, others))
    if isinstance(likeliest, Review) and others <= set(REVIEWS[likeliest]):
        return replace(blank, templates=(Query(what=What.CHECK, review=likeliest),))
    return _with_checks(blank, others.union(_checks_of(likeliest)))


def _checks_of(trouble: Trouble) -> tuple[Check, ...]:
    return REVIEWS[trouble] if isinstance(trouble, Review) else (trouble,)


def _with_checks(symptom: Reading, checks: set[Check]) -> Reading:
    return replace(symptom, templates=(symptom.templates[0].but(checks=tuple(sorted(checks, key=NUMBER.__getitem__))),))
