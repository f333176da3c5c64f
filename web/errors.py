"""Every failure as JSON with its HTTP status, in one place."""

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from assistant.problems import Refusal, RefusalCode
from assistant.wording import refusal_text

_STATUSES = {
    RefusalCode.UNAUTHORIZED: 401,
    RefusalCode.WRONG_PASSWORD: 401,
    RefusalCode.NO_USERS: 403,
    RefusalCode.FOREIGN_HOST: 403,
    RefusalCode.FOREIGN_ORIGIN: 403,
    RefusalCode.NOT_FOUND: 404,
    RefusalCode.NO_CONVERSATION: 404,
    RefusalCode.NO_FINDING: 404,
    RefusalCode.UNKNOWN_TURN: 404,
    RefusalCode.METHOD_NOT_ALLOWED: 405,
    RefusalCode.MESSAGE_TOO_LONG: 413,
    RefusalCode.REQUEST_TOO_LARGE: 413,
    RefusalCode.UNSUPPORTED_MEDIA_TYPE: 415,
    RefusalCode.TOO_MANY_LOGINS: 429,
    RefusalCode.TOO_MANY_REQUESTS: 429,
    RefusalCode.NO_TABLE: 422,
    RefusalCode.NOT_ANSWERED: 422,
    RefusalCode.TOO_MANY_ROWS: 422,
    RefusalCode.NOT_A_FILE: 415,
    RefusalCode.FILE_TOO_LARGE: 413,
    RefusalCode.NO_IMPORTS: 403,
    RefusalCode.NO_DEMO_IMPORTS: 403,
    RefusalCode.INTERNAL: 500,
}
_FLASKS_OWN = {404: RefusalCode.NOT_FOUND, 405: RefusalCode.METHOD_NOT_ALLOWED, 500: RefusalCode.INTERNAL}


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _http_error)


def _refused(refusal: Refusal) -> Response:
    response = jsonify(ok=False, error={"code": refusal.code, "message": refusal_text(refusal.code, refusal.params)})
    return with_status(response, refusal)


def with_status(response: Response, refusal: Refusal) -> Response:
    response.status_code = _STATUSES.get(RefusalCode(refusal.code), 400)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if response.status_code == 429:
        response.retry_after = refusal.params["seconds"]
    return response


def _http_error(error: HTTPException) -> Response:
    if error.code == 413:
        return _refused(Refusal(RefusalCode.REQUEST_TOO_LARGE, limit=request.max_content_length))
    response = _refused(Refusal(_FLASKS_OWN.get(error.code or 400, RefusalCode.BAD_REQUEST)))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
