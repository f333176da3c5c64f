"""Questions about thousands of customers, items or documents, settled in SQL so that only the answer is fetched.

Each function takes the entries as `statements.by_entry` adds them up, and is for `compile.ask_of_entries`.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import CTE, BigInteger, Integer, Select, bindparam, case, func, or_, select

from executors.figures.facts import COMPARE
from normalizer.contracts import Order


def leading(entries: CTE, order: Order | None) -> Select[Any]:
    """Every entry that ranks with or before the positive one at `place`, and the sum that has no entry.

    With each come `entries`, the count of all that have an id, and `whole`, the sum of everything.
    """

    def rank(row: Any) -> Any:
        if order in (Order.LATEST, Order.EARLIEST):
            return row.last_day if order is Order.LATEST else -row.first_day
        return -row.amount if order is Order.SMALLEST else row.amount

    row, other = entries.c, entries.alias().c
    ranked = select(rank(other)).where(other.id.is_not(None), other.amount > 0).order_by(rank(other).desc())
    last = ranked.limit(1).offset(bindparam("place", type_=Integer)).scalar_subquery()
    count, whole = (select(each).scalar_subquery() for each in (func.count(other.id), func.sum(other.amount)))
    leads = or_(row.id.is_(None), rank(row) >= func.coalesce(last, rank(row)))
    return select(entries, count.label("entries"), whole.label("whole")).where(leads)


def counted(entries: CTE) -> Select[*tuple[Any, ...]]:
    """One row: how many `entries` have an id, how many of them are `positive`, their sum, and the `whole` sum."""
    row = entries.c
    return select(
        func.count(row.id).label("entries"),
        func.count(case((row.amount > 0, row.id))).label("positive"),
        func.sum(case((row.id.is_not(None), row.amount), else_=0)).label("amount"),
        func.sum(row.amount).label("whole"),
    )


def passing(entries: CTE, comparisons: Sequence[str], unsigned: bool) -> Select[Any]:
    """The ids whose sums pass each comparison with `bound_0`, `bound_1` and so on, in thousandths of a rouble."""
    row = entries.c
    size = (func.abs(row.amount, type_=BigInteger) if unsigned else row.amount) * 10
    tests = (COMPARE[each](size, bindparam(f"bound_{at}", type_=BigInteger)) for at, each in enumerate(comparisons))
    return select(row.id).where(row.id.is_not(None), *tests)
