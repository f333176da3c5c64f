"""What a company calls its counterparties."""

from collections.abc import Iterator, Sequence

from normalizer.context import Context
from normalizer.contracts import Dimension
from normalizer.names import NameIndex
from normalizer.spans.names import PARTIES, Fit, Match, Mention, name_spans
from normalizer.terms import NAME, Term
from normalizer.tokens import Token, tokenize


def named_spans(tokens: Sequence[Token], context: Context) -> Iterator[tuple[int, Term]]:
    """Names and nicknames. A nickname that is also another party's name gets a question, like any namesake."""
    spans = list(name_spans(tokens, context.names))
    bearers: dict[tuple[int, int], set[int]] = {}
    for start, end, counterparty in context.words.nicknames.find(tokens):
        bearers.setdefault((start, end), set()).update(counterparties_called(counterparty, context.names))
    for (start, end), ids in bearers.items():
        rivals = _sure([term for at, term in spans if (at, at + len(term.tokens)) == (start, end)])
        spans = [(at, term) for at, term in spans if not start <= at <= end - len(term.tokens)]
        if ids:
            ids.update(id_ for match in rivals if match.dimension is Dimension.COUNTERPARTY for id_ in match.ids)
            others = [match for match in rivals if match.dimension in PARTIES and ids.isdisjoint(match.ids)]
            own = tuple(tokens[start:end])
            is_inflected = any(token.word.tags and not token.word.likely("nomn") for token in own)
            matches = (Match(Dimension.COUNTERPARTY, Fit.WHOLE, tuple(sorted(ids))), *others)
            yield start, Term(NAME, own, Mention(matches, is_inflected, is_marked=True))
    yield from spans


def counterparties_called(name_or_inn: str, index: NameIndex) -> list[int]:
    tokens = tokenize(name_or_inn)
    matches = _sure([term for _, term in name_spans(tokens, index) if len(term.tokens) == len(tokens)])
    return sorted({id_ for match in matches if match.dimension is Dimension.COUNTERPARTY for id_ in match.ids})


def _sure(terms: Sequence[Term]) -> list[Match]:
    return [match for term in terms for match in term.value.matches if match.fit is not Fit.PART]
