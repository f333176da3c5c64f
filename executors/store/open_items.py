"""Open items: a contract's balance split among the documents that it came from, each with its date and due date.

The items of a contract add up to its balance. Where the books name the settlement document, that is believed. What
they leave unmatched (a payment with no document, or more than a document's debt) pays the oldest items first.
"""

from collections.abc import Callable, Collection
from datetime import date
from enum import Enum, StrEnum
from typing import Any

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Integer,
    Select,
    Subquery,
    and_,
    case,
    func,
    literal,
    literal_column,
    select,
    type_coerce,
    union_all,
)

from executors.store.reader import Reader, When
from executors.store.sides import Narrow

KEY = ("organization", "account", "counterparty", "contract")
_SUBCONTO = ("counterparty", "contract", "settlement")


class DueSource(StrEnum):
    DOCUMENT = "document"
    CONTRACT = "contract"
    DEFAULT = "default"


class Matching(Enum):
    """How much of it the balances at hand leave to us. Each level takes a longer statement."""

    NONE = 0  # each balance is an item as it stands
    EXCESS = 1  # something is paid that no document owes
    UNNAMED = 2  # something is owed under no document, so postings have to be read


def open_items(
    reader: Reader,
    codes: Collection[str],
    day: date,
    sign: int,
    default_days: int | None = None,
    narrow: Narrow = lambda column: (),
) -> Subquery:
    """The debit (`sign` 1) or credit (-1) balances of these accounts at the end of `day`, item by item.

    Columns: those of KEY; `document` and its `kind`; `amount`, always positive; `day`; `opened` and `due`, which count
    days as `date.toordinal` does; `due_source`; `by_fifo`, 1 where matching was our own. With no term, `due` is NULL.
    `narrow` may use the columns of KEY.
    """
    matching = Matching(reader.scalar(matching_needed(reader, codes, day, sign, narrow)))
    return split_balances(reader, codes, day, sign, default_days, narrow, matching)


def matching_needed(reader: Reader, codes: Collection[str], day: When, sign: int, narrow: Narrow) -> Select[Any]:
    """Gives the value of a `Matching` that is enough for these balances."""
    odd = reader.balances(codes, day, _SUBCONTO, lambda column: (*narrow(column), _is_unmatched(column, sign))).c
    level = case((odd.amount * sign > 0, Matching.UNNAMED.value), else_=Matching.EXCESS.value)
    return select(func.coalesce(func.max(level), Matching.NONE.value))


def _is_unmatched(column: Callable[[str], ColumnElement[Any]], sign: int) -> ColumnElement[bool]:
    return (column("amount") * sign < 0) | column("settlement").is_(None)


def split_balances(
    reader: Reader,
    codes: Collection[str],
    day: When,
    sign: int,
    default_days: int | None,
    narrow: Narrow,
    matching: Matching,
) -> Subquery:
    """`open_items` for a caller that keeps the statement, and so runs `matching_needed` itself."""
    # Each stage is a CTE: nested as subqueries, they would be deeper than SQLite's parser goes.
    held = select(reader.balances(codes, day, _SUBCONTO, narrow)).cte().c
    own, contract = held.amount * sign, [held[name] for name in KEY]
    as_posted = select(*contract, held.settlement, own.label("amount"))
    plain = as_posted.add_columns(own.label("balance"), literal(0).label("by_fifo"))
    if matching is Matching.NONE:
        return _with_due_dates(reader, _named_items(reader, plain.subquery(), sign).cte(), default_days)
    # Only the counterparties that have something unmatched go the long way.
    party, unmatched = func.coalesce(held.counterparty, 0), _is_unmatched(held.__getitem__, sign)
    is_tangled = party.in_(select(party).where(unmatched).correlate(None))
    balances = as_posted.add_columns(
        func.sum(own).over(partition_by=contract).label("balance"),
        func.max(case((unmatched, 1), else_=0)).over(partition_by=contract).label("by_fifo"),
    )
    tangled = balances.where(is_tangled).cte()
    candidates = [_named_items(reader, tangled, sign)]
    if matching is Matching.UNNAMED:
        candidates.append(_unnamed_items(reader, tangled, codes, day, sign))
    matched = select(_newest(union_all(*candidates).cte(), "balance"))
    items = union_all(matched, _named_items(reader, plain.where(~is_tangled).subquery(), sign))
    return _with_due_dates(reader, items.cte(), default_days)


