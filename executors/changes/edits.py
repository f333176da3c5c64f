"""What exactly differs in an edited document: its header's fields, and the accounts and subconto of its postings."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Row

from executors.contracts.changes import Edit
from executors.store.schema import CHANGED_HEADER, ENTITY_SUBCONTO
from executors.values import roubles

WHENS = ("before", "after")
_SIDES = ("dt_", "kt_")


def named_ids(change: Row[Any], postings: Sequence[Row[Any]], *kinds: str) -> list[int]:
    """The catalog entries of these kinds that it named, before or after."""
    header = (change._mapping.get(f"{kind}_{when}") for kind in kinds for when in reversed(WHENS))
    sides = (row._mapping[side + kind] for row in postings for side in _SIDES for kind in kinds)
    return [id_ for id_ in dict.fromkeys((*header, *sides)) if id_]


def edits_of(change: Row[Any], postings: Sequence[Row[Any]], names: Mapping[int, str]) -> list[Edit]:
    found = {each.field: each for each in (*_of_postings(postings, names), *_of_header(change, names))}
    return [found.pop(name) for name in CHANGED_HEADER if name in found] + list(found.values())


def _of_header(change: Row[Any], names: Mapping[int, str]) -> Iterator[Edit]:
    for field in CHANGED_HEADER if change.day_before and change.day_after else ():
        values = [change._mapping[f"{field}_{when}"] for when in WHENS]
        if values[0] != values[1]:
            if field in ENTITY_SUBCONTO:
                values = [None if id_ is None else [names.get(id_, "")] for id_ in values]
            elif field in ("amount", "vat"):
                values = [None if amount is None else roubles(amount) for amount in values]
            yield Edit(field=field, before=values[0], after=values[1])


def _of_postings(postings: Sequence[Row[Any]], names: Mapping[int, str]) -> Iterator[Edit]:
    if moved := _shift(postings, lambda row: [f"Дт {row.dt_account} Кт {row.kt_account}"]):
        yield Edit(field="accounts", before=moved[0], after=moved[1])
    for kind in ENTITY_SUBCONTO:
        if moved := _shift(postings, lambda row, kind=kind: _values(row, kind)):  # type: ignore[misc]
            was, now = ([names.get(id_, "") for id_ in ids if id_] or None for ids in moved)
            yield Edit(field=kind, before=was, after=now)
    if postings:
        yield Edit(field="postings")


def _values(row: Row[Any], kind: str) -> list[Hashable]:
    """An empty subconto counts, but not the other side's lack of one."""
    return [value for side in _SIDES if (value := row._mapping[side + kind])] or [None]


def _shift(postings: Sequence[Row[Any]], keys: Callable[[Row[Any]], list[Hashable]]) -> tuple[list[Any], ...]:
    """The values that only the old postings have and those that only the new have, if there are both."""
    was, now = (
        Counter(key for row in postings if row._mapping[f"amount_{when}"] for key in keys(row)) for when in WHENS
    )
    gone, come = [key for key in was if key not in now], [key for key in now if key not in was]
    return (gone, come) if gone and come else ()
