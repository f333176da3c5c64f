"""Mistakes with cash, transfers and money issued to employees."""

from datetime import date

from executors.sources.demo import money, selling, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal
from executors.sources.demo.episodes import (
    buy_for_cash,
    course,
    draw_cash,
    hire,
)
from executors.sources.demo.names import STOREKEEPER, Article, CashItem
from executors.store.records import Side


def cash_receipt_dated_late(desk: Desk) -> Story:
    """Cash drawn on Monday was spent that day and entered on Wednesday, so the till is below zero in between."""
    seller = hire(desk, "Ефимцев Родион Саввич", "КП-3", "Запчасти с разбора", Article.HOUSEHOLD)
    yield date(2026, 11, 16)
    buy_for_cash(desk, seller, 135_000)
    yield date(2026, 11, 18)
    draw_cash(desk, 135_000)


def too_much_cash_under_one_contract(desk: Desk) -> Story:
    """Each payment is within the legal limit, which applies to the contract as a whole."""
    deal = add_deal(desk, 'ООО "Чебуречная слобода"', "11-ОБ", 30)
    yield date(2025, 12, 2)
    sale = selling.ship(desk, deal, [course(desk, 48)])
    for day in (3, 17):
        yield date(2025, 12, day)
        selling.collect(desk, deal, sale, sums.gross(sale.lines) // 2, place=money.TILL)


def transfer_with_one_leg(desk: Desk) -> Story:
    """The receipt on the second account was never entered."""
    yield date(2026, 9, 15)
    purpose = "Перевод собственных средств"
    money.pay(desk, Side("57.01"), 18_000_000, CashItem.TRANSFERS, purpose, operation="ПереводНаДругойСчет")


def no_expense_report(desk: Desk) -> Story:
    yield date(2026, 7, 21)
    holder = Side("71.01", person=STOREKEEPER)
    money.pay(desk, holder, 4_700_000, CashItem.IMPREST, "Перечисление под отчёт на покупку стеллажей")
