"""The demo company at each size: where its books lie, and their first load, timed."""

import gc
import json
import os
import pickle
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, create_engine, func, select, text

from executors.sources.demo import demo_batch
from executors.store.bulk import chunks
from executors.store.database import disposing, open_books, parse_url, sqlite_url
from executors.store.load import load
from executors.store.reader import reading
from tests.bench.memory import watching

FRESH = get_context("spawn")  # a fork would inherit the benchmark's memory, and Windows has none
_RECORDS_AT_ONCE = 2000


class Size(NamedTuple):
    name: str
    scale: float
    today: date = date(2026, 12, 25)

    def batch(self):
        return demo_batch(self.today, scale=self.scale)


SMALL, MILLION, LARGEST = Size("100k", 5.6), Size("1m", 61), Size("10m", 630)


class Load(NamedTuple):
    postings: int
    seconds: float
    cpu_seconds: float
    peak_bytes: int = 0


@dataclass(frozen=True)
class Books:
    size: Size
    folder: Path
    server: URL | None = None  # PostgreSQL, where each size gets a database of its own

    @property
    def url(self):
        url = self.server.set(database=self._database) if self.server else sqlite_url(self.folder / "books.sqlite")
        return url.render_as_string(hide_password=False)

    @contextmanager
    def reading(self):
        with disposing(open_books(self.url)) as engine, reading(engine) as reader:
            yield reader

    def are_built(self):
        if self.server and not self._on_server(text(f"SELECT 1 FROM pg_database WHERE datname = '{self._database}'")):
            return False
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.reading() as reader:
            return reader.revision > 0

    def build(self):
        self.discard()
        if self.server:
            self._on_server(text(f"CREATE DATABASE {self._database} ENCODING 'UTF8' TEMPLATE template0"))
        self.folder.mkdir(parents=True, exist_ok=True)
        self._note.write_text(json.dumps(_timed_load(self.url, self.size, self.folder)), "utf-8")

    def discard(self):
        for file in (self._note, *self._files()):
            file.unlink(missing_ok=True)
        if self.server:
            self._on_server(text(f"DROP DATABASE IF EXISTS {self._database}"))

    def first_load(self):
        """As it was measured when these books were built."""
        return Load(*json.loads(self._note.read_text("utf-8"))) if self._note.exists() else None

    def disk_bytes(self):
        if self.server:
            return self._on_server(select(func.pg_database_size(self._database)))
        return sum(file.stat().st_size for file in self._files())

    @property
    def _database(self):
        return f"saldo_bench_{self.size.name}"

    @property
    def _note(self):
        return self.folder / ("load-postgresql.json" if self.server else "load-sqlite.json")

    def _files(self):
        return [] if self.server else list(self.folder.glob("books.sqlite*"))

    def _on_server(self, statement):
        engine = create_engine(self.server, isolation_level="AUTOCOMMIT")
        with disposing(engine), engine.connect() as connection:
            result = connection.execute(statement)
            return result.scalar() if result.returns_rows else None


def postgresql_url(written):
    if not written.startswith("postgres"):
        raise ValueError("it must start with postgresql://")
    return parse_url(written)


def _timed_load(url, size, folder):
    """The records are made beforehand, and each step has a process of its own, so only the load is counted."""
    with TemporaryDirectory(dir=folder) as scratch:
        spool = Path(scratch) / "records"
        with ProcessPoolExecutor(1, FRESH) as generator:
            generator.submit(_generate, size, spool).result()
        with ProcessPoolExecutor(1, FRESH) as loader, watching(loader.submit(os.getpid).result()) as watched:
            measured = loader.submit(_load, url, size, spool).result()
    return measured._replace(peak_bytes=watched.peak_bytes)


def _generate(size, spool):
    gc.disable()  # records make no cycles, and looking for them takes two fifths of the time
    with spool.open("wb") as file:
        for chunk in chain(chunks(size.batch().records, _RECORDS_AT_ONCE), [[]]):
            pickle.dump(chunk, file)


def _load(url, size, spool):
    waited = unpacked = 0.0

    def ready_records(file):
        nonlocal waited, unpacked
        while True:
            wall, cpu = time.perf_counter(), time.thread_time()
            chunk = pickle.load(file)
            waited += time.perf_counter() - wall
            unpacked += time.thread_time() - cpu
            if not chunk:
                return
            yield from chunk

    engine = open_books(url)
    started, cpu_started = time.perf_counter(), time.process_time()
    with spool.open("rb") as file:
        summary = load(engine, replace(size.batch(), records=ready_records(file)))
    engine.dispose()  # SQLite moves its log into the file here
    return Load(summary.postings, time.perf_counter() - started - waited, time.process_time() - cpu_started - unpacked)
