"""The ОСВ and the analysis of an account."""

from collections.abc import Sequence

from composer import formats
from composer.contracts import Asked, Block, Column, Table, Worded
from composer.wording import tables
from composer.wording.dimensions import NOUNS
from composer.wording.reports import totals
from executors.contracts import RetrievalResult, Status
from executors.contracts.reports import AccountAnalysis, LedgerRow, Movement, Sides, TrialBalance
from normalizer.contracts import Dimension

D = Dimension
_PARTNERS_NAMED = 5


def word_trial_balance(asked: Asked, result: RetrievalResult) -> Worded:
    summary, rows = result.summary, _rows(result)
    assert isinstance(summary, TrialBalance)
    title = totals.heading("ОСВ по [счёту|счетам]" if summary.accounts else "общая ОСВ", asked, result)
    if result.status is Status.EMPTY:
        return totals.nothing(title, summary)
    worded = _general(title, summary.total) if summary.is_general else totals.stated(title, summary)
    if any(row.is_subtotal for row in rows):
        worded.details.append("Строка счёта — это итог его субсчетов, которые идут следом.")
    if summary.without_subaccounts:
        worded.details.append("Счета показаны без субсчетов, чтобы ведомость поместилась на страницу.")
    worded.details += tables.cut(summary, len(rows))
    if rows:
        analytics = formats.listed(NOUNS[each].by_many for each in summary.dimensions if each is not D.ACCOUNT)
        table = _table(summary.dimensions, rows, summary.total_rows)
        worded.blocks.append(Block(title=f"{title}, по {analytics}" if analytics else title, table=table))
    if apart := summary.off_balance:
        codes = formats.listed(row.labels[0].code or "" for row in apart)
        worded.details.append(f"Забалансовые счета в итог не входят и показаны отдельно: {codes}.")
        worded.blocks.append(Block(title="Забалансовые счета", table=_table([D.ACCOUNT], apart, len(apart))))
    return worded


def word_analysis(asked: Asked, result: RetrievalResult) -> Worded:
    summary, rows = result.summary, _rows(result)
    assert isinstance(summary, AccountAnalysis)
    title = totals.heading("анализ [счёта|счетов]", asked, result)
    if result.status is Status.EMPTY:
        return totals.nothing(title, summary)
    worded = totals.stated(title, summary)
    if summary.is_whole(rows):
        worded.details += [
            *_partners("В дебет с кредита", "debit", rows),
            *_partners("С кредита в дебет", "credit", rows),
        ]
    worded.details += tables.cut(summary, len(rows))
    worded.blocks.append(
        Block(title=title, table=_table(summary.dimensions, rows, summary.total_rows) if rows else None)
    )
    return worded


def _rows(result: RetrievalResult) -> list[LedgerRow]:
    return [row for row in result.items if isinstance(row, LedgerRow)]


def _general(title: str, total: Movement) -> Worded:
    """Debit equals credit here, or the result would not have passed its verification."""
    turnovers = f"обороты — {formats.money(total.turnover.debit)}"
    parts = [turnovers]
    if total.opening and total.closing:
        opening, closing = formats.money(total.opening.debit), formats.money(total.closing.debit)
        parts = [f"сальдо на начало — {opening}", turnovers, f"сальдо на конец — {closing}"]
    return Worded(f"{title}: {'; '.join(parts)}. Итоги по дебету и по кредиту равны.", gist=f"{title}: {turnovers}")


def _partners(start: str, side: str, rows: list[LedgerRow]) -> list[str]:
    sums = [(row.labels[0].code, getattr(row.money.turnover, side)) for row in rows]
    moved = sorted(((code, value) for code, value in sums if code and value), key=lambda each: -abs(each[1]))
    told = "; ".join(f"{code} на {formats.money(value)}" for code, value in moved[:_PARTNERS_NAMED])
    others = "; остальные — в таблице" if len(moved) > _PARTNERS_NAMED else ""
    return [f"{start} {'счёта' if len(moved) == 1 else 'счетов'} {told}{others}."] if moved else []


def _table(dimensions: Sequence[Dimension], rows: list[LedgerRow], total_rows: int) -> Table:
    fields: list[tables.Field] = []
    for place, dimension in enumerate(dimensions):
        labels = [row.labels[place] for row in rows]
        fields.append((tables.label_column(dimension), [tables.label_text(label) for label in labels]))
        if dimension in (D.ACCOUNT, D.CORR_ACCOUNT):
            fields += tables.filled((Column(title="Наименование"), [label.name for label in labels]))
    money = [row.money for row in rows]
    closing = [each.closing for each in money if each.closing]
    fields += _sides("Сальдо на начало", [each.opening for each in money if each.opening])
    fields += _sides("Оборот", [each.turnover for each in money])
    fields += _sides("Сальдо на конец", closing)
    if any(each.debit and each.credit for each in closing):
        fields.append((Column(title="Свёрнуто на конец (Дт − Кт)", type="money"), [each.net for each in closing]))
    return tables.table([*fields, *_quantities(rows)], total_rows)


def _sides(title: str, values: list[Sides]) -> list[tables.Field]:
    """As in 1C, an empty cell is zero. Where balances are unknown, there are no such columns at all."""
    if not values:
        return []
    return [
        (Column(title=f"{title} Дт", type="money"), [each.debit or None for each in values]),
        (Column(title=f"{title} Кт", type="money"), [each.credit or None for each in values]),
    ]


def _quantities(rows: list[LedgerRow]) -> list[tables.Field]:
    moved = [row.quantity for row in rows]
    if not any(moved):
        return []
    cells = {
        "на начало": [each.opening.debit if each and each.opening else None for each in moved],
        "Дт": [each.turnover.debit if each else None for each in moved],
        "Кт": [each.turnover.credit if each else None for each in moved],
        "на конец": [each.closing.debit if each and each.closing else None for each in moved],
    }
    counts = [
        (Column(title=f"Кол-во {title}", type="number"), values)
        for title, values in cells.items()
        if any(value is not None for value in values)
    ]
    return [*tables.filled((Column(title="Ед."), [row.unit for row in rows])), *counts]
