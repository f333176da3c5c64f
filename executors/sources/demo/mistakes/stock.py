"""Mistakes in the warehouse."""

from datetime import date

from executors.sources.demo import buying, selling
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal, add_service
from executors.sources.demo.episodes import (
    add_ware,
    collected_soon,
    paid_soon,
    work,
)
from executors.sources.demo.names import Article, CashItem, Warehouse
from executors.store.records import DocumentKind, Side


def sold_more_than_received(desk: Desk) -> Story:
    """The second delivery's papers were never entered, so its goods left at no cost."""
    supplier, customer = (
        add_deal(desk, 'ООО "Термолюкс"', "П-301", 10),
        add_deal(desk, 'ООО "Бизнес-подарки"', "51-ОПТ", 10),
    )
    mugs = add_ware(desk, "Термокружка 350 мл", 540)
    yield date(2026, 11, 5)
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [mugs.bought(desk, 200)]), CashItem.SUPPLIERS)
    yield from collected_soon(desk, customer, selling.ship(desk, customer, [mugs.sold(desk, 200, 820)]))
    yield date(2026, 11, 24)
    yield from collected_soon(
        desk, customer, selling.ship(desk, customer, [mugs.sold(desk, 120, 820)._replace(cost=0)])
    )


def like_item_shipped(desk: Desk) -> Story:
    """The sale names the small press for the large one too: a minus on one, and the same plus on the other."""
    supplier, customer = (
        add_deal(desk, 'ООО "Стеклодув"', "П-302", 10),
        add_deal(desk, 'ООО "Завтрак у моста"', "52-ОПТ", 10),
    )
    small, large = add_ware(desk, "Френч-пресс 600 мл", 610), add_ware(desk, "Френч-пресс 1 л", 790)
    yield date(2026, 5, 13)
    receipt = buying.accept(desk, supplier, [small.bought(desk, 60), large.bought(desk, 40)])
    yield from paid_soon(desk, supplier, receipt, CashItem.SUPPLIERS)
    yield from collected_soon(desk, customer, selling.ship(desk, customer, [small.sold(desk, 100, 990)]))


def freight_added_to_sold_goods(desk: Desk) -> Story:
    """The delivery was added to the cost when the last piece had gone."""
    supplier, customer = (
        add_deal(desk, 'ООО "Металлоформа"', "П-303", 10),
        add_deal(desk, 'ООО "Ристретто Бар"', "53-ОПТ", 10),
    )
    tampers, freight = add_ware(desk, "Темпер 58 мм", 1150), add_service(desk.books, "Экспедирование груза")
    yield date(2026, 2, 10)
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [tampers.bought(desk, 50)]), CashItem.SUPPLIERS)
    yield from collected_soon(desk, customer, selling.ship(desk, customer, [tampers.sold(desk, 50, 1790)]))
    yield date(2026, 3, 12)
    (delivery,) = work(desk, freight, Article.DELIVERY, 10_248)
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [delivery._replace(debit=tampers.side(0))]))


def price_with_digit_dropped(desk: Desk) -> Story:
    """890 for 1 890, which is below the cost."""
    supplier, customer = (
        add_deal(desk, 'ООО "Кухонный арсенал"', "П-304", 10),
        add_deal(desk, 'ООО "Турбаза Плёс"', "54-ОПТ", 10),
    )
    pots = add_ware(desk, "Кофеварка гейзерная", 1320)
    yield date(2025, 8, 5)
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [pots.bought(desk, 30)]), CashItem.SUPPLIERS)
    yield from collected_soon(desk, customer, selling.ship(desk, customer, [pots.sold(desk, 30, 890)]))


def shortage_never_assigned(desk: Desk) -> Story:
    """A stock count's shortage went to 94, and no further."""
    supplier, scales = add_deal(desk, 'ООО "Точная мера"', "П-305", 10), add_ware(desk, "Весы с таймером", 2600)
    yield date(2025, 10, 8)
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [scales.bought(desk, 40)]), CashItem.SUPPLIERS)
    yield date(2025, 12, 26)
    lost = 12 * scales.cost * 100
    desk.enter(DocumentKind.OTHER, "Списание товаров", amount=lost, warehouse=Warehouse.MAIN)
    desk.post(Side("94"), scales.side(12), lost, "Недостача по инвентаризации")
