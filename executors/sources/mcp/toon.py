"""The toolkit's default reply format: a TOON table, whose cells may be inline objects. TOON libraries reject those."""

import json
import re
from decimal import Decimal
from typing import Any

from executors.sources.onec.base import Row

_HEADER = re.compile(r"\[(\d+)\](?:\{(.*)\})?:\s*")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_CELL = re.compile(rf' *({_QUOTED}|\{{(?:{_QUOTED}|[^"{{}}])*\}}|[^,"{{}}]*) *(,|\Z)')
_PAIR = re.compile(rf' *({_QUOTED}|[^:"]+): *({_QUOTED}|[^,"]*) *(,|\Z)')
_LITERAL = re.compile(r"null|true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def parse_table(text: str) -> list[Row]:
    """Raises ValueError unless the table has exactly the rows and columns that its header promises."""
    first, *lines = re.split(r"\r?\n", text.rstrip("\r\n"))
    header = _HEADER.fullmatch(first)
    if header is None or int(header[1]) != len(lines):
        raise ValueError("not a whole table")
    columns = _cells(header[2] or "")
    return [dict(zip(columns, _cells(line), strict=True)) for line in lines]


def _cells(line: str) -> list[Any]:
    return [_value(found[1]) for found in _pieces(_CELL, line)]


def _pieces(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    pieces: list[re.Match[str]] = []
    while not pieces or pieces[-1][0].endswith(","):
        if (found := pattern.match(text, pieces[-1].end() if pieces else 0)) is None:
            raise ValueError("a broken cell")
        pieces.append(found)
    return pieces


def _value(token: str) -> Any:
    """A bare token that is no JSON literal is text, as `0000-000001` and keys are."""
    token = token.strip()
    if token.startswith("{"):
        return {_value(found[1]): _value(found[2]) for found in _pieces(_PAIR, token[1:-1])}
    if token.startswith('"') or _LITERAL.fullmatch(token):
        return json.loads(token, parse_float=Decimal, strict=False)
    return token
