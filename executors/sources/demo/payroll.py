"""Wages: an advance on the 20th, the accrual at the month's end, the rest on the 5th."""

from datetime import date

from executors.sources.demo import money
from executors.sources.demo.books import Desk, Story
from executors.sources.demo.buying import cost_side
from executors.sources.demo.days import month_end, month_name, month_start, months, working, working_by, yearly_rate
from executors.sources.demo.names import Article, CashItem, Employee
from executors.sources.demo.sums import share
from executors.sources.demo.taxes import tax_side
from executors.store.records import DocumentKind, Side


def payroll(desk: Desk) -> Story:
    staff = desk.firm.staff
    for month in months():
        period, following = month_name(month), month_start(month, 1)
        yield working_by(month.replace(day=20))
        advances = [(Side("70", person=each.name), yearly_rate(each.salary, month) * 40 // 100) for each in staff]
        money.pay_many(desk, advances, CashItem.WAGES, f"Заработная плата за первую половину месяца, {period}")

        yield month_end(month)
        earned = [_earned(desk, each, month) for each in staff]
        desk.enter(DocumentKind.PAYROLL, amount=sum(earned), comment=f"За {period}")
        rest = [
            (side, _accrue(desk, each, side, wages) - advance)
            for each, wages, (side, advance) in zip(staff, earned, advances, strict=True)
        ]

        yield working(following, 4)
        money.pay_many(desk, rest, CashItem.WAGES, f"Заработная плата за {period}")
        yield working_by(following.replace(day=14))
        purpose = f"Взносы на страхование от несчастных случаев за {period}"
        money.pay(desk, tax_side("69.11"), -desk.ledger.accounts["69.11"], CashItem.TAXES, purpose)


def _earned(desk: Desk, employee: Employee, month: date) -> int:
    bonus_percent = 30 if month.month == 12 else 0 if employee.account == "26" else desk.dice.between(0, 15)
    return yearly_rate(employee.salary, month) * (100 + bonus_percent) // 100


def _accrue(desk: Desk, employee: Employee, owed: Side, wages: int) -> int:
    """Returns the wages less the tax withheld."""
    income_tax = share(wages, 13, 10_000) * 100  # whole roubles
    contributions = cost_side(employee.account, Article.CONTRIBUTIONS)
    desk.post(cost_side(employee.account, Article.WAGES), owed, wages, "Начислена заработная плата")
    desk.post(owed, tax_side("68.01"), income_tax, "Удержан НДФЛ")
    desk.post(contributions, tax_side("69.09"), share(wages, 30, 100), "Страховые взносы по единому тарифу")
    desk.post(contributions, tax_side("69.11"), share(wages, 2, 1000), "Взносы на страхование от несчастных случаев")
    return wages - income_tax
