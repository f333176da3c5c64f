"""One column of an answer: tallies by row, and the number that any set of rows makes."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from executors.contracts.figures import Column, Scale
from executors.figures import entries, steps
from executors.figures.compile import Key, Tally, ask_of_entries, merged, regrouped, sums
from executors.figures.frame import Frame
from executors.figures.measures import FORMULAS
from executors.figures.terms import Terms
from executors.figures.variants import fitted, source_knows
from executors.store import coverage
from executors.store.records import Detail
from executors.values import roubles, units
from normalizer.contracts import MEASURES, NAMED, TIME, Aggregate, Dimension, Measure, Period, Unit

D = Dimension
_NOTHING = Tally()
OTHERS: Key = (object(),)
"""Among tallies, all the rows that were not read one by one."""


class Number(NamedTuple):
    value: Decimal | None  # not yet rounded
    unit: str | None = None


@dataclass
class Reading:
    scale: Scale
    tallies: dict[Key, Tally]
    base: dict[Key, Tally] | None = None  # what a percentage is of
    base_key: Callable[[Key], Key] = lambda key: key
    divisor: Callable[[Collection[Key], Tally], int] | None = None  # makes it an average
    in_units: bool = False  # what is averaged or compared is the quantity
    is_blank: Callable[[Key], bool] | None = None  # the books say nothing of this row's days
    unattributed: Tally = field(default_factory=Tally)  # left out of a count or an average
    others: int = 0  # how many rows with a figure OTHERS stands for

    def tally(self, keys: Collection[Key]) -> Tally:
        return merged(filter(None, map(self.tallies.get, keys)))

    def whole(self, keys: Collection[Key] | None) -> Tally:
        base = self.base or {}
        return merged(base[key] for key in (base if keys is None else set(map(self.base_key, keys))) if key in base)

    def number(self, keys: Collection[Key] | None = None) -> Number:
        """Of these rows together, or of all."""
        if keys and self.is_blank and all(map(self.is_blank, keys)):
            return Number(None)
        tally = self.tally(self.tallies if keys is None else keys)
        if self.scale is Scale.COUNT:
            return Number(Decimal(len(tally.members)))
        value, unit = plain_number(tally, self.in_units or self.scale is Scale.PRICE)
        if value is None:
            return Number(None)
        if self.scale is Scale.PRICE:
            return Number(roubles(tally.amount) / value if value else None, unit)
        if self.base is not None:
            whole = plain_number(self.whole(keys), self.in_units).value
            return Number(value * 100 / whole if whole else None)
        if self.divisor:
            count = self.divisor(keys or (), tally)
            return Number(value / count if count else None, unit)
        return Number(value, unit)

    def sizes(self, keys: Iterable[Key]) -> dict[Key, Any]:
        """What each row is ordered by: its number, or where that is a plain sum its kopecks, which cost far less."""
        if self.scale is Scale.MONEY and not (self.divisor or self.is_blank):
            return {key: self.tallies.get(key, _NOTHING).amount for key in keys}
        return {key: self.number([key]).value for key in keys}

    @cached_property
    def with_figure(self) -> set[Key]:
        rows = self.tallies.items()
        if self.scale is Scale.COUNT:
            return {key for key, tally in rows if tally.members}
        if self.in_units:
            return {key for key, tally in rows if tally.quantity or len(tally.units) > 1}
        return {key for key, tally in rows if tally.amount or self.base} - {OTHERS}

    def has_figure(self, key: Key) -> bool:
        return key in self.with_figure

    def mixes_units(self) -> bool:
        """Whether some row would add up quantities in different units."""
        tallies = (*self.tallies.values(), *(self.base or {}).values())
        return self.scale in (Scale.QUANTITY, Scale.PRICE, Scale.PERCENT) and any(
            len(each.units) > 1 for each in tallies
        )


def plain_number(tally: Tally, in_units: bool) -> Number:
    if not in_units:
        return Number(roubles(tally.amount))
    if len(tally.units) > 1:
        return Number(None)
    return Number(units(tally.quantity), next((unit for unit in tally.units if isinstance(unit, str)), None))


def scales_of(measure: Measure, unit: Unit) -> list[Scale]:
    formula = FORMULAS[measure]
    if formula.per_unit or formula.over:
        return [Scale.PRICE if formula.per_unit else Scale.PERCENT]
    return {Unit.MONEY: [Scale.MONEY], Unit.QUANTITY: [Scale.QUANTITY]}.get(unit, [Scale.MONEY, Scale.QUANTITY])


def read(measure: Measure, scale: Scale, frames: Sequence[Frame], dimensions: Sequence[Dimension]) -> Reading:
    """The measure's own sum or ratio. There are several frames only for a balance over time, one for each period."""
    formula, frame = fitted(measure, frames[-1])
    by_unit = scale in (Scale.QUANTITY, Scale.PRICE)
    at = next((index for index, each in enumerate(dimensions) if each is frame.step), None)
    if at is not None and MEASURES[measure].is_balance:
        others = [*dimensions[:at], *dimensions[at + 1 :]]
        tallies = {
            (*key[:at], position, *key[at:]): tally
            for position, point in enumerate(frames)
            for key, tally in _tallies(point, formula.terms, others, by_unit).items()
        }
    else:
        tallies = _tallies(frame, formula.terms, dimensions, by_unit)
    reading = Reading(scale, tallies, in_units=scale is Scale.QUANTITY)
    if formula.over:
        reading.base = sums(frame, formula.over, dimensions)
    if at is not None:
        covered = _covered(frame)
        counted = {position for position, period in enumerate(frame.periods) if _touches(covered, period)}
        reading.is_blank = lambda key: key[at] not in counted
    return reading


