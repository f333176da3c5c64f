"""All that happened in one turn. It fills up as the turn goes, so a failed turn shows how far it got."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from time import perf_counter
from uuid import NAMESPACE_OID, uuid4, uuid5

from assistant import clock
from assistant.contracts import Debug, FragmentTrace, ModelCall, Request, Response, RetrievalStatus, Stage
from composer.contracts import Reply, ReplyType
from composer.reply import failure
from executors.contracts import Raw, RetrievalResult, Step
from executors.problems import Problem
from normalizer.context import Context
from normalizer.contracts import Fragment, Query, State, Understanding


@dataclass(frozen=True)
class Retrieval:
    query: Query
    raw: Raw | Problem
    result: RetrievalResult
    milliseconds: float


@dataclass
class Trace:
    request: Request
    session_id: str
    message_id: str
    trace_id: str = field(default_factory=lambda: uuid4().hex[:16])
    at: datetime = field(default_factory=clock.now)
    owner: str | None = None
    context: Context | None = None
    understanding: Understanding | None = None
    words_revision: str | None = None
    model_calls: list[ModelCall] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    retrievals: list[Retrieval] = field(default_factory=list)
    reply: Reply = field(default_factory=failure)
    state: State | None = None  # what the conversation remembers next; None leaves it as it was
    timings: dict[str, float] = field(default_factory=dict)
    tracebacks: list[str] = field(default_factory=list)

    @contextmanager
    def timing(self, stage: Stage) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.timings[stage] = milliseconds_since(started)

    def note(self, error: BaseException) -> None:
        self.tracebacks.append("".join(traceback.format_exception(error)))

    def fail(self, error: Exception) -> None:
        self.note(error)
        self.reply, self.state = failure(error), None

    def response(self) -> Response:
        return Response(
            ok=self.reply.reply_type is not ReplyType.ERROR,
            session_id=self.session_id,
            message_id=self.message_id,
            reply_type=self.reply.reply_type,
            assistant_reply=self.reply.text,
            blocks=self.reply.blocks,
            choices=self.reply.choices,
            examples=self.reply.examples,
            prose=self.reply.prose,
            download=self.reply.download,
            debug=self._debug(),
        )

    def _debug(self) -> Debug:
        understood = self.understanding or Understanding(message="", fragments=())
        return Debug(
            trace_id=self.trace_id,
            mode=self.request.mode,
            fallback_type=self.reply.fallback_type,
            fragments=[self._traced(*pair) for pair in zip(understood.fragments, self.steps, strict=False)],
            routes=self.steps,
            retrieval_status=[_status(each.result) for each in self.retrievals],
            corrections=list(understood.corrections),
            set_aside=list(understood.set_aside),
            words_revision=self.words_revision,
            model_calls=self.model_calls,
            timings=self.timings | {"total": round(sum(self.timings.values()), 1)},
        )

    def _traced(self, fragment: Fragment, step: Step) -> FragmentTrace:
        timings = {Stage.UNDERSTANDING: self.timings[Stage.UNDERSTANDING]}
        for retrieval in self.retrievals:
            if retrieval.result.fragment_id == fragment.fragment_id:
                timings[Stage.RETRIEVING] = retrieval.milliseconds
        return FragmentTrace(**dict(fragment) | dict(step), timings=timings)


def start_trace(request: Request) -> Trace:
    # A first message that is sent again has no session id yet, and must still land in the same conversation.
    new_session = uuid5(NAMESPACE_OID, request.message_id) if request.message_id else uuid4()
    return Trace(request, request.session_id or str(new_session), request.message_id or str(uuid4()))


def milliseconds_since(started: float) -> float:
    return round((perf_counter() - started) * 1000, 1)


def _status(result: RetrievalResult) -> RetrievalStatus:
    return RetrievalStatus(
        fragment_id=result.fragment_id,
        route=result.route,
        status=result.status,
        result_type=result.result_type,
        items=len(result.items),
        errors=[notice.code for notice in result.errors],
        notices=[notice.code for notice in result.notices],
    )
