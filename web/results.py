"""The routes that go on from an answer: its further rows, its file, and suggestions for the next question."""

from io import BytesIO

from flask import Blueprint, Response, jsonify, request, send_file

from assistant.contracts import DownloadRequest, RowsRequest, SuggestionsRequest
from assistant.problems import Refusal, RefusalCode
from assistant.requests import Body, read_body
from assistant.service import Assistant
from web.auth import asker


def create_results(assistant: Assistant) -> Blueprint:
    results = Blueprint("results", __name__, url_prefix="/api/assistant")

    @results.post("/rows")
    def rows() -> Response:
        with assistant.whole(asker().access) as whole:
            return jsonify(ok=True, block=whole.rows(_body(RowsRequest)).model_dump(mode="json"))

    @results.post("/download")
    def download() -> Response:
        with assistant.whole(asker().access) as whole:
            file = whole.download(_body(DownloadRequest))
        response = send_file(BytesIO(file.content), file.media_type, as_attachment=True, download_name=file.name)
        response.headers["Cache-Control"] = "no-store"
        return response

    @results.post("/suggestions")  # not GET: what is being typed must stay out of proxies' logs
    def suggestions() -> Response:
        found = assistant.suggestions(_body(SuggestionsRequest).text, asker().access)
        return jsonify(ok=True, suggestions=[each.model_dump() for each in found])

    return results


def _body(model: type[Body]) -> Body:
    if not request.is_json:
        raise Refusal(RefusalCode.UNSUPPORTED_MEDIA_TYPE)
    return read_body(model, request.get_data())
