"""Fixed assets: buying one, and writing it down."""

from datetime import date

from executors.sources.demo import buying, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal
from executors.sources.demo.closing import start_operation
from executors.sources.demo.days import month_end, month_start
from executors.sources.demo.names import FORKLIFT, Article, Asset, CashItem, Warehouse
from executors.store.records import DocumentKind, Entity, Kind, Side


def worn(asset: Asset, months: int) -> int:
    return sums.share(asset.cost, months, asset.life)


def depreciation(desk: Desk, asset: Asset, months_used: int = 0) -> Story:
    for month in range(months_used, asset.life):
        yield month_end(month_start(desk.day, 1))
        start_operation(desk, "Амортизация и износ основных средств")
        debit, amount = (
            buying.cost_side(asset.account, Article.DEPRECIATION),
            worn(asset, month + 1) - worn(asset, month),
        )
        desk.post(debit, Side("02.01", asset=asset.name), amount, "Амортизация")


def buy_forklift(desk: Desk) -> Story:
    name, cost = FORKLIFT.name, FORKLIFT.cost
    deal = add_deal(desk, 'ООО "Складтехника"', "КП-58", 10, "07.04.2025")
    desk.books.written.append(Entity(Kind.ITEM, name, name, unit="шт", is_service=False))
    yield date(2025, 4, 14)
    unused = Side("08.04.2", sums.UNIT, asset=name, warehouse=Warehouse.MAIN)
    line = sums.line(name, sums.UNIT, sums.plus_vat(cost, desk.vat), desk.vat, name)
    receipt = buying.accept(desk, deal, [buying.Bought(line, unused)])
    desk.enter(DocumentKind.OTHER, "Принятие к учету ОС", amount=cost)
    desk.post(Side("01.01", asset=name), unused, cost, "Принято к учёту основное средство")
    yield from buying.settle_in_time(desk, deal, receipt, CashItem.ASSETS)
    yield from depreciation(desk, FORKLIFT)
