"""The documents of a purchase: prepayment, receipt with its VAT invoice, and payment."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from executors.sources.demo import money, sums
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import Deal
from executors.sources.demo.days import working, working_by
from executors.sources.demo.names import Article, CashItem, Group
from executors.sources.demo.selling import VAT
from executors.store.records import Document, DocumentKind, Line, Link, LinkRole, Side

# By the account that is debited: the account of its VAT, and 1C's name of the operation.
_RECEIPTS = {"41.01": ("19.03", "Товары"), "08.04.2": ("19.01", "Оборудование")}


class Bought(NamedTuple):
    line: Line
    debit: Side


def cost_side(account: str, article: Article) -> Side:
    return Side(account, article=article, item_group=Group.REPAIRS if account == "20.01" else None)


def expense(item: str, account: str, article: Article, with_vat: int, rate: int | None, text: str = "") -> Bought:
    return Bought(sums.line(item, sums.UNIT, with_vat, rate, text or item), cost_side(account, article))


def prepay(desk: Desk, deal: Deal, bought: Sequence[Bought], item: CashItem, percent: int = 100) -> Document:
    lines = tuple(each.line for each in bought)
    amount = sums.share(sums.gross(lines), percent, 100)
    ground = f"счёту № {desk.dice.between(100, 999)} от {desk.day:%d.%m.%Y}, договор № {deal.number}"
    return money.pay(desk, deal.side("60.02"), amount, item, f"Предоплата по {ground}. {sums.vat_note(amount, lines)}")


def accept(
    desk: Desk,
    deal: Deal,
    bought: Sequence[Bought],
    advance: Document | None = None,
    *,
    invoiced: bool = True,
    paper: tuple[str | None, date | None] | None = None,
) -> Document:
    """`paper` is the number and date of the supplier's document, where it is not a new one of today."""
    vat_account, operation = _RECEIPTS.get(bought[0].debit.account, ("19.04", "Услуги"))
    # Suppliers number their papers through the year, so a later day has a larger number.
    number, day = paper or (str(desk.day.timetuple().tm_yday * 7 + desk.dice.between(0, 6)), desk.day)
    header = {"incoming_number": number, "incoming_day": day, **deal.fields}
    lines, warehouse = tuple(each.line for each in bought), bought[0].debit.warehouse
    receipt = desk.enter(DocumentKind.PURCHASE, "", lines, warehouse=warehouse, operation=operation, **header)
    debt = deal.side("60.01", receipt.key)
    vat_side, vat = Side(vat_account, counterparty=deal.party, settlement=receipt.key), receipt.vat or 0
    for line, debit in bought:
        desk.post(debit, debt, line.net, line.text or f"Поступление товаров по вх. док. {sums.reference(receipt)}")
    desk.post(vat_side, debt, vat, f"НДС по вх. док. {sums.reference(receipt)}")
    if advance:
        desk.post(debt, deal.side("60.02", advance.key), advance.amount or 0, "Зачёт аванса поставщику")
    if vat and invoiced:
        links = (Link(LinkRole.BASIS, receipt.key),)
        kind = DocumentKind.VAT_INVOICE_IN
        desk.enter(kind, "", (), amount=receipt.amount, vat=vat, operation="НаПоступление", links=links, **header)
        desk.post(VAT, vat_side, vat, "Вычет НДС")
    return receipt


def settle(desk: Desk, deal: Deal, receipt: Document, item: CashItem, amount: int | None = None) -> None:
    """Pays the whole receipt, or `amount`."""
    amount = amount or sums.gross(receipt.lines)
    links = (Link(LinkRole.SETTLES, receipt.key, amount),)
    money.pay(desk, deal.side("60.01", receipt.key), amount, item, purpose(deal, receipt, amount), links=links)


def purpose(deal: Deal, receipt: Document, amount: int) -> str:
    text = receipt.lines[0].text
    subject = f"{text}. Оплата по документу" if text else "Оплата за товар по накладной"
    return f"{subject} {sums.reference(receipt)}, договор № {deal.number}. {sums.vat_note(amount, receipt.lines)}"


def settle_in_time(desk: Desk, deal: Deal, receipt: Document, item: CashItem) -> Story:
    yield max(working_by(desk.day + timedelta((deal.days or 0) - desk.dice.between(0, 3))), working(desk.day))
    settle(desk, deal, receipt, item)
