"""The check of payments that were made, or entered, twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Row, func, literal_column, select, tuple_

from executors.checks.books import Books, places
from executors.checks.citing import cite
from executors.checks.holdings import (
    CUSTOMER_ACCOUNTS,
    SETTLEMENT_ACCOUNTS,
    SUPPLIER_ACCOUNTS,
    Key,
    deal_key,
    purpose_of,
)
from executors.checks.kinds import MONEY_IN, MONEY_OUT, PAYMENTS
from executors.checks.reversals import undone
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.checks.rules.duplicates import in_force
from executors.checks.trails import DocumentKey
from executors.contracts.chains import Nature
from executors.contracts.findings import Finding, Severity
from executors.contracts.reviews import Step
from executors.scope import require
from executors.store.open_items import ordinal
from executors.store.records import Detail, LinkRole
from executors.store.schema import Day
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension


@rule(
    Check.DUPLICATE_PAYMENT,
    (*SETTLEMENT_ACCOUNTS, "50.01", "51"),
    about=CONTRACTS,
    roles=EITHER_ROLE,
    step=Step.PAYMENT,
    traits=[Trait.OF_EVENTS, Trait.UNTIL_CORRECTED],
)
def duplicate_payment(books: Books) -> Iterator[Finding]:
    """Two payments a few days apart have the same counterparty, sum and purpose, and the second overpaid.

    Exceptions: Instalments; different invoices; a payment that came back or was reversed.
    Severity: high; low once deliveries have used it up
    Fix: Compare with the statement, then delete one or reclaim it.
    Settings: duplicate_payment_days
    """
    # An overpayment that later deliveries have used up is only worth a look.
    require(books.reader, books.scope, Detail.HEADERS)
    found = list(_doubled(books, pairs)) if (pairs := _pairs(books)) else []
    # One overpayment is the money that other checks see under its contract. Several are each money of their own.
    causes = Counter(each.cause for each in found)
    for place, each in enumerate(found):
        yield each if causes[each.cause] == 1 else each.model_copy(update={"cause": (each.check, place)})


def _doubled(books: Books, pairs: Sequence[Row[Any]]) -> Iterator[Finding]:
    ids = {id_ for pair in pairs for id_ in (pair.first, pair.id)}
    posted, standing = _posted(books, ids), places(books.holdings)
    invoices, reversed_ids, refs = _invoices(books, ids), undone(books, ids), document_refs(books.reader, ids)
    for pair in pairs:
        created, left = _overpaid(posted[pair.id], standing)
        in_advance = any(purpose_of(key.account).nature is Nature.ADVANCE for key, _ in posted[pair.first])
        if not created or (in_advance and not left) or reversed_ids & {pair.first, pair.id}:
            continue
        if _are_invoiced(invoices[pair.first], invoices[pair.id], pair.amount) or _came_back(books, pair):
            continue
        key = max(posted[pair.id], key=lambda place: purpose_of(place[0].account).nature is Nature.ADVANCE)[0]
        documents = [cite(refs[id_], key.account, contract=key.contract) for id_ in (pair.first, pair.id)]
        yield Finding(
            check=Check.DUPLICATE_PAYMENT,
            severity=Severity.HIGH if left else Severity.LOW,
            organization=key.organization,
            dimension=Dimension.COUNTERPARTY,
            subject=pair.counterparty,
            role=purpose_of(key.account).role,
            contracts=[key.contract],
            accounts=[key.account, "50.01" if "cash" in pair.kind else "51"],
            amount=roubles(left or created),
            since=pair.day,
            documents=documents,
            culprit=documents[1],
            params={"is_used_up": not left, "in_advance": in_advance},
            cause=("contract", *deal_key(key)),
        )


def _pairs(books: Books) -> Sequence[Row[Any]]:
    """Each payment that closely follows a like one, which is `first`."""
    document = books.reader.documents.c
    like = [document[name] for name in ("organization", "kind", "counterparty", "amount")]
    window: dict[str, Any] = {
        "partition_by": [*like, func.trim(func.coalesce(document.purpose, ""))],
        "order_by": (document.day, document.second, document.id),
    }
    is_payment = document.kind.in_(PAYMENTS)
    # Few sums repeat with one counterparty, and finding those first spares sorting every payment by purpose.
    sums = document.amount, document.counterparty + literal_column("0")  # the index by counterparty would be slower
    own = books.narrow(lambda name: document[name])
    repeated = select(*sums).where(is_payment, *own).group_by(*sums).having(func.count() > 1)
    lagged = (
        select(*like, document.id, document.day, func.lag(document.id).over(**window).label("first"))
        .add_columns(func.lag(document.day, type_=Day).over(**window).label("first_day"))
        .where(is_payment, tuple_(*sums).in_(repeated.correlate(None)), *in_force(books))
        .subquery()
    )
    is_close = ordinal("day") - ordinal("first_day") <= books.limits.duplicate_payment_days
    return books.reader.rows(select(lagged).where(is_close, lagged.c.day >= books.first_day).order_by(lagged.c.id))


def _posted(books: Books, ids: set[int]) -> dict[int, dict[DocumentKey, int]]:
    """What each payment paid to suppliers, or took from customers, by the place where it was put."""
    posting = books.reader.document_postings.c
    posted: dict[int, dict[DocumentKey, int]] = defaultdict(dict)
    for prefix, accounts in (("dt_", SUPPLIER_ACCOUNTS), ("kt_", CUSTOMER_ACCOUNTS)):
        key = [posting.organization, *(posting[prefix + name].label(name) for name in (*Key._fields[1:], "settlement"))]
        sums = select(posting.document, func.sum(posting.amount).label("amount"), *key).group_by(posting.document, *key)
        own = posting.document.in_(ids), posting[prefix + "account"].in_(books.reader.chart.codes(*accounts))
        for row in books.reader.rows(sums.where(*own)):
            posted[row.document][Key._make(row[2:-1]), row.settlement] = int(row.amount)
    return posted


def _overpaid(posted: dict[DocumentKey, int], standing: dict[DocumentKey, int]) -> tuple[int, int]:
    """How much of a payment went beyond any debt, and how much of that still stands."""
    created = left = 0
    for place, amount in posted.items():
        purpose = purpose_of(place[0].account)
        is_advance = purpose.nature is Nature.ADVANCE
        surplus = max(0, min(amount, standing.get(place, 0) * purpose.sign * (1 if is_advance else -1)))
        created += amount if is_advance else surplus
        left += surplus
    return created, left


def _invoices(books: Books, ids: set[int]) -> dict[int, dict[int, int]]:
    """The invoices that each payment names, with their sums."""
    link, document = books.reader.document_links.c, books.reader.documents.c
    named = select(link.document, link.target, document.amount).where(
        link.document.in_(ids), link.role == LinkRole.INVOICE, document.id == link.target
    )
    invoices: dict[int, dict[int, int]] = defaultdict(dict)
    for row in books.reader.rows(named):
        invoices[row.document][row.target] = row.amount or 0
    return invoices


def _are_invoiced(first: dict[int, int], second: dict[int, int], amount: int) -> bool:
    """They pay different invoices, or one that is large enough for both."""
    return bool(first and second) and (first.keys() != second.keys() or sum(first.values()) >= 2 * amount)


def _came_back(books: Books, pair: Row[Any]) -> bool:
    document = books.reader.documents.c
    returned = select(document.id).where(
        document.counterparty == pair.counterparty,
        document.organization == pair.organization,
        document.kind.in_(MONEY_IN if pair.kind in MONEY_OUT else MONEY_OUT),
        document.amount == pair.amount,
        document.day >= pair.first_day,
        *in_force(books),
    )
    return bool(books.reader.rows(returned.limit(1)))
