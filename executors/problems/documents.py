"""Why one document or catalog entry cannot be shown, and what must be said beside it."""

from enum import StrEnum


class DocumentProblem(StrEnum):
    # Each of these three offers its `documents`; the last two also carry `data_to`.
    SEVERAL = "document_several"  # count (None if very many), documents
    NO_NUMBER = "document_no_number"  # number, incoming, only_mentioned, documents, elsewhere: they have this number
    NOT_FOUND = "document_not_found"  # amount (None if none was named), when, documents: the nearest
    DELETED = "document_deleted"  # document
    OUT_OF_REACH = "document_out_of_reach"  # document: 1C now has it in an organisation closed to the asker
    # The rest are notices.
    BY_INCOMING_NUMBER = "document_by_incoming_number"
    BY_NET_SUM = "document_by_net_sum"
    TIED = "document_tied"  # count, by_day
    NOT_IN_FORCE = "document_not_in_force"  # count: unposted or deleted ones that match as well
    ONLY_MENTIONED = "document_only_mentioned"
    ONLY_POSTINGS = "document_only_postings"
    READ_IN_ONEC = "live_read"
    SAME_IN_ONEC = "live_same"  # count
    CHANGED = "live_changed"  # document (None for the one shown), changes
    FROM_COPY = "live_from_copy"  # reason: a value of contracts.documents.Unread
    NOT_REREAD = "live_not_reread"  # reason, count
    WAY = "live_way"  # by_mcp, by_odata, reason: why MCP failed, or None
    ENTRY_DELETED = "live_entry_deleted"
