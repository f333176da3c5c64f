"""One question of a message: its terms, and what they came to."""

from collections.abc import Sequence
from dataclasses import dataclass

from normalizer.contracts import Doubt, Query
from normalizer.resolve import Resolved
from normalizer.terms import Term


@dataclass(frozen=True)
class Question:
    terms: Sequence[Term]
    resolved: Resolved
    shares_date: bool = False  # that of the question after it

    @property
    def queries(self) -> tuple[Query, ...]:
        return () if isinstance(self.resolved.outcome, Doubt) else self.resolved.queries

    @property
    def has_inherited_dates(self) -> bool:
        outcome = self.resolved.outcome
        return not isinstance(outcome, Doubt) and any("when" in each.inherited for each in outcome)
