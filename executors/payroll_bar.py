"""Answers for an asker who may not see pay.

The reader has already masked it. This refuses what asks for pay outright, and says where the mask shaped an answer,
so that nothing hidden passes for nothing at all.
"""

from collections.abc import Callable, Iterator

from sqlalchemy import func, select

from executors.contracts import Notice, Options, Raw, Scope
from executors.contracts.figures import FigureRow
from executors.figures.compile import has_rows
from executors.figures.frame import Keep
from executors.figures.limits import used_dimensions
from executors.figures.selection import select_rows
from executors.figures.terms import Balance, Pair
from executors.figures.variants import fitted
from executors.problems import Problem
from executors.problems.access import AccessProblem
from executors.problems.documents import DocumentProblem
from executors.reports.selection import select_postings
from executors.scope import days_of
from executors.store.access import PAY_ACCOUNTS
from executors.store.accounts import within
from executors.store.masks import HIDDEN
from executors.store.reader import Reader
from executors.store.records import DocumentKind
from executors.values import roubles
from normalizer.contracts import Aggregate, Check, Dimension, Filter, Measure, Query, What
from normalizer.contracts.support import REPORTS

D, M = Dimension, Measure
PAY_MEASURES = frozenset(
    {M.WAGES_ACCRUED, M.WAGES_PAID, M.WAGES_OWED, M.INCOME_TAX_WITHHELD, M.CONTRIBUTIONS, M.PAYROLL_COST}
)
_PAY_CODES = {D.PURPOSE: {"wages"}, D.TAX: {"ndfl", "contributions"}, D.DOCUMENT_KIND: {DocumentKind.PAYROLL.value}}
_MASKED = frozenset({D.PERSON, D.DOCUMENT})
_NOT_FOUND = (DocumentProblem.NOT_FOUND, DocumentProblem.NO_NUMBER)


def asks_for_pay(query: Query) -> bool:
    if query.what is What.ABOUT:  # how wages are counted is no secret
        return query.subject is not None and asks_for_pay(query.subject)
    outright = PAY_MEASURES.intersection(query.measures) or set(query.checks) == {Check.PAYROLL}
    return bool(outright) or any(map(_picks_pay, query.filters))


def _picks_pay(each: Filter) -> bool:
    if each.among or each.exclude:
        return each.among is not None and asks_for_pay(each.among)
    if each.dimension in (D.ACCOUNT, D.CORR_ACCOUNT):
        return any(within(code, *PAY_ACCOUNTS) for code in each.codes)
    return not _PAY_CODES.get(each.dimension, set()).isdisjoint(each.codes)


def barred(run: Callable[[Query, Reader, Options], Raw], query: Query, reader: Reader, options: Options) -> Raw:
    if asks_for_pay(query):
        raise Problem(AccessProblem.PAYROLL_BARRED)
    try:
        raw = run(query, reader, options)
    except Problem as problem:
        if problem.code in _NOT_FOUND and not problem.params.get("elsewhere") and _hidden_kinds(query, reader, None):
            raise Problem(AccessProblem.MAYBE_HIDDEN) from problem
        raise
    raw.offers = [offer for offer in raw.offers if not asks_for_pay(offer)]
    if query.what in (What.DOCUMENTS, What.DOCUMENT):
        raw.notices += _of_documents(query, reader, raw.scope)
    elif _MASKED.intersection(used_dimensions(query)) and _touches_pay(query, reader, options):
        raw.notices.append(_of_sums(query, raw, reader, options))
    return raw


def _of_sums(query: Query, raw: Raw, reader: Reader, options: Options) -> Notice:
    is_chosen = query.limit or query.thresholds or query.aggregate is not Aggregate.SUM
    if is_chosen or any(each.dimension in _MASKED for each in query.filters):
        return Notice(code=AccessProblem.PAYROLL_LEFT_OUT, leaves_out=True)
    for key in (key for row in raw.items if isinstance(row, FigureRow) for key in row.keys):
        if key.dimension in _MASKED and key.is_missing:
            key.hidden = "part" if _lacks_anyway(query, key.dimension, reader, options) else "all"
    return Notice(code=AccessProblem.PAYROLL_FOLDED)


def _touches_pay(query: Query, reader: Reader, options: Options) -> bool:
    """Judged without regard to the person asked about, so that the notice itself tells nothing of them."""
    if query.what in REPORTS:
        selection, _ = select_postings(query, reader, options)
        return any(within(code, *PAY_ACCOUNTS) for code in selection.codes)
    if query.what is not What.MEASURE or any(not each.exclude for each in query.filters_on(D.DOCUMENT)):
        return False
    for side in select_rows(query, reader, options).sides:
        for measure in query.measures:
            formula, frame = fitted(measure, side.frame.without(*_MASKED))
            held = (frame.codes(term.accounts, D.ACCOUNT) for term in formula.terms if isinstance(term, Balance))
            pairs = tuple(term for term in formula.terms if isinstance(term, Pair))
            on_pay = any(within(code, *PAY_ACCOUNTS) for codes in held for code in codes)
            if on_pay or has_rows(frame.keeping(Keep(HIDDEN, frozenset({1}))), pairs):
                return True
    return False


def _lacks_anyway(query: Query, dimension: Dimension, reader: Reader, options: Options) -> bool:
    """Whether the row without this dimension holds more than payroll."""
    lacking = Keep(dimension, frozenset({None})), Keep(HIDDEN, frozenset({1}), exclude=True)
    frames = (side.frame.keeping(*lacking) for side in select_rows(query, reader, options).sides)
    fits = (fitted(measure, frame) for frame in frames for measure in query.measures)
    return any(has_rows(frame, formula.terms) for formula, frame in fits)


def _of_documents(query: Query, reader: Reader, scope: Scope | None) -> Iterator[Notice]:
    if (query.what is What.DOCUMENT and not query.order) or not (kinds := _hidden_kinds(query, reader, scope)):
        return
    narrowed = any(each.dimension not in (D.ORGANIZATION, D.DOCUMENT_KIND) for each in query.filters)
    if narrowed or query.thresholds or query.what is What.DOCUMENT:
        yield Notice(code=AccessProblem.PAYROLL_LEFT_OUT, leaves_out=True)
        return
    counts, amounts = zip(*kinds.values(), strict=True)
    is_paid = set(kinds) <= {DocumentKind.BANK_OUT, DocumentKind.CASH_OUT} and None not in amounts
    params = {"count": sum(counts), "amount": roubles(sum(amounts)) if is_paid else None}
    yield Notice(code=AccessProblem.DOCUMENTS_HIDDEN, params=params, leaves_out=True)


def _hidden_kinds(query: Query, reader: Reader, scope: Scope | None) -> dict[str, tuple[int, int | None]]:
    """How many hidden documents of each kind the query may be about, and their sum. Pay has no counterparty."""
    if any(query.chosen_ids(dimension) for dimension in (D.COUNTERPARTY, D.CONTRACT, D.ITEM)):
        return {}
    row = reader.hidden_documents().c
    where = [row.organization.in_(scope.organizations), row.day.between(*days_of(scope))] if scope else []
    where += [
        (row.kind.not_in if each.exclude else row.kind.in_)(each.codes) for each in query.filters_on(D.DOCUMENT_KIND)
    ]
    sums = select(row.kind, func.sum(row.documents), func.sum(row.amount)).where(*where).group_by(row.kind)
    return {kind: (int(count), amount) for kind, count, amount in reader.rows(sums)}
