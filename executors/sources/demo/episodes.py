"""What the planted mistakes and their innocent look-alikes are made of.

Each episode has its own counterparty and its own desk, so a new one shifts no other document's number, time or sum;
only the totals that it really affects (profit, taxes, money) move.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from executors.sources.demo import buying, money, selling, sums
from executors.sources.demo.books import Books, Desk, Story
from executors.sources.demo.buying import Bought
from executors.sources.demo.catalogs import Deal, add_deal, add_service
from executors.sources.demo.days import working
from executors.sources.demo.names import Article, CashItem, Firm, Group, Warehouse
from executors.sources.demo.selling import Sold
from executors.sources.demo.workshop import COURSE
from executors.store.records import Document, Entity, Kind, Side

Episode = Callable[[Desk], Story]

_NUMBERS_EACH = 20  # documents of one type a year
_HOUR = 250_000  # of a course, in kopecks without VAT


class Contractor(NamedTuple):
    """A supplier of one service."""

    deal: Deal
    service: str
    article: Article
    account: str

    def work(self, desk: Desk, roubles: int) -> list[Bought]:
        return work(desk, self.service, self.article, roubles, self.account)

    def act(self, desk: Desk, roubles: int) -> Document:
        return buying.accept(desk, self.deal, self.work(desk, roubles))


class Ware(NamedTuple):
    """Goods bought for one order, outside the usual range."""

    name: str
    cost: int  # roubles a piece, without VAT

    def side(self, units: int) -> Side:
        return Side("41.01", units * sums.UNIT, item=self.name, warehouse=Warehouse.MAIN)

    def bought(self, desk: Desk, units: int) -> Bought:
        total = sums.plus_vat(units * self.cost * 100, desk.vat)
        return Bought(sums.line(self.name, units * sums.UNIT, total, desk.vat), self.side(units))

    def sold(self, desk: Desk, units: int, price: int) -> Sold:
        line = sums.line(self.name, units * sums.UNIT, sums.plus_vat(units * price * 100, desk.vat), desk.vat)
        return Sold(line, Group.TABLEWARE, self.side(units), units * self.cost * 100)


def start(books: Books, firm: Firm, episodes: Sequence[Episode], first_number: int) -> None:
    for place, episode in enumerate(episodes):
        prefix, number = f"{firm.prefix[:2]}БП", first_number + _NUMBERS_EACH * place
        books.run(episode(Desk(books, firm, episode.__name__, prefix, number)))


def hire(desk: Desk, name: str, number: str, service: str, article: Article, account: str = "26") -> Contractor:
    return Contractor(add_deal(desk, name, number, 10), add_service(desk.books, service), article, account)


def add_ware(desk: Desk, name: str, cost: int) -> Ware:
    desk.books.written.append(Entity(Kind.ITEM, name, name, item_group=Group.TABLEWARE, unit="шт", is_service=False))
    return Ware(name, cost)


def work(desk: Desk, service: str, article: Article, roubles: int, account: str = "44.01") -> list[Bought]:
    return [buying.expense(service, account, article, roubles * 100, desk.vat)]


def course(desk: Desk, hours: int, rate: int | None = None) -> Sold:
    """At today's VAT rate, or at `rate`."""
    rate = rate or desk.vat
    return Sold(sums.line(COURSE, hours * sums.UNIT, sums.plus_vat(hours * _HOUR, rate), rate), Group.TRAINING)


def paid_soon(desk: Desk, deal: Deal, receipt: Document, item: CashItem = CashItem.SERVICES) -> Story:
    yield working(desk.day, 6)
    buying.settle(desk, deal, receipt, item)


def collected_soon(desk: Desk, deal: Deal, sale: Document) -> Story:
    yield working(desk.day, 6)
    selling.collect(desk, deal, sale, sums.gross(sale.lines))


def pay_as_advance(desk: Desk, deal: Deal, act: Document, named: Deal | None = None) -> None:
    """Pays an act, and posts it to 60.02 under `deal`. The purpose names the act's own contract."""
    amount = sums.gross(act.lines)
    money.pay(desk, deal.side("60.02"), amount, CashItem.SERVICES, buying.purpose(named or deal, act, amount))


def buy_for_cash(desk: Desk, seller: Contractor, roubles: int) -> None:
    act, amount = seller.act(desk, roubles), roubles * 100
    debt = seller.deal.side("60.01", act.key)
    money.pay(desk, debt, amount, CashItem.SUPPLIERS, buying.purpose(seller.deal, act, amount), money.TILL)


def draw_cash(desk: Desk, roubles: int) -> None:
    money.cover(desk, roubles * 100)
    bank = money.purse(desk.firm.main_account, CashItem.TRANSFERS)
    money.receive(desk, bank, roubles * 100, CashItem.TRANSFERS, "Получение наличных в банке", money.TILL)
