"""Which answers get a chart, and its bars: a series, a top, ages of debts, a bridge."""

from collections.abc import Sequence
from decimal import Decimal

from composer import formats, periods
from composer.contracts import Asked, Bar, Chart, Table
from composer.wording.figures import amounts, keys
from executors.contracts import Item, RetrievalResult
from executors.contracts.bridges import BridgeSummary, Part, Shape
from executors.contracts.figures import FigureRow, FigureSummary, Key, Scale
from normalizer.contracts import TIME, Dimension, Order, Query

D = Dimension
_FEWEST_BARS = 3
_TOP_BARS = 10
_BRIDGE_PARTS = 8
_UNITS = {Scale.MONEY: "RUB", Scale.PRICE: "RUB", Scale.PERCENT: "%"}


def chart(table: Table, items: Sequence[Item], asked: Asked, result: RetrievalResult) -> Chart | None:
    summary = result.summary
    if isinstance(summary, BridgeSummary):
        return _bridge(table, [item for item in items if isinstance(item, Part)], asked.query, summary)
    if isinstance(summary, FigureSummary):
        return _figures([item for item in items if isinstance(item, FigureRow)], asked.query, summary)
    return None


def _figures(rows: list[FigureRow], query: Query, summary: FigureSummary) -> Chart | None:
    column, units = summary.columns[0], {row.amounts[0].unit for row in rows if row.amounts[0].value}
    if len(summary.group_by) != 1 or len(query.measures) > 1 or len(rows) < _FEWEST_BARS or len(units) != 1:
        return None
    if amounts.sides(column):  # a bare minus would not say who owes whom
        return None
    is_in_order = summary.group_by[0] in (*TIME, D.AGE) and not query.order
    is_series = is_in_order and summary.group_by[0] in TIME and len(rows) == summary.total_rows
    is_top = query.order in (Order.LARGEST, Order.SMALLEST) or (query.limit and not query.order and not is_in_order)
    if not (is_series or is_top or (is_in_order and summary.group_by[0] is D.AGE)):
        return None
    bars = [
        Bar(
            label=keys.cell(query, row.keys[0]),
            tick=_tick(row.keys[0]) if is_series else "",
            value=formats.cell(row.amounts[0].value),
            base=formats.cell(row.amounts[0].base),
            row=place,
        )
        for place, row in enumerate(rows if is_series else rows[:_TOP_BARS])
    ]
    return Chart(
        kind="series" if is_series else "top",
        unit=_UNITS.get(column.scale) or units.pop() or "",
        bars=bars,
        legend=[periods.phrase(query.when), periods.phrase(query.versus)] if query.versus else [],
    )


def _tick(key: Key) -> str:
    period = key.period or key.base_period
    if period is None:
        return ""
    day = period.start or period.end
    match key.dimension:
        case D.YEAR:
            return str(day.year)
        case D.QUARTER:
            return f"{(day.month + 2) // 3} кв. {day:%y}"
        case D.MONTH:
            name = periods.month(day)
            return f"{name[:3]} {day:%y}"
    return f"{day:%d.%m}"


def _bridge(table: Table, parts: list[Part], query: Query, summary: BridgeSummary) -> Chart | None:
    """The bars lead exactly from the first total to the last: what is not drawn by itself is one bar of the rest."""
    total, moving = summary.figure.totals[0], [(place, part) for place, part in enumerate(parts) if part.effect]
    if len(moving) < 2 or total.value is None or amounts.sides(summary.figure.columns[0]):
        return None
    start: list[Bar] = []
    end = _total(periods.phrase(query.when), total.value)
    if summary.cash:
        start, end = [_total("чистая прибыль", total.value)], _total("изменение денег", summary.cash.difference)
    elif summary.shape is Shape.MADE_OF:
        end = _total("итого", total.value)
    else:
        start = [_total(periods.phrase(query.versus), total.base)]
    drawn = sorted(sorted(moving, key=lambda each: -abs(each[1].effect))[:_BRIDGE_PARTS], key=lambda each: each[0])
    steps = [Bar(label=table.rows[place][0] or "", value=formats.cell(part.effect), row=place) for place, part in drawn]
    if rest := summary.explained - sum(part.effect for _, part in drawn):
        steps.append(Bar(label="Всё остальное", value=formats.cell(rest)))
    return Chart(kind="bridge", unit="RUB", bars=[*start, *steps, end])


def _total(label: str, value: Decimal | None) -> Bar:
    return Bar(label=formats.capitalized(label), value=formats.cell(value), is_total=True)
