"""The rows of an акт сверки: one for each document."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Row, Subquery, case, func, select

from executors.chains.settlements import settlement_codes, with_moves
from executors.checks.holdings import purpose_of
from executors.checks.kinds import PAYMENTS
from executors.checks.moves import settlement_sides
from executors.contracts.chains import Move
from executors.contracts.statements import Entry
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import document_refs, roubles


def outward_sides(reader: Reader, first: date, last: date, narrow: Narrow) -> Subquery:
    """Without postings inside one account of one contract, such as an advance's offset: the other party has none."""
    codes = settlement_codes(reader)
    sides = settlement_sides(reader, codes, last, narrow)
    side = sides.c
    same_account = func.substr(side.account, 1, 2) == func.substr(side.corr_account, 1, 2)
    is_inner = (side.same_contract == 1) & side.corr_account.in_(codes) & same_account
    return select(sides).where(side.day >= first, ~is_inner).subquery()


def entry_rows(reader: Reader, sides: Subquery) -> Subquery:
    """Where a journal does not tell which document posted, postings are told apart by their settlement document."""
    moved = with_moves(reader, sides)
    side = select(moved, case((moved.c.document.is_(None), moved.c.settlement)).label("paid")).subquery().c
    key = [side.organization, side.day, side.second, side.document, side.paid, side.move]
    contract = func.min(side.contract)
    return (
        select(
            *key,
            func.min(side.account).label("account"),
            case((contract == func.max(side.contract), contract)).label("contract"),
            func.sum(case((side.side > 0, side.change), else_=0)).label("debit"),
            func.sum(case((side.side < 0, -side.change), else_=0)).label("credit"),
            func.sum(side.change).label("change"),
        )
        .group_by(*key)
        .subquery()
    )


def in_order(rows: Subquery) -> list[Any]:
    return [rows.c[name] for name in ("day", "second", "document", "paid", "move")]


def as_entries(reader: Reader, rows: Sequence[Row[Any]]) -> list[Entry]:
    refs = document_refs(reader, (id_ for row in rows for id_ in (row.document, row.paid)))
    entries = []
    for row in rows:
        document, paid, move = refs.get(row.document), refs.get(row.paid), Move(row.move)
        is_payment = paid is not None and paid.kind in PAYMENTS
        if paid and paid.day == row.day and move is (Move.PAYMENT if is_payment else Move.DELIVERY):
            document, paid = paid, None  # a delivery and an advance are their own settlement documents
        entries.append(
            Entry(
                organization=row.organization,
                day=row.day,
                document=document,
                settlement=paid,
                contract=row.contract,
                role=purpose_of(row.account).role,
                move=move,
                debit=roubles(row.debit),
                credit=roubles(row.credit),
            )
        )
    return entries
