"""Backing up what cannot be rebuilt. It is safe while serving."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import URL

from assistant.db.opening import books_reader
from assistant.db.parts import ASSISTANT, BOOKS, Part
from assistant.settings import CONFIG_FILE, Settings
from assistant.words import WORDS_FILE
from executors.problems import Problem
from executors.problems.office import OfficeProblem
from executors.store.database import analyze, disposing, is_sqlite, snapshot, sqlite_url, writing
from executors.store.transfer import copy_table


def back_up(settings: Settings, target: Path, with_books: bool = False) -> list[str]:
    """Returns the names in the archive. Books that came from files go in unasked, since no sync can bring them back."""
    databases = {ASSISTANT: settings.assistant_url()}
    if _has_journals(settings) or with_books:
        databases[BOOKS] = settings.books_url()
    files = [file for name in (CONFIG_FILE, WORDS_FILE) if (file := settings.home / name).is_file()]
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            files += [_copied(part, url, Path(folder, part.file)) for part, url in databases.items()]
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
    with books_reader(settings) as reader:
        return bool(reader.cards) or any(span.source.kind.is_file for span in reader.spans)


def _copied(part: Part, url: str | URL, copy: Path) -> Path:
    """One snapshot in a SQLite file, whichever database it is of. A copy of a file would lose its write-ahead log."""
    with disposing(part.open(url)) as engine:
        if is_sqlite(engine):
            with closing(sqlite3.connect(str(engine.url.database))) as live, closing(sqlite3.connect(copy)) as file:
                live.backup(file)
            return copy
        with snapshot(engine) as source, disposing(part.open(sqlite_url(copy))) as made, writing(made) as target:
            for table in part.metadata.sorted_tables:
                copy_table(table, source, target)
            analyze(target, *part.metadata.sorted_tables)
    return copy
