"""What stands beside a figure: in brackets after it, or on a line that says whether it is a part of the figure."""

from composer import formats, labels
from composer.contracts import Asked
from composer.wording import measures
from composer.wording.figures import amounts
from executors.contracts.figures import Aside, Column, FigureSummary, Scale, SideFigure
from normalizer.contracts import MEASURES, Dimension, Measure

A = Aside
M = Measure

IN_BRACKETS = {
    A.WITH_VAT: "с НДС",
    A.WITHOUT_VAT: "без НДС",
    A.SUM: "всего",
    A.WHOLE: "из",
    A.QUANTITY: "количество —",
    A.COUNT: "",
}
INSIDE = {A.BANK: "на счетах в банках", A.TILL: "в кассе", A.DEPOSIT: "на депозитах", A.TRANSIT: "в пути"}
OUTSIDE = {
    A.CARD_TAKINGS: "оплаты картами, ещё не зачисленные банком",
    A.OWN_TRANSFERS: "переводы между своими счетами и конвертация",
    A.REVALUATION: "переоценка валюты",
    A.OPENING_ENTRIES: "ввод начальных остатков",
    A.FROM_FACTOR: "поступления от фактора",
    A.PAID_BY_CARD: "оплаты картой",
    A.CEDED: "долг, уступленный фактору или другому лицу",
    A.SET_OFF: "взаимозачёты",
    A.PAID_THROUGH_76: "платежи через счёт 76 (таможня и прочие контрагенты)",
    A.OTHER_RECEIVABLES: "прочая дебиторская задолженность",
    A.OTHER_PAYABLES: "прочая кредиторская задолженность",
    A.GOODS_COST: "себестоимость проданных товаров",
    A.NOT_SPENDING: "стоимость уступленных долгов и проданной валюты",
    A.OPEN_MONTHS: "предварительный результат остальных дней периода",
    A.INTANGIBLES: "амортизация нематериальных активов",
    A.PENALTIES: "пени и штрафы",
    A.PAID_DIRECTLY: "налоги и взносы, уплаченные помимо единого налогового счёта",
}
FOR_REFERENCE = {
    A.AT_END_OF_DAY: "на конец того же дня",
    A.OPENING: "остаток на начало",
    A.CLOSING: "остаток на конец",
    A.NET_OWED_TO_US: "сальдо расчётов",
}
_WORDS = {**INSIDE, **OUTSIDE, **FOR_REFERENCE}
_INSIDE, _OUTSIDE, _REFERENCE = "В том числе", "Отдельно от этой суммы", "Справочно"
_DEBTS = (M.RECEIVABLES, M.PAYABLES, M.ADVANCES_RECEIVED, M.ADVANCES_ISSUED)
_LOANS = (M.LOANS, M.LOANS_GIVEN)
_RELATIONS: dict[Measure, dict[Measure | Aside, str]] = {
    **{debt: dict.fromkeys((*_DEBTS, *_LOANS), _OUTSIDE) for debt in _DEBTS},
    M.ALL_RECEIVABLES: dict.fromkeys(_DEBTS, _INSIDE),
    M.ALL_PAYABLES: {**dict.fromkeys(_DEBTS, _INSIDE), M.LOANS: _OUTSIDE},
    # Of the other debts, a net of settlements takes in only those on 76.
    M.SETTLEMENTS: {M.LOANS: _OUTSIDE, **dict.fromkeys((A.OTHER_RECEIVABLES, A.OTHER_PAYABLES), _REFERENCE)},
    M.LOANS: {M.INTEREST_OWED: _OUTSIDE},
    M.CUSTOMER_PAYMENTS: {M.CUSTOMER_REFUNDS: _OUTSIDE},
    M.SUPPLIER_PAYMENTS: {M.SUPPLIER_REFUNDS: _OUTSIDE},
    M.STOCK: dict.fromkeys((M.SHIPPED_GOODS, M.MATERIALS, M.PRODUCTS), _OUTSIDE),
    M.TAXES_PAID: dict.fromkeys((M.TAX_ACCOUNT_PAID, A.PENALTIES), _INSIDE),
    M.TAXES_OWED: {A.PENALTIES: _INSIDE},
    M.WAGES_ACCRUED: {M.INCOME_TAX_WITHHELD: _INSIDE, M.CONTRIBUTIONS: _OUTSIDE},
    M.PAYROLL_COST: dict.fromkeys((M.WAGES_ACCRUED, M.CONTRIBUTIONS), _INSIDE),
}
"""Whether a side figure is a part of the measure, where that depends on the measure. Another is only for reference."""


