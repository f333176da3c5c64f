"""Why Saldo could not start, or a command could not do what it was told."""

from enum import StrEnum


class SetupProblem(StrEnum):
    BAD_SETTING = "setup_bad_setting"  # name, file: None if it came from the environment
    UNKNOWN_SETTING = "setup_unknown_setting"  # name, file
    BAD_CONFIG = "setup_bad_config"  # file, line: None if the fault has no one place
    BAD_FOLDER = "setup_bad_folder"  # folder
    NO_DRIVER = "setup_no_driver"  # module
    NOT_LOOPBACK = "setup_not_loopback"  # host
    PORT_IN_USE = "setup_port_in_use"  # port
    CANNOT_LISTEN = "setup_cannot_listen"  # host, port
    NO_SUCH_TURN = "setup_no_such_turn"  # trace_id
