"""A question «почему», from its query to its result."""

from collections.abc import Iterator

from executors.bridges.breakdown import split_by, split_naturally
from executors.bridges.cash import split_cash_change, split_profit_to_cash
from executors.bridges.pieces import Split
from executors.bridges.ratios import FRACTIONS, split_ratio
from executors.bridges.statements import PROFITS, STATEMENTS, split_statement
from executors.contracts import Notice, Options, Raw
from executors.contracts.bridges import BridgeSummary, Shape
from executors.contracts.figures import Amount, Aside, FigureSummary
from executors.figures.answer import answer_measure
from executors.figures.limits import without_vat
from executors.figures.selection import Selection, select_rows
from executors.figures.variants import NET, fitted
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.problems.bridges import BridgeProblem
from executors.problems.figures import FigureNotice, FigureProblem
from executors.scope import knows_balances
from executors.store.calendar import last_bank_day
from executors.store.reader import Reader
from executors.values import roubles
from normalizer.contracts import MEASURES, Dimension, Instant, Measure, Period, Query, What, misfit
from normalizer.contracts.catalogue import ON_AN_ACCOUNT

D, M = Dimension, Measure
OFFERS = 3
_OF_DATES = (AnswerProblem.NO_DATA, AnswerProblem.FUTURE_DATE, AnswerProblem.OLD_BOOKS)
_KEPT_BESIDE = (Aside.WITH_VAT, Aside.OPEN_MONTHS)


def answer_bridge(query: Query, reader: Reader, options: Options) -> Raw:
    explain = _profit_to_cash if set(query.measures) == {M.NET_PROFIT, M.CASH} else _one_measure
    try:
        return explain(query, reader, options)
    except Problem as problem:
        if problem.code in _OF_DATES and "offers" in problem.params:
            # Other dates are offered for the question that was asked, not for the bare figure.
            problem.params["offers"] = [query.but(when=each.when, versus=None) for each in problem.params["offers"]]
        raise


def _one_measure(query: Query, reader: Reader, options: Options) -> Raw:
    plain = _plain(query)
    # Beside a netted balance stands the expanded one, with a notice that would be untrue of the parts.
    raw = answer_measure(plain, reader, options, bare=plain.measures == (M.ACCOUNT_BALANCE,))
    if raw.nothing_found:
        return raw
    if _figure(raw).group_by:
        raise Problem(FigureProblem.MIXED_UNITS, offers=[plain.but(group_by=(D.ITEM,))])
    whole = select_rows(plain, reader, options)
    measure, frames = query.measures[0], [side.frame for side in whole.sides]
    shape = Shape.MOVED if query.versus else Shape.MADE_OF
    if query.group_by:
        split = split_by(query.group_by[0], whole)
    elif measure in FRACTIONS:
        shape, split = Shape.RATIO, split_ratio(whole)
    elif measure in STATEMENTS:
        split = split_statement(measure, frames)
    elif measure is M.CASH and query.versus and frames[0].organizations == frames[1].organizations:
        if frames[0].last < frames[1].last:  # money moves forward in time
            return _one_measure(query.but(when=query.versus, versus=query.when), reader, options)
        shape, split = Shape.CASH_MOVED, split_cash_change(*frames)
    else:
        split = split_naturally(whole)
    if measure in NET:
        query = _as_counted(query, raw, whole)
    offers = [each for each in _next_queries(query, split, whole) if not misfit(each) and each != query]
    return _result(raw, shape, split, whole, offers[:OFFERS])


def _plain(query: Query) -> Query:
    """The question about the figure alone. Raises if the bridge that is asked for cannot be built."""
    plain = query.but(what=What.MEASURE, measures=tuple(dict.fromkeys(query.measures)), group_by=())
    if len(plain.measures) > 1:
        raise Problem(BridgeProblem.SEVERAL_FIGURES, offers=[_about(query, each) for each in plain.measures])
    if misfit(plain):
        raise Problem(BridgeProblem.NO_ACCOUNT_NAMED)
    grouped = plain.but(group_by=query.group_by)
    # Net profit comes from month closes, and by days it is counted in another way.
    is_too_fine = plain.measures[0] in NET and query.group_by in ((D.DAY,), (D.WEEK,))
    if query.group_by and (plain.measures[0] in FRACTIONS or is_too_fine or misfit(grouped)):
        offers = [query.but(group_by=()), *([] if misfit(grouped) else [grouped])]
        raise Problem(BridgeProblem.DOES_NOT_SPLIT, dimension=query.group_by[0].value, offers=offers)
    return plain


