"""Opening balances, entered against 000 on the day before the books start."""

from collections.abc import Sequence

from executors.sources.demo import buying, money, selling, sums
from executors.sources.demo.assets import depreciation, worn
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import Deal
from executors.sources.demo.customers import Customer
from executors.sources.demo.days import FIRST_DAY, working
from executors.sources.demo.names import OWNER, VAN, CashItem, Warehouse
from executors.sources.demo.shop import shelf_units, shop_range
from executors.sources.demo.stock import Good
from executors.sources.demo.supply import Supplier, full_stock
from executors.store.records import DocumentKind, Side

_AUXILIARY = Side("000")
_TEXT = "Ввод начальных остатков"
_VAN_MONTHS_USED = 19


def open_trader(
    desk: Desk, goods: Sequence[Good], customers: Sequence[Customer], suppliers: Sequence[Supplier]
) -> None:
    for customer in customers:
        if customer.deal.days and customer.since == FIRST_DAY:
            amount = customer.frequency * customer.size * desk.dice.between(30_000, 60_000)
            desk.books.run(_old_debt(desk, customer.deal, "62.01", amount))
    for deal, _ in suppliers:
        if deal.days:
            desk.books.run(_old_debt(desk, deal, "60.01", desk.dice.between(30_000_000, 90_000_000)))
    desk.enter(DocumentKind.OPENING, comment="Товары")
    shelves = [(good, Warehouse.MAIN, full_stock(desk, good)) for good in goods]
    for good, warehouse, units in shelves + [(good, Warehouse.SHOP, shelf_units(good)) for good in shop_range(goods)]:
        good.put(warehouse, units, units * good.cost * 100)
        desk.post(good.side(warehouse, units), _AUXILIARY, units * good.cost * 100, _TEXT)
    desk.enter(DocumentKind.OPENING, comment="Основные средства")
    desk.post(Side("01.01", asset=VAN.name), _AUXILIARY, VAN.cost, _TEXT)
    desk.post(_AUXILIARY, Side("02.01", asset=VAN.name), worn(VAN, _VAN_MONTHS_USED), _TEXT)
    desk.books.run(depreciation(desk, VAN, _VAN_MONTHS_USED))
    open_money(desk, int(784_316_420 * max(desk.books.scale, 1)))


def open_money(desk: Desk, on_main_account: int) -> None:
    """Comes last, because retained earnings take whatever is left on 000."""
    desk.enter(DocumentKind.OPENING, comment="Денежные средства и капитал")
    desk.post(money.purse(desk.firm.main_account), _AUXILIARY, on_main_account, _TEXT)
    for place in (*map(desk.firm.account_in, desk.firm.banks[1:]), money.TILL):
        desk.post(money.purse(place), _AUXILIARY, desk.dice.between(3000, 6000) * 1000, _TEXT)
    desk.post(_AUXILIARY, Side("80.09", counterparty=OWNER), 10_000_000, _TEXT)
    desk.post(_AUXILIARY, Side("84.01"), -desk.ledger.accounts["000"], _TEXT)


def _old_debt(desk: Desk, deal: Deal, account: str, amount: int) -> Story:
    paper = desk.enter(DocumentKind.OPENING, "Документ расчетов с контрагентом", amount=amount, **deal.fields)
    debt, is_ours = deal.side(account, paper.key), account == "60.01"
    desk.post(*((_AUXILIARY, debt) if is_ours else (debt, _AUXILIARY)), amount, _TEXT)
    yield working(desk.day, desk.dice.between(1, deal.days or 1))
    # The payment's purpose states the VAT, which only a line can tell.
    paper = paper._replace(lines=(sums.line(None, 0, amount, desk.vat),))
    if is_ours:
        buying.settle(desk, deal, paper, CashItem.SUPPLIERS)
    else:
        selling.collect(desk, deal, paper, amount)
