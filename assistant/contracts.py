"""A turn's request and response, as the API and `saldo ask --json` carry them."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from composer.contracts import Block, Choice, FallbackType, Prose, ReplyType, Sorting
from executors.contracts import NoRouteReason, ResultType, Route, RouteStatus, Status, Step
from normalizer.contracts import FileFormat, Fragment, Query

Identifier = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]
MOST_HINT_CHARS = 500
Hint = Annotated[str, Field(max_length=MOST_HINT_CHARS)]


class Mode(StrEnum):
    ASSISTANT = "assistant"
    DECOMPOSITION = "decomposition"


class Stage(StrEnum):
    UNDERSTANDING = "understanding"
    RETRIEVING = "retrieving"
    COMPOSING = "composing"


class Request(BaseModel):
    """Beside a `query`, the `message` is only its caption: the label of the button that was pressed."""

    session_id: Identifier | None = None
    message_id: Identifier | None = None
    message: str | None = None
    query: Query | None = None
    mode: Mode = Mode.ASSISTANT
    period_hint: Hint | None = None
    business_context: Hint | None = None

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.message is None and self.query is None:
            raise ValueError("neither a message nor a query")
        return self


class RowsRequest(BaseModel, defer_build=True):
    """`query` and `place` are those of a block."""

    query: Query
    place: int = Field(0, ge=0)
    offset: int = Field(0, ge=0)
    sort: Sorting | None = None


class DownloadRequest(BaseModel, defer_build=True):
    queries: list[Query] = Field(min_length=1, max_length=16)
    format: FileFormat = FileFormat.XLSX


class SuggestionsRequest(BaseModel, defer_build=True):
    text: Hint


class Suggestion(BaseModel, defer_build=True):
    label: str
    kind: str = ""  # of a name; a question has none
    text: str  # all that should then stand in the input


class Rating(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"


class Feedback(BaseModel, defer_build=True):
    trace_id: Identifier
    rating: Rating
    reason: Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")] | None = None


class FragmentTrace(Fragment):
    route: Route | None
    route_status: RouteStatus
    no_route_reason: NoRouteReason | None
    timings: dict[Stage, float]  # milliseconds; understanding is the whole message's


class RetrievalStatus(BaseModel):
    fragment_id: str
    route: Route
    status: Status
    result_type: ResultType
    items: int
    errors: list[str]  # codes only: their parameters stay in the turn log
    notices: list[str]


class ModelOutcome(StrEnum):
    WITHHELD = "withheld"  # the fragment was not fit to be sent
    PROPOSED = "proposed"
    NO_PROPOSAL = "no_proposal"
    REJECTED = "rejected"
    TIMED_OUT = "timed_out"
    FAILED = "failed"


class ModelCall(BaseModel):
    fragment_id: str
    outcome: ModelOutcome = ModelOutcome.WITHHELD
    sent: str = ""  # the masked question
    rounds: int = 0
    faults: list[str] = []
    milliseconds: float = 0


class Debug(BaseModel):
    trace_id: str
    mode: Mode
    fallback_type: FallbackType
    fragments: list[FragmentTrace] = []
    routes: list[Step] = []
    retrieval_status: list[RetrievalStatus] = []
    corrections: list[tuple[str, str]] = []
    set_aside: list[str] = []
    words_revision: str | None = None
    model_calls: list[ModelCall] = []
    timings: dict[str, float] = {}  # milliseconds by stage, and "total"


class Response(BaseModel):
    ok: bool
    session_id: str
    message_id: str
    reply_type: ReplyType
    assistant_reply: str
    blocks: list[Block]
    choices: list[Choice]
    examples: list[str]
    prose: Prose | None = None  # with no blocks, `assistant_reply` is all there is to show
    download: FileFormat | None = None  # the message asked for this file
    debug: Debug

    @cached_property
    def as_json(self) -> str:
        """Written once, to be both stored and sent."""
        return self.model_dump_json()
