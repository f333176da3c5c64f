"""Checking a request before its turn begins."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from assistant.contracts import Feedback, Request
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings

Body = TypeVar("Body", bound=BaseModel)


def read_request(given: bytes | Mapping[str, Any], settings: Settings) -> Request:
    """Takes a JSON body or its fields, and raises a Refusal that names the first fault."""
    try:
        request = Request.model_validate_json(given) if isinstance(given, bytes) else Request.model_validate(given)
    except ValidationError as error:
        raise _refusal(error) from error
    if len(request.message or "") > settings.max_message_chars:
        raise Refusal(RefusalCode.MESSAGE_TOO_LONG, limit=settings.max_message_chars)
    return request


def read_feedback(body: bytes) -> Feedback:
    return read_body(Feedback, body)


def read_body(model: type[Body], body: bytes) -> Body:
    try:
        return model.model_validate_json(body)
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
