"""The result of «почему»: a figure, and parts that add up exactly to it or to its change.

Where nothing underlies the figure there is nothing to explain, and the result is that of the plain measure.
"""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from executors.contracts import Summary
from executors.contracts.figures import Amount, Column, FigureRow, FigureSummary
from normalizer.contracts import Dimension


class Shape(StrEnum):
    MOVED = "moved"  # the parts' effects make the difference from the base
    MADE_OF = "made_of"  # they make the figure itself
    CASH_MOVED = "cash_moved"  # they are the flows between two dates, and have no base
    PROFIT_TO_CASH = "profit_to_cash"  # they lead from the net profit to the change in `cash`
    RATIO = "ratio"  # no parts: `beside` holds the numerator and the denominator


class Line(StrEnum):
    """A part that no dimension names. Those marked "by" also carry a key."""

    REVENUE = "revenue"
    EXCISE = "excise"
    COST_OF_SALES = "cost_of_sales"
    OVERHEADS = "overheads"  # by article: 26 and 44, as incurred
    OVERHEADS_PASSED_ON = "overheads_passed_on"  # left 26 and 44 for production or elsewhere, not for 90.07 and 90.08
    OVERHEADS_DIRECT = "overheads_direct"  # reached 90.07 and 90.08 past 26 and 44
    NOT_CLOSED = "not_closed"  # stayed on 26 and 44; negative when earlier costs were closed in this period
    OTHER_INCOME = "other_income"  # by article
    OTHER_EXPENSES = "other_expenses"  # by article
    OTHER_NET = "other_net"  # by article: one that has both income and expenses
    PROFIT_TAX = "profit_tax"
    SIMPLIFIED_TAX = "simplified_tax"
    OTHER_ON_99 = "other_on_99"
    NOT_CARRIED = "not_carried"  # the result on 90 and 91 that the month close did not carry to 99
    VAT_IN_SUMS = "vat_in_sums"  # the other parts are with VAT, and the figure is without it

    VAT_ON_SALES = "vat_on_sales"
    VAT_ON_ADVANCES = "vat_on_advances"
    VAT_RESTORED = "vat_restored"
    VAT_ON_RETURNS = "vat_on_returns"  # to suppliers
    VAT_ON_OTHER = "vat_on_other"
    DEDUCTED_PURCHASES = "deducted_purchases"
    DEDUCTED_IMPORT = "deducted_import"
    DEDUCTED_RETURNS = "deducted_returns"  # from customers
    DEDUCTED_ADVANCES_RECEIVED = "deducted_advances_received"
    DEDUCTED_ADVANCES_ISSUED = "deducted_advances_issued"

    WAGES = "wages"
    CONTRIBUTIONS = "contributions"

    RECEIPTS = "receipts"  # by purpose
    PAYMENTS = "payments"  # by purpose
    FROM_FACTOR = "from_factor"
    PAID_THROUGH_76 = "paid_through_76"
    OWN_TRANSFERS = "own_transfers"
    REVALUATION = "revaluation"
    OPENING_ENTRIES = "opening_entries"

    # From profit to cash. These three are flows, and the rest are balances, netted by account.
    OPEN_RESULT = "open_result"  # earned in the period, and not in its net profit until a month close
    DIVIDENDS = "dividends"
    OTHER_ON_RESULT = "other_on_result"
    CUSTOMER_DEBT = "customer_debt"
    CUSTOMER_ADVANCES = "customer_advances"
    SUPPLIER_DEBT = "supplier_debt"
    SUPPLIER_ADVANCES = "supplier_advances"
    STOCK = "stock"
    SHORTAGES = "shortages"
    DEFERRED_COSTS = "deferred_costs"
    FIXED_ASSETS = "fixed_assets"
    DEPRECIATION = "depreciation"
    LOANS = "loans"
    INVESTMENTS = "investments"
    VAT_TO_DEDUCT = "vat_to_deduct"
    TAXES_OWED = "taxes_owed"
    WAGES_OWED = "wages_owed"
    STAFF_DEBT = "staff_debt"
    NEAR_MONEY = "near_money"
    RESERVES = "reserves"
    OTHER_DEBTS = "other_debts"
    CAPITAL = "capital"
    OTHER_ACCOUNTS = "other_accounts"


class Part(FigureRow):
    """Its one amount is as an accountant says it, an expense being positive; `effect` is signed."""

    line: Line | None = None
    effect: Decimal


class Beside(BaseModel):
    column: Column
    amount: Amount


class BridgeSummary(Summary):
    shape: Shape
    figure: FigureSummary  # the measure by itself, as a plain question would get it
    dimension: Dimension | None = None  # where the parts are its values
    lines: list[Part]  # where the parts are lines: each line whole, in the order of a statement
    beside: list[Beside]  # subtotals
    cash: Amount | None = None  # `difference` is always known, and the balances only if the books have them
    total_rows: int = 0
    rest: Decimal = Decimal(0)  # the effect of the parts past the page
    charges_vat: bool = True

    @property
    def explained(self) -> Decimal:
        """What the effects must add up to."""
        total = self.figure.totals[0]
        if self.cash:
            return (self.cash.difference or Decimal(0)) - (total.value or 0)
        return (total.value if self.shape is Shape.MADE_OF else total.difference) or Decimal(0)

    def discrepancy(self, items: list[Any]) -> str | None:
        if self.shape is Shape.RATIO:
            return None
        added = {"parts": sum(part.effect for part in items) + self.rest}
        if self.lines:
            added["lines"] = sum((line.effect for line in self.lines), Decimal(0))
        for name, effect in added.items():
            if effect != self.explained:
                return f"the {name} add up to {effect}, not to {self.explained}"
        cash = self.cash
        if cash and cash.value is not None and cash.base is not None and cash.value - cash.base != cash.difference:
            return f"cash went from {cash.base} to {cash.value}, but its turnover is {cash.difference}"
        return None
