"""Formulas into SQL. The database does the sums; Python only adds up the terms' groups."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Integer, Select, func, literal, select, type_coerce

from executors.figures import steps
from executors.figures.facts import BY_DAY_AND_FIRM, QUANTITY, Facts, Sql, column_of, condition, facts_of
from executors.figures.frame import Frame
from executors.figures.terms import Term, Terms, Trade, minus
from executors.store.schema import day_number
from normalizer.contracts import TIME, Dimension

Key = tuple[Any, ...]
"""A row's values of the grouped dimensions. A unit of time is its position among the frame's periods."""


@dataclass(slots=True)
class Tally:
    amount: int = 0
    quantity: int = 0
    first: int = 0  # days as yyyymmdd; 0 where rows have none
    last: int = 0
    units: frozenset[Any] = frozenset()  # those that the quantity is counted in
    members: frozenset[Any] = frozenset()  # what a count counts


def merged(tallies: Iterable[Tally]) -> Tally:
    parts = list(tallies)
    if len(parts) == 1:
        return parts[0]
    return Tally(
        sum(part.amount for part in parts),
        sum(part.quantity for part in parts),
        min((part.first for part in parts if part.first), default=0),
        max((part.last for part in parts), default=0),
        frozenset().union(*(part.units for part in parts)),
        frozenset().union(*(part.members for part in parts)),
    )


def regrouped(pairs: Iterable[tuple[Key, Tally]]) -> dict[Key, Tally]:
    groups: dict[Key, list[Tally]] = {}
    for key, tally in pairs:
        groups.setdefault(key, []).append(tally)
    return {key: merged(parts) for key, parts in groups.items()}


def sums(frame: Frame, terms: Terms, dimensions: Sequence[str] = (), quantities: bool = False) -> dict[Key, Tally]:
    """The terms added up by these dimensions. A key is there if any row underlies it, even if it sums to zero."""
    needed = _needed(frame, dimensions) | ({QUANTITY} if quantities else set())
    return regrouped(
        pair for term in _cheapest(terms, frame, needed) for pair in _groups(frame, term, dimensions, needed)
    )


def total(frame: Frame, terms: Terms) -> int:
    return merged(sums(frame, terms).values()).amount


def has_rows(frame: Frame, terms: Terms) -> bool:
    """Stops at the first row, so it is cheap whenever the answer is yes."""
    needed = _needed(frame, ())
    found = (facts_of(term, frame, needed) for term in _cheapest(terms, frame, needed))
    return any(frame.reader.rows(_kept(facts, frame, literal(1)).limit(1)) for facts in found if facts)


def _needed(frame: Frame, dimensions: Sequence[str]) -> set[str]:
    return {Dimension.DAY if each in TIME else each for each in dimensions} | frame.filtered_by


def _cheapest(terms: Terms, frame: Frame, needed: Collection[str]) -> Iterator[Term]:
    for term in terms:
        if isinstance(term, Trade) and term.ledger and BY_DAY_AND_FIRM.issuperset(needed):
            pairs = term.ledger_with_vat if frame.with_vat else term.ledger
            yield from pairs if term.sign > 0 else minus(*pairs)
        else:
            yield term


def _kept(facts: Facts, frame: Frame, *columns: Sql) -> Select[Any]:
    kept = [condition(_plain(facts, frame, keep.dimension), keep) for keep in frame.keeps]
    ours = column_of(facts, frame, Dimension.ORGANIZATION).in_(frame.organizations)
    return select(*columns).select_from(facts.source).where(*facts.where, ours, *kept)


def _plain(facts: Facts, frame: Frame, dimension: str) -> Sql:
    if dimension not in TIME:
        return column_of(facts, frame, dimension)
    day = facts.column(Dimension.DAY)
    number = literal(0) if day is None else type_coerce(day, Integer)
    return number // 100 * 100 if dimension in steps.MONTHS_IN else number


def _groups(frame: Frame, term: Term, dimensions: Sequence[str], needed: set[str]) -> Iterator[tuple[Key, Tally]]:
    facts = facts_of(term, frame, needed)
    if facts is None:
        return
    keys = [_plain(facts, frame, each).label(f"key_{index}") for index, each in enumerate(dimensions)]
    day = _plain(facts, frame, Dimension.DAY).label("day")
    row = _kept(facts, frame, facts.amount.label("amount"), facts.quantity.label("quantity"), day, *keys).subquery().c
    group = [row[key.name] for key in keys]
    statement = select(func.sum(row.amount), func.sum(row.quantity), func.min(row.day), func.max(row.day), *group)
    ends = {
        index: [day_number(period.end) for period in frame.cut_into(Dimension(each))]
        for index, each in enumerate(dimensions)
        if each in TIME
    }
    rows: Sequence[Sequence[Any]] = frame.reader.rows(statement.group_by(*group))
    for amount, quantity, first, last, *key in rows:
        if amount is None:
            continue
        for index, days in ends.items():
            key[index] = bisect_left(days, key[index])
        yield tuple(key), Tally(int(amount) * term.sign, int(quantity) * term.sign, first or 0, last or 0)
