"""The last query with some of its parts replaced, added or dropped."""

from collections.abc import Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    Dimension,
    Doubt,
    Query,
    Reason,
)
from normalizer.dialogue.referents import REFERRED
from normalizer.dialogue.undoing import UNDOING, without_undone
from normalizer.lexicon import lexicon
from normalizer.lexicon.readings import Reading
from normalizer.request import Request
from normalizer.resolve import Inherit, Resolved, resolve
from normalizer.terms import TIME, Mode, Term

D = Dimension
CONTINUING = ("but", "and", "again", "then")
_EMPTY_WORDS = frozenset({*CONTINUING, "how_much", "which", "asking", "we", "at_us", "show"})
_GOODS = {D.ITEM, D.ITEM_GROUP}
_PAGE = 50
NOTHING_ASKED = Resolved(Doubt(reason=Reason.NO_SUBJECT))


def all_changed(request: Request, previous: Sequence[Query], context: Context) -> Resolved:
    """«А за октябрь?» after several questions asks them all again, if it fits them all."""
    changed = [changed_query(request, query, context) for query in previous]
    if all(isinstance(each.outcome, list) for each in changed):
        return Resolved([answer for each in changed if isinstance(each.outcome, list) for answer in each.outcome])
    return changed[-1]


def reading_of(query: Query) -> Reading:
    def is_alike(reading: Reading) -> bool:
        template = reading.templates[0]
        is_single = len(reading.templates) == 1 and not reading.is_choice
        return is_single and (template.what, template.measures, template.chain) == (
            query.what,
            query.measures,
            query.chain,
        )

    alike = sorted(filter(is_alike, lexicon().readings), key=lambda each: bool(each.templates[0].filters))
    reading = alike[0] if alike else Reading(())
    return replace(reading, templates=(query,), recipes=(), assume=None, also=None, deny=(), group=None, shown=None)


def keeping(query: Query, *parts: str) -> Inherit:
    kept = (*parts, "when", *dict.fromkeys(each.dimension.value for each in query.filters))
    return lambda template: (template, kept)


def changed_query(request: Request, previous: Query, context: Context) -> Resolved:
    """The previous query with the request's parts replaced, added or dropped."""
    if all(term.kind in _EMPTY_WORDS for term in request.terms):
        return NOTHING_ASKED
    previous = without_undone(previous, request)
    if (
        request.says("all")
        and not request.says("share", *UNDOING)
        and all(term.mode is Mode.EXCLUDED for term in request.names)
    ):  # «а по всем»
        previous = _widened(previous, request)
    if previous.versus and len(request.times) == 1 and any(_is_with(term) for term in request.terms):
        request = replace(request, times=[replace(request.times[0], is_base=True)], words={*request.words, "compare"})
    if request.times and not request.says("compare"):
        previous = previous.but(versus=None, offset=0)
    if request.says("more_rows"):
        previous = previous.but(offset=previous.offset + (previous.limit or _PAGE))
    return resolve(request, context, keeping(previous, "what"), only=reading_of(previous))


def _is_with(term: Term) -> bool:
    """«А с маем?», after a comparison."""
    return term.kind == TIME and term.preposition == "с"


def _widened(query: Query, request: Request) -> Query:
    """«По всем товарам» and «всё, кроме кофе» lift the choice of goods alone, and a bare «по всем» every narrow one."""
    nouns = {term.kind for term in request.terms}
    named = {dimension for noun in nouns for dimension in lexicon().stands_for.get(noun, ())}
    named |= {term.value.matches[0].dimension for term in request.names}
    named |= _GOODS if named & _GOODS else {D.PARTY_FORM} if D.COUNTERPARTY in named else set()
    held = {each.dimension for each in query.filters}
    dropped = named or (held & {*REFERRED, D.BANK_ACCOUNT, D.PARTY_FORM} - {D.ORGANIZATION}) or {D.ORGANIZATION}
    return query.but(filters=tuple(each for each in query.filters if each.dimension not in dropped))
