"""The toolkit's replies, as rows in the form that OData gives them."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from executors.problems import Problem
from executors.problems.mcp import McpProblem
from executors.sources.mcp.toon import parse_table
from executors.sources.onec.base import Row
from executors.sources.onec.values import reference

ROW_LIMIT = 1000
"""The most that the toolkit allows. It drops further rows without a word."""

DETAIL_LENGTH = 300
_MASK = re.compile(r"\[[A-Z]+-\d{5}\]")  # what its anonymiser puts in place of a name
_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_SECTIONS = {"ДокументСсылка": "Document_", "СправочникСсылка": "Catalog_", "ПеречислениеСсылка": ""}


def decode_reply(text: str) -> list[Row]:
    """Takes either format. Anything but a whole table is a failure, never an empty or a shorter one."""
    try:
        envelope = json.loads(text, parse_float=Decimal, strict=False)
        if envelope["success"] is not True:
            error = str(envelope.get("error"))
            if "Timeout waiting for 1C" in error:
                raise Problem(McpProblem.TIMEOUT)
            raise Problem(McpProblem.REFUSED, detail=error[:DETAIL_LENGTH])
        data = envelope["data"]
        rows = parse_table(data) if isinstance(data, str) else data
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ValueError("not a table")
    except (ValueError, KeyError, TypeError) as error:
        raise Problem(McpProblem.MALFORMED, detail=repr(error)[:DETAIL_LENGTH]) from error
    if len(rows) >= ROW_LIMIT:
        raise Problem(McpProblem.CUT, limit=ROW_LIMIT)
    if _MASK.search(text):
        raise Problem(McpProblem.MASKED)
    return rows


def as_odata(row: Row, renamed: Mapping[str, str]) -> Row:
    """Every reference comes out as a composite field, a key with its type."""
    fields: Row = {}
    for column, value in row.items():
        name = renamed.get(column, column)
        if isinstance(value, dict) and value.get("_objectRef"):
            section, _, type_ = value["ТипОбъекта"].partition(".")
            fields[name] = value["УникальныйИдентификатор"]
            fields[f"{name}_Type"] = f"StandardODATA.{_SECTIONS.get(section, f'{section}_')}{type_}"
            if section == "ПеречислениеСсылка" and reference(fields, name):  # a VAT rate would be lost unnoticed
                raise Problem(McpProblem.MALFORMED, detail=value["ТипОбъекта"])
        else:
            fields[name] = _plain(value)
    return fields


def _plain(value: Any) -> Any:
    """The toolkit appends `Z` to the base's local time, and may give it alone for an empty date."""
    is_moment = isinstance(value, str) and (value == "Z" or _MOMENT.fullmatch(value))
    return value[:-1] if is_moment else value
