"""What the firms do with their money: transfers, fees, a deposit, a loan and dividends."""

from datetime import date, timedelta

from executors.sources.demo import money
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.catalogs import add_contract
from executors.sources.demo.days import FIRST_DAY, month_end, month_name, month_start, months, working, working_by
from executors.sources.demo.names import DEPOSIT, MAIN_BANK, OWNER, Article, CashItem
from executors.sources.demo.sums import share
from executors.sources.demo.taxes import pay_taxes, tax_side
from executors.store.records import DocumentKind, Side

_THOUSAND = 100_000  # kopecks
_FLOAT = 40 * _THOUSAND  # stays in the till and on the second account
_LOAN, _LOAN_MONTHS, _LOAN_PERCENT = 6000 * _THOUSAND, 48, 18
_DEPOSIT_DAYS, _DEPOSIT_PERCENT = 120, 14
_LOWER_TAX_LIMIT = 2400 * _THOUSAND


def gather_money(desk: Desk) -> Story:
    """Every Friday the takings and what came to the other banks move to the main account."""
    main, day = money.purse(desk.firm.main_account, CashItem.TRANSFERS), FIRST_DAY + timedelta(11)
    while True:
        yield working_by(day)
        spare = [(money.TILL, desk.ledger.accounts["50.01"], "ВзносНаличными", "Взнос наличных на расчётный счёт")]
        for account in map(desk.firm.account_in, desk.firm.banks[1:]):
            spare.append((account, desk.ledger.banks[account], "ПереводНаДругойСчет", "Перевод собственных средств"))
        for place, held, operation, purpose in spare:
            if (amount := (held - _FLOAT) // _THOUSAND * _THOUSAND) > _FLOAT:
                money.pay(desk, main, amount, CashItem.TRANSFERS, purpose, place, operation=operation)
        day += timedelta(7)


def bank_fees(desk: Desk) -> Story:
    fees = Side("91.02", article=Article.BANK_FEES)
    for month in months():
        yield working_by(month_end(month))
        for bank in desk.firm.banks:
            place = "" if bank == desk.firm.banks[0] else desk.firm.account_in(bank)
            amount = 190_000 if place else 290_000 + 3500 * desk.dice.between(10, 70)
            purpose = f"Комиссия за ведение счёта и платежи за {month_name(month)}"
            money.pay(desk, fees, amount, CashItem.BANK_FEES, purpose, place, counterparty=bank)


def deposits(desk: Desk) -> Story:
    deposit = Side("55.03", bank_account=desk.firm.account_in(DEPOSIT), cash_item=CashItem.DEPOSITS)
    for month in months(date(2024, 10, 1), step=6):
        yield working(month, 6)
        if not (amount := _part_of_money(desk, 25, 1000 * _THOUSAND)):
            continue
        money.pay(desk, deposit, amount, CashItem.DEPOSITS, "Размещение средств на депозите", counterparty=MAIN_BANK)
        placed = desk.day
        yield working(placed, _DEPOSIT_DAYS)
        money.receive(desk, deposit, amount, CashItem.DEPOSITS, "Возврат депозита", counterparty=MAIN_BANK)
        income = Side("91.01", article=Article.INTEREST_EARNED)
        interest = share(amount, _DEPOSIT_PERCENT * (desk.day - placed).days, 36_500)
        money.receive(desk, income, interest, CashItem.INTEREST_EARNED, "Проценты по депозиту", counterparty=MAIN_BANK)


def loan(desk: Desk) -> Story:
    deal = add_contract(desk, MAIN_BANK, "КД-2407", None, "02.09.2024")
    principal, interest_owed, ground = deal.side("67.01"), deal.side("67.02"), f"кредитному договору № {deal.number}"
    yield date(2024, 9, 2)
    money.receive(desk, principal, _LOAN, CashItem.LOAN_TAKEN, f"Выдача кредита по {ground}")
    left, since, kopeck_days = _LOAN, desk.day, 0
    while left or kopeck_days:
        yield month_end(desk.day)
        text = f"Проценты за {month_name(desk.day)} по {ground}"
        interest = share(kopeck_days + left * (desk.day - since).days, _LOAN_PERCENT, 36_500)
        desk.enter(DocumentKind.MANUAL, amount=interest, purpose=text, **deal.fields)
        desk.post(Side("91.02", article=Article.INTEREST_PAID), interest_owed, interest, text)
        since = desk.day
        yield working(month_start(desk.day, 1), 9)
        money.pay(desk, interest_owed, interest, CashItem.INTEREST_PAID, text)
        kopeck_days, since = left * (desk.day - since).days, desk.day
        if left:
            money.pay(desk, principal, _LOAN // _LOAN_MONTHS, CashItem.LOAN_REPAID, f"Погашение долга по {ground}")
            left -= _LOAN // _LOAN_MONTHS


def dividends(desk: Desk) -> Story:
    """Once a year, out of past profit, and no more than the account can spare."""
    owed, step = Side("75.02", counterparty=OWNER), 250 * _THOUSAND
    for month in months(date(2024, 6, 1), step=12):
        yield working(month, 14)
        amount = min(-desk.ledger.accounts["84.01"] // 2 // step * step, _part_of_money(desk, 55, step))
        if amount <= 0:
            continue
        tax = amount * 13 // 100 + max(amount - _LOWER_TAX_LIMIT, 0) * 2 // 100
        text = f"Дивиденды за {month.year - 1} год"
        desk.enter(DocumentKind.OTHER, "Начисление дивидендов", amount=amount, counterparty=OWNER, purpose=text)
        desk.post(Side("84.01"), owed, amount, text)
        desk.post(owed, tax_side("68.01"), tax, "Удержан НДФЛ с дивидендов")
        money.pay(desk, owed, amount - tax, CashItem.DIVIDENDS, text)
        yield from pay_taxes(desk, {"68.01": tax}, month)


def _part_of_money(desk: Desk, percent: int, step: int) -> int:
    """In coarse steps, so that a planted mistake seldom changes the sum."""
    return desk.ledger.banks[desk.firm.main_account] * percent // 100 // step * step
