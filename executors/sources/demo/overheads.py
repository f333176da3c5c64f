"""Services that both firms buy month after month, and money spent by employees."""

from typing import NamedTuple

from executors.sources.demo import buying, money, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal, add_service
from executors.sources.demo.days import demand, month_end, month_name, months, working, yearly_rate
from executors.sources.demo.names import BUYER, MANAGER, TRADER, WORKSHOP, Article, CashItem
from executors.store.records import DocumentKind, Link, LinkRole, Side


class Overhead(NamedTuple):
    supplier: str
    service: str
    article: Article
    account: str
    roubles: int  # a month in 2024, without VAT
    seasonal: bool = False
    with_vat: bool = True


OVERHEADS = {
    TRADER.key: (
        Overhead('АО "Речной терминал"', "Аренда склада и офиса", Article.RENT, "44.01", 310_000),
        Overhead('ООО "Попутчик"', "Доставка товаров покупателям", Article.DELIVERY, "44.01", 175_000, True),
        Overhead('ООО "Рупор"', "Реклама в интернете", Article.ADVERTISING, "44.01", 90_000, True),
        Overhead('АО "Теплоресурс"', "Отопление и электроэнергия", Article.UTILITIES, "26", 42_000, True),
        Overhead('ООО "Волнолайн"', "Интернет и телефония", Article.TELECOM, "26", 14_500),
        Overhead('ООО "Дозор"', "Охрана склада", Article.SECURITY, "26", 28_000, with_vat=False),
        Overhead("ИП Лапшин Аркадий Львович", "Сопровождение программ", Article.SOFTWARE, "26", 19_000, with_vat=False),
    ),
    WORKSHOP.key: (
        Overhead("ИП Сазонова Раиса Фёдоровна", "Аренда мастерской", Article.RENT, "26", 45_000, with_vat=False),
        Overhead('ООО "Шестерёнка"', "Токарные работы", Article.SUBCONTRACT, "20.01", 38_000, True, False),
    ),
}


def overhead(desk: Desk, cost: Overhead) -> Story:
    deal = add_deal(desk, cost.supplier, f"{desk.dice.between(12, 480)}/У", 15)
    service = add_service(desk.books, cost.service)
    cash_item = CashItem.RENT if cost.article is Article.RENT else CashItem.SERVICES
    for month in months():
        yield month_end(month)
        net = yearly_rate(cost.roubles, month)
        if cost.seasonal:
            net = int(net * demand(month) * desk.dice.between(850, 1150) / 1000)
        rate = desk.vat if cost.with_vat else None
        text = f"{cost.service} за {month_name(month)}"
        bought = buying.expense(service, cost.account, cost.article, sums.plus_vat(net, rate), rate, text)
        yield from buying.settle_in_time(desk, deal, buying.accept(desk, deal, [bought]), cash_item)


def imprest(desk: Desk) -> Story:
    """Each month somebody takes cash from the till, reports on it, and hands back the change."""
    for month in months():
        yield working(month, desk.dice.between(10, 17))
        person, article, aim = desk.dice.pick(
            ((BUYER, Article.HOUSEHOLD, "хозяйственные расходы"), (MANAGER, Article.TRAVEL, "командировочные расходы"))
        )
        holder = Side("71.01", person=person)
        issued = min(desk.dice.between(8, 30), desk.ledger.accounts["50.01"] // 100_000) * 100_000
        if not issued:
            continue
        order = money.pay(desk, holder, issued, CashItem.IMPREST, f"Выдача под отчёт на {aim}", money.TILL)
        yield working(desk.day, desk.dice.between(4, 9))
        spent = issued - desk.dice.between(10_000, issued // 5)
        links = (Link(LinkRole.BASIS, order.key),)
        desk.enter(DocumentKind.EXPENSE_REPORT, person=person, amount=spent, purpose=aim.capitalize(), links=links)
        desk.post(buying.cost_side("26", article), holder, spent, aim.capitalize())
        money.receive(desk, holder, issued - spent, CashItem.IMPREST, "Возврат остатка подотчётной суммы", money.TILL)
