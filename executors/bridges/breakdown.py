"""Any other figure, by the dimension asked for or else by its most natural one."""

from collections.abc import Iterator
from contextlib import suppress

from executors.bridges.pieces import Piece, Split, parts_of
from executors.contracts import Notice
from executors.contracts.bridges import Line, Part
from executors.figures.notices import notices_for
from executors.figures.readings import read
from executors.figures.rows import page_rows
from executors.figures.selection import Selection, select_rows
from executors.figures.table import Table, build_table
from executors.problems import Problem
from executors.problems.bridges import BridgeNotice, BridgeProblem
from executors.problems.figures import FigureNotice
from executors.store.calendar import month_end
from executors.values import roubles
from normalizer.contracts import MEASURES, Dimension, Measure, misfit

D, M = Dimension, Measure

_USUAL = (D.COUNTERPARTY, D.ITEM, D.ARTICLE, D.PERSON, D.ASSET, D.TAX, D.BANK_ACCOUNT, D.DOCUMENT, D.CONTRACT)
_FIRST: dict[Measure, tuple[Dimension, ...]] = {
    M.EXPENSES: (D.ARTICLE,),
    M.CASH: (D.MONEY_KIND,),
    M.TAXES_PAID: (D.TAX, D.DOCUMENT),
    M.TAX_ACCOUNT_PAID: (D.DOCUMENT,),
    **dict.fromkeys((M.COST_OF_SALES, M.SHIPPED_GOODS), (D.ITEM,)),
    **dict.fromkeys((M.STOCK, M.MATERIALS, M.PRODUCTS), (D.ITEM, D.WAREHOUSE)),
    **dict.fromkeys((M.RECEIPTS, M.PAYMENTS, M.NET_CASH_FLOW), (D.PURPOSE,)),
    **dict.fromkeys((M.CUSTOMER_PAYMENTS, M.SUPPLIER_PAYMENTS), (D.COUNTERPARTY, D.DOCUMENT)),
    **dict.fromkeys((M.ALL_RECEIVABLES, M.ALL_PAYABLES), (D.ACCOUNT,)),
    **dict.fromkeys((M.DEBIT_TURNOVER, M.CREDIT_TURNOVER), (D.CORR_ACCOUNT,)),
}


def split_naturally(whole: Selection) -> Split:
    for dimension in _natural(whole):
        # These books may not keep the dimension, and then the next one serves.
        with suppress(Problem):
            return split_by(dimension, whole)
    raise Problem(BridgeProblem.NO_PARTS, offers=[whole.query])


def split_by(dimension: Dimension, whole: Selection) -> Split:
    query, frame = whole.query.but(group_by=(dimension,)), whole.frame
    selection = select_rows(query, frame.reader, frame.options)
    table = build_table(selection)
    effects = {
        key: _effect(table, key) for key in table.keys if any(side.has_figure(key) for side in table.readings[0])
    }
    keys = sorted(effects, key=lambda key: -abs(effects[key]))
    vat = _vat_apart(whole, table)
    page = keys[: frame.options.page_rows - len(vat)]
    parts = [
        Part(**vars(row), effect=roubles(effects[key]))
        for row, key in zip(page_rows(table, selection, page), page, strict=True)
    ]
    notices = [each for each in notices_for(selection, table) if each.code != FigureNotice.GIVEN_WITH_VAT]
    if vat:
        notices.append(Notice(code=BridgeNotice.PARTS_WITH_VAT, params={"dimension": dimension.value}))
    rest = [effects[key] for key in keys[len(page) :]]
    return Split([*parts, *parts_of(vat, frame.reader)], rest, dimension=dimension, notices=notices)


def _natural(whole: Selection) -> Iterator[Dimension]:
    query, frame = whole.query, whole.frame
    measure = query.measures[0]
    last = [D.ACCOUNT]
    if not (MEASURES[measure].is_balance or query.versus) and frame.last > month_end(frame.first):
        last.append(D.MONTH)
    if len(frame.organizations) > 1:
        last.append(D.ORGANIZATION)
    for dimension in dict.fromkeys((*_FIRST.get(measure, ()), *_USUAL, *last)):
        # One chosen value would be the only part, but one account still has its sub-accounts.
        chosen = len(query.chosen_ids(dimension)) + len(query.chosen_codes(dimension))
        is_fixed = chosen == 1 and dimension is not D.ACCOUNT
        is_fixed |= dimension is D.COUNTERPARTY and len(query.chosen_ids(D.CONTRACT)) == 1
        if not is_fixed and not misfit(query.but(group_by=(dimension,))):
            yield dimension


def _effect(table: Table, key: tuple[object, ...]) -> int:
    own, *base = (side.tally([key]).amount for side in table.readings[0])
    return own - sum(base)


def _vat_apart(whole: Selection, table: Table) -> list[Piece]:
    """Where VAT is not known by the dimension, the rows hold it, and one more part takes it out again."""
    column = table.columns[0]
    if not column.with_vat or whole.with_vat[column.measure]:
        return []
    net = (read(column.measure, column.scale, side.frames_with(False), []) for side in whole.sides)
    vat = tuple(
        gross.tally(gross.tallies).amount - own.tally(own.tallies).amount
        for gross, own in zip(table.readings[0], net, strict=True)
    )
    return [Piece(Line.VAT_IN_SUMS, -1, vat)]
