"""How large a file may be. An archive is measured before it is opened as a table, which is what takes the memory."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from executors.problems import Problem
from executors.problems.files import FileProblem

MEGABYTE = 2**20
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_ROWS = 500_000
MAX_CELLS = 40_000_000  # rows by columns: the reader keeps a place for every blank cell too

_FILLED = rb'<(?:\w+:)?c r="%s"[^>]*(?<!/)>'
_FILLED_ROW = re.compile(_FILLED % rb"[A-Z]+(\d+)")
_FAR_COLUMN = re.compile(rb'<c r="([C-Z][A-Z]|[A-Z]{3})\d+"[^>]*(?<!/)>')
_TAIL = 100_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem(FileProblem.TOO_LARGE, megabytes=MAX_BYTES // MEGABYTE)


def check_table(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise Problem(FileProblem.TOO_MANY_ROWS, limit=MAX_ROWS)
    if rows * columns > MAX_CELLS:
        raise Problem(FileProblem.TOO_WIDE)


def check_archive(archive: ZipFile) -> None:
    if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Problem(FileProblem.TOO_LARGE_UNPACKED, megabytes=MAX_UNPACKED_BYTES // MEGABYTE)
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+", name):
            rows, columns = 0, 1
            for piece in pieces(archive, name):
                # Rows that are only formatted may run to the end of the sheet, and cost nothing.
                filled = _FILLED_ROW.findall(piece, max(0, len(piece) - _TAIL)) or _FILLED_ROW.findall(piece)
                rows = int(filled[-1]) if filled else rows
                columns = max([columns, *map(_column_number, set(_FAR_COLUMN.findall(piece)))])
                check_table(rows, columns)


def pieces(archive: ZipFile, name: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end between rows."""
    rest = b""
    with archive.open(name) as sheet:
        while block := sheet.read(4 * MEGABYTE):
            piece, end, rest = (rest + block).rpartition(b"row>")
            yield piece + end
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