def brackets(asked: Asked, summary: FigureSummary, column: Column) -> str:
    """« (с НДС 1 220,00 ₽)», or nothing."""
    said = {}
    for side in _own(summary, column):
        if isinstance(side.label, Aside) and side.label in IN_BRACKETS:
            said[side.label] = amounts.number(side.scale, side.value, side.unit)
    parts = []
    if A.SUM in said and A.WHOLE in said:
        parts.append(f"{said.pop(A.SUM)} из {said.pop(A.WHOLE)}")
    noun = measures.noun(asked.query, summary.per or Dimension.DOCUMENT)
    vat = labels.VAT[column.with_vat if column.scale is Scale.COUNT else None]
    for label, value in said.items():
        words = f"{noun.of_many} —" if label is A.COUNT else IN_BRACKETS[label]
        parts.append(formats.spaced(words, value, vat if label is A.SUM else ""))
    return f" ({'; '.join(parts)})" if parts else ""


def lines(asked: Asked, summary: FigureSummary, column: Column) -> list[str]:
    groups: dict[str, list[str]] = {_INSIDE: [], _OUTSIDE: [], _REFERENCE: []}
    for side in _own(summary, column):
        if side.label not in IN_BRACKETS:
            groups[_heading(side)].append(_side_text(asked, side, column))
    told = [f"{heading.lower()}: {'; '.join(parts)}" for heading, parts in groups.items() if parts]
    whose = f"{measures.title(column.measure)}, " if len(asked.query.measures) > 1 else ""
    return [formats.sentence(whose + line) for line in told]


def instead(asked: Asked, summary: FigureSummary) -> list[str]:
    """What there is where the figure itself is nil. A zero is not written, lest it be read as the figure."""
    found = [side for side in summary.beside if side.value and side.label not in IN_BRACKETS]
    parts = dict.fromkeys(_side_text(asked, side, summary.columns[0]) for side in found)
    return [formats.sentence(f"при этом есть: {'; '.join(parts)}")] if parts else []


def _own(summary: FigureSummary, column: Column) -> list[SideFigure]:
    """Said once, by the first column of their measure. A measure that was itself asked for is not said again."""
    if column is not next(each for each in summary.columns if each.measure is column.measure):
        return []
    asked = {each.measure for each in summary.columns}
    return [side for side in summary.beside if side.of is column.measure and side.label not in asked]


def _heading(side: SideFigure) -> str:
    usual = _INSIDE if side.label in INSIDE else _OUTSIDE if side.label in OUTSIDE else _REFERENCE
    return _RELATIONS.get(side.of, {}).get(side.label, usual)


def _side_text(asked: Asked, side: SideFigure, column: Column) -> str:
    label = side.label
    if isinstance(label, Measure):
        title = measures.title(label, one_party=len(asked.query.chosen_ids(Dimension.COUNTERPARTY)) == 1)
        vat = "без НДС" if MEASURES[label].has_vat and column.with_vat is not None else ""
        words, signed_as = formats.spaced(title, vat), label
    else:
        like = {A.NET_OWED_TO_US: M.SETTLEMENTS, A.AT_END_OF_DAY: side.of, A.OPEN_MONTHS: side.of}
        words, signed_as = _WORDS[label], like.get(label, M.CASH)
    return f"{words} — {amounts.value_text(Column(measure=signed_as, scale=side.scale), side.value, side.unit)}"
