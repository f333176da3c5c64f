"""Measures in words: one figure, a breakdown, a ranking or a comparison."""

from collections.abc import Callable
from datetime import date

from composer.contracts import Asked, Worded
from composer.wording.figures import rows, totals
from executors.contracts import RetrievalResult, Status, Summary
from executors.contracts.figures import FigureRow, FigureSummary
from executors.problems.figures import FigureNotice
from normalizer.contracts import TIME


def word_figures(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, FigureSummary) and result.scope is not None
    # The words must describe what was counted, which the books may have narrowed.
    query = asked.query.but(when=result.scope.when, versus=summary.versus, group_by=tuple(summary.group_by))
    counted = Asked(query, {**summary.names, **asked.names}, summary.documents, _closed_to(result))
    if totals.AFTER_CLOSE.issuperset(query.measures) and not TIME.intersection(query.group_by):
        when, versus = (totals.days_of(counted, each, query.measures[0]) for each in (query.when, query.versus))
        counted = counted.about(query.but(when=when, versus=versus)) if counted.closed_to else counted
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


def _closed_to(result: RetrievalResult) -> date | None:
    stops = (notice.params for notice in result.notices if notice.code == FigureNotice.CLOSED_MONTHS_ONLY)
    return next((each["closed_to"] for each in stops if each["organization"] is None), None)


WORDERS: dict[type[Summary], Callable[[Asked, RetrievalResult], Worded]] = {FigureSummary: word_figures}
