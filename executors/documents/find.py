"""Finding the one document that a question means."""

from typing import Any

from sqlalchemy import Row, func, select

from executors.contracts import Notice, Options, Scope
from executors.documents.candidates import MANY, admitted, candidates, sketches
from executors.documents.nearest import narrowed, not_found
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.problems.reports import ReportProblem
from executors.reports.register import unpublished
from executors.reports.seeking import BY_SIZE
from executors.scope import require, resolve_scope
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind, LinkRole
from normalizer.contracts import Dimension, Lookup, Query

D, K = Dimension, DocumentKind
CHOICES = 8
_KIND_NEEDS = {
    K.INVOICE: Detail.INVOICES,
    K.VAT_INVOICE_OUT: Detail.VAT_INVOICES,
    K.VAT_INVOICE_IN: Detail.VAT_INVOICES,
}
Found = list[Row[Any]]


def find_document(query: Query, reader: Reader, options: Options) -> tuple[int, Scope, list[Notice]]:
    """Raises a Problem with `offers` where several match or none does."""
    scope, notices = resolve_scope(query, reader, options)
    if len(query.chosen_ids(D.DOCUMENT)) == 1:
        notices = []  # days that the books lack cannot hide a document that is already known
    _require_details(query, reader, scope)
    matches, how = _matches(query, reader, scope)
    if not matches:
        raise not_found(query, reader, scope, options)
    found = [row for row in matches if row.state is None] or matches
    if len(found) < len(matches) and not query.order:
        how.append(Notice(code=DocumentProblem.NOT_IN_FORCE, params={"count": len(matches) - len(found)}))
    lookup = query.lookup or Lookup()
    if not (lookup.number or query.chosen_ids(D.DOCUMENT)):
        found = _without_repeats(found, reader)
    if query.order:
        how += _doubts(query, reader, scope, found)
    elif len(found) > 1:
        documents = sketches(reader, (row.id for row in found[:CHOICES]))
        count = len(found) if len(matches) < MANY else None
        offers = [narrowed(query, each.id) for each in documents]
        raise Problem(DocumentProblem.SEVERAL, count=count, documents=documents, offers=offers)
    return found[0].id, scope, notices + how


def _require_details(query: Query, reader: Reader, scope: Scope) -> None:
    lookup = query.lookup or Lookup()
    # A journal without its document column still names some documents in its analytics, but not their sums.
    is_named = lookup.number or query.chosen_ids(D.DOCUMENT)
    if not is_named or query.thresholds or lookup.words or query.filters_on(D.ITEM):
        require(reader, scope, Detail.DOCUMENTS)
    if lookup.incoming_number:
        require(reader, scope, Detail.HEADERS)
    kinds = [K(code) for code in query.chosen_codes(D.DOCUMENT_KIND)]
    if kinds and all(kind in _KIND_NEEDS for kind in kinds):
        require(reader, scope, _KIND_NEEDS[kinds[0]])


def _matches(query: Query, reader: Reader, scope: Scope) -> tuple[Found, list[Notice]]:
    """People quote a supplier's number as the document's own, and a sum without its VAT."""
    readings: list[tuple[Query, list[str]]] = [(query, [])]
    if (lookup := query.lookup) and lookup.number and not lookup.incoming_number:
        incoming = query.but(lookup=lookup.but(number=None, incoming_number=lookup.number))
        readings.append((incoming, [DocumentProblem.BY_INCOMING_NUMBER]))
    for reading, codes in readings:
        if found := candidates(reading, reader, scope):
            return found, [Notice(code=code) for code in codes]
        if any(each.op == "=" for each in query.thresholds) and (found := candidates(reading, reader, scope, net=True)):
            return found, [Notice(code=code) for code in (*codes, DocumentProblem.BY_NET_SUM)]
    return [], []


def _without_repeats(found: Found, reader: Reader) -> Found:
    """A VAT invoice or a счёт only repeats the sum of the document that it goes with."""
    rows, link = {row.id: row for row in found}, reader.document_links.c
    repeats = set()
    for each in reader.rows(select(link.document, link.role, link.target).where(link.document.in_(rows))):
        source, target = rows[each.document], rows.get(each.target)
        if target and source.amount == target.amount:
            if each.role == LinkRole.INVOICE:
                repeats.add(target.id)
            elif source.kind in (K.VAT_INVOICE_OUT, K.VAT_INVOICE_IN):
                repeats.add(source.id)
    return [row for row in found if row.id not in repeats] or found


def _doubts(query: Query, reader: Reader, scope: Scope, found: Found) -> list[Notice]:
    """What could make another document the first in this order."""
    notices, by_day = [], query.order not in BY_SIZE
    field = "day" if by_day else "amount"
    if tied := sum(getattr(row, field) == getattr(found[0], field) for row in found[1:]):
        notices.append(Notice(code=DocumentProblem.TIED, params={"count": tied, "by_day": by_day}))
    if query.chosen_ids(D.DOCUMENT):
        return notices
    if not by_day:
        every = admitted(query, reader, scope, by_day=False).subquery().c
        unknown = (every.amount.is_(None), every.state.is_(None), every.kind.not_in((K.CLOSING, K.OPENING)))
        if count := reader.scalar(select(func.count(every.id)).where(*unknown)):
            notices.append(Notice(code=ReportProblem.SUMS_UNKNOWN, params={"count": count}, leaves_out=True))
    parties = query.but(filters=tuple(each for each in query.filters if each.dimension not in (D.ITEM, D.DOCUMENT)))
    if not query.chosen_codes(D.DOCUMENT_KIND) and (count := unpublished(parties, reader, scope)):
        notices.append(Notice(code=ReportProblem.UNPUBLISHED, params={"count": count}, leaves_out=True))
    return notices
