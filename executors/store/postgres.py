"""PostgreSQL's connections, locks and COPY. Imported only when a URL asks for it, since its driver is an extra."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

import psycopg
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError

from executors.problems import Problem
from executors.problems.store import StoreProblem
from executors.store.postgres_sql import Definitions, Statements

_CONNECT_SECONDS = 10


class _Text(StrDumperUnknown):
    """PostgreSQL cannot hold a NUL, and one in a comment must not stop a load."""

    def dump(self, obj: str) -> bytes:
        return obj.replace("\0", "\ufffd").encode()


def create(url: URL, **options: Any) -> Engine:
    # Values go in the text of a statement, so that the planner can use partial indexes, an expression in GROUP BY
    # is the same as in the select list, and a list of ids may be of any length.
    driver = {"cursor_factory": psycopg.ClientCursor, "client_encoding": "utf8"}
    waiting = {} if "connect_timeout" in url.query else {"connect_timeout": _CONNECT_SECONDS}
    engine = create_engine(
        url, connect_args=driver | waiting, isolation_level="READ COMMITTED", pool_pre_ping=True, **options
    )
    engine.dialect.statement_compiler, engine.dialect.ddl_compiler = Statements, Definitions
    event.listen(engine, "connect", _prepare)
    return engine


def _prepare(driver: psycopg.Connection[Any], _record: Any) -> None:
    if (encoding := driver.info.parameter_status("server_encoding")) != "UTF8":
        driver.close()
        raise Problem(StoreProblem.NOT_UTF8, encoding=encoding)
    driver.adapters.register_dumper(str, _Text)
    driver.execute("SET jit = off")  # compiling one of our long statements takes longer than running it
    driver.commit()


def lock(connection: Connection, name: str, wait_seconds: float) -> None:
    """Keeps out all who ask for this name in this schema, on any machine, until the transaction or its server ends."""
    connection.exec_driver_sql(
        f"SET LOCAL lock_timeout = {int(wait_seconds * 1000) + 1};"
        "SET LOCAL idle_in_transaction_session_timeout = 0;"  # the holder may be busy reading 1C
        f"SELECT pg_advisory_xact_lock(oid::INTEGER, {crc32(name.encode()) >> 1})"
        " FROM pg_namespace WHERE nspname = current_schema()"
    )


def is_taken(error: OperationalError) -> bool:
    return isinstance(error.orig, psycopg.errors.LockNotAvailable)


def copy_rows(connection: Connection, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
    quote = connection.dialect.identifier_preparer.quote
    statement = f"COPY {quote(table.name)} ({', '.join(quote(column.name) for column in table.columns)}) FROM STDIN"
    driver: Any = connection.connection.driver_connection
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:  # as any other statement's would come
        raise DBAPIError.instance(statement, None, error, psycopg.Error) from error
