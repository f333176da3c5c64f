"""A percentage or a price is no sum of parts, so it is shown as its numerator and its denominator."""

from executors.bridges.pieces import Split, amount_of
from executors.contracts.bridges import Beside
from executors.contracts.figures import Column, Scale
from executors.figures.readings import plain_number
from executors.figures.selection import Selection
from executors.figures.table import amount, build_table
from normalizer.contracts import Measure

M = Measure

FRACTIONS = {
    M.MARGIN: (M.GROSS_PROFIT, M.REVENUE),
    M.MARKUP: (M.GROSS_PROFIT, M.COST_OF_SALES),
    M.SALES_PROFITABILITY: (M.SALES_PROFIT, M.REVENUE),
    M.NET_PROFITABILITY: (M.NET_PROFIT, M.REVENUE),
    M.SALE_PRICE: (M.REVENUE, M.REVENUE),  # over its own quantity
    M.PURCHASE_PRICE: (M.PURCHASES, M.PURCHASES),
}


def split_ratio(whole: Selection) -> Split:
    [(ratio, sides)] = build_table(whole).by_column()
    over, under = FRACTIONS[ratio.measure]
    tallies = [side.tally(side.tallies) for side in sides]
    numerator = Beside(
        column=Column(measure=over, scale=Scale.MONEY, with_vat=ratio.with_vat),
        amount=amount_of([tally.amount for tally in tallies]),
    )
    if ratio.scale is Scale.PRICE:
        column = Column(measure=under, scale=Scale.QUANTITY)
        divisor = amount(column, [plain_number(tally, in_units=True) for tally in tallies])
    else:
        column = Column(measure=under, scale=Scale.MONEY)
        divisor = amount_of([side.whole(None).amount for side in sides])
    return Split(beside=[numerator, Beside(column=column, amount=divisor)])
