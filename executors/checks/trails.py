"""The life of settlement documents: what was posted to each, and by which documents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Row, Subquery, func, select

from executors.checks.holdings import Key, purpose_of
from executors.checks.moves import TELLING, move_of
from executors.contracts import DocumentRef
from executors.contracts.chains import Link, Move, Trail
from executors.store.reader import Reader
from executors.store.records import LinkRole
from executors.values import document_refs, roubles

DocumentKey = tuple[Key, int | None]
"""A settlement document on one account of one contract."""

_BETWEEN_DOCUMENTS = (Move.ADVANCE_OFFSET, Move.SET_OFF, Move.TRANSFER)
_MOST_IDS = 5000


def read_trails(reader: Reader, sides: Subquery, balances: Mapping[DocumentKey, int]) -> dict[DocumentKey, Trail]:
    """Trails of these places, in their order, from `settlement_sides`. Balances are debit less credit."""
    wanted = {settlement for _, settlement in balances if settlement is not None}
    names = ("day", "second", "document", "organization", "counterparty", "contract", "settlement", "corr_settlement")
    key = [sides.c[name] for name in (*names, *TELLING)]
    sums = select(*key, func.sum(sides.c.change).label("change")).group_by(*key).order_by(*key)
    if len(wanted) <= _MOST_IDS:
        sums = sums.where(sides.c.settlement.in_(wanted) | sides.c.settlement.is_(None))
    posted: dict[DocumentKey, list[Row[Any]]] = defaultdict(list)
    for row in reader.rows(sums):
        place = Key(row.organization, row.counterparty, row.contract, row.account), row.settlement
        if place in balances:
            posted[place].append(row)

    rows = [row for own in posted.values() for row in own]
    mentioned = [*wanted, *(row.document for row in rows), *(row.corr_settlement for row in rows)]
    named, invoices = _document_links(reader, sides)
    refs = document_refs(reader, [*mentioned, *(id_ for own in wanted for id_ in invoices[own])])
    trails = {}
    for (held, settlement), balance in balances.items():
        purpose = purpose_of(held.account)
        links = _links(posted[held, settlement], refs, named)
        document = refs.get(settlement or 0)
        trails[held, settlement] = Trail(
            organization=held.organization,
            contract=held.contract,
            account=held.account,
            role=purpose.role,
            nature=purpose.nature,
            document=document,
            day=(document.day if document else None) or min((link.day for link in links), default=None),
            amount=_own_sum(document, links) if document else None,
            balance=roubles(balance),
            links=links,
            invoices=[refs[id_] for id_ in sorted(invoices[settlement]) if id_ in refs],
        )
    return trails


def _document_links(reader: Reader, sides: Subquery) -> tuple[set[tuple[int, int]], dict[int | None, set[int]]]:
    """Payments with the documents that their lines name, and the invoices of each document."""
    link = reader.document_links.c
    named: set[tuple[int, int]] = set()
    invoices: dict[int | None, set[int]] = defaultdict(set)
    posted = link.document.in_(select(sides.c.document))
    for row in reader.rows(select(link.document, link.role, link.target).where(posted)):
        if row.role == LinkRole.SETTLES:
            named.add((row.document, row.target))
        elif row.role == LinkRole.INVOICE:
            invoices[row.document].add(row.target)
    return named, invoices


def _links(rows: Sequence[Row[Any]], refs: Mapping[int, DocumentRef], named: set[tuple[int, int]]) -> list[Link]:
    """A document's postings of one kind make one link: a receipt's goods and its VAT, say."""
    links: dict[tuple[date, int, int | None, Move, int | None], Link] = {}
    for row in rows:
        move = move_of(row)
        against = row.corr_settlement if move in _BETWEEN_DOCUMENTS else None
        link = links.setdefault(
            (row.day, row.second, row.document, move, against),
            Link(
                move=move,
                day=row.day,
                document=refs.get(row.document),
                change=roubles(0),
                postings=[],
                against=refs.get(against or 0),
                is_named=(row.document, row.settlement) in named,
            ),
        )
        link.change += roubles(row.change)
        pair = (row.account, row.corr_account) if row.side > 0 else (row.corr_account, row.account)
        if pair not in link.postings:
            link.postings.append(pair)
    return sorted(links.values(), key=lambda link: (link.day, link.move not in (Move.OPENING, Move.DELIVERY)))


def _own_sum(document: DocumentRef, links: list[Link]) -> Decimal | None:
    """A journal has no headers. There a delivery's sum is what it posted, and a payment's may lie partly elsewhere."""
    delivered = [abs(link.change) for link in links if link.move is Move.DELIVERY and link.day == document.day]
    return document.amount or sum(delivered) or None
