"""The documents that a question is about, as a table with a column for each of their dimensions."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, Subquery, and_, case, exists, false, func, or_, select, union

from executors.contracts import Scope
from executors.figures.facts import COMPARE
from executors.reports.seeking import dated, lists_ids
from executors.scope import days_of
from executors.store.accounts import SALES, SUPPLIER_DEBT
from executors.store.document_states import NOT_IN_FORCE, document_states, first_state
from executors.store.reader import Reader
from executors.store.records import DocumentKind
from normalizer.contracts import TIME, Dimension, Filter, Query, Threshold

D, K = Dimension, DocumentKind
_SIDES = ("dt_", "kt_")
_TALLIED_FILTERS = frozenset({D.ORGANIZATION, D.DOCUMENT_KIND})
_TALLIED_GROUPS = _TALLIED_FILTERS | {D.DOCUMENT_STATE, *TIME}
# Several types of document make each of these kinds, and all of them credit these accounts.
_CREDITED_BY: dict[str, tuple[str, ...]] = {K.SALE: SALES, K.PURCHASE: SUPPLIER_DEBT, K.PAYROLL: ("70",)}


def only_in_force(query: Query) -> bool:
    return not query.chosen_codes(D.DOCUMENT_STATE) and D.DOCUMENT_STATE not in query.group_by


def register(query: Query, reader: Reader, scope: Scope, by_day: bool = True) -> Subquery:
    """Before thresholds: id, day, second, amount, and the dimensions other than time by their names."""
    document, entity = reader.documents.c, reader.entities.alias()
    states = states_of(reader, in_bulk=D.DOCUMENT_STATE in query.group_by)
    party = party_of(reader, "counterparty")
    columns: dict[Dimension, ColumnElement[Any]] = {
        D.ORGANIZATION: document.organization,
        D.COUNTERPARTY: party,
        D.CONTRACT: party_of(reader, "contract"),
        D.PARTY_FORM: select(entity.c.form).where(entity.c.id == party).correlate(reader.documents).scalar_subquery(),
        D.DOCUMENT_KIND: document.kind,
        D.DOCUMENT_STATE: first_state(states),
    }
    conditions = filter_conditions(query.filters, reader) + dated(reader.documents, query, days_of(scope), by_day)
    conditions.append(document.organization.in_(scope.organizations))
    if only_in_force(query):
        conditions += [~states[each] for each in NOT_IN_FORCE]
    named = (column.label(dimension.value) for dimension, column in columns.items())
    return select(document.id, document.day, document.second, document.amount, *named).where(*conditions).subquery()


def tallied(query: Query, reader: Reader, scope: Scope) -> Subquery | None:
    """The register already added up by day, with `documents` and `without_sum`. None if the query needs more detail."""
    filtered = (each.dimension for each in query.filters)
    if query.thresholds or not (_TALLIED_FILTERS.issuperset(filtered) and _TALLIED_GROUPS.issuperset(query.group_by)):
        return None
    tally = reader.document_tallies.c
    conditions = dated(reader.document_tallies, query, days_of(scope), by_day=True)
    conditions.append(tally.organization.in_(scope.organizations))
    for each in query.filters_on(D.DOCUMENT_KIND):
        conditions.append(tally.kind.not_in(each.codes) if each.exclude else tally.kind.in_(each.codes))
    if only_in_force(query):
        conditions.append(tally.state.is_(None) | tally.state.not_in(NOT_IN_FORCE))
    named = (tally.organization, tally.kind.label(D.DOCUMENT_KIND.value), tally.state.label(D.DOCUMENT_STATE.value))
    return select(tally.day, tally.documents, tally.amount, tally.without_sum, *named).where(*conditions).subquery()


def unpublished(query: Query, reader: Reader, scope: Scope) -> int:
    """How many documents that may belong in the answer are known only by their postings.

    Their kind is unknown too. A kind of which the books hold a document is published, so they are not of that kind,
    unless the kind has other types too and they post as it does.
    """
    document, posting = reader.documents.c, reader.document_postings.c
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
    return [_within(magnitude(query, documents), each) for each in query.thresholds]


def _within(amount: ColumnElement[int], threshold: Threshold) -> ColumnElement[bool]:
    """A threshold has three decimals, so both sides are in tenths of a kopeck. Only an exact sum is sought by index."""
    tenths = int(threshold.value * 1000)
    if threshold.op == "=" and tenths % 10 == 0:
        return amount == tenths // 10
    holds: ColumnElement[bool] = COMPARE[threshold.op](amount * 10, tenths)
    return holds


def states_of(reader: Reader, in_bulk: bool) -> dict[str, ColumnElement[bool]]:
    return document_states(reader.documents, reader.document_postings, in_bulk)


def party_of(reader: Reader, name: str) -> ColumnElement[Any]:
    """A manual entry names no party in its header, nor does a journal. It has one if its postings name only one."""
    document, posting = reader.documents.c, reader.document_postings.c
    debit, credit = posting["dt_" + name], posting["kt_" + name]
    one, other = func.coalesce(debit, credit), func.coalesce(credit, debit)
    is_single = and_(func.min(one) == func.max(other), func.max(one) == func.min(other))
    posted = select(case((is_single, func.min(one)))).where(posting.document == document.id)
    return func.coalesce(document[name], posted.correlate(reader.documents).scalar_subquery())


def filter_conditions(filters: Sequence[Filter], reader: Reader) -> list[ColumnElement[bool]]:
    kind = reader.documents.c.kind
    unindexed = kind + "" if lists_ids(filters) else kind
    tests = [
        (each, unindexed.in_(each.codes) if each.dimension is D.DOCUMENT_KIND else _matches(each, reader))
        for each in filters
        if each.dimension is not D.ORGANIZATION
    ]
    return [~func.coalesce(holds, false()) if each.exclude else holds for each, holds in tests]


def _matches(each: Filter, reader: Reader) -> ColumnElement[bool]:
    id_ = reader.documents.c.id
    if each.dimension is D.DOCUMENT:
        return id_.in_(each.ids)
    if each.dimension is D.ITEM:
        line = reader.document_lines.c
        in_lines = select(line.document).where(line.item.in_(each.ids))
        return id_.in_(union(in_lines, *_posting(reader, "item", each.ids)))
    if each.dimension is D.DOCUMENT_STATE:
        states = states_of(reader, in_bulk=True)
        return id_.in_(union(*(select(id_).where(states[code]).correlate(None) for code in each.codes)))
    if each.dimension is D.PARTY_FORM:
        entity = reader.entities.c
        return _names(reader, "counterparty", select(entity.id).where(entity.form.in_(each.codes)))
    if each.dimension is D.COUNTERPARTY and not each.exclude:
        return _of_counterparties(reader, each.ids)
    return _names(reader, each.dimension.value, each.ids)


def _names(reader: Reader, name: str, ids: tuple[int, ...] | Select[Any]) -> ColumnElement[bool]:
    document, posting = reader.documents.c, reader.document_postings.c
    posts = exists().where(posting.document == document.id, or_(*(posting[side + name].in_(ids) for side in _SIDES)))
    return case((document[name].is_(None), posts.correlate(reader.documents)), else_=document[name].in_(ids))


def _of_counterparties(reader: Reader, ids: tuple[int, ...]) -> ColumnElement[bool]:
    """What `_names` tells, found through the counterparty's indexes."""
    document = reader.documents.c
    headed = select(document.id).where(document.counterparty.in_(ids)).correlate(None)
    named = document.id.in_(union(headed, *_posting(reader, "counterparty", ids)))
    return named & func.coalesce(document.counterparty, ids[0]).in_(ids)


def _posting(reader: Reader, name: str, ids: tuple[int, ...]) -> list[Select[Any]]:
    """The documents whose postings have one of these in that subconto."""
    posting = reader.document_postings.c
    documents = select(posting.document).where(posting.document.is_not(None))
    return [documents.where(posting[side + name].in_(ids)) for side in _SIDES]
