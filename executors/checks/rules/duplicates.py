"""Checks of what was entered twice: a counterparty's card, a supplier's document."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, func, select

from executors.checks.books import Books, once
from executors.checks.citing import cite
from executors.checks.debts import DEBT_ACCOUNTS
from executors.checks.findings import rows_of
from executors.checks.holdings import Key, deal_key, purpose_of
from executors.checks.reversals import undone
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.contracts.chains import Nature
from executors.contracts.findings import Cause, Cited, Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.scope import knows, require
from executors.store.accounts import INPUT_VAT, PURCHASED, SUPPLIER_DEBT
from executors.store.records import Detail, DocumentKind, Kind
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

_INCOMING = re.compile(r"вх\.д\. (\S.*?) от (\d\d\.\d\d\.\d{4})")

_Held = dict[int, list[tuple[int, Cited]]]
"""Each card's open documents, with their organisations."""


@rule(
    Check.DUPLICATE_COUNTERPARTY, DEBT_ACCOUNTS, about=[Dimension.COUNTERPARTY], roles=EITHER_ROLE, step=Step.CONTRACT
)
def duplicate_counterparty(books: Books) -> Iterator[Finding]:
    """Two counterparty cards have the same ИНН and КПП.

    Exceptions: Branches; cards with no ИНН; an empty card marked for deletion.
    Severity: medium; high with opposite balances
    Fix: Merge the cards.
    """
    require(books.reader, books.scope, Detail.TAX_IDS)
    twins = twin_cards(books)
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
            entities=rows_of(Dimension.COUNTERPARTY, ids[1:]),
            accounts=sorted({each.account for each in documents}) or ["60.01", "62.01"],
            amount=amount,
            since=max((each.day for each in documents if each.day), default=None),
            documents=documents,
            params={"inn": inn, "kpp": kpp, "holders": [id_ for id_ in ids for _ in held.get(id_, ())]},
            cause=("cards", inn, kpp),
            covers=[cause for id_, netted in opposite.items() if netted for cause in _netting_advances(held, ids, id_)],
        )


@once
def twin_cards(books: Books) -> dict[tuple[str, str], list[Row[Any]]]:
    """By ИНН and КПП, the cards that share them, those of customers and suppliers first."""
    card = books.reader.entities.c
    key = func.trim(card.inn), func.trim(func.coalesce(card.kpp, ""))
    # Asked about some counterparties, it need not sort all the cards.
    their_inns = select(key[0]).where(card.id.in_(books.counterparties)).correlate(None)
    counted = (
        select(
            card.id,
            card.deleted,
            (card.is_customer | card.is_supplier).label("trades"),
            key[0].label("inn"),
            key[1].label("kpp"),
        )
        .add_columns(func.count().over(partition_by=key).label("cards"))
        .where(card.kind == Kind.COUNTERPARTY, func.ltrim(key[0], "0") != "")  # zeros are a placeholder
        .where(*([key[0].in_(their_inns)] if books.counterparties else []))
        .subquery()
    )
    twins = defaultdict(list)
    for row in books.reader.rows(
        select(counted).where(counted.c.cards > 1).order_by(counted.c.trades.desc(), counted.c.id)
    ):
        twins[row.inn, row.kpp].append(row)
    return twins


def _open_documents(books: Books, parties: list[int]) -> _Held:
    """Whichever counterparty was asked about: its twin matters too."""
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


def _opposite(held: _Held, ids: list[int], organization: int) -> Decimal:
    """How much would net out if the cards were one."""
    nets = [_net(held, id_, organization) for id_ in ids]
    return Decimal(min(sum(net for net in nets if net > 0), -sum(net for net in nets if net < 0)))


def _net(held: _Held, card: int, organization: int) -> Decimal:
    return Decimal(sum(each.balance or 0 for own, each in held.get(card, ()) if own == organization))


def _netting_advances(held: _Held, ids: list[int], organization: int) -> Iterator[Cause]:
    """The contracts whose advances make up their card's balance, which merging would net."""
    for card in ids:
        net = _net(held, card, organization)
        for own, each in held.get(card, ()):
            is_advance = purpose_of(each.account).nature is Nature.ADVANCE
            if own == organization and is_advance and (each.balance or 0) * net > 0:
                yield "contract", *deal_key(Key(own, card, each.contract, each.account))


