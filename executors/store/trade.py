"""Trade lines: sales and purchases by document and item.

The ledger scatters a sale: 90.01 has no customer, and 90.02 and 90.03 have no item. The lines put it back together
and always add up to the ledger. VAT goes to an item only where that is certain to the kopeck; otherwise it stays in
a line of its own and the document's lines are marked loose, so that no question takes a gross sum for a net one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import IntFlag
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Integer, Row, func, select, type_coerce

from executors.store import accounts, schema
from executors.store.accounts import Chart, within
from executors.store.bulk import Inserter

T = TypeVar("T")
PostingRow = Row[Any]


class Loose(IntFlag):
    """What a line's VAT or cost could not be tied to."""

    NOTHING = 0
    VAT_FROM_ITEM = 1
    VAT_FROM_PARTY = 2
    COST_FROM_PARTY = 4


class Key(NamedTuple):
    counterparty: int | None = None
    contract: int | None = None
    item: int | None = None
    item_group: int | None = None
    warehouse: int | None = None
    article: int | None = None
    account: str | None = None
    vat_rate: str | None = None
    is_service: bool = False


@dataclass(slots=True)
class Sums:
    quantity: int = 0
    gross: int = 0
    vat: int = 0
    cost: int = 0


Lines = defaultdict[Key, Sums]


@dataclass(frozen=True)
class Items:
    services: set[int]
    groups: Mapping[int, int | None]


def derive_trade_lines(connection: Connection, chart: Chart, since: date) -> None:
    entity, posting = schema.entity.c, schema.posting.c
    rows = connection.execute(select(entity.id, entity.is_service, entity.item_group).where(entity.kind == "item"))
    catalog = rows.all()
    items = Items({row.id for row in catalog if row.is_service}, {row.id: row.item_group for row in catalog})
    # Pairs inside 90 are the year-end reformation, and pairs with 000 are opening balances.
    not_trade = chart.codes("90", "000")
    sold = (posting.kt_account.in_(chart.codes(*accounts.SALES)) & posting.dt_account.not_in(not_trade)) | (
        posting.dt_account.in_(chart.codes(*accounts.COST_OF_SALES, *accounts.SALES_VAT))
        & posting.kt_account.not_in(not_trade)
    )
    bought = posting.kt_account.in_(chart.codes(*accounts.SUPPLIER_DEBT)) & posting.dt_account.in_(
        chart.codes(*accounts.PURCHASED, *accounts.INPUT_VAT)
    )
    inserter = Inserter(connection, schema.trade_line)
    # A purchase is its own settlement document, which names it even in a journal that lists no documents.
    purchase = func.coalesce(posting.document, posting.kt_settlement)
    for is_sale, condition, owner in ((True, sold, posting.document), (False, bought, purchase)):
        for head, postings, line_vat in _by_document(connection, condition & (posting.day >= since), owner):
            lines, loose = (_sale if is_sale else _purchase)(postings, line_vat, items)
            for key, sums in lines.items():
                if sums != Sums():
                    inserter.add((is_sale, *head, *key, sums.quantity, sums.gross, sums.vat, sums.cost, int(loose)))
    inserter.flush()


def _by_document(
    connection: Connection, condition: ColumnElement[bool], owner: ColumnElement[Any]
) -> Iterator[tuple[tuple[Any, ...], list[PostingRow], Counter[int | None]]]:
    """Each document's postings of one day, with its lines' VAT by item. Postings with no document go by day."""
    posting, line = schema.posting.c, schema.document_line.c
    names = [
        "counterparty",
        "contract",
        "item",
        "item_group",
        "warehouse",
        "article",
        "account",
        "vat_rate",
        "quantity",
    ]
    columns = [posting[side + name] for side in ("dt_", "kt_") for name in names]
    day = type_coerce(posting.day, Integer).label("day")
    postings = (
        select(posting.organization, day, owner.label("document"), posting.amount, *columns)
        .add_columns(schema.document.c.warehouse)
        .outerjoin(schema.document, schema.document.c.id == owner)
        .where(condition)
        .order_by(func.coalesce(owner, 0), posting.organization, posting.day)
    )
    # Both results come in document order, so they are walked side by side.
    vat_rows = iter(connection.execute(select(line.document, line.item, line.vat).order_by(line.document)))
    ahead = next(vat_rows, None)
    for head, group in groupby(connection.execute(postings), attrgetter("organization", "day", "document")):
        line_vat: Counter[int | None] = Counter()
        while ahead is not None and ahead.document <= (head[2] or 0):
            if ahead.document == head[2]:
                line_vat[ahead.item] += ahead.vat
            ahead = next(vat_rows, None)
        yield head, list(group), line_vat


