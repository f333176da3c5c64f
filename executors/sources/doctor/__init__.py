"""Examining the sources and the copy. Nothing is changed in either."""

from enum import StrEnum
from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.doctor import Grade


class Verdict(NamedTuple):
    grade: Grade
    code: StrEnum
    params: dict[str, Any]


def verdict(grade: Grade, code: StrEnum, /, **params: Any) -> Verdict:
    return Verdict(grade, code, params)


def fault(problem: Problem) -> Verdict:
    return Verdict(Grade.FAULT, problem.code, problem.params)
