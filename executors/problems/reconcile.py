"""Why a file could not be compared with the books, and what to bear in mind when it was. A `row` counts from 1."""

from enum import StrEnum


class ReconcileProblem(StrEnum):
    NOT_COMPARABLE = "reconcile_not_comparable"  # report: a value of FileKind, or None
    NOT_READ = "reconcile_not_read"  # fault: a FileProblem, with its own parameters
    SEVERAL_REPORTS = "reconcile_several_reports"  # sheets
    BAD_HEADER = "reconcile_bad_header"  # row
    MISPLACED_COLUMNS = "reconcile_misplaced_columns"  # row
    BAD_CELL = "reconcile_bad_cell"  # row, value, fault: a FileProblem
    NO_PERIOD = "reconcile_no_period"
    FILTERED = "reconcile_filtered"
    CUT = "reconcile_cut"  # row, lacks: the caption of what should follow
    ROW_DISAGREES = "reconcile_row_disagrees"  # row, printed, counted (both in roubles)
    ROWS_DISAGREE = "reconcile_rows_disagree"  # row, label: of the row whose own rows do not add up to it
    NO_BALANCES = "reconcile_no_balances"
    NO_DIRECTION = "reconcile_no_direction"  # row
    NO_PARTIES = "reconcile_no_parties"
    WHOSE = "reconcile_whose"  # printed, names
    OTHER_ORGANIZATION = "reconcile_other_organization"  # given, held
    UNKNOWN_BANK_ACCOUNT = "reconcile_unknown_bank_account"  # number
    IN_CURRENCY = "reconcile_in_currency"
    UNKNOWN_PARTY = "reconcile_unknown_party"  # name, inn
    NAMESAKES = "reconcile_namesakes"  # name, names
    UNKNOWN_CONTRACT = "reconcile_unknown_contract"  # name, names
    ONLY_CARDS = "reconcile_only_cards"
    NOT_COVERED = "reconcile_not_covered"  # missing: ranges of days
    # The rest are warnings.
    DOCUMENTS_SHORT = "reconcile_documents_short"  # is_receipt, printed, counted
    OUTSIDE_PERIOD = "reconcile_outside_period"  # count
    BOOKS_END = "reconcile_books_end"  # day
    TURNOVERS_ONLY = "reconcile_turnovers_only"
    LEVELS_SKIPPED = "reconcile_levels_skipped"  # levels
    MONEY_ONLY = "reconcile_money_only"
    OWN_ACT = "reconcile_own_act"
