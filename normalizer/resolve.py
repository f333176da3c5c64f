"""Keeping the readings that satisfy every constraint. One: answer. A choice: ask. None: name the clash."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from normalizer.assemble import Answerable, assemble
from normalizer.context import Context
from normalizer.contracts import Dimension, Doubt, Measure, Query, Reason, Topic, What
from normalizer.contracts.support import dimensions_of
from normalizer.filtering import value_of
from normalizer.lexicon import Reading, lexicon
from normalizer.request import Request
from normalizer.shape import Unfit, average_noun, row_terms
from normalizer.spans.names import SEVERAL_AT_ONCE, Fit, Match
from normalizer.terms import Mode

D = Dimension
Outcome = list[Answerable] | Doubt
Inherit = Callable[[Query], tuple[Query, tuple[str, ...]]]
"""Adds to a reading's bare query what it takes from an earlier question, and names those parts."""

_MOST_ASSIGNMENTS = 12
_MOST_OPTIONS = 8
_ALWAYS_HONOURED = frozenset({"lost", "new", "aging"})
_TELLING_NOUNS = frozenset({"customer", "supplier"})
"""These say whose figure it is even when they only name its rows."""


def inherit_nothing(query: Query) -> tuple[Query, tuple[str, ...]]:
    return query, ()


@dataclass(frozen=True)
class Resolved:
    outcome: Outcome
    reading: Reading | None = None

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
    for matches in islice(product(*(term.value.matches for term in request.names)), _MOST_ASSIGNMENTS):
        for reading in _fitting(request, _name_hints(request, matches, inherit, context), only):
            try:
                answers = list(_answers(request, reading, matches, context, inherit))
            except Unfit as unfit:
                failure = failure or Resolved(_unfit_doubt(unfit, reading))
                continue
            found.append((matches, Resolved(_confirmed(request, reading, matches, answers, context), reading)))
            break
    if not found:
        return failure or Resolved(_no_reading(request))
    chosen, best = next((each for each in found if not (each[1].reading and each[1].reading.is_choice)), found[0])
    for other_matches, other in found:
        rivals = [(term, a, b) for term, a, b in zip(request.names, chosen, other_matches, strict=True) if a != b]
        if len(rivals) == 1 and {rivals[0][1].dimension, rivals[0][2].dimension} == {D.COUNTERPARTY, D.PERSON}:
            options = (*_queries(best.outcome), *_queries(other.outcome))
            return Resolved(Doubt(reason=Reason.AMBIGUOUS_NAME, words=(rivals[0][0].text,), options=options))
    return best


def _queries(outcome: Outcome) -> tuple[Query, ...]:
    return outcome.options if isinstance(outcome, Doubt) else tuple(each.query for each in outcome)


def _fitting(request: Request, name_hints: set[str], only: Reading | None) -> list[Reading]:
    """The readings that account for every concept, those that use most of them first."""
    said = request.concepts.keys() | request.agents
    present = said | request.hints() | name_hints
    shaping = [*row_terms(request), *request.in_mode(Mode.COUNTED), *filter(None, [average_noun(request)])]
    optional = _ALWAYS_HONOURED | {term.kind for term in shaping if term.group == "dimension"} - _TELLING_NOUNS
    ranked = []
    for place, reading in enumerate([only] if only else lexicon().readings):
        recipes = [recipe for recipe in reading.recipes if recipe <= present]
        if not (recipes or only) or any(denied <= present for denied in reading.deny):
            continue
        supported = dimensions_of(reading.templates[0])
        rest = said - reading.allow.union(optional, *recipes)
        if all(value_of(kind, supported) for kind in rest):
            used = max(((len(recipe & said), len(recipe)) for recipe in recipes), default=(0, 0))
            ranked.append(((-used[0], len(rest), -used[1], place), reading))
    return [reading for _, reading in sorted(ranked, key=lambda each: each[0])]


def _name_hints(request: Request, matches: Sequence[Match], inherit: Inherit, context: Context) -> set[str]:
    kept = [match for term, match in zip(request.names, matches, strict=True) if term.mode is not Mode.EXCLUDED]
    if not kept and _TELLING_NOUNS.isdisjoint(request.concepts):
        # «…и сколько должен» is still about that counterparty, whose role tells the direction.
        inherited = inherit(Query(measures=(Measure.SETTLEMENTS,)))[0].chosen_ids(D.COUNTERPARTY)
        kept = [Match(D.COUNTERPARTY, Fit.WHOLE, tuple(inherited))] if inherited and request.has_subject else []
    hints = {f"@{match.dimension}" for match in kept}
    parties = [context.names[id_] for match in kept if match.dimension is D.COUNTERPARTY for id_ in match.ids]
    buys, sells = any(each.is_customer for each in parties), any(each.is_supplier for each in parties)
    holds = {
        "@party": bool(parties),
        "@goods": bool(hints & {"@item", "@item_group"}),
        "@customer": buys,
        "@supplier": sells,
        "@only_customer": buys and not sells,
        "@only_supplier": sells and not buys,
        "@no_names": hints <= {"@organization"},
    }
    return hints | {hint for hint, held in holds.items() if held}


