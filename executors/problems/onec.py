"""Why 1C could not be read."""

from enum import StrEnum


class OnecProblem(StrEnum):
    NO_URL = "onec_no_url"
    BAD_URL = "onec_bad_url"
    UNREACHABLE = "onec_unreachable"  # address, detail
    CERTIFICATE = "onec_certificate"  # address, detail
    REDIRECTED = "onec_redirected"  # address, target
    NO_SERVICE = "onec_no_service"  # address
    WRONG_LOGIN = "onec_wrong_login"  # user
    NO_RIGHTS = "onec_no_rights"  # user, name: the set, empty for the service itself
    NOT_PUBLISHED = "onec_not_published"  # names
    NOT_JSON = "onec_not_json"  # address
    CUT_OFF = "onec_cut_off"
    TIMEOUT = "onec_timeout"  # seconds
    SERVER_ERROR = "onec_server_error"  # status, detail
    REFUSED = "onec_refused"  # status, name, detail
    MALFORMED = "onec_malformed"  # name, detail
    UNSTABLE = "onec_unstable"  # name: rows came twice or went missing
    TOTALS_DIFFER = "onec_totals_differ"  # month (None for all time), account, organization, debit, read, expected
    NO_POSTINGS = "onec_no_postings"
    SYNC_RUNNING = "onec_sync_running"
    MIRROR_DAMAGED = "onec_mirror_damaged"  # folder
    NOT_REFRESHED = "onec_not_refreshed"  # loaded_at, is_running
    NO_SPACE = "onec_no_space"  # folder, detail
