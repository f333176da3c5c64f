"""Where a journal does not say which document made a posting, postings are looked for in its place."""

from typing import Any

from sqlalchemy import ColumnElement, false, func, or_, select

from executors.contracts import Notice, Options, Raw
from executors.contracts.documents import FoundPostings
from executors.documents.naming import Naming
from executors.documents.rows import posting_row
from executors.documents.stored import stored_postings
from executors.problems.documents import DocumentProblem
from executors.reports.register import within_thresholds
from executors.scope import days_of, knows, resolve_scope
from executors.store.accounts import SALES
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind
from normalizer.contracts import Dimension, Filter, Order, Query

D, K = Dimension, DocumentKind
_BANK, _TILL = ("51", "52", "55"), ("50",)
_SIGNS: dict[str, tuple[str, tuple[str, ...]]] = {
    K.BANK_IN: ("dt_account", _BANK),
    K.BANK_OUT: ("kt_account", _BANK),
    K.CASH_IN: ("dt_account", _TILL),
    K.CASH_OUT: ("kt_account", _TILL),
    K.SALE: ("kt_account", SALES),
}
"""The kinds that a posting gives away, each by one side's account."""


def find_postings(query: Query, reader: Reader, options: Options) -> Raw | None:
    """Those of an exact sum, or of the last or first day. None where postings cannot stand in, or there are none."""
    if not _postings_can_answer(query):
        return None
    scope, notices = resolve_scope(query, reader, options)
    if knows(reader, scope, Detail.DOCUMENTS):
        return None
    posting = reader.postings.c
    conditions = [
        posting.organization.in_(scope.organizations),
        posting.day.between(*days_of(scope)),
        *within_thresholds(query, reader.postings),
        *(_matches(each, reader) for each in query.filters if each.dimension is not D.ORGANIZATION),
    ]
    if query.order:
        extreme = func.max if query.order is Order.LATEST else func.min
        conditions.append(posting.day == reader.scalar(select(extreme(posting.day)).where(*conditions)))
    found = stored_postings(reader, reader.postings, *conditions)
    if not found:
        return None
    shown = found[: options.page_rows]
    naming = Naming(reader, postings=shown)
    return Raw(
        summary=FoundPostings(postings=[posting_row(each, naming) for each in shown], total_postings=len(found)),
        scope=scope,
        notices=[*notices, Notice(code=DocumentProblem.ONLY_POSTINGS, leaves_out=query.order is not None)],
    )


def _postings_can_answer(query: Query) -> bool:
    kinds = query.chosen_codes(D.DOCUMENT_KIND)
    if query.lookup or any(each.exclude or each.dimension is D.DOCUMENT for each in query.filters):
        return False
    if not set(kinds) <= set(_SIGNS) or any(each.op != "=" for each in query.thresholds):
        return False
    by_day = bool(kinds) and query.order in (Order.LATEST, Order.EARLIEST)
    return by_day or (bool(query.thresholds) and not query.order)


def _matches(each: Filter, reader: Reader) -> ColumnElement[Any]:
    posting = reader.postings.c
    if each.dimension is D.DOCUMENT_KIND:
        signs = (_SIGNS[code] for code in each.codes)
        return or_(false(), *(posting[side].in_(reader.chart.codes(*codes)) for side, codes in signs))
    return or_(*(posting[side + each.dimension].in_(each.ids) for side in ("dt_", "kt_")))
