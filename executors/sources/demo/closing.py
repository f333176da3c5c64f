"""Closing a month, and in December the year."""

from executors.sources.demo.books import Desk
from executors.sources.demo.days import profit_tax
from executors.sources.demo.sums import share
from executors.sources.demo.taxes import tax_side
from executors.store.records import DocumentKind, Side

_PROFIT = Side("99.01.1")
_COSTS_GO_TO = {"20.01": "90.02.1", "26": "90.08.1", "44.01": "90.07.1"}
_RESULTS = {"90.09": ("90.01.1", "90.02.1", "90.03", "90.07.1", "90.08.1"), "91.09": ("91.01", "91.02")}


def close_month(desk: Desk) -> None:
    _close_costs(desk, "Закрытие счетов 20, 23, 25, 26", "20.01", "26")
    _close_costs(desk, "Закрытие счета 44 «Издержки обращения»", "44.01")
    _close_results(desk)
    if desk.firm.pays_vat:
        _accrue_profit_tax(desk)
    elif desk.day.month % 3 == 0:
        _accrue_simplified_tax(desk)
    if desk.day.month == 12:
        _reform(desk)


def start_operation(desk: Desk, name: str) -> None:
    desk.enter(DocumentKind.CLOSING, operation=name)


def _close_costs(desk: Desk, name: str, *accounts: str) -> None:
    costs = [(side, amount) for side, amount in desk.ledger.costs.items() if amount and side.account in accounts]
    if costs:
        start_operation(desk, name)
    for side, amount in costs:
        target = _COSTS_GO_TO[side.account]
        debit = Side(target, item_group=side.item_group, article=None if side.item_group else side.article)
        desk.post(debit, side, amount, name)


def _close_results(desk: Desk) -> None:
    start_operation(desk, "Закрытие счетов 90, 91")
    for result, parts in _RESULTS.items():
        loss = sum(desk.ledger.accounts[account] for account in (result, *parts))
        _move(desk, Side(result), _PROFIT, loss, "Определение финансового результата")


def _accrue_profit_tax(desk: Desk) -> None:
    """On the year's profit so far, so a month with a loss takes some of the tax back."""
    balances = desk.ledger.accounts
    profit = balances["90.09"] + balances["91.09"]
    accrued = profit + balances[_PROFIT.account]
    if tax := share(max(profit, 0), profit_tax(desk.day), 10_000) * 100 - accrued:
        start_operation(desk, "Расчет налога на прибыль")
        desk.post(_PROFIT, tax_side("68.04.1"), tax, "Налог на прибыль")


def _accrue_simplified_tax(desk: Desk) -> None:
    """6% of receipts, halved by the contributions paid, which here always exceed the half that the law allows."""
    start_operation(desk, "Расчет налога УСН")
    desk.post(_PROFIT, tax_side("68.12"), share(desk.ledger.untaxed_receipts, 3, 10_000) * 100, "Налог при УСН")
    desk.ledger.untaxed_receipts = 0


def _reform(desk: Desk) -> None:
    name, ledger = "Реформация баланса", desk.ledger
    start_operation(desk, name)
    for result, parts in _RESULTS.items():
        for account in parts:
            side = Side(account, abs(ledger.quantities[account]))
            _move(desk, side, Side(result), ledger.accounts[account], name)
    _move(desk, _PROFIT, Side("84.01"), ledger.accounts[_PROFIT.account], name)


def _move(desk: Desk, source: Side, target: Side, balance: int, text: str) -> None:
    """Carries a debit (positive) or a credit balance over to another account."""
    debit, credit = (target, source) if balance > 0 else (source, target)
    desk.post(debit, credit, abs(balance), text)
