"""What the normalizer makes of a message, and what it needs to be told."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import Field

from normalizer.contracts.dimensions import Dimension
from normalizer.contracts.query import Query, Value


class Name(NamedTuple):
    """A catalog entry that a question may mention."""

    id: int
    dimension: Dimension
    name: str
    owner: int | None = None  # a contract's counterparty
    inn: str | None = None
    number: str | None = None
    unit: str | None = None
    used: bool = True  # something in the books refers to it
    is_customer: bool = False
    is_supplier: bool = False
    is_service: bool | None = None


class Readiness(StrEnum):
    READY = "ready"
    NEEDS_CLARIFICATION = "needs_clarification"
    OUT_OF_SCOPE = "out_of_scope"


class Reason(StrEnum):
    """Why a fragment has no query."""

    EMPTY_MESSAGE = "empty_message"
    FOREIGN_LANGUAGE = "foreign_language"
    UNKNOWN_WORDS = "unknown_words"
    AMBIGUOUS_NAME = "ambiguous_name"
    PARTIAL_NAME = "partial_name"
    AMBIGUOUS_MEASURE = "ambiguous_measure"
    NO_SUBJECT = "no_subject"
    NO_CONTEXT = "no_context"
    NOTHING_TO_VERIFY = "nothing_to_verify"
    NO_ACCOUNT = "no_account"
    BAD_DATE = "bad_date"
    OTHER_UNIT = "other_unit"
    UNSUPPORTED = "unsupported"  # the measure has no such dimension or part
    CLASH = "clash"
    UNSURE_CHECK = "unsure_check"  # a described trouble only resembles one that a check finds
    # The rest are out of scope.
    NOT_IN_BOOKS = "not_in_books"
    WRITE_REQUEST = "write_request"
    EVASION = "evasion"
    FORECAST = "forecast"
    ADVICE = "advice"
    PERSONAL_DATA = "personal_data"
    OFF_TOPIC = "off_topic"


OUT_OF_SCOPE = frozenset(list(Reason)[list(Reason).index(Reason.NOT_IN_BOOKS) :])

PROPOSED = "proposed"  # the `detail` of a doubt whose one option is a language model's guess


class Doubt(Value):
    reason: Reason
    words: tuple[str, ...] = ()  # as the user typed them
    detail: str | None = None  # a code that the reason's wording knows
    about: Query | None = None  # the reading that could not be honoured
    options: tuple[Query, ...] = ()  # the nearest readings that can


class Assumption(StrEnum):
    """A default that the reply must state."""

    YEAR_TO_DATE = "year_to_date"
    NET_PROFIT = "net_profit"
    SAME_DAYS = "same_days"  # an unfinished period is compared with the same days of the earlier one
    RANKED_BY_DEFAULT = "ranked_by_default"
    PERIOD_END = "period_end"  # a balance was asked for a period
    TURNOVER_IS_REVENUE = "turnover_is_revenue"
    FROM_SCREEN = "from_screen"  # the caller's period or context filled something in


class Binding(Value):
    words: str
    field: str


class Fragment(Value):
    fragment_id: str
    text: str
    execution_readiness: Readiness
    query: Query | None = None
    doubt: Doubt | None = None
    assumptions: tuple[Assumption, ...] = ()
    inherited: tuple[str, ...] = ()  # parts taken from the previous question: "what", "when" or a dimension
    alternatives: tuple[Query, ...] = ()  # other readings, offered beside the answer
    bindings: tuple[Binding, ...] = ()  # which words became which fields


class FileFormat(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"


class Understanding(Value):
    message: str
    fragments: tuple[Fragment, ...]
    corrections: tuple[tuple[str, str], ...] = ()  # typed and read, for typos and the keyboard layout
    names: dict[int, str] = Field(default_factory=dict)  # of the entries that its queries mention
    set_aside: tuple[str, ...] = ()  # sentences of a long message that were taken as background
    file_format: FileFormat | None = None  # the answer is wanted as a file too


class Row(Value):
    """What a row of the last table stands for."""

    dimension: Dimension
    id: int
    place: int = 1  # of its row in the table


class State(Value):
    """All that a conversation remembers."""

    queries: tuple[Query, ...] = ()
    rows: tuple[Row, ...] = ()
    pending: Doubt | None = None
