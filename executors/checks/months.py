"""The books month by month, which is how the close, accruals and due dates see them. A month is its last day."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, Select, func, literal, select, type_coerce, union_all

from executors.checks.books import Books, once
from executors.store.accounts import within
from executors.store.calendar import closed_months, month_end


class Flow(NamedTuple):
    """A month's turnover of one pair of accounts."""

    month: date
    debit: str
    credit: str
    amount: int


@dataclass(frozen=True)
class Months:
    """One organisation's months up to the books' day."""

    organization: int
    flows: list[Flow]
    closed: list[date]

    def changes(self, *accounts: str) -> dict[date, int]:
        """Each month's debit less credit, for the months that touch these accounts."""
        own = {code for flow in self.flows for code in (flow.debit, flow.credit) if within(code, *accounts)}
        changes: dict[date, int] = defaultdict(int)
        for month, debit, credit, amount in self.flows:
            if debit in own or credit in own:
                changes[month] += amount * ((debit in own) - (credit in own))
        return dict(changes)


class MonthMove(NamedTuple):
    """What one subconto's account did in a month against one other account."""

    month: date
    last_day: date
    account: str
    corr_account: str
    change: int  # debit less credit
    is_debit: bool


@once
def months_of(books: Books) -> list[Months]:
    turnover = books.reader.turnovers.c
    pair = (turnover.dt_account, turnover.kt_account)
    sums = select(turnover.organization, func.max(turnover.day), *pair, func.sum(turnover.amount))
    sums = sums.where(turnover.day <= books.day).group_by(turnover.organization, month_of(turnover.day), *pair)
    flows = defaultdict(list)
    for organization, day, debit, credit, amount in map(tuple, books.reader.rows(sums)):
        flows[organization].append(Flow(month_end(day), debit, credit, int(amount)))
    return [
        Months(id_, sorted(flows[id_]), [day for day in closed_months(books.reader, id_) if day <= books.day])
        for id_ in books.scope.organizations
    ]


def histories(
    books: Books, accounts: Iterable[str], *subconto: str
) -> Iterator[tuple[Months, list[Any], list[MonthMove]]]:
    """For each organisation and value of these subconto, its moves in order. For accounts with few postings."""
    codes, posting = books.reader.chart.codes(*accounts), books.reader.postings.c

    def side(own: str, other: str, sign: int) -> Select[Any]:
        key = [posting.organization, posting[own + "account"], posting[other + "account"]]
        key += [posting[own + name] for name in subconto]
        sums = select(func.max(posting.day), func.sum(posting.amount), literal(sign), *key)
        return sums.where(key[1].in_(codes), posting.day <= books.day).group_by(*key, month_of(posting.day))

    moves: dict[tuple[Any, ...], list[MonthMove]] = defaultdict(list)
    for row in books.reader.rows(union_all(side("dt_", "kt_", 1), side("kt_", "dt_", -1))):
        day, amount, sign, organization, account, corr_account, *values = tuple(row)
        moves[organization, *values].append(
            MonthMove(month_end(day), day, account, corr_account, int(amount) * sign, sign > 0)
        )
    for months in months_of(books):
        for (organization, *values), own in moves.items():
            if organization == months.organization:
                yield months, values, sorted(own)


def held(moves: Iterable[MonthMove], month: date = date.max) -> int:
    """Debit less credit at the month's end."""
    return sum(move.change for move in moves if move.month <= month)


def up_to(changes: dict[date, int], month: date = date.max) -> int:
    return sum(change for day, change in changes.items() if day <= month)


def shifted(month: date, count: int) -> date:
    """The last day of the month that lies `count` months later."""
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return month_end(date(year, index + 1, 1))


def month_of(day: ColumnElement[date]) -> ColumnElement[int]:
    """As yyyymm, since days are stored as yyyymmdd."""
    return type_coerce(day, Integer) // 100
