"""Finding the lexicon's words and idioms among tokens. subjects.toml explains the notation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from normalizer.tokens import Token

_PAIRS_OF_WORDS = 5000


class _Phrase(NamedTuple):
    rest: tuple[frozenset[str], ...]
    length: int  # without the words that only have to follow
    meaning: str


class Phrases:
    def __init__(self) -> None:
        self._by_first: dict[str, list[_Phrase]] = defaultdict(list)
        self.words: set[str] = set()
        self._opening = lru_cache(_PAIRS_OF_WORDS)(self._opened_by)

    def add(self, meaning: str, phrases: str) -> None:
        self._opening.cache_clear()
        for phrase in phrases.split(","):
            for variant in product(*([slot, None] if slot.endswith("?") else [slot] for slot in phrase.split())):
                slots = [slot for slot in variant if slot]
                first, *rest = (frozenset(_words(slot)) for slot in slots)
                length = sum(not _follows(slot) for slot in slots)
                self.words.update(word.lstrip("=") or word for words in (first, *rest) for word in words)
                for word in first:
                    self._by_first[word].append(_Phrase(tuple(rest), length, meaning))

    def at(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str]]:
        """Each phrase's end and meaning: those that see more words first, then the exact form, then likelier lemmas."""
        if self._by_first.keys().isdisjoint(tokens[start].keys):
            return
        second = tokens[start + 1].key_set if start + 1 < len(tokens) else frozenset()
        for rest, length, meaning in self._opening(tokens[start].keys, second):
            end = start + 1 + len(rest)
            if not rest or (end <= len(tokens) and all(map(_continues, tokens[start + 1 : end], rest))):
                yield start + length, meaning

    def _opened_by(self, first: tuple[str, ...], second: frozenset[str]) -> list[_Phrase]:
        """A common word opens hundreds of idioms, and the next word rules nearly all of them out."""
        listed = (phrase for key in first for phrase in self._by_first.get(key, ()))
        fitting = (phrase for phrase in listed if not (phrase.rest and second.isdisjoint(phrase.rest[0])))
        return sorted(fitting, key=lambda each: -len(each.rest))


def _follows(slot: str) -> bool:
    return slot.startswith(">") and len(slot) > 1


def _words(slot: str) -> list[str]:
    return slot[_follows(slot) :].removesuffix("?").split("/")


def _continues(token: Token, words: frozenset[str]) -> bool:
    # A comma inside an idiom is only good spelling: «больше, чем было».
    is_joined = not token.pause or (token.pause == 1 and token.is_any("чем", "что"))
    return is_joined and not words.isdisjoint(token.key_set)
