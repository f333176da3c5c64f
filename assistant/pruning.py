"""Deleting old turns and conversations. It is safe while serving."""

from datetime import datetime

from sqlalchemy import Connection, delete, select

from assistant.db.schema import conversation, feedback, message, turn


def prune_log(connection: Connection, before: datetime) -> int:
    old = turn.c.at < before
    connection.execute(delete(feedback).where(feedback.c.trace_id.in_(select(turn.c.trace_id).where(old))))
    return connection.execute(delete(turn).where(old)).rowcount


def prune_conversations(connection: Connection, before: datetime) -> int:
    old = conversation.c.updated_at < before
    connection.execute(delete(message).where(message.c.session_id.in_(select(conversation.c.session_id).where(old))))
    return connection.execute(delete(conversation).where(old)).rowcount
