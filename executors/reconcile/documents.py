"""What a statement and an act share: the books' documents, their differences from the file's, and the likely causes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import case, func, select

from executors.contracts.reconcile import Cause, Comparison, Difference, Entry, Mismatch
from executors.reconcile.books import Books
from executors.reconcile.match import FAR_DAYS, NEAR_DAYS, Item, Matching, amount_cause, is_other_party, numbers
from executors.sources.files.printed import Paper, Party, Sums
from executors.store.records import DocumentKind
from executors.values import document_refs, roubles
from normalizer.contracts import Dimension, Filter, Period, Query, What

_FEE = re.compile(r"комисси|за (ведение|обслуживание)|плата за|тариф", re.IGNORECASE)
_PAYMENTS = (DocumentKind.BANK_IN, DocumentKind.BANK_OUT)
_NO_MONEY = (DocumentKind.INVOICE, DocumentKind.VAT_INVOICE_IN, DocumentKind.VAT_INVOICE_OUT, DocumentKind.OTHER)
_MOST_SOUGHT = 500


@dataclass(frozen=True)
class Subject:
    """What the file is about. A statement's is a bank account, and an act's a counterparty."""

    only: dict[str, list[int]]
    party: Party | None = None
    is_short: bool = False


def compare_documents(books: Books, subject: Subject, sums: Sums, papers: Sequence[Paper]) -> Comparison:
    first, last = books.days
    around = _booked(books, subject)
    inside = [item for item in around if first <= item.day <= last]
    ours = Sums(
        books.balance(True, subject.only),
        sum(item.amount for item in inside if item.amount > 0),
        -sum(item.amount for item in inside if item.amount < 0),
        books.balance(False, subject.only),
    )
    opening_gap = sums.opening - ours.opening if books.has_balances else 0
    # With equal opening balances, nothing of the file's can have been entered before the period.
    outside = [item for item in around if item.day > last or (opening_gap and item.day < first)]
    theirs = [
        Item(each.day, each.amount, numbers(each.number), subject.party or each.party, each.text, each.number, each.row)
        for each in papers
    ]
    found = sorted(_differences(books, subject, Matching(theirs, inside, outside)), key=lambda each: each[0].day)
    refs = document_refs(books.reader, (document for *_, document in found))
    differences = [
        each.model_copy(update={"document": refs[id_], "opens": opening_of(id_, books)}) if id_ in refs else each
        for _, each, id_ in found
    ]
    if opening_gap:
        cause, gap = Cause.EARLIER_PERIOD, roubles(opening_gap)
        both = {"in_file": Entry(day=first, amount=roubles(sums.opening))}
        both["in_books"] = Entry(day=first, amount=roubles(ours.opening))
        differences.insert(0, Difference(what=Mismatch.OPENING, cause=cause, gap=gap).model_copy(update=both))
    return Comparison(
        organization=books.reader.organizations[books.organization],
        subject=subject.party.name if subject.party else "",
        in_file=books.figures(sums),
        in_books=books.figures(ours),
        compared=len(papers),
        documents_in_books=len(inside),
        differences=differences,
        data_to=books.data_to,
    )


def opening_of(document: int, books: Books) -> Query:
    chosen = Filter(dimension=Dimension.DOCUMENT, ids=(document,))
    return Query(what=What.DOCUMENT, when=Period(start=None, end=books.data_to), filters=(chosen,))


def _booked(books: Books, subject: Subject) -> list[Item]:
    """A document's net change, so that an advance's offset is none. Without documents, line numbers part them."""
    reader, margin = books.reader, timedelta(days=FAR_DAYS)
    side = books.sides((books.days[0] - margin, books.days[1] + margin), (), subject.only).c
    posting = reader.postings.c
    run = case((side.document.is_(None), side.id - side.line))
    change = func.sum(side.debit - side.credit)
    party = func.max(func.coalesce(posting.dt_counterparty, posting.kt_counterparty))
    grouped = select(side.day, side.document, change.label("change"), party.label("party"), func.max(side.text))
    grouped = grouped.where(posting.id == side.id).group_by(side.day, side.document, run).having(change != 0)
    rows = reader.rows(grouped.order_by(side.day, func.min(side.second), func.min(side.id)))
    documents = reader.documents_by_id(row.document for row in rows)
    parties = reader.entities_by_id([*(row.party for row in rows), *(row.counterparty for row in documents.values())])
    items = []
    for day, id_, amount, posted_to, text in rows:
        document = documents.get(id_)
        entry = parties.get(posted_to or (document.counterparty if document else 0))
        item = Item(day, int(amount), party=Party(entry.name, entry.inn or "") if entry else Party(), text=text)
        if document:
            # The bank and the counterparty never see our own number of a payment or a receipt of goods.
            is_ours = subject.party and document.kind not in (*_PAYMENTS, DocumentKind.PURCHASE)
            known = numbers(document.incoming_number, document.number if is_ours else None)
            shown = document.incoming_number or document.number
            item = replace(item, numbers=known, text=document.purpose or text, number=shown, document=id_)
        items.append(replace(item, party=subject.party or item.party))
    return items


Found = tuple[Item, Difference, int | None]
"""An item that dates a difference, the difference, and the books' document that it concerns."""


