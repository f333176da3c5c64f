"""Finding the lexicon's words and idioms among tokens. subjects.toml explains the notation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from normalizer.tokens import Token


class _Phrase(NamedTuple):
    rest: tuple[frozenset[str], ...]
    length: int  # without the words that only have to follow
    meaning: str


class Phrases:
    def __init__(self) -> None:
        self._by_first: dict[str, list[_Phrase]] = defaultdict(list)
        self.words: set[str] = set()

    def add(self, meaning: str, phrases: str) -> None:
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
        second = tokens[start + 1].key_set if start + 1 < len(tokens) else frozenset()
        found = [
            phrase
            for key in tokens[start].keys
            for phrase in self._by_first.get(key, ())
            if not (phrase.rest and second.isdisjoint(phrase.rest[0]))  # most of a common word's idioms end here
            and len(following := tokens[start + 1 : start + 1 + len(phrase.rest)]) == len(phrase.rest)
            and all(map(_continues, following, phrase.rest))
        ]
        for phrase in sorted(found, key=lambda each: -len(each.rest)):
            yield start + phrase.length, phrase.meaning


def _follows(slot: str) -> bool:
    return slot.startswith(">") and len(slot) > 1


def _words(slot: str) -> list[str]:
    return slot[_follows(slot) :].removesuffix("?").split("/")


def _continues(token: Token, words: frozenset[str]) -> bool:
    # A comma inside an idiom is only good spelling: «больше, чем было».
    is_joined = not token.pause or (token.pause == 1 and token.is_any("чем", "что"))
    return is_joined and not words.isdisjoint(token.key_set)
