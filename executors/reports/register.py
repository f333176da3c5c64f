"""The documents that a question is about, as a table with a column for each of their dimensions."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, Subquery, and_, case, exists, false, func, or_, select, union

from executors.contracts import Scope
from executors.figures.facts import COMPARE
from executors.scope import days_of
from executors.store.accounts import SALES, SUPPLIER_DEBT
from executors.store.reader import Reader
from executors.store.records import DocumentKind
from normalizer.contracts import Dimension, Filter, Query

D, K = Dimension, DocumentKind
_NEED_NO_POSTING = (K.MANUAL, K.CLOSING, K.OPENING, K.INVOICE)
_ORDERS_AND_BILLS = ("Document_ПлатежноеПоручение", "Document_СчетНаОплатуПоставщика")  # these post nothing either
_NEGATIVE_BY_NATURE = (K.SALE_RETURN, K.PURCHASE_RETURN, K.CLOSING, K.OPENING)
# Several types of document make each of these kinds, and all of them credit these accounts.
_CREDITED_BY: dict[str, tuple[str, ...]] = {K.SALE: SALES, K.PURCHASE: SUPPLIER_DEBT, K.PAYROLL: ("70",)}


def only_in_force(query: Query) -> bool:
    return not query.chosen_codes(D.DOCUMENT_STATE) and D.DOCUMENT_STATE not in query.group_by


def needs_posting(kind: str, source_type: str | None) -> bool:
    return kind not in _NEED_NO_POSTING and source_type not in _ORDERS_AND_BILLS


def register(query: Query, reader: Reader, scope: Scope) -> Subquery:
    """Before thresholds: id, day, second, amount, and the dimensions other than time by their names."""
    document, entity = reader.documents.c, reader.entities.alias()
    states = document_states(reader, in_bulk=D.DOCUMENT_STATE in query.group_by)
    party = party_of(reader, "counterparty")
    form = select(entity.c.form).where(entity.c.id == party).correlate(reader.documents).scalar_subquery()
    columns: dict[Dimension, ColumnElement[Any]] = {
        D.ORGANIZATION: document.organization,
        D.COUNTERPARTY: party,
        D.CONTRACT: party_of(reader, "contract"),
        D.PARTY_FORM: form,
        D.DOCUMENT_KIND: document.kind,
        D.DOCUMENT_STATE: case(*((holds, code) for code, holds in states.items())),
    }
    conditions = filter_conditions(query.filters, reader)
    conditions += [document.organization.in_(scope.organizations), document.day.between(*days_of(scope))]
    if only_in_force(query):
        conditions += [~states["deleted"], ~states["unposted"]]
    named = (column.label(dimension.value) for dimension, column in columns.items())
    return select(document.id, document.day, document.second, document.amount, *named).where(*conditions).subquery()


def unpublished(query: Query, reader: Reader, scope: Scope) -> int:
    """How many documents that may belong in the answer are known only by their postings.

    Their kind is unknown too. A kind of which the books hold a document is published, so they are not of that kind,
    unless the kind has other types too and they post as it does.
    """
    document, posting = reader.documents.c, reader.postings.c
    kinds = query.chosen_codes(D.DOCUMENT_KIND)
    posts = exists().where(
        posting.document == document.id,
        posting.organization.in_(scope.organizations),
        posting.day.between(*days_of(scope)),
    )
    is_held = (reader.scalar(select(exists().where(document.kind == kind))) for kind in kinds)
    if kinds and K.OTHER not in kinds and all(is_held):
        credited = reader.chart.codes(*(code for kind in kinds for code in _CREDITED_BY.get(kind, ())))
        posts = posts.where(posting.kt_account.in_(credited))
    filters = [each for each in query.filters if each.dimension is not D.DOCUMENT_KIND]
    hidden = [document.kind == K.OTHER, document.day.is_(None), posts.correlate(reader.documents)]
    return int(reader.scalar(select(func.count(document.id)).where(*hidden, *filter_conditions(filters, reader))))


def magnitude(query: Query, documents: FromClause) -> ColumnElement[int]:
    """«Сторно больше 100 000» is about its size, so reversals are compared without their sign."""
    by_size = "reversal" in query.chosen_codes(D.DOCUMENT_STATE)
    return func.abs(documents.c.amount) if by_size else documents.c.amount


def within_thresholds(query: Query, documents: FromClause) -> list[ColumnElement[bool]]:
    amount = magnitude(query, documents)
    # A threshold has three decimals, so both sides are in tenths of a kopeck.
    return [COMPARE[each.op](amount * 10, int(each.value * 1000)) for each in query.thresholds]


def document_states(reader: Reader, in_bulk: bool) -> dict[str, ColumnElement[bool]]:
    document, posting = reader.documents.c, reader.postings.c
    posts = exists().where(posting.document == document.id).correlate(reader.documents)
    # Negative postings are few, so for many documents one pass over postings beats a look-up for each.
    negative = select(posting.document).where(posting.amount < 0)
    if not in_bulk:
        negative = negative.where(posting.document == document.id).correlate(reader.documents)
    return {
        "deleted": document.deleted,
        "unposted": and_(
            ~document.posted,
            ~document.deleted,
            document.kind.not_in(_NEED_NO_POSTING),
            func.coalesce(document.source_type, "").not_in(_ORDERS_AND_BILLS),
            ~posts,
        ),
        "reversal": and_(document.kind.not_in(_NEGATIVE_BY_NATURE), document.id.in_(negative)),
    }


def party_of(reader: Reader, name: str) -> ColumnElement[Any]:
    """A manual entry names no party in its header, nor does a journal. It has one if its postings name only one."""
    document, posting = reader.documents.c, reader.postings.c
    debit, credit = posting["dt_" + name], posting["kt_" + name]
    one, other = func.coalesce(debit, credit), func.coalesce(credit, debit)
    is_single = and_(func.min(one) == func.max(other), func.max(one) == func.min(other))
    posted = select(case((is_single, func.min(one)))).where(posting.document == document.id)
    return func.coalesce(document[name], posted.correlate(reader.documents).scalar_subquery())


def filter_conditions(filters: Iterable[Filter], reader: Reader) -> list[ColumnElement[bool]]:
    tests = [(each, _matches(each, reader)) for each in filters if each.dimension is not D.ORGANIZATION]
    return [~func.coalesce(holds, false()) if each.exclude else holds for each, holds in tests]


def _matches(each: Filter, reader: Reader) -> ColumnElement[bool]:
    if each.dimension is D.DOCUMENT_STATE:
        return or_(*(document_states(reader, in_bulk=True)[code] for code in each.codes))
    if each.dimension is D.DOCUMENT_KIND:
        return reader.documents.c.kind.in_(each.codes)
    if each.dimension is D.PARTY_FORM:
        entity = reader.entities.c
        return _names(reader, "counterparty", select(entity.id).where(entity.form.in_(each.codes)))
    return _names(reader, each.dimension.value, each.ids)


def _names(reader: Reader, name: str, ids: tuple[int, ...] | Select[Any]) -> ColumnElement[bool]:
    document, posting = reader.documents.c, reader.postings.c
    posted = union(*(select(posting.document).where(posting[side + name].in_(ids)) for side in ("dt_", "kt_")))
    return document[name].in_(ids) | (document[name].is_(None) & document.id.in_(posted))
