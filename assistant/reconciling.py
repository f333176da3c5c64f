"""The reply to a statement, an act or an ОСВ that was dropped in the chat."""

from datetime import date
from pathlib import Path

from composer.contracts import Reply
from composer.wording.reconcile import reconciliation_reply
from executors.problems.reconcile import ReconcileProblem
from executors.reconcile.answer import reconcile
from executors.store.reader import Reader


def reconciled(path: Path, reader: Reader, today: date, pinned: str | None) -> Reply:
    """The pinned organisation fills what the file leaves out, and never overrides it."""
    result = reconcile(path, reader, today)
    if pinned and any(part.problem and part.problem.code == ReconcileProblem.WHOSE for part in result.parts):
        result = reconcile(path, reader, today, pinned)
    return reconciliation_reply(path.name, result)
