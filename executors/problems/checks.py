"""Why a check could not run."""

from enum import StrEnum


class CheckProblem(StrEnum):
    NO_SETTLEMENT_DOCUMENTS = "no_settlement_documents"
    NO_PAYMENT_TERMS = "no_payment_terms"
    NO_TILL_LIMIT = "no_till_limit"
    HISTORY_TOO_SHORT = "history_too_short"  # days: how many it takes to tell a new counterparty from an old one
    ACCOUNTS_NOT_CHECKED = "accounts_not_checked"  # accounts: asked for, and none of the checks looks at them
    NO_CLOSED_MONTH = "no_closed_month"
    NO_CLOSED_QUARTER = "no_closed_quarter"
    NO_CHANGE_HISTORY = "no_change_history"
    NOT_COMPARED_THEN = "not_compared_then"  # since, compared_at: the days of the first and the last load
    LOADED_ONCE = "loaded_once"  # organizations: their names
    MONTHS_SKIPPED = "months_skipped"  # months
    NO_SUBCONTO = "no_subconto"
    NO_CHECK_APPLIES = "no_check_applies"
    CHECK_FAILED = "check_failed"
    VAT_DOES_NOT_APPLY = "vat_does_not_apply"  # organizations: the names of those that charge none
