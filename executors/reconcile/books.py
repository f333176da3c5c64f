"""Our side of a reconciliation: one organisation's accounts over the file's days."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Select, Subquery, func, literal, select, union_all

from executors.contracts import Notice
from executors.contracts.reconcile import Figures
from executors.problems import Problem
from executors.problems.reconcile import ReconcileProblem
from executors.scope import FRESH_DAYS
from executors.sources.files.printed import Sums
from executors.store import coverage
from executors.store.coverage import ONE_DAY, Days
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import roubles


@dataclass(frozen=True)
class Books:
    reader: Reader
    organization: int
    codes: list[str]
    days: Days
    data_to: date
    has_balances: bool

    @property
    def warnings(self) -> list[Notice]:
        found = [] if self.has_balances else [Notice(code=ReconcileProblem.TURNOVERS_ONLY)]
        if self.data_to < self.days[1]:
            found.append(Notice(code=ReconcileProblem.BOOKS_END, params={"day": self.data_to}))
        return found

    def sides(self, days: Days, subconto: tuple[str, ...], only: dict[str, list[int]]) -> Subquery:
        """Each side of each posting: id, line, day, second, document, text, account, *subconto, debit, credit."""
        posting = self.reader.postings.c

        def side(prefix: str) -> Select[Any]:
            sums = (posting.amount, literal(0)) if prefix == "dt_" else (literal(0), posting.amount)
            return select(
                *posting["id", "line", "day", "second", "document", "text"],
                *(posting[prefix + name].label(name) for name in ("account", *subconto)),
                *(each.label(name) for each, name in zip(sums, ("debit", "credit"), strict=True)),
            ).where(
                posting.organization == self.organization,
                posting[prefix + "account"].in_(self.codes),
                posting.day.between(*days),
                *(posting[prefix + name].in_(ids) for name, ids in only.items()),
            )

        return union_all(side("dt_"), side("kt_")).subquery()

    def balances(self, at_start: bool, subconto: tuple[str, ...], only: dict[str, list[int]]) -> Subquery:
        chosen = {"organization": [self.organization], **only}
        narrow: Narrow = lambda column: [column(name).in_(ids) for name, ids in chosen.items()]  # noqa: E731
        day = self.days[0] - ONE_DAY if at_start else self.days[1]
        return self.reader.balances(self.codes, day, subconto, narrow)

    def balance(self, at_start: bool, only: dict[str, list[int]]) -> int:
        held = self.balances(at_start, (), only)
        return int(self.reader.scalar(select(func.sum(held.c.amount))) or 0)

    def figures(self, sums: Sums) -> Figures:
        opening, debit, credit, closing = map(roubles, sums)
        known = self.has_balances
        return Figures(
            opening=opening if known else None, debit=debit, credit=credit, closing=closing if known else None
        )


def covering(reader: Reader, organization: int, codes: list[str], days: Days, today: date) -> Books:
    """Days that the store lacks are not days without postings. Only a fresh copy may end before the file does."""
    covered = coverage.turnover_days(reader.spans, organization)
    data_to = covered[-1][1]
    is_running = days[0] <= data_to and (today - data_to).days <= FRESH_DAYS
    last = min(days[1], data_to) if is_running else days[1]
    known = coverage.balance_days(reader.spans, organization)
    # The opening balances are dated the day before the books start, and an ОСВ may begin on that day.
    first = max(days[0], covered[0][0]) if known and known[0] == days[0] < days[1] else days[0]
    if missing := coverage.gaps(covered, first, last):
        raise Problem(ReconcileProblem.NOT_COVERED, missing=missing)
    # A card's opening balance is one sum, with no sub-account, counterparty or bank account.
    is_card = any(card.id == organization for card in reader.cards)
    return Books(reader, organization, codes, days, data_to, known is not None and last <= known[1] and not is_card)
