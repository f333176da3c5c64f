"""Each stage's candidates for one message, and what became of them."""

from dataclasses import dataclass, field
from enum import StrEnum

from normalizer.contracts.fragment import Binding, Doubt, Understanding
from normalizer.contracts.query import Query


class TieBreak(StrEnum):
    """What puts one reading before another, the weightiest first."""

    POINTS_AT_A_DOCUMENT = "points_at_a_document"
    MORE_WORDS = "more_words"
    FEWER_CONDITIONS = "fewer_conditions"
    LONGER_RECIPE = "longer_recipe"
    LISTED_EARLIER = "listed_earlier"


@dataclass
class Candidate:
    templates: tuple[Query, ...]
    is_symptom: bool = False
    is_taken: bool = False
    lost_by: TieBreak | None = None  # to the one that was taken
    failure: Doubt | None = None
    unaccounted: tuple[str, ...] = ()


@dataclass
class Attempt:
    """The message, or a part of it, read as one question."""

    words: str
    concepts: tuple[str, ...]
    hints: tuple[str, ...]
    candidates: list[Candidate] = field(default_factory=list)


@dataclass
class Segmentation:
    terms: tuple[Binding, ...]
    bound: tuple[Binding, ...]
    attempts: list[Attempt] = field(default_factory=list)


@dataclass
class Explanation:
    spans: list[Binding]
    segmentations: list[Segmentation]  # the first that is understood ends the list
    understanding: Understanding
