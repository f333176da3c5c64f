"""Why users could not be managed, or a backup made."""

from enum import StrEnum


class OfficeProblem(StrEnum):
    NO_USER = "office_no_user"  # name
    BAD_NAME = "office_bad_name"  # limit
    NAME_TAKEN = "office_name_taken"  # name
    SHORT_PASSWORD = "office_short_password"  # least
    PASSWORDS_DIFFER = "office_passwords_differ"
    NO_ORGANIZATION = "office_no_organization"  # name, known
    NOT_SQLITE = "office_not_sqlite"
    BACKUP_EXISTS = "office_backup_exists"  # file
    BACKUP_FAILED = "office_backup_failed"  # file
