"""Answers where a source holds postings without their quantities."""

from collections.abc import Callable
from datetime import date

from executors.contracts import Notice, Options, Raw
from executors.figures.measures import FORMULAS
from executors.figures.terms import Trade
from executors.problems import Problem
from executors.problems.answers import AnswerProblem
from executors.scope import require_quantities
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Instant, Period, Query, Unit, What
from normalizer.contracts.support import REPORTS

D = Dimension
Run = Callable[[Query, Reader, Options], Raw]


def minding_quantities(run: Run, query: Query, reader: Reader, options: Options) -> Raw:
    formulas = [FORMULAS[measure] for measure in query.measures if query.what is not What.ABOUT]
    by_volume = query.what is What.BRIDGE and any(isinstance(term, Trade) for each in formulas for term in each.terms)
    # A report by item shows quantities wherever there are any, so it is wrong only where some are missing.
    by_item = query.what in REPORTS and (D.ITEM in query.group_by or query.filters_on(D.ITEM))
    is_mixed = len({span.source.kind for span in reader.spans}) > 1
    try:
        if (
            query.unit is not Unit.MONEY
            or by_volume
            or any(each.per_unit for each in formulas)
            or (by_item and is_mixed)
        ):
            for when in filter(None, (query.when or Instant(day=options.today), query.versus)):
                since = when.start if isinstance(when, Period) and not by_item else None
                require_quantities(reader, since or date.min, when.end if isinstance(when, Period) else when.day)
    except Problem:
        if query.unit is not Unit.BOTH:
            raise
        raw = minding_quantities(run, query.but(unit=Unit.MONEY), reader, options)
        raw.notices.append(Notice(code=AnswerProblem.SUMS_ONLY))
        return raw
    return run(query, reader, options)
