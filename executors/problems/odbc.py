"""Why 1C's SQL tables could not be read."""

from enum import StrEnum


class OdbcProblem(StrEnum):
    NO_LIBRARY = "odbc_no_library"
    NO_DRIVER = "odbc_no_driver"  # drivers: those installed
    UNREACHABLE = "odbc_unreachable"  # detail
    WRONG_LOGIN = "odbc_wrong_login"
    OTHER_SERVER = "odbc_other_server"  # name
    FAILED = "odbc_failed"  # detail
    NO_RIGHTS = "odbc_no_rights"  # table
    NOT_ONEC = "odbc_not_onec"
    BAD_METADATA = "odbc_bad_metadata"  # name: of the row of Config or Params
    NO_REGISTER = "odbc_no_register"  # name, found
    WHICH_AREA = "odbc_which_area"  # areas
    SPLIT_TABLE = "odbc_split_table"  # tables
    # The rest are notices.
    LICENCE = "odbc_licence"
    OTHER_CHART = "odbc_other_chart"  # register
    LACKING = "odbc_lacking"  # losses, without_document
    CONNECTED = "odbc_connected"  # label
    MAY_WRITE = "odbc_may_write"
    NO_SNAPSHOT = "odbc_no_snapshot"
    BALANCES_AGREE = "odbc_balances_agree"
    BALANCES_DIFFER = "odbc_balances_differ"  # accounts: their codes
    NO_BALANCES = "odbc_no_balances"
