"""Settlement documents laid out as the steps of a deal, each with what confirms it."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from sqlalchemy import Subquery, select

from executors.chains.settlements import places_of
from executors.checks.books import Books
from executors.checks.citing import distinct
from executors.checks.holdings import purpose_of
from executors.checks.kinds import PAYMENTS, VAT_INVOICES
from executors.checks.moves import settlement_sides
from executors.checks.registry import RULES
from executors.checks.trails import read_trails
from executors.contracts import DocumentRef
from executors.contracts.chains import DealStep, Link, Move, Nature, State, Trail
from executors.contracts.findings import Finding
from executors.contracts.reviews import Step
from executors.scope import knows
from executors.store.accounts import INPUT_VAT, within
from executors.store.reader import Reader
from executors.store.records import Detail, DocumentKind, LinkRole
from executors.values import document_refs

_VAT_ACCOUNTS = (*INPUT_VAT, "76.АВ", "76.ВА")
_VAT_DUE = "68.02"


def deal_steps(
    books: Books, own: Sequence[Trail], around: Sequence[Trail], findings: Sequence[Finding]
) -> list[DealStep]:
    """`around` are the documents on the other side of offsets. What remains of them belongs to other deals."""
    trails = [*own, *around]
    links: dict[Step, list[Link]] = {stage: [] for stage in Step}
    for trail in trails:
        for link in trail.links:
            if stage := _stage_of(link, trail, own):
                links[stage].append(_with_its_document(link, trail))
    debts, advances = (_held(own, nature) for nature in (Nature.DEBT, Nature.ADVANCE))
    is_unpaid = debts > _held(trails, Nature.ADVANCE)
    is_undelivered = advances > _held(trails, Nature.DEBT)
    contracts = list(dict.fromkeys(trail.contract for trail in trails))
    invoices = distinct(ref for trail in trails for ref in trail.invoices)
    knows_invoices = knows(books.reader, books.scope, Detail.INVOICES)
    offset = State.MISSING if advances > 0 else State.CONFIRMED if links[Step.OFFSET] else State.NOT_NEEDED

    def posted(stage: Step, state: State) -> DealStep:
        return DealStep(stage=stage, state=state, links=sorted(links[stage], key=lambda link: link.day))

    vat_invoice = _vat_invoices(books, trails)
    steps = [
        DealStep(
            stage=Step.CONTRACT, state=State.MISSING if None in contracts else State.CONFIRMED, contracts=contracts
        ),
        DealStep(
            stage=Step.INVOICE,
            state=State.CONFIRMED if invoices else State.NOT_NEEDED if knows_invoices else State.UNKNOWN,
            documents=invoices,
        ),
        posted(Step.PAYMENT, _state(is_unpaid, links[Step.PAYMENT])),
        posted(Step.DELIVERY, _state(is_undelivered, links[Step.DELIVERY])),
        vat_invoice,
        posted(Step.OFFSET, offset),
        _deduction(books, trails, vat_invoice.documents),
    ]
    objecting = dict.fromkeys(each.check for finding in findings for each in finding.with_related())
    for step in steps:
        step.checks = [check for check in objecting if RULES[check].step is step.stage]
        step.state = State.BROKEN if step.checks else step.state
    return steps


def trails_of(reader: Reader, sides: Subquery, documents: Collection[int]) -> list[Trail]:
    return list(read_trails(reader, sides, places_of(reader, sides, documents)).values()) if documents else []


def offset_against(reader: Reader, sides: Subquery, own: Sequence[Trail]) -> list[Trail]:
    """The advances that these deliveries took, and the deliveries that took these advances."""
    others = {
        link.against.id for each in own for link in each.links if link.move is Move.ADVANCE_OFFSET and link.against
    }
    return trails_of(reader, sides, others - {each.document.id for each in own if each.document})


def _state(is_awaited: bool, links: list[Link]) -> State:
    return State.MISSING if is_awaited else State.CONFIRMED if links else State.NOT_NEEDED


def _held(trails: Iterable[Trail], nature: Nature) -> Decimal:
    """On the proper side of the accounts."""
    return sum((each.balance * purpose_of(each.account).sign for each in trails if each.nature is nature), Decimal())


def _stage_of(link: Link, trail: Trail, own: Sequence[Trail]) -> Step | None:
    """An offset is posted to two documents, and is taken from the delivery's."""
    if link.move is Move.ADVANCE_OFFSET:
        is_ours = trail in own or any(link.against == each.document for each in own)
        return Step.OFFSET if trail.nature is Nature.DEBT and is_ours else None
    if trail.nature is Nature.ADVANCE:
        return Step.PAYMENT
    return (
        Step.DELIVERY if link.move in (Move.DELIVERY, Move.OPENING, Move.REVERSAL, Move.REVALUATION) else Step.PAYMENT
    )


