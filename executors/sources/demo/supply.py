"""Keeping the warehouse full: each supplier gets a weekly order of what is running low."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from executors.sources.demo import buying, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.buying import Bought
from executors.sources.demo.catalogs import Deal, add_deal
from executors.sources.demo.days import FIRST_DAY, demand, price, working
from executors.sources.demo.names import CashItem, Group, Warehouse, trademark
from executors.sources.demo.stock import Good, brands
from executors.store.records import Document

# Name and days to pay; with no term, the supplier wants the money first. A group's goods are dealt out in turn.
_SUPPLIERS = {
    Group.COFFEE: (('ООО "Тропик Импорт"', 30), ('ООО "Обжарочный цех"', 21)),
    Group.TEA: (('ООО "Шёлковый путь"', None),),
    Group.SYRUPS: (('ООО "Сластёна"', 14),),
    Group.GROCERY: (('АО "Заливные луга"', 14),),
    Group.TABLEWARE: (('ООО "Картонаж"', 30),),
}


class Supplier(NamedTuple):
    deal: Deal
    goods: list[Good]


def add_suppliers(desk: Desk, goods: Sequence[Good]) -> list[Supplier]:
    ranges: defaultdict[tuple[int, str, int | None], list[Good]] = defaultdict(list)
    for index, good in enumerate(goods):
        rivals = _SUPPLIERS[good.group]
        ranges[good.brand, *rivals[index % len(rivals)]].append(good)
    return [
        Supplier(add_deal(desk, f'АО "{trademark(n)} Трейд"' if brand else name, f"П-{n * 17 + 104}", days), own)
        for n, ((brand, name, days), own) in enumerate(ranges.items())
    ]


def full_stock(desk: Desk, good: Good) -> int:
    """Units to hold: a few order lines in reserve, and about five weeks of sales."""
    lines_sold = good.popularity * 1.5 * demand(max(desk.day, FIRST_DAY)) * desk.books.scale / brands(desk.books.scale)
    return int(good.usual * (2.5 + lines_sold))


def supply(desk: Desk, supplier: Supplier) -> Story:
    day = FIRST_DAY + timedelta(7 + desk.dice.between(0, 4))
    while True:
        yield working(day)
        order = {}
        for good in supplier.goods:
            full, held = full_stock(desk, good), good.free + good.ordered
            if held * 3 < full * 2:
                order[good] = (full - held) // 10 * 10 + 10
                good.ordered += order[good]
        if order:
            desk.books.run(_delivery(desk, supplier.deal, order))
        day += timedelta(7)


def _delivery(desk: Desk, deal: Deal, order: dict[Good, int]) -> Story:
    totals = [
        sums.plus_vat(price(good.cost, desk.day) * desk.dice.between(97, 103) // 100 * units, good.vat(desk.vat))
        for good, units in order.items()
    ]

    def at_todays_rates() -> list[Bought]:
        return [
            Bought(sums.line(good.name, units * sums.UNIT, total, good.vat(desk.vat)), good.side(Warehouse.MAIN, units))
            for (good, units), total in zip(order.items(), totals, strict=True)
        ]

    advance: Document | None = None if deal.days else buying.prepay(desk, deal, at_todays_rates(), CashItem.SUPPLIERS)
    yield working(desk.day, desk.dice.between(8, 14) if advance else desk.dice.between(2, 5))
    receipt = buying.accept(desk, deal, at_todays_rates(), advance)
    for (good, units), line in zip(order.items(), receipt.lines, strict=True):
        good.put(Warehouse.MAIN, units, line.net)
        good.ordered -= units
    if deal.days:
        yield from buying.settle_in_time(desk, deal, receipt, CashItem.SUPPLIERS)
