"""Loading the lexicon, which is data: concepts with their words, and readings made of concepts."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import permutations
from typing import Any

from normalizer.contracts import Dimension
from normalizer.lexicon.phrases import Phrases
from normalizer.lexicon.readings import Readings, Recipe, read_reading, read_symptom, recipes

_GROUPS = (
    *("refusal", "not_in_books", "subject", "qualifier", "dimension", "trouble"),
    *("preposition", "grammar", "harmless"),
)


@dataclass
class Lexicon:
    concepts: Phrases = field(default_factory=Phrases)
    group_of: dict[str, str] = field(default_factory=dict)
    stands_for: dict[str, tuple[Dimension, ...]] = field(default_factory=dict)
    values: dict[str, dict[Dimension, str]] = field(default_factory=dict)  # of concepts and of accounts
    rivals: dict[str, set[str]] = field(default_factory=dict)
    readings: Readings = field(default_factory=Readings)
    symptoms: Readings = field(default_factory=Readings)
    document_kinds: dict[tuple[str, ...], tuple[Recipe, ...]] = field(default_factory=dict)
    documents: frozenset[str] = frozenset()  # the concepts that are nouns for a document
    units: Phrases = field(default_factory=Phrases)
    also_named: Phrases = field(default_factory=Phrases)
    legal_forms: frozenset[str] = frozenset()
    generic_words: frozenset[str] = frozenset()


def data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def lexicon() -> Lexicon:
    names, subjects, readings = data("names"), data("subjects"), data("readings")
    result = Lexicon(
        readings=Readings(read_reading(entry, readings["sets"]) for entry in readings["reading"]),
        symptoms=Readings(map(read_symptom, data("symptoms")["symptom"])),
        document_kinds={tuple(kinds.split()): recipes(say) for kinds, say in data("document_kinds")["kinds"].items()},
        documents=frozenset(readings["sets"]["document"].split()),
        legal_forms=frozenset(names["legal_forms"].split()),
        generic_words=frozenset(names["generic"].split()),
    )
    words = data("refusals") | subjects | data("troubles") | data("grammar")
    for group in _GROUPS:
        for concept, phrases in words[group].items():
            result.group_of[concept] = group
            result.concepts.add(concept, phrases)
    for concept, dimensions in subjects["stands_for"].items():
        result.stands_for[concept] = tuple(map(Dimension, dimensions.split()))
    for concept, values in (subjects["value"] | subjects["account_value"]).items():
        pairs = (pair.split("=") for pair in values.split())
        result.values[concept] = {Dimension(dimension): code for dimension, code in pairs}
    for pair in subjects["rivals"]["pairs"].split(","):
        for concept, rival in permutations(pair.split()):
            result.rivals.setdefault(concept, set()).add(rival)
    for unit, phrases in names["unit"].items():
        result.units.add(unit, phrases)
    for phrases, others in names["also_named"].items():
        result.also_named.add(others, phrases)
    return result
