"""Finding a journal by its header row, and naming the other reports that people bring in its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.sheets import Row, Sheet

DATE, AMOUNT = "Дата", "Сумма"
NUMBER, DOCUMENT, TEXT, ORGANIZATION, ACTIVE = "N", "Документ", "Содержание", "Организация", "Активность"
SIDES = tuple(
    tuple(f"{name} {side}" for name in ("Счет", "Количество", "Субконто1", "Субконто2", "Субконто3"))
    for side in ("Дт", "Кт")
)
# A journal without its subconto or quantities would answer «нет долгов» and «нет остатков».
_REQUIRED = (DATE, *SIDES[0], *SIDES[1], AMOUNT)
_SYNONYMS = {"период": DATE, "регистратор": DOCUMENT, "№": NUMBER, "дебет": SIDES[0][0], "кредит": SIDES[1][0]}
_TITLE_ROWS = 100
_OTHER_REPORTS = {
    "1cclientbankexchange": "bank",
    "текущеесальдо": "card",
    "аналитикадт": "postings",
    "сальдонаначалопериода": "trial_balance",
    "корсчет": "analysis",
    "актсверки": "act",
}


def caption(cell: Any) -> str:
    return re.sub(r"[\s._\ufeff-]", "", str(cell).casefold().replace("ё", "е"))


_COLUMNS = {caption(name): name for name in (*_REQUIRED, NUMBER, DOCUMENT, TEXT, ORGANIZATION, ACTIVE)}


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    index: int
    columns: dict[str, int]


def find_journal(sheets: Sequence[Sheet]) -> Header:
    found = [header for sheet in sheets if (header := _find(sheet))]
    if len(found) > 1:
        raise Problem(FileProblem.SEVERAL_JOURNALS, sheets=[header.sheet.name for header in found])
    if not found:
        captions = {caption(cell) for sheet in sheets for row in sheet.rows[:_TITLE_ROWS] for cell in row}
        for mark, report in _OTHER_REPORTS.items():
            if any(each.startswith(mark) for each in captions):
                raise Problem(FileProblem.OTHER_REPORT, report=report)
        raise Problem(FileProblem.NOT_A_JOURNAL)
    header = found[0]
    if missing := [name for name in _REQUIRED if name not in header.columns]:
        raise Problem(FileProblem.MISSING_COLUMNS, columns=missing)
    return header


def _find(sheet: Sheet) -> Header | None:
    for index, row in enumerate(sheet.rows[:_TITLE_ROWS]):
        names = [_COLUMNS.get(caption(cell)) for cell in row]
        if len({*names} & {*SIDES[0], *SIDES[1]}) >= 2:
            return Header(sheet, index, _columns(row, names))
    return None


def _columns(row: Row, names: Sequence[str | None]) -> dict[str, int]:
    columns = {name: index for index, cell in enumerate(row) if (name := _SYNONYMS.get(caption(cell)))}
    for index, name in enumerate(names):
        if name and names.count(name) > 1:
            raise Problem(FileProblem.DOUBLED_COLUMN, column=name)
        if name:
            columns[name] = index
    return columns
