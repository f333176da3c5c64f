"""Checks of settlements with customers and suppliers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from executors.checks.books import Books, once
from executors.checks.findings import contract_finding
from executors.checks.holdings import (
    CUSTOMER_ACCOUNTS,
    SETTLEMENT_ACCOUNTS,
    SUPPLIER_ACCOUNTS,
    Deal,
    Holding,
    Key,
    deal_key,
    purpose_of,
)
from executors.checks.rule import CONTRACTS, EITHER_ROLE, rule
from executors.contracts.chains import Link, Move, Nature, Trail
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.values import roubles
from normalizer.contracts import Check


@rule(Check.CUSTOMER_ADVANCE_NOT_OFFSET, CUSTOMER_ACCOUNTS, about=CONTRACTS, roles=[Role.CUSTOMER], step=Step.OFFSET)
def customer_advance_not_offset(books: Books) -> Iterator[Finding]:
    """One contract carries a debt on 62.01 and an advance on 62.02 at once; the smaller is at stake.

    Exceptions: A deposit or a staged prepayment cannot be told from the books, so the finding says so.
    Severity: high
    Fix: Re-post the counterparty's documents in date order.
    """
    return _not_offset(books, Check.CUSTOMER_ADVANCE_NOT_OFFSET, Role.CUSTOMER)


@rule(Check.SUPPLIER_ADVANCE_NOT_OFFSET, SUPPLIER_ACCOUNTS, about=CONTRACTS, roles=[Role.SUPPLIER], step=Step.OFFSET)
def supplier_advance_not_offset(books: Books) -> Iterator[Finding]:
    """One contract carries a debt on 60.01 and an advance on 60.02 at once.

    Exceptions: As for customers; also rent prepaid for the last month.
    Severity: high
    Fix: Correct the payment's accounts and re-post.
    """
    return _not_offset(books, Check.SUPPLIER_ADVANCE_NOT_OFFSET, Role.SUPPLIER)


def _not_offset(books: Books, check: Check, role: Role) -> Iterator[Finding]:
    """One contract holds both a debt and an advance. The later of the two documents should have offset them."""
    for deal in books.deals:
        debt, advance = deal.held(Nature.DEBT), deal.held(Nature.ADVANCE)
        if purpose_of(deal.key.account).role is not role or min(debt, advance) <= 0:
            continue
        debts, advances = (_on_side(books, deal.of(nature), 1) for nature in (Nature.DEBT, Nature.ADVANCE))
        gap = ((debts[0].day or date.min) - (advances[0].day or date.min)).days
        culprit = debts[0] if gap >= 0 else advances[0]
        params = {"debt": roubles(debt), "advance": roubles(advance), "days_after_advance": gap}
        yield _finding(check, Severity.HIGH, deal.key, min(debt, advance), [*debts, *advances], culprit, params)


@rule(Check.WRONG_CONTRACT, SETTLEMENT_ACCOUNTS, about=CONTRACTS, roles=EITHER_ROLE, step=Step.CONTRACT)
def wrong_contract(books: Books) -> Iterator[Finding]:
    """A counterparty owes on one contract and has paid on another that has no deliveries, or is idle and holds that
    very sum.

    Exceptions: Two contracts that are both in use; different currencies.
    Severity: medium
    Fix: Correct the payment's contract, or enter «Корректировка долга».
    Settings: live_contract_days
    """
    return (each.finding for each in on_wrong_contracts(books))


class Misplaced(NamedTuple):
    """A payment that stands under one deal and belongs to another."""

    paid: Key
    owing: Key
    kopecks: int
    finding: Finding


@once
def on_wrong_contracts(books: Books) -> list[Misplaced]:
    return list(misplaced_payments(books, opposite_deals(books, {})))


def opposite_deals(books: Books, main_cards: Mapping[int, int]) -> list[tuple[Deal, Deal]]:
    """Each deal that owes, with each overpaid one of the same counterparty or, by `main_cards`, of its twin."""
    parties: dict[Key, list[Deal]] = defaultdict(list)
    for deal in books.deals:
        if (card := deal.key.counterparty) is not None:
            parties[deal.key._replace(counterparty=main_cards.get(card, card), contract=None)].append(deal)
    pairs = []
    for deals in parties.values():
        own = product([each for each in deals if each.owed > 0], [each for each in deals if each.owed < 0])
        pairs += sorted(own, key=lambda pair: _remoteness(*pair))
    return pairs


def _remoteness(owing: Deal, paid: Deal) -> tuple[bool, bool]:
    """Deals of one card pair first, and of those the exact matches."""
    return owing.key.counterparty != paid.key.counterparty, not _equal_sum(owing, paid)


def misplaced_payments(books: Books, pairs: list[tuple[Deal, Deal]]) -> Iterator[Misplaced]:
    """No rouble pairs twice."""
    books.last_deliveries(paid.key for _, paid in pairs)  # in one query
    left = {deal.key: abs(deal.owed) for pair in pairs for deal in pair}
    for owing, paid in pairs:
        spare = min(left[owing.key], left[paid.key])
        if spare and (found := _misplaced(books, owing, paid, spare)):
            for deal in (owing, paid):
                left[deal.key] -= found.kopecks
            yield found


def _misplaced(books: Books, owing: Deal, paid: Deal, spare: int) -> Misplaced | None:
    """The paid contract has seen no deliveries, or is long idle and holds the very sum that is owed on the other.

    Not flagged: a contract in use, with deliveries of its own; another currency; a credit that is no payment.
    """
    equal, delivered = _equal_sum(owing, paid), books.last_deliveries([paid.key]).get(paid.key)
    if (delivered and not equal) or not _same_currency(books, owing, paid):
        return None
    payments = [
        each
        for each in _towards(books, paid, -1)
        if each.nature is Nature.ADVANCE or any(link.move is Move.PAYMENT for link in each.links)
    ]
    if not payments:
        return None
    payment = next((each for each in payments if abs(each.balance) == roubles(equal)), payments[-1])
    culprit = payment if payment.nature is Nature.ADVANCE else _tipped([payment])[0]
    if delivered and ((culprit.day or books.day) - delivered).days <= books.limits.live_contract_days:
        return None
    debts = _towards(books, owing, 1)
    params = {"debt": roubles(owing.owed), "advance": roubles(-paid.owed), "last_delivery": delivered}
    amount = min(spare, equal) if delivered else spare
    found = _finding(Check.WRONG_CONTRACT, Severity.MEDIUM, paid.key, amount, debts + payments, culprit, params)
    since = max(culprit.day or date.min, debts[0].day or date.min)
    found = found.model_copy(update={"contracts": [paid.key.contract, owing.key.contract], "since": since})
    return Misplaced(paid.key, owing.key, amount, found)


@rule(Check.OPPOSITE_DOCUMENTS, SETTLEMENT_ACCOUNTS, about=CONTRACTS, roles=EITHER_ROLE, step=Step.PAYMENT)
def opposite_documents(books: Books) -> Iterator[Finding]:
    """Under one contract and account, some settlement documents stand in debit and others in credit.

    Exceptions: It cannot run on books with no settlement documents.
    Severity: medium
    Fix: Re-post; replace a manual entry with «Корректировка долга».
    """
    if books.holdings and not any(id_ for each in books.holdings for id_ in each.documents):
        raise Problem(CheckProblem.NO_SETTLEMENT_DOCUMENTS)
    for held in books.holdings:
        proper = sum(amount for amount in held.documents.values() if amount > 0)
        if (amount := min(proper, proper - held.amount)) > 0:
            red = _on_side(books, [held], -1)
            debit, credit = (proper, proper - held.amount)[:: held.purpose.sign]
            params = {"debit": roubles(debit), "credit": roubles(credit)}
            documents = red + _on_side(books, [held], 1)
            culprit, _ = _tipped(red)
            yield _finding(Check.OPPOSITE_DOCUMENTS, Severity.MEDIUM, held.key, amount, documents, culprit, params)


@rule(Check.WRONG_SIDE, SETTLEMENT_ACCOUNTS, about=CONTRACTS, roles=EITHER_ROLE, step=Step.PAYMENT)
def wrong_side(books: Books) -> Iterator[Finding]:
    """A contract stands in credit on 62.01 or 60.02, or in debit on 60.01 or 62.02.

    Exceptions: Account 76, which has no wrong side.
    Severity: high
    Fix: Correct the accounts in the document that tipped it over.
    """
    for held in books.holdings:
        if held.amount < 0:
            red = _on_side(books, [held], -1)
            culprit, move = _tipped(red)
            params = {
                "move": move,
                "is_debit": held.purpose.sign < 0,
                "is_advance": held.purpose.nature is Nature.ADVANCE,
                "in_currency": held.purpose.in_currency,
            }
            yield _finding(Check.WRONG_SIDE, Severity.HIGH, held.key, -held.amount, red, culprit, params)


def _on_side(books: Books, holdings: list[Holding], side: int) -> list[Trail]:
    """Open documents on their account's proper side (1) or on the other (-1)."""
    return [each for each in books.trails(holdings) if each.balance * purpose_of(each.account).sign * side > 0]


