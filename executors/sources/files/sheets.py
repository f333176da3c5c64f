"""A spreadsheet or a delimited text as rows of bare values."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineWorkbook

from executors.problems import Problem
from executors.problems.files import FileProblem

Row = list[Any]

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {b"%PDF": "pdf", b"MOXCEL": "mxl"}
_DELIMITERS = ";\t,|"


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]
    archive: bytes | None = None  # of an xlsx, which holds the cells' number formats


def read_sheets(path: Path) -> list[Sheet]:
    """The format is told by the content, never by the name."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Problem(FileProblem.UNREADABLE) from error
    for signature, name in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Problem(FileProblem.OTHER_FORMAT, format=name)
    return _workbook(data) if data.startswith((_ZIP, _OLD_EXCEL)) else [Sheet("", _delimited(data))]


def _workbook(data: bytes) -> list[Sheet]:
    archive = data if data.startswith(_ZIP) else None
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Sheet(name, book.get_sheet_by_name(name).to_python(skip_empty_area=False), archive)
            for name in book.sheet_names
        ]
    except CalamineError as error:
        raise Problem(FileProblem.DAMAGED) from error


def _delimited(data: bytes) -> list[Row]:
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1251", "cp866"], threshold=1.0).best()
    if decoded is None:
        raise Problem(FileProblem.DAMAGED)
    text = str(decoded)
    if text.lstrip().startswith("<"):
        raise Problem(FileProblem.OTHER_FORMAT, format="html")
    # Commas abound in names and sums, so the delimiter is taken from the header, which has neither.
    header = next((line for line in text[:100_000].casefold().splitlines() if "субконто" in line), "")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(_DELIMITERS, key=header.count))
    rows: list[Row] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise Problem(FileProblem.BROKEN_ROW if header else FileProblem.NOT_A_JOURNAL, row=len(rows) + 1) from error
    return rows
