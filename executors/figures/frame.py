"""What a formula is counted over: organisations, days and the rows to keep."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from executors.contracts import Options
from executors.figures import steps
from executors.figures.terms import Accounts, Article
from executors.store.reader import Reader
from executors.store.records import Kind
from normalizer.contracts import Dimension, Period, Threshold

_FEW_IDS = 200


class Keep(NamedTuple):
    """Rows whose dimension has one of the values. With `exclude`, the others, those that lack it included."""

    dimension: str
    values: frozenset[Any]
    exclude: bool = False
    parameter: str = ""  # in a shape, the name that the values other than None come under
    is_long: bool = False  # in a shape, whether those values are many

    @property
    def lists_few(self) -> bool:
        """Whether only rows with one of a few ids pass, so that an index had best find them."""
        return not (self.exclude or self.is_long) and None not in self.values


def having(dimension: str) -> Keep:
    return Keep(dimension, frozenset({None}), exclude=True)


@dataclass(frozen=True)
class Shape:
    """All of a frame that a statement may depend on. Days and ids are left to its parameters."""

    reader: Reader = field(compare=False)
    organizations: tuple[int, ...]
    keeps: tuple[Keep, ...]
    day_limits: tuple[Threshold, ...]
    payment_days: tuple[int | None, int | None]  # of customers and of suppliers, where nothing else sets a term

    def codes(self, accounts: Accounts, dimension: Dimension | None = None) -> list[str]:
        """The accounts' codes, narrowed by the filters on this dimension."""
        codes = accounts.codes(self.reader.chart)
        for keep in self.keeps:
            if keep.dimension == dimension:
                codes = [code for code in codes if (code in keep.values) != keep.exclude]
        return codes

    def articles(self, kinds: Iterable[Article]) -> list[int]:
        articles = self.reader.remembered(Article, lambda: self.reader.catalog(Kind.ARTICLE))
        return [row.id for kind in kinds for row in articles if re.search(kind.value, row.name.lower())]

    def default_days(self, sign: int) -> int | None:
        return self.payment_days[0 if sign > 0 else 1]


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
    is_dated: bool = False  # tallies are to have their first and last days
    step: Dimension | None = None  # the unit of time that rows are grouped by
    periods: tuple[Period, ...] = ()  # one for each step
    memo: dict[Any, Any] = field(default_factory=dict)  # what one answer has already read

    @cached_property
    def ids(self) -> dict[str, list[int]]:
        """The filters' ids, by the parameters that stand for them in the shape."""
        listed = (sorted(each for each in keep.values if isinstance(each, int)) for keep in self.keeps)
        return {_parameter(at): ids for at, ids in enumerate(listed) if ids}

    @cached_property
    def shape(self) -> Shape:
        keeps = tuple(
            keep._replace(values=keep.values & {None}, parameter=name, is_long=len(keep.values) > _FEW_IDS)
            if (name := _parameter(at)) in self.ids
            else keep
            for at, keep in enumerate(self.keeps)
        )
        payment_days = self.options.customer_payment_days, self.options.supplier_payment_days
        return Shape(self.reader, self.organizations, keeps, self.day_limits, payment_days)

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
        return self.shape.codes(accounts, dimension)


def _parameter(position: int) -> str:
    return f"keep_{position}"
