"""Formulas into SQL. The database does the sums; Python only adds up the terms' groups.

Building a statement takes longer than running it, so each is built once for its shape and given its days and ids.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Select

from executors.figures import steps
from executors.figures.facts import matching_of
from executors.figures.frame import Frame
from executors.figures.reads import BARE_SUMS, QUANTITY, Read, Rows, reads
from executors.figures.statements import by_entry, first_row, grouped
from executors.figures.terms import Accounts, Balance, Terms
from executors.store.open_items import Matching
from executors.store.schema import day_number
from normalizer.contracts import TIME, Dimension

Key = tuple[Any, ...]
"""A row's values of the grouped dimensions. A unit of time is its position among the frame's periods."""


class Tally(NamedTuple):
    amount: int = 0
    quantity: int = 0
    first: int = 0  # days as yyyymmdd; 0 where rows have none
    last: int = 0
    units: frozenset[Any] = frozenset()  # those that the quantity is counted in
    members: Collection[Any] = frozenset()  # what a count counts


def merged(tallies: Iterable[Tally]) -> Tally:
    parts = list(tallies)
    if len(parts) < 2:
        return parts[0] if parts else Tally()
    amounts, quantities, firsts, lasts, units, members = zip(*parts, strict=True)
    first = min(filter(None, firsts), default=0)
    return Tally(sum(amounts), sum(quantities), first, max(lasts), _union(units), _union(members))


def _union(sets: Iterable[Collection[Any]]) -> frozenset[Any]:
    return frozenset().union(*filter(None, sets))


def regrouped(pairs: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    groups: dict[Key, list[Tally]] = {}
    for key, tally in pairs:
        groups.setdefault(key, []).append(tally)
    return {key: merged(parts) for key, parts in groups.items()}


def sums(frame: Frame, terms: Terms, dimensions: Sequence[str] = (), quantities: bool = False) -> dict[Key, Tally]:
    """The terms added up by these dimensions. A key is there if any row underlies it, even if it sums to zero."""
    if not dimensions and not quantities and (shared := _from_shared_reading(frame, terms)) is not None:
        return regrouped(((), tally) for tally in shared)
    if list(dimensions) == [Dimension.COUNTERPARTY] and not quantities and (term := plain_overdue(frame, terms)):
        late = ((key[-1], tally) for key, tally in open_debt(term, frame).items() if key[-1] is not None)
        return regrouped(((party or None,), tally) for party, tally in late)
    ends = {
        index: [day_number(period.end) for period in frame.cut_into(Dimension(each))]
        for index, each in enumerate(dimensions)
        if each in TIME
    }
    # Sorting is most of a breakdown's time, so no column is read that is not wanted.
    width = 4 if frame.is_dated else 2 if quantities else 1
    found: dict[Key, Tally] = {}
    for row in _groups(frame, terms, dimensions, width, quantities):
        if row[0] is None:
            continue
        key, tally = row[width:], Tally(*row[:width])
        if ends:
            key = tuple(bisect_left(ends[at], each) if at in ends else each for at, each in enumerate(key))
        found[key] = _plus(found[key], tally) if key in found else tally
    return found


def ask_of_entries(
    frame: Frame, terms: Terms, dimension: str, question: Callable[..., Select[Any]], *how: Hashable, **values: Any
) -> Sequence[Any]:
    """The rows of `question(the terms added up by the dimension, *how)`. `values` are for its own parameters."""
    needed = frozenset({dimension, *frame.filtered_by, *([] if frame.is_dated else [BARE_SUMS])})
    parts = list(_reads(terms, frame, needed))
    arguments = (tuple((read.term, read.rows) for read in parts), frame.shape, needed, dimension, frame.is_dated)

    def build() -> Select[Any] | None:
        return None if (entries := by_entry(*arguments)) is None else question(entries, *how)

    statement = frame.reader.remembered((question, *how, *arguments), build)
    for number, read in enumerate(parts):
        values |= {f"first_{number}": read.first, f"last_{number}": read.last}
    return () if statement is None else frame.reader.rows(statement, **_values(frame), **values)


def _from_shared_reading(frame: Frame, terms: Terms) -> list[Tally] | None:
    """Totals that take long to read, and whose notices or side figures need the same rows in another cut."""
    if overdue := plain_overdue(frame, terms):
        return [tally for key, tally in open_debt(overdue, frame).items() if key[-1] is not None]
    match terms:
        case (Balance(accounts=Accounts(parents=())) as term,):
            sides = sums(frame, (replace(term, sign=1, expanded=False),), ["side"])
            kept = [tally for (side,), tally in sides.items() if side == term.sign or not term.expanded]
            return [Tally(tally.amount * term.sign) for tally in kept]
    return None


def _groups(
    frame: Frame, terms: Terms, dimensions: Sequence[str], width: int, quantities: bool = False
) -> Iterator[Any]:
    stored = tuple(map(_stored, dimensions))
    needed = frozenset({*stored, *frame.filtered_by, *[QUANTITY] * quantities})
    return chain.from_iterable(
        _fetched(frame, read, grouped, read.rows, needed, stored, width) for read in _reads(terms, frame, needed)
    )


def _plus(held: Tally, more: Tally) -> Tally:
    """`merged` of two rows of SQL, at a fraction of its cost."""
    first = min(held.first, more.first) or held.first or more.first
    return Tally(held.amount + more.amount, held.quantity + more.quantity, first, max(held.last, more.last))


def total(frame: Frame, terms: Terms) -> int:
    return merged(sums(frame, terms).values()).amount


def has_rows(frame: Frame, terms: Terms) -> bool:
    """Stops at the first row, so it is cheap whenever the answer is yes."""
    needed = frozenset(frame.filtered_by)
    return any(_fetched(frame, read, first_row, read.rows, needed) for read in _reads(terms, frame, needed))


def plain_overdue(frame: Frame, terms: Terms) -> Balance | None:
    """The term, if it is an overdue debt that `open_debt` tells, whole and by counterparty."""
    match terms:
        case (Balance(overdue=True) as term,) if not frame.day_limits:
            return term
    return None


def open_debt(term: Balance, frame: Frame) -> dict[Key, Tally]:
    """All the term's open items by: the due date's source, how they were matched, document kind, and who is late.

    The last is None for what is not overdue, and 0 where the late counterparty is not known.
    """
    whole = replace(term, overdue=False)
    return sums(replace(frame, day_limits=()), (whole,), ["due_source", "by_fifo", "kind", "late_party"])


def _stored(dimension: str) -> str:
    """Rows are grouped by day or by month, and those into longer units afterwards."""
    return Dimension.MONTH if dimension in steps.MONTHS_IN else Dimension.DAY if dimension in TIME else dimension


def _reads(terms: Terms, frame: Frame, needed: Collection[str]) -> Iterator[Read]:
    for read in reads(terms, frame, needed):
        if read.rows is Rows.OPEN_ITEMS:
            assert isinstance(read.term, Balance)
            ((level,),) = _fetched(frame, read._replace(term=replace(read.term, overdue=False)), matching_of)
            yield read._replace(rows=Matching(level))
        else:
            yield read


def _fetched(frame: Frame, read: Read, build: Callable[..., Select[Any] | None], *how: Any) -> Sequence[Any]:
    """The rows of `build(term, shape, *how)`. One answer runs no statement twice with the same values."""
    arguments = (read.term, frame.shape, *how)
    statement = frame.reader.remembered((build, *arguments), lambda: build(*arguments))
    if statement is None:
        return ()
    key = (statement, read.first, read.last, frame.report_day, frame.keeps)
    if key not in frame.memo:
        frame.memo[key] = frame.reader.rows(statement, first_0=read.first, last_0=read.last, **_values(frame))
    rows: Sequence[Any] = frame.memo[key]
    return rows


def _values(frame: Frame) -> dict[str, Any]:
    return {
        "as_of": frame.last,
        "today": frame.options.today,
        "report_ordinal": frame.report_day.toordinal(),
        **frame.ids,
    }
