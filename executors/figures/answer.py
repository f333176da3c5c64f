"""A question about measures, from its query to its result."""

from dataclasses import replace

from executors.contracts import Notice, Options, Raw, ResultType
from executors.contracts.figures import Amount, FigureSummary, Scale
from executors.figures import limits
from executors.figures.beside import side_figures
from executors.figures.classes import CLASSES, class_of
from executors.figures.frame import Frame
from executors.figures.limits import unkept
from executors.figures.measures import FORMULAS
from executors.figures.notices import expanded_by, notice, notices_for
from executors.figures.offers import largest_documents, next_queries
from executors.figures.readings import OTHERS, read
from executors.figures.rows import page_rows
from executors.figures.selection import Selection, select_rows
from executors.figures.table import BY_DATE, Table, amount, build_table
from executors.figures.terms import Balance, Pair, Trade
from executors.figures.variants import fitted, source_knows
from executors.problems import Problem
from executors.problems.figures import FigureNotice, FigureProblem
from executors.store import accounts
from executors.store.reader import Reader
from executors.store.records import Detail
from executors.values import document_refs, names
from normalizer.contracts import MEASURES, TIME, Aggregate, Dimension, Measure, Order, Query, Unit, misfit

D = Dimension
TIED_NAMED = 3
_MOST_SPLIT_BY_ITEM = 400  # rows; more of them, each with all its items, would make a table that nobody can read
_NAMED_BY_OTHER_SIDE = frozenset(
    {Measure.CUSTOMER_PAYMENTS, Measure.CUSTOMER_REFUNDS, Measure.SUPPLIER_PAYMENTS, Measure.SUPPLIER_REFUNDS}
)


def answer_measure(query: Query, reader: Reader, options: Options, bare: bool = False) -> Raw:
    """A `bare` answer has no side figures, evidence or offers, which cost more than the figure itself."""
    try:
        selection = select_rows(query, reader, options)
    except Problem as problem:
        if problem.params.get("detail") == Detail.DOCUMENTS and (by_day := _by_day(query)):
            return _instead(by_day, reader, options, FigureNotice.BY_DAY_NOT_DOCUMENT)
        raise
    if any(limits.has_no_terms(measure, side.frame) for measure in query.measures for side in selection.sides):
        return _ages_instead(query, reader, options)
    table = build_table(selection, _whole(query, reader, options), for_page=True)
    if any(reading.mixes_units() for sides in table.readings for reading in sides):
        by_unit = len(table.keys) > _MOST_SPLIT_BY_ITEM and source_knows(selection.frame, Detail.UNITS)
        split = query.but(group_by=(*query.group_by, D.UNIT if by_unit else D.ITEM))
        if query.aggregate is Aggregate.SUM and not query.limit and len(query.group_by) < 3 and not misfit(split):
            return _instead(split, reader, options, FigureNotice.UNITS_DIFFER)
        if query.unit is not Unit.BOTH:
            raise Problem(FigureProblem.MIXED_UNITS)
    return _result(selection, table, bare)


def _instead(query: Query, reader: Reader, options: Options, why: FigureNotice) -> Raw:
    raw = answer_measure(query, reader, options)
    raw.notices = _distinct([notice(why), *raw.notices])
    return raw


def _by_day(query: Query) -> Query | None:
    """Where no document is named, a day's sum for a counterparty is the nearest thing to one that is still true."""
    others = [each for each in query.group_by if each is not D.DOCUMENT]
    has_party = all(D.COUNTERPARTY in MEASURES[measure].dimensions for measure in query.measures)
    names_party = has_party and len(query.chosen_ids(D.COUNTERPARTY)) != 1
    group_by = tuple(dict.fromkeys([D.DAY, *([D.COUNTERPARTY] if names_party else []), *others]))
    by_day = query.but(group_by=group_by, order=query.order or Order.EARLIEST)
    # Several documents can share a day, so days cannot be sized, counted or cut to a number in their place.
    is_plain_list = query.order in (None, *BY_DATE) and query.limit in (None, 1) and (query.order or not query.limit)
    fits = len(group_by) <= 3 and not TIME.intersection(others) and not query.versus
    return by_day if is_plain_list and fits and D.DOCUMENT not in limits.used_dimensions(by_day) else None


def _ages_instead(query: Query, reader: Reader, options: Options) -> Raw:
    debts = tuple(dict.fromkeys(limits.OVERDUE.get(measure, measure) for measure in query.measures))
    ages = Query(measures=debts, when=query.when, filters=query.filters, group_by=(D.AGE,))
    if misfit(ages) or not set(query.measures) <= set(limits.OVERDUE):
        raise Problem(FigureProblem.NO_TERMS, offers=[] if misfit(ages) else [ages])
    raw = _instead(ages, reader, options, FigureNotice.NO_TERMS_AGES_GIVEN)
    raw.nothing_found = True
    raw.offers = [ages.but(group_by=(D.COUNTERPARTY,)), ages.but(group_by=(D.DOCUMENT,))]
    return raw


