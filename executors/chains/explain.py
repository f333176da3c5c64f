"""Why one counterparty's settlements stand as they do."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, Subquery, func, or_, select

from executors.checks.books import Books, open_books, places
from executors.checks.holdings import Key, purpose_of, read_holdings
from executors.checks.moves import TELLING, move_of, settlement_sides
from executors.checks.registry import RULES
from executors.checks.review import examine, mentioned
from executors.checks.trails import Place, read_trails
from executors.contracts import Options, Raw
from executors.contracts.chains import Chain, Flow, Move, Nature, Reason, Standing
from executors.contracts.findings import Role
from executors.store.accounts import CUSTOMER_DEBT, SUPPLIER_DEBT, within
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import names, roubles
from normalizer.contracts import Check, Dimension, Query

_CHECKS = (
    Check.CUSTOMER_ADVANCE_NOT_OFFSET,
    Check.SUPPLIER_ADVANCE_NOT_OFFSET,
    Check.WRONG_CONTRACT,
    Check.OPPOSITE_DOCUMENTS,
    Check.WRONG_SIDE,
)
_ACCOUNTS = ("60", "62", "76")
_NOBODYS_DEBT = ("62.Р", "62.ОТ", "76.АВ", "76.ВА", "76.ОТ", "76.НА", "76.Н")  # retail transit and technical VAT
_ELSEWHERE = ("58", "66", "67", "75")
_SETTLED_SHOWN = 5


def explain_settlements(query: Query, reader: Reader, options: Options) -> Raw:
    books, notices = open_books(query, reader, options)
    [party] = query.chosen_ids(Dimension.COUNTERPARTY)
    narrow = _narrow(books, query)
    codes = reader.chart.codes(*_ACCOUNTS, without=_NOBODYS_DEBT)
    sides = settlement_sides(reader, codes, books.day, narrow)

    standings = _standings(books, codes, narrow)
    held = places(read_holdings(reader, codes, books.day, narrow))
    shown = dict(sorted(held.items(), key=lambda each: -abs(each[1]))[: options.page_rows])
    settled = _latest_settled(reader, sides, min(_SETTLED_SHOWN, options.page_rows - len(shown)))
    trails = list(read_trails(reader, sides, shown | dict.fromkeys(settled, 0)).values())
    trails.sort(key=lambda trail: (not trail.balance, trail.day or date.min))
    checks = [check for check in _CHECKS if any(within(each.account, *RULES[check].accounts) for each in trails)]
    # The checks see every contract, since a payment on the wrong one lies outside the contract asked about.
    findings, outcomes = examine(books, checks, query)
    contracts = {each.contract for each in standings} | {each.contract for each in trails}

    summary = Chain(
        counterparty=party,
        standings=standings,
        open_count=len(held),
        off_page=roubles(sum(held.values()) - sum(shown.values())),
        flows=_flows(reader, sides),
        elsewhere=_elsewhere(books, narrow),
        findings=findings,
        outcomes=outcomes,
        reasons=[] if findings else _reasons(reader, standings),
        names=names(reader, [party, *contracts, *mentioned(findings)]),
    )
    documents = [ref for trail in trails for ref in (trail.document, *(link.document for link in trail.links))]
    return Raw(
        summary=summary,
        items=list(trails),
        scope=books.scope.model_copy(update={"accounts": list(_ACCOUNTS)}),
        nothing_found=not trails and not summary.elsewhere,
        notices=notices,
        evidence=list({ref.id: ref for ref in documents if ref}.values())[: options.page_rows],
    )


def _narrow(books: Books, query: Query) -> Narrow:
    def narrow(column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
        contract = column("contract")
        return books.narrow(column) + [
            or_(contract.not_in(each.ids), contract.is_(None)) if each.exclude else contract.in_(each.ids)
            for each in query.filters_on(Dimension.CONTRACT)
        ]

    return narrow


def _standings(books: Books, codes: list[str], narrow: Narrow) -> list[Standing]:
    balances = books.reader.balances(codes, books.day, ("contract",), narrow)
    return [
        Standing(
            organization=row.organization,
            contract=row.contract,
            account=row.account,
            role=purpose_of(row.account).role,
            nature=purpose_of(row.account).nature,
            balance=roubles(row.amount),
        )
        for row in books.reader.rows(select(balances).where(balances.c.amount != 0).order_by(*balances.c))
    ]


def _latest_settled(reader: Reader, sides: Subquery, count: int) -> list[Place]:
    """Advances are left out: each is seen in the delivery that offset it."""
    key = [sides.c[name] for name in (*Key._fields, "settlement")]
    is_advance = sides.c.account.in_(
        [code for code in reader.chart.accounts if purpose_of(code).nature is Nature.ADVANCE]
    )
    closed = select(*key).group_by(*key).having(func.sum(sides.c.change) == 0)
    latest = closed.order_by(func.max(sides.c.day).desc(), *key).limit(count)
    rows = reader.rows(latest.where(~is_advance)) or reader.rows(latest)
    return [(Key(row.organization, row.counterparty, row.contract, row.account), row.settlement) for row in rows]


def _flows(reader: Reader, sides: Subquery) -> list[Flow]:
    key = [sides.c[name] for name in TELLING]
    on_debts = sides.c.account.in_(reader.chart.codes(*CUSTOMER_DEBT, *SUPPLIER_DEBT))
    sums: dict[tuple[Role | None, Move], int] = defaultdict(int)
    for row in reader.rows(select(*key, func.sum(sides.c.change).label("change")).where(on_debts).group_by(*key)):
        sums[purpose_of(row.account).role, move_of(row)] += int(row.change)
    return [
        Flow(role=role, move=move, change=roubles(sums[role, move]))
        for role, move in product(Role, Move)
        if sums[role, move]
    ]


def _elsewhere(books: Books, narrow: Narrow) -> dict[str, Decimal]:
    balances = books.reader.balances(books.reader.chart.codes(*_ELSEWHERE), books.day, (), narrow)
    account = balances.c.account
    sums = select(account, func.sum(balances.c.amount).label("amount")).group_by(account).order_by(account)
    return {row.account: roubles(row.amount) for row in books.reader.rows(sums) if row.amount}


def _reasons(reader: Reader, standings: list[Standing]) -> list[Reason]:
    debts, advances = ([each for each in standings if each.nature is one] for one in (Nature.DEBT, Nature.ADVANCE))
    currencies = {id_: row.currency for id_, row in reader.entities_by_id(each.contract for each in standings).items()}

    def currency(standing: Standing) -> tuple[str, str | None]:
        return purpose_of(standing.account).pair, currencies.get(standing.contract or 0)

    found = set()
    for debt, advance in product(debts, advances):
        if debt.role is not advance.role:
            continue
        if debt.organization != advance.organization:
            found.add(Reason.SEPARATE_ORGANIZATIONS)
        elif currency(debt) != currency(advance):
            found.add(Reason.SEPARATE_CURRENCIES)
        elif debt.contract != advance.contract:
            found.add(Reason.SEPARATE_CONTRACTS)
    if any(one.organization == other.organization and one.role is not other.role for one in debts for other in debts):
        found.add(Reason.MUTUAL_DEBTS)
    if not found:
        found = {reason for reason, own in ((Reason.UNPAID, debts), (Reason.UNDELIVERED, advances)) if own}
    if any(each.nature is Nature.OTHER for each in standings):
        found.add(Reason.OTHER_ACCOUNT)
    return [reason for reason in Reason if reason in found]
