"""The language of questions. A `Query` is versioned JSON with resolved dates and ids, because buttons store it."""

from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from normalizer.contracts.catalogue import Measure
from normalizer.contracts.checks import REVIEWS, Check, Review
from normalizer.contracts.dimensions import CODES, FREE_CODED, NAMED, Dimension

Day = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 1, 1))]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class What(StrEnum):
    MEASURE = "measure"
    TRIAL_BALANCE = "trial_balance"  # ОСВ: general, or of the filtered account by the grouped analytics
    ACCOUNT_CARD = "account_card"
    ACCOUNT_ANALYSIS = "account_analysis"  # an account's turnovers by corresponding account
    DOCUMENTS = "documents"  # a list by kind; a figure's documents are that measure grouped by document
    DOCUMENT = "document"  # one, found by `lookup`, filters, dates, a threshold on its sum, or order
    OBJECT = "object"  # the card of the filtered counterparty, contract or item
    CHECK = "check"
    CHAIN = "chain"
    BRIDGE = "bridge"  # why the measure moved from `versus`, or with none what it is made of
    OVERVIEW = "overview"  # of the company, or of the filtered counterparty
    CHANGES = "changes"  # documents that loads in the period found added, edited or deleted
    ABOUT = "about"


class Chain(StrEnum):
    EXPLAIN = "explain"  # why one counterparty's settlements stand as they do
    HISTORY = "history"  # with a running balance, as in an акт сверки
    GAP = "gap"  # between `their_figure` and ours
    DEAL = "deal"  # one document's steps, and whether it is paid; found as for What.DOCUMENT
    UNPAID_SALES = "unpaid_sales"  # how much of a period's sales is paid by today, and which are not
    UNPAID_PURCHASES = "unpaid_purchases"
    SET_OFFS = "set_offs"


class Topic(StrEnum):
    """What can be asked about Saldo and its data."""

    HELP = "help"
    GREETING = "greeting"
    THANKS = "thanks"
    COVERAGE = "coverage"  # which organisations and dates, from where, and how fresh
    LAST_BANK_ENTRY = "last_bank_entry"
    LAST_CLOSED_MONTH = "last_closed_month"
    DEFINITION = "definition"  # how the query's measures are counted
    VERIFY = "verify"  # the `subject` answered again, with the report of 1C that shows it


class Period(Value):
    """Both days are inside. No start means from the beginning of the books."""

    start: Day | None
    end: Day

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.start and self.start > self.end:
            raise ValueError("a period ends before it starts")
        return self


class Instant(Value):
    day: Day
    at_start: bool = False  # «на 1 июля» is the start of that day; any other date is its end

    @property
    def closing_day(self) -> date:
        """The last day whose postings count."""
        return self.day - timedelta(days=1) if self.at_start else self.day


class Filter(Value):
    """Keeps rows that have any of the values, or with `exclude` those that have none. Filters combine by "and".

    With `among`, the values are those of this dimension that have a figure in another query.
    """

    dimension: Dimension
    ids: tuple[Annotated[int, Field(ge=1, lt=2**31)], ...] = Field((), max_length=5000)
    codes: tuple[Annotated[str, Field(min_length=1, max_length=40)], ...] = Field((), max_length=100)
    among: "Query | None" = None
    exclude: bool = False

    @model_validator(mode="after")
    def _values_fit(self) -> Self:
        if self.dimension in NAMED:
            fits = bool(self.ids) != bool(self.among) and not self.codes
        else:
            known = self.dimension in FREE_CODED or set(self.codes) <= set(CODES.get(self.dimension, ()))
            fits = bool(self.codes) and known and not self.ids and not self.among
        if not fits:
            raise ValueError(f"these values do not fit the dimension {self.dimension}")
        return self


class Quantity(StrEnum):
    """What a threshold limits."""

    FIGURE = "figure"  # the measure itself, in roubles, units or percent
    AGE = "age"  # days since an open item's document
    OVERDUE = "overdue"  # days past its due date


class Threshold(Value):
    """`per` names what is summed before comparing: each document, each counterparty. Days are always per open item."""

    of: Quantity = Quantity.FIGURE
    op: Literal[">", ">=", "<", "<=", "="]
    value: Decimal = Field(max_digits=18, decimal_places=3)
    per: Dimension = Dimension.DOCUMENT


class Order(StrEnum):
    LARGEST = "largest"
    SMALLEST = "smallest"
    LATEST = "latest"  # by date: with grouping by document and a limit of one, «последняя»
    EARLIEST = "earliest"
    GROWTH = "growth"  # by the difference from `versus`
    DECLINE = "decline"


class Aggregate(StrEnum):
    SUM = "sum"
    COUNT = "count"  # how many different `per` have a figure
    AVERAGE = "average"  # the sum over that count; per a unit of time, over all such units in the period
    SHARE = "share"  # of the figure without its filter on `per`; with no `per`, each row's share of the total


class Unit(StrEnum):
    MONEY = "money"
    QUANTITY = "quantity"
    BOTH = "both"


class Lookup(Value):
    """How one document is told from the rest."""

    number: str | None = Field(None, max_length=40)  # whole, or its last digits: «АБ00-000048», «48»
    incoming_number: str | None = Field(None, max_length=40)
    words: str | None = Field(None, max_length=200)  # of a payment's purpose


class Query(Value):
    version: Literal[1] = 1
    what: What = What.MEASURE
    measures: tuple[Measure, ...] = Field((), max_length=8)  # several share one table
    checks: tuple[Check, ...] = ()
    review: Review | None = None  # in place of `checks`
    origin: Period | None = None  # keeps the findings that arose then
    chain: Chain = Chain.EXPLAIN
    their_figure: Decimal | None = Field(None, max_digits=18, decimal_places=2)
    lookup: Lookup | None = None
    topic: Topic | None = None
    subject: "Query | None" = None
    when: Period | Instant | None = None  # an instant for a balance, unless it is grouped by time
    versus: Period | Instant | None = None  # the base of a comparison
    filters: tuple[Filter, ...] = Field((), max_length=20)
    thresholds: tuple[Threshold, ...] = Field((), max_length=6)
    group_by: tuple[Dimension, ...] = Field((), max_length=3)
    order: Order | None = None  # by default time runs forward and everything else is largest first
    limit: int | None = Field(None, ge=1, le=10_000)
    offset: int = Field(0, ge=0, le=10_000_000)
    aggregate: Aggregate = Aggregate.SUM
    per: Dimension | None = None
    with_vat: bool | None = None  # None is the measure's default
    unit: Unit = Unit.MONEY

    @property
    def counted(self) -> "Query":
        """The query that is put to the books."""
        return self.subject or self

    def all_checks(self) -> tuple[Check, ...]:
        return REVIEWS[self.review] if self.review else self.checks

    def filters_on(self, dimension: Dimension) -> list[Filter]:
        return [each for each in self.filters if each.dimension is dimension]

    def chosen_ids(self, dimension: Dimension) -> list[int]:
        return [id_ for each in self.filters_on(dimension) if not each.exclude for id_ in each.ids]

    def chosen_codes(self, dimension: Dimension) -> list[str]:
        return [code for each in self.filters_on(dimension) if not each.exclude for code in each.codes]

    def entity_ids(self) -> set[int]:
        """Every catalog entry that the query names, in nested queries too."""
        named = [each for each in self.filters if each.dimension is not Dimension.DOCUMENT]
        nested = (id_ for each in self.filters if each.among for id_ in each.among.entity_ids())
        return {id_ for each in named for id_ in each.ids}.union(
            nested, self.subject.entity_ids() if self.subject else ()
        )


Filter.model_rebuild()
