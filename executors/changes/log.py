"""Reading the recorded changes, as far as the asker may see them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from sqlalchemy import ColumnElement, Row, case, func, or_, select

from executors.changes.edits import WHENS, edits_of, named_ids
from executors.changes.effects import added_up, read_effects
from executors.contracts import DocumentRef
from executors.contracts.changes import DocumentChange, Effect, Fate
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.reader import Reader
from executors.store.records import DocumentKind, Kind
from executors.store.schema import ENTITY_SUBCONTO
from executors.values import names, roubles

_IDS_PER_QUERY = 5000


@dataclass
class Entry:
    """A recorded change. Behind the payroll bar, one stands for all of an organisation's changes to pay."""

    row: Row[Any]
    effects: Counter[Effect]
    stake: int
    is_closed_again: bool


def watches(reader: Reader, organizations: Collection[int]) -> list[Row[Any]]:
    """Of those organisations that were loaded more than once."""
    watch = reader.watches.c
    found = reader.rows(
        select(reader.watches).where(watch.organization.in_(organizations), watch.compared_at.is_not(None))
    )
    if not found:
        raise Problem(CheckProblem.NO_CHANGE_HISTORY)
    return list(found)


def noticed_in(reader: Reader, first: date, last: date) -> ColumnElement[bool]:
    return reader.changes.c.noticed_at.between(datetime.combine(first, time.min), datetime.combine(last, time.max))


def in_closed_months(reader: Reader, first: date, last: date) -> ColumnElement[bool]:
    """The days may be those of the closed month («за март») or those when it was changed («со вчера»)."""
    closed_day = reader.changes.c.closed_day
    return closed_day.is_not(None) & (closed_day.between(first, last) | noticed_in(reader, first, last))


def of_counterparties(reader: Reader, ids: Collection[int]) -> ColumnElement[bool]:
    change, posting = reader.changes.c, reader.change_postings.c
    named = select(posting.change).where(posting.dt_counterparty.in_(ids) | posting.kt_counterparty.in_(ids))
    return or_(change.id.in_(named), *(func.coalesce(change[f"counterparty_{when}"], 0).in_(ids) for when in WHENS))


def read_entries(reader: Reader, organizations: Collection[int], *conditions: ColumnElement[bool]) -> list[Entry]:
    """The latest load first; within it the closed months first, then the largest."""
    change, posting = reader.changes.c, reader.change_postings.c
    where = (change.organization.in_(organizations), *conditions)
    ids = select(change.id).where(*where)
    effects = read_effects(reader, ids)
    moved = posting.amount_after - posting.amount_before
    halves = (func.sum(case((part > 0, part), else_=0)) for part in (moved, -moved))
    sums = select(posting.change, *halves).where(posting.change.in_(ids)).group_by(posting.change)
    stakes = {id_: int(max(sides)) for id_, *sides in map(tuple, reader.rows(sums))}
    closes = _closes(reader)
    entries: dict[object, Entry] = {}
    for row in reader.rows(select(reader.changes).where(*where).order_by(change.id.desc())):
        month = row.closed_day and (row.organization, row.closed_day.replace(day=1))
        again = row.noticed_at <= closes.get(month, datetime.min)
        is_folded = row.is_pay and not reader.access.payroll
        entry = entries.setdefault((row.organization,) if is_folded else row.id, Entry(row, Counter(), 0, True))
        entry.effects.update(effects.get(row.id, ()))
        entry.stake += stakes.get(row.id, 0)
        entry.is_closed_again &= again
    return sorted(entries.values(), key=lambda e: (e.row.noticed_at, bool(e.row.closed_day), e.stake), reverse=True)


def _closes(reader: Reader) -> dict[tuple[int, date], datetime]:
    """When each month was last seen to be closed again."""
    change = reader.changes.c
    rows = select(change.organization, change.closed_day, func.max(change.noticed_at).label("at")).where(
        change.is_closing, change.closed_day.is_not(None), change.fate != Fate.DELETED.value
    )
    found = reader.rows(rows.group_by(change.organization, change.closed_day).order_by("at"))
    return {(row.organization, row.closed_day.replace(day=1)): row.at for row in found}


def described(reader: Reader, entries: Sequence[Entry]) -> list[DocumentChange]:
    posting, document = reader.change_postings.c, reader.documents.c
    postings: dict[int, list[Row[Any]]] = defaultdict(list)
    ids: dict[str, int] = {}
    for start in range(0, len(entries), _IDS_PER_QUERY):
        rows = [each.row for each in entries[start : start + _IDS_PER_QUERY] if each.row.fate]
        for own in reader.rows(select(reader.change_postings).where(posting.change.in_([row.id for row in rows]))):
            postings[own.change].append(own)
        keys = [row.key for row in rows if row.key]
        held = select(document.key, document.id).where(document.key.in_(keys), document.day.is_not(None))
        ids |= {row.key: row.id for row in reader.rows(held)}
    named = names(reader, (id_ for e in entries for id_ in named_ids(e.row, postings[e.row.id], *ENTITY_SUBCONTO)))

    def item(entry: Entry) -> DocumentChange:
        row, own = entry.row, postings[entry.row.id]
        return DocumentChange(
            organization=row.organization,
            noticed_at=row.noticed_at,
            fate=row.fate or Fate.EDITED,
            document=_reference(row, ids.get(row.key, 0)),
            day=row.day_after or row.day_before or min((each.day for each in own), default=None),
            counterparties=[id_ for id_ in named_ids(row, own, Kind.COUNTERPARTY) if id_ in named],
            author=row.author,
            edits=edits_of(row, own, named) if row.fate == Fate.EDITED else [],
            effects=added_up([entry.effects]),
            stake=roubles(entry.stake),
            closed_day=row.closed_day,
            is_closing=row.is_closing and row.fate is not None,
            is_closed_again=entry.is_closed_again,
            is_hidden=row.fate is None,
        )

    return list(map(item, entries))


def _reference(row: Row[Any], id_: int) -> DocumentRef | None:
    when = "after" if row.day_after else "before"
    number, day, amount = (row._mapping[f"{name}_{when}"] for name in ("number", "day", "amount"))
    if day is None:
        return None
    return DocumentRef(
        id=0 if row.fate == Fate.DELETED else id_,
        kind=row.kind or DocumentKind.OTHER,
        title=row.title,
        number=number,
        day=day,
        amount=None if amount is None else roubles(amount),
    )
