"""What a formula is counted over: organisations, days and the rows to keep."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple

from executors.contracts import Options
from executors.figures import steps
from executors.figures.terms import Accounts, Article
from executors.store.reader import Reader
from executors.store.records import Kind
from normalizer.contracts import Dimension, Period, Threshold


class Keep(NamedTuple):
    """Rows whose dimension has one of the values. With `exclude`, the others, those that lack it included."""

    dimension: str
    values: frozenset[Any]
    exclude: bool = False


def having(dimension: str) -> Keep:
    return Keep(dimension, frozenset({None}), exclude=True)


@dataclass(frozen=True)
class Frame:
    reader: Reader
    options: Options
    organizations: tuple[int, ...]
    first: date
    last: date  # a balance is taken at this day's end
    report_day: date  # ages and overdue days are counted up to it
    keeps: tuple[Keep, ...] = ()
    day_limits: tuple[Threshold, ...] = ()  # on the age of open items
    with_vat: bool = False
    step: Dimension | None = None  # the unit of time that rows are grouped by
    periods: tuple[Period, ...] = ()  # one for each step
    memo: dict[Any, Any] = field(default_factory=dict)  # look-ups that hold for the whole answer

    def keeping(self, *keeps: Keep) -> "Frame":
        return replace(self, keeps=(*self.keeps, *keeps))

    def without(self, *dimensions: str) -> "Frame":
        return replace(self, keeps=tuple(keep for keep in self.keeps if keep.dimension not in dimensions))

    def at(self, day: date) -> "Frame":
        return replace(self, last=day, report_day=day)

    def cut_into(self, step: Dimension) -> tuple[Period, ...]:
        return self.periods if step is self.step else steps.split(self.first, self.last, step)

    def unfiltered(self) -> "Frame":
        return replace(self, keeps=(), day_limits=())

    @property
    def filtered_by(self) -> set[str]:
        return {keep.dimension for keep in self.keeps}

    def codes(self, accounts: Accounts, dimension: Dimension | None = None) -> list[str]:
        """The accounts' codes, narrowed by the filters on this dimension."""
        if accounts not in self.memo:
            self.memo[accounts] = accounts.codes(self.reader.chart)
        codes: list[str] = self.memo[accounts]
        for keep in self.keeps:
            if keep.dimension == dimension:
                codes = [code for code in codes if (code in keep.values) != keep.exclude]
        return codes

    def articles(self, kinds: Iterable[Article]) -> list[int]:
        if Article not in self.memo:
            self.memo[Article] = [(row.id, row.name.lower()) for row in self.reader.catalog(Kind.ARTICLE)]
        return [id_ for kind in kinds for id_, name in self.memo[Article] if re.search(kind.value, name)]
