"""Loading the lexicon, which is data: concepts with their words, and readings made of concepts."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from normalizer.contracts import Assumption, Dimension, Measure, Query, What
from normalizer.tokens import Token

Recipe = frozenset[str]
_GROUPS = ("subject", "qualifier", "dimension", "preposition", "grammar", "harmless", "refusal", "not_in_books")


class Phrases:
    """Finds which phrases start at a token."""

    def __init__(self) -> None:
        self._by_first: dict[str, list[tuple[tuple[frozenset[str], ...], str]]] = defaultdict(list)
        self.words: set[str] = set()

    def add(self, meaning: str, phrases: str) -> None:
        for phrase in phrases.split(","):
            slots = [(frozenset(slot.rstrip("?").split("/")), slot.endswith("?")) for slot in phrase.split()]
            self.words.update(word.removeprefix("=") for words, _ in slots for word in words)
            for variant in product(*([words, None] if optional else [words] for words, optional in slots)):
                kept = tuple(words for words in variant if words)
                for first in kept[0]:
                    self._by_first[first].append((kept[1:], meaning))

    def at(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str]]:
        """Each phrase's end and meaning. The exact form comes first, then lemmas from the likeliest."""
        for key in tokens[start].keys:
            for rest, meaning in self._by_first.get(key, ()):
                following = tokens[start + 1 : start + 1 + len(rest)]
                if len(following) == len(rest) and all(map(_continues, following, rest)):
                    yield start + 1 + len(rest), meaning


def _continues(token: Token, words: frozenset[str]) -> bool:
    return not token.pause and not words.isdisjoint(token.keys)


@dataclass(frozen=True)
class Reading:
    """See readings.toml."""

    templates: tuple[Query, ...]
    recipes: tuple[Recipe, ...]
    family: str = ""
    is_choice: bool = False
    is_joint: bool = False
    allow: frozenset[str] = frozenset()
    deny: tuple[Recipe, ...] = ()
    includes: frozenset[str] = frozenset()
    excludes: frozenset[str] = frozenset()
    accounts: frozenset[str] = frozenset()
    group: Dimension | None = None
    rows: Dimension | None = None
    shown: Dimension | None = None
    assume: Assumption | None = None
    also: Measure | None = None
    all_time: bool = False


@dataclass
class Lexicon:
    concepts: Phrases = field(default_factory=Phrases)
    group_of: dict[str, str] = field(default_factory=dict)
    stands_for: dict[str, tuple[Dimension, ...]] = field(default_factory=dict)
    values: dict[str, dict[Dimension, str]] = field(default_factory=dict)  # of concepts and of accounts
    readings: list[Reading] = field(default_factory=list)
    units: Phrases = field(default_factory=Phrases)
    also_named: Phrases = field(default_factory=Phrases)
    legal_forms: frozenset[str] = frozenset()
    generic_words: frozenset[str] = frozenset()


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def lexicon() -> Lexicon:
    names, subjects = _data("names"), _data("subjects")
    result = Lexicon(
        legal_forms=frozenset(names["legal_forms"].split()), generic_words=frozenset(names["generic"].split())
    )
    for data in (_data("refusals"), subjects, _data("grammar")):
        for group in _GROUPS:
            for concept, phrases in data.get(group, {}).items():
                result.group_of[concept] = group
                result.concepts.add(concept, phrases)
    for concept, dimensions in subjects["stands_for"].items():
        result.stands_for[concept] = tuple(map(Dimension, dimensions.split()))
    for concept, values in (subjects["value"] | subjects["account_value"]).items():
        pairs = (pair.split("=") for pair in values.split())
        result.values[concept] = {Dimension(dimension): code for dimension, code in pairs}
    for unit, phrases in names["unit"].items():
        result.units.add(unit, phrases)
    for phrases, others in names["also_named"].items():
        result.also_named.add(others, phrases)
    result.readings = [_reading(entry) for entry in _data("readings")["reading"]]
    return result


def _recipes(text: str) -> tuple[Recipe, ...]:
    written = (recipe.split() for recipe in text.split(",") if recipe.strip())
    return tuple(frozenset(each) for slots in written for each in product(*(slot.split("|") for slot in slots)))


def _reading(entry: dict[str, Any]) -> Reading:
    parts = entry.get("with", {})
    measures = (entry.get("measure") or entry.get("both") or entry.get("ask") or "").split()
    templates = [Query(measures=(Measure(measure),), **parts) for measure in measures]

    def words(key: str) -> frozenset[str]:
        return frozenset(entry.get(key, "").split())

    def dimension(key: str) -> Dimension | None:
        return Dimension(entry[key]) if key in entry else None

    return Reading(
        templates=tuple(templates or [Query(what=What(entry["what"]), **parts)]),
        recipes=_recipes(entry["say"]),
        family=entry.get("family") or re.split(r"[\s,|]", entry["say"])[0],
        is_choice="ask" in entry,
        is_joint=entry.get("joint", False),
        allow=words("allow"),
        deny=_recipes(entry.get("deny", "")),
        includes=words("includes"),
        excludes=words("excludes"),
        accounts=words("accounts"),
        group=dimension("group"),
        rows=dimension("rows"),
        shown=dimension("shown"),
        assume=Assumption(entry["assume"]) if "assume" in entry else None,
        also=Measure(entry["also"]) if "also" in entry else None,
        all_time=entry.get("all_time", False),
    )
