"""What a file to be reconciled says of itself. Sums are kopecks, debit less credit, as the file's author sees them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.sources.files.cells import BadCell, moment, scaled, text
from executors.store.coverage import Days


class Sums(NamedTuple):
    opening: int = 0
    debit: int = 0
    credit: int = 0
    closing: int = 0

    def plus(self, other: "Sums", times: int = 1) -> "Sums":
        return Sums(*(own + times * added for own, added in zip(self, other, strict=True)))


def total(parts: Iterable[Sums]) -> Sums:
    return Sums(*map(sum, zip(*parts, strict=True)))


class Party(NamedTuple):
    name: str = ""
    inn: str = ""


class Paper(NamedTuple):
    """One document of a statement or an act."""

    row: int
    day: date
    amount: int
    number: str
    text: str
    party: Party = Party()


@dataclass(frozen=True)
class Statement:
    """Of one bank account. Receipts are its debit."""

    number: str
    days: Days
    sums: Sums
    papers: list[Paper]


@dataclass(frozen=True)
class Half:
    """The side of an act that one party has filled in."""

    author: Party
    other: Party
    sums: Sums
    papers: list[Paper]


@dataclass(frozen=True)
class Act:
    days: Days
    contract: str | None
    halves: list[Half]


class Line(NamedTuple):
    """What a row of an ОСВ holds beyond the rows under it."""

    row: int
    account: str
    labels: tuple[str, ...]
    depth: int  # how many levels of analytics its account has in the file
    sums: Sums


@dataclass(frozen=True)
class TrialBalance:
    organization: str | None
    above: list[str]  # the title's cells, one of which may name the organisation without its legal form
    days: Days
    account: str | None
    levels: list[str]
    rows: int
    lines: list[Line]
    totals: tuple[int, ...]  # debit and credit of the opening balance, the turnover and the closing balance
    has_other_figures: bool  # quantities, currency or tax accounting


Printed = list[Statement] | Act | TrialBalance


def sum_in(cell: Any, row: int, mark: str | None = None) -> int:
    try:
        return scaled(cell, 2, mark)
    except BadCell as bad:
        raise Problem(ReconcileProblem.BAD_CELL, row=row, value=text(cell), fault=bad.code) from bad


def day_in(cell: Any, row: int, month_first: bool | None = None) -> date:
    try:
        return moment(cell, month_first).date()
    except BadCell as bad:
        raise Problem(ReconcileProblem.BAD_CELL, row=row, value=text(cell), fault=bad.code) from bad


def must_agree(row: int, printed: int, counted: int) -> None:
    if printed != counted:
        roubles = {"printed": Decimal(printed).scaleb(-2), "counted": Decimal(counted).scaleb(-2)}
        raise Problem(ReconcileProblem.ROW_DISAGREES, row=row, **roubles)
