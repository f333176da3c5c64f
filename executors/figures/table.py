"""The answer's table before it has names: its columns read for each side, and its rows in order."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import filterfalse, takewhile
from typing import TYPE_CHECKING, Any

from executors.contracts.figures import AGE_BUCKETS, Amount, Column, Scale
from executors.figures.compile import Key
from executors.figures.leaders import leaders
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
    keys: list[Key]  # every row but the lead's `others`, in order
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


def build_table(selection: "Selection", whole: "Selection | None" = None, for_page: bool = False) -> Table:
    """`whole` is what a share is taken of. A table `for_page` may leave out rows that cannot be on that page."""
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
            sides = range(len(selection.sides))
            head = leaders(query, selection.frames(measure)[-1]) if for_page else None
            readings.append([head] if head else [_read(selection, whole, column, own, side) for side in sides])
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
    keys = {key for reading in every for key in reading.with_figure}
    if query.group_by == (frame.step,) and not query.order and D.DAY not in frame.filtered_by:
        keys |= {(position,) for position in range(max(len(side.frame.periods) for side in selection.sides))}
    # Equal figures keep one order from run to run.
    lacking = sorted((key for key in keys if None in key), key=str)
    named = sorted(keys.difference(lacking))
    ranks = _ranks(table, frame.step, keys)
    placed = sorted(filter(ranks.__contains__, named), key=ranks.__getitem__)
    if query.order in BY_DATE and D.DOCUMENT in query.group_by:
        placed = _by_time_of_day(placed, ranks, selection)
    lacking.sort(key=lambda key: (key not in ranks, ranks.get(key, 0)))
    table.keys = [*placed, *filterfalse(ranks.__contains__, named), *lacking]
    eligible = placed if query.limit and (query.order or not frame.step) else table.keys
    table.chosen = eligible[query.offset :][: query.limit]
    # Documents of one day are told apart by their time, and periods or ages with no order are not a contest.
    is_by_time = query.order in BY_DATE and D.DOCUMENT in query.group_by
    is_contest = not is_by_time if query.order else query.group_by[1:] == () and query.group_by[0] not in (*TIME, D.AGE)
    if query.limit and table.chosen and is_contest:
        score = ranks.__getitem__ if query.order else lambda key: table.lead.number([key])
        last = score(table.chosen[-1])
        table.tied = list(takewhile(lambda key: score(key) == last, eligible[query.offset + query.limit :]))


def _ranks(table: Table, step: Dimension | None, keys: Collection[Key]) -> dict[Key, Any]:
    """What each row that takes a place is sorted by."""
    query, lead, order = table.query, table.lead, table.query.order
    if order is None:
        return _natural(table, step, keys)
    if order in (Order.GROWTH, Order.DECLINE):
        way = 1 if order is Order.DECLINE else -1
        sizes, bases = (_unsigned(query, side.sizes(keys)) for side in table.readings[0])
        return {key: (sizes[key] - bases[key]) * way for key in keys if None not in (sizes[key], bases[key])}
    placed = list(lead.with_figure)
    if D.DOCUMENT in query.group_by and query.measures[0] in (Measure.REVENUE, Measure.PURCHASES):
        # A return is not the latest sale, nor the smallest one.
        placed = [key for key in placed if lead.tallies[key].amount >= 0]
    if order in BY_DATE:
        return _by_date(table, step, placed)
    way = 1 if order is Order.SMALLEST else -1
    return {key: size * way for key, size in _unsigned(query, lead.sizes(placed)).items() if size is not None}


def _unsigned(query: Query, sizes: dict[Key, Any]) -> dict[Key, Any]:
    """An account's balance is as large on one side as on the other."""
    if query.measures[0] is not Measure.ACCOUNT_BALANCE:
        return sizes
    return {key: size and abs(size) for key, size in sizes.items()}


def _by_date(table: Table, step: Dimension | None, keys: list[Key]) -> dict[Key, Any]:
    dimensions, tallies = table.query.group_by, table.lead.tallies
    way = -1 if table.query.order is Order.LATEST else 1
    days = {key: tallies[key].last if way < 0 else tallies[key].first for key in keys}
    if step in dimensions:
        return {key: (key[dimensions.index(step)] * way, day * way) for key, day in days.items()}
    if D.DOCUMENT not in dimensions and not all(days.values()):
        raise Problem(FigureProblem.BALANCE_HAS_NO_DATE)
    return {key: day * way for key, day in days.items() if day}


def _natural(table: Table, step: Dimension | None, keys: Collection[Key]) -> dict[Key, Any]:
    """Level by level: time and age run forward, and everything else is largest first."""
    query, lead = table.query, table.lead
    branches: dict[Key, list[Key]] = {}
    for length in range(1, len(query.group_by)):
        for key in lead.tallies:
            branches.setdefault(key[:length], []).append(key)
    sizes = {branch: lead.number(own).value for branch, own in branches.items()} | lead.sizes(lead.tallies)
    sizes = _unsigned(query, sizes)

    def level(at: int) -> list[Any]:
        if query.group_by[at] is step:
            return [key[at] for key in keys]
        if query.group_by[at] is D.AGE:
            return [(*AGE_BUCKETS, None).index(key[at]) for key in keys]
        return [(-(sizes.get(key[: at + 1]) or 0), str(key[at])) for key in keys]

    return dict(zip(keys, zip(*map(level, range(len(query.group_by))), strict=True), strict=True))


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
