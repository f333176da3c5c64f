"""Choosing among overlapping spans: the ways to read a sentence as terms, the likeliest first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from normalizer.context import Context
from normalizer.contracts import Dimension, Period
from normalizer.lexicon import lexicon
from normalizer.moments import moment_of
from normalizer.spans.accounts import account_spans
from normalizer.spans.documents import document_spans
from normalizer.spans.names import PARTIES, Fit, Match, Mention
from normalizer.spans.nicknames import named_spans
from normalizer.spans.numbers import number_at
from normalizer.spans.periods import period_spans
from normalizer.terms import ACCOUNT, BAD_DATE, NAME, NUMBER, TIME, UNIT, UNKNOWN, Term
from normalizer.tokens import Token

_MOST_DOUBTFUL = 4
_PARTY_PREPOSITIONS = ("у", "от", "перед", "для", "кроме", "без")
_BY_ONE_WORD = (Dimension.ARTICLE, Dimension.WAREHOUSE, Dimension.ITEM_GROUP, Dimension.BANK_ACCOUNT)
_PASSING = ("перевалить", "перевалиться", "вылезти")  # «перевалила за 45 дней»
_LIMITS = ("больше", "более", "меньше", "менее", "свыше", "старше", "дольше", "моложе", "чем")
Span = tuple[int, Term]


def segmentations(tokens: Sequence[Token], context: Context) -> Iterator[list[Term]]:
    """A name made of ordinary words («Оплата труда», ООО «Старт») is tried both ways."""
    plain = list(_plain_spans(tokens, context))
    ordinary = _cover(tokens, plain)
    understood = {token.start for term in ordinary if term.kind not in (UNKNOWN, NUMBER) for token in term.tokens}
    has_expense = any(term.kind in ("expense", "spend") for term in ordinary)
    concept_at = {token.start: term for term in ordinary for token in term.tokens}
    certain: list[Span] = []
    doubtful: list[tuple[Span, bool]] = []
    for start, found in _merged(named_spans(tokens, context)):
        if found.value.is_marked or not all(token.start in understood for token in found.tokens):
            certain.append((start, found))
        elif (term := _in_ordinary_words(found)) and len(concept_at[term.tokens[0].start].tokens) <= len(
            term.tokens
        ) + 1:
            concepts = [concept_at[token.start] for token in term.tokens]
            if concepts[0].kind != UNIT or not (start and tokens[start - 1].is_any("сколько", "скока")):
                doubtful.append(((start, term), _name_is_likelier(tokens, start, term, concepts, has_expense)))
    doubtful.sort(key=lambda each: (not each[1], -len(each[0][1].tokens)))
    doubtful = doubtful[:_MOST_DOUBTFUL]
    context.watcher.spans([term for _, term in (*plain, *certain, *(span for span, _ in doubtful))])
    seen: list[list[Term]] = []
    for count in range(min(len(doubtful), 2) + 1):
        for flipped in combinations(range(len(doubtful)), count):
            chosen = [span for place, (span, as_name) in enumerate(doubtful) if as_name != (place in flipped)]
            named = {token for _, term in chosen for token in term.tokens}
            rest = [span for span in plain if span[1].kind != TIME or named.isdisjoint(span[1].tokens)]
            if (terms := _cover(tokens, [*chosen, *certain, *rest]) if chosen or certain else ordinary) not in seen:
                seen.append(terms)
                yield terms


def _merged(spans: Iterable[Span]) -> list[Span]:
    """One mention for each stretch. What its words name directly stands before what their synonyms name."""
    mentions: dict[tuple[int, int], Term] = {}
    for start, term in spans:
        if held := mentions.get((start, len(term.tokens))):
            every = sorted((*term.value.matches, *held.value.matches), key=lambda match: match.fit is Fit.PART)
            sure = [match for match in every if (match.fit is Fit.PART) == (every[0].fit is Fit.PART)]
            first = [
                match for match in sure if match is next(each for each in sure if each.dimension is match.dimension)
            ]
            term = term.but(
                value=term.value._replace(matches=tuple(first), is_marked=term.value.is_marked or held.value.is_marked)
            )
        mentions[start, len(term.tokens)] = term
    return [(start, term) for (start, _), term in mentions.items()]


def _in_ordinary_words(term: Term) -> Term | None:
    """Cash-flow items and companies are named with such common words that only a whole name counts."""

    def counts(match: Match) -> bool:
        if match.dimension is Dimension.CASH_ITEM:
            return match.fit is Fit.WHOLE and len(term.tokens) > 1
        return match.fit is Fit.WHOLE or (match.fit is Fit.DISTINCTIVE and match.dimension in _BY_ONE_WORD)

    matches = tuple(filter(counts, term.value.matches))
    return term.but(value=term.value._replace(matches=matches)) if matches else None


def _name_is_likelier(tokens: Sequence[Token], start: int, term: Term, concepts: list[Term], has_expense: bool) -> bool:
    mention: Mention = term.value
    best, first = mention.matches[0], term.tokens[0]
    if best.dimension is Dimension.ARTICLE:
        is_barred = start > 0 and tokens[start - 1].is_any("без", "кроме", "исключить", "исключая")
        return has_expense and (len(term.tokens) > 1 or is_barred) and best.fit is Fit.WHOLE
    if best.dimension is Dimension.WAREHOUSE:
        return True
    if concepts[0].kind == UNIT:  # «запас упаковки», but «сколько упаковок»
        return not (
            start and (tokens[start - 1].is_any("в", "сколько", "скока") or tokens[start - 1].form[0].isdigit())
        )
    if best.dimension not in PARTIES or best.fit is not Fit.WHOLE:
        return False
    # Taking a name for a harmless word would drop a condition without a trace.
    if len(term.tokens) > 1 or (
        concepts[0].group == "harmless" and first.word.likely("NOUN") and start > 0 and first.text[0].isupper()
    ):
        return True
    is_capitalized = start > 0 and not first.pause and first.text[0].isupper() and concepts[0].kind != TIME
    is_dative = first.word.can_be("datv") and not first.word.can_be("gent") and not first.word.can_be("loct")
    return is_capitalized or is_dative or (start > 0 and tokens[start - 1].is_any(*_PARTY_PREPOSITIONS))


def _plain_spans(tokens: Sequence[Token], context: Context) -> Iterator[Span]:
    """In the order that breaks ties between spans of the same length."""
    yield from document_spans(tokens)
    accounts = list(account_spans(tokens))
    certain = {token.start for _, term in accounts if term.value.is_certain for token in term.tokens}
    yield from (span for span in accounts if span[1].value.is_certain)
    for start, term in period_spans(tokens, context.today, _previous_unit(context)):
        if not _is_length(tokens, start, term) and not any(token.start in certain for token in term.tokens):
            yield start, term
    known, concepts = lexicon(), context.words.concepts(tokens)
    for start in range(len(tokens)):
        for end, concept in concepts.get(start, ()):
            yield start, Term(concept, tuple(tokens[start:end]))
        for end, unit in known.units.at(tokens, start):
            yield start, Term(UNIT, tuple(tokens[start:end]), unit)
    yield from (span for span in accounts if not span[1].value.is_certain)
    for start in range(len(tokens)):
        if number := number_at(tokens, start):
            yield start, Term(NUMBER, tuple(tokens[start : number.end]), number)


def _previous_unit(context: Context) -> str | None:
    """What «а за второй?» and «а в прошлом?» leave out."""
    when = context.state.queries[-1].when if context.state.queries else None
    return moment_of(when).unit if isinstance(when, Period) and moment_of(when).unit != "range" else None


def _is_length(tokens: Sequence[Token], start: int, term: Term) -> bool:
    """«Больше 90 дней» and «на 30 дней» are ages, where «за 30 дней» is a period."""
    if term.kind == TIME and start and tokens[start - 1].form == "какие" and number_at(term.tokens, 0):
        return True  # «какие три месяца 2025 года…» asks for three rows
    is_limited = start > 0 and tokens[start - 1].is_any(*_LIMITS)
    if term.kind != TIME or term.value.same:
        return term.kind == TIME and is_limited and term.tokens[-1].is_any("назад") and tokens[start - 1].form != "чем"
    neighbours = (*tokens[max(start - 1, 0) : start], *tokens[start + len(term.tokens) :][:1])
    has_preposition = term.tokens[0].is_any("на", "до") or any(token.is_any(*_PASSING) for token in neighbours)
    words = term.tokens[has_preposition:]
    number = number_at(words, 0)
    is_span = term.value.unit == "range" or (
        term.tokens[0].is_any("до") and words[-1].is_any("день", "неделя", "месяц")
    )
    if not is_span or not number or number.end != len(words) - 1:
        return False
    return is_limited or len(words) < len(term.tokens) or not term.value.open_year


def _cover(tokens: Sequence[Token], spans: Sequence[Span]) -> list[Term]:
    """The cover with the fewest unknown words, then the fewest terms, then the earliest listed spans."""
    starting: dict[int, list[Term]] = defaultdict(list)
    for start, term in spans:
        starting[start].append(term)
    costs, choices = [0.0] * (len(tokens) + 1), {}
    for start in reversed(range(len(tokens))):
        options = [*starting[start], Term(UNKNOWN, (tokens[start],))]
        choices[start] = min(options, key=lambda term: _cost(term) + costs[start + len(term.tokens)])
        costs[start] = _cost(choices[start]) + costs[start + len(choices[start].tokens)]
    terms, start = [], 0
    while start < len(tokens):
        terms.append(choices[start].but(pause=tokens[start].pause))
        start += len(terms[-1].tokens)
    return terms


def _cost(term: Term) -> float:
    if term.kind == UNKNOWN:
        return 100
    if term.kind == NAME and term.value.matches[0].fit is Fit.PART:
        has_form = any(token.form in lexicon().legal_forms for token in term.tokens)
        return 1.5 if has_form else 50 * len(term.tokens)  # «ЗАО Бублик» is not a kind of company and then a name
    if term.kind in (NUMBER, BAD_DATE) or (term.kind == ACCOUNT and not term.value.is_certain):
        return 1.25
    # A preposition goes with what follows it, so leaving it alone costs less than any other extra term.
    return 0.5 if term.kind == "preposition" else 1
