"""Records kept on disk between reading a source and loading them, so that memory does not grow with the books."""

import pickle
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.store.records import Record

_PREFIX = "sync-spool-"
_CHUNK = 2000
_ABANDONED_SECONDS = 24 * 3600


class Spool:
    """Named parts, each written whole. Writing a part again replaces it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, Path] = {}

    def write(self, part: str, records: Iterable[Record]) -> None:
        path = self._files.setdefault(part, self._folder / str(len(self._files)))
        rest = iter(records)
        with path.open("wb") as file:
            while chunk := list(islice(rest, _CHUNK)):
                pickle.dump(chunk, file)

    def read(self, part: str) -> Iterator[Record]:
        with self._files[part].open("rb") as file:
            while file.peek(1):
                yield from pickle.load(file)


@contextmanager
def spooling(home: Path) -> Iterator[Spool]:
    """A spool in a folder that only its owner can open, removed afterwards."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        for left in home.glob(_PREFIX + "*"):  # by a sync that was killed
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left, ignore_errors=True)
        with TemporaryDirectory(prefix=_PREFIX, dir=home, ignore_cleanup_errors=True) as folder:
            yield Spool(Path(folder))
    except OSError as error:
        raise Problem(OnecProblem.NO_SPACE, folder=str(home), detail=error.strerror or str(error)) from error
