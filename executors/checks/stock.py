"""Checks of what lies in the warehouses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import Row as Found
from sqlalchemy import func, select

from executors.checks.books import Books
from executors.checks.periods import closed_months
from executors.checks.rates import net_of
from executors.contracts.findings import Cited, Finding, Severity
from executors.store.daily import Spell, daily_balances, spells
from executors.store.sides import Narrow
from executors.values import document_refs, roubles, rounded, units
from normalizer.contracts import Check, Dimension, Row

STOCK = ("10", "41", "43")
_LATE_CORRECTIONS = "41.К"
_IN_USE = "10.11"  # workwear and tooling, which stay in use after their cost is written off
_SUBCONTO = ("item", "warehouse")


class Shelf(NamedTuple):
    organization: int
    account: str
    item: int
    warehouse: int | None


def stock_cause(organization: int, item: int) -> tuple[int | str | None, ...]:
    """A minus, the sale without cost that it led to, and the mix-up behind both are one matter."""
    return "stock", organization, item


def negative_stock(books: Books) -> Iterator[Finding]:
    """One finding for an item in a warehouse, about its latest spell below zero. A dip within a day is none."""
    daily = daily_balances(books.reader, _codes(books), books.day, _SUBCONTO, _narrow(books))
    # Rows older than the opening balances are no complete record.
    first_day = max(books.first_day, min(span.first_day for span in books.reader.spans))
    dips: dict[Shelf, list[Spell]] = defaultdict(list)
    for spell in spells(books.reader, daily, lambda day: -day.quantity, min(first_day, books.day)):
        dips[Shelf(*spell.key)].append(spell)
    issues = _issues(books, {shelf: own[-1].since for shelf, own in dips.items()})
    prices = _prices(books, {shelf.item for shelf in dips})
    for shelf, (*earlier, last) in dips.items():
        amount, valued_at = _worth(-last.quantity, -last.amount, prices.get(shelf.item))
        params = {"short": units(last.excess), "worst_day": last.worst_day, "earlier": len(earlier)}
        found = _finding(Check.NEGATIVE_STOCK, shelf, amount, issues[shelf], **params, valued_at=valued_at)
        yield found.model_copy(update={"severity": Severity.HIGH, "since": last.since, "until": last.until})


def cost_without_quantity(books: Books) -> Iterator[Finding]:
    """Wrong after the last close and still wrong. Within an open month the average cost is only provisional."""
    codes = _codes(books, _IN_USE)
    closed = closed_months(books)
    held = {shelf: row for shelf, row in _held(books, codes, books.day).items() if _is_at_odds(row)}
    items = {shelf.item for shelf in held}
    if not items:
        return
    after_close = {day: _held(books, codes, day, items) for day in set(closed.values())}
    uncosted = _moved_without_cost(books, codes, items)
    for shelf, row in held.items():
        then = after_close[closed[shelf.organization]] if shelf.organization in closed else {}
        if shelf not in then or not _is_at_odds(then[shelf]):
            continue
        # Where warehouses keep only quantities, an item's cost means something only over all of them.
        whole = [each for other, each in then.items() if other[:3] == shelf[:3]]
        if shelf.item in uncosted and not _is_at_odds(_Sums.of(whole)):
            continue
        params = {"quantity": units(row.quantity), "cost": roubles(row.amount), "closed": closed[shelf.organization]}
        last = _last_move(books, shelf, closed[shelf.organization])
        yield _finding(Check.COST_WITHOUT_QUANTITY, shelf, roubles(abs(row.amount)), last, **params)


def mixed_up_items(books: Books) -> Iterator[Finding]:
    """A minus that the same item elsewhere would cover, or that a like item's plus equals to the unit."""
    held = _held(books, _codes(books), books.day)
    short = {shelf: row for shelf, row in held.items() if row.quantity < 0}
    if not short:
        return
    kinds = {
        id_: (row.unit, row.name.casefold().split()[:1])
        for id_, row in books.reader.entities_by_id(shelf.item for shelf in held).items()
    }
    prices = _prices(books, {shelf.item for shelf in short})
    for shelf, row in short.items():
        spare = {other: each.quantity for other, each in held.items() if other.organization == shelf.organization}
        same = [other for other, has in spare.items() if other.item == shelf.item and has >= -row.quantity]
        equal = [other for other, has in spare.items() if has == -row.quantity and other.warehouse == shelf.warehouse]
        matches = same or [other for other in equal if kinds[other.item] == kinds[shelf.item]]
        if not matches:
            continue
        twin = min(matches, key=lambda other: spare[other])
        amount, _ = _worth(-row.quantity, -row.amount, prices.get(shelf.item))
        params = {"short": units(-row.quantity), "spare": units(spare[twin]), "twin": twin._asdict()}
        found = _finding(Check.MIXED_UP_ITEMS, shelf, amount, _last_move(books, shelf, books.day), **params)
        others = [Row(dimension=Dimension.ITEM, id=twin.item)] if twin.item != shelf.item else _warehouse(twin)
        yield found.model_copy(update={"entities": list(dict.fromkeys(found.entities + others))})


class _Sums(NamedTuple):
    quantity: int
    amount: int

    @classmethod
    def of(cls, parts: Sequence["_Sums"]) -> "_Sums":
        return cls(sum(each.quantity for each in parts), sum(each.amount for each in parts))


