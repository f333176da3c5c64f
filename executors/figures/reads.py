"""Where a term is read from: the smallest table that has all the columns needed, for as many days as it can serve."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from executors.figures.classes import CLASSES
from executors.figures.frame import Frame, Keep, Shape
from executors.figures.measures import FORMULAS
from executors.figures.terms import ANY, Balance, Pair, Term, Terms, Trade, minus
from executors.store import schema
from executors.store.accounts import CASH_AND_BANK, within
from executors.store.calendar import whole_months
from executors.store.open_items import Matching
from executors.store.rollups import CUT_KEEPS, MONTHLY_CUTS, Cut
from normalizer.contracts import Dimension, Measure

D = Dimension
QUANTITY = "quantity"
"""Among the needed columns, says that quantities are wanted, which sums of postings do not keep."""

BARE_SUMS = "bare sums"
"""Among the needed columns, says that no days are wanted, nor whether any row underlies a zero."""

CATALOG_FIELDS: dict[str, tuple[str, str]] = {
    D.PARTY_FORM: (D.COUNTERPARTY, "form"),
    D.UNIT: (D.ITEM, "unit"),
    D.ITEM_GROUP: (D.ITEM, "item_group"),
}
"""Dimensions that are a field of another dimension's catalog entry, unless the rows have their own."""

_BY_TIME_AND_FIRM = frozenset({D.ORGANIZATION, D.DAY, D.MONTH, BARE_SUMS})
_BY_ACCOUNTS = {D.ORGANIZATION, D.MONTH, D.ACCOUNT, D.CORR_ACCOUNT, D.PURPOSE, *CLASSES, BARE_SUMS}
_IN_SIDE_SUMS = {BARE_SUMS, D.ORGANIZATION, D.ACCOUNT, D.PARTY_FORM, *schema.SIDE_SUM_SUBCONTO}
_IN_TURNOVERS = {*_BY_ACCOUNTS, D.DAY, *schema.TURNOVER_SUBCONTO}
_IN_PAYMENT_SUMS = {*_BY_ACCOUNTS, D.PARTY_FORM, *schema.PAYMENT_SUBCONTO}
_IN_CUT = {
    cut: {*kept, D.MONTH, D.ITEM_KIND, QUANTITY, BARE_SUMS}
    | {name for name in (D.PARTY_FORM, D.UNIT) if CATALOG_FIELDS[name][0] in kept}
    | (set() if cut in MONTHLY_CUTS else {D.DAY})
    for cut, kept in CUT_KEEPS.items()
}
_INDEXED = (D.COUNTERPARTY, D.ITEM, D.DOCUMENT)
_OF_OPEN_ITEMS = {D.DOCUMENT, D.AGE, "due", "due_source", "by_fifo"}


class Rows(Enum):
    OWN = auto()  # postings, trade lines, balances or invoices, as the term is
    POSTED_DAYS = auto()  # postings, of only the days on which the turnovers have the term
    LOOKED_UP = auto()  # masked postings, which no index serves, found by way of the stored ones
    TURNOVERS = auto()
    PAYMENT_SUMS = auto()
    SIDE_SUMS = auto()
    UNSUMMED = auto()  # postings of the accounts that SIDE_SUMS leaves out
    OPEN_ITEMS = auto()


Source = Rows | Cut | Matching
"""Before open items are read, the matching that they need takes the place of OPEN_ITEMS."""


class Read(NamedTuple):
    term: Term
    rows: Source
    first: date
    last: date


def reads(terms: Terms, frame: Frame, needed: Collection[str]) -> Iterator[Read]:
    """Together they hold each row of the terms once. `needed` has DAY or MONTH for any unit of time."""
    for term in _in_one_pass(terms) if BARE_SUMS in needed and not frame.with_vat else terms:
        if isinstance(term, Trade) and term.ledger and _BY_TIME_AND_FIRM.issuperset(needed):
            pairs = term.ledger_with_vat if frame.with_vat else term.ledger
            yield from reads(pairs if term.sign > 0 else minus(*pairs), frame, needed)
            continue
        own = term
        if isinstance(term, Trade) and term.value == "amount" and frame.with_vat:
            own = replace(term, value="gross")
        read = Read(own, _smallest(term, frame, needed), frame.first, frame.last)
        if read.rows in (Rows.PAYMENT_SUMS, Rows.SIDE_SUMS, *MONTHLY_CUTS):
            daily = read._replace(rows=_smallest(term, frame, {*needed, D.DAY}))
            yield from _with_ragged_ends(read, daily, frame)
        else:
            yield read


def _in_one_pass(terms: Terms) -> Terms:
    """Revenue and its cost lie in the same rows."""
    return (Trade(True, "profit"),) if terms == FORMULAS[Measure.GROSS_PROFIT].terms else terms


def is_paired(term: Pair, keeps: Collection[Keep]) -> bool:
    """Whether only some accounts may stand on the other side."""
    return term.other != ANY or any(keep.dimension == D.CORR_ACCOUNT and not keep.exclude for keep in keeps)


def indexed_keep(shape: Shape) -> Keep | None:
    """A filter whose few postings an index finds."""
    return next((keep for keep in shape.keeps if keep.dimension in _INDEXED and keep.lists_few), None)


def _smallest(term: Term, frame: Frame, needed: Collection[str]) -> Source:
    match term:
        case Trade():
            return next((cut for cut, kept in _IN_CUT.items() if kept.issuperset(needed)), Rows.OWN)
        case Balance() if term.overdue or frame.day_limits or _OF_OPEN_ITEMS.intersection(needed):
            return Rows.OPEN_ITEMS
        case Pair(taken_back=False) if _IN_TURNOVERS.issuperset(needed):
            return Rows.TURNOVERS
        case Pair(taken_back=False) if _IN_PAYMENT_SUMS.issuperset(needed) and _moves_money(term, frame):
            return Rows.PAYMENT_SUMS
        case Pair() if indexed_keep(frame.shape):
            return Rows.OWN if frame.reader.access.payroll else Rows.LOOKED_UP
        case Pair() if is_paired(term, frame.keeps):
            return Rows.POSTED_DAYS
        case Pair() if term == Pair(term.side, term.own) and BARE_SUMS in needed and _IN_SIDE_SUMS.issuperset(needed):
            return Rows.SIDE_SUMS
    return Rows.OWN


def _moves_money(term: Pair, frame: Frame) -> bool:
    sides = [frame.codes(term.own, D.ACCOUNT)]
    if is_paired(term, frame.keeps):
        sides.append(frame.codes(term.other, D.CORR_ACCOUNT))
    return any(all(within(code, *CASH_AND_BANK) for code in codes) for codes in sides)


def _with_ragged_ends(read: Read, daily: Read, frame: Frame) -> Iterator[Read]:
    months, ragged = whole_months(frame.reader, read.first, read.last)
    if months:
        yield read._replace(first=months[0], last=months[1])
        if read.rows is Rows.SIDE_SUMS:
            yield Read(read.term, Rows.UNSUMMED, *months)
    yield from (daily._replace(first=first, last=last) for first, last in ragged)
