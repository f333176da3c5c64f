"""Each problem and notice code in words: the cause, then the cure. One module for each of `executors.problems`."""

from collections.abc import Callable, Mapping
from typing import Any

from composer.wording.problems import (
    access,
    answers,
    bridges,
    chains,
    checks,
    doctor,
    documents,
    figures,
    files,
    mcp,
    odbc,
    office,
    onec,
    reconcile,
    reports,
    setup,
    store,
    words,
)

WORDING: dict[str, Callable[..., str]] = {
    code: wording
    for area in (
        access,
        answers,
        bridges,
        chains,
        checks,
        doctor,
        documents,
        figures,
        files,
        mcp,
        odbc,
        office,
        onec,
        reconcile,
        reports,
        setup,
        store,
        words,
    )
    for code, wording in area.WORDING.items()
}


def problem_text(code: str, params: Mapping[str, Any]) -> str:
    return WORDING[code](**params)
