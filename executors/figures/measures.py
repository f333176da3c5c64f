"""Every measure's formula, as data."""

from dataclasses import replace

from executors.figures.terms import (
    ANY,
    Accounts,
    Article,
    Balance,
    Formula,
    Invoices,
    Pair,
    Term,
    Terms,
    Trade,
    minus,
    of,
)
from executors.store import accounts
from normalizer.contracts import Measure

M = Measure

NOT_MONEY = ("50.03", "50.23", "57.02", "57.03", "57.22")
MONEY = of(*accounts.CASH_AND_BANK).but(*NOT_MONEY)
CONVERSION = ("57.02", "57.22")
INTEREST = tuple(f"{loan}.{sub}" for loan in ("66", "67") for sub in ("02", "04", "22", "24"))
PRINCIPAL = of("66", "67").but(*INTEREST)
COSTS = of(*accounts.COSTS)
TAXES = of("68", "69")
TAX_ACCOUNT = of("68.90")
# 76.АВ and 76.ВА hold VAT on advances, which is nobody's debt.
DEBTS = of("60", "62", "68", "69", "70", "71", "73", "75", "76").but("76.АВ", "76.ВА")
CUSTOMERS = of(*accounts.CUSTOMER_DEBT, "76.06")
SUPPLIERS = of(*accounts.SUPPLIER_DEBT, "76.05")
PARTY_KEY = ("counterparty", "contract", "person")
ACCOUNT_KEY = (*PARTY_KEY, "item", "warehouse", "bank_account", "asset", "article")


def debit(own: Accounts, other: Accounts = ANY) -> Pair:
    return Pair("dt_", own, other)


def credit(own: Accounts, other: Accounts = ANY) -> Pair:
    return Pair("kt_", own, other)


def owed_to_us(held: Accounts) -> Balance:
    return Balance(held, expanded=True, key=PARTY_KEY)


def owed_by_us(held: Accounts) -> Balance:
    return Balance(held, -1, expanded=True, key=PARTY_KEY)


def outside_flow(money: Pair) -> Terms:
    """Money that came from or went to the outside. On 91, only the item tells a fee from conversion or revaluation."""
    return (
        replace(money, other=ANY.but("000", "91", *MONEY.parents)),
        replace(money, other=of(*NOT_MONEY).but(*CONVERSION)),
        replace(money, other=of("91"), unless=(Article.CONVERSION, Article.REVALUATION)),
    )


def own_transfers(money: Pair) -> Terms:
    return (
        replace(money, other=MONEY),
        replace(money, other=of(*CONVERSION)),
        replace(money, other=of("91"), only=(Article.CONVERSION,)),
    )


def revaluation(money: Pair) -> Terms:
    return (replace(money, other=of("91"), only=(Article.REVALUATION,)),)


# Pairs inside 90 or 91 are the year-end reformation. 000 is no sale, but it does serve as a transit account for 91.
NOT_90 = ANY.but("90", "000")
_SOLD = credit(of(*accounts.SALES), NOT_90)
_SALES_VAT = replace(debit(of(*accounts.SALES_VAT), NOT_90), sign=-1)
_COST = debit(of(*accounts.COST_OF_SALES), NOT_90)
_OTHER_INCOME = credit(of("91.01"), ANY.but("91"))
_OTHER_EXPENSES = debit(of("91.02"), ANY.but("91"))

REVENUE = Trade(True, "amount", ledger=(_SOLD, _SALES_VAT), ledger_with_vat=(_SOLD,))
_COST_OF_SALES = Trade(True, "cost", ledger=(_COST,), ledger_with_vat=(_COST,))
_PURCHASES = Trade(False, "amount")
_GROSS_PROFIT = (REVENUE, *minus(_COST_OF_SALES))
_SALES_PROFIT = (_SOLD, *minus(debit(of("90.02", "90.03", "90.04", "90.05", "90.07", "90.08"), NOT_90)))
_PRETAX_PROFIT = (*_SALES_PROFIT, _OTHER_INCOME, *minus(_OTHER_EXPENSES))


def _result(*not_against: str) -> Terms:
    other = ANY.but("99", "84", "000", *not_against)
    return (credit(of("99"), other), *minus(debit(of("99"), other)))


RUNNING_PROFIT = (*_PRETAX_PROFIT, *_result("90", "91"))
"""Net profit read from 90 and 91 themselves, for days that no month close has carried to 99."""

RETURNS_BY_POSTINGS = (replace(_SOLD, sign=-1, taken_back=True),)
"""Returns with VAT, for a source whose trade lines are whole days and so hide them."""

_CEDED = debit(of("91.02"), of("62", "76.06"))
CEDED_DEBT = replace(credit(_CEDED.other, _CEDED.own), only=(Article.CESSION,))
_CURRENCY_SOLD = debit(of("91.02"), of("52", "57.22"))
NOT_SPENDING = (replace(_CEDED, only=(Article.CESSION,)), replace(_CURRENCY_SOLD, only=(Article.CONVERSION,)))
_COSTS = debit(COSTS, ANY.but("000", *accounts.COSTS))
_EXPENSES = (
    _COSTS,
    debit(of("91.02"), ANY.but("91", "68.02", *_CEDED.other.parents, *_CURRENCY_SOLD.other.parents)),
    replace(_CEDED, unless=(Article.CESSION,)),
    replace(_CURRENCY_SOLD, unless=(Article.CONVERSION,)),
    replace(debit(of("91.02"), of("68.02")), penalties=True),
)

