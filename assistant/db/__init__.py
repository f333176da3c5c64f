"""The assistant's own database: conversations and the turn log, apart from the books."""

from pathlib import Path

from sqlalchemy import URL, Engine

from executors.store.database import connect, migrate


def open_database(url: str | URL) -> Engine:
    engine = connect(url)
    migrate(engine, Path(__file__).parent / "migrations", "assistant_version")
    return engine
