"""Names for the keys in a document's records."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import FromClause, Row, select

from executors.contracts import DocumentRef
from executors.documents.stored import PARTIES
from executors.problems import Problem
from executors.sources.live import Live, LiveSource, Version
from executors.store.reader import Reader
from executors.store.records import Kind, Side
from executors.store.schema import ENTITY_SUBCONTO
from executors.values import document_refs

_KEYS_PER_QUERY = 5000
_READ_LIVE = (Kind.ORGANIZATION, Kind.COUNTERPARTY, Kind.CONTRACT, Kind.ITEM)


class Naming:
    """From the copy. An entry that appeared in 1C since the last sync is read there, if time is left."""

    def __init__(self, reader: Reader, versions: Iterable[Version], live: Live | None = None) -> None:
        wanted = {(kind, key) for version in versions for kind, key in _references(version) if key}
        entities = _by_key(reader, reader.entities, {key for kind, key in wanted if kind != "settlement"})
        self.entities = {(row.kind, row.key): row for row in entities}
        documents = _by_key(reader, reader.documents, {key for kind, key in wanted if kind == "settlement"})
        refs = document_refs(reader, (row.id for row in documents))
        self.documents: dict[str | None, DocumentRef] = {row.key: refs[row.id] for row in documents}
        self._names = {place: row.name for place, row in self.entities.items()}
        new = sorted((kind, key) for kind, key in wanted - set(self.entities) if kind in _READ_LIVE)
        for kind, key in new if live else ():
            with suppress(Problem):
                if live and (entity := live.read(partial(LiveSource.entity, kind=Kind(kind), key=key))):
                    self._names[kind, key] = entity.name

    def name(self, kind: str, key: str | None) -> str | None:
        """Empty where there is an entry but its name is unknown."""
        return None if key is None else self._names.get((kind, key), "")


def sides(version: Version) -> Iterator[Side]:
    return (side for posting in version.postings for side in (posting.debit, posting.credit) if side)


def _references(version: Version) -> Iterator[tuple[str, str | None]]:
    yield from ((kind, getattr(version.document, kind)) for kind in PARTIES)
    yield from ((Kind.ITEM.value, line.item) for line in version.document.lines)
    yield from ((kind, getattr(side, kind)) for side in sides(version) for kind in (*ENTITY_SUBCONTO, "settlement"))


def _by_key(reader: Reader, table: FromClause, keys: set[str]) -> list[Row[Any]]:
    wanted = sorted(keys)
    indexed = [table.c.kind.in_(Kind)] if table is reader.entities else []  # its index starts with the kind
    chunks = (wanted[start : start + _KEYS_PER_QUERY] for start in range(0, len(wanted), _KEYS_PER_QUERY))
    return [row for chunk in chunks for row in reader.rows(select(table).where(*indexed, table.c.key.in_(chunk)))]
