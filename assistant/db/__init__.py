"""The assistant's own database: conversations and the turn log, apart from the books."""

from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite

from executors.store.database import is_sqlite, open_migrated


def open_database(url: str | URL) -> Engine:
    return open_migrated(url, "assistant", Path(__file__).parent / "migrations")


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return sqlite.insert(table) if is_sqlite(connection) else postgresql.insert(table)
