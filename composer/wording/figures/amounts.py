"""A figure's number and title in words, with its sign said as an accountant says it."""

from decimal import Decimal
from typing import NamedTuple

from composer import formats, labels
from composer.contracts import Asked, Figure
from composer.wording import measures
from executors.contracts.figures import Amount, Column, Scale
from normalizer.contracts import Aggregate, Dimension, Measure

M = Measure


class Sides(NamedTuple):
    """A balance that is shown without a sign. Each pair is for above zero and below."""

    words: tuple[str, str]
    columns: tuple[str, str]
    moves: tuple[str, str]


_LEDGER = Sides(("по дебету", "по кредиту"), ("Дебет", "Кредит"), ("в сторону дебета", "в сторону кредита"))
_FAVOUR = ("в нашу пользу", "в пользу контрагента")
_SIDES = {
    M.ACCOUNT_BALANCE: _LEDGER,
    M.TAX_ACCOUNT_BALANCE: _LEDGER._replace(words=("по дебету (в нашу пользу)", "по кредиту (наш долг)")),
    M.SETTLEMENTS: Sides(_FAVOUR, ("Нам должны", "Мы должны"), _FAVOUR),
}
_BELOW_ZERO = {M.VAT_PAYABLE: "к возмещению", M.NET_CASH_FLOW: "отток"}


def sides(column: Column) -> Sides | None:
    return _SIDES.get(column.measure) if column.scale is Scale.MONEY else None


def number(scale: Scale, value: Decimal, unit: str | None = None) -> str:
    match scale:
        case Scale.PERCENT:
            return formats.percent(value)
        case Scale.COUNT:
            return formats.number(value)
        case Scale.QUANTITY:
            return f"{formats.number(value)}{formats.NBSP}{unit or 'ед.'}"
        case Scale.PRICE:
            return f"{formats.money(value)} за 1{formats.NBSP}{unit or 'ед.'}"
    return formats.money(value)


def value_text(column: Column, value: Decimal | None, unit: str | None = None) -> str:
    """Where the title cannot change with the sign: «убыток 500,00 ₽», «500,00 ₽ по кредиту»."""
    if value is None:
        return {Scale.MONEY: "нет данных", Scale.QUANTITY: "разные единицы"}.get(column.scale, "не определяется")
    if value and (both := sides(column)):
        return f"{formats.money(abs(value))} {both.words[value < 0]}"
    if _has_negative_title(column, value):
        return f"{_BELOW_ZERO.get(column.measure, 'убыток')} {formats.money(-value)}"
    # After a dash, a minus sign is easy to miss.
    return formats.spaced("минус" if value < 0 else "", number(column.scale, abs(value), unit))


def stated(asked: Asked, column: Column, amount: Amount) -> tuple[str, str]:
    """The title for `scope.described`, and the value that goes with it: «чистый убыток» and «500,00 ₽»."""
    if amount.value is not None and _has_negative_title(column, amount.value):
        return title(asked, column, negative=True), formats.money(-amount.value)
    return title(asked, column), value_text(column, amount.value, amount.unit)


def title(asked: Asked, column: Column, negative: bool = False) -> str:
    query = asked.query
    words = measures.WORDS[column.measure]
    text = words.negative if negative else words.title
    per = query.per or Dimension.DOCUMENT
    if column.scale is Scale.COUNT:
        return f"{text} …: число {measures.noun(query, per).of_many}"
    if column.scale is Scale.QUANTITY:
        text = measures.WORDS[column.measure].in_units or text
    else:
        text = formats.spaced(text, labels.VAT[column.with_vat])
    if query.aggregate is Aggregate.AVERAGE:
        return f"{text} … {labels.average(query, per)}"
    if query.aggregate is Aggregate.SHARE and query.per:
        return f"{text} …: доля в итоге по всем {measures.noun(query, per).by_many}"
    return text


def figure(column: Column, amount: Amount) -> Figure | None:
    if amount.value is None:
        return None
    units = {Scale.PERCENT: "%", Scale.COUNT: "шт", Scale.QUANTITY: amount.unit or ""}
    value = abs(amount.value) if sides(column) else amount.value
    return Figure(value=formats.cell(value) or "", unit=units.get(column.scale, "RUB"))


def difference_text(column: Column, amount: Amount) -> str:
    """«на 500,00 ₽ (4,00 %) больше». Empty if there is nothing to compare."""
    difference = amount.difference
    if difference is None:
        return ""
    if not difference:
        return "столько же"
    if both := sides(column):
        return f"сдвиг на {formats.money(abs(difference))} {both.moves[difference < 0]}"
    size = number(column.scale, abs(difference), amount.unit)
    if column.scale is Scale.PERCENT:
        size = size.replace("%", f"п.{formats.NBSP}п.")
    elif amount.change is not None:
        size += f" ({formats.percent(abs(amount.change))})"
    is_level = column.scale in (Scale.PERCENT, Scale.PRICE)
    words = ("выше", "ниже") if is_level else ("больше", "меньше")
    # Of two losses the smaller is not «больше».
    if any(side is not None and _has_negative_title(column, side) for side in (amount.value, amount.base)):
        words = words if column.measure is M.VAT_PAYABLE else ("лучше", "хуже")
    return f"на {size} {words[difference < 0]}"


def _has_negative_title(column: Column, value: Decimal) -> bool:
    return value < 0 and column.scale is Scale.MONEY and bool(measures.WORDS[column.measure].negative)