_RECEIPTS = outside_flow(debit(MONEY))
_PAYMENTS = outside_flow(credit(MONEY))
_VAT_CHARGED = (
    credit(of("68.02"), of("90.03", "76.АВ", "76.ВА", "19", "76.02", "60", "76.ОТ")),
    replace(credit(of("68.02"), of("91.02")), penalties=False),
)
_VAT_DEDUCTIBLE = debit(of("68.02"), of("19", "76.АВ", "76.ВА"))
_NO_ACCRUAL = ANY.but("000", *TAXES.parents, *MONEY.parents)
# 68.04.2 only works the profit tax out; the tax is what then moves from it to 68.04.1.
TAX_ACCRUALS = (
    credit(TAXES.but("68.90", "68.04.2"), _NO_ACCRUAL),
    credit(TAXES.but("68.90", "68.04.2"), of("68.04.2")),
)
_SANCTIONS = of("99").but("99.02")  # that one holds the profit tax
_ON_INCOME = ("68.04", "68.12", "68.45")  # these taxes are themselves charged to 99.01
_MAYBE_PENALTIES = (
    debit(_SANCTIONS, of("68.90", "76", "71", *MONEY.parents)),
    replace(credit(TAXES.but("68.90", *_ON_INCOME), _SANCTIONS), unmarked=True),
    replace(credit(of(*_ON_INCOME), _SANCTIONS.but("99.01")), unmarked=True),
    replace(debit(of("91.02"), of("68.90")), unless=(Article.PENALTIES,)),
    replace(_OTHER_EXPENSES, only=(Article.PENALTIES,), penalties=False),
)
_WAGES = credit(of("70"), of(*accounts.COSTS, "08", "28", "29", "91.02", "96", "97"))
_CONTRIBUTIONS = replace(credit(of("69"), _NO_ACCRUAL), penalties=False)
_NO_LOAN = ANY.but("66", "67", "91", "000")
_ASSETS = Balance(of("01", "03"))


def _sum(*terms: Term) -> Formula:
    return Formula(terms)


