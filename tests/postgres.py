"""The tests' PostgreSQL, which `.ci/postgres` starts, and the switch that moves every other test onto it.

With `--postgres`, whatever would open a SQLite file of Saldo's gets a schema instead: one for each folder, shared by
the books and the assistant's tables as in real use. A test of the files themselves is marked `sqlite_files`.
"""

import os
from functools import cache
from itertools import count
from pathlib import Path
from weakref import WeakSet

import pytest
from sqlalchemy import Engine, create_engine, event, make_url

from assistant.db import open_database
from executors.store import database

# Its order is not that of code points, and its case is not ASCII's: no answer may depend on either.
_RUSSIAN = "TEMPLATE template0 ENCODING UTF8 LOCALE_PROVIDER icu ICU_LOCALE 'ru-RU'"
_connect = database.connect
_numbers = count()


@cache
def server():
    """A database of this process's own, so that the workers of pytest-xdist never meet."""
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("needs a PostgreSQL server: run under .ci/postgres")
    name = f"saldo_{os.getpid()}_{os.urandom(4).hex()}"
    with create_engine(url, isolation_level="AUTOCOMMIT").connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} {_RUSSIAN}")
    return create_engine(make_url(url).set(database=name), isolation_level="AUTOCOMMIT")


def execute(sql):
    with server().connect() as connection:
        connection.exec_driver_sql(sql)


def empty_schema():
    """Its name, and a URL for which it is all the database."""
    name = f"s{next(_numbers)}"
    execute(f"CREATE SCHEMA {name}")
    url = server().url.update_query_dict({"options": f"-csearch_path={name}"})
    return name, url.render_as_string(hide_password=False)


@cache
def _scripts():
    """SQL that makes Saldo's tables, as its migrations did, and SQL that empties them: both far faster than Alembic."""
    ran, (_, url) = [], empty_schema()

    def note(_connection, _cursor, statement, *_):
        ran.append(statement.strip())

    event.listen(Engine, "before_cursor_execute", note)
    for open_ in (database.open_books, open_database):
        open_(url).dispose()
    event.remove(Engine, "before_cursor_execute", note)
    tables = [statement.split()[2] for statement in reversed(ran) if statement.startswith("CREATE TABLE")]
    making = [statement for statement in ran if statement.startswith(("CREATE", "ALTER", "DROP"))]
    versions = [statement for statement in ran if statement.startswith(("INSERT", "UPDATE"))]
    return ";".join(making + versions), ";".join([f"DELETE FROM {table}" for table in tables] + versions)


class _Schema:
    def __init__(self):
        self._name, self.url = empty_schema()
        execute(f"SET search_path = {self._name}; {_scripts()[0]}")

    def empty(self):
        execute(f"SET search_path = {self._name}; {_scripts()[1]}")


class Schemas:
    def __init__(self):
        self._by_folder, self._free, self._engines = {}, [], WeakSet()

    def connect(self, url, *name):
        if (file := database.parse_url(url)).get_backend_name() == "sqlite":
            url = self._of(Path(file.database).parent).url
        self._engines.add(engine := _connect(url, *name))
        return engine

    def release(self, tmp_path=None):
        """Takes back the schemas of a finished test, and of folders that are gone."""
        if tmp_path:
            for engine in list(self._engines):
                engine.dispose()
        for folder in list(self._by_folder):
            if not folder.exists() or (tmp_path and folder.is_relative_to(tmp_path)):
                self._free.append(self._by_folder.pop(folder))
                self._free[-1].empty()

    def _of(self, folder):
        if folder not in self._by_folder:
            self.release()
            self._by_folder[folder] = self._free.pop() if self._free else _Schema()
        return self._by_folder[folder]


def uses_files():
    return database.connect is _connect


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep Saldo's data in PostgreSQL; see .ci/postgres")


def pytest_configure(config):
    config.addinivalue_line("markers", "sqlite_files: is about SQLite's files, and uses them even with --postgres")


@pytest.fixture(scope="session", autouse=True)
def schemas(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        held = Schemas()
        if pytestconfig.getoption("--postgres"):
            patch.setattr(database, "connect", held.connect)
        yield held


@pytest.fixture(autouse=True)
def _released(schemas, request, tmp_path, monkeypatch):
    if request.node.get_closest_marker("sqlite_files"):
        monkeypatch.setattr(database, "connect", _connect)
    yield
    schemas.release(tmp_path)


@pytest.fixture
def postgres_url():
    """An empty database."""
    return empty_schema()[1]
