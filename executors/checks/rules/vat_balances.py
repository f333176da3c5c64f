"""Checks of the VAT that waits on accounts: 76.АВ, 19 and 76.ВА."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import case, func, select

from executors.checks.books import Books
from executors.checks.kinds import VAT_INVOICES
from executors.checks.periods import closed_by, quarter_ended_by
from executors.checks.rule import rule
from executors.checks.rules.vat_documents import invoice_day
from executors.checks.vat_rates import MAIN_RATES, REDUCED_RATES, main_rate, percent, vat_inside
from executors.contracts import DocumentRef
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.figures.frame import Frame
from executors.figures.limits import without_vat
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.scope import knows, require
from executors.store.accounts import CUSTOMER_ADVANCES, INPUT_VAT, SUPPLIER_ADVANCES, within
from executors.store.coverage import ONE_DAY
from executors.store.records import Detail, DocumentKind, LinkRole
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

VAT_ON_RECEIVED, VAT_ON_ISSUED = "76.АВ", "76.ВА"
_RECEIVED = (VAT_ON_RECEIVED, *CUSTOMER_ADVANCES)
_ISSUED = (VAT_ON_ISSUED, *SUPPLIER_ADVANCES)
_EXPORT_ADVANCES = "62.22"
_DEFERRED_BY_LAW = ("19.06", "19.07")  # excise, and the VAT of goods exported at 0%
_DEDUCTION_YEARS = 3  # the Tax Code, article 172


class AccountDocument(NamedTuple):
    account: str
    document: int | None


Party = tuple[int, int | None]  # the organisation and the counterparty
Held = dict[AccountDocument, int]  # debit less credit
Refs = Mapping[int | None, DocumentRef]


@rule(
    Check.ADVANCE_VAT, (VAT_ON_RECEIVED,), about=[Dimension.COUNTERPARTY], roles=[Role.CUSTOMER], step=Step.VAT_INVOICE
)
def advance_vat(books: Books) -> Iterator[Finding]:
    """At the last closed quarter's end, 76.АВ differs from the VAT in a customer's open advances.

    Exceptions: A quarter that is still open; a 2025 advance at its own rate.
    Severity: high
    Fix: Register the advance invoices and form the purchase book.
    Settings: vat_tolerance_kopecks
    """
    # It waits for the quarter's close, whose routines may register the invoices and deduct their VAT.
    quarters = _closed_quarters(books, books.scope.organizations)
    if not quarters:
        raise Problem(CheckProblem.NO_CLOSED_QUARTER)
    for organization, end in quarters.items():
        # One that has gone over to the simplified regime charges none, whatever it did in earlier years.
        if without_vat(Frame(books.reader, books.options, (organization,), end.replace(month=1, day=1), end, end)):
            continue
        parties = _held(books, _RECEIVED, end, [organization])
        refs = _refs(books, parties)
        for party, held in parties.items():
            advances, charged = _split(held, VAT_ON_RECEIVED, -1)
            due = {place: _vat_due(books, place, sum_, charged, refs, end) for place, sum_ in advances.items()}
            if _agree(books, due, charged) or (not charged and _buys_exempt(books, party)):
                continue
            due |= _at_mixed_rates(books, advances)
            if _agree(books, due, charged):
                continue
            vat, expected = sum(charged.values()), max(sum(due.values()), 0)
            # VAT that was deducted a quarter late is nothing to mend.
            if vat > expected and not _now(books, party):
                continue
            odd = {place: held[place] for place in held if _is_odd(books, place.document, due, charged)}
            odd = {place: sum_ for place, sum_ in odd.items() if place in advances} or odd or held
            params = {"advances": roubles(sum(advances.values())), "vat": roubles(vat), "due": roubles(expected)}
            found = _finding(Check.ADVANCE_VAT, party, vat - expected, odd, refs, **params, quarter_end=end)
            yield found.model_copy(update={"accounts": [VAT_ON_RECEIVED]})


def _vat_due(
    books: Books, place: AccountDocument, advance: int, charged: Mapping[int | None, int], refs: Refs, day: date
) -> int:
    """At the main rate of the advance's own day, unless what was charged fits another rate that it may have."""
    ref = refs.get(place.document)
    main = main_rate(ref.day if ref and ref.day else day)
    rates = [main, *REDUCED_RATES]
    if ref is None or ref.kind == DocumentKind.OPENING:
        rates += [rate for rate in MAIN_RATES if rate < main]
    if within(place.account, _EXPORT_ADVANCES):
        rates.append(0)
    held, tolerance = charged.get(place.document, 0), books.limits.vat_tolerance_kopecks
    fitting = (vat for rate in rates if abs((vat := vat_inside(advance, rate)) - held) <= tolerance)
    return int(next(fitting, vat_inside(advance, main)))


