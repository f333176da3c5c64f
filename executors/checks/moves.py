"""Postings on settlement accounts, and what each of them does."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Subquery, and_, case, literal, select, union_all

from executors.checks.holdings import purpose_of
from executors.contracts.chains import Move, Nature
from executors.contracts.findings import Role
from executors.store.accounts import CASH_AND_BANK, within
from executors.store.lookups import postings_with
from executors.store.reader import Reader
from executors.store.sides import Narrow

PAID_THROUGH = (*CASH_AND_BANK, "71")


class Telling(NamedTuple):
    """The columns of `settlement_sides` that `move_of` reads."""

    account: str
    corr_account: str
    side: int
    is_negative: int
    same_contract: int


TELLING = Telling._fields


def settlement_sides(
    reader: Reader, codes: Collection[str], day: date, narrow: Narrow, parties: Collection[int | None] | None = None
) -> Subquery:
    """One row for each side of a posting on these accounts up to `day`. `change` is debit less credit.

    With `parties`, only of those counterparties, where None is an empty subconto.
    """
    posting = reader.postings.c

    def sides(own: str, other: str, side: int) -> Select[Any]:
        def column(name: str) -> ColumnElement[Any]:
            return posting[name if name == "organization" else own + name]

        same = and_(
            *(column(name).is_not_distinct_from(posting[other + name]) for name in ("counterparty", "contract"))
        )
        theirs = [] if parties is None else [_theirs(reader, own + "counterparty", parties)]
        return select(
            *(column(name).label(name) for name in ("organization", "counterparty", "contract", "account")),
            column("settlement").label("settlement"),
            posting.day,
            posting.second,
            posting.document,
            posting[other + "account"].label("corr_account"),
            posting[other + "settlement"].label("corr_settlement"),
            literal(side).label("side"),
            case((posting.amount < 0, 1), else_=0).label("is_negative"),
            case((same, 1), else_=0).label("same_contract"),
            (posting.amount * side).label("change"),
        ).where(column("account").in_(codes), posting.day <= day, posting.amount != 0, *narrow(column), *theirs)

    return union_all(sides("dt_", "kt_", 1), sides("kt_", "dt_", -1)).subquery()


def _theirs(reader: Reader, column: str, parties: Collection[int | None]) -> ColumnElement[bool]:
    named = postings_with(reader, column, [each for each in parties if each is not None])
    return named | reader.postings.c[column].is_(None) if None in parties else named


def move_of(row: Any) -> Move:
    own, corr = purpose_of(row.account), row.corr_account
    if corr == "000":
        return Move.OPENING
    if own.in_currency and within(corr, "91"):
        return Move.REVALUATION
    if row.is_negative:
        return Move.REVERSAL
    is_charged = row.side == (1 if own.role is Role.CUSTOMER else -1)
    if within(corr, *PAID_THROUGH):
        return Move.REFUND if own.role and is_charged else Move.PAYMENT
    if within(corr, "60", "62", "76"):
        other = purpose_of(corr)
        if {own.role, other.role} == set(Role):
            return Move.SET_OFF
        clears = row.side != own.sign and other.nature is not own.nature
        return Move.ADVANCE_OFFSET if clears and other.pair == own.pair and row.same_contract else Move.TRANSFER
    if own.nature is Nature.DEBT and is_charged:
        return Move.DELIVERY
    return Move.WRITE_OFF if own.role and within(corr, "63", "91") else Move.OTHER


def is_delivery(row: Any) -> bool:
    own = purpose_of(row.account)
    return own.nature is Nature.DEBT and row.side == own.sign and move_of(row) in (Move.DELIVERY, Move.OPENING)
