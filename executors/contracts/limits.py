"""The thresholds of checks, which are settings."""

from dataclasses import dataclass

MOST_ROUBLES = 10**12
MOST_DAYS = 10_000  # and of any other count


@dataclass(frozen=True)
class Limits:
    live_contract_days: int = 180  # a contract with a delivery this shortly before a payment is still in use
    long_overdue_days: int = 90  # a debt overdue for longer is severe
    supplier_advance_days: int = 60
    customer_advance_days: int = 90
    residue_roubles: int = 10
    residue_days: int = 30
    duplicate_payment_days: int = 3
    till_limit_roubles: int | None = None  # set by the company's own order; a small business may have none
    transit_working_days: int = 5
    expense_report_days: int = 30
    unusual_payment_times: int = 5  # the counterparty's average payment
    unusual_payment_history: int = 3  # how many earlier payments make a habit
    unusual_payment_roubles: int = 100_000
    first_payment_roubles: int = 300_000
    new_counterparty_days: int = 90
    vat_tolerance_kopecks: int = 100  # rounding, in a line or in the advances of one counterparty
    habit_months: int = 6  # how many months of books show what is usual
    idle_investment_days: int = 90  # on 08
    shortage_days: int = 60  # on 94, for the inquiry
    deferred_start_days: int = 90  # on 97, before the write-off begins
    tax_grace_days: int = 3  # a due date moves past days off
    tax_rounding_roubles: int = 100  # returns are filed in whole roubles, and the remainders gather
    manual_material_roubles: int = 100_000
    manual_mirror_days: int = 10
    manual_author_percent: int = 3  # an author of no more manual entries than this is unusual
