"""A term's facts as statements. Each depends only on its arguments, so it is built once and given its days and ids."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import CTE, Integer, Select, func, literal, literal_column, select, type_coerce, union_all

from executors.figures import steps
from executors.figures.facts import Facts, Sql, column_of, condition, facts_of
from executors.figures.frame import Shape
from executors.figures.reads import Source
from executors.figures.terms import Term
from normalizer.contracts import TIME, Dimension


def first_row(term: Term, shape: Shape, rows: Source, needed: Collection[str]) -> Select[Any] | None:
    facts = facts_of(term, rows, shape, needed)
    return None if facts is None else _kept(facts, shape, literal(1)).limit(1)


def grouped(
    term: Term, shape: Shape, rows: Source, needed: Collection[str], dimensions: Sequence[str], width: int
) -> Select[Any] | None:
    """The first `width` fields of a tally, then the dimensions."""
    facts = facts_of(term, rows, shape, needed)
    if facts is None:
        return None
    keys = [_plain(facts, shape, each).label(f"key_{index}") for index, each in enumerate(dimensions)]
    figures: list[Sql] = [func.sum(each) * term.sign for each in (facts.amount, facts.quantity)[:width]]
    if width > len(figures):
        figures += _first_and_last(*_days(facts, shape))
    return _kept(facts, shape, *figures, *keys).group_by(*(literal_column(key.name) for key in keys))


def by_entry(
    parts: Sequence[tuple[Term, Source]], shape: Shape, needed: Collection[str], dimension: str, is_dated: bool
) -> CTE | None:
    """All the parts added up by a dimension whose values are ids: id, amount, and if dated, first and last.

    Entries that sum to zero are left out. Each part has parameters of its own for its days.
    """
    selects = []
    for number, (term, rows) in enumerate(parts):
        if facts := facts_of(term, rows, shape, needed, number):
            # SQLite sorts faster by a key that is never NULL, and no id is 0.
            columns: list[Sql] = [func.coalesce(column_of(facts, shape, dimension), 0), facts.amount * term.sign]
            columns += _days(facts, shape) if is_dated else ()
            selects.append(_kept(facts, shape, *(each.label(f"field_{at}") for at, each in enumerate(columns))))
    if not selects:
        return None
    id_, amount, *days = union_all(*selects).subquery().c
    sums = select(
        func.nullif(id_, 0).label("id"), func.sum(amount).label("amount"), *(_first_and_last(*days) if days else ())
    )
    return sums.group_by(id_).having(func.sum(amount) != 0).cte()


def _days(facts: Facts, shape: Shape) -> tuple[Sql, Sql]:
    first = _plain(facts, shape, Dimension.DAY)
    return first, type_coerce(facts.source.c.get("last_day", first), Integer)


def _first_and_last(first: Sql, last: Sql) -> list[Sql]:
    return [func.coalesce(func.min(first), 0).label("first_day"), func.coalesce(func.max(last), 0).label("last_day")]


def _kept(facts: Facts, shape: Shape, *columns: Sql) -> Select[Any]:
    kept = [condition(_plain(facts, shape, keep.dimension), keep) for keep in shape.keeps]
    ours = column_of(facts, shape, Dimension.ORGANIZATION).in_(shape.organizations)
    return select(*columns).select_from(facts.source).where(*facts.where, ours, *kept)


def _plain(facts: Facts, shape: Shape, dimension: str) -> Sql:
    if dimension not in TIME:
        return column_of(facts, shape, dimension)
    day = facts.column(Dimension.DAY)
    number = literal(0) if day is None else type_coerce(day, Integer)
    return number // 100 * 100 if dimension in steps.MONTHS_IN else number
