"""What paid a delivery or an invoice, and what a payment paid."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from sqlalchemy import func, select

from executors.chains.settlements import due_day
from executors.checks.books import Books
from executors.checks.holdings import purpose_of
from executors.checks.kinds import MONEY_IN, PAYMENTS
from executors.contracts import DocumentRef
from executors.contracts.chains import Debt, Link, Move, Nature, Trail, Use
from executors.contracts.findings import Role
from executors.problems import Problem
from executors.problems.chains import ChainProblem
from executors.store.open_items import open_items
from executors.store.records import LinkRole
from executors.values import document_refs, roubles

_CHARGES = (Move.DELIVERY, Move.OPENING)


def is_debt(trail: Trail) -> bool:
    return trail.nature is Nature.DEBT and any(link.move in _CHARGES for link in trail.links)


def debts_of(books: Books, trails: Sequence[Trail]) -> list[Debt]:
    """One for each delivery, though it may stand on several contracts or accounts."""
    documents: dict[tuple[int, Role | None], list[Trail]] = defaultdict(list)
    for each in trails:
        if each.document and each.nature is Nature.DEBT:
            documents[each.document.id, each.role].append(each)
    return [_debt(books, own) for own in documents.values() if any(map(is_debt, own))]


def _debt(books: Books, trails: list[Trail]) -> Debt:
    document, sign = trails[0].document, purpose_of(trails[0].account).sign
    assert document
    links = [link.model_copy(update={"change": link.change * sign}) for each in trails for link in each.links]
    booked = sum((each.balance * sign for each in trails), Decimal())
    left, due = booked, None
    if booked > 0:
        days = books.default_term(sign)
        item = open_items(books.reader, {each.account for each in trails}, books.day, sign, days, books.narrow).c
        still_open = select(func.sum(item.amount), func.min(item.due)).where(item.document == document.id)
        [(amount, ordinal)] = books.reader.rows(still_open)
        left, due = roubles(amount or 0), due_day(ordinal)
    return Debt(
        document=document,
        amount=sum((link.change for link in links if link.move in _CHARGES), Decimal()),
        settled_by=[link for link in links if link.move not in _CHARGES],
        booked=booked,
        left=left,
        due=due,
    )


def invoice_debt(books: Books, invoice: DocumentRef) -> Debt:
    """An invoice posts nothing: it is paid by the payment lines that name it."""
    reader = books.reader
    link, payment = reader.document_links.c, reader.documents.c
    lines = select(link.document, link.amount, payment.day, payment.kind).where(
        link.target == invoice.id, link.role == LinkRole.INVOICE, payment.id == link.document
    )
    lines = lines.where(payment.kind.in_(PAYMENTS), payment.posted, ~payment.deleted, payment.day <= books.day)
    rows = reader.rows(lines.order_by(payment.day, payment.id))
    if invoice.amount is None or any(row.amount is None for row in rows):
        raise Problem(ChainProblem.INVOICE_SUM_UNKNOWN, document=invoice)
    refs = document_refs(reader, (row.document for row in rows))
    paid = []
    for row in rows:
        move, sign = (Move.PAYMENT, -1) if row.kind in MONEY_IN else (Move.REFUND, 1)
        paid.append(
            Link(move=move, day=row.day, document=refs[row.document], change=roubles(row.amount * sign), postings=[])
        )
    left = invoice.amount + sum(each.change for each in paid)
    return Debt(document=invoice, amount=invoice.amount, settled_by=paid, booked=left, left=left)


def uses_of(payment: DocumentRef, trails: Sequence[Trail]) -> list[Use]:
    """What the payment paid at once, what it was offset against later, and what remains of it."""
    uses = []
    for trail in trails:
        is_own = trail.document == payment
        for link in trail.links:
            is_itself = link.document == payment or (is_own and link.document is None and link.move is Move.PAYMENT)
            if is_itself != is_own:
                other = link.against or link.document if is_own else trail.document
                uses.append(Use(document=other, move=link.move, account=trail.account, amount=abs(link.change)))
        if is_own and trail.balance:
            uses.append(Use(document=None, move=Move.PAYMENT, account=trail.account, amount=abs(trail.balance)))
    return uses
