"""The JSON API."""

import json
from collections import deque
from collections.abc import Iterator

from flask import Blueprint, Response, jsonify, request

from assistant import contracts
from assistant.problems import Refusal, RefusalCode
from assistant.requests import read_feedback, read_request
from assistant.service import Assistant
from assistant.wording import TURN_STAGES
from web.auth import asker

_JSON, _EVENTS = "application/json", "text/event-stream"


def create_api(assistant: Assistant) -> Blueprint:
    api = Blueprint("api", __name__)

    @api.get("/health")
    def health() -> Response:
        return jsonify(ok=True, has_books=assistant.holdings() is not None)

    @api.post("/api/assistant/message")
    def message() -> Response:
        asked = read_request(_json_body(), assistant.settings)
        who = asker()
        if request.accept_mimetypes.best_match([_JSON, _EVENTS]) == _EVENTS:
            return Response(_events(assistant.stream(asked, who.access, who.owner)), mimetype=_EVENTS)
        return Response(assistant.answer(asked, who.access, who.owner).model_dump_json(), mimetype=_JSON)

    @api.post("/api/assistant/feedback")
    def feedback() -> Response:
        assistant.rate(read_feedback(_json_body()), asker().owner)
        return jsonify(ok=True)

    return api


def _json_body() -> bytes:
    if not request.is_json:  # a form on another site cannot send this type without asking first
        raise Refusal(RefusalCode.UNSUPPORTED_MEDIA_TYPE)
    return request.get_data()


def _events(turn: Iterator[contracts.Stage | contracts.Response]) -> Iterator[str]:
    try:
        for event in turn:
            if isinstance(event, contracts.Stage):
                stage = json.dumps({"stage": event, "label": TURN_STAGES[event]}, ensure_ascii=False)
                yield f"event: stage\ndata: {stage}\n\n"
            else:
                yield f"event: response\ndata: {event.model_dump_json()}\n\n"
    finally:
        deque(turn, maxlen=0)  # if the client has gone, the turn still ends and is logged, and its retry finds it