def aggregated(
    column: Column, unit_scale: Scale, frames: Sequence[Frame], dimensions: Sequence[Dimension], per: Dimension
) -> Reading:
    """A count of `per`, or the average for one of them."""
    if not dimensions and per in NAMED and unit_scale is Scale.MONEY and (whole := _count(column, frames[-1], per)):
        return whole
    fine_dimensions = [*dimensions, per] if per not in dimensions else list(dimensions)
    fine = read(column.measure, unit_scale, frames, fine_dimensions)
    at = fine_dimensions.index(per)
    rows: dict[Key, list[Key]] = {}
    for key in fine.tallies:
        if key[at] is not None:
            rows.setdefault(key[: len(dimensions)], []).append(key)

    def counted(keys: list[Key]) -> Tally:
        # A return lowers the sum of sales, but is not one more sale.
        sold = [key for key in keys if fine.tallies[key].amount >= 0] if per is D.DOCUMENT else keys
        return fine.tally(keys)._replace(members=frozenset(key[at] for key in fine.with_figure.intersection(sold)))

    tallies = {row: counted(keys) for row, keys in rows.items()}
    lacking = fine.tally([key for key in fine.tallies if key[at] is None])
    reading = replace(fine, scale=column.scale, tallies=tallies, unattributed=lacking)
    if column.scale is not Scale.COUNT:
        frame = fitted(column.measure, frames[-1])[1]
        reading.divisor = _steps_in(frame, dimensions, per) if per in TIME else lambda keys, tally: len(tally.members)
    return reading


def _count(column: Column, frame: Frame, per: Dimension) -> Reading | None:
    """`aggregated` with no rows, whose members need no names. None if no entry has a figure."""
    formula, frame = fitted(column.measure, frame)
    found = ask_of_entries(frame, formula.terms, per, entries.counted)
    if not found or not (row := found[0]).entries:
        return None
    tally = Tally(row.amount, members=range(row.positive if per is D.DOCUMENT else row.entries))
    divisor = None if column.scale is Scale.COUNT else lambda keys, tally: len(tally.members)
    return Reading(column.scale, {(): tally}, divisor=divisor, unattributed=Tally(row.whole - row.amount))


def shared(part: Reading, whole: Reading, dimensions: Sequence[Dimension], per: Dimension) -> Reading:
    """`whole` is grouped by the same dimensions but `per`."""
    kept = [index for index, each in enumerate(dimensions) if each is not per]
    return replace(part, scale=Scale.PERCENT, base=whole.tallies, base_key=lambda key: tuple(key[i] for i in kept))


def scale_of(aggregate: Aggregate, per: Dimension | None, own: Scale) -> Scale:
    if aggregate is Aggregate.COUNT:
        return Scale.COUNT
    return Scale.PERCENT if aggregate is Aggregate.SHARE and per else own


def _tallies(frame: Frame, terms: Terms, dimensions: Sequence[Dimension], by_unit: bool) -> dict[Key, Tally]:
    if not by_unit:
        return sums(frame, terms, dimensions)
    # With no units in the source, two items cannot be assumed to share one.
    unit = D.UNIT if source_knows(frame, Detail.UNITS) else D.ITEM
    return regrouped(
        (key[:-1], tally._replace(units=frozenset(key[-1:] if tally.quantity else ())))
        for key, tally in sums(frame, terms, [*dimensions, unit], quantities=True).items()
    )


def _covered(frame: Frame) -> list[coverage.Days]:
    spans = [span for span in frame.reader.spans if span.organization in frame.organizations]
    return [(span.first_day, min(span.last_day, frame.last)) for span in spans]


def _touches(days: list[coverage.Days], period: Period) -> bool:
    return any(first <= period.end and steps.start_of(period) <= last for first, last in days)


def _steps_in(frame: Frame, dimensions: Sequence[Dimension], per: Dimension) -> Callable[[Collection[Key], Tally], int]:
    """Counts units of time whether or not they have a figure, but not those that the books leave out."""
    covered = _covered(frame)

    def count(keys: Collection[Key], _: Tally) -> int:
        spans = [(frame.first, frame.last)]
        if keys and frame.step in dimensions:
            positions = {key[dimensions.index(frame.step)] for key in keys}
            spans = [(steps.start_of(each), each.end) for at, each in enumerate(frame.periods) if at in positions]
        periods = (period for span in spans for period in steps.split(*span, per) if _touches(covered, period))
        return len({steps.step_end(period.end, per) for period in periods})

    return count
