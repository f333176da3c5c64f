"""The answer's table before it has names: its columns read for each side, and its rows in order."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from executors.contracts.figures import AGE_BUCKETS, Amount, Column, Scale
from executors.figures.compile import Key
from executors.figures.limits import without_vat
from executors.figures.readings import Number, Reading, aggregated, read, scale_of, scales_of, shared
from executors.problems import Problem
from executors.problems.figures import FigureProblem
from executors.values import rounded
from normalizer.contracts import MEASURES, TIME, Aggregate, Dimension, Measure, Order, Query

if TYPE_CHECKING:
    from executors.figures.selection import Selection

D = Dimension
BY_DATE = (Order.LATEST, Order.EARLIEST)


@dataclass
class Table:
    query: Query
    columns: list[Column]
    readings: list[list[Reading]]  # for each column, one for each side
    keys: list[Key]  # every row, in order
    chosen: list[Key]  # those within the offset and the limit
    tied: list[Key] = field(default_factory=list)  # cut off by the limit, though equal to the last one chosen

    @property
    def lead(self) -> Reading:
        return self.readings[0][0]

    def amounts(self, keys: Collection[Key] | None) -> list[Amount]:
        """Of these rows together, or of all."""
        return [amount(column, [each.number(keys) for each in sides]) for column, sides in self.by_column()]

    def by_column(self) -> list[tuple[Column, list[Reading]]]:
        return list(zip(self.columns, self.readings, strict=True))


def amount(column: Column, numbers: list[Number]) -> Amount:
    def shown(value: Decimal | None) -> Decimal | None:
        if value is None or column.scale is Scale.COUNT or (column.scale is Scale.QUANTITY and column.adds_up):
            return value
        return value.quantize(Decimal("0.001")).normalize() + 0 if column.scale is Scale.QUANTITY else rounded(value)

    (value, unit), (base, base_unit) = numbers[0], numbers[1] if len(numbers) > 1 else Number(None)
    result = Amount(value=shown(value), unit=unit or base_unit, base=shown(base))
    if value is not None and base is not None and (unit == base_unit or not (unit and base_unit)):
        result.difference = shown(value - base)
        result.change = rounded((value - base) * 100 / base) if base > 0 else None
    return result


def build_table(selection: "Selection", whole: "Selection | None" = None) -> Table:
    """`whole` is what a share is taken of."""
    query, frame = selection.query, selection.frame
    columns, readings = [], []
    for measure in query.measures:
        entry = MEASURES[measure]
        has_vat = entry.has_vat and len(without_vat(frame)) < len(frame.organizations)
        scales = scales_of(measure, query.unit)
        for own in scales[:1] if query.aggregate is Aggregate.COUNT else scales:
            scale = scale_of(query.aggregate, query.per, own)
            is_sum = scale in (Scale.MONEY, Scale.QUANTITY) and query.aggregate is not Aggregate.AVERAGE
            column = Column(
                measure=measure,
                scale=scale,
                with_vat=selection.with_vat[measure] if has_vat and own is not Scale.QUANTITY else None,
                adds_up=is_sum and not (entry.is_balance and frame.step),
            )
            columns.append(column)
            readings.append([_read(selection, whole, column, own, side) for side in range(len(selection.sides))])
    table = Table(query, columns, readings, [], [])
    if query.group_by:
        _arrange(table, selection)
    return table


def _read(selection: "Selection", whole: "Selection | None", column: Column, scale: Scale, side: int) -> Reading:
    query, measure = selection.query, column.measure
    frames = selection.frames(measure, side)
    if query.per is None:
        return read(measure, scale, frames, query.group_by)
    if whole is None:
        return aggregated(column, scale, frames, query.group_by, query.per)
    others = [each for each in query.group_by if each is not query.per]
    everything = read(measure, scale, whole.sides[side].frames_with(selection.with_vat[measure]), others)
    return shared(read(measure, scale, frames, query.group_by), everything, query.group_by, query.per)


def _arrange(table: Table, selection: "Selection") -> None:
    query, frame = table.query, selection.frame
    every = [reading for sides in table.readings for reading in sides]
    keys = {key for reading in every for key in reading.tallies if reading.has_figure(key)}
    if query.group_by == (frame.step,) and not query.order and D.DAY not in frame.filtered_by:
        keys |= {(position,) for position in range(max(len(side.frame.periods) for side in selection.sides))}
    # Equal figures keep one order from run to run.
    steady = sorted(key for key in keys if None not in key) + sorted((key for key in keys if None in key), key=str)
    rank = _rank(table, frame.step)
    ranks = {key: rank(key) for key in steady}
    placed = sorted((key for key in steady if ranks[key] is not None and None not in key), key=ranks.__getitem__)
    if query.order in BY_DATE and D.DOCUMENT in query.group_by:
        placed = _by_time_of_day(placed, ranks, selection)
    unplaced = [key for key in steady if ranks[key] is None or None in key]
    unplaced.sort(key=lambda key: (None in key, ranks[key] is None, ranks[key] or ()))
    table.keys = placed + unplaced
    eligible = placed if query.limit and (query.order or not frame.step) else table.keys
    table.chosen = eligible[query.offset :][: query.limit]
    # Documents of one day are told apart by their time, and periods or ages with no order are not a contest.
    is_by_time = query.order in BY_DATE and D.DOCUMENT in query.group_by
    is_contest = not is_by_time if query.order else query.group_by[1:] == () and query.group_by[0] not in (*TIME, D.AGE)
    if query.limit and table.chosen and is_contest:
        score = ranks.__getitem__ if query.order else lambda key: table.lead.number([key])
        last = score(table.chosen[-1])
        table.tied = list(takewhile(lambda key: score(key) == last, eligible[query.offset + query.limit :]))


def _rank(table: Table, step: Dimension | None) -> Callable[[Key], Any]:
    """Gives what a row is sorted by, or None if it takes no place."""
    query, lead = table.query, table.lead
    dimensions, order = query.group_by, query.order
    # A return is not the latest sale, nor the smallest one.
    skips_returns = D.DOCUMENT in dimensions and query.measures[0] in (Measure.REVENUE, Measure.PURCHASES)
    way = -1 if order is Order.LATEST else 1

    def size(keys: Collection[Key], reading: Reading = lead) -> Decimal | None:
        value = reading.number(keys).value
        return abs(value) if value and query.measures[0] is Measure.ACCOUNT_BALANCE else value

    def has_place(key: Key) -> bool:
        return lead.has_figure(key) and not (skips_returns and lead.tallies[key].amount < 0)

    def by_size(key: Key) -> Any:
        value = size([key]) if has_place(key) else None
        return None if value is None else (value if order is Order.SMALLEST else -value,)

    def by_change(key: Key) -> Any:
        value, base = size([key]), size([key], table.readings[0][1])
        return None if value is None or base is None else (value - base if order is Order.DECLINE else base - value,)

    def by_date(key: Key) -> Any:
        if not has_place(key):
            return None
        day = lead.tallies[key].last if way < 0 else lead.tallies[key].first
        if step in dimensions:
            return key[dimensions.index(step)] * way, day * way
        if not day and D.DOCUMENT not in dimensions:
            raise Problem(FigureProblem.BALANCE_HAS_NO_DATE)
        return (day * way,) if day else None

    if order is None:
        return _natural(table, step, size)
    return by_date if order in BY_DATE else by_change if order in (Order.GROWTH, Order.DECLINE) else by_size


def _natural(table: Table, step: Dimension | None, size: Callable[[list[Key]], Decimal | None]) -> Callable[[Key], Any]:
    """Level by level: time and age run forward, and everything else is largest first."""
    dimensions = table.query.group_by
    branches: dict[Key, list[Key]] = {}
    for key in table.lead.tallies:
        for length in range(1, len(key) + 1):
            branches.setdefault(key[:length], []).append(key)
    sizes = {branch: size(keys) or 0 for branch, keys in branches.items()}

    def level(key: Key, at: int) -> Any:
        if dimensions[at] is step:
            return key[at], ""
        if dimensions[at] is D.AGE:
            return (*AGE_BUCKETS, None).index(key[at]), ""
        return -sizes.get(key[: at + 1], 0), str(key[at])

    return lambda key: tuple(level(key, at) for at in range(len(key)))


def _by_time_of_day(placed: list[Key], ranks: dict[Key, Any], selection: "Selection") -> list[Key]:
    """Orders the documents of one day among themselves, as far down as rows can be shown."""
    query, frame = selection.query, selection.frame
    days = {ranks[key] for key in placed[: query.offset + (query.limit or frame.options.page_rows)]}
    head = [key for key in placed if ranks[key] in days]
    at, way = query.group_by.index(D.DOCUMENT), -1 if query.order is Order.LATEST else 1
    seconds = {id_: row.second or 0 for id_, row in frame.reader.documents_by_id(key[at] for key in head).items()}
    return (
        sorted(head, key=lambda key: (ranks[key], seconds.get(key[at], 0) * way, key[at] * way)) + placed[len(head) :]
    )