def _only(values: Iterable[T]) -> T | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _sale(postings: list[PostingRow], line_vat: Counter[int | None], items: Items) -> tuple[Lines, Loose]:
    lines: Lines = defaultdict(Sums)
    costs = [row for row in postings if within(row.dt_account, *accounts.COST_OF_SALES)]
    taxes = [row for row in postings if within(row.dt_account, *accounts.SALES_VAT)]
    for row in postings:
        if within(row.kt_account, *accounts.SALES):
            shipped_from = _only(cost.kt_warehouse for cost in costs if cost.kt_item == row.kt_item)
            warehouse = row.dt_warehouse or shipped_from or row.warehouse  # 62.Р names the shop
            key = Key(row.dt_counterparty, row.dt_contract, row.kt_item, row.kt_item_group, warehouse)
            sums = lines[key._replace(vat_rate=row.kt_vat_rate, is_service=row.kt_item in items.services)]
            sums.quantity += row.kt_quantity
            sums.gross += row.amount

    has_document = postings[0].document is not None
    party = _only(key[:2] for key in lines) if has_document else None
    counterparty, contract = party or (None, None)
    loose = Loose.COST_FROM_PARTY if party is None and (lines or not has_document) and costs else Loose.NOTHING
    sold = {(key.item, key.item_group): key for key in lines} if party else {}
    for group in {row.dt_item_group for row in taxes}:
        own_taxes = [row for row in taxes if row.dt_item_group == group]
        vat = sum(row.amount for row in own_taxes)
        own = {key: sums for key, sums in lines.items() if key.item_group == group}
        if has_document and (shares := _split_vat(vat, own, line_vat)):
            for sums, share in zip(own.values(), shares, strict=True):
                sums.vat += share
            continue
        for row in own_taxes:
            lines[Key(counterparty, contract, item_group=group, vat_rate=row.dt_vat_rate)].vat += row.amount
        loose |= Loose.VAT_FROM_ITEM if party else Loose.VAT_FROM_ITEM | Loose.VAT_FROM_PARTY
    for row in costs:
        # The cost of services comes from the production accounts and has no item.
        is_service = row.kt_item in items.services or (row.kt_item is None and within(row.kt_account, *accounts.COSTS))
        key = Key(counterparty, contract, row.kt_item, row.dt_item_group, row.kt_warehouse, is_service=is_service)
        lines[sold.get((row.kt_item, row.dt_item_group), key)].cost += row.amount
    return lines, loose


def _purchase(postings: list[PostingRow], line_vat: Counter[int | None], items: Items) -> tuple[Lines, Loose]:
    lines: Lines = defaultdict(Sums)
    taxes: Counter[tuple[int | None, int | None]] = Counter()
    for row in postings:
        if within(row.dt_account, *accounts.INPUT_VAT):
            taxes[row.kt_counterparty, row.kt_contract] += row.amount
            continue
        group = row.dt_item_group or items.groups.get(row.dt_item)
        key = Key(row.kt_counterparty, row.kt_contract, row.dt_item, group, row.dt_warehouse, row.dt_article)
        sums = lines[key._replace(account=row.dt_account, is_service=within(row.dt_account, "97", *accounts.COSTS))]
        sums.quantity += row.dt_quantity
        sums.gross += row.amount

    loose = Loose.NOTHING
    for party, vat in taxes.items():
        own = {key: sums for key, sums in lines.items() if key[:2] == party}
        shares = _split_vat(vat, own, line_vat) if postings[0].document is not None else None
        if shares is None:
            own, shares, loose = {Key(*party): lines[Key(*party)]}, [vat], Loose.VAT_FROM_ITEM
        for sums, share in zip(own.values(), shares, strict=True):
            sums.vat += share
            sums.gross += share
    return lines, loose


def _split_vat(vat: int, lines: Mapping[Key, Sums], line_vat: Counter[int | None]) -> list[int] | None:
    """The lines' shares of the VAT that was posted, if some reading of the document gives exactly that sum."""
    if len(lines) == 1:
        return [vat]
    by_document = [line_vat[key.item] * (-1 if sums.gross < 0 else 1) for key, sums in lines.items()]
    by_rate = [_vat_inside(sums.gross, key.vat_rate) for key, sums in lines.items()]
    return next((shares for shares in (by_document, by_rate) if shares and sum(shares) == vat), None)


def _vat_inside(gross: int, rate: str | None) -> int:
    percent = int(digits) if (digits := (rate or "").partition("/")[0]).isdigit() else 0
    rounded = (abs(gross) * percent * 2 + 100 + percent) // (2 * (100 + percent))
    return rounded if gross >= 0 else -rounded