FORMULAS: dict[Measure, Formula] = {
    M.REVENUE: _sum(REVENUE),
    M.RETURNS: _sum(Trade(True, "amount", sign=-1, returns=True)),
    M.SALE_PRICE: Formula((REVENUE,), per_unit=True),
    M.COST_OF_SALES: _sum(_COST_OF_SALES),
    M.GROSS_PROFIT: _sum(*_GROSS_PROFIT),
    M.MARGIN: Formula(_GROSS_PROFIT, over=(REVENUE,)),
    M.MARKUP: Formula(_GROSS_PROFIT, over=(_COST_OF_SALES,)),
    M.SALES_PROFIT: _sum(*_SALES_PROFIT),
    M.SALES_PROFITABILITY: Formula(_SALES_PROFIT, over=(REVENUE,)),
    M.PRETAX_PROFIT: _sum(*_PRETAX_PROFIT),
    M.NET_PROFIT: _sum(*_result()),
    M.NET_PROFITABILITY: Formula(_result(), over=(REVENUE,)),
    M.OTHER_INCOME: _sum(_OTHER_INCOME),
    M.OTHER_EXPENSES: _sum(_OTHER_EXPENSES),
    M.EXPENSES: _sum(*_EXPENSES),
    M.BANK_FEES: _sum(*(replace(each, only=(Article.BANK_FEES,)) for each in (_OTHER_EXPENSES, _COSTS))),
    M.DEPRECIATION: _sum(credit(of("02"), ANY.but("02", "000"))),
    M.PURCHASES: _sum(_PURCHASES),
    M.PURCHASE_PRICE: Formula((replace(_PURCHASES, priced=True),), per_unit=True),
    M.CASH: _sum(Balance(MONEY)),
    M.RECEIPTS: _sum(*_RECEIPTS),
    M.PAYMENTS: _sum(*_PAYMENTS),
    M.NET_CASH_FLOW: _sum(*_RECEIPTS, *minus(*_PAYMENTS)),
    # The counterparty on 57.03 is the acquiring bank, not a customer.
    M.CUSTOMER_PAYMENTS: _sum(debit(MONEY, of("62")), replace(debit(MONEY, of("90.01", "57.03")), anonymous=True)),
    M.SUPPLIER_PAYMENTS: _sum(credit(MONEY, of("60"))),
    M.CUSTOMER_REFUNDS: _sum(credit(MONEY, of("62"))),
    M.SUPPLIER_REFUNDS: _sum(debit(MONEY, of("60"))),
    M.RECEIVABLES: _sum(owed_to_us(CUSTOMERS)),
    M.ALL_RECEIVABLES: _sum(owed_to_us(DEBTS)),
    M.OVERDUE_RECEIVABLES: _sum(replace(owed_to_us(CUSTOMERS), overdue=True)),
    M.PAYABLES: _sum(owed_by_us(SUPPLIERS)),
    M.ALL_PAYABLES: _sum(owed_by_us(DEBTS)),
    M.OVERDUE_PAYABLES: _sum(replace(owed_by_us(SUPPLIERS), overdue=True)),
    M.ADVANCES_RECEIVED: _sum(owed_by_us(of(*accounts.CUSTOMER_ADVANCES))),
    M.ADVANCES_ISSUED: _sum(owed_to_us(of(*accounts.SUPPLIER_ADVANCES))),
    M.SETTLEMENTS: _sum(Balance(of("60", "62", "76").but("76.АВ", "76.ВА", "76.ОТ", "76.НА"), key=PARTY_KEY)),
    M.UNPAID_INVOICES: _sum(Invoices()),
    M.STOCK: _sum(Balance(of("41", "42"))),
    M.MATERIALS: _sum(Balance(of("10"))),
    M.PRODUCTS: _sum(Balance(of("43"))),
    M.SHIPPED_GOODS: _sum(Balance(of("45"))),
    M.VAT_CHARGED: _sum(*_VAT_CHARGED),
    M.VAT_DEDUCTIBLE: _sum(_VAT_DEDUCTIBLE),
    M.VAT_PAYABLE: _sum(*_VAT_CHARGED, *minus(_VAT_DEDUCTIBLE)),
    M.TAXES_ACCRUED: _sum(*(replace(each, penalties=False) for each in TAX_ACCRUALS)),
    M.TAXES_PAID: _sum(debit(TAXES, MONEY)),
    M.TAXES_OWED: _sum(owed_by_us(TAXES)),
    M.TAXES_MOVED: _sum(debit(TAXES.but("68.90"), TAX_ACCOUNT)),
    M.TAX_PENALTIES: Formula(tuple(replace(each, penalties=True) for each in TAX_ACCRUALS), untold=_MAYBE_PENALTIES),
    M.TAX_ACCOUNT_PAID: _sum(debit(TAX_ACCOUNT, MONEY)),
    M.TAX_ACCOUNT_BALANCE: _sum(Balance(TAX_ACCOUNT)),
    M.WAGES_ACCRUED: _sum(_WAGES),
    M.WAGES_PAID: _sum(debit(of("70"), MONEY)),
    M.WAGES_OWED: _sum(owed_by_us(of("70"))),
    M.INCOME_TAX_WITHHELD: _sum(debit(of("70"), of("68.01"))),
    M.CONTRIBUTIONS: _sum(_CONTRIBUTIONS),
    M.PAYROLL_COST: _sum(_WAGES, _CONTRIBUTIONS),
    M.ACCOUNTABLE_DEBT: _sum(owed_to_us(of("71"))),
    M.ACCOUNTABLE_OVERSPEND: _sum(owed_by_us(of("71"))),
    M.ACCOUNTABLE_ISSUED: _sum(debit(of("71"), MONEY)),
    M.LOANS: _sum(owed_by_us(PRINCIPAL)),
    M.LOANS_RECEIVED: _sum(credit(PRINCIPAL, _NO_LOAN)),
    M.LOANS_REPAID: _sum(debit(PRINCIPAL, _NO_LOAN)),
    M.LOANS_GIVEN: _sum(owed_to_us(of("58.03", "73.01"))),
    M.INTEREST_ACCRUED: _sum(credit(of(*INTEREST), of("91.02"))),
    M.INTEREST_PAID: _sum(debit(of(*INTEREST), MONEY), replace(debit(of("91.02"), MONEY), only=(Article.INTEREST,))),
    M.INTEREST_OWED: _sum(owed_by_us(of(*INTEREST))),
    M.INTEREST_INCOME: _sum(replace(_OTHER_INCOME, only=(Article.INTEREST,))),
    M.DIVIDENDS_ACCRUED: _sum(debit(of("84"), of("75.02", "70"))),
    M.DIVIDENDS_PAID: _sum(debit(of("75.02"), MONEY)),
    M.RETAINED_EARNINGS: _sum(Balance(of("84"), -1)),
    M.ASSETS_COST: _sum(_ASSETS),
    M.ASSETS_DEPRECIATION: _sum(Balance(of("02"), -1)),
    M.ASSETS_RESIDUAL: _sum(_ASSETS, Balance(of("02"))),
    M.ASSETS_NOT_IN_USE: _sum(Balance(of("07", "08"))),
    # The query's filter narrows these to its accounts.
    M.ACCOUNT_BALANCE: _sum(Balance(ANY, key=ACCOUNT_KEY)),
    M.DEBIT_BALANCE: _sum(Balance(ANY, expanded=True, key=ACCOUNT_KEY)),
    M.CREDIT_BALANCE: _sum(Balance(ANY, -1, expanded=True, key=ACCOUNT_KEY)),
    M.DEBIT_TURNOVER: _sum(debit(ANY)),
    M.CREDIT_TURNOVER: _sum(credit(ANY)),
}
