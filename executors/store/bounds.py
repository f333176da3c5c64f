"""How long one read of the books may run, and how many rows it may bring."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any

from sqlalchemy import Connection, Engine, Executable, Row
from sqlalchemy.exc import OperationalError

from executors.problems import Problem
from executors.problems.store import StoreProblem

_STEPS_BETWEEN_LOOKS = 100_000  # of SQLite's virtual machine: a few milliseconds


def bound(engine: Engine, seconds: float, rows: int) -> None:
    """Holds for every reader of this engine."""
    engine.update_execution_options(most_seconds=seconds, most_rows=rows)


def fetch(connection: Connection, statement: Executable, values: Mapping[str, Any]) -> Sequence[Row[*tuple[Any, ...]]]:
    options = connection.get_execution_options()
    if "most_rows" not in options:
        return connection.execute(statement, values).all()
    seconds, most = options["most_seconds"], options["most_rows"]
    deadline = monotonic() + seconds
    stopping = _interrupting(connection, deadline) if connection.dialect.name == "sqlite" else _timing_out(connection)
    try:
        with stopping, connection.execute(statement, values) as result:
            rows = result.fetchmany(most + 1)
    except OperationalError as error:
        if monotonic() < deadline:
            raise
        raise Problem(StoreProblem.TOO_SLOW, seconds=seconds) from error
    if len(rows) > most:
        raise Problem(StoreProblem.TOO_MANY_ROWS, limit=most)
    return rows


@contextmanager
def _interrupting(connection: Connection, deadline: float) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    driver.set_progress_handler(lambda: monotonic() >= deadline, _STEPS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        driver.set_progress_handler(None, 0)


@contextmanager
def _timing_out(connection: Connection) -> Iterator[None]:
    """In a savepoint, or PostgreSQL would refuse the snapshot's later reads too. Undoing it ends the time limit."""
    milliseconds = int(connection.get_execution_options()["most_seconds"] * 1000) + 1
    connection.exec_driver_sql(f"SAVEPOINT bounded; SET LOCAL statement_timeout = {milliseconds}")
    try:
        yield
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql("ROLLBACK TO bounded; RELEASE bounded")
