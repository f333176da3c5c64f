"""The thresholds of checks, which are settings."""

from dataclasses import dataclass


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
