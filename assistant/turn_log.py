"""The turn log: one record a turn, failed ones included. Records are added and never changed."""

import json
from collections.abc import Iterator
from datetime import UTC
from typing import Any

from pydantic_core import to_json, to_jsonable_python
from sqlalchemy import Connection, insert, select

from assistant import feedback
from assistant.db.schema import turn
from assistant.trace import Retrieval, Trace
from executors.problems import Problem

Record = dict[str, Any]
_APPENDING = insert(turn)


def append(connection: Connection, trace: Trace, rows: int) -> None:
    """Every list inside a result is cut to `rows` entries, and the record's `cut` says which and from how many."""
    cut: dict[str, int] = {}
    results = {
        "retrieval_results_raw": [_plain(_raw(each)) for each in trace.retrievals],
        "retrieval_results_normalized": [_plain(each.result) for each in trace.retrievals],
    }
    for name, listed in results.items():
        for index, result in enumerate(listed):
            _shorten(result, rows, f"{name}.{index}", cut)
    record = {
        "trace_id": trace.trace_id,
        "at": trace.at.replace(tzinfo=UTC),
        "session_id": trace.session_id,
        "message_id": trace.message_id,
        "user_message": trace.request.message,
        **trace.request.model_dump(include={"query", "mode", "period_hint", "business_context"}),
        "today": trace.context and trace.context.today,
        "state": trace.context and trace.context.state,
        "normalizer_output": trace.understanding,
        "words_revision": trace.words_revision,
        "model_calls": trace.model_calls,
        "execution_plan": trace.steps,
        "retrieval_calls": [_call(each) for each in trace.retrievals],
        **results,
        "cut": {"limit": rows, "lengths": cut},
        "assistant_reply": trace.reply.text,
        "reply_type": trace.reply.reply_type,
        "timings": trace.timings,
        "tracebacks": trace.tracebacks,
    }
    text = to_json(record, serialize_unknown=True).decode()
    keys = {"trace_id": trace.trace_id, "session_id": trace.session_id, "at": trace.at, "owner": trace.owner}
    connection.execute(_APPENDING, keys | {"record": text})


def find(connection: Connection, trace_id: str) -> Record | None:
    text = connection.scalar(select(turn.c.record).where(turn.c.trace_id == trace_id))
    return None if text is None else _read(text, feedback.by_turn(connection))


def records(connection: Connection, session_id: str | None = None, last: int | None = None) -> Iterator[Record]:
    """Oldest first."""
    chosen = select(turn.c.id).order_by(turn.c.id.desc()).limit(last)
    if session_id is not None:
        chosen = chosen.where(turn.c.session_id == session_id)
    listed = select(turn.c.record).where(turn.c.id.in_(chosen)).order_by(turn.c.id)
    given = feedback.by_turn(connection)
    return (_read(text, given) for text in connection.scalars(listed.execution_options(yield_per=100)))


def _read(text: str, given: dict[str, list[Record]]) -> Record:
    record: Record = json.loads(text)
    return record | {"feedback": given.get(record["trace_id"], [])}


def _call(retrieval: Retrieval) -> Record:
    named = retrieval.result.model_dump(include={"fragment_id", "route"})
    return named | {"query": retrieval.query, "milliseconds": retrieval.milliseconds}


def _raw(retrieval: Retrieval) -> object:
    raw = retrieval.raw
    return {"problem": raw.code, "params": raw.params} if isinstance(raw, Problem) else raw


def _plain(value: object) -> Any:
    return to_jsonable_python(value, serialize_unknown=True)


def _shorten(value: dict[str, Any] | list[Any], rows: int, path: str, cut: dict[str, int]) -> None:
    if isinstance(value, list) and len(value) > rows:
        cut[path] = len(value)
        del value[rows:]
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        if each and type(each) in (dict, list):
            _shorten(each, rows, f"{path}.{key}", cut)
