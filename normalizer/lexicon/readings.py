"""Readings and symptoms as data. readings.toml and symptoms.toml explain the fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from normalizer.contracts import Assumption, Dimension, Filter, Measure, Query, What

Recipe = frozenset[str]


@dataclass(frozen=True)
class Reading:
    templates: tuple[Query, ...]
    recipes: tuple[Recipe, ...] = ()
    family: str = ""
    is_choice: bool = False
    is_joint: bool = False
    is_symptom: bool = False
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
    own_limit: int | None = None


class Readings:
    """A list in which the few whose recipes a question has are found without trying the thousands of others."""

    def __init__(self, readings: Iterable[Reading] = ()) -> None:
        self._all = list(readings)
        uses = Counter(concept for reading in self._all for recipe in reading.recipes for concept in recipe)
        self._by_rarest: dict[str, list[tuple[int, Recipe]]] = defaultdict(list)
        for place, reading in enumerate(self._all):
            for recipe in reading.recipes:
                self._by_rarest[min(recipe, key=uses.__getitem__)].append((place, recipe))

    def __iter__(self) -> Iterator[Reading]:
        return iter(self._all)

    def said_by(self, present: Collection[str]) -> list[tuple[int, Reading, list[Recipe]]]:
        """Each with its place and with those of its recipes that are there, in the list's order."""
        there, found = frozenset(present), defaultdict(list)
        for concept in there:
            for place, recipe in self._by_rarest.get(concept, ()):
                if recipe <= there:
                    found[place].append(recipe)
        return [(place, self._all[place], found[place]) for place in sorted(found)]


def recipes(text: str) -> tuple[Recipe, ...]:
    written = (recipe.split() for recipe in text.split(",") if recipe.strip())
    return tuple(frozenset(each) for slots in written for each in product(*(slot.split("|") for slot in slots)))


def read_reading(entry: Mapping[str, Any], sets: Mapping[str, str]) -> Reading:
    def expanded(text: str, between: str) -> str:
        return re.sub(r"\$(\w+)", lambda name: between.join(expanded(sets[name[1]], " ").split()), text)

    def words(key: str) -> frozenset[str]:
        return frozenset(expanded(entry.get(key, ""), " ").split())

    parts = entry.get("with", {})
    apart = (entry.get("measure") or entry.get("both") or entry.get("ask") or "").split()
    templates = [Query.model_validate({"measures": [measure], **parts}) for measure in apart]
    joint = {"what": entry.get("what", What.MEASURE), "measures": entry.get("measures", "").split()}
    return Reading(
        templates=tuple(templates or [Query.model_validate(joint | parts)]),
        recipes=recipes(expanded(entry["say"], "|")),
        family=entry.get("family") or re.split(r"[\s,|]", entry["say"])[0],
        is_choice="ask" in entry,
        is_joint=entry.get("joint", False),
        allow=words("allow"),
        deny=recipes(entry.get("deny", "")),
        includes=words("includes"),
        excludes=words("excludes"),
        accounts=words("accounts"),
        assume=Assumption(entry["assume"]) if "assume" in entry else None,
        also=Measure(entry["also"]) if "also" in entry else None,
        all_time=entry.get("all_time", False),
        **_dimensions(entry),
    )


def read_symptom(entry: Mapping[str, Any]) -> Reading:
    if "measure" in entry:
        template = Query(measures=(entry["measure"],))
    elif "chain" in entry:
        template = Query(what=What.CHAIN, chain=entry["chain"])
    else:
        area = (Filter(dimension=Dimension.AREA, codes=(entry["area"],)),) if "area" in entry else ()
        checks = entry.get("checks", "").split()
        template = Query(what=What.CHECK, checks=checks, review=entry.get("review"), filters=area)
    return Reading(
        (template,),
        recipes(entry["say"]),
        is_symptom=True,
        accounts=frozenset(
            {"60", "62", "76"} if template.what is not What.CHECK else entry.get("accounts", "").split()
        ),
        own_limit=entry.get("own_limit"),
        **_dimensions(entry),
    )


def _dimensions(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: Dimension(entry[key]) for key in ("group", "rows", "shown") if key in entry}
