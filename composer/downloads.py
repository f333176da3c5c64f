"""A whole answer as a file: xlsx with real numbers and dates, or csv as Russian Excel reads it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from composer import formats, prose
from composer.contracts import Block, Column, File, Table
from composer.parts import Part
from normalizer.contracts import FileFormat

Cell = Decimal | date | str | None
_MEDIA_TYPES = {
    FileFormat.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    FileFormat.CSV: "text/csv",
}
_NUMBER_FORMATS = {"money": "#,##0.00", "percent": "0.00", "date": "DD.MM.YYYY", "text": "@"}
_UNITS = {"money": "₽", "percent": "%"}
_FIGURE_COLUMNS = [Column(title="Показатель"), Column(title="Значение", type="number"), Column(title="Ед.")]
_NOT_IN_A_NAME = re.compile(r"""[\\/:*?"'<>|\[\]\x00-\x1f]+""")
_LONGEST_SHEET_NAME = 28  # of Excel's 31, so that namesakes can take a number
_LONGEST_FILE_NAME = 80
_WIDEST_COLUMN = 60


@dataclass(frozen=True)
class _Sheet:
    title: str
    notes: list[str]  # the scope, the answer in words, and whatever it warns of
    table: Table

    def heading(self) -> list[str]:
        units = ((column.title, _UNITS.get(column.type, "")) for column in self.table.columns)
        return [title if unit in title else f"{title}, {unit}" for title, unit in units]

    def rows(self) -> Iterator[list[Cell]]:
        for row in self.table.rows:
            yield [_typed(cell, column) for cell, column in zip(row, self.table.columns, strict=True)]


def download(parts: Sequence[Part], file_format: FileFormat) -> File | None:
    """None where the answer has neither a figure nor a table."""
    sheets = [sheet for part in parts for sheet in _sheets(part)]
    if not sheets:
        return None
    content = _xlsx(sheets) if file_format is FileFormat.XLSX else _csv(sheets)
    return File(f"{_name(sheets[0].title, _LONGEST_FILE_NAME)}.{file_format}", _MEDIA_TYPES[file_format], content)


def _sheets(part: Part) -> Iterator[_Sheet]:
    blocks, worded = part.worded.blocks, part.worded
    said = [*prose.unrepeated([worded.lead]), *part.notices, *prose.unrepeated(worded.details)]
    notes = [line for line in (blocks[0].scope if blocks else "", *said) if line]
    figures = [block for block in blocks if block.figure and not block.table]
    if figures:
        title = figures[0].title if len(figures) == 1 else "Показатели"
        yield _Sheet(title, notes, Table(columns=_FIGURE_COLUMNS, rows=[*map(_figure, figures)], total_rows=0))
    yield from (_Sheet(block.title, notes, block.table) for block in blocks if block.table)


def _figure(block: Block) -> list[str | None]:
    assert block.figure
    return [block.title, block.figure.value, block.figure.unit.replace("RUB", "₽")]


def _typed(cell: str | None, column: Column) -> Cell:
    if not cell or column.type == "text":
        return cell or None
    return date.fromisoformat(cell) if column.type == "date" else Decimal(cell)


def _name(title: str, longest: int) -> str:
    return " ".join(_NOT_IN_A_NAME.sub(" ", title).split())[:longest].strip(" .") or "Saldo"


def _xlsx(sheets: list[_Sheet]) -> bytes:
    from openpyxl import Workbook  # half a second that a turn does not need
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for sheet in sheets:
        page, columns = book.create_sheet(_name(sheet.title, _LONGEST_SHEET_NAME)), sheet.table.columns
        for place, column in enumerate(columns):
            longest = max((len(row[place] or "") for row in sheet.table.rows), default=0)
            width = min(max(longest + 6, min(len(column.title) + 6, 22)), _WIDEST_COLUMN)
            page.column_dimensions[get_column_letter(place + 1)].width = width
        head = len(sheet.notes) + 3
        page.auto_filter.ref = f"A{head}:{get_column_letter(len(columns))}{head + len(sheet.table.rows)}"
        page.append([_xlsx_cell(page, sheet.title, font=Font(bold=True, size=13))])
        for note in (*sheet.notes, None):
            page.append([_xlsx_cell(page, note)])
        wrapped = Alignment(wrap_text=True, vertical="top")
        page.append([_xlsx_cell(page, title, font=bold, alignment=wrapped) for title in sheet.heading()])
        for row in sheet.rows():
            cells = zip(row, columns, strict=True)
            page.append([_xlsx_cell(page, cell, number_format=_number_format(cell, column)) for cell, column in cells])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _number_format(cell: Cell, column: Column) -> str:
    decimals = len(str(cell).partition(".")[2])
    return _NUMBER_FORMATS.get(column.type) or f"#,##0.{'0' * decimals}".rstrip(".")


def _xlsx_cell(page: Any, value: Cell, **style: object) -> object:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    cell = WriteOnlyCell(page)
    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type = "s"  # or a name that begins with «=» would be a formula
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell


def _csv(sheets: list[_Sheet]) -> bytes:
    """The heading is the first line, as programs expect, so the title and the notes follow the table."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    for place, sheet in enumerate(sheets):
        notes = ([note] for note in (sheet.title, *sheet.notes))
        lines: list[Sequence[Cell]] = [*[[]] * bool(place), sheet.heading(), *sheet.rows(), [], *notes]
        writer.writerows([_csv_cell(cell) for cell in line] for line in lines)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: Cell) -> str:
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", ",")
    if isinstance(value, date):
        return formats.day(value)
    text = value or ""
    if re.fullmatch(r"\d[\d.,/:\- eE]*", text):
        return f'="{text}"'  # Excel would turn the account 01.09 into a date, and drop a number's zeros
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
