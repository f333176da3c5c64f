"""Mapping a source's catalog keys to stable integers, and saving the catalogs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from executors.store import schema
from executors.store.bulk import CHUNK, chunks, is_empty
from executors.store.records import Entity, Kind

_BLANK: dict[str, Any] = dict.fromkeys(schema.entity.c.keys()) | {
    "name": "",
    "deleted": False,
    "used": False,
    "is_customer": False,
    "is_supplier": False,
}


def same_name(name: str) -> str:
    """A name with the differences that typing and exporting bring taken out."""
    plain = "".join(" " if letter in '"«»“”„' else letter for letter in name.casefold().replace("ё", "е"))
    return " ".join(plain.split())


class Catalogs:
    """All entities during one load.

    A file knows things only by name and a base by GUID. Where a name has exactly one bearer from the other sort of
    source, both are taken as one entity, so that its history is not split.
    """

    def __init__(self, connection: Connection, known_by_name: bool) -> None:
        self._connection, self._known_by_name = connection, known_by_name
        # A row that this load has saved is forgotten, so that a first load keeps little more than the keys.
        self._rows = {row["id"]: dict(row) for row in connection.execute(select(schema.entity)).mappings()}
        self._ids: dict[str, dict[str, int]] = defaultdict(dict)  # by kind and key
        self._changed: set[int] = set()
        self._last_id = max(self._rows, default=0)
        self._was_used = {id_ for id_, row in self._rows.items() if row["used"]}
        self._used: set[int | None] = set()  # by this load
        self.regrouped: set[int] = set()  # items in use that are now in another group, or no longer goods or services
        self._foreign: dict[tuple[str, int | None, str], list[int]] = defaultdict(list)
        for id_, row in self._rows.items():
            self._ids[row["kind"]][row["key"]] = id_
            if row["known_by_name"] != known_by_name:
                self._foreign[row["kind"], row["owner"], same_name(row["name"])].append(id_)

    def add(self, entity: Entity) -> None:
        if len(self._changed) >= CHUNK:
            self._save_changed()
        owner = self._id(Kind.COUNTERPARTY, entity.owner)
        organization = self._id(Kind.ORGANIZATION, entity.organization)
        if self._foreign and entity.key not in self._ids[entity.kind]:
            namesakes = self._foreign.get((entity.kind, owner, same_name(entity.name)), [])
            # Each organisation has its own «Основной договор» with the same counterparty.
            bearers = [
                id_
                for id_ in namesakes
                if organization is None or self._row(id_)["organization"] in (None, organization)
            ]
            if len(bearers) == 1:
                self._ids[entity.kind][entity.key] = bearers[0]
                namesakes.remove(bearers[0])
        id_ = self._known_id(entity.kind, entity.key)
        row = self._row(id_)
        if self._known_by_name and not row["known_by_name"]:
            return  # the base knows more about it than a file does
        item_group = self._id(Kind.ITEM_GROUP, entity.item_group)
        if self._known_by_name:
            # A file shows only its own days: goods that it sells but does not stock are still goods.
            item_group = item_group or row["item_group"]
            if entity.is_service is None or row["is_service"] is False:
                entity = entity._replace(is_service=row["is_service"])
        ids = {"owner": owner, "organization": organization, "item_group": item_group}
        new = row | entity._asdict() | ids | {"known_by_name": self._known_by_name}
        if new != row:
            self._changed.add(id_)
            if row["used"] and (row["item_group"], bool(row["is_service"])) != (item_group, bool(entity.is_service)):
                self.regrouped.add(id_)
            row.update(new)

    def use(self, kind: str, key: str) -> int:
        """The id of an entity that a record refers to."""
        self._used.add(id_ := self._known_id(kind, key))
        return id_

    def use_all(self, kind: str, keys: Sequence[str | None]) -> list[int | None]:
        """`use` for a column of keys, which is often empty throughout."""
        if is_empty(keys):
            return [None] * len(keys)
        known = self._ids[kind]
        ids = [None if key is None else known.get(key) or self._known_id(kind, key) for key in keys]
        self._used.update(ids)
        return ids

    def name(self, id_: int) -> str:
        return str(self._row(id_)["name"])

    def finish(self) -> None:
        """Saves the rest and lets go of the keys, before the sorting that follows takes its own memory."""
        self._save_changed()
        for ids in chunks(sorted(filter(None, self._used - self._was_used))):
            self._connection.execute(update(schema.entity).where(schema.entity.c.id.in_(ids)).values(used=True))
        del self._ids, self._used, self._was_used, self._foreign
        self._rows.clear()

    def _save_changed(self) -> None:
        for ids in chunks(sorted(self._changed)):
            self._connection.execute(delete(schema.entity).where(schema.entity.c.id.in_(ids)))
            self._connection.execute(insert(schema.entity), [self._rows.pop(id_) for id_ in ids])
        self._changed.clear()

    def _row(self, id_: int) -> dict[str, Any]:
        if id_ not in self._rows:
            saved = self._connection.execute(select(schema.entity).where(schema.entity.c.id == id_))
            self._rows[id_] = dict(saved.mappings().one())
        return self._rows[id_]

    def _id(self, kind: str, key: str | None) -> int | None:
        return None if key is None else self._known_id(kind, key)

    def _known_id(self, kind: str, key: str) -> int:
        # A reference into an unpublished catalog gets a nameless row, so that its sums still stand apart.
        if (id_ := self._ids[kind].get(key)) is None:
            id_ = self._ids[kind][key] = self._last_id = self._last_id + 1
            self._rows[id_] = _BLANK | {"id": id_, "kind": kind, "key": key, "known_by_name": self._known_by_name}
            self._changed.add(id_)
        return id_
