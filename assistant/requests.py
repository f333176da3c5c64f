"""Checking a request before its turn begins."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from assistant.contracts import Request
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings

Body = TypeVar("Body", bound=BaseModel)


def read_request(given: bytes | Mapping[str, Any], settings: Settings) -> Request:
    request = read_body(Request, given)
    if len(request.message or "") > settings.max_message_chars:
        raise Refusal(RefusalCode.MESSAGE_TOO_LONG, limit=settings.max_message_chars)
    return request


def read_body(model: type[Body], given: bytes | Mapping[str, Any]) -> Body:
    """Takes a JSON body or its fields, and raises a Refusal that names the first fault."""
    try:
        return model.model_validate_json(given) if isinstance(given, bytes) else model.model_validate(given)
    except ValidationError as error:
        raise _refusal(error) from error


def _refusal(error: ValidationError) -> Refusal:
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"]))[:200]
    if not field:
        return Refusal(RefusalCode.NO_MESSAGE if fault["type"] == "value_error" else RefusalCode.MALFORMED_JSON)
    if fault["type"] == "string_too_long":
        return Refusal(RefusalCode.FIELD_TOO_LONG, field=field, limit=fault["ctx"]["max_length"])
    return Refusal(RefusalCode.INVALID_FIELD, field=field)
