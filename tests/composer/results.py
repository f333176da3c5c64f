"""Results written out by hand, so that wording is tested apart from counting."""

from datetime import date, datetime
from decimal import Decimal

from composer.reply import compose
from executors.contracts import Raw, Scope
from executors.contracts.figures import Amount, Column, FigureRow, FigureSummary, Key, Scale, SideFigure
from executors.results import normalize_retrieval_result
from normalizer.contracts import MEASURES, Dimension, Filter, Fragment, Instant, Period, Query, Readiness, Understanding

MAY = Period(start=date(2026, 5, 1), end=date(2026, 5, 31))
APRIL = Period(start=date(2026, 4, 1), end=date(2026, 4, 30))
DAY = Instant(day=date(2026, 6, 10))
NAMES = {1: 'ООО "Ладья"', 2: "Ёрш АО", 3: "Лён суровый", 4: "Ёрш АО", 8: "Полотно ООО", 9: "Нить ООО"}


def plain(text):
    return text.replace("\u00a0", " ")


def ask(*measures, **parts):
    return Query(measures=measures, **{"when": DAY if MEASURES[measures[0]].is_balance else MAY, **parts})


def only(dimension, *values, exclude=False):
    field = "ids" if isinstance(values[0], int) else "codes"
    return Filter(dimension=dimension, exclude=exclude, **{field: values})


def scope(when, **changes):
    usual = {
        "organizations": {8: NAMES[8], 9: NAMES[9]},
        "all_organizations": True,
        "data_to": date(2026, 6, 10),
        "loaded_at": datetime(2026, 6, 10, 9),
        "source": "base",
        "age_days": 0,
    }
    return Scope(when=when, **usual | changes)


def amount(value, **others):
    numbers = {name: each if name == "unit" else Decimal(each) for name, each in others.items()}
    return Amount(value=None if value is None else Decimal(value), **numbers)


def side(label, of, value, scale=Scale.MONEY):
    return SideFigure(label=label, of=of, value=Decimal(value), scale=scale)


def party(name, value):
    return FigureRow(keys=[Key(dimension=Dimension.COUNTERPARTY, id=name and 1, name=name)], amounts=[amount(value)])


def counted(query, *totals, rows=(), scale=Scale.MONEY, with_vat=None, nothing=False, notices=(), **summary):
    """What an executor would return. Totals are strings or amounts."""
    columns = [Column(measure=each, scale=scale, with_vat=with_vat, adds_up=False) for each in query.measures]
    usual = {
        "columns": columns,
        "totals": [each if isinstance(each, Amount) else amount(each) for each in totals],
        "aggregate": query.aggregate,
        "per": query.per,
        "versus": query.versus,
        "group_by": query.group_by,
        "total_rows": len(rows) + summary.get("rest_rows", 0),
    }
    return Raw(
        summary=FigureSummary(**usual | summary),
        items=list(rows),
        scope=scope(query.when),
        nothing_found=nothing,
        notices=list(notices),
    )


def ready(query, number=1, text="вопрос", **others):
    return Fragment(fragment_id=f"F{number}", text=text, execution_readiness=Readiness.READY, query=query, **others)


def replied(*pairs, **understood):
    """The reply to (fragment, raw result) pairs, with plain spaces."""
    understanding = Understanding(message="", fragments=tuple(each for each, _ in pairs), names=NAMES, **understood)
    reply = compose(understanding, [normalize_retrieval_result(each, raw) for each, raw in pairs if raw])
    return reply.model_copy(update={"text": plain(reply.text)})


def answer(query, *totals, **others):
    return replied((ready(query), counted(query, *totals, **others)))
