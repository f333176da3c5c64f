"""A spreadsheet, a page or a delimited text as rows of bare values."""

import csv
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from executors.problems import Problem
from executors.problems.files import FileProblem
from executors.sources.files import limits
from executors.sources.files.html import Tables

Row = list[Any]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {b"%PDF": "pdf", b"MOXCEL": "mxl"}
_DELIMITERS = ";\t,|"
# Commas abound in names and sums, so the delimiter is the one that follows the words of a header.
_AFTER_CAPTION = re.compile(rf"\b(?:дата|периода?|документ|дебет|кредит|сумма|сч[её]т|дт|кт)[\" ]*([{_DELIMITERS}])")
_ODS_CODE = re.compile(  # the bytes are capital Cyrillic letters
    rb'office:value-type="float" office:value="\d{1,3}"([^>]*><text:p>(?:0\d\d?|\d\d\.(?:\xd0[\x81-\xaf])+)</text:p>)'
)


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    archive: bytes | None = None  # of an xlsx or an ods, which holds the cells' formats
    binary: bytes | None = None  # of an xls, likewise
    indents: dict[tuple[int, int], int] = field(default_factory=dict)  # of a page: left padding by row and column


def read_sheets(path: Path) -> list[Sheet]:
    """The format is told by the content, never by the name. A bank statement is one column of its lines."""
    try:
        limits.check_size(path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise Problem(FileProblem.UNREADABLE) from error
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Problem(FileProblem.OTHER_FORMAT, format=name)
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _workbook(data)
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1251", "cp866"], threshold=1.0).best()
    if best is None:
        raise Problem(FileProblem.DAMAGED)
    text = str(best)
    del data, best
    start = text[:100_000].lstrip("\ufeff \t\r\n").casefold()
    if start.startswith("1cclientbankexchange"):
        return [Sheet("", _kept([line] for line in re.split(r"\r\n|\r|\n", text)))]
    if start.startswith("<"):
        page = Tables(text)
        width = max(map(len, page.rows), default=0)
        return [Sheet("", _kept(row + [""] * (width - len(row)) for row in page.rows), indents=page.indents)]
    return [Sheet("", _delimited(text, _AFTER_CAPTION.findall(start)))]


def _workbook(data: bytes) -> list[Sheet]:
    archive, binary = (data, None) if data.startswith(_ZIP) else (None, data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_checked(data) if archive else data))
        return [Sheet(name, _kept(_rows(book.get_sheet_by_name(name))), archive, binary) for name in book.sheet_names]
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Problem(FileProblem.DAMAGED) from error


def _checked(data: bytes) -> bytes:
    """An archive within the limits. In an ods, a number that is shown as an account (08, 62.Р) becomes that text."""
    with ZipFile(io.BytesIO(data)) as archive:
        limits.check_archive(archive)
        if "content.xml" not in archive.namelist():
            return data
        with ZipFile(copy := io.BytesIO(), "w") as rewritten:
            for name in archive.namelist():
                rewritten.writestr(name, _ODS_CODE.sub(rb'office:value-type="string"\1', archive.read(name)))
        return copy.getvalue()


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        margin = [""] * sheet.start[1]
        yield from (margin + row for row in sheet.iter_rows()) if margin else sheet.iter_rows()


def _delimited(text: str, met: list[str]) -> list[Row]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text))
    reader = csv.reader(lines, delimiter=max(_DELIMITERS, key=met.count))
    try:
        return _kept(reader)
    except csv.Error as error:
        raise Problem(FileProblem.BROKEN_ROW if met else FileProblem.NOT_A_JOURNAL, row=reader.line_num) from error


def _kept(rows: Iterable[Row]) -> list[Row]:
    """Names repeat from row to row, so one copy of each is kept."""
    texts: dict[str, str] = {}
    kept = []
    for row in rows:
        kept.append([texts.setdefault(cell, cell) if cell and type(cell) is str else cell for cell in row])
        limits.check_table(len(kept))
    return kept
