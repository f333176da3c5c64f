"""What a row stands for: as a table's cell, as an entry of a list, and inside a sentence."""

from composer import formats, periods, scope
from composer.wording import measures
from composer.wording.dimensions import value_cases, value_text
from composer.wording.problems.access import HIDDEN
from executors.contracts.figures import FigureRow, Key
from normalizer.contracts import CODES, MEASURES, TIME, Dimension, Instant, Period, Query

D = Dimension


def cell(query: Query, key: Key) -> str:
    """Names stay exactly as 1C has them."""
    if key.is_missing:
        without = "без номенклатуры" if key.dimension is D.ITEM else f"без {measures.noun(query, key.dimension).of_one}"
        return {None: without, "part": f"{HIDDEN} и {without}", "all": HIDDEN}[key.hidden]
    if key.dimension in TIME:
        return " / ".join(periods.bucket(key.dimension, each) for each in (key.period, key.base_period) if each)
    if key.document:
        return formats.document(key.document)
    if key.code is None:
        return key.name or formats.name("")
    return _age(key.code) if key.dimension is D.AGE else value_text(key.dimension, key.code)


def entry(query: Query, row: FigureRow) -> str:
    """«ООО «Пример», ноябрь 2026»."""
    parts = []
    for key in row.keys:
        text = formats.name(cell(query, key))
        parts.append(f"счёт {text}" if key.code and key.dimension in (D.ACCOUNT, D.CORR_ACCOUNT) else text)
    return formats.spaced(", ".join(parts), _remarks(query, row))


def phrase(query: Query, row: FigureRow) -> str:
    """«по покупателю ООО «Пример» за ноябрь 2026 года»."""
    return formats.spaced(*(_phrase(query, key) for key in row.keys), _remarks(query, row))


def _phrase(query: Query, key: Key) -> str:
    text = cell(query, key)
    if key.is_missing:
        return f"в строке «{text}»"
    if period := key.period or key.base_period:
        when: Period | Instant = Instant(day=period.end) if MEASURES[query.measures[0]].is_balance else period
        return periods.phrase(when)
    if key.dimension is D.AGE:
        return f"с давностью {text}"
    if key.code and key.dimension in CODES:
        return f"по {value_cases(key.dimension, key.code).dative}"
    shown = text if key.code else scope.entry_name(key.dimension, text)
    return f"по {measures.noun(query, key.dimension).by_one} {shown}"


def _remarks(query: Query, row: FigureRow) -> str:
    dated = any(key.document or key.dimension is D.DAY for key in row.keys)
    parts = [
        formats.name(row.counterparty) if row.counterparty and len(query.chosen_ids(D.COUNTERPARTY)) != 1 else "",
        formats.day(row.day) if row.day and not dated else "",
        f"просрочка {formats.day_count(row.overdue_days)}" if row.overdue_days else "",
    ]
    return f"({', '.join(filter(None, parts))})" if any(parts) else ""


def _age(code: str) -> str:
    first, last = code.split("-")
    if not last:
        return f"более {int(first) - 1} дней"
    return f"до {last} дней" if first == "0" else f"{first}–{last} дней"
