"""Grouped figures in words: a breakdown, a ranking, or the one row that was asked for."""

from composer import formats, labels, scope
from composer.contracts import Asked, Block, Repeated, Worded
from composer.wording import measures
from composer.wording.figures import amounts, asides, keys, table, totals
from executors.contracts.figures import Amount, Column, FigureRow, FigureSummary, Scale
from normalizer.contracts import MEASURES, TIME, Dimension, Measure, Order

NAMED_IN_A_LIST = 3
NAMED_IN_A_RANKING = 10
SHORT_LIST = 6

_FIRST_PLACE = {
    Order.LARGEST: "больше всего",
    Order.SMALLEST: "меньше всего",
    Order.LATEST: "последний раз",
    Order.EARLIEST: "впервые",
    Order.GROWTH: "первое место по росту",
    Order.DECLINE: "первое место по снижению",
}
_FIRST_LEVEL = {Order.LARGEST: "выше всего", Order.SMALLEST: "ниже всего"}


def word_rows(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> Worded:
    query = asked.query
    if rows and query.limit == 1:
        worded = _one_row(asked, summary, rows[0])
    elif rows and query.limit:
        worded = _ranking(asked, summary, rows)
    else:
        worded = _breakdown(asked, summary, rows)
    if rows:
        worded.blocks[0].table = table.table(asked, summary, rows)
    if (rows and len(rows) < min(query.limit or summary.total_rows, summary.total_rows)) or summary.offset:
        worded.details.append(Repeated(_cut(summary, len(rows))) if rows else _cut(summary, 0))
    return worded


def word_ages(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> Worded:
    """With no payment terms nobody knows what is overdue, which is not the same as nothing being overdue."""
    query = asked.query
    overdue = query.measures[0]
    whole = Measure.PAYABLES if overdue in (Measure.OVERDUE_PAYABLES, Measure.PAYABLES) else Measure.RECEIVABLES
    subject = scope.described(measures.WORDS[overdue].title, asked, query.when)
    shown = summary.model_copy(update={"columns": [summary.columns[0].model_copy(update={"measure": whole})]})
    debt = asked.about(query.but(measures=(whole,), thresholds=(), order=None, limit=None))
    worded = word_rows(debt, shown, rows)
    worded.blocks[0].figure = None
    worded.details.insert(0, f"Весь {formats.uncapitalized(worded.lead)}")
    worded.gist = f"{subject} определить нельзя"
    worded.lead = formats.sentence(f"{worded.gist}: в данных нет сроков оплаты")
    return worded


def _breakdown(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> Worded:
    query = asked.query
    worded = totals.word_totals(asked, summary)
    is_series_of_balances = MEASURES[query.measures[0]].is_balance and TIME.intersection(query.group_by)
    alone = len(query.measures) == 1 and not is_series_of_balances
    worded.blocks = [Block(title=_title(asked, summary), figure=worded.blocks[0].figure if alone else None)]
    if rows:
        named = rows if summary.total_rows <= SHORT_LIST else rows[:NAMED_IN_A_LIST]
        more = summary.total_rows - summary.offset - len(named)
        entries = [_entry(asked, summary, row) for row in named if not _is_empty_age(row)]
        tail = [f"и ещё {formats.counted(more, 'строка', 'строки', 'строк')}"] if more > 0 else []
        at_end = "на конец каждого периода" if is_series_of_balances else ""
        heading = ", ".join(
            filter(None, [labels.grouping(query.but(filters=())), at_end, scope.page(query.but(offset=0))])
        )
        listing = formats.sentence(f"{heading}: {'; '.join([*entries, *tail])}")
        gap = _gap(asked, summary, rows)
        worded.details.insert(0, formats.spaced(listing, gap) if gap or is_series_of_balances else Repeated(listing))
    return worded


def _ranking(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> Worded:
    query = asked.query
    page = scope.page(query.but(limit=len(rows) if len(rows) > 1 else None))
    subject = ", ".join(filter(None, [_subject(asked, summary, labels.grouping(query)), page]))
    places = [
        formats.sentence(f"{place}) {_entry(asked, summary, row)}")
        for place, row in enumerate(rows[:NAMED_IN_A_RANKING], summary.offset + 1)
    ]
    more = ["Остальные — в таблице."] if len(rows) > len(places) else []
    return Worded(
        f"{formats.capitalized(subject)}:",
        [*map(Repeated, (*places, *more)), *_tied(asked, summary), *_overall(asked, summary, rows)],
        [Block(title=_title(asked, summary))],
        gist=f"{_subject(asked, summary)}: список открывает {_entry(asked, summary, rows[0])}",
    )


def _one_row(asked: Asked, summary: FigureSummary, row: FigureRow) -> Worded:
    query = asked.query
    column, amount = summary.columns[0], row.amounts[0]
    order = query.order or (Order.EARLIEST if query.group_by[0] in (*TIME, Dimension.AGE) else Order.LARGEST)
    is_level = column.scale in (Scale.PERCENT, Scale.PRICE)
    place = (is_level and _FIRST_LEVEL.get(order)) or _FIRST_PLACE[order]
    if summary.offset:
        place = scope.page(query.but(order=order))
    by_change = order in (Order.GROWTH, Order.DECLINE)
    which = f"занимает {keys.entry(query, row)}" if by_change and not summary.offset else keys.phrase(query, row)
    gist = f"{_subject(asked, summary)}: {place} {which} — {_values(asked, summary, row)}"
    alone = len(query.measures) == 1 and not summary.versus
    block = Block(title=f"{_title(asked, summary)}: {place}")
    block.figure = amounts.figure(column, amount) if alone else None
    lead = formats.spaced(formats.sentence(gist), *_tied(asked, summary))
    return Worded(lead, _overall(asked, summary, [row]), [block], gist=gist)


def _tied(asked: Asked, summary: FigureSummary) -> list[str]:
    if not summary.tied:
        return []
    more = summary.tied_rows - len(summary.tied)
    others = [keys.entry(asked.query, row) for row in summary.tied]
    tail = [f"и ещё {formats.counted(more, 'строка', 'строки', 'строк')}"] if more else []
    same = "в тот же день" if asked.query.order in (Order.LATEST, Order.EARLIEST) else "такой же результат"
    return [formats.sentence(f"{same}: {'; '.join([*others, *tail])}")]


def _overall(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> list[str]:
    """The total over all rows, shown or not."""
    if summary.total_rows == 1:
        return [line for column in summary.columns for line in asides.lines(asked, summary, column)]
    query = asked.query
    every = f"по всем {formats.listed(measures.noun(query, each).by_many for each in query.group_by)}"
    if TIME.intersection(query.group_by):
        every = "на конец периода" if MEASURES[query.measures[0]].is_balance else "за весь период"
    lines = []
    for column, total in zip(summary.columns, summary.totals, strict=True):
        if total.value is not None:
            start = "итого" if column.adds_up else "в целом"
            value = _value(summary, column, total) + ("" if summary.versus else asides.brackets(asked, summary, column))
            lines += [formats.sentence(f"{start} {every} — {value}"), *asides.lines(asked, summary, column)]
    return [*filter(None, [_gap(asked, summary, rows)]), *lines]


def _subject(asked: Asked, summary: FigureSummary, grouping: str = "") -> str:
    subject = scope.described(_titles(asked, summary), asked, asked.query.when)
    return formats.spaced(subject, grouping) + labels.versus(asked.query)


def _title(asked: Asked, summary: FigureSummary) -> str:
    """«Долг покупателей» by customers needs no «по покупателям»."""
    titles = _titles(asked, summary)
    is_plain = asked.query.group_by == (Dimension.COUNTERPARTY,) and measures.PARTY_SLOT.search(titles)
    return formats.spaced(totals.heading(titles, asked), "" if is_plain else labels.grouping(asked.query))


def _titles(asked: Asked, summary: FigureSummary) -> str:
    first = {column.measure: column for column in reversed(summary.columns)}
    return formats.listed(amounts.title(asked, column) for column in reversed(first.values()))


def _entry(asked: Asked, summary: FigureSummary, row: FigureRow) -> str:
    return f"{keys.entry(asked.query, row)} — {_values(asked, summary, row)}"


def _values(asked: Asked, summary: FigureSummary, row: FigureRow) -> str:
    text = ", ".join(
        _value(summary, column, amount) for column, amount in zip(summary.columns, row.amounts, strict=True)
    )
    if row.day and Dimension.DOCUMENT not in summary.group_by:
        text = f"за весь период {text}"  # beside the last day's date, a bare sum would be read as that day's
    return text if row.share is None else f"{text} ({formats.percent(row.share)})"


def _value(summary: FigureSummary, column: Column, amount: Amount) -> str:
    text = amounts.value_text(column, amount.value, amount.unit)
    if summary.versus:
        base = amounts.value_text(column, amount.base, amount.unit)
        base = base if base[0].isdigit() else f"«{base}»"
        text = ", ".join(filter(None, [f"{text} против {base}", amounts.difference_text(column, amount)]))
    several = len({each.measure for each in summary.columns}) > 1
    return f"{measures.title(column.measure)} {text}" if several else text


def _is_empty_age(row: FigureRow) -> bool:
    """Ages come as a full set of buckets, which the table needs and the text does not."""
    return row.keys[-1].dimension is Dimension.AGE and not any(each.value or each.base for each in row.amounts)


def _gap(asked: Asked, summary: FigureSummary, rows: list[FigureRow]) -> str:
    """Two things named side by side are being compared."""
    named = asked.query.chosen_ids(summary.group_by[0]) or asked.query.chosen_codes(summary.group_by[0])
    column = summary.columns[0]
    if not len(named) == len(rows) == summary.total_rows == 2 or summary.versus or column.scale is not Scale.MONEY:
        return ""
    first, second = (row.amounts[0].value for row in rows)
    if first is None or second is None or len(summary.group_by) + len(summary.columns) > 2 or amounts.sides(column):
        return ""
    return f"Разница — {formats.money(abs(first - second))}."


def _cut(summary: FigureSummary, shown: int) -> str:
    total = formats.number(summary.total_rows)
    if not shown:
        return f"Дальше строк нет: всего их {total}."
    first, last = summary.offset + 1, summary.offset + shown
    which = f"строка {first}" if shown == 1 else f"строки {first}–{last}"
    return f"В таблице {which} из {total}; итог посчитан по всем."
