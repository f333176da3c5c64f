"""A typed answer to «which figure do you mean?»."""

from dataclasses import replace

from normalizer.context import Context
from normalizer.contracts import (
    Query,
    Reason,
)
from normalizer.dialogue.changing import keeping, reading_of
from normalizer.lexicon import lexicon
from normalizer.request import Request
from normalizer.resolve import Resolved, resolve


def chosen_measure(request: Request, context: Context) -> Resolved | None:
    """«Расходы», typed after «расходы или платежи?», keeps the conditions of the question that was asked."""
    pending = context.state.pending
    is_asked = pending is not None and pending.reason is Reason.AMBIGUOUS_MEASURE
    if not (pending and is_asked and request.concepts) or request.times or request.names or len(request.concepts) > 2:
        return None
    named = {query.measures for query in resolve(request, context).queries}
    fitting = [option for option in pending.options if option.measures and option.measures in named]
    if not fitting:  # «начислено», said of a tax
        fitting = [option for option in pending.options if _is_told_by(request, option)]
    if len(fitting) != 1:
        return None
    reading = reading_of(fitting[0])
    reading = replace(reading, allow=reading.allow.union(request.concepts))
    chosen = resolve(request, context, keeping(fitting[0]), only=reading)
    return chosen if chosen.is_understood else None


def _is_told_by(request: Request, option: Query) -> bool:
    readings = (
        each for each in lexicon().readings if not each.is_choice and each.templates[0].measures == option.measures
    )
    return bool(option.measures) and any(
        request.concepts.keys() <= recipe for each in readings for recipe in each.recipes
    )
