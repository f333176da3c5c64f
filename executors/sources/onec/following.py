"""Keeping the mirror's catalogs and documents level with 1C, by their versions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from executors.sources.mirror import Mirror
from executors.sources.onec.base import Base, Followable, Row, patiently
from executors.sources.onec.document_types import KNOWN_TYPES, PREFIX, document_type
from executors.sources.onec.documents import DocumentMapper
from executors.sources.onec.values import reference, text
from executors.sources.progress import Progress, Stage
from executors.store.records import Document

TOUCHED = "touched"
"""The note of changed documents whose postings are still to be read again: a set of their keys and moments."""

_FEW = 20
_SHELF = "shelf "


def follow(
    base: Base, mirror: Mirror, name: str, tables: bool, keep: Callable[[Row], object]
) -> Iterator[tuple[Any, Any]]:
    """Updates a set's shelf, and yields each changed object as it was kept before and is kept now, or None."""
    held = mirror.versions(name)
    for key, row in _news(base, name, tables, held):
        was, now = (mirror.take(name, key) if key in held else None), (keep(row) if row else None)
        if row:
            mirror.put(name, key, text(row, "DataVersion"), now)
        yield was, now


def _news(base: Base, name: str, tables: bool, held: dict[str, str | None]) -> Iterator[tuple[str, Row | None]]:
    if not held or not isinstance(base, Followable):
        yield from ((row["Ref_Key"], row) for row in base.objects(name, tables=tables))
        return
    listed = {row["Ref_Key"]: text(row, "DataVersion") for row in base.objects(name, ("Ref_Key", "DataVersion"))}
    wanted = {key for key, version in listed.items() if version is None or version != held.get(key)}
    if len(wanted) > max(_FEW, len(listed) // 4):  # pages then cost less than a request for each
        for row in base.objects(name, tables=tables):
            if row["Ref_Key"] in wanted:
                wanted.remove(row["Ref_Key"])
                yield row["Ref_Key"], row
    # A list may lack what is there, so nothing goes until 1C denies it by its key.
    for key in sorted(wanted | held.keys() - listed.keys()):
        found = base.object(name, key)
        yield key, found if found is None or tables else {k: v for k, v in found.items() if not isinstance(v, list)}


class MirroredCatalogs:
    """Whole catalog rows come through the mirror. A few fields of each cost no more than a list of versions."""

    def __init__(self, base: Base, mirror: Mirror) -> None:
        self._base = base
        self._mirror = mirror

    def objects(self, name: str, fields: Sequence[str] = (), tables: bool = False) -> Iterator[Row]:
        if fields:
            return self._base.objects(name, fields, tables)
        with self._mirror.step():
            for _ in follow(self._base, self._mirror, name, tables, dict):
                pass
        return self._mirror.objects(name)


class _Kept(NamedTuple):
    document: Document
    author: str | None  # a key, since a user may be renamed with no change to the document


class _Shelf(NamedTuple):
    name: str
    linked_types: frozenset[str | None]


class DocumentCopy:
    """The known types, those that postings name, and those that their documents link to."""

    def __init__(
        self, base: Base, mirror: Mirror, published: Iterable[str], mapper: DocumentMapper, progress: Progress
    ) -> None:
        self._base = base
        self._mirror = mirror
        self._published = {name for name in published if name.startswith(PREFIX)}
        self._mapper = mapper
        self._progress = progress
        self._shelves: dict[str, _Shelf] = {each.name: each for each in mirror.notes(_SHELF)}
        self._done: set[str] = set()

    def read(self, types: Iterable[str | None] = ()) -> None:
        """Each type once a sync."""
        named = {*KNOWN_TYPES, *self._shelves, *types}
        while True:
            named.update(*(each.linked_types for each in self._shelves.values()))
            if not (waiting := sorted(self._published.intersection(named) - self._done)):
                return
            self._progress(Stage.DOCUMENTS, len(self._done), len(self._done) + len(waiting))
            patiently(waiting[0], partial(self._copy, waiting[0]))
            self._done.add(waiting[0])

    def read_again_for(self, recorders: Iterable[tuple[str, str | None]]) -> None:
        """These keys, each with its type, have postings. One that was entered while they were read is fetched now."""
        held = {name: self._mirror.versions(name) for name in self._done}
        self._done -= {name for key, name in recorders if name in held and key not in held[name]}
        self.read()

    def documents(self, organizations: Collection[str]) -> Iterator[Document]:
        users, due_days = self._mapper.users, self._mapper.due_days
        for name in sorted(self._done):
            for document, author in self._mirror.objects(name):
                if document.organization in organizations:
                    yield document._replace(author=users.get(author), due_day=due_days.get(document.key))

    def _copy(self, name: str) -> None:
        earlier = self._shelves.get(name)
        mapper = replace(self._mapper, linked_types=set(earlier.linked_types if earlier else ()))

        def keep(row: Row) -> _Kept:
            return _Kept(mapper.document(name, row), reference(row, "Ответственный"))

        touched: set[str | datetime] = set()
        with self._mirror.step():
            for versions in follow(self._base, self._mirror, name, document_type(name).has_tables, keep):
                if earlier:
                    touched.update(mark for kept in versions if kept for mark in (kept.document.key, kept.document.at))
            if touched:
                self._mirror.write_note(TOUCHED, touched.union(self._mirror.note(TOUCHED) or ()))
            shelf = _Shelf(name, frozenset(mapper.linked_types))
            if shelf != earlier:
                self._mirror.write_note(_SHELF + name, shelf)
        self._shelves[name] = shelf
