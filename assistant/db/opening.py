"""The two databases for the length of one command. A server holds its own in `Assistant`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Engine

from assistant.db import open_database
from assistant.settings import Settings
from executors.store.database import disposing, open_books
from executors.store.reader import Reader, reading


def books_engine(settings: Settings) -> AbstractContextManager[Engine]:
    return disposing(open_books(settings.books_url()))


def assistant_engine(settings: Settings) -> AbstractContextManager[Engine]:
    return disposing(open_database(settings.assistant_url()))


@contextmanager
def books_reader(settings: Settings) -> Iterator[Reader]:
    with books_engine(settings) as engine, reading(engine) as reader:
        yield reader
