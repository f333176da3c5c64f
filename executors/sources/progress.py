"""How a source reports its progress without knowing who shows it."""

from collections.abc import Callable
from enum import StrEnum


class Stage(StrEnum):
    CONNECTING = "connecting"
    CATALOGS = "catalogs"
    DOCUMENTS = "documents"
    POSTINGS = "postings"
    READING_FILE = "reading_file"
    GENERATING = "generating"
    MOVING = "moving"
    SAVING = "saving"


Progress = Callable[[Stage, int, int | None], None]
"""Takes the stage, how much of it is done, and its total if that is known."""


def silent(stage: Stage, done: int, total: int | None) -> None:
    """The progress of a caller that shows none."""
