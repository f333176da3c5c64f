"""Why a report or a list of documents cannot be given, or lacks a part."""

from enum import StrEnum


class ReportProblem(StrEnum):
    NOT_KEPT = "report_not_kept"  # accounts, dimension: an analytic that those accounts do not have
    NEEDS_ACCOUNT = "report_needs_account"  # dimension
    NO_ACCOUNTS_LEFT = "report_no_accounts_left"
    MIXED_ACCOUNTS = "report_mixed_accounts"
    PAST_THE_END = "report_past_the_end"
    NO_FORMS = "report_no_forms"
    # The rest are notices.
    BALANCES_UNKNOWN = "report_balances_unknown"
    TURNOVER_ONLY = "report_turnover_only"  # dimension
    SUMS_UNKNOWN = "report_sums_unknown"  # count: documents with no sum, which a threshold or a ranking could not judge
    UNPUBLISHED = "report_unpublished"  # count: documents known only by their postings
    NO_TERMS = "report_no_terms"  # measure: what is overdue cannot be told
