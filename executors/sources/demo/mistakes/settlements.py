"""Mistakes in settlements with customers and suppliers."""

from datetime import date

from executors.sources.demo import buying, selling, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_contract, add_deal, add_service, add_twins
from executors.sources.demo.days import working
from executors.sources.demo.episodes import collected_soon, course, hire, paid_soon, pay_as_advance, work
from executors.sources.demo.names import Article, CashItem, Group


def advance_not_offset(desk: Desk) -> Story:
    """The act was posted without offsetting the advance, so one contract shows both a debt and an advance."""
    deal = add_deal(desk, 'ООО "Альфа"', "41/25", 15, "03.02.2025")
    stand = add_service(desk.books, "Изготовление выставочного стенда")
    yield date(2025, 2, 17)
    first = buying.accept(desk, deal, work(desk, stand, Article.ADVERTISING, 96_000))
    yield date(2025, 2, 26)
    buying.settle(desk, deal, first, CashItem.SERVICES)
    yield date(2025, 9, 10)
    second = work(desk, stand, Article.ADVERTISING, 372_000)
    buying.prepay(desk, deal, second, CashItem.SERVICES, percent=70)
    yield date(2025, 10, 6)
    buying.accept(desk, deal, second)


def payment_posted_as_advance(desk: Desk) -> Story:
    """The payment of an act went to 60.02, so the act looks unpaid."""
    deal = add_deal(desk, 'ООО "Кровельщик"', "Р-19", 10, "01.07.2024")
    repair = add_service(desk.books, "Ремонт кровли склада")
    yield date(2024, 8, 12)
    act = buying.accept(desk, deal, work(desk, repair, Article.REPAIRS, 187_440))
    yield date(2024, 8, 20)
    pay_as_advance(desk, deal, act)


def overpayment_left_on_debt_account(desk: Desk) -> Story:
    """Two digits were swapped in a payment, and the excess stayed as a debit on 60.01."""
    deal = add_deal(desk, 'ООО "Литера"', "118", 10, "12.05.2025")
    printing = add_service(desk.books, "Печать каталогов")
    yield date(2025, 5, 26)
    act = buying.accept(desk, deal, work(desk, printing, Article.ADVERTISING, 48_600))
    yield date(2025, 6, 3)
    buying.settle(desk, deal, act, CashItem.SERVICES, 8_460_000)


def payment_on_wrong_contract(desk: Desk) -> Story:
    """The act is under the current contract, and its payment was posted to the old one."""
    old = add_deal(desk, 'ООО "Дальнобой"', "Т-7", 10, "16.01.2023")
    current = add_contract(desk, old.party, "Т-32", 10, "13.01.2025")
    haulage = add_service(desk.books, "Междугородняя перевозка")
    yield date(2025, 11, 10)
    act = buying.accept(desk, current, work(desk, haulage, Article.DELIVERY, 143_280))
    yield date(2025, 11, 18)
    pay_as_advance(desk, old, act, current)


def customer_advance_not_offset(desk: Desk) -> Story:
    """A prepaid sale was posted without the offset, so the customer seems to owe what it has paid."""
    deal = add_deal(desk, 'ООО "Камелия"', "7-ОБ", 10, "02.06.2025")
    tasting = add_service(desk.books, "Дегустация и подбор кофейной карты", Group.TRAINING, "шт")
    yield date(2025, 7, 7)
    sold = selling.service(desk, tasting, Group.TRAINING, 1, 12_600_000)
    invoice = selling.bill(desk, deal, [sold.line])
    yield date(2025, 7, 10)
    selling.take_advance(desk, deal, invoice)
    yield date(2025, 7, 24)
    selling.ship(desk, deal, [sold], invoice)


def payment_on_wrong_sale(desk: Desk) -> Story:
    """The second act's payment was pinned to the first, which was already paid."""
    deal = add_deal(desk, 'ООО "Пряничный двор"', "14-ОБ", 10)
    yield date(2026, 3, 11)
    first = selling.ship(desk, deal, [course(desk, 30)])
    yield from collected_soon(desk, deal, first)
    yield date(2026, 4, 15)
    second = selling.ship(desk, deal, [course(desk, 24)])
    yield from collected_soon(desk, deal, second._replace(key=first.key))


def prepaid_work_never_accepted(desk: Desk) -> Story:
    studio = hire(desk, 'ООО "Пиксельная"', "26-03", "Разработка интернет-магазина", Article.SOFTWARE)
    yield date(2026, 3, 18)
    buying.prepay(desk, studio.deal, studio.work(desk, 427_000), CashItem.SERVICES, percent=50)


def prepaid_course_without_act(desk: Desk) -> Story:
    deal = add_deal(desk, 'ООО "Пышечная на углу"', "15-ОБ", 10)
    yield date(2026, 4, 7)
    selling.take_advance(desk, deal, selling.bill(desk, deal, [course(desk, 32).line]))


def kopecks_left_unpaid(desk: Desk) -> Story:
    """The customer paid whole roubles."""
    deal = add_deal(desk, 'ООО "Эклерная"', "9-ОБ", 10)
    yield date(2025, 10, 14)
    sold = course(desk, 7)
    sale = selling.ship(
        desk, deal, [sold._replace(line=sums.line(sold.line.item, sold.line.quantity, 2_037_060, desk.vat))]
    )
    yield date(2025, 10, 21)
    selling.collect(desk, deal, sale, 2_037_000)


def second_card_for_one_supplier(desk: Desk) -> Story:
    """Loading the statement made a new card, so the act is on one card and its payment on the other."""
    deal, twin = add_twins(desk, 'ООО "Климатика"', "КЛИМАТИКА ООО", "К-12")
    service = add_service(desk.books, "Чистка кондиционеров")
    yield date(2026, 6, 9)
    act = buying.accept(desk, deal, work(desk, service, Article.HOUSEHOLD, 67_100))
    yield date(2026, 6, 16)
    pay_as_advance(desk, twin, act)


def act_entered_twice(desk: Desk) -> Story:
    """Once from the scan, and again when the paper came."""
    agency = hire(desk, 'ООО "Светоформа"', "Н-44", "Монтаж вывески", Article.ADVERTISING, "44.01")
    yield date(2026, 10, 13)
    act = agency.act(desk, 115_900)
    yield from paid_soon(desk, agency.deal, act)
    yield date(2026, 10, 27)
    buying.accept(desk, agency.deal, agency.work(desk, 115_900), paper=(act.incoming_number, act.incoming_day))


def act_paid_twice(desk: Desk) -> Story:
    lawyers = hire(desk, 'ООО "Параграф и партнёры"', "Ю-8", "Регистрация товарного знака", Article.LEGAL)
    yield date(2026, 8, 11)
    act = lawyers.act(desk, 79_300)
    yield from paid_soon(desk, lawyers.deal, act)
    yield working(desk.day, 1)
    pay_as_advance(desk, lawyers.deal, act)
