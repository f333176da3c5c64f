"""What people said of answers. Like the turn log, it is only added to: a turn's latest word is the one that counts."""

from datetime import UTC
from typing import Any

from sqlalchemy import Connection, insert, select

from assistant import clock
from assistant.contracts import Feedback
from assistant.db.schema import feedback, turn
from assistant.problems import Refusal, RefusalCode


def add(connection: Connection, given: Feedback, owner: str | None) -> None:
    if connection.scalar(select(turn.c.id).where(turn.c.trace_id == given.trace_id, turn.c.owner == owner)) is None:
        raise Refusal(RefusalCode.UNKNOWN_TURN)
    connection.execute(insert(feedback), given.model_dump() | {"at": clock.now()})


def by_turn(connection: Connection) -> dict[str, list[dict[str, Any]]]:
    """Oldest first."""
    given: dict[str, list[dict[str, Any]]] = {}
    for row in connection.execute(select(feedback).order_by(feedback.c.id)):
        at = row.at.replace(tzinfo=UTC).isoformat()
        given.setdefault(row.trace_id, []).append({"at": at, "rating": row.rating, "reason": row.reason})
    return given
