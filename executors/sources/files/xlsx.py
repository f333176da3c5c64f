"""What an Excel cell shows where the fast reader gives something else.

1C writes the account 62.Р as the number 62 in the format `0".Р"`, and 001 as 1 in the format `000`. The fast reader
gives no formats, and gives a blank for a cell in error. The reader that does better is ten times slower, so the few
cells that matter are picked out of the archive.
"""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

import xlrd

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.limits import pieces
from executors.sources.files.sheets import Row, Sheet

_CODE_FORMAT = re.compile(r'(0+)((?:"[^"]*"|\\.)*)')
_ERROR = "#ЗНАЧ!"
_CELL = r'<(?:\w+:)?c (?=[^>]*\br="{column}(\d+)")'
_FAILED_CELL = r'(?:[^>]*\bt="e"|[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>))'


def restore_cells(sheet: Sheet, codes: Sequence[int], numbers: Sequence[int]) -> None:
    """Gives the `codes` columns their zeros and letters, and keeps errors in `numbers` from passing for blanks."""
    if sheet.binary is not None:
        _restore_xls(sheet, codes, numbers)
    if sheet.archive is None:
        return
    try:
        with ZipFile(io.BytesIO(sheet.archive)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                return
            formats = _code_formats(archive) if "xl/styles.xml" in archive.namelist() else {}
            for piece in pieces(archive, _sheet_path(archive, sheet.name)):
                cells = piece.decode()
                for row, column, cell in _found(sheet, cells, codes if formats else (), r'[^>]*\bs="(\d+)"'):
                    row[column] = _shown(row[column], formats.get(int(cell[2])))
                failed = [*codes, *numbers] if 't="e"' in cells or "</f>" in cells else ()
                for row, column, _ in _found(sheet, cells, failed, _FAILED_CELL):
                    row[column] = _ERROR
    except (BadZipFile, KeyError, ParseError, UnicodeDecodeError) as error:
        raise Problem(FileProblem.DAMAGED) from error


def _restore_xls(sheet: Sheet, codes: Sequence[int], numbers: Sequence[int]) -> None:
    try:
        book = xlrd.open_workbook(file_contents=sheet.binary, formatting_info=True, logfile=io.StringIO())
        own = book.sheet_by_name(sheet.name)
    except Exception as error:  # it raises whatever its parsing runs into
        raise Problem(FileProblem.DAMAGED) from error
    formats = [_code_format(getattr(book.format_map.get(each.format_key), "format_str", "")) for each in book.xf_list]
    for index, row in enumerate(sheet.rows[: own.nrows]):
        for column in (each for each in (*codes, *numbers) if each < own.ncols):
            if own.cell_type(index, column) == xlrd.XL_CELL_ERROR:
                row[column] = _ERROR
            elif column in codes:
                row[column] = _shown(row[column], formats[own.cell_xf_index(index, column)])


def _found(sheet: Sheet, cells: str, columns: Sequence[int], rest: str) -> Iterator[tuple[Row, int, re.Match[str]]]:
    for column in columns:
        for cell in re.finditer(_CELL.format(column=_letters(column)) + rest, cells):
            if int(cell[1]) <= len(sheet.rows):
                yield sheet.rows[int(cell[1]) - 1], column, cell


def _shown(value: Any, code_format: tuple[int, str] | None) -> Any:
    if code_format and isinstance(value, int | float) and value == int(value):
        return f"{int(value):0{code_format[0]}}{code_format[1]}"
    return value


def _code_format(number_format: str) -> tuple[int, str] | None:
    """The least number of digits, and the text after them."""
    match = _CODE_FORMAT.fullmatch(number_format.partition(";")[0])
    return (len(match[1]), re.sub(r'["\\]', "", match[2])) if match else None


def _code_formats(archive: ZipFile) -> dict[int, tuple[int, str]]:
    """By the style's index."""
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    return {
        index: own
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (own := _code_format(codes.get(style.get("numFmtId"), "")))
    }


def _sheet_path(archive: ZipFile, name: str) -> str:
    sheets = {each.get("name"): each for each in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")}
    relation = {key.rpartition("}")[2]: value for key, value in sheets[name].items()}["id"]
    targets = {
        each.get("Id"): each.get("Target", "") for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    return "xl/" + targets[relation].removeprefix("/xl/")


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
