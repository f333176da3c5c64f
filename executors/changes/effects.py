"""What changed postings did to the main figures, by the measures' own formulas."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from sqlalchemy import Select, func, select

from executors.contracts.changes import Effect
from executors.figures.measures import FORMULAS, MONEY, REVENUE, credit, debit
from executors.figures.terms import Accounts, Pair, Terms, minus, of
from executors.store.accounts import within
from executors.store.reader import Reader
from executors.store.records import TaxPayment
from executors.values import roubles
from normalizer.contracts import Measure


def _balance(accounts: Accounts) -> Terms:
    return (debit(accounts), *minus(credit(accounts)))


_TERMS: dict[Effect, Terms] = {
    Effect.REVENUE: REVENUE.ledger,
    Effect.PROFIT: FORMULAS[Measure.PRETAX_PROFIT].terms,
    Effect.VAT: FORMULAS[Measure.VAT_PAYABLE].terms,
    Effect.CUSTOMERS: _balance(of("62", "76.06")),
    Effect.SUPPLIERS: minus(*_balance(of("60", "76.05"))),
    Effect.MONEY: _balance(MONEY),
}


def read_effects(reader: Reader, changes: Select[int]) -> dict[int, Counter[Effect]]:
    """Kopecks, by change."""
    posting = reader.change_postings.c
    key = (posting.change, posting.dt_account, posting.kt_account, posting.kt_tax_payment)
    sums = select(*key, func.sum(posting.amount_after - posting.amount_before)).where(posting.change.in_(changes))
    effects: dict[int, Counter[Effect]] = defaultdict(Counter)
    for change, debited, credited, payment, amount in map(tuple, reader.rows(sums.group_by(*key))):
        for effect, sign in _signs(debited, credited, payment in (TaxPayment.PENALTY, TaxPayment.FINE)).items():
            effects[change][effect] += sign * int(amount)
    return effects


def added_up(effects: Iterable[Counter[Effect]]) -> dict[Effect, Decimal]:
    total: Counter[Effect] = Counter()
    for each in effects:
        total.update(each)
    return {effect: roubles(total[effect]) for effect in Effect}


@cache
def _signs(debited: str, credited: str, is_penalty: bool) -> dict[Effect, int]:
    def takes(pair: Pair) -> bool:
        own, other = (debited, credited) if pair.side == "dt_" else (credited, debited)
        return _holds(pair.own, own) and _holds(pair.other, other) and pair.penalties in (None, is_penalty)

    return {
        effect: sum(term.sign for term in terms if isinstance(term, Pair) and takes(term))
        for effect, terms in _TERMS.items()
    }


def _holds(accounts: Accounts, code: str) -> bool:
    return (not accounts.parents or within(code, *accounts.parents)) and not within(code, *accounts.without)
