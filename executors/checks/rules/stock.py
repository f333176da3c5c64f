"""Checks of what lies in the warehouses."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from executors.checks.books import Books
from executors.checks.findings import rows_of
from executors.checks.periods import last_closes
from executors.checks.rule import Trait, rule
from executors.checks.shelves import (
    STOCK,
    Shelf,
    Sums,
    average_prices,
    issues_on,
    last_moves,
    moved_without_cost,
    of_items,
    on_shelves,
    stock_codes,
    unit_of,
)
from executors.contracts.findings import Cause, Cited, Finding, Severity
from executors.store.daily import Spell, daily_balances, spells
from executors.values import roubles, rounded, units
from normalizer.contracts import Check, Dimension

_IN_USE = "10.11"  # workwear and tooling, which stay in use after their cost is written off


def stock_cause(organization: int, item: int) -> Cause:
    """A minus, the sale without cost that it led to, and the mix-up behind both are one matter."""
    return "stock", organization, item


@rule(
    Check.NEGATIVE_STOCK,
    STOCK,
    about=[Dimension.ITEM, Dimension.WAREHOUSE],
    traits=[Trait.OF_EVENTS, Trait.STOPS_THE_CLOSE, Trait.NEEDS_QUANTITIES],
)
def negative_stock(books: Books) -> Iterator[Finding]:
    """An item's quantity in a warehouse ends a day below zero.

    Exceptions: A dip within a day.
    Severity: high
    Fix: Enter the missing receipt or transfer, or correct its date.
    """
    # One finding for an item in a warehouse, about its latest spell below zero.
    codes = stock_codes(books)
    if not (items := books.reader.short_items(codes, books.day)):
        return
    daily = daily_balances(books.reader, codes, books.day, Shelf._fields[2:], of_items(books, items))
    # Rows older than the opening balances are no complete record.
    first_day = max(books.first_day, min(span.first_day for span in books.reader.spans))
    dips: dict[Shelf, list[Spell]] = defaultdict(list)
    for spell in spells(books.reader, daily, lambda day: -day.quantity, min(first_day, books.day)):
        dips[Shelf(*spell.key)].append(spell)
    issues = issues_on(books, {shelf: own[-1].since for shelf, own in dips.items()})
    prices = average_prices(books, {shelf.item for shelf in dips})
    for shelf, (*earlier, last) in dips.items():
        amount, valued_at = _worth(-last.quantity, -last.amount, prices.get(shelf.item))
        params = {"short": units(last.excess), "worst_day": last.worst_day, "earlier": len(earlier)}
        params |= {"valued_at": valued_at, "is_older": last.since < books.first_day}
        found = _finding(books, Check.NEGATIVE_STOCK, shelf, amount, issues[shelf], **params)
        yield found.model_copy(update={"severity": Severity.HIGH, "since": last.since, "until": last.until})


@rule(
    Check.COST_WITHOUT_QUANTITY,
    STOCK,
    about=[Dimension.ITEM, Dimension.WAREHOUSE],
    traits=[Trait.STOPS_THE_CLOSE, Trait.NEEDS_QUANTITIES],
)
def cost_without_quantity(books: Books) -> Iterator[Finding]:
    """After the last close, and still, an item has cost and no quantity, or quantity and no cost.

    Exceptions: An open month, whose average cost is provisional.
    Severity: medium
    Fix: Re-post and repeat the cost correction.
    """
    codes = stock_codes(books, _IN_USE)
    closes = last_closes(books)
    held = {shelf: sums for shelf, sums in on_shelves(books, codes, books.day).items() if _is_at_odds(sums)}
    items = {shelf.item for shelf in held}
    if not items:
        return
    # Where warehouses keep only quantities, an item's cost means something only over all of them.
    pooled = moved_without_cost(books, codes, items)
    for organization, closed in closes.items():
        then = {
            shelf: sums for shelf, sums in on_shelves(books, codes, closed, items).items() if shelf[0] == organization
        }
        totals: dict[Shelf, Sums] = defaultdict(lambda: Sums(0, 0))
        for shelf, sums in then.items():
            total = totals[shelf._replace(warehouse=None)]
            totals[shelf._replace(warehouse=None)] = Sums(total.quantity + sums.quantity, total.amount + sums.amount)
        odd = [shelf for shelf in held if shelf in then and _is_at_odds(then[shelf])]
        odd = [each for each in odd if each.item not in pooled or _is_at_odds(totals[each._replace(warehouse=None)])]
        moves = last_moves(books, odd, closed)
        for shelf in odd:
            quantity, cost = units(held[shelf].quantity), roubles(held[shelf].amount)
            params = {"quantity": quantity, "cost": cost, "closed": closed}
            yield _finding(books, Check.COST_WITHOUT_QUANTITY, shelf, abs(cost), moves[shelf], **params)


@rule(Check.MIXED_UP_ITEMS, STOCK, about=[Dimension.ITEM, Dimension.WAREHOUSE], traits=[Trait.NEEDS_QUANTITIES])
def mixed_up_items(books: Books) -> Iterator[Finding]:
    """A minus is matched by the same item in another warehouse, or by an equal plus of a like item.

    Exceptions: Items that are not alike.
    Severity: medium
    Fix: Correct the line or enter a transfer, after a count.
    """
    # Like items have the same unit and the same first word.
    held = on_shelves(books, stock_codes(books), books.day)
    short = {shelf: -sums.quantity for shelf, sums in held.items() if sums.quantity < 0}
    if not short:
        return
    catalog = books.reader.entities_by_id(shelf.item for shelf in held)
    kinds = {id_: (row.unit, *row.name.casefold().split()[:1]) for id_, row in catalog.items()}
    alike = defaultdict(list)
    for shelf in sorted(held, key=lambda shelf: held[shelf].quantity):
        alike[shelf.organization, kinds[shelf.item]].append(shelf)
    twins = {}
    for shelf, lacking in short.items():
        others = alike[shelf.organization, kinds[shelf.item]]
        same = [each for each in others if each.item == shelf.item and held[each].quantity >= lacking]
        equal = [each for each in others if each.warehouse == shelf.warehouse and held[each].quantity == lacking]
        if same or equal:
            twins[shelf] = (same or equal)[0]
    prices, moves = average_prices(books, {shelf.item for shelf in twins}), last_moves(books, twins, books.day)
    for shelf, twin in twins.items():
        amount, _ = _worth(short[shelf], -held[shelf].amount, prices.get(shelf.item))
        params = {"short": units(short[shelf]), "spare": units(held[twin].quantity), "twin": twin._asdict()}
        found = _finding(books, Check.MIXED_UP_ITEMS, shelf, amount, moves[shelf], **params)
        if twin.item == shelf.item:
            found.entities = rows_of(Dimension.WAREHOUSE, [shelf.warehouse, twin.warehouse])
        else:
            found.entities += rows_of(Dimension.ITEM, [twin.item])
        yield found


def _is_at_odds(held: Sums) -> bool:
    return held.amount != 0 if held.quantity == 0 else held.quantity > 0 >= held.amount


def _worth(short: int, cost: int, price: tuple[Decimal, str] | None) -> tuple[Decimal, str | None]:
    """What goods that were not there are worth, and which price says so: 1C writes them off at no cost."""
    if cost > 0 or price is None:
        return roubles(max(cost, 0)), None
    return rounded(price[0] * units(short)), price[1]


def _finding(
    books: Books, check: Check, shelf: Shelf, amount: Decimal, documents: list[Cited], **params: Any
) -> Finding:
    return Finding(
        check=check,
        severity=Severity.MEDIUM,
        organization=shelf.organization,
        dimension=Dimension.ITEM,
        subject=shelf.item,
        entities=rows_of(Dimension.WAREHOUSE, [shelf.warehouse]),
        accounts=[shelf.account],
        amount=amount,
        since=documents[0].day if documents else None,
        documents=documents,
        culprit=documents[0] if documents else None,
        params={"warehouse": shelf.warehouse, "unit": unit_of(books, shelf.item), **params},
        cause=stock_cause(shelf.organization, shelf.item),
    )