def _whole(query: Query, reader: Reader, options: Options) -> Selection | None:
    if query.aggregate is not Aggregate.SHARE or query.per is None:
        return None
    lifted = query.but(
        filters=tuple(each for each in query.filters if each.dimension is not query.per),
        thresholds=tuple(each for each in query.thresholds if each.per is not query.per or each.of != "figure"),
    )
    if misfit(lifted.but(aggregate=Aggregate.SUM, per=None)):
        raise Problem(FigureProblem.NO_DIMENSION, dimension=query.per.value)
    return select_rows(lifted, reader, options)


def _result(selection: Selection, table: Table, bare: bool) -> Raw:
    query, frame = selection.query, selection.frame
    page = table.chosen[: frame.options.page_rows]
    hidden, others = set(table.keys).difference(page), table.lead.others
    selected = len(table.chosen) + (0 if query.limit else others)
    is_series = frame.step is not None and MEASURES[query.measures[0]].is_balance
    beside = [] if bare else side_figures(selection, table)
    notices = list(notices_for(selection, table))
    if any(each.of is Measure.ACCOUNT_BALANCE and each.label is Measure.DEBIT_BALANCE for each in beside):
        notices += expanded_by(Measure.ACCOUNT_BALANCE, frame)
    rest = (
        [Amount(value=None) for _ in table.columns] if is_series else table.amounts([*hidden, *[OTHERS] * bool(others)])
    )
    summary = FigureSummary(
        columns=table.columns,
        totals=_totals(selection, table, is_series),
        aggregate=query.aggregate,
        per=query.per,
        versus=selection.sides[1].scope.when if query.versus else None,
        group_by=list(query.group_by),
        total_rows=len(table.keys) + others,
        offset=query.offset,
        rest=rest if hidden or others else None,
        rest_rows=len(hidden) + others,
        tied=page_rows(table, selection, table.tied[:TIED_NAMED]) if table.tied else [],
        tied_rows=len(table.tied),
        beside=beside,
        unkept=[] if bare else unkept(query, frame),
        names=names(frame.reader, query.entity_ids()),
        documents=document_refs(frame.reader, (id_ for each in query.filters_on(D.DOCUMENT) for id_ in each.ids)),
    )
    scope = selection.sides[0].scope
    scope.accounts = sorted({code for measure in query.measures for code in _accounts(measure, query, frame)})
    nothing_found = not any(
        reading.tallies or reading.unattributed.amount for sides in table.readings for reading in sides
    )
    return Raw(
        summary=summary,
        items=list(page_rows(table, selection, page)),
        scope=scope,
        result_type=ResultType.RANKING if query.order else ResultType.LIST if query.group_by else None,
        nothing_found=nothing_found,
        notices=_distinct(notices),
        evidence=[] if nothing_found or bare else largest_documents(selection),
        offers=[] if nothing_found or bare else next_queries(selection, len(page), selected),
    )


def _totals(selection: Selection, table: Table, is_series: bool) -> list[Amount]:
    query, totals = table.query, []
    for column, readings in table.by_column():
        numbers = []
        for index, reading in enumerate(readings):
            frames = selection.frames(column.measure, index)
            if is_series:
                at = query.group_by.index(next(each for each in query.group_by if each in TIME))
                numbers.append(reading.number([key for key in reading.tallies if key[at] == len(frames) - 1]))
            elif (
                query.group_by and column.adds_up and column.scale is Scale.MONEY and _can_differ(column.measure, query)
            ):
                # Counted anew and without the grouping, so that checking the rows against it proves something.
                numbers.append(read(column.measure, column.scale, [replace(frames[-1], is_dated=False)], []).number())
            else:
                numbers.append(reading.number())
        totals.append(amount(column, numbers))
    return totals


def _can_differ(measure: Measure, query: Query) -> bool:
    """Grouped by the very key that it is netted within, a balance's total would be read from the same rows."""
    return not all(
        isinstance(term, Balance) and set(query.group_by) <= set(term.key) for term in FORMULAS[measure].terms
    )


def _accounts(measure: Measure, query: Query, frame: Frame) -> list[str]:
    """The accounts that a measure is named after, as far as these books have them."""
    chart = frame.reader.chart
    named: list[str] = []
    for term in fitted(measure, frame)[0].terms:
        if isinstance(term, Trade):
            sold = accounts.COST_OF_SALES if term.value == "cost" else (*accounts.SALES, *accounts.SALES_VAT)
            named += sold if term.is_sale else accounts.SUPPLIER_DEBT
        elif isinstance(term, Pair | Balance):
            own = term.own if isinstance(term, Pair) else term.accounts
            if isinstance(term, Pair) and measure in _NAMED_BY_OTHER_SIDE:
                return list(filter(chart.codes, term.other.parents))
            named += own.parents or query.chosen_codes(D.ACCOUNT)
    for keep in frame.keeps:
        if classes := CLASSES.get(keep.dimension):
            kinds = {parent: {class_of(code, classes) for code in chart.codes(parent)} for parent in named}
            passing = [
                parent for parent in named if any((kind in keep.values) != keep.exclude for kind in kinds[parent])
            ]
            # Wages paid from the till are named after 70, of which the kind of money says nothing.
            named = passing or named
    return [code for code in named if chart.codes(code)]


def _distinct(notices: list[Notice]) -> list[Notice]:
    return [each for index, each in enumerate(notices) if each not in notices[:index]]
