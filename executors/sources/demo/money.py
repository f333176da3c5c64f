"""Bank and cash documents."""

from typing import Any

from executors.sources.demo.books import Desk
from executors.sources.demo.names import OWNER, Article, CashItem
from executors.store.records import Document, DocumentKind, Side

TILL = "till"  # stands where a bank account's key would

_OPERATIONS = {
    CashItem.CUSTOMERS: "ОплатаПокупателя",
    CashItem.SUPPLIERS: "ОплатаПоставщику",
    CashItem.RENT: "ОплатаПоставщику",
    CashItem.SERVICES: "ОплатаПоставщику",
    CashItem.ASSETS: "ОплатаПоставщику",
    CashItem.WAGES: "ПеречислениеЗП",
    CashItem.TAXES: "ПеречислениеНалога",
    CashItem.BANK_FEES: "КомиссияБанка",
}
_ADVANCES = ("60.02", "62.02", "76.09")
_HELP_STEP = 50_000_000


def purse(place: str, item: CashItem | None = None) -> Side:
    return Side("50.01", cash_item=item) if place == TILL else Side("51", bank_account=place, cash_item=item)


def receive(
    desk: Desk, credit: Side, amount: int, item: CashItem, purpose: str, place: str = "", **fields: Any
) -> Document:
    """Money comes to the main account, or to `place`."""
    kind = DocumentKind.CASH_IN if place == TILL else DocumentKind.BANK_IN
    document, credit = _enter(desk, kind, credit, amount, item, purpose, fields)
    desk.post(purse(place or desk.firm.main_account, item), credit, amount, purpose)
    return document


def pay(desk: Desk, debit: Side, amount: int, item: CashItem, purpose: str, place: str = "", **fields: Any) -> Document:
    """Money leaves the main account, or `place`, which must hold enough."""
    if not place:
        cover(desk, amount)
    kind = DocumentKind.CASH_OUT if place == TILL else DocumentKind.BANK_OUT
    document, debit = _enter(desk, kind, debit, amount, item, purpose, fields)
    desk.post(debit, purse(place or desk.firm.main_account, item), amount, purpose)
    return document


def pay_many(desk: Desk, debits: list[tuple[Side, int]], item: CashItem, purpose: str) -> None:
    total = sum(amount for _, amount in debits)
    cover(desk, total)
    desk.enter(DocumentKind.BANK_OUT, amount=total, purpose=purpose, operation=_OPERATIONS[item])
    for debit, amount in debits:
        desk.post(debit, purse(desk.firm.main_account, item), amount, purpose)


def cover(desk: Desk, amount: int) -> None:
    """The owner makes up what the main account lacks, so that no seed or scale can overdraw it."""
    lacking = amount - desk.ledger.banks[desk.firm.main_account]
    if lacking > 0:
        gift = (lacking // _HELP_STEP + 1) * _HELP_STEP
        purpose = "Безвозмездная финансовая помощь учредителя. Без НДС"
        receive(desk, Side("91.01", article=Article.OWNER_HELP), gift, CashItem.OWNER_HELP, purpose, counterparty=OWNER)


def _enter(
    desk: Desk, kind: DocumentKind, other: Side, amount: int, item: CashItem, purpose: str, fields: dict[str, Any]
) -> tuple[Document, Side]:
    implied: dict[str, Any] = {
        "counterparty": other.counterparty,
        "contract": other.contract,
        "person": other.person,
        "operation": _OPERATIONS.get(item),
    }
    document = desk.enter(kind, amount=amount, purpose=purpose, **(implied | fields))
    # An advance or a deposit is its own settlement document.
    return document, other._replace(
        settlement=other.settlement or document.key
    ) if other.account in _ADVANCES else other
