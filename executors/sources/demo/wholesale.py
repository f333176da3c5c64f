"""Customers' orders, from the invoice to the last payment."""

from collections.abc import Sequence

from executors.sources.demo import selling, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.customers import Customer, Habit, pay_day_offset
from executors.sources.demo.days import FIRST_DAY, demand, price, working
from executors.sources.demo.dice import Urn
from executors.sources.demo.names import SECOND_BANK, Group, Warehouse
from executors.sources.demo.selling import Sold
from executors.sources.demo.stock import Good
from executors.sources.demo.sums import UNIT
from executors.store.records import Document, Line

ORDERS_A_DAY = 2.05
LINES_AN_ORDER = 3

Basket = dict[Good, tuple[int, int]]  # units, and their sum with VAT


def wholesale(desk: Desk, customers: Sequence[Customer], goods: Sequence[Good]) -> Story:
    buyers = Urn(customers, (customer.frequency for customer in customers))
    shelf = Urn(goods, (good.popularity for good in goods))
    yield working(FIRST_DAY)
    while True:
        for _ in range(desk.dice.about(ORDERS_A_DAY * desk.books.scale * demand(desk.day))):
            customer = buyers.draw(desk.dice)
            if customer.since <= desk.day <= customer.until and (basket := _basket(desk, customer, shelf)):
                desk.books.run((_on_credit if customer.deal.days else _prepaid)(desk, customer, basket))
        yield working(desk.day, 1)


def unit_price(desk: Desk, good: Good, percent: int) -> int:
    """With VAT, at a percent of the price list, to ten kopecks."""
    net = price(good.cost, desk.day) * (100 + good.markup) * percent // 10_000
    return sums.plus_vat(net, good.vat(desk.vat)) // 10 * 10


def sell_from(desk: Desk, warehouse: Warehouse, basket: Basket) -> list[Sold]:
    return [
        Sold(line, good.group, good.side(warehouse, units), good.take(warehouse, units))
        for line, (good, (units, _)) in zip(_lines(desk, basket), basket.items(), strict=True)
    ]


def _lines(desk: Desk, basket: Basket) -> list[Line]:
    return [sums.line(good.name, units * UNIT, total, good.vat(desk.vat)) for good, (units, total) in basket.items()]


def _basket(desk: Desk, customer: Customer, shelf: Urn[Good]) -> Basket:
    basket: Basket = {}
    for _ in range(desk.dice.between(LINES_AN_ORDER - 1, LINES_AN_ORDER + 1)):
        good = shelf.draw(desk.dice)
        # Prepaid orders hold nothing at 10%, so that each advance has one VAT rate.
        if good in basket or (good.group is Group.GROCERY and not customer.deal.days):
            continue
        wanted = good.usual * customer.size * desk.dice.between(60, 140) // 10_000 + 1
        if units := min(wanted - wanted % 5 if wanted > 20 else wanted, good.free):
            basket[good] = units, units * unit_price(desk, good, 100 - customer.size // 40)
    return basket


def _prepaid(desk: Desk, customer: Customer, basket: Basket) -> Story:
    invoice = selling.bill(desk, customer.deal, _lines(desk, basket))
    if desk.dice.chance(4):
        return  # the customer thought better of it, and the invoice stays unpaid
    for good, (units, _) in basket.items():
        good.reserved += units
    yield working(desk.day, desk.dice.between(0, 4))
    advance = selling.take_advance(desk, customer.deal, invoice)
    yield working(desk.day, desk.dice.between(2, 12))
    for good, (units, _) in basket.items():
        good.reserved -= units
    # The sum with VAT is fixed, so an order that crosses a change of rate leaves no debt.
    selling.ship(desk, customer.deal, sell_from(desk, Warehouse.MAIN, basket), invoice, advance)


def _on_credit(desk: Desk, customer: Customer, basket: Basket) -> Story:
    deal, dice, shipped = customer.deal, desk.dice, desk.day
    sold = sell_from(desk, Warehouse.MAIN, basket)
    # An order that partly comes back has no invoice, which would otherwise look unpaid for ever.
    comes_back = dice.chance(3) and working(shipped, 2).year == shipped.year
    invoice = None if comes_back or dice.chance(40) else selling.bill(desk, deal, [each.line for each in sold])
    sale = selling.ship(desk, deal, sold, invoice)
    owed = sums.gross(sale.lines)
    if comes_back:
        yield working(shipped, 2)
        owed -= _return_part(desk, customer, sale, next(iter(basket)), sold[0])
    place = desk.firm.account_in(SECOND_BANK) if customer.frequency == 4 else ""
    yield working(shipped, pay_day_offset(desk, deal, customer.habit))
    if customer.habit is not Habit.PROMPT and dice.chance(25) and (part := owed // 200_000 * 100_000):
        selling.collect(desk, deal, sale, part, invoice, place)
        owed -= part
        yield working(desk.day, dice.between(5, 15))
    selling.collect(desk, deal, sale, owed, invoice, place)


def _return_part(desk: Desk, customer: Customer, sale: Document, good: Good, sold: Sold) -> int:
    """Returns the sum by which the debt fell."""
    shipped = sold.line.quantity // UNIT
    if not (units := shipped // desk.dice.between(3, 6)):
        return 0
    total, cost = sums.share(sums.gross([sold.line]), units, shipped), sums.share(sold.cost, units, shipped)
    line = sums.line(good.name, units * UNIT, total, good.vat(desk.vat))
    good.put(Warehouse.MAIN, units, cost)
    selling.take_back(desk, customer.deal, sale, sold._replace(line=line, cost=cost))
    return total
