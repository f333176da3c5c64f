"""The ready query behind each row and each figure: counterparty → contract → document, whose card has the postings."""

from collections.abc import Iterator, Mapping

from composer import labels
from composer.contracts import Asked, Drill
from composer.explore.narrowing import broken_down, only, to_figure_row, to_row
from executors.contracts import DocumentRef, Item, RetrievalResult, Scope
from executors.contracts.bridges import BridgeSummary, Line, Part, Shape
from executors.contracts.chains import DealDocument, Trail
from executors.contracts.figures import FigureRow, FigureSummary
from executors.contracts.findings import Finding
from executors.contracts.reports import CardRow, DocumentRow, Indicator, LabelledItem, LedgerRow
from executors.contracts.reviews import SEVERAL, Change, Group
from executors.contracts.statements import Entry, MutualDebt, UnpaidDocument
from executors.problems.figures import FigureNotice
from normalizer.contracts import Aggregate, Check, Dimension, Filter, Instant, Measure, Period, Query, What, misfit

D, M = Dimension, Measure
_LINES = {
    Line.REVENUE: M.REVENUE,
    Line.COST_OF_SALES: M.COST_OF_SALES,
    Line.OTHER_INCOME: M.OTHER_INCOME,
    Line.OVERHEADS: M.EXPENSES,
}
_OVERHEADS = Filter(dimension=D.COST_KIND, codes=("administrative", "selling"))


def of_row(item: Item, asked: Asked, result: RetrievalResult) -> Drill | None:
    if result.scope is None:
        return None
    item = item.finding if isinstance(item, Change) else item
    names = {**getattr(result.summary, "names", {}), **asked.names, **result.scope.organizations, **_names(item)}
    if document := _document(item):
        return drill(document_query(document, result.scope), names, {document.id: document})
    query = _query(item, asked.query.but(when=result.scope.when), result, result.scope)
    return drill(query, names, asked.documents) if query else None


def of_figures(asked: Asked, result: RetrievalResult, blocks: int) -> Iterator[Drill | None]:
    """For each block that is a bare figure, in their order."""
    query = asked.query
    for item in result.items:
        if isinstance(item, Indicator) and item.value is not None:
            own = Query(measures=(item.measure,), when=item.when, filters=query.filters)
            yield drill(broken_down(own, result), asked.names, {})
    if isinstance(result.summary, FigureSummary) and not query.group_by and blocks == len(query.measures):
        for measure in query.measures:
            alone = query.but(measures=(measure,))
            deeper = broken_down(alone, result)
            yield drill(deeper, asked.names, asked.documents) if deeper != alone else None


def drill(query: Query, names: Mapping[int, str], documents: Mapping[int, DocumentRef]) -> Drill | None:
    return None if misfit(query) else Drill(label=labels.label(query, names, documents), query=query)


def document_query(document: DocumentRef, scope: Scope) -> Query:
    until = max(scope.data_to, document.day or scope.data_to)
    return only(Query(what=What.DOCUMENT, when=Period(start=None, end=until)), D.DOCUMENT, document.id)


def closing_moment(scope: Scope) -> Instant:
    when = scope.when
    return when if isinstance(when, Instant) else Instant(day=when.end if when else scope.data_to)


def _names(item: Item) -> dict[int, str]:
    keys = item.keys if isinstance(item, FigureRow) else item.labels if isinstance(item, LabelledItem) else []
    return {key.id: key.name or "" for key in keys if key.id and key.dimension is not D.DOCUMENT}


def _document(item: Item) -> DocumentRef | None:
    match item:
        case FigureRow():
            return next((key.document for key in item.keys if key.document), None)
        case Entry():
            return item.document or item.settlement
        case CardRow() | DocumentRow() | Trail() | DealDocument() | UnpaidDocument():
            return item.document
        case Finding() if not _has_chain(item):
            return next((each.document for each in (item.culprit, *item.documents) if each and each.document), None)
    return None


def _has_chain(finding: Finding) -> bool:
    return finding.dimension is D.COUNTERPARTY and isinstance(finding.subject, int) and finding.role is not None


def _query(item: Item, query: Query, result: RetrievalResult, scope: Scope) -> Query | None:
    match item:
        case Part():
            return _of_part(item, query, result)
        case FigureRow():
            # Ages given in place of an overdue debt are those of the whole debt, which was not asked about.
            is_stand_in = any(notice.code == FigureNotice.NO_TERMS_AGES_GIVEN for notice in result.notices)
            return None if is_stand_in else to_figure_row(query, item.keys, result)
        case LedgerRow():
            row = to_row(query, item.labels)
            return row and row.but(what=What.ACCOUNT_CARD)
        case DocumentRow():
            return to_row(query.but(aggregate=Aggregate.SUM, per=None), item.labels)
        case Group():
            return _of_group(item, query)
        case MutualDebt():
            return _chain(item.organization, item.counterparty, scope)
        case Finding():
            return _of_finding(item, scope)
    return None


def _of_part(part: Part, query: Query, result: RetrievalResult) -> Query | None:
    assert isinstance(result.summary, BridgeSummary)
    if result.summary.shape not in (Shape.MOVED, Shape.MADE_OF):
        return None
    has_vat = any(isinstance(each, Part) and each.line is Line.VAT_IN_SUMS for each in result.items)
    plain = query.but(what=What.MEASURE, with_vat=has_vat or result.summary.figure.columns[0].with_vat)
    if part.line is None:
        return to_figure_row(plain, part.keys, result)
    if part.line not in _LINES:
        return None
    filters = (*query.filters, *[_OVERHEADS] * (part.line is Line.OVERHEADS))
    return to_figure_row(plain.but(measures=(_LINES[part.line],), filters=filters, with_vat=None), part.keys, result)


def _of_group(group: Group, query: Query) -> Query | None:
    if group.key is None or group.key == SEVERAL or group.dimension is D.STEP or query.thresholds:
        return None
    listed = query.but(group_by=(), order=None, limit=None, offset=0)
    if group.dimension is D.CHECK:
        return listed.but(review=None, checks=(Check(str(group.key)),))
    return only(listed, group.dimension, group.key)


def _chain(organization: int, counterparty: int, scope: Scope) -> Query:
    query = only(Query(what=What.CHAIN, when=closing_moment(scope)), D.COUNTERPARTY, counterparty)
    return _within(query, organization, scope)


def _within(query: Query, organization: int, scope: Scope) -> Query:
    is_the_only_one = scope.all_organizations and len(scope.organizations) == 1
    return query if is_the_only_one else only(query, D.ORGANIZATION, organization)


def _of_finding(finding: Finding, scope: Scope) -> Query | None:
    """A finding that cites no document opens the card of its accounts, from the month in which it arose."""
    if _has_chain(finding) and isinstance(finding.subject, int):
        return _chain(finding.organization, finding.subject, scope)
    if not finding.accounts:
        return None
    end = closing_moment(scope).closing_day
    card = Query(
        what=What.ACCOUNT_CARD,
        when=Period(start=min(finding.since or end, end).replace(day=1), end=end),
        filters=(Filter(dimension=D.ACCOUNT, codes=tuple(finding.accounts)),),
    )
    if isinstance(finding.subject, int):
        card = only(card, finding.dimension, finding.subject)
    return _within(card, finding.organization, scope)