def _is_at_odds(held: _Sums) -> bool:
    return held.amount != 0 if held.quantity == 0 else held.quantity > 0 >= held.amount


def _codes(books: Books, *without: str) -> list[str]:
    return books.reader.chart.codes(*STOCK, without=(_LATE_CORRECTIONS, *without))


def _narrow(books: Books, items: Collection[int] | None = None) -> Narrow:
    return lambda column: (
        *books.own(column),
        column("item").is_not(None) if items is None else column("item").in_(items),
    )


def _held(books: Books, codes: list[str], day: date, items: Collection[int] | None = None) -> dict[Shelf, _Sums]:
    balances = books.reader.balances(codes, day, _SUBCONTO, _narrow(books, items))
    rows = books.reader.rows(select(balances).order_by(*balances.c))
    return {Shelf(*row[:4]): _Sums(int(row.quantity), int(row.amount)) for row in rows}


def _moved_without_cost(books: Books, codes: list[str], items: Collection[int]) -> set[int]:
    posting = books.reader.postings.c
    moved = select(posting.kt_item).where(
        posting.kt_account.in_(codes),
        posting.dt_account == posting.kt_account,
        posting.kt_item.in_(items),
        posting.dt_item == posting.kt_item,
        posting.amount == 0,
    )
    return {row.kt_item for row in books.reader.rows(moved.distinct())}


def _issues(books: Books, days: Mapping[Shelf, date]) -> dict[Shelf, list[Cited]]:
    """What was taken from each shelf on its day, the latest first."""
    posting = books.reader.postings.c
    key = (posting.organization, posting.kt_account, posting.kt_item, posting.kt_warehouse)
    taken = select(*key, posting.day, posting.document, posting.amount).where(
        posting.kt_account.in_({shelf.account for shelf in days}),
        posting.day.in_(set(days.values())),
        posting.kt_item.in_({shelf.item for shelf in days}),
        posting.kt_quantity > 0,
    )
    rows = [row for row in books.reader.rows(taken.order_by(posting.second.desc())) if days.get(row[:4]) == row.day]
    issues: dict[Shelf, list[Cited]] = defaultdict(list)
    for row, cited in zip(rows, _cite(books, rows), strict=True):
        if cited not in issues[Shelf(*row[:4])]:
            issues[Shelf(*row[:4])].append(cited)
    return issues


def _last_move(books: Books, shelf: Shelf, day: date) -> list[Cited]:
    """The last issue, or else the last receipt."""
    posting = books.reader.postings.c
    for side in ("kt_", "dt_"):
        account = posting[side + "account"]
        moves = select(posting.day, posting.document, posting.amount, account.label("kt_account")).where(
            posting.organization == shelf.organization,
            account == shelf.account,
            posting.day <= day,
            posting[side + "item"] == shelf.item,
            posting[side + "warehouse"].is_not_distinct_from(shelf.warehouse),
        )
        if rows := books.reader.rows(moves.order_by(posting.day.desc(), posting.second.desc()).limit(1)):
            return _cite(books, rows)
    return []


def _cite(books: Books, rows: Sequence[Found[Any]]) -> list[Cited]:
    refs = document_refs(books.reader, (row.document for row in rows))
    return [
        Cited(
            document=(ref := refs.get(row.document)),
            day=row.day,
            amount=(ref.amount if ref else roubles(row.amount)) or None,
            account=row.kt_account,
        )
        for row in rows
    ]


def _prices(books: Books, items: Collection[int]) -> dict[int, tuple[Decimal, str]]:
    """The average price of a unit without VAT: as bought, or, where it was never bought, as sold."""
    line = books.reader.trade_lines.c
    quantity, net = func.sum(line.quantity), func.sum(net_of(line))
    averages = select(line.item, line.is_sale, quantity, net).where(
        line.item.in_(items), line.organization.in_(books.scope.organizations), line.day <= books.day
    )
    rows = books.reader.rows(averages.group_by(line.item, line.is_sale).order_by(line.is_sale.desc()))
    return {
        item: (roubles(paid) / units(count), "sale" if is_sale else "purchase")
        for item, is_sale, count, paid in rows
        if count > 0 and paid > 0
    }


def _worth(short: int, cost: int, price: tuple[Decimal, str] | None) -> tuple[Decimal, str | None]:
    """What goods that were not there are worth, and which price says so: 1C writes them off at no cost."""
    if cost > 0 or price is None:
        return roubles(max(cost, 0)), None
    return rounded(price[0] * units(short)), price[1]


def _warehouse(shelf: Shelf) -> list[Row]:
    return [] if shelf.warehouse is None else [Row(dimension=Dimension.WAREHOUSE, id=shelf.warehouse)]


def _finding(check: Check, shelf: Shelf, amount: Decimal, documents: list[Cited], **params: Any) -> Finding:
    return Finding(
        check=check,
        severity=Severity.MEDIUM,
        organization=shelf.organization,
        dimension=Dimension.ITEM,
        subject=shelf.item,
        entities=_warehouse(shelf),
        accounts=[shelf.account],
        amount=amount,
        since=documents[0].day if documents else None,
        documents=documents,
        culprit=documents[0] if documents else None,
        params={"warehouse": shelf.warehouse, **params},
        cause=stock_cause(shelf.organization, shelf.item),
    )
