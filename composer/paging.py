"""One page of a table, sorted over all of its rows."""

import re
from decimal import Decimal

from composer import explore
from composer.contracts import Block, Column, Sorting, Table
from composer.parts import Part
from composer.wording.findings.rows import SEVERITIES
from executors.contracts import PAGE_ROWS, RetrievalResult

_BY_GRAVITY = [*reversed(SEVERITIES.values())]


def page(part: Part, result: RetrievalResult, place: int, offset: int, sorting: Sorting | None) -> Block | None:
    """None if the answer has no such table, or no such column to sort by."""
    block = next(iter(part.worded.blocks[place:]), None)
    if not (block and block.table and part.asked):
        return None
    table, items = block.table, explore.items_behind(block.table, place, result)
    if sorting and sorting.column not in (column.title for column in table.columns):
        return None
    order = _sorted(table, sorting) if sorting else list(range(len(table.rows)))
    chosen = order[offset : offset + PAGE_ROWS]
    table.rows, table.offset = [table.rows[at] for at in chosen], offset
    explore.annotate(table, [items[at] for at in chosen if items], part.asked, result)
    return block


def _sorted(table: Table, sorting: Sorting) -> list[int]:
    """Blank cells go last in either direction."""
    at, column = next(each for each in enumerate(table.columns) if each[1].title == sorting.column)
    cells = {place: _key(cell, column, place) for place, row in enumerate(table.rows) if (cell := row[at])}
    blank = [place for place in range(len(table.rows)) if place not in cells]
    return sorted(cells, key=cells.__getitem__, reverse=sorting.descending) + blank


def _key(cell: str, column: Column, place: int) -> tuple[Decimal | str, ...]:
    if column.role == "sequence":
        return (Decimal(place),)
    if column.role == "severity":
        return (Decimal(_BY_GRAVITY.index(cell)),)
    if column.type in ("money", "number", "percent"):
        return (Decimal(cell),)
    # Numbers inside text count as numbers: «№ 9» comes before «№ 10».
    pieces = re.split(r"(\d+)", cell.lower().replace("ё", "е"))
    return tuple(Decimal(piece) if at % 2 else piece for at, piece in enumerate(pieces))
