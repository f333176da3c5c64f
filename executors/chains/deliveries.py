"""A period's deliveries, each with all that was ever posted to it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from sqlalchemy import CTE, ColumnElement, Integer, Select, Subquery, and_, case, func, or_, select, type_coerce

from executors.chains.settlements import with_moves
from executors.checks.books import Books
from executors.checks.moves import Telling, settlement_sides
from executors.contracts.chains import Move
from executors.store.coverage import Days
from executors.store.lookups import among, postings_with
from executors.store.sides import Narrow


def origin(day: ColumnElement[Any], *documents: ColumnElement[Any]) -> ColumnElement[int]:
    """What a debt came from: a document, or in a journal that names none, a day."""
    return func.coalesce(*documents, -type_coerce(day, Integer))


@dataclass(frozen=True)
class Deliveries:
    books: Books
    codes: list[str]
    narrow: Narrow
    sign: int  # of the debts that they make
    days: Days

    def touched(self) -> Select[Any]:
        """The origins that anything was posted to in the period."""
        posting = self.books.reader.postings.c
        side = self._sides(lambda column: (posting.day.between(*self.days),)).c
        return select(origin(side.day, side.settlement, side.document).label("origin")).distinct()

    def moves(self, origins: Select[Any]) -> CTE:
        """Of these origins at least: origin, move, change, first_day."""
        reader, wanted = self.books.reader, origins.cte().c.origin
        named, days = select(wanted), select(-wanted).where(wanted < 0)

        def theirs(column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
            settlement = column("settlement")
            unnamed = postings_with(reader, "document", named), type_coerce(reader.postings.c.day, Integer).in_(days)
            return [or_(among(reader, settlement, named), *(each & settlement.is_(None) for each in unnamed))]

        side = with_moves(reader, self._sides(theirs), self._tellings()).c
        row = select(origin(side.day, side.settlement, side.document).label("origin"), side.move, side.change, side.day)
        own, move, change, day = row.subquery().c
        sums = select(own, move, func.sum(change).label("change"), func.min(day).label("first_day"))
        return sums.group_by(own, move).cte()

    def made(self, moves: CTE) -> CTE:
        """Origin and amount. A later correction belongs to the period of the delivery that it corrects."""
        row = moves.c
        amount = func.sum(case((row.move == Move.DELIVERY.value, row.change * self.sign), else_=0))
        return (
            select(row.origin, amount.label("amount"))
            .where(row.move.in_([Move.DELIVERY.value, Move.OPENING.value]))
            .group_by(row.origin)
            .having(and_(func.min(row.first_day).between(*self.days), amount > 0))
            .cte()
        )

    def _sides(self, also: Narrow) -> Subquery:
        books = self.books
        return settlement_sides(
            books.reader, self.codes, books.day, lambda column: (*self.narrow(column), *also(column))
        )

    def _tellings(self) -> list[Telling]:
        """All that these accounts' postings can be, by the daily turnovers."""
        reader, pairs = self.books.reader, []
        turnover = reader.turnovers.c
        for own, other, side in (
            (turnover.dt_account, turnover.kt_account, 1),
            (turnover.kt_account, turnover.dt_account, -1),
        ):
            pairs += [(*pair, side) for pair in reader.rows(select(own, other).where(own.in_(self.codes)).distinct())]
        return [Telling._make((*pair, *flags)) for pair in pairs for flags in product((0, 1), repeat=2)]