def _named_items(reader: Reader, balances: FromClause, sign: int) -> Select[Any]:
    documents, posting, held = reader.documents, reader.postings.c, balances.c
    prefix = "dt_" if sign > 0 else "kt_"
    # A document of a type that 1C does not publish has no date of its own.
    first_posted = select(func.min(posting.day)).where(
        posting[prefix + "counterparty"] == held.counterparty, posting[prefix + "settlement"] == held.settlement
    )
    day = func.coalesce(documents.c.day, first_posted.scalar_subquery())
    return (
        select(*(held[name] for name in KEY), held.settlement.label("document"), day.label("day"), held.amount)
        .add_columns(held.balance, held.by_fifo, *_told_by(documents))
        .select_from(balances.outerjoin(documents, documents.c.id == held.settlement))
        .where(held.settlement.is_not(None), held.amount > 0, held.balance > 0)
    )


def _told_by(documents: FromClause) -> tuple[ColumnElement[Any], ...]:
    return documents.c.kind, type_coerce(documents.c.due_day, Integer).label("own_due")


def _unnamed_items(reader: Reader, balances: FromClause, codes: Collection[str], day: When, sign: int) -> Select[Any]:
    """A balance that names no document is made of the latest postings that raised it."""
    posting, held = reader.postings.c, balances.c
    not_kept = [code for code in codes if "settlement" in reader.chart.accounts[code].turnover_only]
    raised = union_all(
        *(
            select(posting.organization, *(posting[prefix + name].label(name) for name in KEY[1:]))
            .add_columns(posting.document, posting.day, (posting.amount * way).label("amount"))
            .where(posting[prefix + "account"].in_(codes), posting.day <= day, posting.amount * way > 0)
            .where(posting[prefix + "settlement"].is_(None) | posting[prefix + "account"].in_(not_kept))
            for prefix, way in (("dt_", sign), ("kt_", -sign))
        )
    ).subquery()
    same_contract = and_(
        *(raised.c[name] == held[name] for name in KEY[:2]),
        *(func.coalesce(raised.c[name], 0) == func.coalesce(held[name], 0) for name in KEY[2:]),
    )
    key = [*(held[name] for name in KEY), raised.c.document, raised.c.day]
    of_contract = held.balance, held.by_fifo, held.amount.label("unnamed")
    pool = (
        select(*key, func.sum(raised.c.amount).label("amount"), *of_contract)
        .select_from(balances.join(raised, same_contract))
        .where(held.settlement.is_(None), held.amount > 0, held.balance > 0)
        .group_by(*key, held.balance, held.by_fifo, held.amount)
    )
    items, documents = _newest(pool.cte(), "unnamed"), reader.documents
    *own, _unnamed = items.c
    return select(*own, *_told_by(documents)).outerjoin_from(items, documents, documents.c.id == items.c.document)


def _newest(items: FromClause, limit: str) -> FromClause:
    """Each contract's newest items, as many as make up the column `limit`; the oldest of them may be cut."""
    item = items.c
    order = [item.day.desc().nulls_last(), item.document.desc().nulls_last()]
    running = func.sum(item.amount).over(partition_by=[item[name] for name in KEY], order_by=order, rows=(None, 0))
    ranked = select(items, (item[limit] - running + item.amount).label("room")).subquery().c
    amount = case((ranked.room < ranked.amount, ranked.room), else_=ranked.amount)
    columns = (amount.label("amount") if each is item.amount else ranked[each.name] for each in item)
    return select(*columns).where(ranked.room > 0).cte()


def _with_due_dates(reader: Reader, items: FromClause, default_days: int | None) -> Subquery:
    contracts = reader.entities
    with_terms = select(items, contracts.c.payment_days)
    dated = with_terms.outerjoin_from(items, contracts, contracts.c.id == items.c.contract).subquery().c
    term = func.coalesce(dated.payment_days, literal(default_days, Integer))
    source = case(
        (dated.own_due.is_not(None), DueSource.DOCUMENT.value),
        (dated.payment_days.is_not(None), DueSource.CONTRACT.value),
        (term.is_not(None), DueSource.DEFAULT.value),
    )
    return select(
        *(dated[name] for name in (*KEY, "document", "kind", "day", "amount", "by_fifo")),
        ordinal("day").label("opened"),
        case((dated.own_due.is_(None), ordinal("day") + term), else_=ordinal("own_due")).label("due"),
        source.label("due_source"),
    ).subquery()


def ordinal(column: str) -> ColumnElement[int]:
    """`date.toordinal` of a yyyymmdd column in integer arithmetic, which every database does alike.

    Years are counted from March, so that the leap day comes last.
    """
    year = f"(({column} - 300) / 10000)"
    month = f"({column} / 100 - {column} / 10000 * 100 + ({column} / 10000 - {year}) * 12 - 3)"
    day = f"({column} - {column} / 100 * 100)"
    leap_days = f"{year} / 4 - {year} / 100 + {year} / 400"
    return literal_column(f"({day} + (153 * {month} + 2) / 5 + 365 * {year} + {leap_days} - 306)", Integer)
