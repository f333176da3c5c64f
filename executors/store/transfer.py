"""Copying whole tables from one database into another, of either kind, and telling whether two hold the same."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Table, func, select

from executors.store.bulk import CHUNK, Inserter, indexed_afterwards
from executors.store.database import is_sqlite


class Contents(NamedTuple):
    """Comparable within one process, whatever the order of the rows."""

    rows: int
    checksum: int


def copy_table(table: Table, source: Connection, target: Connection) -> None:
    """Into an empty table."""
    processors = (column.type.dialect_impl(target.dialect).bind_processor(target.dialect) for column in table.columns)
    converted = [(place, convert) for place, convert in enumerate(processors) if convert]
    inserter = Inserter(target, table)
    with indexed_afterwards(target, table):
        for row in _rows(table, source):
            values = list(row)
            for place, convert in converted:
                values[place] = convert(values[place])
            inserter.add(tuple(values))
        inserter.flush()
    if (counted := table.autoincrement_column) is not None and not is_sqlite(target):
        sequence = func.pg_get_serial_sequence(table.name, counted.name)
        target.execute(select(func.setval(sequence, func.max(counted))))


def contents(table: Table, connection: Connection) -> Contents:
    rows = checksum = 0
    for row in _rows(table, connection):
        rows += 1
        checksum += hash(repr(tuple(row)).replace(r"\x00", "\ufffd"))  # as PostgreSQL has to keep a NUL
    return Contents(rows, checksum)


def _rows(table: Table, connection: Connection) -> Iterable[Row[Any]]:
    return connection.execute(select(table).execution_options(yield_per=CHUNK))
