"""The marks of findings that were called no mistake. They hold for everyone who asks about these books."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from assistant import clock
from assistant.db import upsert
from assistant.db.schema import dismissal

_MARKS = select(dismissal.c.mark)


def marks(connection: Connection) -> frozenset[str]:
    return frozenset(connection.scalars(_MARKS))


def made_by(connection: Connection, owner: str | None) -> set[str]:
    return set(connection.scalars(select(dismissal.c.mark).where(dismissal.c.owner == owner)))


def add(connection: Connection, added: Collection[str], owner: str | None) -> None:
    made = {"owner": owner, "at": clock.now()}
    adding = upsert(connection.dialect.name, dismissal).on_conflict_do_nothing()
    connection.execute(adding, [made | {"mark": one} for one in added])


def remove(connection: Connection, removed: Collection[str]) -> None:
    connection.execute(delete(dismissal).where(dismissal.c.mark.in_(removed)))
