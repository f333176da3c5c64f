"""Why one document or catalog entry cannot be shown, and what must be said beside it."""

from enum import StrEnum


class DocumentProblem(StrEnum):
    SEVERAL = "document_several"  # count (None if very many), documents
    NO_NUMBER = "document_no_number"  # number, incoming, documents: the nearest; elsewhere: they have this very number
    NOT_FOUND = "document_not_found"  # amount (None if none was named), when, documents: the nearest
    DELETED = "document_deleted"  # document
    OUT_OF_REACH = "document_out_of_reach"  # document: 1C now has it in an organisation closed to the asker
    # The rest are notices.
    BY_INCOMING_NUMBER = "document_by_incoming_number"
    BY_NET_SUM = "document_by_net_sum"
    TIED = "document_tied"  # count, by_day
    NOT_IN_FORCE = "document_not_in_force"  # count: unposted or deleted ones that match as well
    ONLY_MENTIONED = "document_only_mentioned"
    SAME_IN_ONEC = "live_same"  # count
    CHANGED = "live_changed"  # document (None for the one shown), changes
    FROM_COPY = "live_from_copy"  # reason: a value of Unread
    NOT_REREAD = "live_not_reread"  # reason, count
    ENTRY_DELETED = "live_entry_deleted"


class Unread(StrEnum):
    """Why 1C was not read."""

    NOT_CONNECTED = "not_connected"
    NOT_FROM_ONEC = "not_from_onec"  # it came from a file or the demo, or its type is not published
    SLOW = "slow"
    DENIED = "denied"
    OTHER_BASE = "other_base"
    FAILED = "failed"


QUESTIONS = frozenset({DocumentProblem.SEVERAL, DocumentProblem.NO_NUMBER})
