"""Mapping a source's document keys to stable integers, with only the recent keys in memory."""

from collections.abc import Iterable, Iterator
from itertools import count

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Integer,
    MetaData,
    Table,
    Text,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
)

from executors.store import schema
from executors.store.bulk import Inserter, looked_up, streamed
from executors.store.records import DocumentKind

RECENT = 50_000
DOCUMENT_TABLES = (schema.document, schema.document_line, schema.document_link)
BLANK = {"kind": DocumentKind.OTHER.value, "title": "", "number": "", "posted": True, "deleted": False}
"""All that is stored of a document that is only referred to, as those of unpublished types are."""

_ASIDE = Table(
    "document_key",
    MetaData(),
    Column("key", Text, primary_key=True),
    Column("id", Integer, nullable=False),
    prefixes=["TEMPORARY"],
    sqlite_with_rowid=False,
)


# A document's state: its row stays; it is named by this load and has no row yet; this load replaces its row.
SETTLED, NEW, STALE = range(3)


class DocumentIds:
    """A key that is not among the recent ones is looked for in the store, and among those that this load set aside."""

    def __init__(self, connection: Connection, stale: ColumnElement[bool]) -> None:
        self._connection = connection
        self._last_on_disk = connection.scalar(select(func.max(schema.document.c.id))) or 0
        self.has_rows = bool(self._last_on_disk)  # whether the store holds documents from before this load
        self._tables = [schema.document] if self.has_rows else []
        self.recent: dict[str, int] = {}
        self.states = bytearray(self._last_on_disk + 1)  # by id
        with streamed(connection, select(schema.document.c.id).where(stale)) as rows:
            for (id_,) in rows:
                self.states[id_] = STALE

    def empty_the_store(self) -> None:
        """When all documents are stale, keeping only their keys is much faster than replacing each row."""
        if self.has_rows:
            _ASIDE.create(self._connection)
            held = select(schema.document.c.key, schema.document.c.id).order_by(schema.document.c.key)
            self._connection.execute(insert(_ASIDE).from_select(["key", "id"], held))
            for table in DOCUMENT_TABLES:
                self._connection.execute(delete(table))
            self.has_rows, self._tables = False, [_ASIDE]

    def recall(self, keys: Iterable[str | None]) -> None:
        """Puts these keys among the `recent`. New ones are numbered in the order given."""
        if len(self.recent) > RECENT:
            self._set_aside()
        recent = self.recent
        unknown = [key for key in dict.fromkeys(keys) if key not in recent and key is not None]
        for table in self._tables:
            recent.update(looked_up(self._connection, table.c.key, table.c.id, unknown))
            unknown = [key for key in unknown if key not in recent]
        recent.update(zip(unknown, count(len(self.states))))
        self.states.extend(bytes([NEW]) * len(unknown))

    def stale(self) -> Iterator[int]:
        id_ = 0
        while (id_ := self.states.find(STALE, id_ + 1)) > 0:
            yield id_

    def finish(self) -> None:
        """Gives a blank row to each known key that has none."""
        if NEW in self.states or (STALE in self.states and not self.has_rows):
            self._set_aside()
            blanks = select(_ASIDE, *map(literal, BLANK.values())).where(
                ~exists().where(schema.document.c.id == _ASIDE.c.id)
            )
            self._connection.execute(insert(schema.document).from_select(["key", "id", *BLANK], blanks))
        if _ASIDE in self._tables:
            _ASIDE.drop(self._connection)
        self.recent.clear()

    def _set_aside(self) -> None:
        if _ASIDE not in self._tables:
            _ASIDE.create(self._connection)
            self._tables.append(_ASIDE)
        inserter = Inserter(self._connection, _ASIDE)
        for key in sorted(key for key, id_ in self.recent.items() if id_ > self._last_on_disk):
            inserter.add((key, self.recent[key]))
        inserter.flush()
        self._last_on_disk = len(self.states) - 1
        self.recent.clear()
