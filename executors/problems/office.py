"""Why users could not be managed, a backup made, or the data moved."""

from enum import StrEnum


class OfficeProblem(StrEnum):
    NO_USER = "office_no_user"  # name
    BAD_NAME = "office_bad_name"  # limit
    NAME_TAKEN = "office_name_taken"  # name
    SHORT_PASSWORD = "office_short_password"  # least
    PASSWORDS_DIFFER = "office_passwords_differ"
    NO_ORGANIZATION = "office_no_organization"  # name, known
    BACKUP_EXISTS = "office_backup_exists"  # file
    BACKUP_FAILED = "office_backup_failed"  # file
    NO_TARGET = "office_no_target"
    NOTHING_TO_MOVE = "office_nothing_to_move"  # folder
    TARGET_NOT_EMPTY = "office_target_not_empty"  # table
    MOVED_DIFFERS = "office_moved_differs"  # table
