"""Keeping the readings that satisfy every constraint. One: answer. A choice: ask. None: name the clash."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from normalizer.assembly import Answerable, assemble
from normalizer.assembly.amounts import average_noun
from normalizer.assembly.filtering import value_of
from normalizer.assembly.rows import SERIES, row_terms
from normalizer.assembly.shapes import FINDING_ROWS, Said, names_findings, shaped
from normalizer.assembly.unfit import Unfit
from normalizer.context import Context
from normalizer.contracts import Check, Dimension, Doubt, Measure, Query, Reason, Review, Topic, What
from normalizer.contracts.support import dimensions_of
from normalizer.diagnosis import of_question, of_story
from normalizer.hints import hints
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.spans.names import SEVERAL_AT_ONCE, Fit, Match
from normalizer.symptoms import FORMS, Told, conditions_of, described, is_named, symptom_of, without_areas
from normalizer.terms import Mode
from normalizer.watcher import Watcher

D = Dimension
Outcome = list[Answerable] | Doubt
Inherit = Callable[[Query], tuple[Query, tuple[str, ...]]]
"""Adds to a reading's bare query what it takes from an earlier question, and names those parts."""

_MOST_ASSIGNMENTS = 12
_MOST_OPTIONS = 8
_ALWAYS_HONOURED = frozenset({"lost", "new", "aging", "why"})
_POINTING = frozenset({"@number", "@document", "@one", "@purpose", "@sum"})
_NARROWER_THAN_COMPANY = ("llc", "jsc")
_TELLING_NOUNS = frozenset({"customer", "supplier"})
"""These say whose figure it is even when they only name its rows."""


def inherit_nothing(query: Query) -> tuple[Query, tuple[str, ...]]:
    return query, ()


@dataclass(frozen=True)
class Resolved:
    outcome: Outcome
    reading: Reading | None = None
    nearest: Callable[[], tuple[Query, ...]] | None = None  # costly, so found only for a doubt that is shown

    @property
    def queries(self) -> tuple[Query, ...]:
        """Those that it answers, or offers to."""
        return self.outcome.options if isinstance(self.outcome, Doubt) else tuple(each.query for each in self.outcome)

    @property
    def is_understood(self) -> bool:
        """It has a query, or lacks only the user's choice between queries."""
        asks = (Reason.AMBIGUOUS_NAME, Reason.AMBIGUOUS_MEASURE, Reason.PARTIAL_NAME, Reason.OTHER_UNIT)
        return not isinstance(self.outcome, Doubt) or self.outcome.reason in asks


def resolve(
    request: Request, context: Context, inherit: Inherit = inherit_nothing, only: Reading | None = None
) -> Resolved:
    """With `only`, the request must fit that reading, whether or not it has one of its recipes."""
    found: list[tuple[Sequence[Match], Resolved]] = []
    failure: Resolved | None = None
    for matches in _assignments(request):
        present = (
            request.concepts.keys()
            | request.agents
            | hints(request, _with_inherited(request, matches, inherit), context)
        )
        context.watcher.question(request.terms, present)
        for reading in _fitting(request, present, only, context.watcher):
            resolved = _tried(request, Said(request), reading, matches, present, context, inherit)
            context.watcher.tried(reading, resolved)
            if resolved.reading:
                found.append((matches, resolved))
                break
            failure = failure or resolved
    if not found:
        by_symptom = None if only else resolve_symptom(request, context)
        return by_symptom or failure or Resolved(_no_reading(request))
    chosen, best = next((each for each in found if not (each[1].reading and each[1].reading.is_choice)), found[0])
    for other_matches, other in found:
        rivals = [(term, a, b) for term, a, b in zip(request.names, chosen, other_matches, strict=True) if a != b]
        if len(rivals) == 1 and {rivals[0][1].dimension, rivals[0][2].dimension} == {D.COUNTERPARTY, D.PERSON}:
            options = (*best.queries, *other.queries)
            return Resolved(Doubt(reason=Reason.AMBIGUOUS_NAME, words=(rivals[0][0].text,), options=options))
    return best


