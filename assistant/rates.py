"""Counting requests and login attempts in fixed windows. They are rows, so a restart forgets nothing."""

from datetime import timedelta
from math import ceil

from sqlalchemy import Connection, delete

from assistant import users
from assistant.db import upsert
from assistant.db.schema import counter


def wait_after(connection: Connection, key: str, limit: int, window: timedelta) -> int:
    """Counts one more. Returns the seconds to wait if that is over the limit, and otherwise 0."""
    now = users.now()
    connection.execute(delete(counter).where(counter.c.ends_at <= now))
    # A key may hold what was typed as a name, and people type passwords there.
    first = upsert(connection, counter).values(digest=users.digest(key), ends_at=now + window, hits=1)
    counted = first.on_conflict_do_update(index_elements=["digest"], set_={"hits": counter.c.hits + 1})
    row = connection.execute(counted.returning(counter.c.hits, counter.c.ends_at)).one()
    return ceil((row.ends_at - now).total_seconds()) if row.hits > limit else 0


def forget(connection: Connection, key: str) -> None:
    connection.execute(delete(counter).where(counter.c.digest == users.digest(key)))


def take_back(connection: Connection, key: str) -> None:
    connection.execute(counter.update().where(counter.c.digest == users.digest(key)).values(hits=counter.c.hits - 1))
