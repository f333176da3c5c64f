"""A result's rows as a block's table, built column by column."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from composer import formats, labels, periods
from composer.contracts import Asked, Table
from composer.contracts import Column as TableColumn
from composer.wording import measures
from composer.wording.figures import amounts, keys
from executors.contracts.figures import Amount, Column, FigureRow, FigureSummary, Scale
from normalizer.contracts import TIME, Aggregate, Dimension, Query

D = Dimension
Cells = Sequence[Decimal | date | int | str | None]
Filled = tuple[TableColumn, Cells]

_KEY_TITLES = {D.ITEM: "Номенклатура", D.ITEM_GROUP: "Номенклатурная группа", D.DAY: "Дата", D.UNIT: "Ед. изм."}


def table(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> Table:
    filled = [*_key_columns(asked.query, summary, rows), *_described(asked.query, summary, rows)]
    for index, column in enumerate(summary.columns):
        filled += _value_columns(asked, column, [row.amounts[index] for row in rows])
    filled += _if_any("Доля", "percent", [row.share for row in rows])
    quantities = [row.quantity or Amount(value=None) for row in rows]
    filled += _if_any("Количество", "number", [each.value for each in quantities])
    return _assembled(filled, summary.total_rows)


def comparison(asked: Asked, column: Column, total: Amount) -> Table:
    return _assembled(list(_value_columns(asked, column, [total])), 1)


def _assembled(filled: list[Filled], total_rows: int) -> Table:
    rows = [list(map(formats.cell, row)) for row in zip(*(cells for _, cells in filled), strict=True)]
    return Table(columns=[column for column, _ in filled], rows=rows, total_rows=total_rows)


def _column(title: str, kind: str, cells: Cells) -> Filled:
    return TableColumn.model_validate({"title": formats.capitalized(title), "type": kind}), cells


def _if_any(title: str, kind: str, cells: Cells) -> list[Filled]:
    return [_column(title, kind, cells)] if any(cell is not None for cell in cells) else []


def _key_columns(query: Query, summary: FigureSummary, rows: list[FigureRow]) -> Iterator[Filled]:
    for index, dimension in enumerate(summary.group_by):
        own = [row.keys[index] for row in rows]
        title = _KEY_TITLES.get(dimension) or measures.noun(query, dimension).one
        if dimension is D.DAY and not summary.versus:
            yield _column(title, "date", [key.period.end if key.period else None for key in own])
        else:
            column, cells = _column(title, "text", [keys.cell(query, key) for key in own])
            is_in_order = index == 0 and dimension in (*TIME, D.AGE) and not query.order
            yield column.model_copy(update={"role": "sequence" if is_in_order else None}), cells
        if dimension in (D.ACCOUNT, D.CORR_ACCOUNT):
            yield from _if_any("Название счёта", "text", [key.name for key in own])


def _described(query: Query, summary: FigureSummary, rows: list[FigureRow]) -> Iterator[Filled]:
    if D.DAY not in summary.group_by:
        yield from _if_any("Дата", "date", [row.day for row in rows])
    yield from _if_any(measures.noun(query, D.COUNTERPARTY).one, "text", [row.counterparty for row in rows])
    yield from _if_any("Срок оплаты", "date", [row.due_day for row in rows])
    yield from _if_any("Давность, дней", "number", [row.age_days for row in rows])
    yield from _if_any("Просрочка, дней", "number", [row.overdue_days for row in rows])


def _value_columns(asked: Asked, column: Column, own: list[Amount]) -> Iterator[Filled]:
    query = asked.query
    kind = {Scale.MONEY: "money", Scale.PRICE: "money", Scale.PERCENT: "percent"}.get(column.scale, "number")
    title = _title(query, column)
    values = [each.value for each in own]
    both = amounts.sides(column)
    if query.versus:
        sign = f" (плюс — {both.words[0]})" if both else ""
        yield _column(f"{title} {periods.phrase(query.when)}{sign}", kind, values)
        yield _column(periods.phrase(query.versus), kind, [each.base for each in own])
        differences = [each.difference for each in own]
        if column.scale is Scale.PERCENT:
            yield _column("Разница, п. п.", "number", differences)
        else:
            yield _column("Разница", kind, differences)
            yield from _if_any("Изменение", "percent", [each.change for each in own])
    elif both:
        yield _column(both.columns[0], kind, [value if value is not None and value >= 0 else None for value in values])
        yield _column(both.columns[1], kind, [-value if value and value < 0 else None for value in values])
    else:
        yield _column(title, kind, values)
    if D.UNIT not in query.group_by:
        yield from _if_any("Ед. изм.", "text", [each.unit for each in own])


def _title(query: Query, column: Column) -> str:
    per = query.per or D.DOCUMENT
    if column.scale is Scale.COUNT:
        return f"число {measures.noun(query, per).of_many}"
    if query.aggregate is Aggregate.SHARE and query.per:
        return "доля"
    if column.scale is Scale.QUANTITY:
        title = "количество" if len(query.measures) == 1 else f"{measures.title(column.measure)}, количество"
    else:
        title = formats.spaced(measures.title(column.measure), labels.VAT[column.with_vat])
    return f"{title} {labels.average(query, per)}" if query.aggregate is Aggregate.AVERAGE else title
