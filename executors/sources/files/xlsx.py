"""What an xlsx cell shows where the fast reader gives something else.

1C writes the account 62.Р as the number 62 in the format `0".Р"`, and 001 as 1 in the format `000`. The fast reader
gives no formats, and gives a blank for a cell in error. The reader that does better is ten times slower, so the few
cells that matter are picked out of the archive.
"""

import io
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.sheets import Row, Sheet

_CODE_FORMAT = re.compile(r'(0+)((?:"[^"]*"|\\.)*)')
_CELL = r'<(?:\w+:)?c (?=[^>]*\br="{column}(\d+)")'
_FAILED = re.compile(r't="e"|</f><v ?/>|</f><v></v>|</f></c>')
_FAILED_CELL = r'(?:[^>]*\bt="e"|[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>|</c>))'


def restore_cells(sheet: Sheet, codes: Sequence[int], numbers: Sequence[int]) -> None:
    """Gives the `codes` columns their zeros and letters, and keeps errors in `numbers` from passing for blanks."""
    if sheet.archive is None:
        return
    try:
        with ZipFile(io.BytesIO(sheet.archive)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                return
            formats = _code_formats(archive) if "xl/styles.xml" in archive.namelist() else {}
            cells = archive.read(_sheet_path(archive, sheet.name)).decode()
    except (BadZipFile, KeyError, ParseError, UnicodeDecodeError) as error:
        raise Problem(FileProblem.DAMAGED) from error

    def found(columns: Sequence[int], rest: str) -> Iterator[tuple[Row, int, re.Match[str]]]:
        for column in columns:
            for cell in re.finditer(_CELL.format(column=_letters(column)) + rest, cells):
                if int(cell[1]) <= len(sheet.rows):
                    yield sheet.rows[int(cell[1]) - 1], column, cell

    for row, column, cell in found(codes if formats else (), r'[^>]*\bs="(\d+)"'):
        if int(cell[2]) in formats and isinstance(value := row[column], int | float) and value == int(value):
            width, suffix = formats[int(cell[2])]
            row[column] = f"{int(value):0{width}}{suffix}"
    for row, column, _ in found([*codes, *numbers] if _FAILED.search(cells) else (), _FAILED_CELL):
        row[column] = "#ЗНАЧ!"


def _code_formats(archive: ZipFile) -> dict[int, tuple[int, str]]:
    """By the style's index: the least number of digits, and the text after them."""
    styles = fromstring(archive.read("xl/styles.xml"))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    return {
        index: (len(match[1]), re.sub(r'["\\]', "", match[2]))
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (match := _CODE_FORMAT.fullmatch(codes.get(style.get("numFmtId"), "").partition(";")[0]))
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
