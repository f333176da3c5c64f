"""«Скинь в эксель»: the wish for a file, which changes nothing in the question that it comes with."""

from collections.abc import Sequence
from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import FileFormat
from normalizer.lexicon import lexicon
from normalizer.segments import segmentations
from normalizer.tokens import Token

_FORMATS = {f"as_{each}": each for each in FileFormat}
_SAY_NOTHING_NEW = ("show", "pronoun", "all", "and", "but", "to_us", "list")


def take_file_format(tokens: Sequence[Token]) -> tuple[FileFormat | None, list[Token]]:
    """The format that was asked for last, and the message without those words."""
    rest: list[Token] = []
    file_format, start, pause = None, 0, None
    while start < len(tokens):
        token = tokens[start]
        if found := next((each for each in lexicon().concepts.at(tokens, start) if each[1] in _FORMATS), None):
            start, file_format, pause = found[0], _FORMATS[found[1]], token.pause
        else:
            rest.append(replace(token, pause=max(token.pause, pause)) if pause else token)
            start, pause = start + 1, None
    return file_format, rest


def asks_nothing_else(tokens: Sequence[Token], context: Context) -> bool:
    terms = next(iter(segmentations(tokens, context)), ()) if tokens else ()
    return all(term.group == "harmless" or term.kind in _SAY_NOTHING_NEW for term in terms)
