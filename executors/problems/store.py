"""Why the store could not be opened or refused a load."""

from enum import StrEnum


class StoreProblem(StrEnum):
    UNAVAILABLE = "store_unavailable"  # detail
    SERVER_UNAVAILABLE = "store_server_unavailable"  # detail
    NOT_UTF8 = "store_not_utf8"  # encoding
    NEWER_FORMAT = "store_newer_format"
    OTHER_BASE = "store_other_base"  # held: the label of the base that the copy came from
    NO_SUCH_IMPORT = "store_no_such_import"  # number
    COVERED_BY_SYNC = "store_covered_by_sync"  # organization, last_day
    UNNAMED_JOURNAL = "store_unnamed_journal"
    EARLIER_JOURNAL = "store_earlier_journal"  # organization, first_day
    TOO_SLOW = "store_too_slow"  # seconds
    TOO_MANY_ROWS = "store_too_many_rows"  # limit


PAST_A_LIMIT = frozenset({StoreProblem.TOO_SLOW, StoreProblem.TOO_MANY_ROWS})
