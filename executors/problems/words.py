"""What is wrong in the file of a company's own words. All but the first have the file, the field and the phrase."""

from enum import StrEnum


class WordsProblem(StrEnum):
    UNREADABLE = "words_unreadable"  # file, line: None if the fault has no one place
    UNKNOWN_FIELD = "words_unknown_field"
    BAD_SHAPE = "words_bad_shape"
    BAD_PHRASE = "words_bad_phrase"
    GUARD = "words_guard"
    GRAMMAR = "words_grammar"
    NOT_A_CONCEPT = "words_not_a_concept"
    TWO_MEANINGS = "words_two_meanings"  # other: the field that has it too
    # These depend on the books, so they do not stop the file from being used.
    NO_COUNTERPARTY = "words_no_counterparty"
    NOT_UNDERSTOOD = "words_not_understood"
