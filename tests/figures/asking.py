"""Short ways to build a query and to read its answer."""

from datetime import date
from decimal import Decimal

import pytest

from executors.contracts import Options
from executors.figures.answer import answer_measure
from executors.problems import Problem
from normalizer.contracts import MEASURES, NAMED, TIME, Dimension, Filter, Instant, Period, Query, misfit
from tests.ledger import TODAY, id_of


def days(first, last):
    return Period(start=date.fromisoformat(first), end=date.fromisoformat(last))


def on(day, at_start=False):
    return Instant(day=date.fromisoformat(day), at_start=at_start)


MARCH, APRIL, SPRING = (
    days("2026-03-01", "2026-03-31"),
    days("2026-04-01", "2026-04-30"),
    days("2026-03-01", "2026-05-31"),
)


def query(reader, measures, when=None, by="", only=None, without=None, **parts):
    """With no `when`, March, or its end for a balance. Filters map a dimension to a name, a code or a query."""
    filters = [
        _filter(reader, Dimension(dimension), value, exclude)
        for chosen, exclude in ((only, False), (without, True))
        for dimension, value in (chosen or {}).items()
    ]
    is_instant = MEASURES[measures.split()[0]].is_balance and not TIME.intersection(by.split())
    when = when or (Instant(day=MARCH.end) if is_instant else MARCH)
    return Query(measures=measures.split(), when=when, group_by=by.split(), filters=filters, **parts)


def _filter(reader, dimension, value, exclude):
    if isinstance(value, Query):
        return Filter(dimension=dimension, among=value, exclude=exclude)
    if dimension in NAMED:
        return Filter(dimension=dimension, ids=[id_of(reader, dimension, value)], exclude=exclude)
    return Filter(dimension=dimension, codes=value.split(), exclude=exclude)


def answer(reader, asked, **options):
    assert misfit(asked) is None
    raw = answer_measure(asked, reader, Options(TODAY, **options))
    assert raw.summary.discrepancy(raw.items) is None
    return raw


def ask(reader, *args, options=None, **parts):
    return answer(reader, query(reader, *args, **parts), **(options or {}))


def refusal(reader, *args, **parts):
    with pytest.raises(Problem) as caught:
        ask(reader, *args, **parts)
    return caught.value.code


def figure(raw):
    return raw.summary.totals[0].value


def rows(raw):
    def label(key):
        return key.name or key.code or (key.period and str(key.period.end)) or (key.document and key.document.number)

    return [(*map(label, row.keys), *(amount.value for amount in row.amounts)) for row in raw.items]


def beside(raw):
    return {each.label.value: each.value for each in raw.summary.beside}


def notices(raw):
    return {str(each.code): each.params for each in raw.notices}


def exact(value):
    return Decimal(str(value))
