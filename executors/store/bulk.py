"""Fast inserts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Table, select

from executors.store.database import analyze, is_sqlite

CHUNK = 5000


class Inserter:
    """Buffers whole rows as tuples of database values: twice as fast as Core's insert of dicts. PostgreSQL COPYs."""

    def __init__(self, connection: Connection, table: Table) -> None:
        quote = connection.dialect.identifier_preparer.quote
        columns = ", ".join(quote(column.name) for column in table.columns)
        self._sql = f"INSERT INTO {quote(table.name)} ({columns}) VALUES ({', '.join('?' * len(table.columns))})"
        self._connection, self._table = connection, table
        self._rows: list[tuple[Any, ...]] = []
        self.count = 0

    def add(self, row: tuple[Any, ...]) -> None:
        self._rows.append(row)
        self.count += 1
        if len(self._rows) >= CHUNK:
            self.flush()

    def flush(self) -> None:
        if not self._rows:
            return
        if is_sqlite(self._connection):
            self._connection.exec_driver_sql(self._sql, self._rows)
        else:
            from executors.store.postgres import copy_rows

            copy_rows(self._connection, self._table, self._rows)
        self._rows = []


@contextmanager
def indexed_afterwards(connection: Connection, *tables: Table) -> Iterator[None]:
    """Filling an empty table and then indexing it is much faster than keeping its indexes up row by row."""
    empty = [table for table in tables if connection.execute(select(table).limit(1)).first() is None]
    if not is_sqlite(connection):  # there, dropping an index locks readers out until the load ends
        yield
        analyze(connection, *empty)
        return
    indexes = [index for table in empty for index in table.indexes]
    for index in indexes:
        index.drop(connection)
    yield
    for index in indexes:
        index.create(connection)
