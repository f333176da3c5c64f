"""What the stages of understanding tell about their work. Only `explain` listens."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from normalizer.lexicon.readings import Reading
from normalizer.terms import Term

if TYPE_CHECKING:
    from normalizer.resolve import Resolved

Rank = tuple[bool, int, int, int, int]
"""Lower is better. Its parts are those of `contracts.explanation.TieBreak`, in that order."""


class Watcher:
    def spans(self, found: Sequence[Term]) -> None:
        """Every stretch of the message that could be a term."""

    def terms(self, chosen: Sequence[Term], bound: Sequence[Term]) -> None:
        """One way to read the message begins."""

    def question(self, terms: Sequence[Term], present: Collection[str]) -> None:
        """Readings are about to be sought for these terms, with these concepts and hints."""

    def fits(self, reading: Reading, rank: Rank) -> None:
        """It accounts for every concept."""

    def leaves(self, reading: Reading, concepts: Collection[str]) -> None:
        """Its recipe is there, but it cannot account for these."""

    def tried(self, reading: Reading, resolved: "Resolved") -> None:
        """Its query was built, or could not be."""

    def settled(self) -> None:
        """What follows is only the search for the nearest questions to offer."""
