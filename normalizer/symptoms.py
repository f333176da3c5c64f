"""Selecting checks by a described symptom: «платили, товар получили, а остаток висит»."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from normalizer.assembly.shapes import SEVERITIES, Said, change_asked, is_superlative, names_findings
from normalizer.contracts import Area, Check, Dimension, Filter, Query, Review, What
from normalizer.contracts.checks import NUMBER
from normalizer.cues import Suspicion
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.moments import Moment
from normalizer.request import Request
from normalizer.terms import NAME, TIME, Term
from normalizer.tokens import Pause

_ROLES = ("customer", "supplier")
FORMS = ("sole_trader", "individual", "company", "llc", "jsc")
_LAST_BY_ROLE = 10
_IDLE_SUBJECTS = frozenset("hang balance passed settlements debt trial_balance money pay in out postings".split())
_AREAS = {
    "vat": Area.VAT,
    "warehouse": Area.STOCK,
    "stock": Area.STOCK,
    "wages": Area.PAYROLL,
    "settlements": Area.SETTLEMENTS,
    "fixed_assets": Area.ASSETS,
}
FIGURES = frozenset(
    """revenue profit earn gross margin net markup income expense dividends tax wages payroll loan interest price
    turnover""".split()
)
"""A short question that names one of these is about that figure, unless the symptom has a word for it too."""


class Told(NamedTuple):
    """What a long message adds to its terms."""

    request: Request  # without the background
    suspicion: Suspicion


def described(request: Request) -> set[str]:
    """Every concept that the description holds, negated ones in both forms."""
    said = request.concepts.keys() | request.agents | request.words
    terms = request.terms
    absent = [term for term in request.excluded if not term.follows_only]
    for index, term in enumerate(terms):
        if term.kind in ("no", "not"):
            before = [each for each in terms[max(index - 2, 0) : index] if each.kind not in ("at_us", "but")][-1:]
            after = [
                each for each in terms[index + 1 : index + 2] if not each.pause and each.kind not in ("but", "and")
            ]
            absent += after or ([] if term.pause is Pause.SENTENCE else before)
        if term.kind == "stale" and _only_orders(terms, index):
            said -= {"stale"}
    lacks = {f"no_{term.kind}" for term in absent}
    return said | lacks | {kind.removeprefix("not_") for kind in request.concepts if kind.startswith("not_")}


def _only_orders(terms: Sequence[Term], index: int) -> bool:
    """«Самые старые ошибки» are any mistakes, oldest first, and not stale balances."""
    return is_superlative(terms, index) and any(map(names_findings, terms[index + 1 : index + 2]))


def symptom_of(request: Request, present: Collection[str], is_story: bool = False) -> Reading | None:
    """The symptoms with the longest fitting recipe, as one reading."""
    sizes = [
        (max(map(len, recipes)), symptom)
        for _, symptom, recipes in lexicon().symptoms.said_by(present)
        if not (is_story and symptom.templates[0].measures)
    ]
    if not sizes:
        return None
    longest = max(size for size, _ in sizes)
    best = [symptom for size, symptom in sizes if size == longest]
    # One counterparty's trouble is a chain, however many words describe it, unless a check of documents is named.
    chains = [
        symptom for _, symptom in sorted(sizes, key=lambda each: -each[0]) if symptom.templates[0].what is What.CHAIN
    ]
    if chains and not is_named(present) and (chains[0] in best or all(map(is_of_settlements, best))):
        return chains[0]
    told = set().union(*(recipe for symptom in best for recipe in symptom.recipes))
    subjects = {kind for kind, term in request.concepts.items() if term.group == "subject"}
    if not is_story and (subjects - _IDLE_SUBJECTS if longest == 1 else FIGURES & subjects) - told:
        return None
    named = [symptom for symptom in best if symptom.templates[0].checks]
    reviews = [symptom for symptom in best if symptom.templates[0].review]
    if reviews and (
        not named
        or (set(reviews[0].templates[0].all_checks()).issuperset(_checks(named)) and not _is_broad(reviews[0]))
    ):
        return _widest(reviews)
    if not named:
        return best[0]
    checks = tuple(sorted(_checks(named), key=NUMBER.__getitem__))
    own_limit = next((symptom.own_limit for symptom in named if symptom.own_limit), None)
    return replace(named[0], templates=(named[0].templates[0].but(checks=checks),), own_limit=own_limit)


def is_named(present: Collection[str]) -> bool:
    """«Проверь хвосты по Бублику» asks for that review, and not for the story of one counterparty."""
    return "inspect" in present and not {"unoffset", "tails", "broken"}.isdisjoint(present) and "why" not in present


def has_sides(check: Check) -> bool:
    """Whether it looks at settlements with customers and with suppliers, so that a question may be about one side."""
    return NUMBER[check] <= _LAST_BY_ROLE


def _checks(symptoms: Sequence[Reading]) -> set[Check]:
    return {check for symptom in symptoms for check in symptom.templates[0].checks}


def _is_broad(symptom: Reading) -> bool:
    return symptom.templates[0].review in (Review.BROAD, Review.CLOSING, Review.RED, Review.STALE, Review.DUPLICATES)


def _widest(reviews: Sequence[Reading]) -> Reading:
    """Several areas are reviewed together; with the till among them, everything is."""
    by_area = [each for each in reviews if each.templates[0].filters or each.templates[0].review is Review.TILL]
    if len(by_area) < 2 or by_area[0] is not reviews[0]:
        return reviews[0]
    areas = tuple(code for each in by_area for code in each.templates[0].chosen_codes(Dimension.AREA))
    filters = (Filter(dimension=Dimension.AREA, codes=areas),) if len(areas) == len(by_area) else ()
    return replace(reviews[0], templates=(Query(what=What.CHECK, review=Review.BROAD, filters=filters),))


def is_of_settlements(symptom: Reading) -> bool:
    template = symptom.templates[0]
    if template.what is not What.CHECK or template.review is Review.BROAD:
        return template.chosen_codes(Dimension.AREA) in ([], [Area.SETTLEMENTS])
    return all(map(has_sides, template.checks)) and template.review is not Review.TAILS


def without_areas(symptom: Reading, barred: Sequence[Term]) -> Reading | None:
    """«Все ошибки, кроме НДС». Any other «кроме …» is a condition that no symptom can honour."""
    template = symptom.templates[0]
    areas = tuple(_AREAS.get(term.kind, "") for term in barred)
    if not all(areas) or template.review not in (Review.BROAD, Review.CLOSING) or template.filters:
        return None
    return replace(
        symptom, templates=(template.but(filters=(Filter(dimension=Dimension.AREA, codes=areas, exclude=True),)),)
    )


def conditions_of(request: Request, symptom: Reading, as_said: Said) -> Request:
    """The request with its description taken out, so that only its filters and dates remain."""
    template = symptom.templates[0]
    by_role = template.what is What.CHECK and (
        all(map(has_sides, template.all_checks()))
        or template.review in (Review.BREAKS, Review.STALE, Review.RED)
        or set(template.chosen_codes(Dimension.AREA)) == {Area.SETTLEMENTS}
    )
    barred = [
        term
        for term in request.excluded
        if term.kind in _ROLES and (by_role or (term.is_plural and template.what is What.CHECK))
    ]
    roles = {kind: term for kind, term in request.concepts.items() if kind in _ROLES and by_role}
    roles = {kind: term for kind, term in roles.items() if kind not in {each.kind for each in barred}}
    forms = {kind: term for kind, term in request.concepts.items() if kind in (*FORMS, *SEVERITIES)}
    if template.what is What.CHAIN or any(
        term.kind == "firm" for term in request.terms
    ):  # «с организациями и ИП» leaves nobody out
        forms = {}
    kept = [term for term in request.terms if term.kind == NAME]
    times = [moment for moment in request.times if not _is_coincidence(moment, request)]
    is_change = template.what is What.CHECK and change_asked(as_said, symptom)
    return replace(
        request,
        terms=kept if template.what is What.CHECK else [],
        concepts=(roles if len(roles) == 1 else {}) | forms,
        agents=set(),
        words={"compare"} if is_change or (len(times) > 1 and request.says("compare")) else set(),
        excluded=barred + [term for term in request.excluded if term.kind in FORMS],
        included=[],
        times=times,
        limits=[limit for limit in request.limits if limit.value != symptom.own_limit],
        sum=None if request.sum == symptom.own_limit else request.sum,
        rate=None,
    )


def _is_coincidence(moment: Moment, request: Request) -> bool:
    """«Два платежа в один день» and «с разницей в пару дней» name no day."""
    said = (term for term in request.terms if term.kind == TIME and term.value.last == moment.last)
    return any(token.is_any("один", "пара") for term in said for token in term.tokens)
