"""The wholesaler's own shop, open every day of the year, so that any «вчера» has a sale and a receipt."""

from collections.abc import Sequence
from datetime import timedelta

from executors.sources.demo import money, selling, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.days import FIRST_DAY, demand
from executors.sources.demo.names import CashItem, Group, Warehouse
from executors.sources.demo.stock import Good
from executors.sources.demo.wholesale import sell_from, unit_price
from executors.store.records import DocumentKind, Side

_DAY_AT_COST = 9000  # roubles
_DAYS_IN_STOCK = 6


def shop_range(goods: Sequence[Good]) -> list[Good]:
    return [
        good for good in goods if not good.brand and good.group in (Group.COFFEE, Group.TEA) and good.popularity > 3
    ]


def shelf_units(good: Good) -> int:
    return _DAYS_IN_STOCK * _DAY_AT_COST // good.cost


def shop(desk: Desk, goods: Sequence[Good]) -> Story:
    yield FIRST_DAY
    while True:
        if desk.day.weekday() == 1:
            _refill(desk, goods)
        _sell(desk, desk.dice.pick([good for good in goods if good.units[Warehouse.SHOP]]))
        yield desk.day + timedelta(1)


def _sell(desk: Desk, good: Good) -> None:
    wanted = int(_DAY_AT_COST * demand(desk.day) * desk.dice.between(60, 140) / 100 / good.cost) + 1
    units = min(wanted, good.units[Warehouse.SHOP])
    sold = sell_from(desk, Warehouse.SHOP, {good: (units, units * (unit_price(desk, good, 130) // 1000 * 1000))})
    report = desk.enter(DocumentKind.RETAIL_SALE, lines=(sold[0].line,), warehouse=Warehouse.SHOP)
    buyers = Side("62.Р", warehouse=Warehouse.SHOP)
    selling.post_sold(desk, buyers, sold, "Реализация товаров в розницу")
    desk.post(money.purse(money.TILL, CashItem.RETAIL), buyers, sums.gross(report.lines), "Розничная выручка")


def _refill(desk: Desk, goods: Sequence[Good]) -> None:
    low = [good for good in goods if good.free and good.units[Warehouse.SHOP] < shelf_units(good) // 2]
    if low:
        desk.enter(DocumentKind.OTHER, "Перемещение товаров", warehouse=Warehouse.MAIN)
    for good in low:
        units = min(shelf_units(good) - good.units[Warehouse.SHOP], good.free)
        cost = good.take(Warehouse.MAIN, units)
        good.put(Warehouse.SHOP, units, cost)
        desk.post(good.side(Warehouse.SHOP, units), good.side(Warehouse.MAIN, units), cost, "Перемещение в магазин")
