"""What an examination of the sources tells, besides the sources' own problems."""

from enum import Enum, StrEnum


class Grade(Enum):
    GOOD = "good"
    WARNING = "warning"  # Saldo works, with a loss
    FAULT = "fault"  # the source cannot be used
    UNTESTED = "untested"


class DoctorNote(StrEnum):
    ANSWERS = "doctor_answers"  # address
    TRUSTED = "doctor_trusted"
    IN_THE_CLEAR = "doctor_in_the_clear"
    LOGGED_IN = "doctor_logged_in"  # user
    NO_LOGIN = "doctor_no_login"
    ALL_THERE = "doctor_all_there"
    LOSS = "doctor_loss"  # loss, names
    OTHER_SETS = "doctor_other_sets"  # names
    READABLE = "doctor_readable"  # count
    FORBIDDEN = "doctor_forbidden"  # names
    REST_UNTESTED = "doctor_rest_untested"
    TOTALS_AGREE = "doctor_totals_agree"  # accounts
    TOTALS_DIFFER = "doctor_totals_differ"  # accounts; of the largest: account, organization, debit, copy, onec
    NOTHING_TO_COMPARE = "doctor_nothing_to_compare"
    NO_COPY = "doctor_no_copy"
    COPY = "doctor_copy"  # label, from_onec, loaded_at, last_day, days
    NO_TOKEN = "doctor_no_token"
    DOCUMENT_READ = "doctor_document_read"
    NO_DOCUMENT = "doctor_no_document"
    OVERRIDDEN = "doctor_overridden"  # name: the environment would hide what `saldo init` saves
