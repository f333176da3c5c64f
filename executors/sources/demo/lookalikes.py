"""Sound bookkeeping that looks like a mistake, and that no check may flag. It is in the books without mistakes too."""

from datetime import date

from executors.sources.demo import buying, money, selling, sums
from executors.sources.demo.books import Books, Desk, Story
from executors.sources.demo.catalogs import add_contract, add_deal, add_service, add_twins
from executors.sources.demo.days import month_end, months, working, working_by
from executors.sources.demo.episodes import (
    Episode,
    add_ware,
    buy_for_cash,
    collected_soon,
    course,
    draw_cash,
    hire,
    paid_soon,
    start,
)
from executors.sources.demo.names import TRADER, WORKSHOP, Article, CashItem
from executors.store.records import DocumentKind, Link, LinkRole, Side


def two_real_contracts(desk: Desk) -> Story:
    """At every November's end one contract has a debt and the other an advance, each with its own deliveries."""
    signs = hire(desk, 'ООО "Декор-Бюро"', "Д-1", "Оформление витрин", Article.ADVERTISING, "44.01")
    photos = signs._replace(
        deal=add_contract(desk, signs.deal.party, "Д-2", 10), service=add_service(desk.books, "Фотосъёмка")
    )
    for month in months(date(2024, 11, 1), step=12):
        yield working(month, 9)
        yield from paid_soon(desk, photos.deal, photos.act(desk, 18_300))
        yield working_by(month_end(month))
        act, shoot = signs.act(desk, 42_700), photos.work(desk, 30_500)
        advance = buying.prepay(desk, photos.deal, shoot, CashItem.SERVICES)
        yield from paid_soon(desk, signs.deal, act)
        buying.accept(desk, photos.deal, shoot, advance)


def security_deposit(desk: Desk) -> Story:
    """It lies still for two years, as agreed."""
    held = add_deal(desk, 'АО "Ярмарочная площадь"', "ОП-6", None, "07.04.2025").side("76.09")
    yield date(2025, 4, 9)
    paid = money.pay(desk, held, 9_000_000, CashItem.RENT, "Обеспечительный платёж по договору № ОП-6. Без НДС")
    yield date(2027, 4, 9)
    held = held._replace(settlement=paid.key)
    money.receive(
        desk, held, 9_000_000, CashItem.RENT, "Возврат обеспечительного платежа", operation="ПрочееПоступление"
    )


def equal_instalments(desk: Desk) -> Story:
    """Two payments with one sum and purpose, a day apart, that add up to the act."""
    builders = hire(desk, 'ООО "Ровный пол"', "Р-27", "Ремонт пола на складе", Article.REPAIRS)
    yield date(2026, 9, 7)
    act = builders.act(desk, 146_400)
    for day in (9, 10):
        yield date(2026, 9, day)
        buying.settle(desk, builders.deal, act, CashItem.SERVICES, 7_320_000)


def equal_monthly_rent(desk: Desk) -> Story:
    """The landlord puts the contract's number on every act."""
    landlord = hire(desk, 'ООО "Гаражный ряд"', "А-14", "Место на стоянке", Article.RENT)
    for month in months(date(2026, 1, 1)):
        yield month_end(month)
        act = buying.accept(desk, landlord.deal, landlord.work(desk, 12_200), paper=(landlord.deal.number, desk.day))
        yield from paid_soon(desk, landlord.deal, act, CashItem.RENT)


def branch_with_own_card(desk: Desk) -> Story:
    """One ИНН, and another КПП."""
    deals = add_twins(desk, 'АО "Трапеза"', 'АО "Трапеза", Заозёрский филиал', "5-ОБ", "43001")
    yield date(2025, 4, 15)
    for deal, hours in zip(deals, (16, 12), strict=True):
        yield from collected_soon(desk, deal, selling.ship(desk, deal, [course(desk, hours)]))


def storno_and_new_entry(desk: Desk) -> Story:
    """An act went to the wrong cost item, was reversed, and was entered again under the same number."""
    printer = hire(desk, 'ООО "Этикетка-Принт"', "Э-3", "Печать наклеек", Article.ADVERTISING, "44.01")
    yield date(2026, 8, 4)
    (misplaced,) = printer._replace(article=Article.HOUSEHOLD).work(desk, 54_900)
    wrong = buying.accept(desk, printer.deal, [misplaced], invoiced=False)
    yield date(2026, 8, 6)
    links, text = (Link(LinkRole.REVERSES, wrong.key),), "Сторно поступления: неверная статья затрат"
    desk.enter(DocumentKind.MANUAL, amount=-sums.gross(wrong.lines), purpose=text, links=links, **printer.deal.fields)
    debt, vat = (
        printer.deal.side("60.01", wrong.key),
        Side("19.04", counterparty=printer.deal.party, settlement=wrong.key),
    )
    desk.post(misplaced.debit, debt, -misplaced.line.net, text)
    desk.post(vat, debt, -misplaced.line.vat, text)
    right = buying.accept(
        desk, printer.deal, printer.work(desk, 54_900), paper=(wrong.incoming_number, wrong.incoming_day)
    )
    yield from paid_soon(desk, printer.deal, right)


