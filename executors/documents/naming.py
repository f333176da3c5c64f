"""Names for the keys in a document's records."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from sqlalchemy import FromClause, Row, select

from executors.contracts import DocumentRef
from executors.documents.stored import PARTIES
from executors.problems import Problem
from executors.sources.live import Live, LiveSource, Version
from executors.store.reader import Reader
from executors.store.records import Kind, Posting
from executors.store.schema import ENTITY_SUBCONTO
from executors.values import document_refs

_KEYS_PER_QUERY = 5000
_READ_LIVE = (Kind.ORGANIZATION, Kind.COUNTERPARTY, Kind.CONTRACT, Kind.ITEM)


class Naming:
    """From the copy. An entry that appeared in 1C since the last sync is read there, if time is left."""

    def __init__(
        self,
        reader: Reader,
        versions: Sequence[Version] = (),
        live: Live | None = None,
        postings: Iterable[Posting] = (),
    ) -> None:
        wanted = {(kind, key) for kind, key in _references(versions, postings) if key}
        entities = _by_key(reader, reader.entities, {key for kind, key in wanted if kind != "settlement"})
        self.entities: dict[tuple[str, str | None], Row[Any]] = {(row.kind, row.key): row for row in entities}
        documents = _by_key(reader, reader.documents, {key for kind, key in wanted if kind == "settlement"})
        refs = document_refs(reader, (row.id for row in documents))
        self.documents: dict[str | None, DocumentRef] = {row.key: refs[row.id] for row in documents}
        self._names = {place: row.name for place, row in self.entities.items()}
        new = sorted((kind, key) for kind, key in wanted - set(self.entities) if kind in _READ_LIVE)
        for kind, key in new:
            with suppress(Problem):
                if live and (entity := live.read(partial(LiveSource.entity, kind=Kind(kind), key=key))):
                    self._names[kind, key] = entity.name

    def name(self, kind: str, key: str | None) -> str | None:
        """Empty where there is an entry but its name is unknown."""
        return None if key is None else self._names.get((kind, key), "")


def _references(versions: Sequence[Version], postings: Iterable[Posting]) -> Iterator[tuple[str, str | None]]:
    for document, _ in versions:
        yield from ((kind, getattr(document, kind)) for kind in PARTIES)
        yield from ((Kind.ITEM.value, line.item) for line in document.lines)
    for posting in chain(postings, *(version.postings for version in versions)):
        for side in filter(None, (posting.debit, posting.credit)):
            yield from ((kind, getattr(side, kind)) for kind in (*ENTITY_SUBCONTO, "settlement"))


def _by_key(reader: Reader, table: FromClause, keys: set[str]) -> list[Row[Any]]:
    wanted = sorted(keys)
    indexed = [table.c.kind.in_(Kind)] if table is reader.entities else []  # its index starts with the kind
    chunks = (wanted[start : start + _KEYS_PER_QUERY] for start in range(0, len(wanted), _KEYS_PER_QUERY))
    return [row for chunk in chunks for row in reader.rows(select(table).where(*indexed, table.c.key.in_(chunk)))]
