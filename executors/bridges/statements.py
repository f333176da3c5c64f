"""Figures that are a statement of named lines: profits from revenue down, VAT, and the cost of staff."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from executors.bridges.pieces import Piece, Split, amount_of, counted, joined, largest_first, split_into, whole_lines
from executors.contracts import Notice
from executors.contracts.bridges import Beside, Line
from executors.contracts.figures import Column, Scale
from executors.figures.compile import has_rows, total
from executors.figures.frame import Frame
from executors.figures.measures import COSTS, FORMULAS, NOT_90, RUNNING_PROFIT, credit, debit
from executors.figures.terms import ANY, Terms, minus, of
from executors.figures.variants import fitted
from executors.problems.bridges import BridgeNotice
from executors.store import accounts
from executors.store.accounts import within
from normalizer.contracts import Dimension, Measure

D, L, M = Dimension, Line, Measure

PROFITS = (M.GROSS_PROFIT, M.SALES_PROFIT, M.PRETAX_PROFIT, M.NET_PROFIT)
STATEMENTS = frozenset({*PROFITS, M.VAT_CHARGED, M.VAT_DEDUCTIBLE, M.VAT_PAYABLE, M.PAYROLL_COST})

_OVERHEADS = of("26", "44")
_WRITTEN_OFF = of("90.07", "90.08")
_INCURRED = debit(_OVERHEADS, ANY.but("000", *_OVERHEADS.parents))
_PASSED_ON = credit(_OVERHEADS, ANY.but("000", *_OVERHEADS.parents, *_WRITTEN_OFF.parents))
_NOT_CLOSED = (_INCURRED, *minus(_PASSED_ON, debit(_WRITTEN_OFF, _OVERHEADS)))
_PRODUCTION_SOLD = debit(of(*accounts.COST_OF_SALES), of(*COSTS.parents, "40", "43").but(*_OVERHEADS.parents))
# 99.09 holds fines, which may be posted against the same tax accounts.
_RESULT = of("99").but("99.09")
_TAXES = {
    line: (debit(_RESULT, owed), *minus(credit(_RESULT, owed)))
    for line, owed in ((L.PROFIT_TAX, of("68.04", "09", "77")), (L.SIMPLIFIED_TAX, of("68.12")))
}

# By the account on the other side of 68.02. The first that holds it wins, and the last takes all the others.
_CHARGED = {
    L.VAT_ON_SALES: ("90.03", "76.ОТ"),
    L.VAT_ON_ADVANCES: ("76.АВ",),
    L.VAT_RESTORED: ("76.ВА", "19"),
    L.VAT_ON_RETURNS: ("76.02", "60"),
    L.VAT_ON_OTHER: (),
}
_DEDUCTED = {
    L.DEDUCTED_IMPORT: ("19.05", "19.10"),
    L.DEDUCTED_RETURNS: ("19.09",),
    L.DEDUCTED_ADVANCES_RECEIVED: ("76.АВ",),
    L.DEDUCTED_ADVANCES_ISSUED: ("76.ВА",),
    L.DEDUCTED_PURCHASES: (),
}


def split_statement(measure: Measure, sides: Sequence[Frame]) -> Split:
    formulas, frames = zip(*(fitted(measure, frame) for frame in sides), strict=True)
    pieces = list(_profit(measure, frames) if measure in PROFITS else _others(measure, frames))
    if measure is M.NET_PROFIT:
        left = tuple(
            total(frame, (*RUNNING_PROFIT, *minus(*formula.terms)))
            for formula, frame in zip(formulas, frames, strict=True)
        )
        pieces += [Piece(L.NOT_CARRIED, -1, left)] if any(left) else []
    netted = _other_netted(pieces)
    split = split_into(largest_first(netted) if len(frames) > 1 else netted, frames[0], whole_lines(pieces))
    split.beside = [
        Beside(
            column=Column(measure=each, scale=Scale.MONEY),
            amount=amount_of([total(frame, _terms(each)) for frame in frames]),
        )
        for each in _subtotals(measure, is_compared=len(frames) > 1)
    ]
    if any(piece.line is L.OVERHEADS for piece in pieces) and any(has_rows(f, (_PRODUCTION_SOLD,)) for f in frames):
        split.notices.append(Notice(code=BridgeNotice.PRODUCTION_IN_COST))
    return split


def _terms(measure: Measure) -> Terms:
    return FORMULAS[measure].terms


def _subtotals(measure: Measure, is_compared: bool) -> Sequence[Measure]:
    if measure in PROFITS:
        return (M.REVENUE,) if is_compared else PROFITS[: PROFITS.index(measure)]
    return (M.VAT_CHARGED, M.VAT_DEDUCTIBLE) if measure is M.VAT_PAYABLE else ()


def _profit(measure: Measure, frames: Sequence[Frame]) -> Iterator[Piece]:
    yield from counted(L.REVENUE, 1, _terms(M.REVENUE), frames)
    yield from counted(L.COST_OF_SALES, -1, _terms(M.COST_OF_SALES), frames)
    if measure is M.GROSS_PROFIT:
        return
    yield from counted(L.EXCISE, -1, (debit(of("90.04", "90.05"), NOT_90),), frames)
    # 90.07 and 90.08 have no articles, so overheads are read where they arise, and the difference is named.
    yield from counted(L.OVERHEADS, -1, (_INCURRED,), frames, D.ARTICLE)
    yield from counted(L.OVERHEADS_DIRECT, -1, (debit(_WRITTEN_OFF, NOT_90.but(*_OVERHEADS.parents)),), frames)
    yield from counted(L.OVERHEADS_PASSED_ON, 1, (_PASSED_ON,), frames)
    yield from counted(L.NOT_CLOSED, 1, _NOT_CLOSED, frames)
    if measure is M.SALES_PROFIT:
        return
    yield from counted(L.OTHER_INCOME, 1, _terms(M.OTHER_INCOME), frames, D.ARTICLE)
    yield from counted(L.OTHER_EXPENSES, -1, _terms(M.OTHER_EXPENSES), frames, D.ARTICLE)
    if measure is M.NET_PROFIT:
        others = (*_terms(M.PRETAX_PROFIT), *minus(*RUNNING_PROFIT))
        for line, tax in _TAXES.items():
            yield from counted(line, -1, tax, frames)
            others += minus(*tax)
        yield from counted(L.OTHER_ON_99, -1, others, frames)


def _other_netted(pieces: list[Piece]) -> list[Piece]:
    """Factoring and currency sales swell both sides of 91, and would top the list with sums that cancel out."""
    income = {piece.value: piece for piece in pieces if piece.line is L.OTHER_INCOME and piece.value}
    expenses = {piece.value: piece for piece in pieces if piece.line is L.OTHER_EXPENSES and piece.value in income}
    return [
        joined(L.OTHER_NET, 1, [income[piece.value], piece], dimension=D.ARTICLE, value=piece.value)
        if piece is expenses.get(piece.value)
        else piece
        for piece in pieces
        if piece.line is not L.OTHER_INCOME or piece.value not in expenses
    ]


def _others(measure: Measure, frames: Sequence[Frame]) -> Iterator[Piece]:
    if measure is M.PAYROLL_COST:
        yield from counted(L.WAGES, 1, _terms(M.WAGES_ACCRUED), frames)
        yield from counted(L.CONTRIBUTIONS, 1, _terms(M.CONTRIBUTIONS), frames)
    if measure in (M.VAT_CHARGED, M.VAT_PAYABLE):
        yield from _vat(M.VAT_CHARGED, 1, _CHARGED, frames)
    if measure in (M.VAT_DEDUCTIBLE, M.VAT_PAYABLE):
        yield from _vat(M.VAT_DEDUCTIBLE, -1 if measure is M.VAT_PAYABLE else 1, _DEDUCTED, frames)


def _vat(measure: Measure, sign: int, kinds: dict[Line, tuple[str, ...]], frames: Sequence[Frame]) -> list[Piece]:
    *_, other = kinds
    pieces = (
        replace(piece, line=next((line for line, own in kinds.items() if within(piece.value, *own)), other))
        for piece in counted(other, sign, _terms(measure), frames, D.CORR_ACCOUNT)
    )
    return largest_first(whole_lines(pieces))
