"""The checks of the books, the areas that they fall into, and the reviews that run several at once."""

from enum import StrEnum
from typing import NamedTuple


class Check(StrEnum):
    """Numbered in this order, so a new one goes last."""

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
    UNUSUAL_PAYMENT = "unusual_payment"
    LARGE_FIRST_PAYMENT = "large_first_payment"
    BAD_TAX_ID = "bad_tax_id"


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


class Entry(NamedTuple):
    area: Area
    reviews: tuple[Review, ...]


def _broad(area: Area, *reviews: Review) -> Entry:
    return Entry(area, (Review.BROAD, Review.CLOSING, *reviews))


C, A, R = Check, Area, Review
CHECKS: dict[Check, Entry] = {
    C.CUSTOMER_ADVANCE_NOT_OFFSET: _broad(A.SETTLEMENTS, R.TAILS, R.BREAKS),
    C.SUPPLIER_ADVANCE_NOT_OFFSET: _broad(A.SETTLEMENTS, R.TAILS, R.BREAKS),
    C.WRONG_CONTRACT: _broad(A.SETTLEMENTS, R.TAILS, R.BREAKS),
    C.OPPOSITE_DOCUMENTS: _broad(A.SETTLEMENTS, R.TAILS, R.BREAKS),
    C.WRONG_SIDE: _broad(A.SETTLEMENTS, R.TAILS, R.RED),
    C.LATE_DEBT: _broad(A.SETTLEMENTS),
    C.STALE_SUPPLIER_ADVANCE: _broad(A.SETTLEMENTS, R.TAILS, R.STALE, R.BREAKS),
    C.STALE_CUSTOMER_ADVANCE: _broad(A.SETTLEMENTS, R.TAILS, R.STALE, R.BREAKS),
    C.TIME_BARRED_DEBT: _broad(A.SETTLEMENTS, R.TAILS),
    C.KOPECK_RESIDUE: _broad(A.SETTLEMENTS, R.TAILS),
    C.DUPLICATE_COUNTERPARTY: _broad(A.SETTLEMENTS, R.DUPLICATES),
    C.DUPLICATE_RECEIPT: _broad(A.SETTLEMENTS, R.DUPLICATES, R.PROFIT),
    C.DUPLICATE_PAYMENT: _broad(A.SETTLEMENTS, R.DUPLICATES),
    C.NEGATIVE_TILL: _broad(A.CASH, R.RED, R.TILL),
    C.NEGATIVE_BANK: _broad(A.CASH, R.RED),
    C.CASH_OVER_LEGAL_LIMIT: _broad(A.CASH, R.TILL),
    C.TILL_OVER_LIMIT: _broad(A.CASH, R.TILL),
    C.STUCK_IN_TRANSIT: _broad(A.CASH, R.STALE),
    C.LATE_EXPENSE_REPORT: _broad(A.CASH, R.STALE),
    C.NEGATIVE_STOCK: _broad(A.STOCK, R.RED, R.PROFIT),
    C.COST_WITHOUT_QUANTITY: _broad(A.STOCK, R.PROFIT),
    C.MIXED_UP_ITEMS: _broad(A.STOCK),
    C.SALE_COST: _broad(A.STOCK, R.PROFIT),
    C.MISSING_VAT_INVOICE: _broad(A.VAT, R.BREAKS),
    C.WRONG_VAT: _broad(A.VAT),
    C.ADVANCE_VAT: _broad(A.VAT, R.STALE, R.BREAKS),
    C.UNDEDUCTED_VAT: _broad(A.VAT, R.STALE, R.BREAKS),
    C.UNRESTORED_VAT: _broad(A.VAT, R.BREAKS),
    C.COSTS_NOT_CLOSED: _broad(A.CLOSING, R.PROFIT),
    C.RESULT_NOT_CLOSED: _broad(A.CLOSING, R.PROFIT),
    C.CLOSED_PERIOD_CHANGED: _broad(A.CLOSING),
    C.OPENING_ACCOUNT: _broad(A.ENTRIES),
    C.EMPTY_SUBCONTO: _broad(A.ENTRIES),
    C.UNPOSTED_DOCUMENT: _broad(A.ENTRIES, R.PROFIT),
    C.FORBIDDEN_PAIR: _broad(A.ENTRIES, R.PROFIT),
    C.FIXED_ASSETS: _broad(A.ASSETS, R.STALE, R.PROFIT),
    C.PAYROLL: _broad(A.PAYROLL),
    C.LATE_TAX: _broad(A.TAXES),
    C.FORGOTTEN_ACCRUAL: _broad(A.CLOSING, R.STALE, R.PROFIT),
    C.SUSPICIOUS_MANUAL_ENTRY: _broad(A.ENTRIES, R.UNUSUAL),
    # Unusual is not wrong, so these two stay out of broad reviews.
    C.UNUSUAL_PAYMENT: Entry(A.SETTLEMENTS, (R.UNUSUAL,)),
    C.LARGE_FIRST_PAYMENT: Entry(A.SETTLEMENTS, (R.UNUSUAL,)),
    C.BAD_TAX_ID: Entry(A.SETTLEMENTS, ()),  # the copy holds no country, so a foreign company could be a false alarm
}
NUMBER = {check: number for number, check in enumerate(Check, 1)}
AREAS = {area: tuple(check for check in Check if CHECKS[check].area is area) for area in Area}
REVIEWS = {review: tuple(check for check in Check if review in CHECKS[check].reviews) for review in Review}
