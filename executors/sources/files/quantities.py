"""An «Отчёт по проводкам» prints sums. Where it replaces a journal, the quantities of unchanged postings stay."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import select

from executors.sources.files.journal import Entry
from executors.store.accounts import SALES, STOCKED, within
from executors.store.coverage import Days
from executors.store.reader import Reader


def with_held_quantities(
    reader: Reader, organization: int, days: Days, entries: Sequence[Entry]
) -> tuple[list[Entry], bool]:
    """Also tells whether that is all of them: no posting of goods is new, changed or gone."""
    posting, entity = reader.postings.c, reader.entities.c
    names = dict(reader.rows(select(entity.id, entity.name).where(entity.kind == "item")))
    key = (posting.day, posting.dt_account, posting.kt_account, posting.amount)
    rest = (posting.dt_quantity, posting.kt_quantity, posting.dt_item, posting.kt_item)
    own = select(*key, *rest).where(posting.organization == organization, posting.day.between(*days))
    held: dict[tuple[date, str, str, int], deque[Any]] = defaultdict(deque)
    for row in reader.rows(own.order_by(posting.id)):
        held[row.day, row.dt_account, row.kt_account, row.amount].append(row)
    result, is_whole = [], True
    for entry in entries:
        alike = held[entry.at.date(), *entry.accounts, entry.amount]
        slots = {None, *(slot for leg in (entry.debit, entry.credit) if leg for slot in leg.slots)}
        if same := next((row for row in alike if {names.get(row.dt_item), names.get(row.kt_item)} <= slots), None):
            alike.remove(same)
            debit = entry.debit and entry.debit._replace(quantity=same.dt_quantity)
            entry = entry._replace(
                debit=debit, credit=entry.credit and entry.credit._replace(quantity=same.kt_quantity)
            )
        elif any(within(code, *STOCKED, *SALES) for code in entry.accounts):
            is_whole = False
        result.append(entry)
    return result, is_whole and not any(row.dt_quantity or row.kt_quantity for rows in held.values() for row in rows)
