"""Care for a 1C that is slow or down: retries that end, and no waiting for one that is known not to answer."""

import time
from collections.abc import Callable, Sequence
from threading import Lock
from typing import TypeVar

from executors.problems import Problem
from executors.problems.onec import OnecProblem

T = TypeVar("T")

RETRY_PAUSES = (1.0, 3.0)
"""Seconds before each repeat of a sync's request."""

PROBE_SECONDS = 10.0
_PASSING = (OnecProblem.UNREACHABLE, OnecProblem.CUT_OFF, OnecProblem.SERVER_ERROR, OnecProblem.NOT_JSON)
_SLOW_SECONDS = 30
_MOST_SILENCES = 4


class Retries:
    """Of one sync. Only a success earns new repeats, or asking for ever smaller pieces would multiply them."""

    def __init__(self, pauses: Sequence[float]) -> None:
        self._pauses = pauses
        self._failures = self._silences = 0
        self._silence: Problem | None = None

    def run(self, request: Callable[[], T]) -> T:
        while True:
            if self._silence and self._pauses and self._silences >= _MOST_SILENCES:
                raise self._silence
            started = time.monotonic()
            try:
                answer = request()
            except Problem as problem:
                self._failures += 1
                if problem.code is OnecProblem.TIMEOUT:
                    self._silence, self._silences = problem, self._silences + 1
                # What took long to fail may still be running on the server.
                is_slow = time.monotonic() - started > _SLOW_SECONDS
                if problem.code not in _PASSING or is_slow or self._failures > len(self._pauses):
                    raise
                time.sleep(self._pauses[self._failures - 1])
            else:
                self._failures = self._silences = 0
                return answer


class Breaker:
    """Opens when 1C has kept a question waiting in vain, and closes when any read succeeds."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._running = 0
        self._ended = 0.0
        self.is_open = False

    def admits(self) -> bool:
        """While it is open, one read now and then, which nobody should wait for. Each must be `ended`."""
        with self._lock:
            if self.is_open and (self._running or time.monotonic() - self._ended < PROBE_SECONDS):
                return False
            self._running += 1
            return True

    def ended(self, succeeded: bool) -> None:
        with self._lock:
            self._running -= 1
            self._ended = time.monotonic()
            self.is_open &= not succeeded

    def trip(self) -> None:
        with self._lock:
            self.is_open |= self._running > 0
