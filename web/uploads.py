"""The one route for files. Nothing waits on the server for a confirmation: the file is sent again with it."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, request

from assistant.contracts import Request
from assistant.problems import Refusal, RefusalCode
from assistant.requests import read_request
from assistant.service import Assistant
from assistant.uploads import MAX_BYTES, Choice, Outcome, Step
from web.auth import asker
from web.bodies import EVENTS, JSON, event

_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\b)', re.IGNORECASE)
_LONGEST_NAME = 100


def create_uploads(assistant: Assistant) -> Blueprint:
    uploads = Blueprint("uploads", __name__)

    @uploads.post("/api/files")
    def upload() -> Response:
        if request.mimetype != "application/octet-stream":  # a form on another site cannot send this type
            raise Refusal(RefusalCode.NOT_A_FILE)
        if (request.content_length or 0) > MAX_BYTES:
            raise Refusal(RefusalCode.FILE_TOO_LARGE, limit=MAX_BYTES)
        request.max_content_length = MAX_BYTES
        organization = request.args.get("organization", "")[: 2 * _LONGEST_NAME]
        who, choice = asker(), Choice(organization=organization or None, is_new="is_new" in request.args)
        with ExitStack() as cleaning:
            path = _saved(Path(cleaning.enter_context(TemporaryDirectory(prefix="saldo-"))))
            if (revision := request.args.get("revision", type=int)) is not None:
                steps = assistant.uploads.load(path, who, choice, revision)
                response = Response(_events(steps), mimetype=EVENTS)
                response.call_on_close(cleaning.pop_all().close)
                return response
            outcome = assistant.uploads.offer(path, who, choice) or assistant.reconcile(
                path, _question(path, assistant), who.access, who.owner
            )
            return Response(outcome.model_dump_json(), mimetype=JSON)

    return uploads


def _saved(folder: Path) -> Path:
    """Under its own name, as far as every file system takes it, since replies and `saldo sources` show that."""
    path = folder / (_NOT_IN_NAMES.sub("_", request.args.get("name", "")[-60:]).strip(". ") or "file")
    with path.open("wb") as file:
        copyfileobj(request.stream, file)
    return path


def _question(path: Path, assistant: Assistant) -> Request:
    """What stands for the file in the conversation."""
    given = {name: request.args.get(name) or None for name in ("session_id", "message_id", "business_context")}
    return read_request(json.dumps(given | {"message": path.name}).encode(), assistant.settings)


def _events(steps: Iterator[Step | Outcome]) -> Iterator[str]:
    for step in steps:
        yield event("step" if isinstance(step, Step) else "outcome", step.model_dump_json())
