"""The time of the assistant's own records. The books go by `Settings.now`, which is local and can be fixed."""

from datetime import UTC, datetime


def now() -> datetime:
    """UTC with no zone, as both databases store it."""
    return datetime.now(UTC).replace(tzinfo=None)