def _towards(books: Books, deal: Deal, side: int) -> list[Trail]:
    """Open documents, on either account, that add to the debt (1) or lessen it (-1)."""
    sign = purpose_of(deal.key.account).sign * side
    return [each for each in books.trails(deal.holdings) if each.balance * sign > 0]


def _equal_sum(owing: Deal, paid: Deal) -> int:
    """The largest sum, of a whole contract or of one document, that is owed on one and overpaid on the other."""

    def sums(deal: Deal, side: int) -> set[int]:
        signs = {Nature.DEBT: side, Nature.ADVANCE: -side}
        own = {held * signs[each.purpose.nature] for each in deal.holdings for held in each.documents.values()}
        return own | {deal.owed * side}

    return max({0} | sums(owing, 1) & sums(paid, -1))


def _same_currency(books: Books, *deals: Deal) -> bool:
    contracts = books.reader.entities_by_id(each.key.contract for each in deals)
    return len({row.currency for row in contracts.values()}) <= 1


def _tipped(red: list[Trail]) -> tuple[Cited, Move]:
    """The posting that last took the largest of these documents to the wrong side, and what it did."""
    trail = max(red, key=lambda each: abs(each.balance))
    links = _in_force(trail.links)
    tipping, running = links[0], roubles(0)
    for link in links:
        if running * trail.balance <= 0 < (running + link.change) * trail.balance:
            tipping = link
        running += link.change
    amount = (tipping.document.amount if tipping.document else None) or abs(tipping.change)
    culprit = Cited(
        document=tipping.document, day=tipping.day, amount=amount, account=trail.account, contract=trail.contract
    )
    return culprit, tipping.move


def _in_force(links: list[Link]) -> list[Link]:
    """Without what was fully reversed, and without its reversal."""
    kept: list[Link] = []
    for link in links:
        same = (each for each in kept if each.change == -link.change and set(each.postings) == set(link.postings))
        if link.move is Move.REVERSAL and (original := next(same, None)):
            kept.remove(original)
        else:
            kept.append(link)
    return kept


def _finding(
    check: Check,
    severity: Severity,
    key: Key,
    kopecks: int,
    documents: list[Trail],
    culprit: Cited,
    params: dict[str, Any],
) -> Finding:
    """All that is wrong under one contract has one cause, since one re-posting cures it."""
    cause = ("contract", *deal_key(key))
    return contract_finding(
        check, severity, key, kopecks, documents, since=culprit.day, culprit=culprit, params=params, cause=cause
    )
