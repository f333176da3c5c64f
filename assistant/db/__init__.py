"""The assistant's own database: conversations and the turn log, apart from the books."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import URL, Engine, Table

from executors.store.database import open_migrated

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite


def open_database(url: str | URL) -> Engine:
    return open_migrated(url, "assistant", Path(__file__).parent / "migrations")


def upsert(dialect: str, table: Table) -> "sqlite.Insert | postgresql.Insert":
    """An insert that can be told what to do on a conflict. Only the dialect in use is imported."""
    statement: sqlite.Insert | postgresql.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return statement
