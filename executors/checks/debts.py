"""Open debts and advances on 60, 62 and 76, document by document."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import select

from executors.checks.holdings import SETTLEMENT_ACCOUNTS, Key, deal_key, purpose_of
from executors.store.open_items import open_items
from executors.store.reader import Reader
from executors.store.sides import Narrow

# The rest of 76 is technical VAT, leases and late corrections, which nobody can claim or write off.
OTHER_DEBTS = tuple(f"76.{each:02}" for each in (1, 2, 3, 5, 6, 9, 10, 13, 16, 22, 25, 26, 29, 32, 35, 36, 39))
DEBT_ACCOUNTS = (*SETTLEMENT_ACCOUNTS, *OTHER_DEBTS)


class OpenItem(NamedTuple):
    key: Key
    document: int | None
    day: date
    due: date | None
    amount: int  # always positive
    sign: int  # 1 for a debit balance, -1 for a credit one


def read_debts(
    reader: Reader, codes: Collection[str], day: date, sign: int, default_days: int | None, narrow: Narrow
) -> list[OpenItem]:
    """Oldest first. The default term is for deliveries, so an advance or a balance on 76 does not get it."""

    def due(row: Any) -> date | None:
        purpose = purpose_of(row.account)
        is_delivery = purpose.role and purpose.pair == row.account and purpose.sign == sign
        return date.fromordinal(row.due) if row.due and is_delivery else None

    items = open_items(reader, codes, day, sign, default_days, narrow)
    return [
        OpenItem(
            Key(*(getattr(row, name) for name in Key._fields)), row.document, row.day, due(row), int(row.amount), sign
        )
        for row in reader.rows(select(items).where(items.c.day.is_not(None)).order_by(items.c.day, items.c.document))
    ]


def by_deal(debts: Iterable[OpenItem]) -> dict[Key, list[OpenItem]]:
    grouped = defaultdict(list)
    for each in debts:
        grouped[deal_key(each.key)].append(each)
    return grouped


def uncovered(debts: list[OpenItem], cover: int) -> list[OpenItem]:
    """What remains once `cover` has paid a document of just that sum, or else the oldest ones."""
    left = []
    for each in sorted(debts, key=lambda debt: debt.amount != cover):
        if each.amount > cover:
            left.append(each._replace(amount=each.amount - cover))
        cover = max(0, cover - each.amount)
    return sorted(left, key=lambda debt: debt.day)
