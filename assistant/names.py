"""The names in the books, indexed for the normalizer once for each load and each kind of access."""

from collections.abc import Iterator
from threading import Lock

from sqlalchemy import select

from executors.store.reader import Access, Reader
from executors.store.records import Kind
from normalizer.contracts import Dimension, Name
from normalizer.names import NameIndex

_DIMENSIONS = {kind.value: Dimension(kind) for kind in Kind}


class NameCache:
    def __init__(self) -> None:
        self._lock = Lock()
        self._held: dict[Access, tuple[int, NameIndex]] = {}

    def index(self, reader: Reader) -> NameIndex:
        revision = reader.revision
        with self._lock:  # turns that arrive together after a load wait for one build
            held = self._held.get(reader.access)
            if held is None or held[0] != revision:
                held = self._held[reader.access] = revision, NameIndex(_names(reader))
            return held[1]


def _names(reader: Reader) -> Iterator[Name]:
    firms = {row.id for row in reader.catalog(Kind.ORGANIZATION)}
    held = firms & {*reader.organizations, *(card.organization for card in reader.cards)}
    entity = reader.entities.c
    stored = select(*(entity["kind" if field == "dimension" else field] for field in Name._fields))
    for id_, kind, *rest in reader.rows(stored.order_by(entity.id)):
        if kind != Kind.ORGANIZATION or id_ in held:
            yield Name(id_, _DIMENSIONS[kind], *rest)
