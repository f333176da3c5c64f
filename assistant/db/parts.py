"""The two parts of an installation's data, for what has to take all of it."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import URL, Engine, MetaData

from assistant.db import open_database, schema
from assistant.settings import ASSISTANT_FILE, BOOKS_FILE
from executors.store import schema as books_schema
from executors.store.database import open_books


class Part(NamedTuple):
    file: str  # under SQLite
    version_table: str
    metadata: MetaData
    open: Callable[[str | URL], Engine]


BOOKS = Part(BOOKS_FILE, "books_version", books_schema.metadata, open_books)
ASSISTANT = Part(ASSISTANT_FILE, "assistant_version", schema.metadata, open_database)
