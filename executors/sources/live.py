"""Single objects read in 1C while the asker waits, over any transport and within one deadline."""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future
from threading import Thread
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.sources.care import Breaker
from executors.sources.onec.base import Row, patiently
from executors.sources.onec.catalogs import CATALOGS, CURRENCIES, ROUBLE_CODES, CatalogReader
from executors.sources.onec.document_types import document_type
from executors.sources.onec.documents import DocumentMapper
from executors.sources.onec.values import reference, text
from executors.store.records import Document, Entity, Kind, Posting

T = TypeVar("T")


class LiveBase(Protocol):
    """What a transport offers to be read live."""

    is_mcp: bool

    def object(self, name: str, key: str) -> Row | None:
        """One object with its table parts. None only if 1C itself says that there is no such object."""

    def postings_of(self, document: Document, held: Sequence[Posting]) -> tuple[Posting, ...]:
        """All its active postings. `held` are the copy's."""


class _NoCatalogs:
    def objects(self, name: str, fields: Sequence[str] = (), tables: bool = False) -> Iterator[Row]:
        return iter(())


class Version(NamedTuple):
    """A document as one source has it."""

    document: Document
    postings: tuple[Posting, ...]


def catalog_of(kind: Kind) -> str:
    return next(name for name, held in CATALOGS.items() if held is kind)


class LiveSource:
    """Outlives a turn, and keeps the currencies. `fallback` is asked when this one fails."""

    def __init__(self, base: LiveBase, fallback: "LiveSource | None" = None) -> None:
        self._base = base
        self.is_mcp = base.is_mcp
        self.fallback = fallback
        self.breaker = Breaker()
        self._is_rouble: dict[str, bool] = {}

    def entity(self, kind: Kind, key: str) -> Entity | None:
        """Without the unit and the currency, whose names are in other catalogs."""
        row = self._base.object(catalog_of(kind), key)
        return CatalogReader(_NoCatalogs(), frozenset()).entity(kind, row) if row else None

    def document(self, held: Version) -> Version | None:
        """What 1C now has of a document of the copy."""
        name, key = held.document.source_type, held.document.key
        assert name is not None
        if (row := self._base.object(name, key)) is None:
            return None
        if not document_type(name).has_tables:  # as a sync reads it
            row = {field: value for field, value in row.items() if not isinstance(value, list)}
        document = DocumentMapper(foreign_currencies=self._foreign(row, held.document)).document(name, row)
        return Version(document, self._base.postings_of(document, held.postings))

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


class Trail(NamedTuple):
    """How 1C was read where MCP comes first."""

    by_mcp: bool = False
    by_fallback: bool = False
    failure: Problem | None = None  # of MCP


class Live:
    """One turn's reading. All its waiting for 1C together lasts no longer than `seconds`."""

    def __init__(self, source: LiveSource, seconds: float) -> None:
        self._source = source
        self._seconds = self._left = seconds
        self._trail = Trail()

    def read(self, ask: Callable[[LiveSource], T]) -> T:
        """A source with a fallback gets half of the time left, so that its silence does not cost the other its turn."""
        first, fallback = self._source, self._source.fallback
        try:
            found = self._read(first, ask, self._left / 2 if fallback else self._left)
        except Problem as problem:
            if fallback is None:
                raise
            self._trail = self._trail._replace(failure=problem)
            found = self._read(fallback, ask, self._left)
            self._trail = self._trail._replace(by_fallback=True)
        else:
            self._trail = self._trail._replace(by_mcp=first.is_mcp)
        return found

    def take_trail(self) -> Trail:
        """Of the reads since it was last taken."""
        trail, self._trail = self._trail, Trail()
        return trail

    def _read(self, source: LiveSource, ask: Callable[[LiveSource], T], seconds: float) -> T:
        """In a thread, as a transport's timeout limits each silence, not the whole. So `ask` must not use the store."""
        breaker = source.breaker
        is_down = breaker.is_open
        if self._left <= 0 or not breaker.admits():
            raise Problem(OnecProblem.TIMEOUT, seconds=self._seconds)
        answer: Future[T] = Future()

        def work() -> None:
            try:
                found = patiently("", lambda: ask(source))
            except Exception as error:
                breaker.ended(succeeded=False)
                answer.set_exception(error)
            else:
                breaker.ended(succeeded=True)
                answer.set_result(found)

        started = monotonic()
        Thread(target=work, name="saldo-live", daemon=True).start()
        try:
            return answer.result(0 if is_down else seconds)
        except TimeoutError:
            breaker.trip()
            raise Problem(OnecProblem.TIMEOUT, seconds=self._seconds) from None
        finally:
            self._left -= monotonic() - started
