"""Dates that count from the last question, and not from today."""

from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    Period,
    Query,
)
from normalizer.dialogue.changing import CONTINUING
from normalizer.moments import Moment, moment_of
from normalizer.request import Request
from normalizer.terms import TIME, Term


def of_that_period(request: Request, last: Query, context: Context) -> Request | None:
    """After a question about June, «а сколько заплатили за этот месяц?» may be about June too."""
    if not (request.has_subject and isinstance(last.when, Period) and last.when.end < context.today):
        return None
    asked, said = moment_of(last.when), [term for term in request.terms if term.kind == TIME]
    is_pointing = [[token.form for token in term.tokens[:2]] for term in said] == [["за", "этот"]]
    is_alike = is_pointing and said[0].value.unit == asked.unit != "year" and request.terms[0].kind in CONTINUING
    return replace(request, times=[asked]) if is_alike else None


def counted_from(request: Request, last: Query, context: Context) -> Request:
    """«Предыдущий месяц» is the one before the month just asked about, where «прошлый» counts from today."""
    if isinstance(last.when, Period) and last.when.end < context.today:
        request = _with_that_period(request, moment_of(last.when))
    is_relative = any(token.is_any("предыдущий", "следующий") for term in request.terms for token in term.tokens)
    if not (is_relative and isinstance(last.when, Period) and len(request.times) == 1 and request.times[0].back):
        return request
    base, moment = moment_of(last.when), request.times[0]
    if base.unit != moment.unit or moment.is_base or request.says("compare"):
        return request
    return replace(request, times=[base.moved(moment.unit, -moment.back)])


def _with_that_period(request: Request, asked: Moment) -> Request:
    """«На конец того месяца» and «на конец этого квартала», after a question about a past one."""
    pointing = [
        term.value.last
        for term in request.terms
        if term.kind == TIME and term.value.edge and any(token.is_any(*_pointers(term)) for token in term.tokens)
    ]
    times = [
        replace(asked, edge=each.edge) if each.last in pointing and each.unit == asked.unit else each
        for each in request.times
    ]
    return replace(request, times=times) if pointing else request


def _pointers(time: Term) -> tuple[str, ...]:
    """The current quarter has not ended, so its end cannot be meant, as its start can."""
    return ("тот", "этот") if time.value.edge == "end" and time.value.unit != "year" else ("тот",)
