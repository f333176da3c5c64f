"""What a reply is made of, as the API shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field, field_serializer

from executors.contracts import DocumentRef
from executors.contracts.chains import State
from normalizer.contracts import FileFormat, Query


class ReplyType(StrEnum):
    FACTUAL = "factual"
    EMPTY = "empty"
    PARTIAL = "partial"
    CLARIFICATION = "clarification"
    OUT_OF_SCOPE = "out_of_scope"
    ERROR = "error"


class FallbackType(StrEnum):
    """Why a reply is less than a whole answer."""

    NONE = "none"
    CLARIFICATION = "clarification"
    OUT_OF_SCOPE = "out_of_scope"
    NO_DATA = "no_data"
    PARTIAL = "partial"
    ERROR = "error"


class Figure(BaseModel):
    value: str  # a decimal string
    unit: str  # "RUB", "%", or a unit of measure; "" where the books do not say


class Choice(BaseModel):
    label: str
    query: Query


class Drill(Choice):
    """What a row or a figure opens into."""

    @field_serializer("query")
    def _without_defaults(self, query: Query) -> dict[str, Any]:
        """A table has fifty of these."""
        return {"version": query.version, **query.model_dump(mode="json", exclude_defaults=True)}


class Column(BaseModel):
    """The `role` lays a finding out as a card. A `sequence` is text in an order of its own, such as months."""

    title: str
    type: Literal["text", "money", "number", "percent", "date"] = "text"
    role: Literal["sequence", "severity", "check", "why", "fix"] | None = None


class Table(BaseModel):
    """Cells are text, decimal strings and ISO dates. There is no totals row."""

    columns: list[Column]
    rows: list[list[str | None]]
    total_rows: int
    selected_rows: int = 0  # those that can be paged through: all, or as many as a top asks for
    offset: int = 0  # of the first row here, among the selected
    # These two are empty, or have an entry for each row.
    opens: list[Drill | None] = []
    marks: list[str | None] = []  # "subtotal", or a finding's severity


class Sorting(BaseModel):
    column: str = Field(max_length=500)  # its title
    descending: bool = False


class Bar(BaseModel):
    label: str
    tick: str = ""  # the label as short as an axis needs it
    value: str | None
    base: str | None = None  # what it is compared with
    row: int | None = None  # of the table; the bar opens as that row does
    is_total: bool = False  # in a bridge, the other bars are steps


class Chart(BaseModel):
    kind: Literal["series", "top", "bridge"]
    unit: str
    bars: list[Bar]
    legend: list[str] = []  # of the values and of the bases


class Link(BaseModel):
    """Opens an object in 1C."""

    label: str
    path: str  # e1cib/data/…, to paste into «Перейти по ссылке»
    url: str | None = Field(None, pattern=r"^https?://")  # of the web client


class ChainStep(BaseModel):
    """A step of a deal. `missing` is not yet done, which is no mistake; `unknown` is what the source does not tell."""

    name: str
    state: State
    note: str  # the state in words
    documents: list[str] = []  # each with its sum and postings


class Block(BaseModel):
    """One thing asked. `reply.compose` fills in the fragment, the scope and the evidence."""

    fragment_id: str = ""
    title: str
    scope: str = ""
    figure: Figure | None = None
    table: Table | None = None
    steps: list[ChainStep] = []
    evidence: list[DocumentRef] = []
    link: Link | None = None
    chart: Chart | None = None
    opens: Drill | None = None  # the figure's breakdown
    query: Query | None = None  # with `place`, among that query's blocks, it asks for further rows or a file
    place: int = 0


class Prose(BaseModel):
    """The text less what the blocks show: the answer, its caveats, and the details around the charts and tables."""

    lead: str
    notes: str = ""
    above: str = ""
    below: str = ""


class File(NamedTuple):
    name: str
    media_type: str
    content: bytes


class Repeated(str):
    """A line of a reply's text that says nothing but what its blocks show."""


class Reply(BaseModel):
    reply_type: ReplyType
    text: str
    blocks: list[Block] = []
    choices: list[Choice] = []
    examples: list[str] = []  # questions to send as typed
    prose: Prose | None = None
    download: FileFormat | None = None  # the message asked for this file

    @property
    def fallback_type(self) -> FallbackType:
        renamed = {ReplyType.FACTUAL: FallbackType.NONE, ReplyType.EMPTY: FallbackType.NO_DATA}
        return renamed.get(self.reply_type) or FallbackType(self.reply_type.value)


@dataclass(frozen=True)
class Asked:
    """What the wording of a result is told about the question."""

    query: Query
    names: Mapping[int, str]  # of the entries that its filters mention
    documents: Mapping[int, DocumentRef] = field(default_factory=dict)  # likewise; documents have ids of their own
    closed_to: date | None = None  # net profit is known only up to this day

    def about(self, query: Query) -> "Asked":
        return replace(self, query=query)


@dataclass
class Worded:
    """One result in words: the answer first, then lines of detail. Notices and the scope line are added after."""

    lead: str
    details: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    gist: str = ""  # the answer in a few words, for the conclusion of a reply in several parts
    names: Mapping[int, str] = field(default_factory=dict)  # of entries that only the result's offers mention
    counted: Asked | None = None  # for the scope line, where the result knows the question better than it was put
