"""Which report a file holds, told by its header row on whichever sheet that is. People edit titles and names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.sheets import Row, Sheet

TITLE_ROWS = 100
_JOURNAL_COLUMN = re.compile(r"(счет|количество|субконто[123])[дк]т")


class FileKind(StrEnum):
    JOURNAL = "journal"
    POSTINGS = "postings"
    CARD = "card"
    TRIAL_BALANCE = "trial_balance"
    BANK = "bank"
    ACT = "act"
    ANALYSIS = "analysis"
    TURNOVERS = "turnovers"


IMPORTED = (FileKind.JOURNAL, FileKind.POSTINGS, FileKind.CARD)
RECONCILED = (FileKind.TRIAL_BALANCE, FileKind.BANK, FileKind.ACT)


@dataclass(frozen=True)
class Found:
    kind: FileKind
    sheet: Sheet
    index: int  # of the header's first row


def caption(cell: Any) -> str:
    return re.sub(r"[\s._\ufeff-]", "", str(cell).casefold().replace("ё", "е"))


def find_reports(sheets: Sequence[Sheet]) -> list[Found]:
    """At most one a sheet."""
    found = []
    for sheet in sheets:
        kinds = (Found(kind, sheet, at) for at, row in enumerate(sheet.rows[:TITLE_ROWS]) if (kind := _kind(row)))
        found += [first] if (first := next(kinds, None)) else []
    return found


def recognise(sheets: Sequence[Sheet], wanted: Sequence[FileKind]) -> Found:
    """The one report of the wanted kinds. Any other that is known is refused by name."""
    found = find_reports(sheets)
    fitting = [each for each in found if each.kind in wanted]
    if len(fitting) > 1:
        raise Problem(FileProblem.SEVERAL_JOURNALS, sheets=[each.sheet.name for each in fitting])
    if fitting:
        return fitting[0]
    if found:
        raise Problem(FileProblem.OTHER_REPORT, report=found[0].kind.value)
    raise Problem(FileProblem.NOT_A_JOURNAL)


def _kind(row: Row) -> FileKind | None:
    captions = {caption(cell) for cell in row}

    def has(*starts: str) -> bool:
        return any(each.startswith(starts) for each in captions)

    has_sides = {"дебет", "кредит"} <= captions
    if has("1cclientbankexchange"):
        return FileKind.BANK
    if sum(bool(_JOURNAL_COLUMN.fullmatch(each)) for each in captions) >= 2:
        return FileKind.JOURNAL
    if has("текущеесальдо") and has_sides:
        return FileKind.CARD
    if has("аналитикадт", "аналитикакт"):
        return FileKind.POSTINGS
    if has("сальдонаначало") and has("оборотызапериод", "оборотзапериод"):
        return FileKind.TRIAL_BALANCE
    if has("корсчет"):
        return FileKind.ANALYSIS
    if has("начальноесальдодт", "начсальдодеб"):
        return FileKind.TURNOVERS
    return FileKind.ACT if has_sides and {"дата", "документ"} <= captions and not has("сумма") else None
