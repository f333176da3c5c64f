"""The way of one message: understand it, fetch each fragment's result, compose the reply."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from assistant.contracts import Mode, Request, Stage
from assistant.names import NameCache
from assistant.trace import Retrieval, Trace, milliseconds_since
from composer.decomposition import decomposition
from composer.reply import compose
from executors import values
from executors.contracts import Notice, Options, RetrievalResult, Route, Status
from executors.planner import plan
from executors.problems import Problem
from executors.results import normalize_retrieval_result
from executors.routes import execute
from executors.sources.live import Live
from executors.store.reader import Reader
from normalizer.context import Context
from normalizer.contracts import Dimension, Row, State, Understanding
from normalizer.dialogue.followup import remember
from normalizer.lexicon.overlay import Overlay
from normalizer.understand import understand, understand_query

if TYPE_CHECKING:
    from assistant.llm import Model

_READING_LIVE = {Route.LIVE_MCP_DRILLDOWN, Route.HYBRID_STORE_PLUS_LIVE}


def take_turn(
    trace: Trace,
    state: State,
    reader: Reader,
    names: NameCache,
    options: Options,
    words: Overlay,
    model: "Model | None" = None,
    refresh: Callable[[], tuple[Reader, Notice | None]] | None = None,
    live: Callable[[], Live | None] | None = None,
) -> Iterator[Stage]:
    """Yields each stage as it begins, and leaves the reply and the next state in the trace."""
    request, trace.words_revision = trace.request, words.revision
    yield Stage.UNDERSTANDING
    with trace.timing(Stage.UNDERSTANDING):
        screen = request.period_hint, request.business_context
        context = Context(options.today, names.index(reader), state, *screen, words=words)
        trace.context = context
        understanding = trace.understanding = _understand(request, context)
        if model:
            understanding, trace.model_calls = model.consult(understanding, context)
            trace.understanding = understanding
        trace.steps = [plan(fragment) for fragment in understanding.fragments]

    routes = {step.route for step in trace.steps if step.route}
    if request.mode is Mode.ASSISTANT and routes:
        yield Stage.RETRIEVING
        with trace.timing(Stage.RETRIEVING):
            if refresh and Route.BATCH_REFRESH_THEN_STORE in routes:
                reader, unrefreshed = refresh()  # for every fragment, so that one reply has one snapshot
                options = replace(options, unrefreshed=unrefreshed)
            if live and routes & _READING_LIVE:
                options = replace(options, live=live())
            _retrieve(trace, understanding, reader, options)

    yield Stage.COMPOSING
    with trace.timing(Stage.COMPOSING):
        if request.mode is Mode.DECOMPOSITION:
            trace.reply = decomposition(understanding, trace.steps)
        else:
            results = [each.result for each in trace.retrievals]
            trace.reply = compose(_with_offered_names(understanding, results, reader), results)
            trace.state = remember(state, understanding, [row for last in results[-1:] for row in _rows(last)])


def _rows(result: RetrievalResult) -> list[Row]:
    """A choice of documents is numbered, so «второй» can pick from it."""
    if result.errors:
        return [
            Row(dimension=Dimension.DOCUMENT, id=each.id, place=place) for place, each in enumerate(result.evidence, 1)
        ]
    return [row.but(place=place) for place, item in enumerate(result.items, 1) for row in item.refers_to()]


def _understand(request: Request, context: Context) -> Understanding:
    if request.query is not None:
        return understand_query(request.query, context)
    return understand(request.message or "", context)


def _retrieve(trace: Trace, understanding: Understanding, reader: Reader, options: Options) -> None:
    for fragment, step in zip(understanding.fragments, trace.steps, strict=True):
        if step.route and fragment.query:
            started = perf_counter()
            raw = execute(step.route, fragment.query.counted, reader, options)
            result = normalize_retrieval_result(fragment, raw)
            trace.retrievals.append(Retrieval(fragment.query, raw, result, milliseconds_since(started)))
            if result.status is Status.ERROR and isinstance(raw, Problem):
                trace.note(raw)


def _with_offered_names(understanding: Understanding, results: list[RetrievalResult], reader: Reader) -> Understanding:
    offered = {id_ for result in results for offer in result.offers for id_ in offer.entity_ids()}
    return understanding.but(names=values.names(reader, offered) | understanding.names)