def _agree(books: Books, due: Held, charged: Mapping[int | None, int]) -> bool:
    return abs(max(sum(due.values()), 0) - sum(charged.values())) <= books.limits.vat_tolerance_kopecks


def _is_odd(books: Books, document: int | None, due: Held, charged: Mapping[int | None, int]) -> bool:
    own = {place: vat for place, vat in due.items() if place.document == document}
    return not _agree(books, own, {document: charged.get(document, 0)})


def _buys_exempt(books: Books, party: Party) -> bool:
    """Every sale to this customer was at 0% or without VAT."""
    line = books.reader.trade_lines.c
    highest = select(func.max(func.coalesce(percent(line.vat_rate), 1))).where(
        line.counterparty == party[1], line.organization == party[0], line.is_sale, line.gross > 0
    )
    return bool(books.reader.scalar(highest) == 0)


def _at_mixed_rates(books: Books, advances: Held) -> Held:
    """The VAT in advances whose invoices have several rates, in the invoice's own proportion."""
    reader = books.reader
    link, line, invoice = reader.document_links.c, reader.document_lines.c, reader.documents.c
    mixed = (
        select(link.target, func.sum(line.vat).label("vat"), func.sum(line.net + line.vat).label("gross"))
        .where(link.target.in_({place.document or 0 for place in advances}), link.role == LinkRole.BASIS)
        .where(invoice.id == link.document, line.document == link.document, invoice.posted)
        .group_by(link.target)
        .having(func.count(line.vat_rate.distinct()) > 1, func.sum(line.net) > 0)
    )
    shares = {row.target: (int(row.vat), int(row.gross)) for row in reader.rows(mixed)}
    return {
        place: advance * share[0] // share[1]
        for place, advance in advances.items()
        if (share := shares.get(place.document))
    }


def _now(books: Books, party: Party) -> Held:
    return _held(books, [VAT_ON_RECEIVED], books.day, party[:1], party[1]).get(party, {})


@rule(Check.UNDEDUCTED_VAT, INPUT_VAT, about=[Dimension.COUNTERPARTY], roles=[Role.SUPPLIER], step=Step.DEDUCTION)
def undeducted_vat(books: Books) -> Iterator[Finding]:
    """Account 19 is in credit, or has outlived its quarter with no invoice. In a journal it must outlive the next one
    too.

    Exceptions: A deduction put off while the invoice is held.
    Severity: medium
    Fix: Get the invoice and deduct, or write the VAT off.
    """
    organizations = books.scope.organizations
    has_invoices = knows(books.reader, books.scope, Detail.VAT_INVOICES)
    end = quarter_ended_by(min(books.day, books.scope.data_to - ONE_DAY))
    if not has_invoices:
        end = quarter_ended_by(quarter_ended_by(books.day) - ONE_DAY)
    parties, earlier = (_held(books, INPUT_VAT, day, organizations) for day in (books.day, end))
    refs = _refs(books, parties)
    invoiced = _invoiced(books, {place.document for held in earlier.values() for place in held}.intersection(refs))
    lapsed = date(books.day.year - _DEDUCTION_YEARS, books.day.month, 1)
    flagged: dict[tuple[Party, str], Held] = defaultdict(dict)
    for party, held in parties.items():
        for place, vat in held.items():
            ref = refs.get(place.document)
            if vat < 0:
                flagged[party, "credit"][place] = vat
            elif within(place.account, *_DEFERRED_BY_LAW) or earlier.get(party, {}).get(place, 0) <= 0:
                continue
            elif ref and ref.day and ref.day < lapsed:
                flagged[party, "lapsed"][place] = vat
            elif place.document not in invoiced:
                flagged[party, "no_invoice" if has_invoices else "stuck"][place] = vat
    if parties and not flagged:
        require(books.reader, books.scope, Detail.VAT_INVOICES)
    for (party, state), held in flagged.items():
        found = _finding(Check.UNDEDUCTED_VAT, party, sum(held.values()), held, refs, state=state, quarter_end=end)
        role = Role.CUSTOMER if found.accounts == ["19.09"] else Role.SUPPLIER
        yield found.model_copy(update={"severity": Severity.MEDIUM, "role": role, "cause": (*found.cause, state)})


def _invoiced(books: Books, ids: Collection[int | None]) -> set[int]:
    document = books.reader.documents.c
    day = case((document.kind.in_(VAT_INVOICES), document.day), else_=invoice_day(books, document.id))
    return {row.id for row in books.reader.rows(select(document.id).where(document.id.in_(ids), day.is_not(None)))}


