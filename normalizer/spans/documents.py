"""Document numbers: «№ 340», «0000-000355», «АБ00-000074», «номер 12/А»."""

import re
from collections.abc import Iterator, Sequence

from normalizer.terms import DOCUMENT_NUMBER, Term, text_of
from normalizer.tokens import Token

_LONGEST = 40
_PADDED_DIGITS = 5
_OUTGROWN = re.compile(r"(00\w\w|[^\W\d]{2}00)-\d{6}")  # from the 100,000th of a year, only the prefix is padded


def document_spans(tokens: Sequence[Token]) -> Iterator[tuple[int, Term]]:
    for start, token in enumerate(tokens):
        is_announced = token.is_any("№", "номер", "n")
        if token.is_attached and not (is_announced or tokens[start - 1].form == "№"):
            continue
        first = start + is_announced
        end = first + 1
        while end < min(len(tokens), first + _LONGEST + 1) and tokens[end].is_attached and not tokens[end].pause:
            end += 1
        code = tokens[first:end]
        is_padded = (
            bool(code) and len(code[-1].form) >= _PADDED_DIGITS and code[-1].form.isdigit() and code[-1].form[0] == "0"
        )
        is_padded = is_padded or (len(code) > 1 and bool(_OUTGROWN.fullmatch(text_of(code))))
        has_digits = any(each.form.isdigit() for each in code)
        if (is_padded or (is_announced and has_digits)) and len(text := text_of(code)) <= _LONGEST:
            yield start, Term(DOCUMENT_NUMBER, tuple(tokens[start:end]), text)
