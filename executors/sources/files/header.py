"""A journal's columns, found by their captions."""

from collections.abc import Sequence
from dataclasses import dataclass

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.kinds import Found, caption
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
_COLUMNS = {caption(name): name for name in (*_REQUIRED, NUMBER, DOCUMENT, TEXT, ORGANIZATION, ACTIVE)}


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    index: int
    columns: dict[str, int]


def journal_header(found: Found) -> Header:
    row = found.sheet.rows[found.index]
    columns = _columns(row, [_COLUMNS.get(caption(cell)) for cell in row])
    if missing := [name for name in _REQUIRED if name not in columns]:
        raise Problem(FileProblem.MISSING_COLUMNS, columns=missing)
    return Header(found.sheet, found.index, columns)


def _columns(row: Row, names: Sequence[str | None]) -> dict[str, int]:
    columns = {name: index for index, cell in enumerate(row) if (name := _SYNONYMS.get(caption(cell)))}
    for index, name in enumerate(names):
        if name and names.count(name) > 1:
            raise Problem(FileProblem.DOUBLED_COLUMN, column=name)
        if name:
            columns[name] = index
    return columns
