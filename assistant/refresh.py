"""Keeping the copy level with 1C while Saldo answers: on a timer, and before a question that needs it fresh."""

import logging
from datetime import datetime, timedelta
from threading import Event, Lock, Thread
from time import monotonic

from sqlalchemy import Engine

from assistant.settings import Settings
from composer.wording.problems import problem_text
from composer.wording.sync import refresh_failed
from executors.contracts import Notice
from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.progress import Stage
from executors.store.reader import reading
from executors.store.records import SourceKind

_log = logging.getLogger(__name__)
_LOOK_SECONDS = 30
_FIRST_PAUSE_SECONDS = 60
_LONGEST_PAUSE_SECONDS = 3600


class _Stopped(Exception):
    """Saldo is closing. What the sync has read stays in the mirror."""


class Refresher:
    """Renews only a copy that came from 1C: the first sync is the user's own step.

    After a failure it pauses, longer each time, and no question waits for 1C until a sync has succeeded again.
    """

    def __init__(self, settings: Settings, books: Engine) -> None:
        self._settings = settings
        self._books = books
        self._can_sync = bool(settings.onec_url or settings.odbc_dsn)
        self._lock = Lock()
        self._stopping = Event()
        self._thread: Thread | None = None
        self._deadline = self._next_try = 0.0
        self._failures = 0
        self._synced_at: datetime | None = None

    def close(self) -> None:
        self._stopping.set()

    def keep_fresh(self) -> None:
        if self._settings.refresh_minutes and self._can_sync:
            Thread(target=self._on_timer, name="saldo-refresh-timer", daemon=True).start()

    def before_answer(self) -> Notice | None:
        """The deadline runs from the sync's start, so a long one delays only the first questions."""
        settings = self._settings
        if not (settings.refresh_seconds and self._can_sync and self._older_than(settings.stale_minutes)):
            return None
        if (thread := self._start()) and not self._failures:
            thread.join(max(0, self._deadline - monotonic()))
        if (loaded_at := self._older_than(settings.stale_minutes)) is None:
            return None
        return Notice(code=OnecProblem.NOT_REFRESHED, params={"loaded_at": loaded_at, "is_running": not self._failures})

    def _on_timer(self) -> None:
        minutes = self._settings.refresh_minutes
        look = min(_LOOK_SECONDS, minutes * 60 / 2)
        while not self._stopping.wait(look):
            try:
                # Of several servers, the one that synced last goes first: only it can load just what has changed.
                made = self._older_than(minutes)
                if made and (made == self._synced_at or self._older_than(minutes + 2 * look / 60)):
                    self._start()
            except Exception:  # the books may be out of reach for a while, and the timer must outlive that
                _log.exception("the copy's age could not be read")

    def _older_than(self, minutes: float) -> datetime | None:
        """When the copy was made, if that long ago. A clock that was put back makes its age unknown."""
        with reading(self._books) as reader:
            made = max((span.loaded_at for span in reader.spans if span.source.kind is SourceKind.BASE), default=None)
        return made if made and abs(self._settings.now() - made) >= timedelta(minutes=minutes) else None

    def _start(self) -> Thread | None:
        with self._lock:
            if not (self._thread and self._thread.is_alive()):
                if monotonic() < self._next_try:
                    return None
                self._deadline = monotonic() + self._settings.refresh_seconds
                self._thread = Thread(target=self._refresh, name="saldo-refresh", daemon=True)
                self._thread.start()
            return self._thread

    def _refresh(self) -> None:
        # With them come every transport and the whole write path, which most turns never need.
        from assistant.onec import open_base
        from executors.sources.sync import sync

        try:
            with open_base(self._settings) as base:
                now = self._settings.now()
                sync(self._books, base, self._settings.home, now, self._go_on)
            self._failures, self._synced_at = 0, now
        except _Stopped:
            return
        except Problem as problem:
            if problem.code is not OnecProblem.SYNC_RUNNING:
                _log.warning("%s", refresh_failed(problem_text(problem.code, problem.params)))
                self._pause()
        except Exception:
            _log.exception("the refresh failed")
            self._pause()

    def _go_on(self, stage: Stage, done: int, total: int | None) -> None:
        if self._stopping.is_set():
            raise _Stopped

    def _pause(self) -> None:
        self._next_try = monotonic() + min(_FIRST_PAUSE_SECONDS * 2**self._failures, _LONGEST_PAUSE_SECONDS)
        self._failures += 1
