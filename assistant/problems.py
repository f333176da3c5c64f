"""What stops a request before its turn, and the problems that `web` may raise when it starts."""

from enum import StrEnum

from executors.problems import Problem
from executors.problems.setup import SetupProblem

__all__ = ["Problem", "Refusal", "RefusalCode", "SetupProblem"]


class RefusalCode(StrEnum):
    MALFORMED_JSON = "malformed_json"
    NO_MESSAGE = "no_message"
    INVALID_FIELD = "invalid_field"  # field
    FIELD_TOO_LONG = "field_too_long"  # field, limit
    MESSAGE_TOO_LONG = "message_too_long"  # limit
    REQUEST_TOO_LARGE = "request_too_large"  # limit
    UNSUPPORTED_MEDIA_TYPE = "unsupported_media_type"
    FOREIGN_HOST = "foreign_host"
    FOREIGN_ORIGIN = "foreign_origin"
    UNKNOWN_TURN = "unknown_turn"
    NO_CONVERSATION = "no_conversation"
    NO_FINDING = "no_finding"
    NO_USERS = "no_users"
    UNAUTHORIZED = "unauthorized"
    WRONG_PASSWORD = "wrong_password"
    TOO_MANY_LOGINS = "too_many_logins"  # seconds
    TOO_MANY_REQUESTS = "too_many_requests"  # limit, seconds
    NOT_FOUND = "not_found"
    METHOD_NOT_ALLOWED = "method_not_allowed"
    NO_TABLE = "no_table"
    NOT_ANSWERED = "not_answered"  # reason
    TOO_MANY_ROWS = "too_many_rows"  # limit
    NOT_A_FILE = "not_a_file"
    FILE_TOO_LARGE = "file_too_large"  # limit
    NO_IMPORTS = "no_imports"
    NO_DEMO_IMPORTS = "no_demo_imports"
    BAD_REQUEST = "bad_request"
    INTERNAL = "internal"


class Refusal(Problem):
    """A request that starts no turn. Its code is a RefusalCode."""
