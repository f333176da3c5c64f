"""An invented company: a wholesaler of coffee, tea and café supplies, with a small service firm beside it."""

from datetime import date, datetime, time

from executors.sources.demo.company import company_records
from executors.sources.demo.days import FIRST_DAY
from executors.sources.demo.names import TRADER, WORKSHOP
from executors.sources.progress import Progress, silent
from executors.store.records import Batch, Coverage, Detail, Source, SourceKind

VERSION = 3
"""Raise it whenever the generated past changes, so that copies built earlier are built again."""


def demo_batch(
    today: date, *, seed: int = 1, scale: float = 1, mistakes: bool = True, progress: Progress = silent
) -> Batch:
    """The books from 2024 to the day before `today`. Scale 1 gives about ten thousand postings a year."""
    if not scale > 0:
        raise ValueError(f"scale must be above zero, not {scale}")
    today = max(today, FIRST_DAY)  # a clock set before the start gets the opening balances alone
    return Batch(
        Source(SourceKind.DEMO, "demo", "Демонстрационная база"),
        tuple(Coverage(firm.key, FIRST_DAY, today, True, frozenset(Detail)) for firm in (TRADER, WORKSHOP)),
        company_records(today, seed, scale, mistakes, progress),
        datetime.combine(today, time()),
    )
