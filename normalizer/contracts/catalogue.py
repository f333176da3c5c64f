"""The measures that can be asked for, and what each supports."""

from dataclasses import dataclass
from enum import StrEnum

from normalizer.contracts.dimensions import TIME, Dimension

D = Dimension


class Measure(StrEnum):
    REVENUE = "revenue"
    RETURNS = "returns"  # from customers, as a positive sum
    SALE_PRICE = "sale_price"
    COST_OF_SALES = "cost_of_sales"
    GROSS_PROFIT = "gross_profit"
    MARGIN = "margin"
    MARKUP = "markup"
    SALES_PROFIT = "sales_profit"
    SALES_PROFITABILITY = "sales_profitability"  # profit from sales over revenue
    PRETAX_PROFIT = "pretax_profit"
    NET_PROFIT = "net_profit"
    NET_PROFITABILITY = "net_profitability"
    OTHER_INCOME = "other_income"
    OTHER_EXPENSES = "other_expenses"
    EXPENSES = "expenses"
    BANK_FEES = "bank_fees"
    DEPRECIATION = "depreciation"
    PURCHASES = "purchases"
    PURCHASE_PRICE = "purchase_price"
    CASH = "cash"
    RECEIPTS = "receipts"
    PAYMENTS = "payments"
    NET_CASH_FLOW = "net_cash_flow"  # with the opening balance, receipts, payments and the closing balance beside it
    CUSTOMER_PAYMENTS = "customer_payments"
    SUPPLIER_PAYMENTS = "supplier_payments"
    CUSTOMER_REFUNDS = "customer_refunds"
    SUPPLIER_REFUNDS = "supplier_refunds"
    RECEIVABLES = "receivables"
    ALL_RECEIVABLES = "all_receivables"
    OVERDUE_RECEIVABLES = "overdue_receivables"
    PAYABLES = "payables"
    ALL_PAYABLES = "all_payables"
    OVERDUE_PAYABLES = "overdue_payables"
    ADVANCES_RECEIVED = "advances_received"
    ADVANCES_ISSUED = "advances_issued"
    SETTLEMENTS = "settlements"  # with a counterparty: debts and advances both ways, and their net
    UNPAID_INVOICES = "unpaid_invoices"  # its period selects the invoices; payments count up to today
    STOCK = "stock"
    MATERIALS = "materials"
    PRODUCTS = "products"
    SHIPPED_GOODS = "shipped_goods"
    VAT_CHARGED = "vat_charged"
    VAT_DEDUCTIBLE = "vat_deductible"
    VAT_PAYABLE = "vat_payable"
    TAXES_ACCRUED = "taxes_accrued"
    TAXES_PAID = "taxes_paid"
    TAXES_OWED = "taxes_owed"
    TAXES_MOVED = "taxes_moved"  # to the single tax account
    TAX_PENALTIES = "tax_penalties"  # and fines, on taxes and contributions
    TAX_ACCOUNT_PAID = "tax_account_paid"
    TAX_ACCOUNT_BALANCE = "tax_account_balance"
    WAGES_ACCRUED = "wages_accrued"
    WAGES_PAID = "wages_paid"
    WAGES_OWED = "wages_owed"
    INCOME_TAX_WITHHELD = "income_tax_withheld"
    CONTRIBUTIONS = "contributions"
    PAYROLL_COST = "payroll_cost"
    ACCOUNTABLE_DEBT = "accountable_debt"
    ACCOUNTABLE_OVERSPEND = "accountable_overspend"
    ACCOUNTABLE_ISSUED = "accountable_issued"
    LOANS = "loans"
    LOANS_RECEIVED = "loans_received"
    LOANS_REPAID = "loans_repaid"
    LOANS_GIVEN = "loans_given"
    INTEREST_ACCRUED = "interest_accrued"
    INTEREST_PAID = "interest_paid"
    INTEREST_OWED = "interest_owed"
    INTEREST_INCOME = "interest_income"
    DIVIDENDS_ACCRUED = "dividends_accrued"
    DIVIDENDS_PAID = "dividends_paid"
    RETAINED_EARNINGS = "retained_earnings"
    ASSETS_COST = "assets_cost"
    ASSETS_DEPRECIATION = "assets_depreciation"
    ASSETS_RESIDUAL = "assets_residual"
    ASSETS_NOT_IN_USE = "assets_not_in_use"
    # These five need a filter on the account.
    ACCOUNT_BALANCE = "account_balance"  # netted, with the expanded balance beside it
    DEBIT_BALANCE = "debit_balance"  # expanded
    CREDIT_BALANCE = "credit_balance"
    DEBIT_TURNOVER = "debit_turnover"  # with a corresponding account, that pair only
    CREDIT_TURNOVER = "credit_turnover"


