"""The tables of a page saved from 1C as the rows of one sheet."""

import re
from html.parser import HTMLParser

from executors.sources.files.limits import check_table

_PADDING = re.compile(r"padding-left: *(\d+)", re.IGNORECASE)
_RULE = re.compile(r"\.([\w-]+)\s*\{([^{}]*)\}")
_WIDEST_SPAN = 256


class Tables(HTMLParser):
    """A merged cell holds its text in its first place and leaves the others blank, as in a spreadsheet."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self.indents: dict[tuple[int, int], int] = {}
        self._paddings: dict[str, int] = {}
        self._merged_until: dict[int, int] = {}  # by column, the last row that a cell above reaches
        self._cell: list[str] | None = None
        self._column = 0
        self.feed(page)
        self.close()
        self._end_cell()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "td", "th", "table"):
            self._end_cell()
        if tag == "table":
            self._merged_until.clear()
        elif tag == "tr":
            self.rows.append([])
            check_table(len(self.rows))
        elif tag in ("td", "th") and self.rows:
            self._start_cell({name: value or "" for name, value in attrs})
        elif self._cell is not None and (tag == "br" or (tag in ("p", "div") and "".join(self._cell).strip())):
            self._cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("tr", "td", "th", "table"):
            self._end_cell()

    def handle_data(self, data: str) -> None:
        if self._cell is not None:
            self._cell.append(re.sub(r"[\r\n\t]+", " ", data))
        elif self.lasttag == "style":
            rules = ((name, _PADDING.search(body)) for name, body in _RULE.findall(data))
            self._paddings.update((name, int(padding[1])) for name, padding in rules if padding)

    def _start_cell(self, attributes: dict[str, str]) -> None:
        row, index = self.rows[-1], len(self.rows) - 1
        while self._merged_until.get(len(row), -1) >= index:
            row.append("")
        self._cell, self._column = [], len(row)
        across, down = (_span(attributes.get(name, "")) for name in ("colspan", "rowspan"))
        row.extend([""] * across)
        check_table(len(self.rows), len(row))
        if down > 1:
            self._merged_until.update(dict.fromkeys(range(self._column, len(row)), index + down - 1))
        own = _PADDING.search(attributes.get("style", ""))
        if padding := int(own[1]) if own else self._paddings.get(attributes.get("class", ""), 0):
            self.indents[index, self._column] = padding

    def _end_cell(self) -> None:
        if self._cell is not None:
            self.rows[-1][self._column] = "".join(self._cell).strip(" ")
        self._cell = None


def _span(value: str) -> int:
    return min(max(int(value), 1), _WIDEST_SPAN) if re.fullmatch(r"[0-9]{1,9}", value) else 1
