"""The way to a base through its SQL tables."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from datetime import datetime

from executors.problems.doctor import Grade
from executors.problems.odbc import OdbcProblem
from executors.sources.doctor import Verdict, verdict
from executors.sources.doctor.base import contents
from executors.sources.odbc.base import SqlBase
from executors.store.reader import Reader


def examine(opening: AbstractContextManager[SqlBase], reader: Reader, now: datetime) -> Iterator[Verdict]:
    yield verdict(Grade.WARNING, OdbcProblem.LICENCE)
    with opening as base:
        yield verdict(Grade.GOOD, OdbcProblem.CONNECTED, label=base.label)
        if base.is_writable():
            yield verdict(Grade.WARNING, OdbcProblem.MAY_WRITE)
        if not base.database.is_snapshot:
            yield verdict(Grade.WARNING, OdbcProblem.NO_SNAPSHOT)
        yield from contents(base, base.published(), reader, now)
        yield stored_balances(base)


def stored_balances(base: SqlBase) -> Verdict:
    """The one check of what was read against figures that 1C itself worked out."""
    unequal = base.unequal_balances()
    if unequal is None:
        return verdict(Grade.UNTESTED, OdbcProblem.NO_BALANCES)
    if unequal:
        return verdict(Grade.WARNING, OdbcProblem.BALANCES_DIFFER, accounts=tuple(unequal))
    return verdict(Grade.GOOD, OdbcProblem.BALANCES_AGREE)
