"""What should be written off or accrued month after month: depreciation, interest, deferred expenses, shortages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from executors.checks.books import Books
from executors.checks.citing import postings_where
from executors.checks.findings import account_finding
from executors.checks.months import MonthMove, Months, held, histories, shifted
from executors.checks.rule import rule
from executors.contracts.findings import Cited, Finding, Severity
from executors.store.accounts import within
from executors.values import names, roubles
from normalizer.contracts import Check, Dimension

ASSET_ACCOUNTS = ("01", "02", "03", "08")
ACCRUAL_ACCOUNTS = ("66", "67", "94", "97")
_CONSTRUCTION = ("08.03",)
_LAND = re.compile(r"\bзем(ля|ли|ельн)", re.IGNORECASE)
_BANK_CREDIT = ("66.01", "66.21", "67.01", "67.21")
_PRINCIPAL = (*_BANK_CREDIT, "66.03", "66.23", "67.03", "67.23")
_INTEREST = ("66.02", "66.04", "66.22", "66.24", "67.02", "67.04", "67.22", "67.24")


class Gap(NamedTuple):
    """Closed months that lack their accrual."""

    months: list[date]
    usual: int  # the accrual of the last month that had one before them; 0 if none did
    base: int  # what is being written off, or bears interest

    @property
    def stake(self) -> int:
        return min(self.usual * len(self.months), self.base) or self.base

    def params(self, fault: str) -> dict[str, Any]:
        return {"fault": fault, "months": self.months, "usual": roubles(self.usual), "base": roubles(self.base)}


@rule(Check.FIXED_ASSETS, ASSET_ACCOUNTS, about=[Dimension.ASSET])
def fixed_assets(books: Books) -> Iterator[Finding]:
    """An asset missed depreciation in a closed month or is depreciated beyond its cost, or 08 lies still.

    Exceptions: Land; a fully depreciated asset; the months of acceptance and disposal; construction.
    Severity: medium
    Fix: Accept the asset or set its useful life, and close again.
    Settings: idle_investment_days
    """
    assets = list(histories(books, ASSET_ACCOUNTS, "asset"))
    titles = names(books.reader, (asset for _, (asset,), _ in assets))
    for months, (asset,), moves in assets:
        is_land = bool(_LAND.search(titles.get(asset, "")))
        found = _about(Check.FIXED_ASSETS, months, Dimension.ASSET, asset)
        in_use, worn = _on(moves, "01", "02", "03"), _on(moves, "02")
        if worn and (excess := -held(in_use)) > 0:
            since = min(move.last_day for move in in_use if held(in_use, move.month) < 0)
            params = {
                "fault": "overdepreciated",
                "worn": roubles(-held(worn)),
                "cost": roubles(held(in_use) - held(worn)),
            }
            yield found([worn[-1].account], excess, since, params)
        elif in_use and not is_land and (gap := _gap(books, months, in_use, 1, _credited(worn))):
            yield found([in_use[0].account, "02"], gap.stake, gap.months[0], gap.params("no_depreciation"))

        invested = [move for move in _on(moves, "08") if not within(move.account, *_CONSTRUCTION)]
        if (amount := held(invested)) > 0:
            last = max(move.last_day for move in invested)
            if (books.day - last).days > books.limits.idle_investment_days:
                account = invested[-1].account
                documents = _debits(books, months, account, books.day, asset)
                yield found([account], amount, last, {"fault": "not_in_use"}, documents=documents)


@rule(Check.FORGOTTEN_ACCRUAL, ACCRUAL_ACCOUNTS, about=[Dimension.COUNTERPARTY, Dimension.CONTRACT, Dimension.ASSET])
def forgotten_accrual(books: Books) -> Iterator[Finding]:
    """A loan bore no interest in a closed month, 94 is not cleared, or 97 is not written off.

    Exceptions: A loan that never bore interest, unless a bank's; the months of taking and repaying; fresh sums.
    Severity: medium
    Fix: Accrue the interest, assign the shortage, or set the write-off dates.
    Settings: shortage_days, deferred_start_days
    """
    yield from _loans_without_interest(books)
    for months, (asset,), moves in histories(books, ("94", "97"), "asset"):
        yield from _shortage(books, months, _on(moves, "94"))
        yield from _deferred(books, months, asset, _on(moves, "97"))


def _loans_without_interest(books: Books) -> Iterator[Finding]:
    """Not flagged: the months of taking and repaying; a loan, but not a bank's credit, that never bore interest."""
    for months, (party, contract), moves in histories(books, ("66", "67"), "counterparty", "contract"):
        principal, accrued = _on(moves, *_PRINCIPAL), _credited(_on(moves, *_INTEREST))
        if (
            principal
            and (accrued or _on(principal, *_BANK_CREDIT))
            and (gap := _gap(books, months, principal, -1, accrued))
        ):
            found = _about(Check.FORGOTTEN_ACCRUAL, months, Dimension.COUNTERPARTY, party)
            yield found(
                [principal[-1].account], gap.stake, gap.months[0], gap.params("no_interest"), contracts=[contract]
            )


