"""Every check, in the order in which replies list them.

To add one: a member of `Check`, a function from `Books` to findings with its line here, its entries in
`reach`, `descriptions.toml` and `composer.wording.checks`, and a test named `test_<check>_fires`. A check that cannot
run raises a `Problem`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from executors.checks import (
    accruals,
    cash,
    closed_period,
    closing,
    double_payments,
    duplicates,
    entries,
    manual,
    old_debts,
    payroll,
    sale_cost,
    settlements,
    stock,
    subconto,
    taxes,
    uncleared,
    unusual,
    vat_balances,
    vat_documents,
)
from executors.checks.books import Books
from executors.checks.debts import DEBT_ACCOUNTS
from executors.checks.holdings import CUSTOMER_ACCOUNTS, SUPPLIER_ACCOUNTS
from executors.checks.shelves import STOCK
from executors.contracts.findings import Finding
from executors.store.accounts import (
    COST_OF_SALES,
    CUSTOMER_ADVANCES,
    CUSTOMER_DEBT,
    INPUT_VAT,
    SALES,
    SUPPLIER_ADVANCES,
    SUPPLIER_DEBT,
)
from normalizer.contracts import Check


@dataclass(frozen=True)
class Rule:
    find: Callable[[Books], Iterable[Finding]]
    accounts: tuple[str, ...]  # what it looks at, so that a reply never claims more


_SETTLEMENTS = (*SUPPLIER_ACCOUNTS, *CUSTOMER_ACCOUNTS)

RULES: dict[Check, Rule] = {
    Check.CUSTOMER_ADVANCE_NOT_OFFSET: Rule(settlements.customer_advance_not_offset, CUSTOMER_ACCOUNTS),
    Check.SUPPLIER_ADVANCE_NOT_OFFSET: Rule(settlements.supplier_advance_not_offset, SUPPLIER_ACCOUNTS),
    Check.WRONG_CONTRACT: Rule(settlements.wrong_contract, _SETTLEMENTS),
    Check.OPPOSITE_DOCUMENTS: Rule(settlements.opposite_documents, _SETTLEMENTS),
    Check.WRONG_SIDE: Rule(settlements.wrong_side, _SETTLEMENTS),
    Check.LATE_DEBT: Rule(old_debts.late_debt, CUSTOMER_DEBT),
    Check.STALE_SUPPLIER_ADVANCE: Rule(old_debts.stale_supplier_advance, SUPPLIER_ADVANCES),
    Check.STALE_CUSTOMER_ADVANCE: Rule(old_debts.stale_customer_advance, CUSTOMER_ADVANCES),
    Check.TIME_BARRED_DEBT: Rule(old_debts.time_barred_debt, DEBT_ACCOUNTS),
    Check.KOPECK_RESIDUE: Rule(old_debts.kopeck_residue, DEBT_ACCOUNTS),
    Check.DUPLICATE_COUNTERPARTY: Rule(duplicates.duplicate_counterparty, DEBT_ACCOUNTS),
    Check.DUPLICATE_RECEIPT: Rule(duplicates.duplicate_receipt, SUPPLIER_DEBT),
    Check.DUPLICATE_PAYMENT: Rule(double_payments.duplicate_payment, (*_SETTLEMENTS, "50.01", "51")),
    Check.NEGATIVE_TILL: Rule(cash.negative_till, cash.TILL),
    Check.NEGATIVE_BANK: Rule(cash.negative_bank, cash.BANK),
    Check.CASH_OVER_LEGAL_LIMIT: Rule(cash.cash_over_legal_limit, (*cash.TILL, *_SETTLEMENTS)),
    Check.TILL_OVER_LIMIT: Rule(cash.till_over_limit, cash.TILL[:1]),
    Check.STUCK_IN_TRANSIT: Rule(uncleared.stuck_in_transit, uncleared.TRANSIT),
    Check.LATE_EXPENSE_REPORT: Rule(uncleared.late_expense_report, uncleared.ACCOUNTABLE),
    Check.NEGATIVE_STOCK: Rule(stock.negative_stock, STOCK),
    Check.COST_WITHOUT_QUANTITY: Rule(stock.cost_without_quantity, STOCK),
    Check.MIXED_UP_ITEMS: Rule(stock.mixed_up_items, STOCK),
    Check.SALE_COST: Rule(sale_cost.sale_cost, (*SALES, *COST_OF_SALES)),
    Check.MISSING_VAT_INVOICE: Rule(vat_documents.missing_vat_invoice, vat_documents.SALE_ACCOUNTS),
    Check.WRONG_VAT: Rule(vat_documents.wrong_vat, (*vat_documents.SALE_ACCOUNTS, *INPUT_VAT)),
    Check.ADVANCE_VAT: Rule(vat_balances.advance_vat, (vat_balances.VAT_ON_RECEIVED,)),
    Check.UNDEDUCTED_VAT: Rule(vat_balances.undeducted_vat, INPUT_VAT),
    Check.UNRESTORED_VAT: Rule(vat_balances.unrestored_vat, (vat_balances.VAT_ON_ISSUED,)),
    Check.COSTS_NOT_CLOSED: Rule(closing.costs_not_closed, closing.COST_ACCOUNTS),
    Check.RESULT_NOT_CLOSED: Rule(closing.result_not_closed, closing.RESULT_ACCOUNTS),
    Check.CLOSED_PERIOD_CHANGED: Rule(closed_period.closed_period_changed, ("90", "91")),
    Check.OPENING_ACCOUNT: Rule(entries.opening_account, ("000",)),
    Check.EMPTY_SUBCONTO: Rule(subconto.empty_subconto, tuple(subconto.REQUIRED_SUBCONTO)),
    Check.UNPOSTED_DOCUMENT: Rule(entries.unposted_document, ("50", "51", "60.01", "62.01", "90.01")),
    Check.FORBIDDEN_PAIR: Rule(entries.forbidden_pair, entries.PAIR_ACCOUNTS),
    Check.FIXED_ASSETS: Rule(accruals.fixed_assets, accruals.ASSET_ACCOUNTS),
    Check.PAYROLL: Rule(payroll.payroll, payroll.PAYROLL_ACCOUNTS),
    Check.LATE_TAX: Rule(taxes.late_tax, taxes.TAX_ACCOUNTS),
    Check.FORGOTTEN_ACCRUAL: Rule(accruals.forgotten_accrual, accruals.ACCRUAL_ACCOUNTS),
    Check.SUSPICIOUS_MANUAL_ENTRY: Rule(manual.suspicious_manual_entry, ()),
    Check.UNUSUAL_PAYMENT: Rule(unusual.unusual_payment, (*unusual.PAID_FROM, *unusual.PAID_TO)),
    Check.LARGE_FIRST_PAYMENT: Rule(unusual.large_first_payment, (*unusual.PAID_FROM, *unusual.PAID_TO)),
}
