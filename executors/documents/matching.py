"""Whether a typed number or typed words are those of a document."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

_BY_LOOK = str.maketrans("ABCEHKMOPTXYЁ", "АВСЕНКМОРТХУЕ")
_BY_SOUND = str.maketrans("ABCDEFGHIKLMNOPRSTUVZЁ", "АБЦДЕФГХИКЛМНОПРСТУВЗЕ")
_TAIL = re.compile(r"(.*?)([0-9]*)", re.DOTALL)
_PADDING = re.compile(r"(?<![0-9])0+|[\W_]")
_WORD = re.compile(r"[^\W_]+")
_LINKING = frozenset({"в", "во", "за", "для", "и", "из", "к", "на", "о", "об", "от", "по", "про", "с", "со"})


class Number(NamedTuple):
    prefix: str  # all before the last run of digits
    tail: int | None

    @classmethod
    def read(cls, text: str) -> "Number":
        found = _TAIL.fullmatch(text.upper().strip("№# "))
        assert found is not None
        return cls(found[1], int(found[2]) if found[2] else None)

    def has_prefix_of(self, other: "Number") -> bool:
        """With no prefix typed, any fits. 1C pads a prefix with zeros, which people leave out."""
        typed, held = (_PADDING.sub("", each.prefix) for each in (self, other))
        is_free = not self.prefix and self.tail is not None
        return is_free or any(typed.translate(table) == held.translate(table) for table in (_BY_LOOK, _BY_SOUND))

    def fits(self, text: str | None) -> bool:
        other = Number.read(text or "")
        return bool(text) and self.tail == other.tail and self.has_prefix_of(other)


def having_words(words: str) -> Callable[[str], bool]:
    """A test that a text has each of the words, in any form and order."""
    typed = _words(words)
    wanted = [_forms(word) for word in [word for word in typed if word not in _LINKING] or typed]

    def holds(text: str) -> bool:
        found = set(_words(text))
        return bool(wanted) and not any(map(found.isdisjoint, wanted))

    return holds


def _words(text: str) -> list[str]:
    return [word.lstrip("0") or word for word in _WORD.findall(text.lower().replace("ё", "е"))]


def _forms(word: str) -> set[str]:
    return {word, *(form.word.replace("ё", "е") for parse in _dictionary().parse(word) for form in parse.lexeme)}


@cache
def _dictionary() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()
