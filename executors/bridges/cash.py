"""Why the money changed: by what it came and went for, or starting from the profit."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from executors.bridges.pieces import Piece, Split, amount_of, counted, largest_first, split_into
from executors.contracts import Notice
from executors.contracts.bridges import Line
from executors.contracts.figures import Amount
from executors.figures.compile import sums, total
from executors.figures.frame import Frame
from executors.figures.measures import FORMULAS, MONEY, NOT_MONEY, RUNNING_PROFIT, credit, debit, revaluation
from executors.figures.terms import ANY, Balance, Terms, minus, of
from executors.problems.bridges import BridgeNotice
from executors.store import accounts
from executors.store.accounts import within
from executors.store.coverage import ONE_DAY
from executors.values import roubles
from normalizer.contracts import Dimension, Measure

D, L, M = Dimension, Line, Measure

_ASSET, _LIABILITY = -1, 1
"""What a rise of the balance does to the money."""

# The first group that holds an account wins.
_GROUPS: dict[Line, tuple[int, tuple[str, ...]]] = {
    L.CUSTOMER_ADVANCES: (_LIABILITY, accounts.CUSTOMER_ADVANCES),
    L.CUSTOMER_DEBT: (_ASSET, ("62", "76.06")),
    L.SUPPLIER_ADVANCES: (_ASSET, accounts.SUPPLIER_ADVANCES),
    L.SUPPLIER_DEBT: (_LIABILITY, ("60", "76.05")),
    L.STOCK: (_ASSET, ("10", "11", "15", "16", "21", "41", "42", "43", "45")),
    L.SHORTAGES: (_ASSET, ("94",)),
    L.DEFERRED_COSTS: (_ASSET, (*accounts.COSTS, "28", "29", "40", "46", "97")),
    L.FIXED_ASSETS: (_ASSET, ("01", "03", "04", "07", "08")),
    L.DEPRECIATION: (_LIABILITY, ("02", "05")),
    L.LOANS: (_LIABILITY, ("66", "67", "76.07")),
    L.INVESTMENTS: (_ASSET, ("58", "73.01")),
    L.VAT_TO_DEDUCT: (_ASSET, ("19", "76.АВ", "76.ВА", "76.ОТ", "76.НА")),
    L.TAXES_OWED: (_LIABILITY, ("68", "69")),
    L.WAGES_OWED: (_LIABILITY, ("70", "76.04")),
    L.STAFF_DEBT: (_ASSET, ("71", "73")),
    L.NEAR_MONEY: (_ASSET, NOT_MONEY),
    L.RESERVES: (_LIABILITY, ("14", "59", "63", "96")),
    L.OTHER_DEBTS: (_ASSET, ("76",)),
    L.DIVIDENDS: (_LIABILITY, ("75.02",)),
    L.CAPITAL: (_LIABILITY, ("75", "80", "81", "82", "83", "86")),
    L.OTHER_ON_RESULT: (_LIABILITY, ("84", "90", "91", "99")),
    L.OTHER_ACCOUNTS: (_ASSET, ()),
}
_FLOWS = (L.OPEN_RESULT, L.DIVIDENDS, L.OTHER_ON_RESULT)
_CHANGE = (debit(MONEY), *minus(credit(MONEY)))
# These can be most of the money, and would otherwise hide among "other" purposes.
_FROM_FACTOR = debit(MONEY, of("76.13"))
_THROUGH_76 = credit(MONEY, of("76.05", "76.16"))


def split_cash_change(later: Frame, earlier: Frame) -> Split:
    between = [replace(later, first=earlier.last + ONE_DAY)]
    revalued = (*revaluation(debit(MONEY)), *minus(*revaluation(credit(MONEY))))
    entered = (debit(MONEY, of("000")), *minus(credit(MONEY, of("000"))))
    # A till has no bank account, so a pair of own accounts cannot be filtered by one: transfers are what is left.
    transfers = (*_CHANGE, *minus(*FORMULAS[M.NET_CASH_FLOW].terms, *revalued, *entered))
    receipts, payments = FORMULAS[M.RECEIPTS].terms, FORMULAS[M.PAYMENTS].terms
    others = [
        *counted(L.OWN_TRANSFERS, 1, transfers, between),
        *counted(L.REVALUATION, 1, revalued, between),
        *counted(L.OPENING_ENTRIES, 1, entered, between),
    ]
    pieces = [
        *counted(L.RECEIPTS, 1, (*receipts, *minus(_FROM_FACTOR)), between, D.PURPOSE),
        *counted(L.FROM_FACTOR, 1, (_FROM_FACTOR,), between),
        *counted(L.PAYMENTS, -1, (*payments, *minus(_THROUGH_76)), between, D.PURPOSE),
        *counted(L.PAID_THROUGH_76, -1, (_THROUGH_76,), between),
    ]
    lines = [*counted(L.RECEIPTS, 1, receipts, between), *counted(L.PAYMENTS, -1, payments, between)]
    return split_into(largest_first([*pieces, *others]), later, [*lines, *others])


def split_profit_to_cash(frame: Frame, profit: Decimal, knows_balances: bool) -> tuple[Split, Amount]:
    """Debits equal credits, so the money changes by what all the other accounts change the other way."""
    effects = _by_group(frame, (credit(ANY), *minus(debit(ANY))))
    earned, dividends = total(frame, RUNNING_PROFIT), total(frame, FORMULAS[M.DIVIDENDS_ACCRUED].terms)
    # The accounts of results are taken together, so the year-end reformation cancels out among them.
    effects[L.OTHER_ON_RESULT] += dividends - earned
    effects[L.DIVIDENDS] -= dividends
    effects[L.OPEN_RESULT] = earned - int(profit * 100)
    ends = [frame, frame.at(frame.first - ONE_DAY)] if knows_balances else []
    balances = [_by_group(end, (Balance(ANY, -1),)) for end in ends]
    pieces = []
    for line, effect in effects.items():
        sign = _LIABILITY if line in _FLOWS else _GROUPS[line][0]
        held = () if line in _FLOWS else tuple(sign * balance[line] for balance in balances)
        pieces.append(Piece(line, sign, held or (sign * effect,)))
    split = split_into(largest_first(piece for piece in pieces if piece.effect), frame)
    split.notices.append(Notice(code=BridgeNotice.NETTED_BY_ACCOUNT))
    cash = amount_of([total(end, FORMULAS[M.CASH].terms) for end in ends]) if ends else Amount(value=None)
    cash.difference = roubles(total(frame, _CHANGE))
    return split, cash


def _by_group(frame: Frame, terms: Terms) -> Counter[Line]:
    others = set(frame.reader.chart.on_balance()).difference(frame.codes(MONEY))
    groups: Counter[Line] = Counter()
    for (code,), tally in sorted(sums(frame, terms, [D.ACCOUNT]).items()):
        if code in others:
            line = next((line for line, (_, own) in _GROUPS.items() if within(code, *own)), L.OTHER_ACCOUNTS)
            groups[line] += tally.amount
    return groups
