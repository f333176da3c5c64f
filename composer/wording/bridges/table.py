"""A bridge as a block's table: each part with its own sums and its effect."""

from decimal import Decimal

from composer import formats, periods
from composer.contracts import Asked, Column, Table
from composer.wording import measures
from composer.wording.bridges import parts
from composer.wording.figures import amounts
from executors.contracts.bridges import Beside, BridgeSummary, Part, Shape
from executors.contracts.figures import Scale
from normalizer.contracts import Dimension, Measure

Row = list[Decimal | str | None]


def beside_title(asked: Asked, summary: BridgeSummary, each: Beside, negative: bool = False) -> str:
    column = each.column
    is_revenue = column.measure is Measure.REVENUE and column.scale is Scale.MONEY
    if is_revenue and summary.charges_vat and column.with_vat is None:
        column = column.model_copy(update={"with_vat": False})
    return amounts.title(asked, column, negative)


def table(asked: Asked, summary: BridgeSummary, page: list[Part]) -> Table:
    query = asked.query
    dates = [periods.phrase(when) for when in (query.when, query.versus) if when]
    if summary.shape is Shape.RATIO:
        return _ratio(asked, summary, dates)
    if summary.cash:
        titles = ["на конец периода", "на начало периода"] if summary.cash.value is not None else []
    else:
        titles = dates if summary.shape is Shape.MOVED else []
    rows: list[Row] = []
    for part in page:
        own = part.amounts[0]
        name = parts.cell(query, summary, part)
        # A flow among balances has no opening and no closing.
        sums = [own.value, own.base] if part.line in parts.BALANCES or not summary.cash else [None, None]
        rows.append([_with_owner(name, part), *sums[: len(titles)], part.effect])
    first = measures.noun(query, summary.dimension).one if summary.dimension else "составляющая"
    effect = {Shape.MADE_OF: "сумма", Shape.MOVED: "влияние на итог"}.get(summary.shape, "влияние на деньги")
    columns = [_column(first, "text"), *(_column(title, "money") for title in (*titles, effect))]
    return _assembled(columns, rows, summary.total_rows)


def _with_owner(name: str, part: Part) -> str:
    """A bare account code, contract or document says too little."""
    key = part.keys[0] if part.keys and part.line is None else None
    is_account = key is not None and key.dimension in (Dimension.ACCOUNT, Dimension.CORR_ACCOUNT)
    remark = key.name if key and is_account else part.counterparty
    return f"{name} ({remark})" if remark else name


def _ratio(asked: Asked, summary: BridgeSummary, dates: list[str]) -> Table:
    rows: list[Row] = []
    for each in summary.beside:
        own = each.amount
        unit = (own.unit or "ед.") if each.column.scale is Scale.QUANTITY else "₽"
        title = formats.capitalized(f"{beside_title(asked, summary, each)}, {unit}")
        rows.append([title, own.value, *([own.base, own.difference] if len(dates) > 1 else [])])
    kind = "money" if all(each.column.scale is Scale.MONEY for each in summary.beside) else "number"
    titles = [*dates, "разница"] if len(dates) > 1 else dates
    return _assembled([_column("показатель", "text"), *(_column(title, kind) for title in titles)], rows, len(rows))


def _column(title: str, kind: str) -> Column:
    return Column.model_validate({"title": formats.capitalized(title), "type": kind})


def _assembled(columns: list[Column], rows: list[Row], total_rows: int) -> Table:
    return Table(columns=columns, rows=[list(map(formats.cell, row)) for row in rows], total_rows=total_rows)
