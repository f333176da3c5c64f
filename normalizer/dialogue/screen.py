"""The caller's period and context fill what a message leaves out, and never override it."""

from dataclasses import replace
from datetime import date

from normalizer.assembly import Answerable
from normalizer.assembly.timing import as_when
from normalizer.context import Context
from normalizer.contracts import Assumption, Dimension, Doubt, Filter, Instant, Period, Reason, misfit
from normalizer.moments import Moment
from normalizer.spans.names import PARTIES, Fit, name_spans
from normalizer.spans.periods import period_spans
from normalizer.terms import TIME
from normalizer.tokens import tokenize


def with_screen(answer: Answerable, is_dated: bool, context: Context) -> Answerable | Doubt:
    query, assumptions = answer.query, answer.assumptions
    if context.period_hint and query.when and not query.versus and not is_dated and "when" not in answer.inherited:
        if not (moment := _moment(context.period_hint, context.today)):
            return Doubt(reason=Reason.BAD_DATE, words=(context.period_hint,), options=(query,))
        query = query.but(when=as_when(moment, isinstance(query.when, Instant), context.today))
        assumptions = tuple(each for each in assumptions if each is not Assumption.YEAR_TO_DATE)
    if context.business_context and query.when:
        if not (party := party_of(context.business_context, context)):
            return Doubt(reason=Reason.UNKNOWN_WORDS, words=(context.business_context,), options=(query,))
        narrowed = query.but(filters=(*query.filters, party))
        is_open = not query.filters_on(party.dimension) and party.dimension not in query.group_by
        query = narrowed if is_open and not misfit(narrowed) else query
    if query == answer.query:
        return answer
    return replace(answer, query=query, assumptions=(*assumptions, Assumption.FROM_SCREEN))


def period_of(text: str, today: date) -> Period | None:
    """A period given by itself: «2026-11», «ноябрь», «3 квартал»."""
    moment = _moment(text, today)
    return moment.period() if moment else None


def _moment(hint: str, today: date) -> Moment | None:
    year, dash, month = hint.strip().partition("-")
    tokens = tokenize(f"{month}.{year}" if dash and len(year) == 4 and month.isdigit() else hint)
    whole = (term for _, term in period_spans(tokens, today) if len(term.tokens) == len(tokens))
    return next((term.value for term in whole if term.kind == TIME), None)


def party_of(text: str, context: Context) -> Filter | None:
    tokens = tokenize(text)
    mentions = (term.value for _, term in name_spans(tokens, context.names) if len(term.tokens) == len(tokens))
    for match in (match for mention in mentions for match in mention.matches):
        if match.dimension in PARTIES[:2] and match.fit is not Fit.PART and len(match.ids) == 1:
            return Filter(dimension=Dimension(match.dimension), ids=match.ids)
    return None