@dataclass(frozen=True)
class Entry:
    dimensions: frozenset[Dimension]
    is_balance: bool = False  # at an instant, not over a period
    is_ratio: bool = False  # a percentage or a price, whose rows do not add up
    has_vat: bool = False  # can be given with and without VAT
    has_quantity: bool = False


def _flow(*dimensions: Dimension, **flags: bool) -> Entry:
    return Entry(frozenset({D.ORGANIZATION, *TIME, *dimensions}), **flags)


def _balance(*dimensions: Dimension, **flags: bool) -> Entry:
    return _flow(*dimensions, is_balance=True, **flags)


_PARTY = (D.COUNTERPARTY, D.CONTRACT, D.PARTY_FORM)
_GOODS = (D.ITEM, D.ITEM_GROUP, D.WAREHOUSE, D.UNIT)
_SALE = (*_PARTY, *_GOODS, D.ITEM_KIND, D.DOCUMENT)
_PURCHASE = (*_SALE, D.ARTICLE, D.ACCOUNT)
_MONEY = (D.BANK_ACCOUNT, D.MONEY_KIND)
_PAYMENT = (*_MONEY, D.CASH_ITEM, D.DOCUMENT)
_CASH_FLOW = (*_PAYMENT, *_PARTY, D.PERSON, D.PURPOSE)
_DEBT = (*_PARTY, D.DOCUMENT, D.AGE)
_STAFF = (D.PERSON, D.DOCUMENT)
_OTHER = (D.ARTICLE, D.DOCUMENT)
_ANALYTICS = (D.ACCOUNT, *_PARTY, D.ITEM, D.WAREHOUSE, D.BANK_ACCOUNT, D.PERSON, D.ASSET, D.ARTICLE)
_TURNOVER = (*_ANALYTICS, D.CORR_ACCOUNT, D.ITEM_GROUP, D.CASH_ITEM, D.DOCUMENT)

