"""Why a check could not run."""

from enum import StrEnum


class CheckProblem(StrEnum):
    NO_SETTLEMENT_DOCUMENTS = "no_settlement_documents"
    ACCOUNTS_NOT_CHECKED = "accounts_not_checked"  # accounts: asked for, and none of the checks looks at them
    NO_CHECK_APPLIES = "no_check_applies"
