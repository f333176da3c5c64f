"""Citing the documents that show a finding, and collecting what findings cite."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from executors.checks.books import Books
from executors.checks.reversals import undone
from executors.contracts import DocumentRef
from executors.contracts.findings import Cited, Finding
from executors.values import document_refs, roubles
from normalizer.contracts import Dimension

MOST_CITED = 20


class Postings(NamedTuple):
    total: int  # of all that match, so a storno cancels its original
    entries: int  # documents, or days where postings name none
    first_day: date | None
    cited: list[Cited]  # the latest ones first, without those that were fully reversed


def cite(
    ref: DocumentRef | None,
    account: str,
    day: date | None = None,
    posted: int | None = None,
    contract: int | None = None,
    balance: int | None = None,
) -> Cited:
    """Sums are kopecks. What was `posted` stands for the sum of a document that has none, as in a journal."""
    own = ref.amount if ref else None
    return Cited(
        document=ref,
        day=day or (ref.day if ref else None),
        amount=own or (None if posted is None else roubles(posted)),
        account=account,
        contract=contract,
        balance=None if balance is None else roubles(balance),
    )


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


def distinct(refs: Iterable[DocumentRef | None]) -> list[DocumentRef]:
    return list({ref.id: ref for ref in refs if ref}.values())


def evidence(findings: Iterable[Finding]) -> list[DocumentRef]:
    """The culprits first."""
    whole = [one for each in findings for one in each.with_related()]
    cited = [*(each.culprit for each in whole), *(one for each in whole for one in each.documents)]
    return distinct(one.document for one in cited if one)


def cited_ids(findings: Iterable[Finding]) -> set[int]:
    return {ref.id for ref in evidence(findings)}


def mentioned(findings: Iterable[Finding]) -> list[int | None]:
    """The catalog entries that these findings refer to."""
    whole = [each for finding in findings for each in finding.with_related()]
    rows = [row for each in whole for row in each.concerns() if row.dimension is not Dimension.DOCUMENT]
    return [*(row.id for row in rows), *(id_ for each in whole for id_ in each.contracts)]