def _with_its_document(link: Link, trail: Trail) -> Link:
    """A journal does not say what posted, but a delivery and an advance are their own settlement documents."""
    own_move = Move.PAYMENT if trail.document and trail.document.kind in PAYMENTS else Move.DELIVERY
    is_own = link.document is None and link.day == trail.day and link.move is own_move
    return link.model_copy(update={"document": trail.document}) if is_own else link


def _vat_invoices(books: Books, trails: Sequence[Trail]) -> DealStep:
    reader = books.reader
    if not knows(reader, books.scope, Detail.VAT_INVOICES):
        return DealStep(stage=Step.VAT_INVOICE, state=State.UNKNOWN)
    bases = reader.documents_by_id(each.document.id for each in trails if each.document)
    link, document = reader.document_links.c, reader.documents.c
    issued = select(link.target, link.document).where(link.role == LinkRole.BASIS, link.target.in_(list(bases)))
    issued = issued.where(document.id == link.document, document.kind.in_(VAT_INVOICES), ~document.deleted)
    rows = reader.rows(issued.where(document.posted, document.day <= books.day).order_by(document.day, document.id))
    refs = document_refs(reader, (row.document for row in rows))
    taxed = {id_ for id_, row in bases.items() if row.vat and row.kind in (DocumentKind.SALE, DocumentKind.PURCHASE)}
    is_awaited = bool(taxed - {row.target for row in rows})
    state = State.MISSING if is_awaited else State.CONFIRMED if rows else State.NOT_NEEDED
    if state is State.NOT_NEEDED and not all(row.vat == 0 for row in bases.values()):
        state = State.UNKNOWN  # an advance or an opening debt: whether it bears VAT is not seen
    found = dict.fromkeys(row.document for row in rows)
    return DealStep(stage=Step.VAT_INVOICE, state=state, documents=[refs[id_] for id_ in found])


def _deduction(books: Books, trails: Sequence[Trail], vat_invoices: list[DocumentRef]) -> DealStep:
    """VAT is kept by the delivery, the advance payment, or the VAT invoice of either."""
    reader = books.reader
    sides = settlement_sides(reader, reader.chart.codes(*_VAT_ACCOUNTS), books.day, books.narrow)
    ids = [ref.id for ref in (*(each.document for each in trails), *vat_invoices) if ref]
    held = trails_of(reader, sides, ids)
    links = [link for each in held for link in each.links if any(_VAT_DUE in pair for pair in link.postings)]
    was_billed = any(within(pair[0], *INPUT_VAT) for each in trails for link in each.links for pair in link.postings)
    is_deducted = any(debit == _VAT_DUE for link in links for debit, _ in link.postings)
    if any(each.balance > 0 and within(each.account, *INPUT_VAT) for each in held) or (links and not is_deducted):
        state = State.MISSING
    else:
        state = State.CONFIRMED if links else State.UNKNOWN if was_billed else State.NOT_NEEDED
    return DealStep(stage=Step.DEDUCTION, state=state, links=sorted(links, key=lambda link: link.day))
