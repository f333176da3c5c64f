"""Watching how much memory another process holds."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass
class Watched:
    processes: list[psutil.Process]
    peak_bytes: int = 0

    def look(self):
        with suppress(psutil.NoSuchProcess):
            self.peak_bytes = max(self.peak_bytes, sum(each.memory_info().rss for each in self.processes))

    def cpu_seconds(self):
        return sum(sum(each.cpu_times()[:2]) for each in self.processes)


@contextmanager
def watching(pid):
    """Samples the resident set. Children count too, since on Windows a venv's Python is a launcher of the real one."""
    parent, done = psutil.Process(pid), Event()
    watched = Watched([parent, *parent.children(recursive=True)])

    def keep_looking():
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            watched.look()

    (thread := Thread(target=keep_looking)).start()
    try:
        yield watched
    finally:
        done.set()
        thread.join()
        watched.look()
