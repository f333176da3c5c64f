"""What each conversation remembers, and the answer that each of its messages got."""

from datetime import UTC, datetime
from functools import cache

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, update

from assistant.contracts import Feedback, Request, Response
from assistant.db import upsert
from assistant.db.schema import conversation, feedback, message
from assistant.problems import Refusal, RefusalCode
from assistant.trace import Trace
from normalizer.contracts import State

LISTED_AT_ONCE = 30
TURNS_AT_ONCE = 10
_TITLE_CHARS = 120
_SEPARATOR = "\x1f"  # no session id may hold it

# Every turn runs these, and building a statement takes longer than running it.
_THIS = conversation.c.session_id == bindparam("key")
_STATE = select(conversation.c.state).where(_THIS)
_REMEMBERING = update(conversation).where(_THIS)
_ADDING = insert(message)
_ANSWER = select(message.c.response).where(
    message.c.session_id == bindparam("key"), message.c.message_id == bindparam("message_id")
)


class Entry(BaseModel, defer_build=True):
    session_id: str
    title: str
    updated_at: datetime


class Listing(BaseModel, defer_build=True):
    conversations: list[Entry]  # the latest first
    has_more: bool


class PastTurn(BaseModel, defer_build=True):
    request: Request
    response: Response
    feedback: Feedback | None


class History(BaseModel, defer_build=True):
    turns: list[PastTurn]  # the oldest first
    before: int | None  # asks for the turns before these, if there are any


def _key(owner: str | None, session_id: str) -> str:
    """Each owner's session ids are their own: the same one from another starts another conversation."""
    return session_id if owner is None else f"{owner}{_SEPARATOR}{session_id}"


def state_of(connection: Connection, trace: Trace) -> State:
    stored = connection.scalar(_STATE, {"key": _key(trace.owner, trace.session_id)})
    try:
        return State.model_validate_json(stored or "{}")
    except ValidationError:  # written by a version with other measures; a follow-up is then asked to be more exact
        return State()


def first_answer(connection: Connection, trace: Trace) -> Response | None:
    stored = connection.scalar(_ANSWER, {"key": _key(trace.owner, trace.session_id), "message_id": trace.message_id})
    return None if stored is None else Response.model_validate_json(stored)


def hold(connection: Connection, trace: Trace) -> None:
    """Starts the conversation if it is new, and keeps other writers out of it until the transaction ends."""
    opening = (trace.request.message or "").replace("\0", " ").split() or trace.reply.text.split()
    key = _key(trace.owner, trace.session_id)
    own = {"session_id": key, "owner": trace.owner, "title": " ".join(opening)[:_TITLE_CHARS]}
    connection.execute(_holding(connection.dialect.name), own | {"updated_at": trace.at, "state": "{}"})


@cache
def _holding(dialect: str) -> Executable:
    new = upsert(dialect, conversation)
    return new.on_conflict_do_update(index_elements=["session_id"], set_={"updated_at": new.excluded.updated_at})


def add(connection: Connection, trace: Trace, response: Response) -> None:
    """With no state in the trace, the conversation remembers what it did before."""
    request, state, key = trace.request, trace.state, _key(trace.owner, trace.session_id)
    texts = {"request": request.model_dump_json(exclude_defaults=True), "response": response.as_json}
    connection.execute(_ADDING, {"session_id": key, "message_id": response.message_id} | texts)
    if state is not None:
        connection.execute(_REMEMBERING, {"key": key, "state": state.model_dump_json()})


def listing(connection: Connection, owner: str | None, offset: int) -> Listing:
    shown = select(*conversation.c["session_id", "title", "updated_at"]).where(conversation.c.owner == owner)
    latest = shown.order_by(conversation.c.updated_at.desc(), conversation.c.session_id)
    entries = [
        Entry(
            session_id=row.session_id.rpartition(_SEPARATOR)[2],
            title=row.title,
            updated_at=row.updated_at.replace(tzinfo=UTC),
        )
        for row in connection.execute(latest.offset(offset).limit(LISTED_AT_ONCE + 1))
    ]
    return Listing(conversations=entries[:LISTED_AT_ONCE], has_more=len(entries) > LISTED_AT_ONCE)


def history(connection: Connection, owner: str | None, session_id: str, before: int | None) -> History:
    """Each reply as it was given then."""
    key = _own_key(connection, owner, session_id)
    latest = select(message).where(message.c.session_id == key).order_by(message.c.id.desc())
    if before is not None:
        latest = latest.where(message.c.id < before)
    rows = connection.execute(latest.limit(TURNS_AT_ONCE + 1)).all()
    page = rows[:TURNS_AT_ONCE][::-1]
    responses = [Response.model_validate_json(row.response) for row in page]
    said = select(feedback).where(feedback.c.trace_id.in_([each.debug.trace_id for each in responses]))
    last_said = {
        row.trace_id: Feedback.model_validate(row, from_attributes=True)
        for row in connection.execute(said.order_by(feedback.c.id))
    }
    turns = [
        PastTurn(
            request=Request.model_validate_json(row.request),
            response=response,
            feedback=last_said.get(response.debug.trace_id),
        )
        for row, response in zip(page, responses, strict=True)
    ]
    return History(turns=turns, before=page[0].id if len(rows) > TURNS_AT_ONCE else None)


def remove(connection: Connection, owner: str | None, session_id: str) -> None:
    """Its turns stay in the turn log."""
    key = _own_key(connection, owner, session_id)
    for table in (message, conversation):
        connection.execute(delete(table).where(table.c.session_id == key))


def _own_key(connection: Connection, owner: str | None, session_id: str) -> str:
    """Another's conversation looks the same as none."""
    own = select(conversation.c.session_id).where(
        conversation.c.session_id == _key(owner, session_id), conversation.c.owner == owner
    )
    if (key := connection.scalar(own)) is None:
        raise Refusal(RefusalCode.NO_CONVERSATION)
    return str(key)
