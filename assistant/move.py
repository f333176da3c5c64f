"""Moving an installation from SQLite to PostgreSQL: all of it or nothing, and the source is only read."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table, inspect, select

from assistant.db.parts import ASSISTANT, BOOKS, Part
from assistant.settings import Settings
from executors.problems import Problem
from executors.problems.office import OfficeProblem
from executors.sources.progress import Progress, Stage, silent
from executors.store.database import connect, disposing, parse_url, snapshot, sqlite_url, writing
from executors.store.transfer import contents, copy_table

_PARTS = (BOOKS, ASSISTANT)


def move(settings: Settings, target: URL, progress: Progress = silent) -> dict[str, int]:
    """Returns how many rows each table has."""
    files = {part: file for part in _PARTS if (file := _file_of(part, settings)).is_file()}
    if not files:
        raise Problem(OfficeProblem.NOTHING_TO_MOVE, folder=str(settings.home))
    _refuse_foreign_tables(target)
    with ExitStack() as opened:
        sources = {part: opened.enter_context(disposing(part.open(sqlite_url(file)))) for part, file in files.items()}
        targets = [opened.enter_context(disposing(part.open(target))) for part in _PARTS]
        # Both write locks are held, and one transaction does all the writing.
        *_, into = [opened.enter_context(writing(engine)) for engine in targets]
        _refuse_rows(into)
        total = 2 * sum(len(part.metadata.tables) for part in sources)
        for done, (table, source) in enumerate(_tables(sources)):
            progress(Stage.MOVING, done, total)
            copy_table(table, source, into)
        rows: dict[str, int] = {}
        # From new snapshots, so that what a running server wrote meanwhile is noticed too.
        for table, source in _tables(sources):
            progress(Stage.MOVING, total // 2 + len(rows), total)
            if (held := contents(table, source)) != contents(table, into):
                raise Problem(OfficeProblem.MOVED_DIFFERS, table=table.name)
            rows[table.name] = held.rows
        return rows


def _file_of(part: Part, settings: Settings) -> Path:
    """The setting may already name the target, or it may keep the books in a file outside the data folder."""
    books = parse_url(settings.books_url())
    is_named = part is BOOKS and books.get_backend_name() == "sqlite"
    return Path(str(books.database)) if is_named else settings.home / part.file


def _tables(sources: dict[Part, Engine]) -> Iterator[tuple[Table, Connection]]:
    for part, engine in sources.items():
        with snapshot(engine) as connection:
            yield from ((table, connection) for table in part.metadata.sorted_tables)


def _refuse_foreign_tables(target: URL) -> None:
    """Before Saldo's own are made there. Those may stand empty, after a move that failed or a `saldo doctor`."""
    with disposing(connect(target)) as engine, writing(engine) as connection:
        held = set(inspect(connection).get_table_names())
    own = {name for part in _PARTS for name in (*part.metadata.tables, part.version_table)}
    if foreign := held - own if held & {part.version_table for part in _PARTS} else held:
        raise Problem(OfficeProblem.TARGET_NOT_EMPTY, table=min(foreign))


def _refuse_rows(target: Connection) -> None:
    for part in _PARTS:
        for table in part.metadata.sorted_tables:
            if target.execute(select(table).limit(1)).first():
                raise Problem(OfficeProblem.TARGET_NOT_EMPTY, table=table.name)
