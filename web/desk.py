"""The routes of the page's shell: the first screen, dismissals and past conversations."""

import re
from collections.abc import Callable

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel

from assistant.contracts import MOST_HINT_CHARS
from assistant.desk import Desk
from assistant.problems import Refusal, RefusalCode


def create_desk_api(desk: Callable[[], Desk]) -> Blueprint:
    """`desk` gives the desk of whoever made the current request."""
    api = Blueprint("desk", __name__, url_prefix="/api")

    @api.get("/home")
    def home() -> Response:
        return _json(desk().home(_context()))

    @api.get("/findings")
    def findings() -> Response:
        return _json(desk().waiting(_context()))

    @api.put("/dismissals/<key>")
    def dismiss(key: str) -> Response:
        desk().dismiss(key)
        return jsonify(ok=True)

    @api.delete("/dismissals/<key>")
    def bring_back(key: str) -> Response:
        desk().bring_back(key)
        return jsonify(ok=True)

    @api.delete("/dismissals/lapsed")
    def forget_lapsed() -> Response:
        desk().forget_lapsed()
        return jsonify(ok=True)

    @api.get("/conversations")
    def conversations() -> Response:
        return _json(desk().conversations(_number("offset") or 0))

    @api.get("/conversations/<path:session_id>")
    def history(session_id: str) -> Response:
        return _json(desk().history(session_id, _number("before")))

    @api.delete("/conversations/<path:session_id>")
    def delete(session_id: str) -> Response:
        desk().delete(session_id)
        return jsonify(ok=True)

    return api


def _json(model: BaseModel) -> Response:
    return jsonify(ok=True, **model.model_dump(mode="json"))


def _context() -> str:
    given = request.args.get("business_context", "")
    if len(given) > MOST_HINT_CHARS:
        raise Refusal(RefusalCode.FIELD_TOO_LONG, field="business_context", limit=MOST_HINT_CHARS)
    return given


def _number(name: str) -> int | None:
    given = request.args.get(name)
    if given is not None and not re.fullmatch("[0-9]{1,9}", given):
        raise Refusal(RefusalCode.INVALID_FIELD, field=name)
    return None if given is None else int(given)
