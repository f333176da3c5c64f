"""The assistant's own database: conversations and the turn log, apart from the books."""

from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite

from executors.store.database import connect, migrate


def open_database(url: str | URL) -> Engine:
    engine = connect(url)
    migrate(engine, Path(__file__).parent / "migrations", "assistant_version")
    return engine


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
