"""Opening a database so that its transactions mean what they say, and bringing it to the current format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, column, create_engine, event, inspect, select, table
from sqlalchemy.exc import DatabaseError, OperationalError

from executors.problems import Problem
from executors.problems.store import StoreProblem

BUSY_SECONDS = 30


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def connect(url: str | URL) -> Engine:
    # Every server thread may hold a connection, so the pool has no ceiling of its own.
    engine = create_engine(url, max_overflow=-1, query_cache_size=3000)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    return engine


def _prepare_sqlite(driver: Any, _record: Any) -> None:
    driver.isolation_level = None  # the driver would begin only before a write, and reads would share no snapshot
    driver.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    driver.execute("PRAGMA journal_mode = WAL")
    driver.execute("PRAGMA synchronous = NORMAL")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection whose reads all see the database as it was at the first of them."""
    with engine.connect() as connection:
        if engine.dialect.name != "sqlite":
            connection.execution_options(isolation_level="REPEATABLE READ")
        with connection.begin():
            yield connection


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """One transaction that holds the write lock from its start. A full disk or a lock time-out becomes a Problem."""
    try:
        with engine.connect().execution_options(writes=True) as connection, connection.begin():
            yield connection
    except OperationalError as error:
        raise Problem(StoreProblem.UNAVAILABLE, detail=str(error.orig)) from error


def migrate(engine: Engine, scripts: Path, version_table: str) -> None:
    """Runs the Alembic migrations in `scripts`, whose files are named `<revision>_<what>.py` and sort in order."""
    revisions = sorted(path.name.partition("_")[0] for path in (scripts / "versions").glob("[0-9]*.py"))
    current = _revision(engine, version_table)
    if current == revisions[-1]:
        return
    if current is not None and current not in revisions:
        raise Problem(StoreProblem.NEWER_FORMAT)
    # Alembic takes a third of a second to import, and almost every start needs none of it.
    from alembic import command
    from alembic.config import Config

    with writing(engine) as connection:
        config = Config(attributes={"connection": connection, "version_table": version_table})
        config.set_main_option("script_location", str(scripts).replace("%", "%%"))
        command.upgrade(config, "head")


def _revision(engine: Engine, version_table: str) -> str | None:
    try:
        with snapshot(engine) as connection:
            if not inspect(connection).has_table(version_table):
                return None
            revision: str | None = connection.scalar(select(column("version_num")).select_from(table(version_table)))
            return revision
    except DatabaseError as error:
        raise Problem(StoreProblem.UNAVAILABLE, detail=str(error.orig)) from error


def open_books(url: str | URL) -> Engine:
    engine = connect(url)
    migrate(engine, Path(__file__).parent / "migrations", "books_version")
    return engine
