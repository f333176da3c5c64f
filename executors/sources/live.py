"""Single objects read in 1C while the asker waits, over any transport and within one deadline."""

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future
from datetime import datetime, time
from functools import cached_property
from threading import Thread
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.care import Breaker
from executors.sources.onec.base import Base, Row, Window, patiently
from executors.sources.onec.catalogs import CATALOGS, CURRENCIES, ROUBLE_CODES, CatalogReader
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS, BaseChart
from executors.sources.onec.document_types import document_type
from executors.sources.onec.documents import DocumentMapper
from executors.sources.onec.values import reference, text
from executors.store.records import Document, Entity, Kind, Posting

T = TypeVar("T")


class LiveBase(Base, Protocol):
    """What a transport adds to be read live."""

    def object(self, name: str, key: str) -> Row | None:
        """One object with its table parts. None only if 1C itself says that there is no such object."""


class Version(NamedTuple):
    """A document as one source has it."""

    document: Document
    postings: tuple[Posting, ...]


def catalog_of(kind: Kind) -> str:
    return next(name for name, held in CATALOGS.items() if held is kind)


class LiveSource:
    """Outlives a turn, and keeps what seldom changes: the chart of accounts and the currencies."""

    def __init__(self, base: LiveBase) -> None:
        self._base = base
        self.breaker = Breaker()
        self._is_rouble: dict[str, bool] = {}

    def entity(self, kind: Kind, key: str) -> Entity | None:
        """Without the unit and the currency, whose names are in other catalogs."""
        row = self._base.object(catalog_of(kind), key)
        return CatalogReader(self._base, frozenset()).entity(kind, row) if row else None

    def document(self, held: Version) -> Version | None:
        """What 1C now has of a document of the copy."""
        name, key = held.document.source_type, held.document.key
        assert name is not None
        if (row := self._base.object(name, key)) is None:
            return None
        if not document_type(name).has_tables:  # as a sync reads it
            row = {field: value for field, value in row.items() if not isinstance(value, list)}
        document = DocumentMapper(foreign_currencies=self._foreign(row, held.document)).document(name, row)
        moments = {document.at, *(posting.at for posting in held.postings)}
        postings = self._postings(key, (Window(at, at) for at in sorted(moments)))
        if not postings and held.postings:  # they need not be dated to the second of their document
            day = document.at.date()
            postings = self._postings(
                key, [Window(datetime.combine(day, time()), datetime.combine(day, time(23, 59, 59)))]
            )
        return Version(document, postings)

    @cached_property
    def _chart(self) -> BaseChart:
        kinds = list(self._base.objects(SUBCONTO_KINDS, ("Ref_Key", "PredefinedDataName")))
        return BaseChart(self._base.objects(ACCOUNTS, tables=True), kinds)

    def _postings(self, key: str, windows: Iterable[Window]) -> tuple[Posting, ...]:
        """Only a period is asked for, since servers disagree on filtering postings."""
        rows = [row for window in windows for row in self._base.postings(window)]
        own = [row for row in rows if reference(row, "Recorder") == key and row["Active"]]
        try:
            return tuple(self._chart.posting(row) for row in own)
        except KeyError:  # an account was added since the chart was read
            self.__dict__.pop("_chart", None)
            return tuple(self._chart.posting(row) for row in own)

    def _foreign(self, row: Row, held: Document) -> Collection[str]:
        key = reference(row, "ВалютаДокумента")
        if key is None:
            return ()
        if key not in self._is_rouble:
            try:
                self._is_rouble[key] = text(self._base.object(CURRENCIES, key) or {}, "Code") in ROUBLE_CODES
            except Problem as problem:
                if problem.code not in (OnecProblem.NOT_PUBLISHED, OnecProblem.NO_RIGHTS):
                    raise
                return (key,) if held.amount is None else ()
        return () if self._is_rouble[key] else (key,)


class Live:
    """One turn's reading. All its waiting for 1C together lasts no longer than `seconds`."""

    def __init__(self, source: LiveSource, seconds: float) -> None:
        self._source = source
        self._seconds = self._left = seconds

    def read(self, ask: Callable[[LiveSource], T]) -> T:
        """In a thread, as a transport's timeout limits each silence, not the whole. So `ask` must not use the store."""
        breaker = self._source.breaker
        is_down = breaker.is_open
        if self._left <= 0 or not breaker.admits():
            raise Problem(OnecProblem.TIMEOUT, seconds=self._seconds)
        answer: Future[T] = Future()

        def work() -> None:
            try:
                found = patiently("", lambda: ask(self._source))
            except Exception as error:
                breaker.ended(succeeded=False)
                answer.set_exception(error)
            else:
                breaker.ended(succeeded=True)
                answer.set_result(found)

        started = monotonic()
        Thread(target=work, name="saldo-live", daemon=True).start()
        try:
            return answer.result(0 if is_down else self._left)
        except TimeoutError:
            breaker.trip()
            raise Problem(OnecProblem.TIMEOUT, seconds=self._seconds) from None
        finally:
            self._left -= monotonic() - started
