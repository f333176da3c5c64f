"""Checks of settlements with customers and suppliers."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import product
from typing import Any

from executors.checks.books import Books
from executors.checks.holdings import Deal, Holding, Key, deal_key, purpose_of
from executors.contracts.chains import Nature, Trail
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.values import roubles
from normalizer.contracts import Check, Dimension


def customer_advance_not_offset(books: Books) -> Iterator[Finding]:
    return _not_offset(books, Check.CUSTOMER_ADVANCE_NOT_OFFSET, Role.CUSTOMER)


def supplier_advance_not_offset(books: Books) -> Iterator[Finding]:
    return _not_offset(books, Check.SUPPLIER_ADVANCE_NOT_OFFSET, Role.SUPPLIER)


def _not_offset(books: Books, check: Check, role: Role) -> Iterator[Finding]:
    """One contract holds both a debt and an advance. The later of the two documents should have offset them."""
    for deal in books.deals:
        debt, advance = deal.held(Nature.DEBT), deal.held(Nature.ADVANCE)
        if purpose_of(deal.key.account).role is not role or min(debt, advance) <= 0:
            continue
        debts, advances = (_on_side(books, deal.of(nature), 1) for nature in (Nature.DEBT, Nature.ADVANCE))
        advance_first = (advances[0].day or date.min) <= (debts[0].day or date.min)
        culprit = debts[0] if advance_first else advances[0]
        params = {"debt": roubles(debt), "advance": roubles(advance), "advance_first": advance_first}
        yield _finding(check, Severity.HIGH, deal.key, min(debt, advance), [*debts, *advances], culprit, params)


def wrong_contract(books: Books) -> Iterator[Finding]:
    """A debt on one contract and money on another, which has seen no deliveries or holds the very same sum.

    Not flagged: a contract in use, with deliveries of its own; another currency; another organisation.
    """
    parties: dict[Key, list[Deal]] = defaultdict(list)
    for deal in books.deals:
        if deal.key.counterparty is not None:
            parties[deal.key._replace(contract=None)].append(deal)
    for deals in parties.values():
        left = {deal.key: abs(deal.owed) for deal in deals}
        pairs = product([each for each in deals if each.owed > 0], [each for each in deals if each.owed < 0])
        for owing, paid in sorted(pairs, key=lambda pair: not _equal_sum(*pair)):
            equal = _equal_sum(owing, paid)
            delivered = books.last_delivery(paid)
            spare = min(left[owing.key], left[paid.key])
            if not spare or (delivered and not equal) or not _same_currency(books, owing, paid):
                continue
            debts = _towards(books, owing, 1)
            payments = _towards(books, paid, -1)
            culprit = next((each for each in payments if abs(each.balance) == roubles(equal)), payments[-1])
            if delivered and ((culprit.day or books.day) - delivered).days <= books.limits.live_contract_days:
                continue
            amount = min(spare, equal) if delivered else spare
            left[owing.key] -= amount
            left[paid.key] -= amount
            params = {"debt": roubles(owing.owed), "advance": roubles(-paid.owed), "last_delivery": delivered}
            found = _finding(Check.WRONG_CONTRACT, Severity.MEDIUM, paid.key, amount, debts + payments, culprit, params)
            since = max(culprit.day or date.min, debts[0].day or date.min)
            yield found.model_copy(update={"contracts": [paid.key.contract, owing.key.contract], "since": since})


def opposite_documents(books: Books) -> Iterator[Finding]:
    """Within one contract and account, some documents stand in debit and others in credit."""
    if books.holdings and not any(id_ for each in books.holdings for id_ in each.documents):
        raise Problem(CheckProblem.NO_SETTLEMENT_DOCUMENTS)
    for held in books.holdings:
        proper = sum(amount for amount in held.documents.values() if amount > 0)
        if (amount := min(proper, proper - held.amount)) > 0:
            red = _on_side(books, [held], -1)
            debit, credit = (proper, proper - held.amount)[:: held.purpose.sign]
            params = {"debit": roubles(debit), "credit": roubles(credit)}
            documents = red + _on_side(books, [held], 1)
            yield _finding(Check.OPPOSITE_DOCUMENTS, Severity.MEDIUM, held.key, amount, documents, _tipped(red), params)


def wrong_side(books: Books) -> Iterator[Finding]:
    """A contract's balance is on the wrong side of its account. Account 76 has no wrong side."""
    for held in books.holdings:
        if held.amount < 0:
            red = _on_side(books, [held], -1)
            params = {
                "is_debit": held.purpose.sign < 0,
                "is_advance": held.purpose.nature is Nature.ADVANCE,
                "in_currency": held.purpose.in_currency,
            }
            yield _finding(Check.WRONG_SIDE, Severity.HIGH, held.key, -held.amount, red, _tipped(red), params)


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


def _tipped(red: list[Trail]) -> Cited:
    """The posting that last took the largest of these documents to the wrong side."""
    trail = max(red, key=lambda each: abs(each.balance))
    tipping, running = trail.links[0], roubles(0)
    for link in trail.links:
        if running * trail.balance <= 0 < (running + link.change) * trail.balance:
            tipping = link
        running += link.change
    amount = (tipping.document.amount if tipping.document else None) or abs(tipping.change)
    return Cited(
        document=tipping.document, day=tipping.day, amount=amount, account=trail.account, contract=trail.contract
    )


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
    return Finding(
        check=check,
        severity=severity,
        organization=key.organization,
        dimension=Dimension.COUNTERPARTY,
        subject=key.counterparty,
        role=purpose_of(key.account).role,
        contracts=[key.contract],
        accounts=sorted({each.account for each in documents}),
        amount=roubles(kopecks),
        since=culprit.day,
        documents=list(documents),
        culprit=culprit,
        params=params,
        cause=("contract", *deal_key(key)),
    )