def resolve_symptom(request: Request, context: Context, story: Told | None = None) -> Resolved | None:
    if not story and request.says(*SERIES) and not any(map(names_findings, request.terms)):
        return None  # a series is asked of a figure
    as_said = Said(story.request, is_story=True) if story else Said(request)
    excluded = (story.request if story else request).excluded
    barred = [term for term in excluded if term.follows_only and term.kind not in ("customer", "supplier", *FORMS)]
    for matches in _assignments(request):
        present = described(request) | hints(request, matches, context)
        symptom = symptom_of(request, present, is_story=story is not None)
        if story:
            # The request decides, if it tells a particular check by itself.
            core = story.request
            own = symptom_of(core, described(core) | hints(core, (), context), is_story=True)
            is_particular = own and own.templates[0].what is What.CHECK and own.templates[0].review is not Review.BROAD
            is_chain = symptom and symptom.templates[0].what is What.CHAIN and not is_named(described(core))
            if own and own.templates[0].filters_on(D.AREA) and core.has("area"):
                symptom = own  # «все проверки по участку расчётов»
            else:
                symptom = of_story(request, own if is_particular and not is_chain else symptom, story.suspicion)
        else:
            symptom = of_question(request, symptom)
        if symptom and barred:
            symptom = without_areas(symptom, barred)
        if symptom:
            conditions = conditions_of(request, symptom, as_said)
            resolved = _tried(conditions, as_said, symptom, matches, present, context, inherit_nothing)
            context.watcher.question(request.terms, present)
            context.watcher.tried(symptom, resolved)
            if resolved.reading:
                return resolved
    return None


def _assignments(request: Request) -> Iterator[Sequence[Match]]:
    """The ways to give each name a dimension, the likeliest first."""
    return islice(product(*(term.value.matches for term in request.names)), _MOST_ASSIGNMENTS)


def _with_inherited(request: Request, matches: Sequence[Match], inherit: Inherit) -> Sequence[Match]:
    """«…и сколько должен» is still about that counterparty, whose role tells the direction."""
    if matches or request.has(*_TELLING_NOUNS) or not request.has_subject:
        return matches
    inherited = inherit(Query(measures=(Measure.SETTLEMENTS,)))[0].chosen_ids(D.COUNTERPARTY)
    return [Match(D.COUNTERPARTY, Fit.WHOLE, tuple(inherited))] if inherited else []


def _fitting(request: Request, present: set[str], only: Reading | None, watcher: Watcher) -> list[Reading]:
    """The readings that account for every concept, those that use most of them first."""
    said = request.concepts.keys() | request.agents
    shaping = [*row_terms(request), *request.in_mode(Mode.COUNTED), *filter(None, [average_noun(request)])]
    optional = _ALWAYS_HONOURED | {term.kind for term in shaping if term.group == "dimension"} - _TELLING_NOUNS
    if request.accounts:  # «Дт 41 Кт 60 по поставщикам»: the account has said whose figure it is
        optional |= {term.kind for term in shaping} & _TELLING_NOUNS
    ranked = []
    own = only and [(0, only, [recipe for recipe in only.recipes if recipe <= present])]
    for place, reading, recipes in own or lexicon().readings.said_by(present):
        if any(denied <= present for denied in reading.deny):
            continue
        supported = dimensions_of(reading.templates[0])
        rest = said - reading.allow.union(optional, *recipes)
        if reading.templates[0].what is What.CHECK:
            rest -= FINDING_ROWS.keys()
        if all(value_of(kind, supported) for kind in rest):
            used = max(((len(recipe & said), len(recipe)) for recipe in recipes), default=(0, 0))
            # A number or «последняя накладная» points at one document, whatever else is said of it.
            is_pointed = any(not recipe.isdisjoint(_POINTING) for recipe in recipes)
            ranked.append(((not is_pointed, -used[0], len(rest), -used[1], place), reading))
            watcher.fits(reading, ranked[-1][0])
        else:
            watcher.leaves(reading, rest)
    return [reading for _, reading in sorted(ranked, key=lambda each: each[0])]


def _tried(
    request: Request,
    as_said: Said,
    reading: Reading,
    matches: Sequence[Match],
    present: set[str],
    context: Context,
    inherit: Inherit,
) -> Resolved:
    """Without a reading in the result, this one did not fit."""
    # A name with several bearers is tried with the first, and `_confirmed` then asks which is meant.
    if Check.DUPLICATE_COUNTERPARTY in reading.templates[0].checks or reading.templates[0].review is Review.DUPLICATES:
        matches = [match._replace(are_all_meant=True) for match in matches]  # namesakes are what is asked about
    single = [match._replace(ids=match.ids[:1]) if _needs_choice(match) else match for match in matches]
    answers, failures = [], []
    for template in reading.templates:
        query, parts = inherit(template)
        try:
            assembled = _defined(template, request) or assemble(query, request, reading, single, present, context)
        except Unfit as unfit:
            failures.append(unfit)
            continue
        answers += [
            replace(each, inherited=tuple(part for part in parts if _is_kept(part, query, each.query, request)))
            for each in assembled
        ]
    # A choice may lose some of its options, but an answer none of its parts.
    if failures and not (reading.is_choice and answers):
        return Resolved(_unfit_doubt(failures[0], reading))
    try:
        answers = [replace(each, query=shaped(each.query, as_said, reading)) for each in answers]
    except Unfit as unfit:  # the subject is right, so no other reading is tried
        words = (unfit.term.phrase,) if unfit.term else ()
        options = tuple(each.query for each in answers)
        return Resolved(Doubt(reason=Reason.UNSUPPORTED, words=words, detail=unfit.part, options=options), reading)
    return Resolved(_confirmed(request, reading, matches, answers), reading)