def _differences(books: Books, subject: Subject, matching: Matching) -> Iterator[Found]:
    for theirs, ours in matching.pairs:
        gap = theirs.amount - ours.amount
        if gap:
            yield _found(Mismatch.AMOUNT, amount_cause(theirs.amount, ours.amount), gap, theirs, ours)
        elif theirs.day != ours.day:
            yield _found(Mismatch.DATE, Cause.OTHER_DAY, 0, theirs, ours)
        elif is_other_party(theirs, ours):
            yield _found(Mismatch.PARTY, Cause.OTHER_PARTY, 0, theirs, ours)
    for theirs, ours in matching.outside_pairs:
        yield _found(Mismatch.DATE, Cause.OTHER_PERIOD, theirs.amount, theirs, ours)
    for place, item in enumerate(matching.theirs):
        cause, document = _why_not_booked(books, subject, item, matching, may_search=place < _MOST_SOUGHT)
        if subject.party and cause is Cause.NOT_ENTERED and matching.twin_of(item, in_file=True):
            yield _found(Mismatch.DOUBLED_IN_FILE, Cause.ENTERED_TWICE, item.amount, item, None)
        else:
            yield *_found(Mismatch.NOT_IN_BOOKS, cause, item.amount, item, None)[:2], document
    for item in matching.ours:
        if not subject.is_short and matching.twin_of(item, in_file=False):
            yield _found(Mismatch.DOUBLED_IN_BOOKS, Cause.ENTERED_TWICE, -item.amount, None, item)
        else:
            cause = Cause.SHORT_FILE if subject.is_short else Cause.THEY_LACK_IT
            yield _found(Mismatch.NOT_IN_FILE, cause, -item.amount, None, item)


def _found(what: Mismatch, cause: Cause, gap: int, theirs: Item | None, ours: Item | None) -> Found:
    dated = theirs or ours
    assert dated is not None
    sides = {"in_file": _entry(theirs), "in_books": _entry(ours), "row": dated.row}
    difference = Difference(what=what, cause=cause, gap=roubles(gap)).model_copy(update=sides)
    return dated, difference, ours.document if ours else None


def _entry(item: Item | None) -> Entry | None:
    if item is None:
        return None
    return Entry(day=item.day, amount=roubles(item.amount), number=item.number, party=item.party.name, text=item.text)


def _why_not_booked(
    books: Books, subject: Subject, item: Item, matching: Matching, may_search: bool
) -> tuple[Cause, int | None]:
    if item.day > books.data_to:
        return Cause.NOT_LOADED, None
    document, near = books.reader.documents.c, timedelta(days=NEAR_DAYS)
    kinds = set(DocumentKind).difference(_NO_MONEY) if subject.party else {_PAYMENTS[item.amount < 0]}
    alike = select(books.reader.documents).where(
        document.kind.in_(kinds), document.day.between(item.day - near, item.day + near)
    )
    rows = books.reader.rows(alike.where(document.amount == abs(item.amount))) if may_search else ()
    own = {each.document for each in (*matching.ours, *(ours for _, ours in matching.pairs))} if rows else set()
    for row in (row for row in rows if row.id not in own):
        has_number = bool(item.numbers & numbers(row.incoming_number, row.number if subject.party else None))
        is_theirs = row.counterparty in subject.only["counterparty"] if subject.party else row.day == item.day
        if (row.deleted or not row.posted) and (has_number or is_theirs):
            return Cause.UNPOSTED, row.id
        if row.day == item.day and (has_number or (is_theirs and item.amount % 10_000)):
            return Cause.ELSEWHERE, row.id
    is_fee = not subject.party and item.amount < 0 and _FEE.search(item.text)
    return Cause.BANK_FEE if is_fee else Cause.NOT_ENTERED, None
