"""What syncs have read from 1C, kept on disk: the next one asks only for what differs, and a broken one resumes.

It is a cache. No question reads it, and without it a sync only takes longer.
"""

import pickle
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.store.records import Record

FOLDER = "sync"
_CHUNK = 2000
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS note (name TEXT PRIMARY KEY, body BLOB);
CREATE TABLE IF NOT EXISTS object (shelf TEXT, key TEXT, version TEXT, body BLOB, PRIMARY KEY (shelf, key));
CREATE TABLE IF NOT EXISTS chunk (part TEXT, body BLOB);
CREATE INDEX IF NOT EXISTS chunk_by_part ON chunk (part);
"""


def _packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def _unpacked(body: bytes) -> Any:
    return pickle.loads(zlib.decompress(body))


def checksum(record: Record) -> int:
    """Wide enough that a sum of these tells one set of records from another."""
    return int.from_bytes(sha256(repr(record).encode()).digest()[:16])


class Mirror:
    """Notes by name; shelves of objects, each with 1C's version; and parts, which are runs of records."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @contextmanager
    def step(self) -> Iterator[None]:
        """All that is written within is kept, or none of it."""
        self._database.execute("BEGIN")
        with self._database:
            yield

    def clear(self) -> None:
        with self.step():
            for table in ("note", "object", "chunk"):
                self._database.execute(f"DELETE FROM {table}")

    def note(self, name: str) -> Any:
        row = self._database.execute("SELECT body FROM note WHERE name = ?", (name,)).fetchone()
        return _unpacked(row[0]) if row else None

    def notes(self, prefix: str) -> list[Any]:
        rows = self._database.execute("SELECT body FROM note WHERE name GLOB ?", (prefix + "*",))
        return [_unpacked(body) for (body,) in rows]

    def write_note(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO note VALUES (?, ?)", (name, _packed(value)))

    def versions(self, shelf: str) -> dict[str, str | None]:
        return dict(self._database.execute("SELECT key, version FROM object WHERE shelf = ?", (shelf,)))

    def digest_of_versions(self) -> str:
        digest = sha256()
        for row in self._database.execute("SELECT shelf, key, version FROM object ORDER BY shelf, key"):
            digest.update(repr(row).encode())
        return digest.hexdigest()

    def take(self, shelf: str, key: str) -> Any:
        """Removes an object, and returns it if it was there."""
        where = "FROM object WHERE shelf = ? AND key = ?"
        row = self._database.execute(f"SELECT body {where}", (shelf, key)).fetchone()
        self._database.execute(f"DELETE {where}", (shelf, key))
        return _unpacked(row[0]) if row else None

    def put(self, shelf: str, key: str, version: str | None, value: object) -> None:
        self._database.execute("REPLACE INTO object VALUES (?, ?, ?, ?)", (shelf, key, version, _packed(value)))

    def objects(self, shelf: str) -> Iterator[Any]:
        """In the order in which they came."""
        rows = self._database.execute("SELECT body FROM object WHERE shelf = ? ORDER BY rowid", (shelf,))
        return (_unpacked(body) for (body,) in rows)

    def write(self, part: str, records: Iterable[Record]) -> None:
        self.forget(part)
        rest = iter(records)
        while chunk := list(islice(rest, _CHUNK)):
            self._database.execute("INSERT INTO chunk VALUES (?, ?)", (part, _packed(chunk)))

    def read(self, part: str) -> Iterator[Record]:
        for (body,) in self._database.execute("SELECT body FROM chunk WHERE part = ? ORDER BY rowid", (part,)):
            yield from _unpacked(body)

    def forget(self, part: str) -> None:
        """With the note of that name."""
        self._database.execute("DELETE FROM chunk WHERE part = ?", (part,))
        self._database.execute("DELETE FROM note WHERE name = ?", (part,))


@contextmanager
def open_mirror(home: Path, wait_seconds: float = 0) -> Iterator[Mirror]:
    """For one sync at a time, in a folder that only its owner can open."""
    folder = home / FOLDER
    file = folder / "mirror.sqlite"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _alone(folder / "lock.sqlite", wait_seconds):
            try:
                with closing(sqlite3.connect(file, isolation_level=None)) as database:
                    database.executescript(_SCHEMA)
                    yield Mirror(database)
            except sqlite3.OperationalError:
                raise
            except (sqlite3.DatabaseError, zlib.error, pickle.UnpicklingError) as error:
                for each in folder.glob(file.name + "*"):
                    each.unlink()
                raise Problem(OnecProblem.MIRROR_DAMAGED, folder=str(folder)) from error
    except (OSError, sqlite3.OperationalError) as error:
        detail = getattr(error, "strerror", None) or str(error)
        raise Problem(OnecProblem.NO_SPACE, folder=str(home), detail=detail) from error


@contextmanager
def _alone(file: Path, wait_seconds: float) -> Iterator[None]:
    """SQLite's lock holds between threads and processes on every system, and ends with a killed process."""
    with closing(sqlite3.connect(file, timeout=wait_seconds, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Problem(OnecProblem.SYNC_RUNNING) from error
        yield