def _shortage(books: Books, months: Months, moves: list[MonthMove]) -> Iterator[Finding]:
    """Write-offs clear the oldest shortages first. A fresh one may still be under inquiry."""
    cutoff = books.day - timedelta(days=books.limits.shortage_days)
    fresh = sum(move.change for move in moves if move.is_debit and move.last_day > cutoff)
    if (amount := held(moves) - max(fresh, 0)) > 0:
        cleared = -sum(move.change for move in moves if not move.is_debit)
        debits = [move for move in moves if move.is_debit]
        oldest = next((move for move in debits if held(debits, move.month) > cleared), moves[0])
        posted = _debits(books, months, oldest.account, cutoff)
        documents = [each for each in posted if each.day and each.day > shifted(oldest.month, -1)]
        found = _about(Check.FORGOTTEN_ACCRUAL, months, Dimension.ACCOUNT, oldest.account)
        params = {"fault": "shortage", "days": books.limits.shortage_days}
        yield found([oldest.account], amount, oldest.last_day, params, documents=documents)


def _deferred(books: Books, months: Months, asset: int | None, moves: list[MonthMove]) -> Iterator[Finding]:
    """Not flagged: a recent expense whose write-off has yet to begin."""
    written_off = _credited(moves)
    if moves and (gap := _gap(books, months, moves, 1, written_off)):
        waited = (gap.months[-1] - moves[0].last_day).days
        if gap.usual or (not written_off and waited > books.limits.deferred_start_days):
            found = _about(Check.FORGOTTEN_ACCRUAL, months, Dimension.ASSET, asset)
            yield found([moves[0].account], gap.stake, gap.months[0], gap.params("not_written_off"))


def _gap(books: Books, months: Months, moves: list[MonthMove], sign: int, accrued: dict[date, int]) -> Gap | None:
    """Closed months that began and ended with a balance and have no accrual, unless the next one made up for them.

    A first accrual excuses the months before it, since nothing tells when the term began or how much was due.
    """
    changes: Counter[date] = Counter()
    for move in moves:
        changes[move.month] += move.change * sign
    closed = set(months.closed)
    missed: list[Gap] = []
    waiting: list[Gap] = []
    balance = usual = 0
    month, end = moves[0].month, shifted(books.day, 0)
    while month <= end:
        opening, balance = balance, balance + changes[month]
        if amount := accrued.get(month):
            # Half a month's worth is allowed for, since interest falls with the principal.
            if not waiting or amount * 2 < usual * (2 * len(waiting) + 1):
                missed += waiting
                usual = amount
            waiting = []
        elif month in closed and opening > 0 and balance > 0:
            waiting.append(Gap([month], usual, balance))
        month = shifted(month, 1)
    # The open months of a period that was asked about rest on its last close.
    first = min(books.first_day, max(closed, default=date.max))
    gaps = [each for each in missed + waiting if each.months[0] >= first]
    return Gap([each.months[0] for each in gaps], gaps[-1].usual, gaps[-1].base) if gaps else None


def _on(moves: Iterable[MonthMove], *accounts: str) -> list[MonthMove]:
    return [move for move in moves if within(move.account, *accounts)]


def _credited(moves: Iterable[MonthMove]) -> dict[date, int]:
    """Each month's credits, without opening balances and moves between loan accounts."""
    sums: Counter[date] = Counter()
    for move in moves:
        if not move.is_debit and not within(move.corr_account, "000", "66", "67"):
            sums[move.month] -= move.change
    return {month: amount for month, amount in sums.items() if amount > 0}


def _debits(books: Books, months: Months, account: str, last_day: date, asset: int | None = None) -> list[Cited]:
    posting = books.reader.postings.c
    own = (posting.dt_account == account, posting.day <= last_day, posting.dt_asset == asset)
    return postings_where(books, months.organization, account, *own).cited


def _about(check: Check, months: Months, dimension: Dimension, subject: int | str | None) -> Callable[..., Finding]:
    def found(accounts: list[str], kopecks: int, since: date, params: dict[str, Any], **fields: Any) -> Finding:
        fields |= {"dimension": dimension, "subject": subject}
        return account_finding(check, Severity.MEDIUM, months.organization, accounts, kopecks, since, params, **fields)

    return found