M = Measure
MEASURES: dict[Measure, Entry] = {
    M.REVENUE: _flow(*_SALE, D.VAT_RATE, has_vat=True, has_quantity=True),
    M.RETURNS: _flow(*_SALE, has_vat=True, has_quantity=True),
    M.SALE_PRICE: _flow(*_SALE, has_vat=True, is_ratio=True),
    M.COST_OF_SALES: _flow(*_SALE),
    M.GROSS_PROFIT: _flow(*_SALE),
    M.MARGIN: _flow(*_SALE, is_ratio=True),
    M.MARKUP: _flow(*_SALE, is_ratio=True),
    M.SALES_PROFIT: _flow(),
    M.SALES_PROFITABILITY: _flow(is_ratio=True),
    M.PRETAX_PROFIT: _flow(),
    M.NET_PROFIT: _flow(),
    M.NET_PROFITABILITY: _flow(is_ratio=True),
    M.OTHER_INCOME: _flow(*_OTHER),
    M.OTHER_EXPENSES: _flow(*_OTHER),
    M.EXPENSES: _flow(*_OTHER, *_PARTY, D.COST_KIND),
    M.BANK_FEES: _flow(*_OTHER, D.BANK_ACCOUNT),
    M.DEPRECIATION: _flow(D.ASSET),
    M.PURCHASES: _flow(*_PURCHASE, has_vat=True, has_quantity=True),
    M.PURCHASE_PRICE: _flow(*_PURCHASE, has_vat=True, is_ratio=True),
    M.CASH: _balance(*_MONEY),
    M.RECEIPTS: _flow(*_CASH_FLOW),
    M.PAYMENTS: _flow(*_CASH_FLOW),
    M.NET_CASH_FLOW: _flow(*_MONEY, D.CASH_ITEM, D.PURPOSE),
    M.CUSTOMER_PAYMENTS: _flow(*_PAYMENT, *_PARTY),
    M.SUPPLIER_PAYMENTS: _flow(*_PAYMENT, *_PARTY),
    M.CUSTOMER_REFUNDS: _flow(*_PAYMENT, *_PARTY),
    M.SUPPLIER_REFUNDS: _flow(*_PAYMENT, *_PARTY),
    M.RECEIVABLES: _balance(*_DEBT),
    M.ALL_RECEIVABLES: _balance(*_PARTY, D.ACCOUNT),
    M.OVERDUE_RECEIVABLES: _balance(*_DEBT),
    M.PAYABLES: _balance(*_DEBT),
    M.ALL_PAYABLES: _balance(*_PARTY, D.ACCOUNT),
    M.OVERDUE_PAYABLES: _balance(*_DEBT),
    M.ADVANCES_RECEIVED: _balance(*_DEBT),
    M.ADVANCES_ISSUED: _balance(*_DEBT),
    M.SETTLEMENTS: _balance(*_PARTY),
    M.UNPAID_INVOICES: _flow(*_PARTY, D.DOCUMENT),
    M.STOCK: _balance(*_GOODS, has_quantity=True),
    M.MATERIALS: _balance(*_GOODS, has_quantity=True),
    M.PRODUCTS: _balance(*_GOODS, has_quantity=True),
    M.SHIPPED_GOODS: _balance(D.ITEM, D.ITEM_GROUP, D.UNIT, D.COUNTERPARTY, has_quantity=True),
    M.VAT_CHARGED: _flow(D.DOCUMENT),
    M.VAT_DEDUCTIBLE: _flow(D.COUNTERPARTY, D.DOCUMENT),
    M.VAT_PAYABLE: _flow(),
    M.TAXES_ACCRUED: _flow(D.TAX),
    M.TAXES_PAID: _flow(D.TAX, *_MONEY, D.DOCUMENT),
    M.TAXES_OWED: _balance(D.TAX),
    M.TAXES_MOVED: _flow(D.TAX),
    M.TAX_PENALTIES: _flow(D.TAX, D.DOCUMENT),
    M.TAX_ACCOUNT_PAID: _flow(*_MONEY, D.DOCUMENT),
    M.TAX_ACCOUNT_BALANCE: _balance(),
    M.WAGES_ACCRUED: _flow(*_STAFF),
    M.WAGES_PAID: _flow(*_STAFF, *_MONEY),
    M.WAGES_OWED: _balance(D.PERSON),
    M.INCOME_TAX_WITHHELD: _flow(*_STAFF),
    M.CONTRIBUTIONS: _flow(),
    M.PAYROLL_COST: _flow(),
    M.ACCOUNTABLE_DEBT: _balance(D.PERSON),
    M.ACCOUNTABLE_OVERSPEND: _balance(D.PERSON),
    M.ACCOUNTABLE_ISSUED: _flow(*_STAFF, *_MONEY),
    M.LOANS: _balance(*_PARTY),
    M.LOANS_RECEIVED: _flow(*_PARTY, D.DOCUMENT),
    M.LOANS_REPAID: _flow(*_PARTY, D.DOCUMENT),
    M.LOANS_GIVEN: _balance(*_PARTY, D.PERSON),
    M.INTEREST_ACCRUED: _flow(*_PARTY, D.DOCUMENT),
    M.INTEREST_PAID: _flow(*_PARTY, D.DOCUMENT),
    M.INTEREST_OWED: _balance(*_PARTY),
    M.INTEREST_INCOME: _flow(D.DOCUMENT),
    M.DIVIDENDS_ACCRUED: _flow(D.DOCUMENT),
    M.DIVIDENDS_PAID: _flow(D.DOCUMENT),
    M.RETAINED_EARNINGS: _balance(),
    M.ASSETS_COST: _balance(D.ASSET),
    M.ASSETS_DEPRECIATION: _balance(D.ASSET),
    M.ASSETS_RESIDUAL: _balance(D.ASSET),
    M.ASSETS_NOT_IN_USE: _balance(D.ASSET),
    M.ACCOUNT_BALANCE: _balance(*_ANALYTICS),
    M.DEBIT_BALANCE: _balance(*_ANALYTICS),
    M.CREDIT_BALANCE: _balance(*_ANALYTICS),
    M.DEBIT_TURNOVER: _flow(*_TURNOVER),
    M.CREDIT_TURNOVER: _flow(*_TURNOVER),
}
ON_AN_ACCOUNT = frozenset({M.ACCOUNT_BALANCE, M.DEBIT_BALANCE, M.CREDIT_BALANCE, M.DEBIT_TURNOVER, M.CREDIT_TURNOVER})
REPORT_DIMENSIONS = frozenset({D.ORGANIZATION, D.CORR_ACCOUNT, D.ITEM_GROUP, D.CASH_ITEM, *_ANALYTICS}) - {D.PARTY_FORM}
DOCUMENT_DIMENSIONS = frozenset({D.ORGANIZATION, *_PARTY, D.DOCUMENT_KIND, D.DOCUMENT_STATE, *TIME})
CHECK_DIMENSIONS = frozenset(
    {D.ORGANIZATION, *_PARTY, D.PARTY_ROLE, D.ACCOUNT, D.ITEM, D.WAREHOUSE, D.PERSON, D.BANK_ACCOUNT, D.ASSET}
    | {D.AREA, D.CHECK, D.STEP, D.SEVERITY}
)
LOOKUP_DIMENSIONS = frozenset({D.ORGANIZATION, D.COUNTERPARTY, D.CONTRACT, D.ITEM, D.DOCUMENT, D.DOCUMENT_KIND})
