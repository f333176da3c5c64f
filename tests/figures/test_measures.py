"""Every measure for the invented firm's March, worked out here."""

import pytest

from executors.figures.measures import FORMULAS
from normalizer.contracts import MEASURES, Measure
from normalizer.contracts.catalogue import ON_AN_ACCOUNT
from tests.figures.asking import ask, beside, exact, figure

REVENUE = 20_000 + 10_000 + 5000 - 2500
COST = 10_000 + 4000 - 1000
SALES_PROFIT = REVENUE - COST - (5000 + 1500 + 1000) - (3000 + 150)
OTHER_EXPENSES = 400 + 100 + 30
RECEIPTS = 20_000 + 2000 + 200 + 30_000 + 60
PAYMENTS = 500 + 15_000 + 1200 + 5000 + 250 + 100 + 700 + 4000 + 900 + 6000
RECEIVABLES = (24_400 - 20_000 + 6100) + (12_200 - 3050)
PAYABLES = (24_400 + 1220 - 15_000) + 3660
VAT_CHARGED, VAT_DEDUCTIBLE = 4400 + 2200 + 1100 - 550, 4400 + 220 + 660
TAXES_OWED = (VAT_CHARGED - VAT_DEDUCTIBLE + 30) + 2095 + 1500

EXPECTED = {
    "revenue": REVENUE,
    "returns": 2500,
    "sale_price": "2500.00",  # 32 500 for 13 tables, their assembly included
    "cost_of_sales": COST,
    "gross_profit": REVENUE - COST,
    "margin": 60,
    "markup": 150,
    "sales_profit": SALES_PROFIT,
    "sales_profitability": "27.23",  # 8850 of 32 500
    "pretax_profit": SALES_PROFIT + 60 - OTHER_EXPENSES,
    "net_profit": 8850 - 470 - 2095,
    "net_profitability": "19.34",  # 6285 of 32 500
    "other_income": 60,
    "other_expenses": OTHER_EXPENSES,
    "expenses": 3000 + 150 + 5000 + 1500 + 1000 + OTHER_EXPENSES,
    "bank_fees": 100,
    "depreciation": 1000,
    "purchases": 20_000 + 1000 + 3000,
    "purchase_price": 1000,
    "cash": 105_000 + RECEIPTS - PAYMENTS,
    "receipts": RECEIPTS,
    "payments": PAYMENTS,
    "net_cash_flow": RECEIPTS - PAYMENTS,
    "customer_payments": 22_000,
    "supplier_payments": 16_200,
    "customer_refunds": 500,
    "supplier_refunds": 200,
    "receivables": RECEIVABLES,
    "all_receivables": RECEIVABLES + 1000 + 700 + (900 - 650),
    "overdue_receivables": 24_400 - 20_000,
    "payables": PAYABLES,
    "all_payables": PAYABLES + 1500 + TAXES_OWED + 350 + 150 + 2000,
    "overdue_payables": PAYABLES - 3660,
    "advances_received": 1500,
    "advances_issued": 1000,
    "settlements": RECEIVABLES + 1000 - PAYABLES - 1500,
    "unpaid_invoices": 4400,
    "stock": 21_000 - COST,
    "materials": 300,
    "products": 800,
    "shipped_goods": 900,
    "vat_charged": VAT_CHARGED,
    "vat_deductible": VAT_DEDUCTIBLE,
    "vat_payable": VAT_CHARGED - VAT_DEDUCTIBLE,
    "taxes_accrued": VAT_CHARGED + 650 + 1500 + 2095,
    "taxes_paid": 900,
    "taxes_owed": TAXES_OWED,
    "taxes_moved": 650,
    "tax_penalties": 30,
    "tax_account_paid": 900,
    "tax_account_balance": 250,
    "wages_accrued": 5000,
    "wages_paid": 4000,
    "wages_owed": 5000 - 650 - 4000,
    "income_tax_withheld": 650,
    "contributions": 1500,
    "payroll_cost": 6500,
    "accountable_debt": 700,
    "accountable_overspend": 150,
    "accountable_issued": 700,
    "loans": 25_000,
    "loans_received": 30_000,
    "loans_repaid": 5000,
    "loans_given": 4000,
    "interest_accrued": 400,
    "interest_paid": 250,
    "interest_owed": 150,
    "interest_income": 60,
    "dividends_accrued": 8000,
    "dividends_paid": 6000,
    "retained_earnings": 160_000,
    "assets_cost": 60_000,
    "assets_depreciation": 11_000,
    "assets_residual": 49_000,
    "assets_not_in_use": 7000,
    # On account 71.
    "account_balance": 700 - 150,
    "debit_balance": 700,
    "credit_balance": 150,
    "debit_turnover": 700,
    "credit_turnover": 150,
}


def test_every_measure_has_a_formula_and_a_case():
    assert set(FORMULAS) == set(MEASURES) == set(Measure) == set(EXPECTED)
    assert all(bool(each.over or each.per_unit) == MEASURES[measure].is_ratio for measure, each in FORMULAS.items())


@pytest.mark.parametrize("measure", EXPECTED)
def test_measure(reader, measure):
    only = {"account": "71"} if measure in ON_AN_ACCOUNT else {"item": "Стол"} if measure == "purchase_price" else None
    raw = ask(reader, measure, only=only)
    assert figure(raw) == exact(EXPECTED[measure])
    assert not raw.nothing_found


@pytest.mark.parametrize(
    ("measure", "only", "expected"),
    [
        ("revenue", None, {"with_vat": 39_650}),
        ("margin", None, {"gross_profit": 19_500, "revenue": REVENUE}),
        ("expenses", None, {"goods_cost": COST}),
        ("cash", None, {"bank": 104_310, "till": 9300, "deposit": 10_000}),
        ("receipts", None, {"own_transfers": 13_000}),
        ("payments", {"bank_account": "Основной"}, {"own_transfers": 13_000}),
        ("customer_payments", None, {"customer_refunds": 500}),
        ("receivables", None, {"advances_issued": 1000, "other_receivables": 950, "advances_received": 1500}),
        (
            "payables",
            {"counterparty": "Ясень"},
            {"advances_received": 1500, "advances_issued": 1000, "loans_given": 4000, "net_owed_to_us": -4160},
        ),
        ("vat_payable", None, {"vat_charged": VAT_CHARGED, "vat_deductible": VAT_DEDUCTIBLE}),
        ("account_balance", {"account": "71"}, {"debit_balance": 700, "credit_balance": 150}),
        ("account_balance", {"account": "51"}, {}),
    ],
)
def test_side_figures(reader, measure, only, expected):
    assert beside(ask(reader, measure, only=only)) == expected
