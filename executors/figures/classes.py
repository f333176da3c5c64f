"""Dimensions that an account's code decides. The first class that holds the account wins."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Text, case, literal

from executors.figures.measures import INTEREST
from executors.store.accounts import within
from normalizer.contracts import Dimension

Classes = dict[str | None, tuple[str, ...]]

CLASSES: dict[str, Classes] = {
    Dimension.MONEY_KIND: {
        "till": ("50",),
        "deposit": ("55.03", "55.23"),
        "currency": ("52",),
        "bank": ("51", "55"),
        "transit": ("57",),
    },
    Dimension.COST_KIND: {
        "production": ("20", "23", "25"),
        "administrative": ("26",),
        "selling": ("44",),
        "other": ("91.02",),
    },
    Dimension.TAX: {
        None: ("68.90",),
        "vat": ("68.02", "68.22", "68.32", "68.42"),
        "profit": ("68.04",),
        "ndfl": ("68.01",),
        "simplified": ("68.12",),
        "contributions": ("69",),
        "other": ("68",),
    },
}
PURPOSES: Classes = {
    "customers": ("62", "90.01", "57.03"),
    "suppliers": ("60",),
    "taxes": ("68", "69"),
    "wages": ("70",),
    "interest": INTEREST,
    "loans": ("66", "67", "58.03", "73.01"),
    "accountable": ("71",),
    "dividends": ("75.02",),
}


def class_of(code: str, classes: Classes) -> str | None:
    return next((name for name, parents in classes.items() if within(code, *parents)), None)


def classified(account: ColumnElement[Any], codes: Iterable[str], classes: Classes) -> ColumnElement[Any]:
    members: dict[str, list[str]] = {}
    for code in codes:
        if name := class_of(code, classes):
            members.setdefault(name, []).append(code)
    return case(*((account.in_(own), name) for name, own in members.items())) if members else literal(None, Text)
