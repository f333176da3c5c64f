"""Postings whose required analytics are empty."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, and_, or_, select, union

from executors.checks.books import Books
from executors.checks.citing import postings_where
from executors.checks.findings import repeated_finding
from executors.checks.rule import EITHER_ROLE, Trait, rule
from executors.contracts.findings import Finding, Severity
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.scope import knows
from executors.store.accounts import within
from executors.store.records import Detail, Kind
from executors.values import roubles
from normalizer.contracts import Check

REQUIRED_SUBCONTO = {
    "10": ("item", "warehouse"),
    "19": ("counterparty",),
    "20": ("item_group", "article"),
    "41": ("item", "warehouse"),
    "60": ("counterparty", "contract"),
    "62": ("counterparty", "contract"),
    "71": ("person",),
    "76": ("counterparty", "contract"),
    "90.01": ("item", "item_group"),
    "91": ("article",),
}
_MAY_BE_EMPTY = ("19.09", "62.Р", "91.09")  # a retail return has no counterparty
_CLOSED_MONTHLY = ("20", "90", "91")
_REFORMATION = ("90.09", "91.09")


@rule(Check.EMPTY_SUBCONTO, tuple(REQUIRED_SUBCONTO), roles=EITHER_ROLE, traits=[Trait.OF_EVENTS])
def empty_subconto(books: Books) -> Iterator[Finding]:
    """A posting leaves a required subconto empty.

    Exceptions: An analytic that is not kept; opening balances; reformation; an empty key back at zero.
    Severity: medium; low for small sums
    Fix: Fill it in the document.
    Settings: residue_roubles
    """
    # One finding for each account and kind of subconto.
    reader, posting = books.reader, books.reader.postings.c
    catalogs = select(reader.entities.c.id).where(reader.entities.c.kind != Kind.ORGANIZATION).limit(1)
    if not knows(reader, books.scope, Detail.DOCUMENTS) and reader.scalar(catalogs) is None:
        raise Problem(CheckProblem.NO_SUBCONTO)
    exempt = reader.chart.codes("000", *_REFORMATION)
    counted = [posting.day >= books.first_day, posting.dt_account.not_in(exempt), posting.kt_account.not_in(exempt)]
    for organization, account, kind in _empty_places(books):
        own = [(posting[side + "account"] == account, posting[side + kind]) for side in ("dt_", "kt_")]
        filled = or_(*(and_(is_own, value.is_not(None)) for is_own, value in own))
        if not reader.rows(select(posting.id).where(filled).limit(1)):
            continue
        sides = [
            postings_where(books, organization, account, is_own, value.is_(None), *counted) for is_own, value in own
        ]
        # The same money passes through the debit and the credit, so the larger side stands for both.
        larger = max(sides, key=lambda side: abs(side.total))
        if larger.total and larger.cited:
            severity = Severity.MEDIUM if roubles(abs(larger.total)) > books.limits.residue_roubles else Severity.LOW
            yield repeated_finding(Check.EMPTY_SUBCONTO, severity, organization, [account], larger, kind)


def _empty_places(books: Books) -> list[tuple[int, str, str]]:
    """Organisation, account and the first empty kind. Balances tell it, except on accounts that the close empties."""
    reader, posting = books.reader, books.reader.postings.c
    required = {
        code: [kind for kind in kinds if kind in reader.chart.accounts[code].subconto]
        for parent, kinds in REQUIRED_SUBCONTO.items()
        for code in reader.chart.codes(parent, without=_MAY_BE_EMPTY)
    }
    exempt = reader.chart.codes("000", *_REFORMATION)
    selects = []
    for kinds in dict.fromkeys(REQUIRED_SUBCONTO.values()):
        codes = reader.chart.codes(*(parent for parent, own in REQUIRED_SUBCONTO.items() if own == kinds))
        if not (codes := [code for code in codes if required.get(code)]):
            continue
        if not within(codes[0], *_CLOSED_MONTHLY):
            keys = reader.balances(codes, books.day, kinds, partial(_lacking, kinds)).c
            selects.append(select(keys.organization, keys.account, *_which_empty(keys[kind] for kind in kinds)))
            continue
        for side, other in (("dt_", "kt_"), ("kt_", "dt_")):
            values = [posting[side + kind] for kind in kinds]
            selects.append(
                select(posting.organization, posting[side + "account"], *_which_empty(values))
                .where(posting[side + "account"].in_(codes), posting.day.between(books.first_day, books.day))
                .where(or_(*(value.is_(None) for value in values)), posting[other + "account"].not_in(exempt))
            )
    places = set()
    for organization, account, *empty in map(tuple, reader.rows(union(*selects))) if selects else ():
        kinds = next(own for parent, own in REQUIRED_SUBCONTO.items() if within(account, parent))
        lacking = [kind for kind, is_empty in zip(kinds, empty, strict=False) if is_empty and kind in required[account]]
        if lacking and organization in books.scope.organizations:
            places.add((organization, account, lacking[0]))
    return sorted(places)


def _lacking(kinds: tuple[str, ...], column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
    return [or_(*(column(kind).is_(None) for kind in kinds))]


def _which_empty(values: Iterable[ColumnElement[Any]]) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    """Of the first and the last kind, since an account requires at most two."""
    empty = [value.is_(None) for value in values]
    return empty[0], empty[-1]
