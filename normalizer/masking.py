"""A question as a language model may see it: every name, number, account and date is a placeholder."""

from collections.abc import Sequence
from dataclasses import dataclass

from normalizer.context import Context
from normalizer.lexicon import lexicon
from normalizer.segments import segmentations
from normalizer.spans.names import PARTIES, SEVERAL_AT_ONCE, Fit, Match
from normalizer.spans.nicknames import named_spans
from normalizer.spelling import fix_typos
from normalizer.terms import ACCOUNT, NAME, NUMBER, TIME, UNIT, UNKNOWN, Term
from normalizer.tokens import Pause, Token, tokenize

_LETTERS = {NAME: "N", TIME: "T", NUMBER: "X", ACCOUNT: "A"}


@dataclass(frozen=True)
class Masked:
    text: str
    hidden: dict[str, Term]  # by placeholder: N1, T2


def mask(text: str, context: Context) -> Masked | None:
    """None if it holds something that is neither fit to be shown nor certain enough to be restored."""
    typed = tokenize(text)
    tokens = context.words.uncorrected(typed, fix_typos(typed, context.names))
    off = {token for start, end, _ in context.words.disabled.find(tokens) for token in tokens[start:end]}
    pieces: list[str] = []
    hidden: dict[str, Term] = {}
    shown: set[Token] = set()
    for term in next(segmentations(tokens, context)):
        if term.kind in _LETTERS and _is_certain(term):
            pieces.append(f"{_LETTERS[term.kind]}{len(hidden) + 1}")
            hidden[pieces[-1]] = term
        elif _may_be_shown(term) and off.isdisjoint(term.tokens):
            pieces += [token.form for token in term.tokens]
            shown.update(term.tokens)
        else:
            return None
    return None if not shown or _names_a_party(tokens, shown, context) else Masked(" ".join(pieces), hidden)


def _is_certain(term: Term) -> bool:
    if term.kind == NAME:
        match: Match = term.value.matches[0]
        has_namesake = sum(each.dimension in PARTIES for each in term.value.matches) > 1
        is_one = len(match.ids) == 1 or match.dimension in SEVERAL_AT_ONCE
        return match.fit is not Fit.PART and is_one and not has_namesake
    return not (term.kind == TIME and term.value.same)


def _may_be_shown(term: Term) -> bool:
    if term.kind == UNKNOWN:
        token = term.tokens[0]
        is_capitalized = token.text[0].isupper() and token.start > 0 and token.pause is not Pause.SENTENCE
        is_personal = token.word.in_dictionary and token.word.likely("Name", "Surn", "Patr", "Orgn")
        # What looks like a name may be a misspelt one, or one that the asker's access hides.
        return bool(token.word.tags) and not (is_capitalized or token.quoted or is_personal)
    is_wording = term.kind == UNIT or term.kind in lexicon().group_of
    return is_wording and not any(token.form[0].isdigit() for token in term.tokens)


def _names_a_party(tokens: Sequence[Token], shown: set[Token], context: Context) -> bool:
    """ООО «Старт» may have been read as an ordinary word."""
    return any(
        match.dimension in PARTIES and match.fit is Fit.WHOLE
        for _, term in named_spans(tokens, context)
        if not shown.isdisjoint(term.tokens)
        for match in term.value.matches
    )
