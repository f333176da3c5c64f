"""Work that a server does once, and that two thousand tests would otherwise do once each."""

import gc
import sqlite3
import ssl
from functools import partial
from threading import Lock

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache
from werkzeug.security import generate_password_hash

from assistant import gate, users
from executors.store import database

_GENERATIONS = (100_000, 100, 100)  # what outlives a test is mostly compiled SQL, and walking it frees nothing
_STATEMENTS = 4000


def pytest_configure():
    gc.set_threshold(*_GENERATIONS)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests live to the end, so no search for garbage need walk them


def pytest_unconfigure():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _copied_databases():
    """A new SQLite database is a copy of the first one that Alembic made."""
    migrate, templates, lock = database._migrate, {}, Lock()

    def copy_or_migrate(engine, scripts, version_table):
        if not database.is_sqlite(engine):
            return migrate(engine, scripts, version_table)
        with lock, engine.connect() as connection:
            is_new = not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar()
            connection.rollback()
            file = connection.connection.driver_connection
            if is_new and scripts in templates:
                return templates[scripts].backup(file)
            if is_new:
                migrate(engine, scripts, version_table)
                templates[scripts] = sqlite3.connect(":memory:", check_same_thread=False)
                return file.backup(templates[scripts])
        return migrate(engine, scripts, version_table)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_migrate", copy_or_migrate)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """No test's database has to outlive a power cut."""
    prepare = database._prepare_sqlite

    def unsynced(driver, record):
        prepare(driver, record)
        driver.execute("PRAGMA synchronous = OFF")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "_prepare_sqlite", unsynced)
        yield


class _Compiled(LRUCache):
    """SQLAlchemy's key begins with an engine's own dialect object, where the dialect's name is enough."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


@pytest.fixture(scope="session", autouse=True)
def _shared_statements():
    """What one test's engine has compiled, the next one's need not."""
    compiled = _Compiled(_STATEMENTS)

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        connection.execution_options(compiled_cache=compiled)


@pytest.fixture(scope="session", autouse=True)
def _cheap_secrets():
    """The real password hash is slow on purpose, and no test's server has a certificate that the system trusts."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (gate, users):
            patch.setattr(module, "generate_password_hash", partial(generate_password_hash, method="pbkdf2:sha256:1"))
        patch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
        yield
