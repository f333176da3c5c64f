"""The checks of the books, the areas that they fall into, and the reviews that run several at once."""

from enum import StrEnum


class Check(StrEnum):
    """The first forty are numbered in this order."""

    CUSTOMER_ADVANCE_NOT_OFFSET = "customer_advance_not_offset"
    SUPPLIER_ADVANCE_NOT_OFFSET = "supplier_advance_not_offset"
    WRONG_CONTRACT = "wrong_contract"
    OPPOSITE_DOCUMENTS = "opposite_documents"
    WRONG_SIDE = "wrong_side"
    LATE_DEBT = "late_debt"
    STALE_SUPPLIER_ADVANCE = "stale_supplier_advance"
    STALE_CUSTOMER_ADVANCE = "stale_customer_advance"
    TIME_BARRED_DEBT = "time_barred_debt"
    KOPECK_RESIDUE = "kopeck_residue"
    DUPLICATE_COUNTERPARTY = "duplicate_counterparty"
    DUPLICATE_RECEIPT = "duplicate_receipt"
    DUPLICATE_PAYMENT = "duplicate_payment"
    NEGATIVE_TILL = "negative_till"
    NEGATIVE_BANK = "negative_bank"
    CASH_OVER_LEGAL_LIMIT = "cash_over_legal_limit"
    TILL_OVER_LIMIT = "till_over_limit"
    STUCK_IN_TRANSIT = "stuck_in_transit"
    LATE_EXPENSE_REPORT = "late_expense_report"
    NEGATIVE_STOCK = "negative_stock"
    COST_WITHOUT_QUANTITY = "cost_without_quantity"
    MIXED_UP_ITEMS = "mixed_up_items"
    SALE_COST = "sale_cost"  # no cost at all, or a price below it
    MISSING_VAT_INVOICE = "missing_vat_invoice"
    WRONG_VAT = "wrong_vat"
    ADVANCE_VAT = "advance_vat"
    UNDEDUCTED_VAT = "undeducted_vat"
    UNRESTORED_VAT = "unrestored_vat"
    COSTS_NOT_CLOSED = "costs_not_closed"
    RESULT_NOT_CLOSED = "result_not_closed"
    CLOSED_PERIOD_CHANGED = "closed_period_changed"
    OPENING_ACCOUNT = "opening_account"
    EMPTY_SUBCONTO = "empty_subconto"
    UNPOSTED_DOCUMENT = "unposted_document"
    FORBIDDEN_PAIR = "forbidden_pair"
    FIXED_ASSETS = "fixed_assets"
    PAYROLL = "payroll"
    LATE_TAX = "late_tax"
    FORGOTTEN_ACCRUAL = "forgotten_accrual"  # a loan with no interest, 94 not cleared, 97 not amortising
    SUSPICIOUS_MANUAL_ENTRY = "suspicious_manual_entry"
    # Unusual is not wrong, so these two stay out of broad reviews.
    UNUSUAL_PAYMENT = "unusual_payment"
    LARGE_FIRST_PAYMENT = "large_first_payment"


class Area(StrEnum):
    SETTLEMENTS = "settlements"
    CASH = "cash"
    STOCK = "stock"
    VAT = "vat"
    CLOSING = "closing"
    ASSETS = "assets"
    PAYROLL = "payroll"
    TAXES = "taxes"
    ENTRIES = "entries"


class Review(StrEnum):
    BROAD = "broad"
    CLOSING = "closing"  # all the checks, led by what stops or spoils the month's close
    TAILS = "tails"
    RED = "red"
    STALE = "stale"
    BREAKS = "breaks"
    DUPLICATES = "duplicates"
    UNUSUAL = "unusual"
    TILL = "till"
    PROFIT = "profit"  # what could move the profit


NUMBER = {check: number for number, check in enumerate(Check, 1)}


def _numbered(*numbers: int) -> tuple[Check, ...]:
    return tuple(check for check in Check if NUMBER[check] in numbers)


AREAS: dict[Area, tuple[Check, ...]] = {
    Area.SETTLEMENTS: _numbered(*range(1, 14), 41, 42),
    Area.CASH: _numbered(*range(14, 20)),
    Area.STOCK: _numbered(*range(20, 24)),
    Area.VAT: _numbered(*range(24, 29)),
    Area.CLOSING: _numbered(29, 30, 31, 39),
    Area.ASSETS: _numbered(36),
    Area.PAYROLL: _numbered(37),
    Area.TAXES: _numbered(38),
    Area.ENTRIES: _numbered(32, 33, 34, 35, 40),
}
REVIEWS: dict[Review, tuple[Check, ...]] = {
    Review.BROAD: _numbered(*range(1, 41)),
    Review.CLOSING: _numbered(*range(1, 41)),
    Review.TAILS: _numbered(1, 2, 3, 4, 5, 7, 8, 9, 10),
    Review.RED: _numbered(5, 14, 15, 20),
    Review.STALE: _numbered(7, 8, 18, 19, 26, 27, 36, 39),
    Review.BREAKS: _numbered(1, 2, 3, 4, 7, 8, 24, 26, 27, 28),
    Review.DUPLICATES: _numbered(11, 12, 13),
    Review.UNUSUAL: _numbered(40, 41, 42),
    Review.TILL: _numbered(14, 16, 17),
    Review.PROFIT: _numbered(12, 20, 21, 23, 29, 30, 34, 35, 36, 39),
}
