"""Conditions that are written once, for any table of postings' sides or of balances."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement

Narrow = Callable[[Callable[[str], ColumnElement[Any]]], Sequence[ColumnElement[bool]]]
"""Gives conditions for one part of a union, from a function that finds that part's column by its plain name."""
