"""Opening a database so that its transactions mean what they say, and bringing it to the current format."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, column, create_engine, event, inspect, make_url, select, table
from sqlalchemy.exc import DatabaseError, OperationalError

from executors.problems import Problem
from executors.problems.store import StoreProblem

BUSY_SECONDS = 30
_CACHE_KILOBYTES = 8000  # of each connection


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def parse_url(url: str | URL) -> URL:
    """However PostgreSQL is spelled in it, the driver is psycopg."""
    parsed = make_url(url)
    is_postgres = parsed.get_backend_name() in ("postgres", "postgresql")
    return parsed.set(drivername="postgresql+psycopg") if is_postgres else parsed


def is_sqlite(database: Engine | Connection) -> bool:
    return database.dialect.name == "sqlite"


def connect(url: str | URL, name: str = "books") -> Engine:
    """The books and the assistant's tables may share a PostgreSQL database: `name` says whose write lock to take."""
    # Every server thread may hold a connection, so the pool has no ceiling of its own.
    options: dict[str, Any] = {"max_overflow": -1, "query_cache_size": 3000, "execution_options": {"lock": name}}
    if (url := parse_url(url)).get_backend_name() != "sqlite":
        from executors.store import postgres

        return postgres.create(url, **options)
    # The connection used last has the statements and pages that the next turn wants.
    arguments = {"cached_statements": 400, "timeout": BUSY_SECONDS}
    engine = create_engine(url, pool_use_lifo=True, connect_args=arguments, **options)
    if name == "books":
        event.listen(engine, "connect", _size_for_books)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _size_for_books(driver: Any, _record: Any) -> None:
    # Finding a page in the log takes longer the more pages it has, and a first load puts all the books there.
    driver.execute("PRAGMA page_size = 16384")
    # With the usual 2 MB, one answer reads the same pages again and again, and sorts in a file.
    driver.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")


def _prepare_sqlite(driver: Any, _record: Any) -> None:
    driver.isolation_level = None  # the driver would begin only before a write, and reads would share no snapshot
    driver.execute("PRAGMA journal_mode = WAL")
    driver.execute("PRAGMA journal_size_limit = 64000000")  # or the log would keep that size
    driver.execute("PRAGMA synchronous = NORMAL")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")


@contextmanager
def disposing(engine: Engine) -> Iterator[Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def snapshot(engine: Engine) -> Iterator[Connection]:
    """A connection whose reads all see the database as it was at the first of them."""
    with engine.connect() as connection:
        if not is_sqlite(engine):
            connection.execution_options(isolation_level="REPEATABLE READ")
        with connection.begin():
            yield connection


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """One transaction that holds the write lock from its start. A full disk or a lock time-out becomes a Problem."""
    try:
        with engine.connect().execution_options(writes=True) as connection, connection.begin():
            if not is_sqlite(engine):
                from executors.store import postgres

                postgres.lock(connection, connection.get_execution_options()["lock"], BUSY_SECONDS)
            yield connection
    except OperationalError as error:
        raise _unavailable(engine, error) from error


@contextmanager
def alone(engine: Engine, job: str, wait_seconds: float, busy: Problem) -> Iterator[None]:
    """One at a time among the machines that share a PostgreSQL database. Does nothing on SQLite, which has one."""
    if is_sqlite(engine):
        yield
        return
    from executors.store import postgres

    with ExitStack() as held:
        try:
            connection = held.enter_context(engine.connect())
            held.callback(connection.invalidate)  # closing it frees the lock, even if the server has gone meanwhile
            postgres.lock(connection, job, wait_seconds)
        except OperationalError as error:
            raise busy if postgres.is_taken(error) else _unavailable(engine, error) from error
        yield


def analyze(connection: Connection, *tables: Table) -> None:
    """Tells the planner what the tables now hold. PostgreSQL's needs it before it reads what was just written."""
    for each in tables:
        connection.exec_driver_sql(f"ANALYZE {connection.dialect.identifier_preparer.format_table(each)}")


def _unavailable(engine: Engine, error: DatabaseError) -> Problem:
    code = StoreProblem.UNAVAILABLE if is_sqlite(engine) else StoreProblem.SERVER_UNAVAILABLE
    return Problem(code, detail=str(error.orig).partition("\n")[0])


def open_migrated(url: str | URL, name: str, scripts: Path) -> Engine:
    engine = connect(url, name)
    try:
        _migrate(engine, scripts, f"{name}_version")
    except DatabaseError as error:
        raise _unavailable(engine, error) from error
    return engine


def _migrate(engine: Engine, scripts: Path, version_table: str) -> None:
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
    with snapshot(engine) as connection:
        if not inspect(connection).has_table(version_table):
            return None
        revision: str | None = connection.scalar(select(column("version_num")).select_from(table(version_table)))
        return revision


def open_books(url: str | URL) -> Engine:
    return open_migrated(url, "books", Path(__file__).parent / "migrations")