def _answers(
    request: Request, reading: Reading, matches: Sequence[Match], context: Context, inherit: Inherit
) -> Iterator[Answerable]:
    """A name with several bearers is tried with the first; `_confirmed` then asks which is meant."""
    single = [match._replace(ids=match.ids[:1]) if _needs_choice(match) else match for match in matches]
    if request.says("define"):
        if reading.templates[0].what is not What.MEASURE or request.names or request.times:
            raise Unfit("topic")
        measures = tuple(template.measures[0] for template in reading.templates)
        yield Answerable(Query(what=What.ABOUT, topic=Topic.DEFINITION, measures=measures))
        return
    failures = []
    for template in reading.templates:
        query, parts = inherit(template)
        try:
            answers = assemble(query, request, reading, single, context)
        except Unfit as unfit:
            failures.append(unfit)
            continue
        for answer in answers:
            yield replace(
                answer, inherited=tuple(part for part in parts if _is_kept(part, query, answer.query, request))
            )
    # A choice may lose some of its options, but an answer none of its parts.
    if failures and (not reading.is_choice or len(failures) == len(reading.templates)):
        raise failures[0]


def _is_kept(part: str, before: Query, after: Query, request: Request) -> bool:
    if part in ("what", "when"):
        return part == "what" or not request.times or after.when == before.when
    return any(each in after.filters for each in before.filters_on(Dimension(part)))


def _needs_choice(match: Match) -> bool:
    return match.fit is Fit.PART or (
        len(match.ids) > 1 and match.dimension not in SEVERAL_AT_ONCE and not match.are_all_meant
    )


def _confirmed(
    request: Request, reading: Reading, matches: Sequence[Match], answers: list[Answerable], context: Context
) -> Outcome:
    for term, match in zip(request.names, matches, strict=True):
        if _needs_choice(match):
            candidates: list[tuple[int, ...]] = [(id_,) for id_ in match.ids[:_MOST_OPTIONS]]
            if match.fit is not Fit.PART and answers[0].query.what is What.MEASURE and len(match.ids) <= _MOST_OPTIONS:
                candidates.append(match.ids)
            queries = [answer.query for answer in answers[: 1 if len(candidates) > 3 else 3]]
            options = tuple(_renamed(query, match.ids[0], ids) for ids in candidates for query in queries)
            reason = Reason.PARTIAL_NAME if match.fit is Fit.PART else Reason.AMBIGUOUS_NAME
            return Doubt(reason=reason, words=(term.text,), detail=str(len(match.ids)), options=options)
    if reading.is_choice and not request.says("define"):
        return Doubt(reason=Reason.AMBIGUOUS_MEASURE, options=_queries(answers))
    return answers


def _renamed(query: Query, old: int, new: Sequence[int]) -> Query:
    def ids(held: Sequence[int]) -> tuple[int, ...]:
        return tuple(each for id_ in held for each in (new if id_ == old else [id_]))

    return query.but(filters=tuple(each.but(ids=ids(each.ids)) for each in query.filters))


def _unfit_doubt(unfit: Unfit, reading: Reading) -> Doubt:
    words = (unfit.term.text,) if unfit.term else ()
    if unfit.part == "future":
        return Doubt(reason=Reason.FORECAST)
    reason = Reason.OTHER_UNIT if unfit.part == "unit_name" else Reason.UNSUPPORTED
    return Doubt(reason=reason, words=words, detail=unfit.part, about=reading.templates[0])


def _no_reading(request: Request) -> Doubt:
    subjects = [term for term in request.concepts.values() if term.group == "subject"]
    if {"card", "analysis"}.intersection(request.concepts) and not request.accounts:
        return Doubt(reason=Reason.NO_ACCOUNT)
    if not subjects:
        return Doubt(reason=Reason.NO_SUBJECT)
    terms = dict.fromkeys([*request.concepts.values(), *request.names])
    return Doubt(reason=Reason.CLASH, words=tuple(term.text for term in sorted(terms, key=request.terms.index)))
