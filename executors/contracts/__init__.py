"""What executors return. Each kind of answer has its own summary and items in a submodule; sums are `Decimal`."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from pydantic import BaseModel, SerializeAsAny

from executors.contracts.limits import Limits
from normalizer.contracts import Instant, Period, Query, Row

if TYPE_CHECKING:
    from executors.sources.live import Live

PAGE_ROWS = 50


class Route(StrEnum):
    STORE_CANONICAL = "store_canonical"
    BATCH_REFRESH_THEN_STORE = "batch_refresh_then_store"
    STORE_FEATURE_RISK = "store_feature_risk"
    HYBRID_STORE_PLUS_LIVE = "hybrid_store_plus_live"
    LIVE_MCP_DRILLDOWN = "live_mcp_drilldown"


class RouteStatus(StrEnum):
    ROUTED = "routed"
    NO_ROUTE = "no_route"


class NoRouteReason(StrEnum):
    NEEDS_CLARIFICATION = "needs_clarification"
    OUT_OF_SCOPE = "out_of_scope"


class Status(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    PARTIAL = "partial"
    ERROR = "error"


class ResultType(StrEnum):
    LIST = "list"
    SUMMARY = "summary"
    OBJECT = "object"
    CHAIN = "chain"
    RANKING = "ranking"


@dataclass(frozen=True)
class Options:
    """The clock and the settings that answers depend on."""

    today: date
    customer_payment_days: int | None = None  # the base-wide default terms
    supplier_payment_days: int | None = None
    tax_regimes: dict[str, Literal["general", "simplified"]] = field(default_factory=dict)  # by organisation's name
    page_rows: int = PAGE_ROWS
    limits: Limits = field(default_factory=Limits)
    dismissed: frozenset[str] = frozenset()  # the marks of findings that reviews leave out
    live: "Live | None" = None  # this turn's reading of 1C, where it is connected
    unrefreshed: "Notice | None" = None  # the copy is stale, and could not be refreshed in time


class Step(BaseModel):
    """One fragment's line in the execution plan."""

    fragment_id: str
    route: Route | None
    route_status: RouteStatus
    no_route_reason: NoRouteReason | None = None


class Notice(BaseModel):
    """A code with parameters that the reply must word. One that `leaves_out` a part makes the result partial."""

    code: str
    params: dict[str, Any] = {}
    leaves_out: bool = False


class Scope(BaseModel):
    """What was really counted, which is the query narrowed to what the store covers."""

    organizations: dict[int, str]
    all_organizations: bool
    when: Period | Instant | None
    accounts: list[str] = []
    data_to: date
    loaded_at: datetime
    source: str  # a value of store.records.SourceKind
    age_days: int  # since the load


class DocumentRef(BaseModel):
    """`number` and `title` are empty, and `day` is None, for a document whose type 1C does not publish."""

    id: int
    kind: str
    title: str
    number: str
    day: date | None
    amount: Decimal | None = None


class Item(BaseModel, defer_build=True):
    """A row of a result. There are dozens of kinds, as of summaries, so each is built when first used."""

    def refers_to(self) -> list[Row]:
        """What «второй» or «он» would mean, said of this row."""
        return []


class Summary(BaseModel, defer_build=True):
    result_type: ClassVar[ResultType] = ResultType.SUMMARY

    def discrepancy(self, items: list[Any]) -> str | None:
        """What does not add up, in English for the log, or None."""
        return None


class Raw(BaseModel):
    """What an executor returns. Where there is nothing to summarise, it raises a Problem instead."""

    summary: SerializeAsAny[Summary]
    items: list[SerializeAsAny[Item]] = []  # one page of rows
    scope: Scope | None
    result_type: ResultType | None = None  # when it is not the summary's usual one
    nothing_found: bool = False
    notices: list[Notice] = []
    evidence: list[DocumentRef] = []
    offers: list[Query] = []  # what to ask next or instead


class RetrievalResult(BaseModel):
    fragment_id: str
    route: Route
    status: Status
    result_type: ResultType
    items: list[SerializeAsAny[Item]] = []
    summary: SerializeAsAny[Summary] = Summary()
    evidence: list[DocumentRef] = []
    errors: list[Notice] = []
    scope: Scope | None = None
    notices: list[Notice] = []
    offers: list[Query] = []
