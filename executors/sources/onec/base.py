"""What a transport must offer. Sets, fields and values are named as in 1C's OData, the one form that 1C documents."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from executors.problems import Problem
from executors.problems.onec import OnecProblem

T = TypeVar("T")
Row = dict[str, Any]

LEDGER = "AccountingRegister_Хозрасчетный"
OVERLOADED = (OnecProblem.TIMEOUT, OnecProblem.SERVER_ERROR)
"""Failures that a smaller request may escape."""


class Window(NamedTuple):
    """Whole seconds, both ends included."""

    start: datetime
    end: datetime


ALL_TIME = Window(datetime(1, 1, 1), datetime(3999, 12, 31, 23, 59, 59))


class Sets(Protocol):
    def objects(self, name: str, fields: Sequence[str] = (), tables: bool = False) -> Iterator[Row]:
        """Each object of a chart, catalog or document type once: the given fields, or all, or all with table parts."""


class Base(Sets, Protocol):
    """A 1C base that can only be read. Every failure is a Problem."""

    label: str

    def published(self) -> frozenset[str]:
        """The names of the sets that can be read."""

    def register(self, name: str) -> list[Row]:
        """The rows of an information register."""

    def postings(self, window: Window) -> list[Row]:
        """Ledger rows with their subconto, inactive ones too."""

    def turnovers(self, window: Window) -> list[Row]:
        """1C's own debit and credit totals by account and organisation."""


@runtime_checkable
class Followable(Base, Protocol):
    """What a transport adds so that a sync may fetch only what changed. Any other is read whole each time."""

    def object(self, name: str, key: str) -> Row | None:
        """One object with its table parts. None only if 1C itself says that there is no such object."""

    def subconto_turnovers(self, window: Window) -> list[Row]:
        """Totals in finer detail than `turnovers`. They are only compared with their earlier selves."""


def patiently(name: str, read: Callable[[], T]) -> T:
    """Reads a set. Reads share no snapshot, so one that an accountant's work disturbed gets a second try."""
    try:
        try:
            return read()
        except Problem as problem:
            if problem.code not in (OnecProblem.UNSTABLE, OnecProblem.TOTALS_DIFFER):
                raise
            return read()
    except (KeyError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        raise Problem(OnecProblem.MALFORMED, name=name, detail=repr(error)[:200]) from error