def _defined(template: Query, request: Request) -> list[Answerable]:
    """«Как считается маржа». With a name or a date, «что входит в …» asks for that figure's rows instead."""
    if request.times and any(term.kind == "define" and term.tokens[0].is_any("как") for term in request.terms):
        raise Unfit("when")
    if not request.says("define") or request.names or request.times or template.what is not What.MEASURE:
        return []
    return [Answerable(Query(what=What.ABOUT, topic=Topic.DEFINITION, measures=template.measures))]


def _is_kept(part: str, before: Query, after: Query, request: Request) -> bool:
    if after.what is What.ABOUT or part in ("what", "when"):
        return after.what is not What.ABOUT and (part == "what" or not request.times or after.when == before.when)
    return any(each in after.filters for each in before.filters_on(Dimension(part)))


def _needs_choice(match: Match) -> bool:
    return match.fit is Fit.PART or (
        len(match.ids) > 1 and match.dimension not in SEVERAL_AT_ONCE and not match.are_all_meant
    )


def _confirmed(request: Request, reading: Reading, matches: Sequence[Match], answers: list[Answerable]) -> Outcome:
    for term, match in zip(request.names, matches, strict=True):
        if _needs_choice(match):
            candidates: list[tuple[int, ...]] = [(id_,) for id_ in match.ids[:_MOST_OPTIONS]]
            if match.fit is not Fit.PART and answers[0].query.what is What.MEASURE and len(match.ids) <= _MOST_OPTIONS:
                candidates.append(match.ids)
            queries = [answer.query for answer in answers[: 1 if len(candidates) > 3 else 3]]
            options = tuple(_renamed(query, match.ids[0], ids) for ids in candidates for query in queries)
            reason = Reason.PARTIAL_NAME if match.fit is Fit.PART else Reason.AMBIGUOUS_NAME
            return Doubt(reason=reason, words=(term.text,), detail=str(len(match.ids)), options=options)
    if form := next((term for term in request.terms if term.kind in _NARROWER_THAN_COMPANY), None):
        options = tuple(each.query for each in answers)
        return Doubt(reason=Reason.UNSUPPORTED, words=(form.text,), detail="legal_form", options=options)
    if reading.is_choice and answers[0].query.what is not What.ABOUT:
        return Doubt(reason=Reason.AMBIGUOUS_MEASURE, options=tuple(each.query for each in answers))
    return answers


def _renamed(query: Query, old: int, new: Sequence[int]) -> Query:
    def ids(held: Sequence[int]) -> tuple[int, ...]:
        return tuple(each for id_ in held for each in (new if id_ == old else [id_]))

    return query.but(filters=tuple(each.but(ids=ids(each.ids)) for each in query.filters))


def _unfit_doubt(unfit: Unfit, reading: Reading) -> Doubt:
    words = (unfit.term.phrase if unfit.part in set(Dimension) else unfit.term.text,) if unfit.term else ()
    if unfit.part == "future":
        return Doubt(reason=Reason.FORECAST)
    reason = Reason.OTHER_UNIT if unfit.part == "unit_name" else Reason.UNSUPPORTED
    return Doubt(reason=reason, words=words, detail=unfit.part, about=reading.templates[0])


def _no_reading(request: Request) -> Doubt:
    subjects = [term for term in request.concepts.values() if term.group in ("subject", "trouble")]
    if {"card", "analysis", "postings"}.intersection(request.concepts) and not request.accounts:
        return Doubt(reason=Reason.NO_ACCOUNT)
    if not subjects:
        return Doubt(reason=Reason.NO_SUBJECT)
    terms = dict.fromkeys([*request.concepts.values(), *request.names])
    return Doubt(
        reason=Reason.CLASH, words=tuple(term.text for term in sorted(terms, key=lambda term: term.tokens[0].start))
    )
