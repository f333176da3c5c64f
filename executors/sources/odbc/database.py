"""One transaction that only reads, and what differs between the two servers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any

from executors.problems import Problem
from executors.problems.odbc import OdbcProblem
from executors.problems.onec import OnecProblem

if TYPE_CHECKING:
    import pyodbc

_CONNECT_SECONDS = 15
_DETAIL_LENGTH = 300
_PASSWORD = re.compile(r"(?:^|;)\s*(?:pwd|password)\s*=\s*(?:\{((?:[^}]|\}\})*)\}|([^;]*))", re.IGNORECASE)
_TIMED_OUT = ("HYT00", "57014")


class Database:
    """Names are given in lower case, and spelled as the server has them."""

    def __init__(self, connection: "pyodbc.Connection", server: str, name: str, timeout: float) -> None:
        if server not in ("PostgreSQL", "Microsoft SQL Server"):
            raise Problem(OdbcProblem.OTHER_SERVER, name=server)
        self._connection = connection
        self._timeout = timeout
        self._columns: dict[str, dict[str, tuple[str, str]]] = {}
        self.is_postgres = server == "PostgreSQL"
        self.label = f"{server}, {name}"
        self.is_snapshot = self._begin()

    def rows(self, statement: str, *values: Any) -> list[Any]:
        import pyodbc

        try:
            return list(self._connection.execute(statement, *values))
        except pyodbc.Error as error:
            if error.args[0] in _TIMED_OUT:
                raise Problem(OnecProblem.TIMEOUT, seconds=self._timeout) from None
            raise Problem(OdbcProblem.FAILED, detail=str(error.args[-1])[:_DETAIL_LENGTH]) from None

    def select(
        self, table: str, columns: Sequence[str], where: str = "1 = 1", *values: Any, first: int | None = None
    ) -> list[dict[str, Any]]:
        """`first` takes so many rows in the order of the first column."""
        listed = ", ".join(self.readable(table, column) for column in columns)
        rest = f"{listed} FROM {self.table(table)} WHERE {where}"
        if first is not None:
            rest = f"{rest} ORDER BY 1 LIMIT {first}" if self.is_postgres else f"TOP {first} {rest} ORDER BY 1"
        return [dict(zip(columns, row, strict=True)) for row in self.rows(f"SELECT {rest}", *values)]

    def has_rows(self, table: str) -> bool:
        return bool(self.rows(f"SELECT 1 WHERE EXISTS (SELECT 1 FROM {self.table(table)})"))

    def may(self, privilege: str, table: str) -> bool:
        ask = "has_table_privilege(?::text, ?::text)::int" if self.is_postgres else "HAS_PERMS_BY_NAME(?, 'OBJECT', ?)"
        return bool(self.rows(f"SELECT {ask}", self.table(table), privilege)[0][0])

    @cached_property
    def tables(self) -> dict[str, str]:
        """PostgreSQL's catalog also lists those closed to the login, which must not pass for absent."""
        listing = (
            "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
            if self.is_postgres
            else "SELECT name FROM sys.tables"
        )
        return {name.lower(): name for (name,) in self.rows(listing)}

    def table(self, name: str) -> str:
        return _quoted(self.tables[name])

    def columns(self, table: str) -> dict[str, tuple[str, str]]:
        """The spelling and the type of each."""
        if table not in self._columns:
            found = self.rows(
                "SELECT COLUMN_NAME, DATA_TYPE FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_NAME = ?"
                + " AND TABLE_SCHEMA = current_schema()" * self.is_postgres,
                self.tables[table],
            )
            if not found:
                raise Problem(OdbcProblem.NO_RIGHTS, table=self.tables[table])
            self._columns[table] = {name.lower(): (name, type_) for name, type_ in found}
        return self._columns[table]

    def column(self, table: str, name: str) -> str:
        return _quoted(self.columns(table)[name][0])

    def readable(self, table: str, name: str) -> str:
        """The driver gives a boolean as '0' or '1', and knows nothing of 1C's own string types."""
        cast = {"boolean": "::int::text", "USER-DEFINED": "::text"}.get(self.columns(table)[name][1], "")
        return self.column(table, name) + cast

    def is_flag(self, table: str, name: str) -> bool:
        return self.columns(table)[name][1] == "boolean"

    def _begin(self) -> bool:
        """The driver's own read-only flag stops nothing. SQL Server has no such transaction: its login is the guard."""
        if self.is_postgres:
            level = "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
            self._connection.execute(level)
            self._connection.execute(f"SET statement_timeout = {ceil(self._timeout * 1000)}")
            is_snapshot = True
        else:
            self._connection.timeout = ceil(self._timeout)
            allowed = "SELECT 1 FROM sys.databases WHERE database_id = DB_ID() AND snapshot_isolation_state = 1"
            is_snapshot = bool(self.rows(allowed))
            self._connection.execute(
                f"SET TRANSACTION ISOLATION LEVEL {'SNAPSHOT' if is_snapshot else 'READ COMMITTED'}"
            )
        self._connection.autocommit = False
        return is_snapshot


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@contextmanager
def open_database(dsn: str, timeout: float) -> Iterator[Database]:
    """`dsn` is a connection string, or the name of a data source. Nothing is ever committed."""
    try:
        import pyodbc
    except ImportError as error:
        raise Problem(OdbcProblem.NO_LIBRARY) from error
    pyodbc.pooling = False
    connection = None
    try:
        try:
            connection = pyodbc.connect(
                dsn if "=" in dsn else f"DSN={dsn}", autocommit=True, readonly=True, timeout=_CONNECT_SECONDS
            )
            server, name = (connection.getinfo(each) for each in (pyodbc.SQL_DBMS_NAME, pyodbc.SQL_DATABASE_NAME))
            database = Database(connection, server, name, timeout)
        except pyodbc.Error as error:
            raise _not_connected(str(error.args[0]), str(error.args[-1]), dsn, pyodbc.drivers()) from None
        yield database
    finally:
        if connection is not None:
            with suppress(pyodbc.Error):  # the server may be gone
                connection.close()  # which rolls back


def _not_connected(state: str, message: str, dsn: str, drivers: list[str]) -> Problem:
    if state.startswith("IM") or "Can't open lib" in message:
        return Problem(OdbcProblem.NO_DRIVER, drivers=tuple(drivers))
    if state.startswith("28") or "authentication failed" in message:
        return Problem(OdbcProblem.WRONG_LOGIN)
    for password in filter(None, (braced or bare for braced, bare in _PASSWORD.findall(dsn))):
        message = message.replace(password, "***")
    return Problem(OdbcProblem.UNREACHABLE, detail=message[:_DETAIL_LENGTH])
