"""The names in the books, indexed for the normalizer once for each load and each kind of access."""

from collections.abc import Iterator
from threading import Lock

from executors.store.reader import Access, Reader
from executors.store.records import Kind
from normalizer.contracts import Dimension, Name
from normalizer.names import NameIndex

_AS_STORED = [field for field in Name._fields if field != "dimension"]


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
    held = {*reader.organizations, *(card.organization for card in reader.cards)}
    for row in reader.catalog(*Kind):
        if row.kind != Kind.ORGANIZATION or row.id in held:
            yield Name(dimension=Dimension(row.kind), **{field: getattr(row, field) for field in _AS_STORED})
