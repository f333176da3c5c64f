"""Lists and counts of documents."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, Subquery, func, select

from executors.contracts import Notice, Options, Raw, Scope
from executors.contracts.reports import DocumentList, DocumentRow, Label, Tally
from executors.problems import Problem
from executors.problems.reports import ReportProblem
from executors.reports.buckets import first_day, period_from
from executors.reports.paging import next_page, page_size
from executors.reports.register import magnitude, only_in_force, register, tallied, unpublished, within_thresholds
from executors.reports.seeking import BY_SIZE, leading
from executors.scope import days_of, knows, require, resolve_scope
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind
from executors.values import document_refs, names, roubles
from normalizer.contracts import NAMED, TIME, Aggregate, Dimension, Order, Query

D = Dimension
_DESCRIBED_BY = (D.COUNTERPARTY, D.ORGANIZATION, D.DOCUMENT_STATE)
_NEEDED = {
    "unposted": Detail.HEADERS,
    "deleted": Detail.HEADERS,
    "invoice": Detail.INVOICES,
    "vat_invoice_out": Detail.VAT_INVOICES,
    "vat_invoice_in": Detail.VAT_INVOICES,
}
_TALLY = ("documents", "amount", "without_sum")
Rows = tuple[list[DocumentRow], int, Tally]
"""A page, the number of all rows, and the tally of all rows."""


def list_documents(query: Query, reader: Reader, options: Options) -> Raw:
    scope, notices = resolve_scope(query, reader, options)
    _require_details(query, reader, scope)
    documents = register(query, reader, scope)
    counted = tallied(query, reader, scope)
    if counted is None:
        counted = select(documents).where(*within_thresholds(query, documents)).subquery()
    kind = counted.c.document_kind
    by_kind = reader.rows(select(kind, *_tallies(counted)).group_by(kind).order_by(kind))
    kinds = {row.document_kind: _tally(row._mapping) for row in by_kind}
    if query.thresholds or (query.order in BY_SIZE and not query.group_by):
        notices += _unjudged(reader, register(query, reader, scope, by_day=False))
    if count := unpublished(query, reader, scope):
        notices.append(Notice(code=ReportProblem.UNPUBLISHED, params={"count": count}, leaves_out=True))

    size, total = page_size(query, options), Tally.total(list(kinds.values()))
    if query.group_by:
        # Sums of different kinds of documents measure nothing, so such groups are ranked by their count.
        comparable = (len(kinds) == 1 or D.DOCUMENT_KIND in query.group_by) and total.without_sum < total.count
        by_sum = comparable and query.aggregate is Aggregate.SUM
        rows, total_rows, everything = _groups(query, reader, scope, counted, size, by_sum)
    else:
        by_sum = False
        rows, total_rows, everything = _documents(query, reader, scope, documents, size), total.count, total
    shown = Tally.total([row.tally for row in rows])
    rest = Tally(
        count=everything.count - shown.count,
        amount=everything.amount - shown.amount,
        without_sum=everything.without_sum - shown.without_sum,
    )
    summary = DocumentList(
        offset=query.offset,
        total_rows=total_rows,
        kinds=kinds,
        rest=rest,
        only_in_force=only_in_force(query),
        groups_by_sum=by_sum,
    )
    offers = next_page(query, len(rows), total_rows)
    return Raw(summary=summary, items=list(rows), scope=scope, nothing_found=not rows, notices=notices, offers=offers)


def _require_details(query: Query, reader: Reader, scope: Scope) -> None:
    require(reader, scope, Detail.DOCUMENTS)
    for code in (*query.chosen_codes(D.DOCUMENT_STATE), *query.chosen_codes(D.DOCUMENT_KIND)):
        if code in _NEEDED:
            require(reader, scope, _NEEDED[code])
    if D.DOCUMENT_STATE in query.group_by:
        require(reader, scope, Detail.HEADERS)
    by_form = query.filters_on(D.PARTY_FORM) or D.PARTY_FORM in query.group_by
    if by_form and not knows(reader, scope, Detail.HEADERS):
        raise Problem(ReportProblem.NO_FORMS)


def _unjudged(reader: Reader, documents: Subquery) -> list[Notice]:
    """A document in a foreign currency has a sum that is not known here. The month close has none at all."""
    has_sum = documents.c.document_kind.not_in((DocumentKind.CLOSING, DocumentKind.OPENING))
    count = reader.scalar(select(func.count()).where(documents.c.amount.is_(None), has_sum))
    return [Notice(code=ReportProblem.SUMS_UNKNOWN, params={"count": count}, leaves_out=True)] if count else []


def _page_ids(query: Query, reader: Reader, scope: Scope, size: int) -> list[int]:
    def listed(by_day: bool) -> Select[Any]:
        documents = register(query, reader, scope, by_day)
        column, amount = documents.c, magnitude(query, documents).label("amount")
        shown = [column.id, column.document_kind.label("kind"), column.day, column.second, amount]
        return select(*shown).where(*within_thresholds(query, documents))

    page = leading(reader, query, listed, days_of(scope), query.offset + size).subquery().c
    order: list[ColumnElement[Any]] = [page.day, page.second, page.id]
    if query.order is Order.LATEST:
        order = [each.desc() for each in order]
    elif query.order in BY_SIZE:
        order = [page.amount.is_(None), page.amount.desc() if query.order is Order.LARGEST else page.amount, *order]
    return [row.id for row in reader.rows(select(page.id).order_by(*order).limit(size).offset(query.offset))]


def _documents(query: Query, reader: Reader, scope: Scope, documents: Subquery, size: int) -> list[DocumentRow]:
    ids, column = _page_ids(query, reader, scope, size), documents.c
    # The state and the party are looked up in postings, so only the page's documents are described.
    described = select(column.id, *(column[each.value] for each in _DESCRIBED_BY)).where(column.id.in_(ids))
    found = reader.rows(described)
    labels = dict(zip((row.id for row in found), _labels(reader, scope, found, _DESCRIBED_BY), strict=True))
    headers, refs = reader.documents_by_id(ids), document_refs(reader, ids)
    return [
        DocumentRow(
            labels=labels[id_],
            tally=Tally(count=1, amount=roubles(headers[id_].amount or 0), without_sum=int(refs[id_].amount is None)),
            document=refs[id_],
            text=headers[id_].purpose or headers[id_].comment or "",
        )
        for id_ in ids
    ]


def _groups(query: Query, reader: Reader, scope: Scope, documents: Subquery, size: int, by_sum: bool) -> Rows:
    keys = [
        (first_day(each, documents.c.day, days_of(scope)) if each in TIME else documents.c[each.value]).label(
            "by_" + each
        )
        for each in query.group_by
    ]
    keyed = select(*keys, *(documents.c[name] for name in ("day", *_TALLY) if name in documents.c)).subquery()
    grouped = [keyed.c["by_" + each] for each in query.group_by]
    tallies = _tallies(keyed)
    weight = tallies[1] if by_sum else tallies[0]
    times = [key for key, each in zip(grouped, query.group_by, strict=True) if each in TIME]
    orders: dict[Order | None, list[ColumnElement[Any]]] = {
        None: [*times, weight.desc()],
        Order.LARGEST: [weight.desc()],
        Order.SMALLEST: [weight],
        Order.LATEST: [func.max(keyed.c.day).desc()],
        Order.EARLIEST: [func.min(keyed.c.day)],
    }
    lacking = [] if times else [grouped[0].is_(None)]
    overall = [func.sum(each).over().label("all_" + name) for each, name in zip(tallies, _TALLY, strict=True)]
    labelled = [key.label(each.value) for key, each in zip(grouped, query.group_by, strict=True)]
    page: Select[Any] = select(*labelled, *tallies, *overall, func.count().over().label("total_rows"))
    page = page.group_by(*grouped).order_by(*lacking, *orders[query.order], *grouped)
    found = reader.rows(page.limit(size).offset(query.offset))
    rows = [
        DocumentRow(labels=labels, tally=_tally(row._mapping))
        for row, labels in zip(found, _labels(reader, scope, found, query.group_by), strict=True)
    ]
    return (rows, found[0].total_rows, _tally(found[0]._mapping, "all_")) if found else ([], 0, Tally())


def _tallies(documents: Subquery) -> list[ColumnElement[Any]]:
    """Of single documents, or of those that are already `tallied`."""
    column = documents.c
    sums: list[ColumnElement[Any]] = [func.count(), func.sum(column.amount), func.count() - func.count(column.amount)]
    if "documents" in column:
        sums = [func.sum(column[name]) for name in _TALLY]
    return [func.coalesce(each, 0).label("tally_" + name) for each, name in zip(sums, _TALLY, strict=True)]


def _tally(row: Mapping[Any, Any], prefix: str = "tally_") -> Tally:
    count, amount, without_sum = (int(row[prefix + name]) for name in _TALLY)
    return Tally(count=count, amount=roubles(amount), without_sum=without_sum)


def _labels(
    reader: Reader, scope: Scope, rows: Sequence[Row[Any]], dimensions: Sequence[Dimension]
) -> list[list[Label]]:
    named = names(reader, (getattr(row, each) for row in rows for each in dimensions if each in NAMED))

    def label(dimension: Dimension, value: Any) -> Label:
        if dimension in NAMED:
            return Label(dimension=dimension, id=value, name=named.get(value, ""))
        if dimension in TIME:
            return Label(dimension=dimension, period=period_from(dimension, value, days_of(scope)))
        return Label(dimension=dimension, code=value)

    return [[label(each, getattr(row, each)) for each in dimensions] for row in rows]
