"""The result of a question about measures: one table whose totals are the figures.

A plain figure is a table with no rows. Every row, like `totals` and `rest`, holds one `Amount` for each of `columns`.
`Raw.nothing_found` means a true zero: the books cover the question, and nothing in them underlies the figure. The
summary is then still whole, and its side figures may say what there is instead (an advance, where no debt is).
"""

from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar, Literal

from pydantic import BaseModel

from executors.contracts import DocumentRef, Item, ResultType, Summary
from normalizer.contracts import NAMED, Aggregate, Dimension, Instant, Measure, Period, Row

AGE_BUCKETS = ("0-7", "8-15", "16-30", "31-60", "61-90", "91-")
"""The codes of `Dimension.AGE`: days since the open item's document, both ends inside."""


class Scale(StrEnum):
    """What a number is counted in."""

    MONEY = "money"
    PRICE = "price"  # roubles for one unit of measure
    QUANTITY = "quantity"
    PERCENT = "percent"  # 0 to 100, two decimals
    COUNT = "count"  # of the summary's `per`


class Column(BaseModel):
    """One for each measure asked, in order. `Unit.BOTH` gives each measure two: money, then quantity."""

    measure: Measure
    scale: Scale
    with_vat: bool | None = None  # as really counted; None where VAT must not be mentioned (debts, no VAT charged)
    adds_up: bool = True  # rows and the rest make the total; not so for ratios, counts and balances over time


class Amount(BaseModel):
    """None is never zero: a ratio with a zero base, quantities in mixed units, or days that the books do not cover."""

    value: Decimal | None
    unit: str | None = None  # of a quantity or a price: «шт», «м»; None if the source has no units
    # These three are set only in a comparison.
    base: Decimal | None = None
    difference: Decimal | None = None  # value less base; percentage points for a percentage
    change: Decimal | None = None  # the difference in percent of the base; None unless the base is above zero


class Key(BaseModel):
    """A row's value of one grouped dimension. With no field set, the row lacks the dimension: «без …»."""

    dimension: Dimension
    id: int | None = None  # of a catalog entry or a document
    name: str | None = None  # of a catalog entry or an account, as in the books
    document: DocumentRef | None = None
    code: str | None = None  # an account, a unit, a VAT rate, one of CODES or of AGE_BUCKETS
    period: Period | None = None  # a day, week, month, quarter or year, cut to the days counted; a balance is its end's
    base_period: Period | None = None  # what it is compared with; `period` is None where only the base has such a row
    hidden: Literal["all", "part"] | None = None  # how much of a row that lacks the dimension is masked payroll

    @property
    def is_missing(self) -> bool:
        return self.id is None and self.code is None and self.period is None and self.base_period is None


class FigureRow(Item):
    keys: list[Key]  # one for each of the summary's `group_by`
    amounts: list[Amount]
    share: Decimal | None = None  # percent of the first column's total, when each row's share was asked for
    # The rest describe the row, and are None where they do not apply. Show a column if any row has it.
    day: date | None = None  # the document's date; under an order by date, the row's latest or earliest day
    counterparty: str | None = None  # the document's, or a contract's owner, unless rows are grouped by counterparty
    quantity: Amount | None = None  # what a price was paid for
    due_day: date | None = None  # of an open item
    age_days: int | None = None
    overdue_days: int | None = None

    def refers_to(self) -> list[Row]:
        return [Row(dimension=key.dimension, id=key.id) for key in self.keys if key.dimension in NAMED and key.id]


