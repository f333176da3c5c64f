"""Each problem and notice code in words: the cause, then the cure. One module for each of `executors.problems`."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

WORDING: dict[str, Callable[..., str]] = {
    code: wording
    for area in iter_modules(__path__, f"{__name__}.")
    for code, wording in import_module(area.name).WORDING.items()
}


def problem_text(code: str, params: Mapping[str, Any]) -> str:
    return WORDING[code](**params)
