"""JSON in a request, and server-sent events in a response."""

from flask import request

from assistant.problems import Refusal, RefusalCode

JSON, EVENTS = "application/json", "text/event-stream"


def json_body() -> bytes:
    if not request.is_json:  # a form on another site cannot send this type without asking first
        raise Refusal(RefusalCode.UNSUPPORTED_MEDIA_TYPE)
    return request.get_data()


def event(name: str, data: str) -> str:
    return f"event: {name}\ndata: {data}\n\n"