class Aside(StrEnum):
    """A side figure that is not itself a measure. Unless marked "inside", it is not a part of the figure."""

    WITH_VAT = "with_vat"  # the same figure with VAT
    WITHOUT_VAT = "without_vat"
    AT_END_OF_DAY = "at_end_of_day"  # the same balance after the movements of the day whose start was asked for
    # Where the money is; inside.
    BANK = "bank"
    TILL = "till"
    DEPOSIT = "deposit"
    TRANSIT = "transit"
    CARD_TAKINGS = "card_takings"  # 57.03: paid by card and not yet in the bank
    OPENING = "opening"  # money at the start of the period
    CLOSING = "closing"
    OWN_TRANSFERS = (
        "own_transfers"  # between own accounts, tills and deposits, and conversion; signed beside a net flow
    )
    REVALUATION = "revaluation"  # of currency; signed beside a net flow
    OPENING_ENTRIES = "opening_entries"  # money entered against 000 within the period; signed beside a net flow
    FROM_FACTOR = "from_factor"
    # How else one counterparty's debt was settled.
    PAID_BY_CARD = "paid_by_card"  # the bank later passes it on under its own name
    CEDED = "ceded"
    SET_OFF = "set_off"
    PAID_THROUGH_76 = "paid_through_76"  # customs and other contractors
    OTHER_RECEIVABLES = "other_receivables"  # all that is owed to us but customers' debts and advances issued
    OTHER_PAYABLES = "other_payables"  # all that we owe but suppliers' debts, advances received and loans
    NET_OWED_TO_US = "net_owed_to_us"  # the net of an акт сверки; negative when we owe
    GOODS_COST = "goods_cost"  # the cost of goods sold, beside expenses
    NOT_SPENDING = "not_spending"  # debt ceded to a factor and currency sold, which pass through 91.02
    OPEN_MONTHS = "open_months"  # the preliminary result of the days past the last close, beside net profit
    INTANGIBLES = "intangibles"  # amortisation of intangible assets (05), beside depreciation
    PENALTIES = "penalties"  # penalties and fines: inside taxes paid and owed, outside taxes accrued
    PAID_DIRECTLY = "paid_directly"  # taxes and contributions paid past the single tax account
    SUM = "sum"  # the measure's own sum, beside a count, an average or a share
    COUNT = "count"  # how many `per` an average was taken over
    WHOLE = "whole"  # what a share is a share of
    QUANTITY = "quantity"  # what a price was paid for


class SideFigure(BaseModel):
    """What stands beside the figure, under the same period and filters. Zeros are left out unless they explain it."""

    label: Aside | Measure  # a measure is that measure, without VAT where it has the choice
    of: Measure  # the measure that it stands beside
    value: Decimal
    scale: Scale = Scale.MONEY
    unit: str | None = None


class FigureSummary(Summary):
    """`Raw.result_type` is SUMMARY with no grouping, RANKING with an order, and LIST otherwise.

    Signs: a debt or a one-sided balance is positive and a loss is negative. SETTLEMENTS is positive when we are owed.
    ACCOUNT_BALANCE and TAX_ACCOUNT_BALANCE are debit less credit. VAT_PAYABLE below zero is VAT to be refunded.
    """

    result_type: ClassVar[ResultType] = ResultType.SUMMARY

    columns: list[Column]
    totals: list[Amount]  # over all rows, shown or not; for balances over time, the balance at the period's end
    aggregate: Aggregate = Aggregate.SUM
    per: Dimension | None = None
    versus: Period | Instant | None = None  # the base as really counted; the figure's own time is `scope.when`
    group_by: list[Dimension] = []  # as really grouped, which may differ from the query's: a notice then says why
    total_rows: int = 0  # all rows, a «без …» row included, before the limit, the offset and the page size
    offset: int = 0  # rows skipped before the first one shown
    rest: list[Amount] | None = None  # all rows that are not shown, together; None if all are
    rest_rows: int = 0
    tied: list[FigureRow] = []  # the first few rows that the limit cut off though they equal the last one shown
    tied_rows: int = 0
    beside: list[SideFigure] = []
    unkept: list[Dimension] = []  # that the books do not keep for the first measure, so no row opens into them
    names: dict[int, str] = {}  # of the catalog entries in the query's filters
    documents: dict[int, DocumentRef] = {}  # in the query's filters

    def discrepancy(self, items: list[Any]) -> str | None:
        if not self.group_by:
            return None
        if len(items) + self.rest_rows != self.total_rows:
            return f"{len(items)} rows shown and {self.rest_rows} more are not {self.total_rows}"
        lines = [row.amounts for row in items] + ([self.rest] if self.rest else [])
        for index, (column, total) in enumerate(zip(self.columns, self.totals, strict=True)):
            for side in ("value", "base"):
                expected = getattr(total, side)
                added = sum(getattr(line[index], side) or 0 for line in lines)
                if column.adds_up and expected is not None and added != expected:
                    return f"rows of {column.measure} add up to {added}, not to {expected}"
        return None