def _about(query: Query, measure: Measure) -> Query:
    """The same question about one measure. A balance is taken at the ends of the periods."""
    when, versus = (
        Instant(day=each.end) if isinstance(each, Period) and MEASURES[measure].is_balance else each
        for each in (query.when, query.versus)
    )
    return query.but(measures=(measure,), when=when, versus=versus)


def _profit_to_cash(query: Query, reader: Reader, options: Options) -> Raw:
    if query.versus or query.group_by:
        raise Problem(BridgeProblem.PROFIT_TO_CASH_IS_PLAIN, offers=[query.but(versus=None, group_by=())])
    plain = query.but(what=What.MEASURE, measures=(M.NET_PROFIT,))
    raw, whole = answer_measure(plain, reader, options, bare=True), select_rows(plain, reader, options)
    frame, profit = whole.frame, _figure(raw).totals[0].value or roubles(0)
    split, cash = split_profit_to_cash(frame, profit, knows_balances(reader, whole.sides[0].scope))
    if raw.nothing_found and not split.parts:
        return raw
    if (day := last_bank_day(reader, frame.organizations)) and day < frame.last:
        split.notices.append(Notice(code=FigureNotice.PAST_LAST_BANK_ENTRY, params={"day": day}))
    offers = [query.but(measures=(M.NET_PROFIT,))]
    if cash.value is not None:
        ends = {"when": Instant(day=frame.last), "versus": Instant(day=frame.first, at_start=True)}
        offers += [query.but(measures=(each,), **ends) for each in (M.CASH, M.RECEIVABLES)]
    assert raw.scope is not None
    raw.scope.accounts = []
    return _result(raw, Shape.PROFIT_TO_CASH, split, whole, offers, cash)


def _figure(raw: Raw) -> FigureSummary:
    assert isinstance(raw.summary, FigureSummary)
    return raw.summary


def _as_counted(query: Query, raw: Raw, whole: Selection) -> Query:
    """Net profit stops at the last closed month of each period, and so do its parts and the questions offered."""
    assert raw.scope is not None
    frames = (fitted(M.NET_PROFIT, side.frame)[1] for side in whole.sides)
    raw.scope.when, *base = (Period(start=frame.first, end=frame.last) for frame in frames)
    _figure(raw).versus = base[0] if base else None
    return query.but(when=raw.scope.when, versus=_figure(raw).versus)


def _result(
    raw: Raw, shape: Shape, split: Split, whole: Selection, offers: list[Query], cash: Amount | None = None
) -> Raw:
    figure = _figure(raw)
    figure.beside = [each for each in figure.beside if each.label in _KEPT_BESIDE and shape is Shape.MADE_OF]
    summary = BridgeSummary(
        shape=shape,
        figure=figure,
        dimension=split.dimension,
        lines=split.lines,
        beside=split.beside,
        cash=cash,
        total_rows=len(split.parts) + len(split.rest),
        rest=roubles(sum(split.rest)),
        charges_vat=len(without_vat(whole.frame)) < len(whole.frame.organizations),
    )
    return Raw(
        summary=summary,
        items=list(split.parts),
        scope=raw.scope,
        notices=[*raw.notices, *(each for each in split.notices if each not in raw.notices)],
        evidence=raw.evidence,
        offers=offers,
    )


def _next_queries(query: Query, split: Split, whole: Selection) -> Iterator[Query]:
    measure, plain = query.measures[0], query.but(group_by=())
    if split.rest and split.dimension:
        yield whole.query.but(group_by=(split.dimension,))
    if measure in FRACTIONS:
        yield from (plain.but(measures=(each,)) for each in dict.fromkeys(FRACTIONS[measure]))
    elif measure in PROFITS:
        yield plain.but(measures=(M.REVENUE,))
        yield plain.but(measures=(M.COST_OF_SALES if measure is M.GROSS_PROFIT else M.EXPENSES,))
    elif measure is M.VAT_PAYABLE:
        yield plain.but(measures=(M.VAT_DEDUCTIBLE,), group_by=(D.COUNTERPARTY,))
    elif measure is M.CASH and not query.versus:
        first = whole.frame.last.replace(day=1)
        if any(span.first_day <= first for span in whole.frame.reader.spans):
            yield plain.but(versus=Instant(day=first, at_start=True))
    elif split.dimension and measure not in ON_AN_ACCOUNT:
        others = (each for each in (D.COUNTERPARTY, D.ITEM) if len(query.chosen_ids(each)) != 1)
        yield from (plain.but(group_by=(each,)) for each in others if each is not split.dimension)
