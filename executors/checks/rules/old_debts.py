"""Checks of debts and advances that have stood too long."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import func, select

from executors.checks.books import Books
from executors.checks.citing import cite
from executors.checks.debts import DEBT_ACCOUNTS, OpenItem, by_deal, uncovered
from executors.checks.findings import contract_finding, rows_of
from executors.checks.holdings import Key, deal_key, purpose_of
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.checks.rules.duplicates import twin_cards
from executors.checks.rules.settlements import misplaced_payments, on_wrong_contracts, opposite_deals
from executors.contracts.chains import Nature
from executors.contracts.findings import Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.store.accounts import CUSTOMER_ADVANCES, CUSTOMER_DEBT, SUPPLIER_ADVANCES
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

_LIMITATION_YEARS = 3
_RATE_RAISED_IN = 2026  # from 20% to 22%


class Flagged(NamedTuple):
    """The open items of one contract, with what their finding says of them."""

    debts: list[OpenItem]
    severity: Severity
    params: dict[str, Any]
    twins: Sequence[int | None] = ()


@rule(
    Check.LATE_DEBT,
    CUSTOMER_DEBT,
    about=CONTRACTS,
    roles=[Role.CUSTOMER],
    step=Step.PAYMENT,
    traits=[Trait.BUSINESS_RISK],
)
def late_debt(books: Books) -> Iterator[Finding]:
    """A customer's document is unpaid after its due date. It needs payment terms.

    Exceptions: What an advance covers, on this contract, a wrong one or a twin card (11); a residue.
    Severity: medium; high when long overdue
    Fix: Reconcile, claim, and consider a reserve on 63.
    Settings: long_overdue_days, residue_roubles
    """

    def is_due(debt: OpenItem) -> bool:
        return debt.due is not None and debt.due < books.report_day

    debts = _proper(books, Role.CUSTOMER, Nature.DEBT)
    on_twins, paid_twins = _paid_to_twins(books, {each.key.counterparty for each in debts if is_due(each)})
    cover = Counter({deal.key: max(0, deal.held(Nature.ADVANCE)) for deal in books.deals}) + on_twins
    for payment in on_wrong_contracts(books):
        cover[payment.owing] += payment.kopecks
    flagged = []
    for key, own in by_deal(debts).items():
        late = list(filter(is_due, uncovered(own, cover[key])))
        if sum(each.amount for each in late) > books.limits.residue_roubles * 100:
            due = min(each.due for each in late if each.due)
            days = (books.report_day - due).days
            severity = Severity.HIGH if days > books.limits.long_overdue_days else Severity.MEDIUM
            params = {"due": due, "days": days, "on_twins": roubles(on_twins[key])}
            flagged.append(Flagged(late, severity, params, paid_twins.get(key, ())))
    if not flagged and not all(each.due for each in debts):
        raise Problem(CheckProblem.NO_PAYMENT_TERMS)
    # The unpaid part is other money than the advance that checks 1, 3 and 11 count, so it is a cause of its own.
    return _findings(books, Check.LATE_DEBT, flagged, cause="unpaid")


def _paid_to_twins(books: Books, debtors: set[int | None]) -> tuple[Counter[Key], dict[Key, list[int | None]]]:
    """By deal: what was paid for it to twin cards, by the rule of check 3, and the twins that hold any payment."""
    paid: Counter[Key] = Counter()
    holders: dict[Key, list[int | None]] = defaultdict(list)
    groups = ([row.id for row in cards] for cards in (twin_cards(books).values() if debtors else ()))
    if main_cards := {id_: ids[0] for ids in groups if debtors.intersection(ids) for id_ in ids}:
        twins = Books(books.reader, books.scope, books.options, main_cards)  # even if only one card was asked about
        pairs = opposite_deals(twins, main_cards)
        for owing, overpaid in pairs:
            if overpaid.key.counterparty != owing.key.counterparty:
                holders[owing.key].append(overpaid.key.counterparty)
        for each in misplaced_payments(twins, pairs):
            if each.paid.counterparty != each.owing.counterparty:
                paid[each.owing] += each.kopecks
    return paid, holders


@rule(
    Check.STALE_SUPPLIER_ADVANCE,
    SUPPLIER_ADVANCES,
    about=CONTRACTS,
    roles=[Role.SUPPLIER],
    step=Step.DELIVERY,
    traits=[Trait.BUSINESS_RISK],
)
def stale_supplier_advance(books: Books) -> Iterator[Finding]:
    """An old advance on 60.02 has had no receipt under its contract since.

    Exceptions: What only awaits an offset; a residue. A subscription or a deposit is named as a possibility.
    Severity: medium
    Fix: Get the УПД or act, or ask for a refund.
    Settings: supplier_advance_days, residue_roubles
    """
    return _stale(books, Check.STALE_SUPPLIER_ADVANCE, Role.SUPPLIER, books.limits.supplier_advance_days)


@rule(
    Check.STALE_CUSTOMER_ADVANCE,
    CUSTOMER_ADVANCES,
    about=CONTRACTS,
    roles=[Role.CUSTOMER],
    step=Step.DELIVERY,
    traits=[Trait.BUSINESS_RISK],
)
def stale_customer_advance(books: Books) -> Iterator[Finding]:
    """An old advance on 62.02 has had no sale under its contract since.

    Exceptions: What only awaits an offset; a residue. A long project is named as a possibility.
    Severity: medium
    Fix: Enter the missing sale, or refund.
    Settings: customer_advance_days, residue_roubles
    """
    return _stale(books, Check.STALE_CUSTOMER_ADVANCE, Role.CUSTOMER, books.limits.customer_advance_days)


def _stale(books: Books, check: Check, role: Role, limit: int) -> Iterator[Finding]:
    """An old advance with no delivery under its contract since. What a debt there awaits is only not offset."""
    deals = {deal.key: deal for deal in books.deals}
    old = {}
    for key, own in by_deal(_proper(books, role, Nature.ADVANCE)).items():
        left = uncovered(own, max(0, deals[key].held(Nature.DEBT)))
        if aged := [each for each in left if (books.report_day - each.day).days > limit]:
            old[key] = aged
    delivered = books.last_deliveries(old)
    owing = {deal.key._replace(contract=None) for deal in books.deals if deal.owed > 0}
    flagged = []
    for key, own in old.items():
        idle = [each for each in own if delivered.get(key, date.min) <= each.day]
        if sum(each.amount for each in idle) > books.limits.residue_roubles * 100:
            days = (books.report_day - idle[0].day).days
            params = {"days": days, "limit": limit, "owes_elsewhere": key._replace(contract=None) in owing}
            flagged.append(Flagged(idle, Severity.MEDIUM, params))
    return _findings(books, check, flagged)


@rule(
    Check.TIME_BARRED_DEBT,
    DEBT_ACCOUNTS,
    about=CONTRACTS,
    roles=EITHER_ROLE,
    step=Step.PAYMENT,
    traits=[Trait.BUSINESS_RISK],
)
def time_barred_debt(books: Books) -> Iterator[Finding]:
    """A balance on 60, 62 or 76 is three years past its due date or, with none, its document.

    Exceptions: An acknowledgement or a lawsuit is not in the books, so the finding asks.
    Severity: high
    Fix: Take an inventory of debts and write it off.
    """

    def is_barred(debt: OpenItem) -> bool:
        start = debt.due or debt.day
        return (start.year + _LIMITATION_YEARS, start.month, start.day) < books.report_day.timetuple()[:3]

    for sign in (1, -1):
        flagged = [
            Flagged(own, Severity.HIGH, {"due": own[0].due, "is_debit": sign > 0})
            for own in by_deal(filter(is_barred, books.debts(sign))).values()
        ]
        yield from _findings(books, Check.TIME_BARRED_DEBT, flagged, cause="unpaid" if sign > 0 else "contract")


@rule(Check.KOPECK_RESIDUE, DEBT_ACCOUNTS, about=CONTRACTS, roles=EITHER_ROLE, step=Step.PAYMENT)
def kopeck_residue(books: Books) -> Iterator[Finding]:
    """A few roubles are all that is left under a contract, and they have lain still.

    Exceptions: Currency balances; two points of VAT owed on top of a 2025 price.
    Severity: low
    Fix: Write off to 91.
    Settings: residue_roubles, residue_days
    """
    small = {
        key: own
        for key, own in by_deal([*books.debts(1), *books.debts(-1)]).items()
        if 0 < abs(_net(own)) <= books.limits.residue_roubles * 100 and not purpose_of(key.account).in_currency
    }
    if not small:
        return iter(())
    contracts = books.reader.entities_by_id(key.contract for key in small)
    documents = books.reader.documents_by_id(each.document for own in small.values() for each in own)
    moved = _last_moves(books, small)

    def is_top_up(debt: OpenItem) -> bool:
        whole = documents[debt.document].amount if debt.document in documents else None
        return bool(whole and debt.day.year == _RATE_RAISED_IN) and (abs((whole or 0) * 2 - debt.amount * 122) <= 122)

    flagged = [
        Flagged(own, Severity.LOW, {"last_move": moved[key], "is_debit": _net(own) > 0})
        for key, own in small.items()
        if (books.report_day - moved[key]).days >= books.limits.residue_days
        and not (key.contract in contracts and contracts[key.contract].currency)
        and not all(map(is_top_up, own))
    ]
    return _findings(books, Check.KOPECK_RESIDUE, flagged)


def _last_moves(books: Books, deals: dict[Key, list[OpenItem]]) -> dict[Key, date]:
    sides = books.sides({key.counterparty for key in deals}, books.debt_codes).c
    key, latest = [sides[name] for name in Key._fields], func.max(sides.day).label("day")
    rows = books.reader.rows(select(*key, latest).group_by(*key).order_by(latest))
    return {deal_key(Key._make(row[:-1])): row.day for row in rows}


def _proper(books: Books, role: Role, nature: Nature) -> list[OpenItem]:
    """Open items on the proper side of a role's debt accounts, or of its advance accounts."""
    sign = 1 if (role is Role.CUSTOMER) == (nature is Nature.DEBT) else -1
    return [each for each in books.debts(sign) if purpose_of(each.key.account)[:2] == (role, nature)]


def _net(debts: list[OpenItem]) -> int:
    return sum(each.amount * each.sign for each in debts)


def _findings(books: Books, check: Check, flagged: list[Flagged], cause: str = "contract") -> Iterator[Finding]:
    refs = document_refs(books.reader, (each.document for one in flagged for each in one.debts))
    for debts, severity, params, twins in flagged:
        key = deal_key(debts[0].key)
        documents = [
            cite(refs.get(each.document or 0), each.key.account, each.day, None, key.contract, each.amount * each.sign)
            for each in debts
        ]
        own = {"since": debts[0].day, "culprit": documents[0], "params": params, "cause": (cause, *key)}
        entities = rows_of(Dimension.COUNTERPARTY, twins)
        yield contract_finding(check, severity, key, abs(_net(debts)), documents, entities=entities, **own)
