"""Backing up what cannot be rebuilt, and pruning what is no longer needed. Both are safe while serving."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, delete, make_url, select

from assistant.db import open_database
from assistant.db.schema import conversation, feedback, message, turn
from assistant.settings import CONFIG_FILE, Settings
from assistant.words import WORDS_FILE
from executors.problems import Problem
from executors.problems.office import OfficeProblem
from executors.store.database import open_books
from executors.store.reader import reading


def back_up(settings: Settings, target: Path, with_books: bool = False) -> list[str]:
    """Returns the names in the archive. Books that came from files go in unasked, since no sync can bring them back."""
    books = make_url(settings.books_url())
    if books.get_backend_name() != "sqlite":
        raise Problem(OfficeProblem.NOT_SQLITE)
    open_database(settings.assistant_url()).dispose()
    databases = {"assistant.sqlite": make_url(settings.assistant_url())}
    if _has_journals(settings) or with_books:
        databases["books.sqlite"] = books
    files = [file for name in (CONFIG_FILE, WORDS_FILE) if (file := settings.home / name).is_file()]
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            files += [_copied(str(url.database), Path(folder, name)) for name, url in databases.items()]
            packed = Path(folder, "backup.zip")
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                for file in files:
                    archive.write(file, file.name)
            packed.chmod(0o600)  # the settings hold the password to 1C
            if target.exists():
                raise Problem(OfficeProblem.BACKUP_EXISTS, file=str(target))
            packed.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise Problem(OfficeProblem.BACKUP_FAILED, file=str(target)) from error
    return [file.name for file in files]


def _has_journals(settings: Settings) -> bool:
    engine = open_books(settings.books_url())
    try:
        with reading(engine) as reader:
            return bool(reader.cards) or any(span.source.kind.is_file for span in reader.spans)
    finally:
        engine.dispose()


def _copied(database: str, copy: Path) -> Path:
    """One snapshot, with what is still in the write-ahead log, which a copy of the file would lose."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    return copy


def prune_log(connection: Connection, before: datetime) -> int:
    old = turn.c.at < before
    connection.execute(delete(feedback).where(feedback.c.trace_id.in_(select(turn.c.trace_id).where(old))))
    return connection.execute(delete(turn).where(old)).rowcount


def prune_conversations(connection: Connection, before: datetime) -> int:
    old = conversation.c.updated_at < before
    connection.execute(delete(message).where(message.c.session_id.in_(select(conversation.c.session_id).where(old))))
    return connection.execute(delete(conversation).where(old)).rowcount
