"""Counting requests and login attempts in fixed windows. They are rows, so a restart forgets nothing."""

from datetime import timedelta
from functools import cache
from math import ceil

from sqlalchemy import Connection, Executable, bindparam, delete

from assistant import clock, users
from assistant.db import upsert
from assistant.db.schema import counter

_EXPIRING = delete(counter).where(counter.c.ends_at <= bindparam("now"))


def wait_after(connection: Connection, key: str, limit: int, window: timedelta) -> int:
    """Counts one more. Returns the seconds to wait if that is over the limit, and otherwise 0."""
    now = clock.now()
    connection.execute(_EXPIRING, {"now": now})
    # A key may hold what was typed as a name, and people type passwords there.
    first = {"digest": users.digest(key), "ends_at": now + window, "hits": 1}
    row = connection.execute(_counting(connection.dialect.name), first).one()
    return ceil((row.ends_at - now).total_seconds()) if row.hits > limit else 0


def forget(connection: Connection, key: str) -> None:
    connection.execute(delete(counter).where(counter.c.digest == users.digest(key)))


def take_back(connection: Connection, key: str) -> None:
    connection.execute(counter.update().where(counter.c.digest == users.digest(key)).values(hits=counter.c.hits - 1))


@cache
def _counting(dialect: str) -> Executable:
    one_more = {"hits": counter.c.hits + 1}
    counted = upsert(dialect, counter).on_conflict_do_update(index_elements=["digest"], set_=one_more)
    return counted.returning(counter.c.hits, counter.c.ends_at)
