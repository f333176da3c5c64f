"""The routes that go on from an answer: its further rows, its file, and suggestions for the next question."""

from io import BytesIO

from flask import Blueprint, Response, jsonify, send_file

from assistant.contracts import DownloadRequest, RowsRequest, SuggestionsRequest
from assistant.requests import read_body
from assistant.service import Assistant
from web.auth import asker
from web.bodies import json_body


def create_results(assistant: Assistant) -> Blueprint:
    results = Blueprint("results", __name__, url_prefix="/api/assistant")

    @results.post("/rows")
    def rows() -> Response:
        with assistant.full_results(asker().access) as full:
            return jsonify(ok=True, block=full.rows(read_body(RowsRequest, json_body())).model_dump(mode="json"))

    @results.post("/download")
    def download() -> Response:
        with assistant.full_results(asker().access) as full:
            file = full.download(read_body(DownloadRequest, json_body()))
        response = send_file(BytesIO(file.content), file.media_type, as_attachment=True, download_name=file.name)
        response.headers["Cache-Control"] = "no-store"
        return response

    @results.post("/suggestions")  # not GET: what is being typed must stay out of proxies' logs
    def suggestions() -> Response:
        found = assistant.suggestions(read_body(SuggestionsRequest, json_body()).text, asker().access)
        return jsonify(ok=True, suggestions=[each.model_dump() for each in found])

    return results
