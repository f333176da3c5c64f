"""Writing and reading many rows: fast, and in bounded memory."""

import gc
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from math import nan
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, Select, Table, select, true

from executors.store.database import analyze, is_sqlite

T = TypeVar("T")
CHUNK = 1000
_LOAD_PRAGMAS = {"cache_size": -8000, "threads": 2}  # SQLite sorts in runs of the cache's size, one a thread
_YOUNG_OBJECTS = 100_000

# The driver searches for an adapter for every None and bool that it binds, and failing to find one is the slow way.
sqlite3.register_adapter(type(None), {None: None}.get)
sqlite3.register_adapter(bool, int)


def null_value(connection: Connection) -> float | None:
    """For rows that are mostly empty. SQLite stores a NaN as NULL, and binds it with no adapter at all."""
    return nan if is_sqlite(connection) else None


def chunks(values: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(values)
    while chunk := list(islice(rest, CHUNK)):
        yield chunk


@contextmanager
def streamed(connection: Connection, statement: Select[*tuple[Any, ...]]) -> Iterator[Iterator[Row[*tuple[Any, ...]]]]:
    with connection.execute(statement.execution_options(yield_per=CHUNK)) as result:
        yield chain.from_iterable(result.partitions())


@contextmanager
def tuned_for_loading(connection: Connection) -> Iterator[None]:
    """The connection goes back to a pool and the process may be a server, so all is put back afterwards."""
    with ExitStack() as undo:
        # A chunk's rows die with it, and the garbage collector would spend a tenth of a load on walking them first.
        undo.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_YOUNG_OBJECTS)
        for name, value in _LOAD_PRAGMAS.items() if is_sqlite(connection) else ():
            usual = connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            undo.callback(connection.exec_driver_sql, f"PRAGMA {name} = {usual}")
            connection.exec_driver_sql(f"PRAGMA {name} = {value}")
        yield


class Inserter:
    """Buffers whole rows as tuples of database values: twice as fast as Core's insert of dicts. PostgreSQL COPYs."""

    def __init__(self, connection: Connection, table: Table) -> None:
        quote = connection.dialect.identifier_preparer.quote
        columns = ", ".join(quote(column.name) for column in table.columns)
        self._sql = f"INSERT INTO {quote(table.name)} ({columns}) VALUES ({', '.join('?' * len(table.columns))})"
        self._connection, self._table = connection, table
        self._rows: list[tuple[Any, ...]] = []
        self.count = 0  # of the rows flushed

    def add(self, row: tuple[Any, ...]) -> None:
        self._rows.append(row)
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
        self.count += len(self._rows)
        self._rows = []


@contextmanager
def indexed_afterwards(connection: Connection, *tables: Table) -> Iterator[None]:
    """Filling an empty table and then indexing it is much faster than keeping its indexes up row by row."""
    empty = [table for table in tables if connection.scalar(select(true()).select_from(table).limit(1)) is None]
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
