"""What each conversation remembers, and the answer that each of its messages got."""

from datetime import datetime

from pydantic import ValidationError
from sqlalchemy import Connection, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from assistant.contracts import Request, Response
from assistant.db.schema import conversation, message
from normalizer.contracts import State


def state_of(connection: Connection, session_id: str) -> State:
    stored = connection.scalar(select(conversation.c.state).where(conversation.c.session_id == session_id))
    try:
        return State.model_validate_json(stored or "{}")
    except ValidationError:  # written by a version with other measures; a follow-up is then asked to be more exact
        return State()


def first_answer(connection: Connection, session_id: str, message_id: str) -> Response | None:
    this = (message.c.session_id == session_id, message.c.message_id == message_id)
    stored = connection.scalar(select(message.c.response).where(*this))
    return None if stored is None else Response.model_validate_json(stored)


def hold(connection: Connection, session_id: str, at: datetime) -> None:
    """Starts the conversation if it is new, and keeps other writers out of it until the transaction ends."""
    upsert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    started = upsert(conversation).values(session_id=session_id, updated_at=at, state="{}")
    connection.execute(started.on_conflict_do_update(index_elements=["session_id"], set_={"updated_at": at}))


def add(connection: Connection, request: Request, response: Response, state: State | None) -> None:
    """With no `state`, the conversation remembers what it did before."""
    texts = {"request": request.model_dump_json(exclude_defaults=True), "response": response.model_dump_json()}
    connection.execute(insert(message), {"session_id": response.session_id, "message_id": response.message_id} | texts)
    if state is not None:
        this = conversation.c.session_id == response.session_id
        connection.execute(update(conversation).where(this).values(state=state.model_dump_json()))
