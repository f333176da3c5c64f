"""Entries made wrongly, or left unposted."""

from datetime import date

from executors.sources.demo import buying, money, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal, add_party
from executors.sources.demo.days import months, working
from executors.sources.demo.episodes import hire
from executors.sources.demo.names import MAIN_BANK, Article, CashItem
from executors.store.records import DocumentKind, Side


def act_left_unposted(desk: Desk) -> Story:
    """Every November."""
    cleaners = hire(desk, 'ООО "Чистый фасад"', "У-23", "Мойка витрин", Article.HOUSEHOLD)
    for month in months(date(2024, 11, 1), step=12):
        yield working(month, 18)
        lines = (cleaners.work(desk, 24_400)[0].line,)
        desk.enter(DocumentKind.PURCHASE, "", lines, operation="Услуги", posted=False, **cleaners.deal.fields)


def debt_written_off_to_opening_account(desk: Desk) -> Story:
    """A debt that the supplier forgave was closed against 000, not taken to income."""
    movers = hire(desk, 'ООО "Такелажник"', "Г-9", "Погрузочные работы", Article.DELIVERY, "44.01")
    yield date(2024, 9, 17)
    act, text = movers.act(desk, 27_300), "Списание долга по акту сверки"
    yield date(2025, 3, 19)
    desk.enter(DocumentKind.MANUAL, amount=act.amount, purpose=text, **movers.deal.fields)
    desk.post(movers.deal.side("60.01", act.key), Side("000"), sums.gross(act.lines), text)


def expense_without_article(desk: Desk) -> Story:
    yield date(2026, 10, 20)
    purpose = "Комиссия за выдачу банковской гарантии"
    money.pay(desk, Side("91.02"), 1_650_000, CashItem.BANK_FEES, purpose, counterparty=MAIN_BANK)


def payment_straight_to_costs(desk: Desk) -> Story:
    """Past account 60, so nobody waits for an act."""
    party = add_party(desk.books, 'ООО "Облачный ключ"')
    yield date(2026, 7, 14)
    costs, purpose = buying.cost_side("26", Article.SOFTWARE), "Оплата лицензии на программу. Без НДС"
    money.pay(desk, costs, 3_890_000, CashItem.SERVICES, purpose, counterparty=party, operation="ПрочееСписание")


def round_entry_without_text(desk: Desk) -> Story:
    """On the last day of a quarter."""
    deal = add_deal(desk, 'ООО "Стратегия роста"', "М-2", None)
    yield date(2026, 6, 30)
    entry = desk.enter(DocumentKind.MANUAL, amount=20_000_000, **deal.fields)
    desk.post(buying.cost_side("44.01", Article.ADVERTISING), deal.side("60.01", entry.key), 20_000_000, "")