def much_cash_from_private_person(desk: Desk) -> Story:
    """The legal limit binds only companies and sole traders."""
    deal = add_deal(desk, "Белозерцева Агата Львовна", "17-ОБ", 10)
    yield date(2026, 6, 23)
    sale = selling.ship(desk, deal, [course(desk, 44)])
    selling.collect(desk, deal, sale, sums.gross(sale.lines), place=money.TILL)


def cash_exactly_at_limit(desk: Desk) -> Story:
    """The rest came by bank."""
    deal = add_deal(desk, 'ООО "Пончиковая"', "18-ОБ", 10)
    yield date(2026, 7, 7)
    sale = selling.ship(desk, deal, [course(desk, 40)])
    selling.collect(desk, deal, sale, 10_000_000, place=money.TILL)
    selling.collect(desk, deal, sale, sums.gross(sale.lines) - 10_000_000)


def sold_before_receipt_same_day(desk: Desk) -> Story:
    supplier, customer = (
        add_deal(desk, 'ООО "Гончарная артель"', "П-306", 10),
        add_deal(desk, 'ООО "Пять пиал"', "55-ОПТ", 10),
    )
    pots = add_ware(desk, "Заварник керамический", 870)
    yield date(2026, 11, 10)
    sale = selling.ship(desk, customer, [pots.sold(desk, 45, 1350)])
    yield from paid_soon(desk, supplier, buying.accept(desk, supplier, [pots.bought(desk, 45)]), CashItem.SUPPLIERS)
    selling.collect(desk, customer, sale, sums.gross(sale.lines))


def correction_at_last_years_rate(desk: Desk) -> Story:
    """A 2026 correction keeps the 20% of its sale."""
    deal = add_deal(desk, 'ООО "Сырники и компания"', "10-ОБ", 10)
    yield date(2025, 12, 9)
    sale = selling.ship(desk, deal, [course(desk, 36)])
    yield from collected_soon(desk, deal, sale)
    yield date(2026, 2, 3)
    extra = course(desk, 3, rate=20)
    correction = selling.raise_price(desk, deal, sale, extra._replace(line=extra.line._replace(quantity=0)))
    yield from collected_soon(desk, deal, correction)


def last_years_act_entered_late(desk: Desk) -> Story:
    """A December act that came in January keeps its 20%."""
    deal, service = add_deal(desk, 'ООО "Снегоход-Сервис"', "У-31", 10), add_service(desk.books, "Вывоз снега")
    yield date(2026, 1, 14)
    bought = buying.expense(service, "26", Article.HOUSEHOLD, 2_160_000, 20)
    yield from paid_soon(desk, deal, buying.accept(desk, deal, [bought], paper=("812", date(2025, 12, 29))))


def draft_marked_for_deletion(desk: Desk) -> Story:
    deal = add_deal(desk, 'ООО "Кекс и крендель"', "20-ОБ", 10)
    yield date(2026, 11, 12)
    desk.enter(DocumentKind.SALE, "", (course(desk, 8).line,), posted=False, deleted=True, **deal.fields)


def cash_spent_before_receipt_same_day(desk: Desk) -> Story:
    seller = hire(desk, "Стрешнев Матвей Игнатьевич", "КП-2", "Инструмент, бывший в употреблении", Article.HOUSEHOLD)
    yield date(2026, 4, 14)
    buy_for_cash(desk, seller, 110_000)
    draw_cash(desk, 110_000)


LOOKALIKES: tuple[Episode, ...] = (
    two_real_contracts,
    security_deposit,
    equal_instalments,
    equal_monthly_rent,
    branch_with_own_card,
    storno_and_new_entry,
    much_cash_from_private_person,
    cash_exactly_at_limit,
    sold_before_receipt_same_day,
    correction_at_last_years_rate,
    last_years_act_entered_late,
    draft_marked_for_deletion,
)


def plant_lookalikes(books: Books) -> None:
    start(books, TRADER, LOOKALIKES, 4001)
    start(books, WORKSHOP, (cash_spent_before_receipt_same_day,), 4001)
