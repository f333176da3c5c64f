"""A block's table as aligned lines, for a terminal."""

from datetime import date
from decimal import Decimal

from composer import formats
from composer.contracts import Table
from composer.wording.commands import rows_shown

_NUMBERS = {"money": formats.money, "percent": formats.percent, "number": formats.number}


def table_lines(table: Table) -> list[str]:
    kinds = [column.type for column in table.columns]
    grid = [[column.title for column in table.columns], *([*map(_cell, kinds, row)] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    grid.insert(1, ["-" * width for width in widths])
    lines = ["  ".join(map(_padded, kinds, row, widths)).rstrip() for row in grid]
    if table.total_rows > len(table.rows):
        lines.append(rows_shown(len(table.rows), table.total_rows))
    return lines


def _cell(kind: str, value: str | None) -> str:
    if not value:
        return ""
    if kind in _NUMBERS:
        return _NUMBERS[kind](Decimal(value))
    return formats.day(date.fromisoformat(value)) if kind == "date" else " ".join(value.split())


def _padded(kind: str, text: str, width: int) -> str:
    return text.rjust(width) if kind in _NUMBERS else text.ljust(width)
