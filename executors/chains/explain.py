"""Why one counterparty's settlements stand as they do."""

from datetime import date
from decimal import Decimal
from itertools import product

from sqlalchemy import Subquery, func, select

from executors.chains.breaks import find_breaks, is_about_vat
from executors.chains.settlements import flows, narrowed, on_accounts, places_of, settlement_codes, with_moves
from executors.chains.steps import deal_steps, offset_against
from executors.checks.books import Books, open_books, places
from executors.checks.citing import cited_ids, distinct, mentioned
from executors.checks.holdings import Key, purpose_of, read_holdings
from executors.checks.moves import settlement_sides
from executors.checks.registry import RULES
from executors.checks.trails import DocumentKey, read_trails
from executors.contracts import DocumentRef, Options, Raw
from executors.contracts.chains import Chain, DealStep, Move, Nature, Reason, Standing, Trail
from executors.contracts.findings import Finding, Role
from executors.contracts.reviews import Step
from executors.reports.paging import next_page, page_size
from executors.store.accounts import CUSTOMER_DEBT, SUPPLIER_DEBT
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import document_refs, names, roubles
from normalizer.contracts import Dimension, Query

_ELSEWHERE = ("58", "66", "67", "75")
_SETTLED_SHOWN = 5
_IN_STEPS = 8
_SET_OFFS_NAMED = 3


def explain_settlements(query: Query, reader: Reader, options: Options) -> Raw:
    books, notices = open_books(query, reader, options)
    [party] = query.chosen_ids(Dimension.COUNTERPARTY)
    narrow = narrowed(reader, query, books.scope.organizations)
    codes = settlement_codes(reader)
    sides = settlement_sides(reader, codes, books.day, narrow)

    standings = _standings(books, codes, narrow)
    roles = {purpose_of(row.account).role for row in reader.rows(select(sides.c.account).distinct())}
    # The checks see every contract, since a payment on the wrong one lies outside the contract asked about.
    findings, outcomes = find_breaks(books, roles, query)
    cited = cited_ids(findings)

    held = places(read_holdings(reader, codes, books.day, narrow))
    size = page_size(query, options)
    shown = dict(sorted(held.items(), key=lambda each: -abs(each[1]))[query.offset : query.offset + size])
    flagged = [place for place, balance in places_of(reader, sides, cited).items() if not balance]
    settled = list(dict.fromkeys([*flagged, *_latest_settled(reader, sides)]))[: min(_SETTLED_SHOWN, size - len(shown))]
    trails = list(read_trails(reader, sides, shown | dict.fromkeys(settled, 0)).values())
    trails.sort(key=lambda trail: (not trail.balance, trail.day or date.min))
    contracts = {each.contract for each in standings} | {each.contract for each in trails}
    role, steps = _steps(books, trails, findings)
    headers = reader.documents_by_id(each.document.id for each in trails if each.document)

    summary = Chain(
        counterparty=party,
        standings=standings,
        open_count=len(held),
        off_page=roubles(sum(held.values()) - sum(shown.values())),
        flows=flows(reader, sides, sides.c.account.in_(reader.chart.codes(*CUSTOMER_DEBT, *SUPPLIER_DEBT))),
        set_offs=_set_offs(reader, sides) if len(roles) > 1 else [],
        vat={id_: roubles(row.vat) for id_, row in headers.items() if row.vat},
        role=role,
        steps=steps,
        elsewhere=_elsewhere(books, narrow),
        findings=findings,
        outcomes=outcomes,
        reasons=_beside(_reasons(reader, standings), findings),
        names=names(reader, [party, *contracts, *mentioned(findings)]),
    )
    leading = sorted(trails, key=lambda trail: not _is_cited(trail, cited))
    documents = [ref for trail in leading for ref in (trail.document, *(link.document for link in trail.links))]
    return Raw(
        summary=summary,
        items=list(trails),
        scope=on_accounts(books.scope),
        nothing_found=not trails and not summary.elsewhere,
        notices=notices,
        evidence=distinct(documents)[: options.page_rows],
        offers=next_page(query, len(shown), len(held)),
    )


def _is_cited(trail: Trail, cited: set[int]) -> bool:
    return any(ref.id in cited for ref in (trail.document, *(link.document for link in trail.links)) if ref)


def _beside(reasons: list[Reason], findings: list[Finding]) -> list[Reason]:
    """A break in VAT or in delivery leaves room for a plain reason of the balance. Any other is itself the reason."""
    steps = {RULES[each.check].step for each in findings if not is_about_vat(each)}
    if steps - {Step.DELIVERY}:
        return []
    return [each for each in reasons if not steps or each not in (Reason.UNPAID, Reason.UNDELIVERED)]


def _steps(books: Books, trails: list[Trail], findings: list[Finding]) -> tuple[Role | None, list[DealStep]]:
    """The deal in which the first break lies. With no break, the open documents, or else the latest settled one."""
    cited, known = cited_ids(findings[:1]), [each for each in trails if each.role]
    own = [each for each in known if _is_cited(each, cited)] or [each for each in known if each.balance] or known[-1:]
    own = [each for each in own if each.role is own[0].role][:_IN_STEPS]
    if not own:
        return None, []
    reader = books.reader
    sides = settlement_sides(reader, settlement_codes(reader), books.day, books.narrow)
    return own[0].role, deal_steps(books, own, offset_against(reader, sides, own), findings[:1])


def _set_offs(reader: Reader, sides: Subquery) -> list[DocumentRef]:
    side = with_moves(reader, sides).c
    posted = select(side.document).where(side.move == Move.SET_OFF.value, side.document.is_not(None))
    latest = posted.group_by(side.document).order_by(func.max(side.day).desc(), side.document).limit(_SET_OFFS_NAMED)
    ids = [row.document for row in reader.rows(latest)]
    refs = document_refs(reader, ids)
    return [refs[id_] for id_ in ids]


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


def _latest_settled(reader: Reader, sides: Subquery) -> list[DocumentKey]:
    """Advances are left out: each is seen in the delivery that offset it."""
    key = [sides.c[name] for name in (*Key._fields, "settlement")]
    is_advance = sides.c.account.in_(
        [code for code in reader.chart.accounts if purpose_of(code).nature is Nature.ADVANCE]
    )
    closed = select(*key).group_by(*key).having(func.sum(sides.c.change) == 0)
    latest = closed.order_by(func.max(sides.c.day).desc(), *key).limit(_SETTLED_SHOWN)
    rows = reader.rows(latest.where(~is_advance)) or reader.rows(latest)
    return [(Key(row.organization, row.counterparty, row.contract, row.account), row.settlement) for row in rows]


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
