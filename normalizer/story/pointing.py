"""Words of a request that point into its story: «без этого клиента», «кроме него», «на эту сумму», «эта реализация»."""

from collections.abc import Sequence

from normalizer.contracts import Dimension
from normalizer.dialogue.referents import as_name
from normalizer.lexicon import lexicon
from normalizer.request import SMALLEST_SUM
from normalizer.spans.names import Fit, Match
from normalizer.story.dividing import Sentence
from normalizer.terms import DOCUMENT_NUMBER, NAME, NUMBER, TIME, Mode, Term, kind_at
from normalizer.tokens import Pause

_PARTY_NOUNS = ("customer", "supplier", "party", "firm")
_PLURAL = ("=них", "=ними", "=их", "=эти", "=этих", "=этим", "=этими", "=тех")
_OF_A_DOCUMENT = ("paid", "not_paid", "lines", "postings")


def with_pointed_things(request: Sentence, background: Sequence[Sentence]) -> Sentence:
    told = [term for sentence in background for term in sentence]
    return _with_number(_with_sum(_with_parties(request, told), told), told)


def _with_parties(request: Sentence, told: Sentence) -> Sentence:
    """Only where the story names as many as are pointed at."""
    result: Sentence = []
    for index, term in enumerate(request):
        previous = result[-1] if result else None
        if previous and _is_this(previous) and previous.kind == NAME and term.kind in _PARTY_NOUNS and not term.pause:
            continue
        is_pair = term.kind == NUMBER and term.value.value == 2 and _is_this(term)
        is_pointing = term.mode is Mode.EXCLUDED and (
            term.kind == "pronoun" or (term.kind == "firm" and _is_this(term))
        )
        is_pointing |= term.kind == "bank" and _is_this(term)
        is_named = term.kind == "pronoun" and _is_this(term) and kind_at(request, index + 1) in _PARTY_NOUNS
        if (is_pair or is_pointing or is_named) and (match := _parties(term, told)):
            if is_pair and previous and previous.kind == "exclude":
                term = term.but(mode=Mode.EXCLUDED, pause=result.pop().pause)
            term = as_name(term, match)
        result.append(term)
    return result


def _is_this(term: Term) -> bool:
    return any(token.is_any("этот", "тот") for token in (*term.absorbed[-1:], term.tokens[0]))


def _parties(pointer: Term, told: Sentence) -> Match | None:
    wanted = Dimension.ORGANIZATION if pointer.kind == "firm" else Dimension.COUNTERPARTY
    mentions = (term.value.matches for term in told if term.kind == NAME)
    # A bank is an account of ours first, and a counterparty second.
    best: set[Match] = {match for matches in mentions for match in matches[: None if pointer.kind == "bank" else 1]}
    named = [match for match in best if match.dimension is wanted and match.fit is not Fit.PART]
    if len(named) == 1 and pointer.kind != NUMBER:
        return named[0]
    is_plural = pointer.kind == NUMBER or pointer.tokens[0].is_any(*_PLURAL)
    if is_plural and len(named) == 2 and all(len(match.ids) == 1 for match in named):
        return Match(wanted, Fit.WHOLE, tuple(sorted(match.ids[0] for match in named)), are_all_meant=True)
    return None


def _with_sum(request: Sentence, told: Sentence) -> Sentence:
    sums = [term for term in told if term.kind == NUMBER and term.value.value >= SMALLEST_SUM]
    if len(sums) != 1:
        return request
    return [sums[0].but(pause=term.pause, preposition="на") if term.kind == "that_sum" else term for term in request]


def _with_number(request: Sentence, told: Sentence) -> Sentence:
    numbers = [term for term in told if term.kind == DOCUMENT_NUMBER]
    if len(numbers) != 1 or any(term.kind == DOCUMENT_NUMBER for term in request):
        return request
    place = told.index(numbers[0])
    day = [term for term in told[place + 1 : place + 2] if term.kind == TIME and term.preposition == "от"]
    for index, term in enumerate(request):
        if term.kind in (*lexicon().documents, "in", "supply", "pay") and _is_this(term) and not term.is_plural:
            return [*request[: index + 1], numbers[0].but(pause=Pause.NONE), *day, *request[index + 1 :]]
        is_it = term.tokens[0].is_any("=он", "=она", "=его", "=ее") and any(
            each.kind in _OF_A_DOCUMENT for each in request
        )
        if term.kind == "pronoun" and (is_it or kind_at(request, index + 1) == "document"):
            start = place - 1 - (kind_at(told, place - 1) == "acct")  # «списание со счёта № 414»
            named = [each.but(pause=Pause.NONE, preposition=None) for each in told[max(start, 0) : place + 1]]
            return [*request[:index], *named, *day, *request[index + 1 :]] if named[0].is_concept else request
    return request
