"""Why a figure cannot be given, and what must be said beside one. Dimensions and measures come as their codes."""

from enum import StrEnum


class FigureProblem(StrEnum):
    NO_DIMENSION = "no_dimension"  # dimension: these books do not keep it for this figure
    NO_VAT_SPLIT = "no_vat_split"  # dimension: VAT is not known by it, so there is no figure without VAT
    NO_COST_SPLIT = "no_cost_split"  # dimension: the cost of sales is not known by it
    NO_PURCHASE_VAT_SPLIT = "no_purchase_vat_split"  # dimension: suppliers' VAT is not known by it, only net sums
    TAX_PAID_IN_ONE_SUM = "tax_paid_in_one_sum"  # payments go to the single tax account and name no tax
    TAX_OWED_IN_ONE_SUM = "tax_owed_in_one_sum"  # accruals were moved to the single tax account, which names no tax
    NO_TAX_ACCOUNT = "no_tax_account"  # these books do not use the single tax account
    ONLY_UNTOLD = "only_untold"  # measure, amount: it has no postings for certain, but this much may belong in it
    MIXED_UNITS = "mixed_units"  # quantities in different units would have to be added or compared
    VAT_NOT_CHARGED = "vat_not_charged"  # organizations: names; they are on the simplified regime
    NO_TERMS = "no_terms"  # no payment term anywhere, so what is overdue is unknown; offers the debt by age
    TOO_MANY_PERIODS = "too_many_periods"  # limit: a series of balances may have this many points
    BALANCE_HAS_NO_DATE = "balance_has_no_date"  # a balance's rows cannot be ordered by date


class FigureNotice(StrEnum):
    PRELIMINARY = "preliminary"  # closed_to: the last closed month's last day, or None; the period runs past it
    # closed_to: net profit is counted up to this day, as only a month close gives it; None if nothing is closed.
    # organization: None for all of them, or the name of one that lags behind the others.
    CLOSED_MONTHS_ONLY = "closed_months_only"
    PART_OF_MONTH = "part_of_month"  # a profit for part of a month, though overheads and tax fall on its last day
    DIVIDENDS_WITH_WAGES = "dividends_with_wages"  # amount: dividends accrued on 70, whose payment looks like wages
    PAST_LAST_BANK_ENTRY = "past_last_bank_entry"  # day: of the last bank entry
    VAT_ESTIMATE = "vat_estimate"  # the quarter is not closed
    VAT_PART_OF_QUARTER = "vat_part_of_quarter"  # not whole quarters, so only a contribution to the quarter's tax
    MIRRORED_ENTRIES = "mirrored_entries"  # amount: Dt 90.01 or Kt 90.02 outside the reformation, not subtracted
    FIFO = "fifo"  # some payments name no document, so they were matched with the oldest debts of the contract
    DUE_DATES = "due_dates"  # sources: some of "document", "contract", "default"; default_days: int or None
    OPENING_AGES = "opening_ages"  # amount: came with opening balances or debt transfers, so it may be older
    # With `nothing_found`. No term anywhere; the summary and rows are the whole debt by age, not what is overdue.
    NO_TERMS_AGES_GIVEN = "no_terms_ages_given"
    SOME_WITHOUT_TERMS = "some_without_terms"  # amount: debt with no payment term, not counted as overdue
    NO_VAT_ORGANIZATIONS = "no_vat_organizations"  # organizations: names of those counted that charge no VAT
    GIVEN_WITH_VAT = "given_with_vat"  # dimension: VAT is not known by it, so the sums are with VAT
    UNITS_DIFFER = "units_differ"  # quantities are in mixed units, or unknown ones: no total, rows by item instead
    NO_UNITS = "no_units"  # the source names no units of measure
    BY_DAY_NOT_DOCUMENT = "by_day_not_document"  # the source has no documents, so rows are days
    UNATTRIBUTED = "unattributed"  # dimension, amount: this much names no such thing and is not in the figure
    UNATTRIBUTED_INSIDE = "unattributed_inside"  # dimension, amount: likewise, so an exclusion left it in the figure
    SOME_UNTOLD = "some_untold"  # measure, amount: this much more may belong in it, and is left out
    UNRANKED = "unranked"  # dimension, amount: this much names no such thing and takes no place in the ranking
    COST_WITHOUT_DIMENSION = "cost_without_dimension"  # dimension, amount: cost that names no such thing
    GROSS_PROFIT_WITH_SERVICES = "gross_profit_with_services"  # the cost includes services, unlike 1C's report
    EXPANDED_BY = "expanded_by"  # dimensions: debits and credits were netted within a sub-account and these
    INVOICES_ARE_NOT_DEBT = "invoices_are_not_debt"  # paid_to: the day up to which payments were counted
    TAX_ACCOUNT_IS_OURS = "tax_account_is_ours"  # 68.90 is by our books, not the tax office's own balance
    UNEQUAL_PERIODS = "unequal_periods"  # days, base_days: the books cut one of the compared periods short
