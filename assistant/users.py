"""Users and their rights, with the logins and API tokens that stand for them. No secret is stored as it is."""

import json
import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update
from werkzeug.security import generate_password_hash

from assistant import clock
from assistant.db.schema import credential, user
from executors.problems import Problem
from executors.problems.office import OfficeProblem

SHORTEST_PASSWORD = 8
LONGEST_NAME = 64

# Every request runs these, and building a statement takes longer than running it.
_ANYONE = select(user.c.id).limit(1)
_BEARER = (
    select(user)
    .join(credential, credential.c.owner == user.c.id)
    .where(credential.c.digest == bindparam("digest"), credential.c.kind == bindparam("kind"))
    .where(credential.c.expires_at.is_(None) | (credential.c.expires_at > bindparam("now")))
)


class Kind(StrEnum):
    LOGIN = "login"
    TOKEN = "token"


@dataclass(frozen=True)
class User:
    name: str
    # Names by the source's own keys, which outlive a rebuilt copy as ids do not. None is all organisations.
    organizations: dict[str, str] | None = None
    payroll: bool = True
    imports: bool = False
    # Owns the conversations, so that a later namesake with fewer rights inherits none.
    id: str = field(default_factory=lambda: secrets.token_hex(8))


def digest(secret: str) -> str:
    """Enough for long random secrets, which nobody can guess however fast the hash is."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def plain_name(name: str) -> str:
    return name.strip().casefold()


def exist(connection: Connection) -> bool:
    return connection.scalar(_ANYONE) is not None


def listed(connection: Connection) -> list[User]:
    return [_user(row) for row in connection.execute(select(user).order_by(user.c.name))]


def with_password(connection: Connection, name: str) -> tuple[User, str] | None:
    if not name.isprintable():
        return None
    row = connection.execute(select(user).where(user.c.name == plain_name(name))).first()
    return (_user(row), row.password_hash) if row else None


def named(connection: Connection, name: str) -> User:
    if (found := with_password(connection, name)) is None:
        raise Problem(OfficeProblem.NO_USER, name=name)
    return found[0]


def check_new_name(connection: Connection, name: str) -> None:
    if not (name.isprintable() and 0 < len(plain_name(name)) <= LONGEST_NAME):
        raise Problem(OfficeProblem.BAD_NAME, limit=LONGEST_NAME)
    if with_password(connection, name):
        raise Problem(OfficeProblem.NAME_TAKEN, name=name)


def add(connection: Connection, new: User, password: str) -> None:
    check_new_name(connection, new.name)
    stored = {"name": plain_name(new.name), "organizations": json.dumps(new.organizations)}
    connection.execute(insert(user), vars(new) | stored | {"password_hash": _hashed(password)})


def remove(connection: Connection, gone: User) -> None:
    revoke(connection, gone, *Kind)
    connection.execute(delete(user).where(user.c.id == gone.id))


def change_password(connection: Connection, own: User, password: str) -> None:
    connection.execute(update(user).where(user.c.id == own.id).values(password_hash=_hashed(password)))
    revoke(connection, own, Kind.LOGIN)


def issue(connection: Connection, own: User, kind: Kind, lasts: timedelta | None = None) -> str:
    secret = f"saldo_{secrets.token_urlsafe(32)}"
    connection.execute(delete(credential).where(credential.c.expires_at <= clock.now()))
    expires_at = clock.now() + lasts if lasts else None
    connection.execute(insert(credential).values(digest=digest(secret), owner=own.id, kind=kind, expires_at=expires_at))
    return secret


def bearer_of(connection: Connection, secret: str, kind: Kind) -> User | None:
    row = connection.execute(_BEARER, {"digest": digest(secret), "kind": kind, "now": clock.now()}).first()
    return _user(row) if row else None


def end_login(connection: Connection, secret: str) -> None:
    connection.execute(delete(credential).where(credential.c.digest == digest(secret), credential.c.kind == Kind.LOGIN))


def revoke(connection: Connection, own: User, *kinds: Kind) -> None:
    connection.execute(delete(credential).where(credential.c.owner == own.id, credential.c.kind.in_(kinds)))


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise Problem(OfficeProblem.SHORT_PASSWORD, least=SHORTEST_PASSWORD)
    return generate_password_hash(password)


def _user(row: Row[Any]) -> User:
    return User(row.name, json.loads(row.organizations), row.payroll, row.imports, row.id)
