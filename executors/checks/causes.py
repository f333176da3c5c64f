"""The postings behind a finding, as documents to cite, and the findings on an account or a contract."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from executors.checks.books import Books
from executors.checks.holdings import Key, purpose_of
from executors.checks.reversals import undone
from executors.contracts.findings import Cited, Finding, Severity
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension, Row

MOST_CITED = 20


class Postings(NamedTuple):
    total: int  # of all that match, so a storno cancels its original
    entries: int  # documents, or days where postings name none
    first_day: date | None
    cited: list[Cited]  # the latest ones first, without those that were fully reversed


def postings_where(
    books: Books, organization: int, account: str, *conditions: ColumnElement[bool], most: int = MOST_CITED
) -> Postings:
    """Postings up to the books' day. A citation's sum is what its document posted there."""
    posting = books.reader.postings.c
    amount = func.sum(posting.amount)
    rows = books.reader.rows(
        select(
            posting.document,
            posting.day,
            amount.label("amount"),
            func.sum(amount).over().label("total"),
            func.count().over().label("entries"),
            func.min(posting.day).over().label("first_day"),
        )
        .where(posting.organization == organization, posting.day <= books.day, *conditions)
        .group_by(posting.day, posting.document)
        .having(amount != 0)
        .order_by(posting.day.desc(), func.max(posting.second).desc(), posting.document.desc())
        .limit(most)
    )
    if not rows:
        return Postings(0, 0, None, [])
    ids = {row.document for row in rows if row.document}
    gone = undone(books, ids) if any(row.amount < 0 for row in rows) else set()
    refs = document_refs(books.reader, ids - gone)
    cited = [
        Cited(document=refs.get(row.document), day=row.day, amount=roubles(row.amount), account=account)
        for row in rows
        if row.document not in gone
    ]
    first_day = min((each.day for each in cited if each.day), default=None) if len(rows) < most else rows[0].first_day
    return Postings(int(rows[0].total), rows[0].entries - len(rows) + len(cited), first_day, cited)


def rows_of(dimension: Dimension, ids: Iterable[int | None]) -> list[Row]:
    return [Row(dimension=dimension, id=id_) for id_ in dict.fromkeys(ids) if id_ is not None]


def account_finding(
    check: Check,
    severity: Severity,
    organization: int,
    accounts: Sequence[str],
    kopecks: int,
    since: date | None,
    params: dict[str, Any],
    **fields: Any,
) -> Finding:
    """About the first of these accounts, unless `fields` give another subject. `params["fault"]` says which fault."""
    fields = {"dimension": Dimension.ACCOUNT, "subject": accounts[0], "documents": []} | fields
    own = (check, params.get("fault"), organization, fields["subject"], *accounts, *fields.get("contracts", ()))
    return Finding(
        check=check,
        severity=severity,
        organization=organization,
        accounts=list(accounts),
        amount=roubles(kopecks),
        since=since,
        params=params,
        **{"cause": own, "culprit": next(iter(fields["documents"]), None)} | fields,
    )


def repeated_finding(
    check: Check, severity: Severity, organization: int, accounts: list[str], found: Postings, fault: str
) -> Finding:
    """All the occurrences of one fault."""
    params = {"fault": fault, "entries": found.entries}
    return account_finding(
        check, severity, organization, accounts, abs(found.total), found.first_day, params, documents=found.cited
    )


def contract_finding(
    check: Check, severity: Severity, key: Key, kopecks: int, documents: Sequence[Cited], **rest: Any
) -> Finding:
    return Finding(
        check=check,
        severity=severity,
        organization=key.organization,
        dimension=Dimension.COUNTERPARTY,
        subject=key.counterparty,
        role=purpose_of(key.account).role,
        contracts=[key.contract],
        accounts=sorted({each.account for each in documents}),
        amount=roubles(kopecks),
        documents=list(documents),
        **rest,
    )
