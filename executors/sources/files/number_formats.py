"""What an xlsx cell shows where that differs from its value.

1C writes the account 62.Р as the number 62 in the format `0".Р"`, and 001 as 1 in the format `000`. The fast reader
gives no formats, and the one that does is ten times slower, so the few that matter are picked out of the archive.
"""

import io
import re
from collections.abc import Iterable
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files.sheets import Sheet

_CODE_FORMAT = re.compile(r'(0+)((?:"[^"]*"|\\.)*)')


def shown_codes(sheet: Sheet, columns: Iterable[int]) -> dict[tuple[int, int], str]:
    """By row and column index, the whole numbers that their format pads with zeros or follows with a sub-account."""
    if sheet.archive is None:
        return {}
    try:
        with ZipFile(io.BytesIO(sheet.archive)) as archive:
            formats = _code_formats(archive) if "xl/styles.xml" in archive.namelist() else {}
            cells = archive.read(_sheet_path(archive, sheet.name)).decode() if formats else ""
    except (BadZipFile, KeyError, ParseError) as error:
        raise Problem(FileProblem.DAMAGED) from error
    shown = {}
    for column in columns:
        for cell in re.finditer(rf'<(?:\w+:)?c (?=[^>]*\br="{_letters(column)}(\d+)")[^>]*\bs="(\d+)"', cells):
            row, style = int(cell[1]) - 1, int(cell[2])
            if style in formats and row < len(sheet.rows) and isinstance(value := sheet.rows[row][column], int | float):
                width, suffix = formats[style]
                if value == int(value):
                    shown[row, column] = f"{int(value):0{width}}{suffix}"
    return shown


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
