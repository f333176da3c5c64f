"""Stock item by item and warehouse by warehouse: what is there, what moved it, and at what price."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, func, literal, select, union_all

from executors.checks.books import Books
from executors.checks.vat_rates import net_of
from executors.contracts.findings import Cited
from executors.store.sides import Narrow
from executors.values import document_refs, roubles, units

STOCK = ("10", "41", "43")
_LATE_CORRECTIONS = "41.К"


class Shelf(NamedTuple):
    organization: int
    account: str
    item: int
    warehouse: int | None


class Sums(NamedTuple):
    quantity: int
    amount: int


def stock_codes(books: Books, *without: str) -> list[str]:
    return books.reader.chart.codes(*STOCK, without=(_LATE_CORRECTIONS, *without))


def of_items(books: Books, items: Collection[int] | None) -> Narrow:
    """Goods kept at retail prices have no item, and so no shelf."""
    return lambda column: (
        *books.own(column),
        column("item").is_not(None) if items is None else column("item").in_(items),
    )


def on_shelves(books: Books, codes: list[str], day: date, items: Collection[int] | None = None) -> dict[Shelf, Sums]:
    balances = books.reader.balances(codes, day, Shelf._fields[2:], of_items(books, items))
    rows = books.reader.rows(select(balances).order_by(*balances.c))
    return {_shelf(row): Sums(int(row.quantity), int(row.amount)) for row in rows}


def unit_of(books: Books, item: int) -> str | None:
    entity = books.reader.entities.c
    unit: str | None = books.reader.scalar(select(entity.unit).where(entity.id == item))
    return unit


def moved_without_cost(books: Books, codes: list[str], items: Collection[int]) -> set[int]:
    posting = books.reader.postings.c
    moved = select(posting.kt_item).where(
        posting.kt_account.in_(codes),
        posting.dt_account == posting.kt_account,
        posting.kt_item.in_(items),
        posting.dt_item == posting.kt_item,
        posting.amount == 0,
    )
    return {row.kt_item for row in books.reader.rows(moved.distinct())}


def issues_on(books: Books, days: Mapping[Shelf, date]) -> dict[Shelf, list[Cited]]:
    """What was taken from each shelf on its day, the latest first."""
    posting = books.reader.postings.c
    taken = _moves(books, days, "kt_").where(posting.day.in_(set(days.values())))
    rows = books.reader.rows(taken.order_by(posting.second.desc()))
    return _cite(books, [row for row in rows if days.get(_shelf(row)) == row.day])


def last_moves(books: Books, shelves: Collection[Shelf], day: date) -> dict[Shelf, list[Cited]]:
    """Each shelf's last issue, or else its last receipt."""
    sides = (_moves(books, shelves, side).add_columns(literal(side).label("side")) for side in ("kt_", "dt_"))
    moves = union_all(*sides).subquery()
    order = [moves.c[name].desc() for name in ("side", "day", "second")]
    place = func.row_number().over(partition_by=[moves.c[name] for name in Shelf._fields], order_by=order)
    ranked = select(moves, place.label("place")).where(moves.c.day <= day).subquery()
    return _cite(books, books.reader.rows(select(ranked).where(ranked.c.place == 1)))


def _shelf(row: Row[Any]) -> Shelf:
    return Shelf(row.organization, row.account, row.item, row.warehouse)


def _moves(books: Books, shelves: Collection[Shelf], side: str) -> Select[Any]:
    posting = books.reader.postings.c
    key = [posting.organization, *(posting[side + name].label(name) for name in Shelf._fields[1:])]
    return select(*key, posting.day, posting.second, posting.document, posting.amount).where(
        posting[side + "account"].in_({shelf.account for shelf in shelves}),
        posting[side + "item"].in_({shelf.item for shelf in shelves}),
        posting[side + "quantity"] != 0,
    )


def _cite(books: Books, rows: Sequence[Row[Any]]) -> dict[Shelf, list[Cited]]:
    refs = document_refs(books.reader, (row.document for row in rows))
    cited: dict[Shelf, list[Cited]] = defaultdict(list)
    for row in rows:
        ref = refs.get(row.document)
        amount = ref.amount if ref else roubles(row.amount)
        one = Cited(document=ref, day=row.day, amount=amount or None, account=row.account)
        if one not in (own := cited[_shelf(row)]):
            own.append(one)
    return cited


def average_prices(books: Books, items: Collection[int]) -> dict[int, tuple[Decimal, str]]:
    """Of a unit without VAT: as bought, or, where it was never bought, as sold."""
    line = books.reader.trade_lines.c
    sums = func.sum(line.quantity).label("quantity"), func.sum(net_of(line)).label("net")
    averages = select(line.item, line.is_sale, *sums).where(
        line.item.in_(items), line.day <= books.day, *books.own(lambda name: line[name])
    )
    rows = books.reader.rows(averages.group_by(line.item, line.is_sale).order_by(line.is_sale.desc()))
    return {
        row.item: (roubles(row.net) / units(row.quantity), "sale" if row.is_sale else "purchase")
        for row in rows
        if row.quantity > 0 and row.net > 0
    }
