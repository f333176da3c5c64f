"""Who is asking, whether they may, and what they may see."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from sqlalchemy import Engine
from werkzeug.security import check_password_hash, generate_password_hash

from assistant import rate_limits, users
from assistant.problems import Refusal, RefusalCode
from assistant.settings import Settings
from assistant.users import Kind, User
from executors.store import records
from executors.store.database import snapshot, writing
from executors.store.reader import EVERYTHING, Access, reading

_GUESSING_WINDOW = timedelta(minutes=15)
_WIDER = 10
"""So many times more wrong passwords stop an address whatever the name, and a name whatever the address."""


@dataclass(frozen=True)
class Asker:
    access: Access = EVERYTHING
    owner: str | None = None  # this and the name are None while there are no users
    name: str | None = None
    imports: bool = True


@dataclass(frozen=True)
class Gate:
    _settings: Settings
    _books: Engine
    _database: Engine

    def has_users(self) -> bool:
        with snapshot(self._database) as connection:
            return users.exist(connection)

    def admit(self, secret: str, kind: Kind) -> Asker:
        """Counts one request of the secret's bearer."""
        if not secret:
            raise Refusal(RefusalCode.UNAUTHORIZED)
        with snapshot(self._database) as connection:
            user = users.bearer_of(connection, secret, kind)
        if user is None:
            raise Refusal(RefusalCode.UNAUTHORIZED)
        limit = self._settings.max_requests_per_minute
        with writing(self._database) as connection:
            seconds = rate_limits.wait_after(connection, f"requests {user.id}", limit, timedelta(minutes=1))
        if seconds:
            raise Refusal(RefusalCode.TOO_MANY_REQUESTS, limit=limit, seconds=seconds)
        return Asker(self._access(user), user.id, user.name, user.imports)

    def log_in(self, name: str, password: str, address: str) -> str:
        """Returns the login's secret. An attempt is counted before it is judged, so parallel ones gain nothing."""
        limit, plain = self._settings.max_login_attempts, users.plain_name(name)
        own, wider = f"login {address} {plain}", (f"address {address}", f"name {plain}")
        with writing(self._database) as connection:
            seconds = rate_limits.wait_after(connection, own, limit, _GUESSING_WINDOW)
            for key in wider:  # a refused attempt counts no further, so that one computer cannot lock a user out
                seconds = seconds or rate_limits.wait_after(connection, key, limit * _WIDER, _GUESSING_WINDOW)
            found = users.with_password(connection, name)
        if seconds:
            raise Refusal(RefusalCode.TOO_MANY_LOGINS, seconds=seconds)
        is_right = check_password_hash(found[1] if found else _decoy(), password)
        with writing(self._database) as connection:
            # The password may have been changed while it was being checked.
            if not (is_right and found and found == users.with_password(connection, name)):
                raise Refusal(RefusalCode.WRONG_PASSWORD)
            rate_limits.forget(connection, own)
            for key in wider:
                rate_limits.take_back(connection, key)
            return users.issue(connection, found[0], Kind.LOGIN, timedelta(days=self._settings.login_days))

    def log_out(self, secret: str) -> None:
        with writing(self._database) as connection:
            users.end_login(connection, secret)

    def _access(self, user: User) -> Access:
        if user.organizations is None:
            return Access(payroll=user.payroll)
        with reading(self._books) as reader:
            firms = reader.catalog(records.Kind.ORGANIZATION)
        return Access(frozenset(row.id for row in firms if row.key in user.organizations), user.payroll)


@cache
def _decoy() -> str:
    """An unknown name takes as long to refuse as a wrong password."""
    return generate_password_hash("")
