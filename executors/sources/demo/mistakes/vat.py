"""Mistakes in VAT."""

from datetime import date

from executors.sources.demo import buying, selling
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_deal
from executors.sources.demo.days import months, working
from executors.sources.demo.episodes import collected_soon, course, hire, paid_soon
from executors.sources.demo.names import Article, CashItem
from executors.store.records import DocumentKind, Link, LinkRole, Side


def sale_without_vat_invoice(desk: Desk) -> Story:
    """Every May."""
    deal = add_deal(desk, 'ООО "Летняя веранда"', "3-ОБ", 10)
    for month in months(date(2024, 5, 1), step=12):
        yield working(month, 19)
        yield from collected_soon(desk, deal, selling.ship(desk, deal, [course(desk, 20)], invoiced=False))


def last_years_rate(desk: Desk) -> Story:
    """January's act was copied from December's, with its 20%."""
    deal = add_deal(desk, 'ООО "Кофейный дворик"', "12-ОБ", 10)
    for day in (date(2025, 12, 16), date(2026, 1, 20)):
        yield day
        yield from collected_soon(desk, deal, selling.ship(desk, deal, [course(desk, 56, rate=20)]))


def advance_vat_not_deducted(desk: Desk) -> Story:
    """The advance was offset, and its VAT stayed on 76.АВ."""
    deal = add_deal(desk, 'ООО "Вафельный дом"', "16-ОБ", 10)
    yield date(2026, 5, 14)
    sold = course(desk, 64)
    invoice = selling.bill(desk, deal, [sold.line])
    advance = selling.take_advance(desk, deal, invoice)
    yield date(2026, 6, 4)
    selling.ship(desk, deal, [sold], invoice, advance._replace(vat=0))


def no_invoice_from_supplier(desk: Desk) -> Story:
    """So the VAT is still on 19."""
    fitters = hire(desk, 'ООО "Электроконтур"', "Э-61", "Замена электропроводки", Article.REPAIRS)
    yield date(2026, 4, 21)
    yield from paid_soon(
        desk, fitters.deal, buying.accept(desk, fitters.deal, fitters.work(desk, 231_800), invoiced=False)
    )


def prepayment_vat_not_restored(desk: Desk) -> Story:
    """The VAT was deducted from the prepayment and again from the act."""
    fair = hire(desk, 'ООО "Экспо-Причал"', "В-17", "Участие в выставке", Article.ADVERTISING, "44.01")
    yield date(2026, 2, 17)
    bought = fair.work(desk, 158_600)
    advance, vat = buying.prepay(desk, fair.deal, bought, CashItem.SERVICES), bought[0].line.vat
    links, kind = (Link(LinkRole.BASIS, advance.key),), DocumentKind.VAT_INVOICE_IN
    invoice = desk.enter(kind, amount=advance.amount, vat=vat, operation="НаАванс", links=links, **fair.deal.fields)
    deducted = Side("76.ВА", counterparty=fair.deal.party, settlement=invoice.key)
    desk.post(selling.VAT, deducted, vat, "Вычет НДС с выданного аванса")
    yield date(2026, 4, 9)
    buying.accept(desk, fair.deal, bought, advance)
