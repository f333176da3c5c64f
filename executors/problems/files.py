"""Why a file saved from 1C was refused. Each has the parameter `file`; a `row` counts from 1, as a spreadsheet does."""

from enum import StrEnum


class FileProblem(StrEnum):
    UNREADABLE = "file_unreadable"
    DAMAGED = "file_damaged"
    TOO_LARGE = "file_too_large"  # megabytes
    TOO_LARGE_UNPACKED = "file_too_large_unpacked"  # megabytes
    TOO_MANY_ROWS = "file_too_many_rows"  # limit
    TOO_WIDE = "file_too_wide"
    OTHER_FORMAT = "file_other_format"  # format
    OTHER_REPORT = "file_other_report"  # report: a value of FileKind
    NOT_A_JOURNAL = "file_not_a_journal"
    SEVERAL_JOURNALS = "file_several_journals"  # sheets
    MISSING_COLUMNS = "file_missing_columns"  # columns
    DOUBLED_COLUMN = "file_doubled_column"  # column
    NO_POSTINGS = "file_no_postings"
    FILTERED = "file_filtered"
    BROKEN_ROW = "file_broken_row"  # row
    BAD_DATE = "file_bad_date"  # row, column, value
    AMBIGUOUS_DATE = "file_ambiguous_date"  # row, column, value
    BAD_NUMBER = "file_bad_number"  # row, column, value
    AMBIGUOUS_NUMBER = "file_ambiguous_number"  # row, column, value
    BAD_ACCOUNT = "file_bad_account"  # row, column, value
    MISSING_ACCOUNT = "file_missing_account"  # row
    WRONG_TOTAL = "file_wrong_total"  # row, printed, counted (both in roubles)
    WRONG_BALANCE = "file_wrong_balance"  # row, printed, counted
    NO_TOTALS = "file_no_totals"  # row: the last posting's
    SIDES_DIFFER = "file_sides_differ"  # row
    SUMS_ASTRAY = "file_sums_astray"
    LINES_JOINED = "file_lines_joined"
    CARD_OF_NO_ACCOUNT = "file_card_of_no_account"
    CARDS_DO_NOT_MEET = "file_cards_do_not_meet"  # account, held: the days of the card in the store
    NOT_ALLOWED = "file_not_allowed"  # it is of an organisation that the user may not see
    BOOKS_CHANGED = "file_books_changed"
    OUTSIDE_PERIOD = "file_outside_period"  # first_day, last_day: of its postings
    SEVERAL_ORGANIZATIONS = "file_several_organizations"  # names
    NEEDS_ORGANIZATION = "file_needs_organization"  # names
    AMBIGUOUS_ORGANIZATION = "file_ambiguous_organization"  # given, names
    SIMILAR_ORGANIZATION = "file_similar_organization"  # given, held
    MAYBE_UNNAMED = "file_maybe_unnamed"  # given
    BELONGS_ELSEWHERE = "file_belongs_elsewhere"  # given, held
    FOREIGN_JOURNAL = "file_foreign_journal"  # held
    SECOND_OPENING = "file_second_opening"  # held, day: of the opening balances
