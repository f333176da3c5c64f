"""The routes of a turn and of its rating, and the health check."""

import json
from collections import deque
from collections.abc import Iterator

from flask import Blueprint, Response, jsonify, request

from assistant import contracts
from assistant.requests import read_body, read_request
from assistant.service import Assistant
from assistant.wording import TURN_STAGES
from web.auth import asker
from web.bodies import EVENTS, JSON, event, json_body


def create_api(assistant: Assistant) -> Blueprint:
    api = Blueprint("api", __name__)

    @api.get("/health")
    def health() -> Response:
        return jsonify(ok=True, has_books=assistant.holdings() is not None)

    @api.post("/api/assistant/message")
    def message() -> Response:
        asked = read_request(json_body(), assistant.settings)
        who = asker()
        if request.accept_mimetypes.best_match([JSON, EVENTS]) == EVENTS:
            return Response(_events(assistant.stream(asked, who.access, who.owner)), mimetype=EVENTS)
        return Response(assistant.answer(asked, who.access, who.owner).as_json, mimetype=JSON)

    @api.post("/api/assistant/feedback")
    def feedback() -> Response:
        assistant.rate(read_body(contracts.Feedback, json_body()), asker().owner)
        return jsonify(ok=True)

    return api


def _events(turn: Iterator[contracts.Stage | contracts.Response]) -> Iterator[str]:
    try:
        for each in turn:
            if isinstance(each, contracts.Stage):
                yield event("stage", json.dumps({"stage": each, "label": TURN_STAGES[each]}, ensure_ascii=False))
            else:
                yield event("response", each.as_json)
    finally:
        deque(turn, maxlen=0)  # if the client has gone, the turn still ends and is logged, and its retry finds it
