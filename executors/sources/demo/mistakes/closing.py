"""Mistakes that spoil a month's close, or that it goes on overlooking."""

from collections.abc import Callable, Generator
from datetime import date, timedelta

from executors.sources.demo import buying, selling, sums
from executors.sources.demo.books import Desk, Ledger, Story
from executors.sources.demo.catalogs import add_deal
from executors.sources.demo.days import month_end, months
from executors.sources.demo.episodes import (
    collected_soon,
    course,
    hire,
    paid_soon,
)
from executors.sources.demo.names import Article, CashItem, Warehouse
from executors.store.records import Document, Entity, Kind, Side


def act_entered_after_close(desk: Desk) -> Story:
    """Every November, so its cost stays on 26 until December is closed."""
    auditors = hire(desk, 'ООО "Ревизор-Консалт"', "А-5", "Налоговая консультация", Article.LEGAL)
    for month in months(date(2024, 11, 1), step=12):
        yield month_end(month)
        act = yield from _unseen_by_close(desk, lambda: auditors.act(desk, 91_500))
        yield from paid_soon(desk, auditors.deal, act)


def sale_entered_after_close(desk: Desk) -> Story:
    deal = add_deal(desk, 'ООО "Булочная у вокзала"', "19-ОБ", 10)
    yield date(2026, 11, 30)
    sale = yield from _unseen_by_close(desk, lambda: selling.ship(desk, deal, [course(desk, 28)]))
    yield from collected_soon(desk, deal, sale)


def asset_never_taken_into_use(desk: Desk) -> Story:
    """It stays on 08, so nothing is depreciated."""
    deal, name = add_deal(desk, 'ООО "Упакмаш"', "КП-77", 10), "Фасовочный автомат"
    desk.books.written += (Entity(Kind.ITEM, name, name, unit="шт", is_service=False), Entity(Kind.ASSET, name, name))
    yield date(2026, 3, 24)
    unused = Side("08.04.2", sums.UNIT, asset=name, warehouse=Warehouse.MAIN)
    line = sums.line(name, sums.UNIT, sums.plus_vat(38_500_000, desk.vat), desk.vat, name)
    yield from paid_soon(desk, deal, buying.accept(desk, deal, [buying.Bought(line, unused)]), CashItem.ASSETS)


def _unseen_by_close(desk: Desk, enter: Callable[[], Document]) -> Generator[date, None, Document]:
    """The running balances, which tonight's close reads, learn of the document only tomorrow."""
    known, desk.ledger = desk.ledger, Ledger()
    document = enter()
    late, desk.ledger = desk.ledger, known
    yield desk.day + timedelta(1)
    known.absorb(late)
    return document
