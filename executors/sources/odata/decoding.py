"""The bodies of 1C's answers."""

import json
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.onec.base import Row

_DETAIL_LENGTH = 300


class Refusal(NamedTuple):
    code: str  # 1C's own; empty when the answer is the web server's
    message: str


def _parse(body: bytes) -> Any:
    return json.loads(body, parse_float=Decimal, strict=False)  # 1C leaves control characters in text as they are


def _whole(body: bytes, address: str) -> Any:
    try:
        return _parse(body)
    except ValueError as error:
        if body.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"{", b""):
            raise Problem(OnecProblem.CUT_OFF) from error
        raise Problem(OnecProblem.NOT_JSON, address=address) from error


def decode_object(body: bytes, name: str, address: str) -> Row:
    parsed = _whole(body, address)
    if not isinstance(parsed, dict) or "Ref_Key" not in parsed:
        raise Problem(OnecProblem.MALFORMED, name=name, detail=decode_refusal(body).message or "Ref_Key")
    return parsed


def decode_rows(body: bytes, name: str, address: str) -> list[Row]:
    """Anything but a whole list is a failure: a login page taken for an empty list would erase the copy."""
    parsed = _whole(body, address)
    rows = parsed.get("value") if isinstance(parsed, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Problem(OnecProblem.MALFORMED, name=name, detail=decode_refusal(body).message or "value")
    if "odata.nextLink" in parsed:  # 1C never pages by itself, so a gateway has cut the list
        raise Problem(OnecProblem.MALFORMED, name=name, detail="odata.nextLink")
    return rows


def decode_refusal(body: bytes) -> Refusal:
    """1C words an error as OData's JSON or as the platform's own; an HTML page tells nothing."""
    with suppress(ValueError, KeyError, TypeError):
        parsed = _parse(body)
        if "exception" in parsed:
            return Refusal("", str(parsed["exception"]["descr"])[:_DETAIL_LENGTH])
        error = parsed["odata.error"]
        return Refusal(str(error["code"]), str(error["message"]["value"])[:_DETAIL_LENGTH])
    return Refusal("", "")
