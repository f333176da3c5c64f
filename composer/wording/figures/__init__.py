"""Measures in words: one figure, a breakdown, a ranking or a comparison."""

from collections.abc import Callable

from composer.contracts import Asked, Worded
from composer.wording.figures import rows, totals
from executors.contracts import RetrievalResult, Status, Summary
from executors.contracts.figures import FigureRow, FigureSummary
from executors.problems.figures import FigureNotice
from normalizer.contracts import TIME, Measure, Query


def word_figures(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, FigureSummary) and result.scope is not None
    # The words must describe what was counted, which the books may have narrowed.
    query = asked.query.but(when=result.scope.when, versus=summary.versus, group_by=tuple(summary.group_by))
    counted = Asked(_closed_part(query, result), {**summary.names, **asked.names}, summary.documents)
    items = [item for item in result.items if isinstance(item, FigureRow)]
    if any(notice.code == FigureNotice.NO_TERMS_AGES_GIVEN for notice in result.notices):
        worded = rows.word_ages(counted, summary, items)
    elif result.status is Status.EMPTY:
        worded = totals.word_nothing(counted, summary)
    elif summary.group_by:
        worded = rows.word_rows(counted, summary, items)
    else:
        worded = totals.word_totals(counted, summary)
    worded.counted = counted
    return worded


def _closed_part(query: Query, result: RetrievalResult) -> Query:
    """Net profit stops at the last month close, so the dates said must stop there too."""
    if set(query.measures) - {Measure.NET_PROFIT, Measure.NET_PROFITABILITY} or TIME.intersection(query.group_by):
        return query
    for notice in result.notices:
        if notice.code == FigureNotice.CLOSED_MONTHS_ONLY and notice.params["organization"] is None:
            end = notice.params["closed_to"]
            for part in ("when", "versus"):
                period = getattr(query, part)
                if end and period and period.start <= end < period.end:
                    query = query.but(**{part: period.but(end=end)})
    return query


WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {FigureSummary: word_figures}
