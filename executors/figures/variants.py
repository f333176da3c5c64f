"""Which formula fits the books at hand, and over which days."""

from dataclasses import replace
from datetime import date, timedelta

from executors.figures.frame import Frame, having
from executors.figures.measures import FORMULAS, RETURNS_BY_POSTINGS, RUNNING_PROFIT
from executors.figures.terms import Formula
from executors.store import coverage
from executors.store.calendar import last_closed_month
from executors.store.records import Detail
from normalizer.contracts import MEASURES, Dimension, Measure

NET = frozenset({Measure.NET_PROFIT, Measure.NET_PROFITABILITY})


def source_knows(frame: Frame, detail: Detail) -> bool:
    spans = [span for span in frame.reader.spans if span.organization in frame.organizations]
    return coverage.knows(spans, detail, frame.first, max(frame.last, spans[0].first_day))


def closed_months(frame: Frame) -> dict[int, date | None]:
    return {id_: last_closed_month(frame.reader, id_) for id_ in frame.organizations}


def closed_part(frame: Frame) -> date | None:
    """The end of the closed whole months that the period starts with, if it does."""
    if frame.first.day != 1 or frame.step in (Dimension.DAY, Dimension.WEEK):
        return None
    whole_to = (frame.last + timedelta(days=1)).replace(day=1) - timedelta(days=1)
    end = min(whole_to, max(filter(None, closed_months(frame).values()), default=date.min))
    return end if end >= frame.first else None


def fitted(measure: Measure, frame: Frame) -> tuple[Formula, Frame]:
    formula = FORMULAS[measure]
    if not MEASURES[measure].has_vat:
        frame = replace(frame, with_vat=False)
    if measure in NET:
        end = closed_part(frame)
        return (formula, replace(frame, last=end)) if end else (replace(formula, terms=RUNNING_PROFIT), frame)
    if measure is Measure.RETURNS and not source_knows(frame, Detail.DOCUMENTS):
        return Formula(RETURNS_BY_POSTINGS), frame
    return formula, frame.keeping(having(Dimension.ITEM)) if formula.per_unit else frame
