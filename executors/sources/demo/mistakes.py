"""Bookkeeping mistakes planted for Saldo to find.

Each has its own counterparty and its own desk, so a new one shifts no other document's number, time or sum; only the
totals that it really affects (profit, taxes, money) move. Add new ones at the end of the list.
"""

from collections.abc import Callable
from datetime import date

from executors.sources.demo import buying, money, selling, sums
from executors.sources.demo.books import Books, Desk, Story
from executors.sources.demo.buying import Bought
from executors.sources.demo.catalogs import add_contract, add_deal, add_service
from executors.sources.demo.names import TRADER, Article, CashItem, Group


def advance_not_offset(desk: Desk) -> Story:
    """The act was posted without offsetting the advance, so one contract shows both a debt and an advance."""
    deal = add_deal(desk, 'ООО "Альфа"', "41/25", 15, "03.02.2025")
    stand = add_service(desk.books, "Изготовление выставочного стенда")
    yield date(2025, 2, 17)
    first = buying.accept(desk, deal, _work(desk, stand, Article.ADVERTISING, 96_000))
    yield date(2025, 2, 26)
    buying.settle(desk, deal, first, CashItem.SERVICES)
    yield date(2025, 9, 10)
    second = _work(desk, stand, Article.ADVERTISING, 372_000)
    buying.prepay(desk, deal, second, CashItem.SERVICES, percent=70)
    yield date(2025, 10, 6)
    buying.accept(desk, deal, second)


def payment_posted_as_advance(desk: Desk) -> Story:
    """The payment of an act went to 60.02, so the act looks unpaid."""
    deal = add_deal(desk, 'ООО "Кровельщик"', "Р-19", 10, "01.07.2024")
    repair = add_service(desk.books, "Ремонт кровли склада")
    yield date(2024, 8, 12)
    act = buying.accept(desk, deal, _work(desk, repair, Article.REPAIRS, 187_440))
    yield date(2024, 8, 20)
    amount = sums.gross(act.lines)
    money.pay(desk, deal.side("60.02"), amount, CashItem.SERVICES, buying.purpose(deal, act, amount))


def overpayment_left_on_debt_account(desk: Desk) -> Story:
    """Two digits were swapped in a payment, and the excess stayed as a debit on 60.01."""
    deal = add_deal(desk, 'ООО "Литера"', "118", 10, "12.05.2025")
    printing = add_service(desk.books, "Печать каталогов")
    yield date(2025, 5, 26)
    act = buying.accept(desk, deal, _work(desk, printing, Article.ADVERTISING, 48_600))
    yield date(2025, 6, 3)
    buying.settle(desk, deal, act, CashItem.SERVICES, 8_460_000)


def payment_on_wrong_contract(desk: Desk) -> Story:
    """The act is under the current contract, and its payment was posted to the old one."""
    old = add_deal(desk, 'ООО "Дальнобой"', "Т-7", 10, "16.01.2023")
    current = add_contract(desk, old.party, "Т-32", 10, "13.01.2025")
    haulage = add_service(desk.books, "Междугородняя перевозка")
    yield date(2025, 11, 10)
    act = buying.accept(desk, current, _work(desk, haulage, Article.DELIVERY, 143_280))
    yield date(2025, 11, 18)
    amount = sums.gross(act.lines)
    money.pay(desk, old.side("60.02"), amount, CashItem.SERVICES, buying.purpose(current, act, amount))


def customer_advance_not_offset(desk: Desk) -> Story:
    """A prepaid sale was posted without the offset, so the customer seems to owe what it has paid."""
    deal = add_deal(desk, 'ООО "Камелия"', "7-ОБ", 10, "02.06.2025")
    tasting = add_service(desk.books, "Дегустация и подбор кофейной карты", Group.TRAINING, "шт")
    yield date(2025, 7, 7)
    work = selling.service(desk, tasting, Group.TRAINING, 1, 12_600_000)
    invoice = selling.bill(desk, deal, [work.line])
    yield date(2025, 7, 10)
    selling.take_advance(desk, deal, invoice)
    yield date(2025, 7, 24)
    selling.ship(desk, deal, [work], invoice)


MISTAKES: tuple[Callable[[Desk], Story], ...] = (
    advance_not_offset,
    payment_posted_as_advance,
    overpayment_left_on_debt_account,
    payment_on_wrong_contract,
    customer_advance_not_offset,
)


def plant_mistakes(books: Books) -> None:
    for place, mistake in enumerate(MISTAKES):
        books.run(mistake(Desk(books, TRADER, mistake.__name__, prefix="00БП", first_number=2001 + 20 * place)))


def _work(desk: Desk, service: str, article: Article, roubles: int) -> list[Bought]:
    return [buying.expense(service, "44.01", article, roubles * 100, desk.vat)]
