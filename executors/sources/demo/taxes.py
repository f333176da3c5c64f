"""Paying taxes through the single tax account: the money goes by the 25th, and is set against them on the 28th."""

from collections.abc import Mapping
from datetime import date

from executors.sources.demo import money
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.days import month_start, working_by
from executors.sources.demo.names import CashItem
from executors.store.records import DocumentKind, Side, TaxPayment

_SINGLE_ACCOUNT = Side("68.90")
_TAXES = {
    "68.01": "НДФЛ",
    "68.02": "НДС",
    "68.04.1": "Налог на прибыль",
    "68.12": "Налог при УСН",
    "69.09": "Страховые взносы",
}


def tax_side(account: str) -> Side:
    return Side(account, tax_payment=TaxPayment.TAX)


def pay_taxes(desk: Desk, taxes: Mapping[str, int], month: date) -> Story:
    yield working_by(month.replace(day=25))
    money.pay(desk, _SINGLE_ACCOUNT, sum(taxes.values()), CashItem.TAXES, "Единый налоговый платёж")
    yield month.replace(day=28)
    desk.enter(DocumentKind.OTHER, "Операция по единому налоговому счету", amount=sum(taxes.values()))
    for account, amount in taxes.items():
        desk.post(tax_side(account), _SINGLE_ACCOUNT, amount, f"{_TAXES[account]}: зачёт единого налогового платежа")


class TaxCalendar:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._vat_left = 0

    def after_close(self) -> None:
        """All earlier dues are settled by the 28th, so a credit balance at a month's end is what falls due next."""
        desk = self._desk
        due = {account: max(-desk.ledger.accounts[account], 0) for account in _TAXES}
        if desk.day.month % 3 == 0:
            self._vat_left = due["68.02"]
        due["68.02"] = self._vat_left // (3 - desk.day.month % 3)
        self._vat_left -= due["68.02"]
        desk.books.run(pay_taxes(desk, due, month_start(desk.day, 1)))
