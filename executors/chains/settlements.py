"""What every chain reads: the settlement accounts, under the query's filters."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, Subquery, case, func, literal, or_, select, tuple_

from executors.checks.books import Books, open_books
from executors.checks.holdings import Key, purpose_of
from executors.checks.moves import TELLING, Telling, move_of
from executors.checks.trails import DocumentKey
from executors.contracts import Notice, Options, Scope
from executors.contracts.chains import Flow, Move
from executors.contracts.findings import Role
from executors.problems import Problem
from executors.store.accounts import SETTLEMENTS
from executors.store.lookups import among
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import roubles
from normalizer.contracts import Dimension, Instant, Query

_NOBODYS_DEBT = ("62.Р", "62.ОТ", "76.АВ", "76.ВА", "76.ОТ", "76.НА", "76.Н")  # retail transit and technical VAT


def settlement_codes(reader: Reader) -> list[str]:
    return reader.chart.codes(*SETTLEMENTS, without=_NOBODYS_DEBT)


def on_accounts(scope: Scope, accounts: Iterable[str] = SETTLEMENTS) -> Scope:
    return scope.model_copy(update={"accounts": list(accounts)})


def narrowed(reader: Reader, query: Query, organizations: Iterable[int]) -> Narrow:
    chosen = list(organizations)
    filters = [*query.filters_on(Dimension.COUNTERPARTY), *query.filters_on(Dimension.CONTRACT)]

    def narrow(column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
        conditions: list[ColumnElement[bool]] = [column("organization").in_(chosen)]
        for each in filters:
            own = column(each.dimension.value)
            if each.exclude:
                conditions.append(or_(own.not_in(each.ids), own.is_(None)))
            else:
                is_indexed = each.dimension is Dimension.COUNTERPARTY
                conditions.append(among(reader, own, each.ids) if is_indexed else own.in_(each.ids))
        return conditions

    return narrow


def latest_books(
    query: Query, reader: Reader, options: Options, organizations: list[int]
) -> tuple[Books, list[Notice]]:
    """The books today, or on the last day that these organisations' books have."""
    last_day = max(span.last_day for span in reader.spans if span.organization in organizations)
    try:
        return open_books(query.but(when=Instant(day=min(options.today, last_day))), reader, options)
    except Problem as problem:
        problem.params.pop("offers", None)  # they would put that day in place of the question's own period
        raise


def with_moves(reader: Reader, sides: Subquery, possible: Iterable[Telling] | None = None) -> Subquery:
    """`settlement_sides` with the column `move`, so that SQL can filter and group by it.

    Unless told what is `possible` among the rows, it reads them once to find out.
    """
    telling = [sides.c[name] for name in TELLING]
    kinds = defaultdict(list)
    for row in reader.rows(select(*telling).distinct()) if possible is None else possible:
        kinds[move_of(row)].append(tuple(row))
    branches = [(tuple_(*telling).in_(rows), move.value) for move, rows in kinds.items()]
    return select(sides, (case(*branches) if branches else literal(Move.OTHER.value)).label("move")).subquery()


def flows(reader: Reader, sides: Subquery, *where: ColumnElement[bool]) -> list[Flow]:
    key = [sides.c[name] for name in TELLING]
    sums: dict[tuple[Role | None, Move], int] = defaultdict(int)
    for row in reader.rows(select(*key, func.sum(sides.c.change).label("change")).where(*where).group_by(*key)):
        sums[purpose_of(row.account).role, move_of(row)] += int(row.change)
    return [
        Flow(role=role, move=move, change=roubles(sums[role, move]))
        for role, move in product((*Role, None), Move)
        if sums[role, move]
    ]


def places_of(reader: Reader, sides: Subquery, documents: Iterable[int]) -> dict[DocumentKey, int]:
    """Where these settlement documents stand, closed ones too, oldest first."""
    key = [sides.c[name] for name in (*Key._fields, "settlement")]
    sums = select(*key, func.sum(sides.c.change)).where(sides.c.settlement.in_(list(documents))).group_by(*key)
    rows = reader.rows(sums.order_by(func.min(sides.c.day), *key))
    return {(Key(*held), settlement): int(balance) for *held, settlement, balance in rows}


def due_day(ordinal: int | None) -> date | None:
    """Of an open item."""
    return None if ordinal is None else date.fromordinal(ordinal)
