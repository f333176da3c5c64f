"""The documents of a sale: invoice, prepayment, shipment, return and payment."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from executors.sources.demo import money, sums
from executors.sources.demo.books import Desk
from executors.sources.demo.catalogs import Deal
from executors.sources.demo.names import CashItem, Group, Warehouse
from executors.sources.demo.sums import UNIT
from executors.store.records import Document, DocumentKind, Line, Link, LinkRole, Side, TaxPayment

VAT = Side("68.02", tax_payment=TaxPayment.TAX)


class Sold(NamedTuple):
    line: Line
    group: Group
    stock: Side | None = None  # where goods leave from; a service has none
    cost: int = 0


class Advance(NamedTuple):
    payment: Document
    amount: int
    vat: int


def service(desk: Desk, name: str, group: Group, units: int, with_vat: int) -> Sold:
    return Sold(sums.line(name, units * UNIT, with_vat, desk.vat), group)


def bill(desk: Desk, deal: Deal, lines: Sequence[Line]) -> Document:
    return desk.enter(DocumentKind.INVOICE, "", tuple(lines), **deal.fields)


def take_advance(desk: Desk, deal: Deal, invoice: Document, place: str = "") -> Advance:
    """The whole of an invoice, whose lines must all bear the main rate."""
    amount = sums.gross(invoice.lines)
    purpose = f"Предоплата по счёту {sums.reference(invoice)}. {sums.vat_note(amount, invoice.lines)}"
    links = (Link(LinkRole.INVOICE, invoice.key, amount),)
    payment = _receive(desk, deal.side("62.02"), amount, purpose, place, links)
    if desk.vat is None:
        return Advance(payment, amount, 0)
    line = sums.line(None, 0, amount, desk.vat, "Предварительная оплата")
    _vat_invoice(desk, deal, payment, "НаАванс", (line._replace(vat_rate=f"{desk.vat}/{100 + desk.vat}"),))
    desk.post(_advance_vat(deal, payment), VAT, line.vat, "НДС с полученного аванса")
    return Advance(payment, amount, line.vat)


def ship(
    desk: Desk,
    deal: Deal,
    sold: Sequence[Sold],
    invoice: Document | None = None,
    advance: Advance | None = None,
    *,
    invoiced: bool = True,
) -> Document:
    has_goods = any(each.stock for each in sold)
    sale = desk.enter(
        DocumentKind.SALE,
        lines=tuple(each.line for each in sold),
        warehouse=Warehouse.MAIN if has_goods else None,
        operation="Товары" if has_goods else "Услуги",
        links=(Link(LinkRole.INVOICE, invoice.key),) if invoice else (),
        **deal.fields,
    )
    debt = deal.side("62.01", sale.key)
    post_sold(desk, debt, sold, "Реализация товаров" if has_goods else "Реализация услуг")
    if advance:
        desk.post(deal.side("62.02", advance.payment.key), debt, advance.amount, "Зачёт аванса покупателя")
        desk.post(VAT, _advance_vat(deal, advance.payment), advance.vat, "Вычет НДС с зачтённого аванса")
    if desk.firm.pays_vat and invoiced:
        _vat_invoice(desk, deal, sale, "НаРеализацию", sale.lines)
    return sale


def take_back(desk: Desk, deal: Deal, sale: Document, returned: Sold) -> None:
    """A storno against a sale that is not paid yet."""
    lines, links = (returned.line,), (Link(LinkRole.BASIS, sale.key),)
    document = desk.enter(DocumentKind.SALE_RETURN, "", lines, warehouse=Warehouse.MAIN, links=links, **deal.fields)
    vat = Side("19.09", counterparty=deal.party, settlement=document.key)
    post_sold(desk, deal.side("62.01", sale.key), [returned], "Возврат товаров от покупателя", -1, vat)
    _vat_invoice(desk, deal, document, "Корректировочный", lines)
    desk.post(VAT, vat, returned.line.vat, "Вычет НДС по возврату")


def raise_price(desk: Desk, deal: Deal, sale: Document, extra: Sold) -> Document:
    """A correction by agreement, whose line holds the difference."""
    lines, links = (extra.line,), (Link(LinkRole.BASIS, sale.key),)
    correction = desk.enter(DocumentKind.SALE_CORRECTION, "Корректировка реализации", lines, links=links, **deal.fields)
    post_sold(desk, deal.side("62.01", correction.key), [extra], "Увеличение стоимости по соглашению сторон")
    _vat_invoice(desk, deal, correction, "Корректировочный", lines)
    return correction


def collect(
    desk: Desk, deal: Deal, sale: Document, amount: int, invoice: Document | None = None, place: str = ""
) -> None:
    links = [Link(LinkRole.SETTLES, sale.key, amount)]
    if invoice:
        links.append(Link(LinkRole.INVOICE, invoice.key, amount))
    paper = "счёту" if invoice else "акту" if sale.operation == "Услуги" else "накладной"
    ground = f"{paper} {sums.reference(invoice or sale)}"
    purpose = f"Оплата по {ground}, договор № {deal.number}. {sums.vat_note(amount, sale.lines)}"
    _receive(desk, deal.side("62.01", sale.key), amount, purpose, place, tuple(links))


def post_sold(desk: Desk, debt: Side, sold: Sequence[Sold], text: str, sign: int = 1, vat_to: Side = VAT) -> None:
    taxes: Counter[Side] = Counter()
    for line, group, stock, cost in sold:
        quantity = sign * line.quantity
        if stock:
            desk.post(Side("90.02.1", item_group=group), stock._replace(quantity=quantity), sign * cost, text)
        revenue = Side("90.01.1", quantity, item=line.item, item_group=group, vat_rate=line.vat_rate)
        desk.post(debt, revenue, sign * (line.net + line.vat), text)
        taxes[Side("90.03", item_group=group, vat_rate=line.vat_rate)] += line.vat
    for side, vat in taxes.items():
        desk.post(side, vat_to, sign * vat, text)


def _receive(desk: Desk, credit: Side, amount: int, purpose: str, place: str, links: tuple[Link, ...]) -> Document:
    desk.ledger.untaxed_receipts += amount
    return money.receive(desk, credit, amount, CashItem.CUSTOMERS, purpose, place, links=links)


def _vat_invoice(desk: Desk, deal: Deal, basis: Document, operation: str, lines: tuple[Line, ...]) -> None:
    desk.enter(
        DocumentKind.VAT_INVOICE_OUT,
        # Only an advance's invoice has a line of its own; the others take theirs from the basis.
        lines=() if basis.lines else lines,
        amount=sums.gross(lines),
        vat=sum(line.vat for line in lines),
        operation=operation,
        links=(Link(LinkRole.BASIS, basis.key),),
        **deal.fields,
    )


def _advance_vat(deal: Deal, payment: Document) -> Side:
    return Side("76.АВ", counterparty=deal.party, settlement=payment.key)
