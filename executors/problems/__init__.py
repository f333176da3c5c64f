"""What can go wrong, as codes with parameters. The composer words them; each submodule lists one area's codes."""

from enum import StrEnum
from typing import Any


class Problem(Exception):
    """A failure that the user can understand and usually cure. Parameters never hold a secret."""

    def __init__(self, code: StrEnum, /, **params: Any) -> None:
        super().__init__(code.value, params)
        self.code = code
        self.params = params