class _Receipt(NamedTuple):
    id: int
    organization: int
    counterparty: int
    contract: int | None
    day: date
    amount: int
    incoming_number: str
    incoming_day: date


@rule(
    Check.DUPLICATE_RECEIPT,
    SUPPLIER_DEBT,
    about=CONTRACTS,
    roles=[Role.SUPPLIER],
    step=Step.DELIVERY,
    traits=[Trait.OF_EVENTS, Trait.UNTIL_CORRECTED],
)
def duplicate_receipt(books: Books) -> Iterator[Finding]:
    """Posted receipts have the same supplier, incoming number, incoming date and sum.

    Exceptions: A receipt that was reversed.
    Severity: high
    Fix: Reverse one and amend the VAT.
    """
    # A journal has that number only in the text of some postings, so it can show twins but not that there are none.
    has_headers = knows(books.reader, books.scope, Detail.HEADERS)
    receipts = _by_headers(books) if has_headers else _by_texts(books)
    reversed_ids = undone(books, {each.id for each in receipts})
    twins = defaultdict(list)
    for each in receipts:
        if each.id not in reversed_ids:
            twins[each.counterparty, each.incoming_number.strip().lower(), each.incoming_day, each.amount].append(each)
    pairs = [(first, copy) for first, *copies in twins.values() for copy in copies if copy.day >= books.first_day]
    if not pairs:
        require(books.reader, books.scope, Detail.HEADERS)
    refs = document_refs(books.reader, (each.id for pair in pairs for each in pair))
    # A copy that stands unpaid beside an advance is the very money that check 2 sees under its contract.
    tangled = {
        id_: deal.key for deal in books.deals if deal.is_tangled for each in deal.holdings for id_ in each.documents
    }
    copies_of = Counter(tangled.get(copy.id) for _, copy in pairs)
    for first, copy in pairs:
        deal = tangled.get(copy.id)
        documents = [cite(refs[each.id], "60.01", each.day, each.amount, each.contract) for each in (first, copy)]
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
            params={"number": copy.incoming_number, "day": copy.incoming_day, "by_texts": not has_headers},
            cause=("contract", *deal) if deal and copies_of[deal] == 1 else ("document", copy.id),
        )


def _by_headers(books: Books) -> list[_Receipt]:
    """Those that share a supplier, an incoming date and a sum with another, in order."""
    document = books.reader.documents.c
    alike = func.count().over(partition_by=(document.counterparty, document.incoming_day, document.amount))
    counted = (
        select(*(document[name] for name in _Receipt._fields), document.second, alike.label("alike"))
        .where(document.kind == DocumentKind.PURCHASE, *in_force(books))
        .where(func.trim(document.incoming_number) != "", document.incoming_day.is_not(None))
        .subquery()
    )
    ordered = select(counted).where(counted.c.alike > 1).order_by(counted.c.day, counted.c.second, counted.c.id)
    return [_Receipt._make(row[:-2]) for row in books.reader.rows(ordered)]


def _by_texts(books: Books) -> list[_Receipt]:
    """Those that share a supplier and a sum with another. A receipt is the settlement document of its own postings."""
    posting, document, chart = books.reader.postings.c, books.reader.documents.c, books.reader.chart
    key = (document.id, posting.organization, posting.kt_counterparty, posting.kt_contract, document.day)
    amount = func.sum(posting.amount)
    counted = (
        select(*key, amount.label("amount"), func.min(posting.text).label("text"))
        .add_columns(func.count().over(partition_by=(posting.kt_counterparty, amount)).label("alike"))
        .where(posting.kt_account.in_(chart.codes(*SUPPLIER_DEBT)), posting.kt_settlement == document.id)
        .where(posting.dt_account.in_(chart.codes(*PURCHASED, *INPUT_VAT)), posting.day <= books.day)
        .where(document.kind == DocumentKind.PURCHASE, posting.kt_counterparty.is_not(None))
        .where(*books.narrow_side("kt_"))
        .group_by(*key)
        .having(amount > 0)
        .subquery()
    )
    receipts = []
    for row in books.reader.rows(select(counted).where(counted.c.alike > 1).order_by(counted.c.day, counted.c.id)):
        if incoming := _INCOMING.search(row.text):
            with suppress(ValueError):  # anyone may type a posting's text
                day = datetime.strptime(incoming[2], "%d.%m.%Y").date()
                receipts.append(_Receipt._make((*row[:5], int(row.amount), incoming[1], day)))
    return receipts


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
