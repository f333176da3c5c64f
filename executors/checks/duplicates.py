"""Checks of what was entered twice: a counterparty's card, a supplier's document."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select

from executors.checks.books import Books
from executors.checks.citing import cite
from executors.checks.reversals import undone
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.scope import require
from executors.store.records import Detail, DocumentKind, Kind
from executors.values import document_refs, roubles
from normalizer import contracts
from normalizer.contracts import Check, Dimension


def duplicate_counterparty(books: Books) -> Iterator[Finding]:
    """Two cards share ИНН and КПП. Not flagged: a card marked for deletion that holds nothing, being merged already."""
    require(books.reader, books.scope, Detail.TAX_IDS)
    card = books.reader.entities.c
    key = func.trim(card.inn), func.trim(func.coalesce(card.kpp, ""))
    counted = (
        select(card.id, card.deleted, key[0].label("inn"), key[1].label("kpp"))
        .add_columns(func.count().over(partition_by=key).label("cards"))
        .where(card.kind == Kind.COUNTERPARTY, func.ltrim(key[0], "0") != "")  # zeros are a placeholder
        .subquery()
    )
    twins = defaultdict(list)
    for row in books.reader.rows(select(counted).where(counted.c.cards > 1).order_by(counted.c.id)):
        twins[row.inn, row.kpp].append(row)
    held = _open_documents(books, [row.id for own in twins.values() for row in own]) if twins else {}
    for (inn, kpp), cards in twins.items():
        if len(ids := [row.id for row in cards if not row.deleted or row.id in held]) < 2:
            continue
        documents = [each for id_ in ids for _, each in held.get(id_, ())]
        opposite = {id_: _opposite(held, ids, id_) for id_ in books.scope.organizations}
        organization = max(opposite, key=lambda id_: opposite[id_])
        amount = sum(opposite.values(), roubles(0))
        yield Finding(
            check=Check.DUPLICATE_COUNTERPARTY,
            severity=Severity.HIGH if amount else Severity.MEDIUM,
            organization=organization,
            dimension=Dimension.COUNTERPARTY,
            subject=ids[0],
            entities=[contracts.Row(dimension=Dimension.COUNTERPARTY, id=id_) for id_ in ids[1:]],
            accounts=sorted({each.account for each in documents}) or ["60.01", "62.01"],
            amount=amount,
            since=max((each.day for each in documents if each.day), default=None),
            documents=documents,
            params={"inn": inn, "kpp": kpp},
            cause=("cards", inn, kpp),
        )


def _open_documents(books: Books, parties: list[int]) -> dict[int, list[tuple[int, Cited]]]:
    """With their organisations, whichever counterparty was asked about: its twin matters too."""
    balances = books.reader.balances(
        books.debt_codes,
        books.day,
        ("counterparty", "contract", "settlement"),
        lambda column: [*books.own(column), column("counterparty").in_(parties)],
    )
    rows = books.reader.rows(select(balances).order_by(*balances.c))
    refs = document_refs(books.reader, (row.settlement for row in rows))
    held = defaultdict(list)
    for row in rows:
        one = cite(refs.get(row.settlement), row.account, contract=row.contract, balance=row.amount)
        held[row.counterparty].append((row.organization, one))
    return held


def _opposite(held: dict[int, list[tuple[int, Cited]]], ids: list[int], organization: int) -> Decimal:
    """How much would net out if the cards were one."""
    nets = [sum(each.balance or 0 for own, each in held.get(id_, ()) if own == organization) for id_ in ids]
    return Decimal(min(sum(net for net in nets if net > 0), -sum(net for net in nets if net < 0)))


def duplicate_receipt(books: Books) -> Iterator[Finding]:
    """Posted receipts share the supplier and the number, date and sum of its document. A reversed one is no twin."""
    require(books.reader, books.scope, Detail.HEADERS)
    document = books.reader.documents.c
    number = func.lower(func.trim(document.incoming_number))
    key = document.counterparty, number, document.incoming_day, document.amount
    counted = (
        select(document.id, document.organization, document.contract, document.day, document.second)
        .add_columns(document.counterparty, document.incoming_number, document.incoming_day, document.amount)
        .add_columns(number.label("number"), func.count().over(partition_by=key).label("twins"))
        .where(document.kind == DocumentKind.PURCHASE, number != "", document.incoming_day.is_not(None))
        .where(*in_force(books))
        .subquery()
    )
    order = counted.c.day, counted.c.second, counted.c.id
    rows = books.reader.rows(select(counted).where(counted.c.twins > 1).order_by(*order))
    reversed_ids = undone(books, {row.id for row in rows})
    refs = document_refs(books.reader, (row.id for row in rows))
    twins: dict[tuple[int, str, date, int], list[Row[Any]]] = defaultdict(list)
    for row in rows:
        if row.id not in reversed_ids:
            twins[row.counterparty, row.number, row.incoming_day, row.amount].append(row)
    for first, *copies in twins.values():
        for copy in (each for each in copies if each.day >= books.first_day):
            documents = [cite(refs[each.id], "60.01", contract=each.contract) for each in (first, copy)]
            yield Finding(
                check=Check.DUPLICATE_RECEIPT,
                severity=Severity.HIGH,
                organization=copy.organization,
                dimension=Dimension.COUNTERPARTY,
                subject=copy.counterparty,
                role=Role.SUPPLIER,
                contracts=list(dict.fromkeys([copy.contract, first.contract])),
                accounts=["60.01"],
                amount=roubles(copy.amount),
                since=copy.day,
                documents=documents,
                culprit=documents[1],
                params={"number": copy.incoming_number, "day": copy.incoming_day},
                cause=("document", copy.id),
            )


def in_force(books: Books) -> list[ColumnElement[bool]]:
    """Conditions on `documents`: posted by the books' day, to a counterparty, for some money."""
    document = books.reader.documents.c
    return [
        document.posted,
        ~document.deleted,
        document.day <= books.day,
        document.amount > 0,
        document.counterparty.is_not(None),
        *books.narrow(lambda name: document[name]),
    ]
