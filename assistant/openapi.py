"""The API's description, from its models. Run `python -m assistant.openapi` in a checkout to write it anew."""

import json
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, create_model
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from assistant import contracts
from assistant.conversations import History, Listing
from assistant.problems import RefusalCode
from assistant.uploads import Outcome
from composer.contracts import Block
from composer.home import Home, Waiting

PAGE = Path(__file__).parent.parent / "docs" / "openapi.json"
_JSON = "application/json"
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Done(BaseModel):
    ok: Literal[True]


class Health(Done):
    has_books: bool


class Rows(Done):
    block: Block


class Suggestions(Done):
    suggestions: list[contracts.Suggestion]


class Error(BaseModel):
    code: RefusalCode
    message: str


class Refused(BaseModel):
    ok: Literal[False]
    error: Error


def _done(model: type[BaseModel]) -> type[BaseModel]:
    return create_model(f"{model.__name__}Done", __base__=(model, Done))


class Operation(NamedTuple):
    method: str
    path: str
    summary: str
    gives: type[BaseModel] | None = Done
    takes: type[BaseModel] | None = None
    other_types: tuple[str, ...] = ()
    argument: tuple[str, str] | None = None  # of the query string, and its type


_CONTEXT = ("business_context", "string")
_ONE_CONVERSATION = "/api/conversations/{session_id}"
OPERATIONS = (
    Operation("get", "/health", "Whether Saldo is up and has books", Health),
    Operation(
        "post",
        "/api/assistant/message",
        "One turn. As an event stream: `stage` events, then one `response`",
        contracts.Response,
        contracts.Request,
        ("text/event-stream",),
    ),
    Operation("post", "/api/assistant/feedback", "Rate one of your own answers", takes=contracts.Feedback),
    Operation("post", "/api/assistant/rows", "Another page or order of a table", Rows, contracts.RowsRequest),
    Operation(
        "post", "/api/assistant/download", "Whole results", None, contracts.DownloadRequest, (_SPREADSHEET, "text/csv")
    ),
    Operation("post", "/api/assistant/suggestions", "Completions", Suggestions, contracts.SuggestionsRequest),
    Operation(
        "post",
        "/api/files",
        "The body is a file, as application/octet-stream. Tells what importing it would replace; repeated with that "
        "`revision` (and `organization`, `is_new`), imports it: `step` events, then one `outcome`. "
        "An ОСВ, a statement or an act gets the response of a turn instead",
        Outcome,
        other_types=("text/event-stream",),
        argument=("name", "string"),
    ),
    Operation("get", "/api/home", "The first screen's figures", _done(Home), argument=_CONTEXT),
    Operation("get", "/api/findings", "The most urgent findings, and the dismissed", _done(Waiting), argument=_CONTEXT),
    Operation("put", "/api/dismissals/{key}", "Dismiss a finding"),
    Operation("delete", "/api/dismissals/{key}", "Bring a finding back"),
    Operation("delete", "/api/dismissals/lapsed", "Forget your dismissals that match nothing today"),
    Operation("get", "/api/conversations", "Your conversations", _done(Listing), argument=("offset", "integer")),
    Operation(
        "get", _ONE_CONVERSATION, "A conversation's latest turns", _done(History), argument=("before", "integer")
    ),
    Operation("delete", _ONE_CONVERSATION, "Delete a conversation"),
)


def description() -> dict[str, Any]:
    used: list[tuple[type[BaseModel], JsonSchemaMode]] = [(Refused, "serialization")]
    used += [(each.takes, "validation") for each in OPERATIONS if each.takes]
    used += [(each.gives, "serialization") for each in OPERATIONS if each.gives]
    refs, schemas = models_json_schema(used, ref_template="#/components/schemas/{model}")
    refused = {"description": "Refused", "content": {_JSON: {"schema": refs[Refused, "serialization"]}}}
    paths: dict[str, dict[str, Any]] = {}
    for each in OPERATIONS:
        content: dict[str, Any] = {_JSON: {"schema": refs[each.gives, "serialization"]}} if each.gives else {}
        done = {"description": "Done", "content": content | {type_: {} for type_ in each.other_types}}
        told: dict[str, Any] = {"summary": each.summary, "parameters": _parameters(each)}
        if each.takes:
            told["requestBody"] = {"required": True, "content": {_JSON: {"schema": refs[each.takes, "validation"]}}}
        if each.gives is Health:
            told["security"] = []
        paths.setdefault(each.path, {})[each.method] = told | {"responses": {"200": done, "default": refused}}
    token = {"type": "http", "scheme": "bearer", "description": "From `saldo user token`; needed once there are users"}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Saldo", "version": version("saldo-assistant")},
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": {"token": token}},
    }


def _parameters(operation: Operation) -> list[dict[str, Any]]:
    named = [(name, "string", "path") for name in re.findall(r"{(\w+)}", operation.path)]
    named += [(*operation.argument, "query")] if operation.argument else []
    return [
        {"name": name, "in": place, "required": place == "path", "schema": {"type": type_}}
        for name, type_, place in named
    ]


if __name__ == "__main__":
    PAGE.write_text(json.dumps(description(), ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n")
