"""One document's deal: whether it is paid, and each step from the contract to the VAT deduction."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from sqlalchemy import Row, Subquery, func, or_, select

from executors.chains.breaks import find_breaks
from executors.chains.payments import debts_of, invoice_debt, is_debt, uses_of
from executors.chains.settlements import latest_books, on_accounts, settlement_codes
from executors.chains.steps import deal_steps, offset_against, trails_of
from executors.checks.books import Books
from executors.checks.citing import cited_ids, distinct, mentioned
from executors.checks.kinds import PAYMENTS, VAT_INVOICES
from executors.checks.moves import settlement_sides
from executors.contracts import DocumentRef, Options, Raw
from executors.contracts.chains import DealChain, DealDocument, DealStep, Debt, State, Subject, Trail
from executors.contracts.findings import Finding, Role
from executors.contracts.reviews import Step
from executors.problems import Problem
from executors.problems.chains import ChainProblem
from executors.store.reader import Reader
from executors.store.records import DocumentKind, LinkRole
from executors.values import document_refs, names
from normalizer.contracts import Dimension, Filter, Instant, Query, What

_ROLES = {
    DocumentKind.SALE: Role.CUSTOMER,
    DocumentKind.INVOICE: Role.CUSTOMER,
    DocumentKind.AGENT_REPORT: Role.CUSTOMER,
    DocumentKind.PURCHASE: Role.SUPPLIER,
}
_CITED_SHOWN = 5


def follow_deal(id_: int, query: Query, reader: Reader, options: Options) -> Raw:
    header, document = reader.documents_by_id([id_])[id_], document_refs(reader, [id_])[id_]
    itself = Filter(dimension=Dimension.DOCUMENT, ids=(id_,))
    card = Query(what=What.DOCUMENT, when=query.when, filters=(itself,))
    party, owner = _parties(reader, header)
    if party is None or owner is None:
        raise Problem(ChainProblem.NOT_A_DEAL, document=document, offers=[card])
    filters = (
        Filter(dimension=Dimension.COUNTERPARTY, ids=(party,)),
        Filter(dimension=Dimension.ORGANIZATION, ids=(owner,)),
    )
    about = Query(what=What.CHAIN, filters=filters)
    books, notices = latest_books(about, reader, options, [owner])
    sides = _sides(books)
    own = trails_of(reader, sides, _settlements(reader, sides, header))
    own.sort(key=lambda each: each.role is not _ROLES.get(header.kind))  # an agent's report makes two debts
    subject = _subject(header, own)
    if subject is None:
        raise Problem(ChainProblem.NOT_A_DEAL, document=document, offers=[card])

    role = next((each.role for each in own if each.role), _ROLES.get(header.kind))
    own_ids = {each.document.id for each in own if each.document}
    findings, outcomes = find_breaks(books, [role] if own else [], about)
    findings = [each for each in findings if cited_ids([each]) & {id_, *own_ids}]
    around = _around(reader, sides, own, findings)
    invoice = invoice_debt(books, document) if subject is Subject.INVOICE else None
    steps = deal_steps(books, own, around, findings)
    if not own or invoice:
        _begin_with(steps, header, document, invoice)
    if subject is Subject.NOT_POSTED:
        steps = [each for each in steps if each.stage is Step.CONTRACT or each.state is State.BROKEN]
    debts = debts_of(books, [each for each in own if subject is not Subject.DELIVERY or each.document == document])
    for step in steps:
        if (step.stage, step.state) == (Step.PAYMENT, State.MISSING) and subject is Subject.DELIVERY:
            step.state = State.MISSING if any(each.left > 0 for each in debts) else State.CONFIRMED
    summary = DealChain(
        document=document,
        subject=subject,
        is_deleted=header.deleted,
        counterparty=party,
        role=role,
        day=books.day,
        invoice=invoice,
        debts=debts,
        uses=uses_of(document, own) if subject is Subject.PAYMENT else [],
        steps=steps,
        findings=findings,
        outcomes=outcomes,
        names=names(reader, [party, *steps[0].contracts, *mentioned(findings)]),
    )
    refs = [document, *(ref for step in steps for ref in (*step.documents, *(link.document for link in step.links)))]
    documents = distinct(refs)[: options.page_rows]
    return Raw(
        summary=summary,
        items=[DealDocument(document=ref) for ref in documents],
        scope=on_accounts(books.scope, sorted({each.account for each in (*own, *around)})),
        notices=notices,
        evidence=documents,
        offers=[card, about.but(when=Instant(day=books.day), filters=filters[:1])],
    )


def _parties(reader: Reader, header: Row[Any]) -> tuple[int | None, int | None]:
    """The counterparty and the organisation. A manual entry has its counterparty only in its postings."""
    if header.counterparty and header.organization:
        return header.counterparty, header.organization
    posting = reader.document_postings.c
    party = func.coalesce(posting.dt_counterparty, posting.kt_counterparty)
    found = reader.rows(
        select(party, posting.organization).where(posting.document == header.id, party.is_not(None)).distinct()
    )
    return (found[0][0], found[0][1]) if len(found) == 1 else (None, None)


def _sides(books: Books) -> Subquery:
    """Where the books name no settlement document, each document stands for itself."""
    sides = settlement_sides(books.reader, settlement_codes(books.reader), books.day, books.narrow)
    settlement = func.coalesce(sides.c.settlement, sides.c.document).label("settlement")
    return select(*(column for column in sides.c if column.name != "settlement"), settlement).subquery()


def _settlements(reader: Reader, sides: Subquery, header: Row[Any]) -> set[int]:
    """The document itself if anything is posted to it, with those that it pays; or else those that it is linked to."""
    id_, side, link = header.id, sides.c, reader.document_links.c
    is_own = reader.rows(select(side.settlement).where(side.settlement == id_).limit(1))
    if is_own and header.kind not in PAYMENTS:
        return {id_}
    sources = {id_}
    if header.kind == DocumentKind.INVOICE:
        naming = select(link.document).where(link.target == id_, link.role == LinkRole.INVOICE)
        return {row.document for row in reader.rows(naming)}
    if header.kind in VAT_INVOICES:
        sources = {row.target for row in reader.rows(select(link.target).where(link.document == id_))}
    posted = select(side.settlement).where(or_(side.document.in_(sources), side.settlement.in_(sources)))
    return {row.settlement for row in reader.rows(posted.distinct()) if row.settlement}


def _subject(header: Row[Any], own: Sequence[Trail]) -> Subject | None:
    if header.kind == DocumentKind.INVOICE:
        return Subject.INVOICE
    if not own:
        return Subject.NOT_POSTED if not header.posted and header.kind in (*_ROLES, *PAYMENTS) else None
    if not any(each.role for each in own):
        return None
    if header.kind in PAYMENTS:
        return Subject.PAYMENT
    itself = [each for each in own if each.document and each.document.id == header.id]
    return Subject.DELIVERY if any(is_debt(each) for each in itself) else Subject.OTHER


def _around(reader: Reader, sides: Subquery, own: list[Trail], findings: list[Finding]) -> list[Trail]:
    """The advances or deliveries that were offset against these documents, or that a check says should be."""
    offset = offset_against(reader, sides, own)
    seen = {each.document.id for each in (*own, *offset) if each.document}
    natures = {each.nature for each in own}
    cited = [each for each in trails_of(reader, sides, cited_ids(findings) - seen) if each.nature not in natures]
    return offset + cited[:_CITED_SHOWN]


def _begin_with(steps: list[DealStep], header: Row[Any], document: DocumentRef, invoice: Debt | None) -> None:
    """An invoice and an unposted document leave no postings, so their own step comes from the header."""
    by_stage = {step.stage: step for step in steps}
    contract, payment, delivery = (by_stage[stage] for stage in (Step.CONTRACT, Step.PAYMENT, Step.DELIVERY))
    if not contract.contracts:
        contract.contracts, contract.state = [header.contract], State.CONFIRMED if header.contract else State.MISSING
    if invoice:
        by_stage[Step.INVOICE].documents, by_stage[Step.INVOICE].state = [document], State.CONFIRMED
    elif not header.deleted:
        unposted = payment if header.kind in PAYMENTS else delivery
        unposted.documents, unposted.state = [document], State.BROKEN
    for step in (payment, delivery):
        moved = sum((abs(link.change) for link in step.links), Decimal())
        if step.state is not State.BROKEN and (not step.links or (invoice and moved < invoice.amount)):
            step.state = State.MISSING