@rule(
    Check.UNRESTORED_VAT, (VAT_ON_ISSUED,), about=[Dimension.COUNTERPARTY], roles=[Role.SUPPLIER], step=Step.DEDUCTION
)
def unrestored_vat(books: Books) -> Iterator[Finding]:
    """76.ВА exceeds the VAT in the advances still open with that supplier.

    Exceptions: An advance whose VAT was never deducted.
    Severity: high; low until the quarter is closed
    Fix: Restore it through the sales book.
    Settings: vat_tolerance_kopecks
    """
    # Until the quarter is closed, the sales book may yet restore it.
    organizations = books.scope.organizations
    if not books.reader.chart.codes(VAT_ON_ISSUED):
        return
    parties = _held(books, _ISSUED, books.day, organizations)
    parties = {party: held for party, held in parties.items() if _split(held, VAT_ON_ISSUED, 1)[1]}
    refs = _refs(books, parties)
    quarters = _closed_quarters(books, {organization for organization, _ in parties})
    then = {id_: _held(books, _ISSUED, end, [id_]) for id_, end in quarters.items()}

    def sums(held: Held, refs: Refs) -> tuple[int, int, int]:
        advances, deducted = _split(held, VAT_ON_ISSUED, 1)
        due = sum(_vat_due(books, place, advance, {}, refs, books.day) for place, advance in advances.items())
        return sum(advances.values()), -sum(deducted.values()), max(due, 0)

    for party, held in parties.items():
        advances, vat, due = sums(held, refs)
        if vat - due <= books.limits.vat_tolerance_kopecks:
            continue
        closed = {party: then.get(party[0], {}).get(party, {})}
        _, closed_vat, closed_due = sums(closed[party], _refs(books, closed))
        is_overdue = closed_vat - closed_due > books.limits.vat_tolerance_kopecks
        deducted = {place: sum_ for place, sum_ in held.items() if place.account == VAT_ON_ISSUED}
        params = {"advances": roubles(advances), "vat": roubles(vat), "due": roubles(due), "is_overdue": is_overdue}
        found = _finding(Check.UNRESTORED_VAT, party, vat - due, deducted, refs, **params)
        severity = Severity.HIGH if is_overdue else Severity.LOW
        yield found.model_copy(update={"severity": severity, "role": Role.SUPPLIER})


def _closed_quarters(books: Books, organizations: Collection[int]) -> dict[int, date]:
    ends = {id_: quarter_ended_by(closed) for id_ in organizations if (closed := closed_by(books, id_))}
    return {id_: end for id_, end in ends.items() if end >= books.start_of(id_) - ONE_DAY}


def _held(
    books: Books, accounts: Collection[str], day: date, organizations: Collection[int], counterparty: int | None = None
) -> dict[Party, Held]:
    def narrow(column: Any) -> list[Any]:
        chosen = [column("counterparty") == counterparty] if counterparty else []
        return [*books.narrow(column), column("organization").in_(organizations), *chosen]

    balances = books.reader.balances(books.reader.chart.codes(*accounts), day, ("counterparty", "settlement"), narrow)
    parties: dict[Party, Held] = defaultdict(dict)
    for row in books.reader.rows(select(balances).where(balances.c.amount != 0).order_by(*balances.c)):
        parties[row.organization, row.counterparty][AccountDocument(row.account, row.settlement)] = int(row.amount)
    return parties


def _split(held: Held, vat_account: str, sign: int) -> tuple[Held, dict[int | None, int]]:
    """The advances, positive on their proper side, and the balances of their VAT by document."""
    advances = {place: sum_ * sign for place, sum_ in held.items() if place.account != vat_account}
    return advances, {place.document: sum_ for place, sum_ in held.items() if place.account == vat_account}


def _refs(books: Books, parties: Mapping[Party, Held]) -> Refs:
    return dict(document_refs(books.reader, (place.document for held in parties.values() for place in held)).items())


def _finding(check: Check, party: Party, amount: int, held: Held, refs: Refs, **params: Any) -> Finding:
    cited = [
        Cited(
            document=(ref := refs.get(place.document)),
            day=ref and ref.day,
            amount=ref and ref.amount,
            account=place.account,
            balance=roubles(balance),
        )
        for place, balance in held.items()
    ]
    cited.sort(key=lambda each: each.day or date.max)
    return Finding(
        check=check,
        severity=Severity.HIGH,
        organization=party[0],
        dimension=Dimension.COUNTERPARTY,
        subject=party[1],
        role=Role.CUSTOMER,
        accounts=sorted({place.account for place in held}),
        amount=roubles(abs(amount)),
        since=cited[0].day,
        documents=cited,
        culprit=cited[0],
        params=params,
        cause=(check.value, *party),
    )
