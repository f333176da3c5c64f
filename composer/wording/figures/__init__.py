"""Measures in words: one figure, a breakdown, a ranking or a comparison."""

from collections.abc import Callable

from composer.contracts import Asked, Worded
from executors.contracts import RetrievalResult, Summary

WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {}
