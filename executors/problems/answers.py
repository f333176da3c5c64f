"""Why a question that was understood has no answer, or only a part of one, whatever its route."""

from enum import StrEnum

from executors.problems.store import PAST_A_LIMIT


class AnswerProblem(StrEnum):
    NO_BOOKS = "no_books"
    ONLY_CARDS = "only_cards"  # cards: each one's organisation, account and days
    FROM_CARD = "from_card"  # account, is_whole: no other account bears on the question
    CARD_OPENING = "card_opening"  # account
    NO_QUANTITIES = "no_quantities"
    SUMS_ONLY = "sums_only"
    NO_DATA = "no_data"  # when, covered: the ranges of days that the store has
    NO_OPENING = "no_opening"  # organization
    NO_DETAIL = "no_detail"  # detail: a value of store.records.Detail
    NO_ACCOUNT = "no_account"  # code
    OLD_BOOKS = "old_books"  # last_day
    FUTURE_DATE = "future_date"  # day
    UNKNOWN_ID = "unknown_id"  # not in the books, or not for this asker
    DAYS_MISSING = "days_missing"  # missing: ranges of days; organization: None if they are missing for all
    DOES_NOT_ADD_UP = "does_not_add_up"
    INTERNAL = "internal"


FAILURES = frozenset({AnswerProblem.DOES_NOT_ADD_UP, AnswerProblem.INTERNAL, *PAST_A_LIMIT})
"""These make a result an error. Any other problem makes it empty."""
