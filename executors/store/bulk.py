"""Writing and reading many rows: fast, and in bounded memory."""

import gc
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, islice
from math import nan
from typing import Any, TypeVar

from sqlalchemy import Column, Connection, Select, Table, select, true
from sqlalchemy.exc import DBAPIError

from executors.store.database import analyze, is_sqlite

T = TypeVar("T")
CHUNK = 1000
WORTH_REINDEXING = 2000
"""Fewer rows than this are written sooner than a table's indexes are dropped and made again."""

_YOUNG_OBJECTS = 100_000
_ROWS_A_STATEMENT = 20
_KEYS_A_STATEMENT = 200

# The driver searches for an adapter for every bool that it binds, and failing to find one is the slow way.
sqlite3.register_adapter(bool, int)


def chunks(values: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    rest = iter(values)
    while chunk := list(islice(rest, size)):
        yield chunk


@contextmanager
def streamed(connection: Connection, statement: Select[*tuple[Any, ...]]) -> Iterator[Iterator[Sequence[Any]]]:
    """Rows of plain integers and texts. SQLite's come straight from the driver, which takes a third less time."""
    if not is_sqlite(connection):
        with connection.execute(statement.execution_options(yield_per=CHUNK)) as result:
            yield chain.from_iterable(result.partitions())
        return
    with connection.execute(statement) as result:
        try:
            yield iter(result.cursor.fetchone, None)
        except sqlite3.Error as error:  # as any other statement's would come
            raise DBAPIError.instance(None, None, error, sqlite3.Error) from error


def looked_up(
    connection: Connection, key: Column[str], value: Column[int], keys: Sequence[str]
) -> Iterator[tuple[str, int]]:
    """The pairs that are there. Lists are padded, or the driver would compile and keep a statement for each length."""
    quote, mark = connection.dialect.identifier_preparer.quote, "?" if is_sqlite(connection) else "%s"
    listed = f"{quote(key.name)} IN ({', '.join([mark] * _KEYS_A_STATEMENT)})"
    statement = f"SELECT {quote(key.name)}, {quote(value.name)} FROM {quote(key.table.name)} WHERE {listed}"
    for at in range(0, len(keys), _KEYS_A_STATEMENT):
        some = keys[at : at + _KEYS_A_STATEMENT]
        yield from connection.exec_driver_sql(statement, (*some, *[some[0]] * (_KEYS_A_STATEMENT - len(some))))


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """A chunk's rows die with it, and the garbage collector would spend a tenth of a load on walking them first."""
    usual = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def is_empty(column: Sequence[object]) -> bool:
    return tuple(column) == (None,) * len(column)


def insert_columns(connection: Connection, table: Table, columns: Sequence[Sequence[Any]]) -> None:
    """Takes database values for each of the table's columns: thrice as fast as Core's insert. PostgreSQL COPYs."""
    if not is_sqlite(connection):
        from executors.store.postgres import copy_rows

        copy_rows(connection, table, zip(*columns, strict=True))
        return
    # SQLite stores a NaN as NULL, and the driver binds it much faster than None.
    width, height = len(columns), len(columns[0])
    values = [nan] * (width * height)
    for at, (column, own) in enumerate(zip(table.columns, columns, strict=True)):
        if not column.nullable:
            values[at::width] = own
        elif not is_empty(own):
            values[at::width] = [nan if value is None else value for value in own]
    even = (height - height % _ROWS_A_STATEMENT) * width
    for rows, first, last in ((_ROWS_A_STATEMENT, 0, even), (1, even, len(values))):
        if groups := [tuple(values[at : at + rows * width]) for at in range(first, last, rows * width)]:
            connection.exec_driver_sql(_inserting(table, rows), groups)


@lru_cache(maxsize=100)
def _inserting(table: Table, rows: int) -> str:
    """Several rows to a statement go a third faster. OR FAIL spares SQLite a journal for undoing half of one."""
    names, marks = ", ".join(f'"{each.name}"' for each in table.columns), ", ".join("?" * len(table.columns))
    return f'INSERT OR FAIL INTO "{table.name}" ({names}) VALUES ' + ", ".join([f"({marks})"] * rows)


class Inserter:
    """`insert_columns` for rows that come one by one."""

    def __init__(self, connection: Connection, table: Table) -> None:
        self._connection, self._table = connection, table
        self._rows: list[tuple[Any, ...]] = []
        self.count = 0  # of the rows flushed

    def add(self, row: tuple[Any, ...]) -> None:
        self._rows.append(row)
        if len(self._rows) >= CHUNK:
            self.flush()

    def flush(self) -> None:
        if self._rows:
            insert_columns(self._connection, self._table, list(zip(*self._rows, strict=True)))
        self.count += len(self._rows)
        self._rows = []


@contextmanager
def indexed_afterwards(connection: Connection, *tables: Table) -> Iterator[None]:
    """Filling an empty table and then indexing it is much faster than keeping its indexes up row by row."""
    empty = [table for table in tables if connection.scalar(select(true()).select_from(table).limit(1)) is None]
    if not (empty and is_sqlite(connection)):  # on PostgreSQL, dropping an index locks readers out until the load ends
        yield
        analyze(connection, *empty)
        return
    indexes = [index for table in empty for index in table.indexes]
    for index in indexes:
        index.drop(connection)
    yield
    # A second thread sorts an index a tenth faster. Other statements gain less, and it would keep their memory.
    connection.exec_driver_sql("PRAGMA threads = 1")
    try:
        for index in indexes:
            index.create(connection)
    finally:
        connection.exec_driver_sql("PRAGMA threads = 0")
