"""A document's records as the rows of its card."""

from collections import Counter
from collections.abc import Collection, Iterable
from decimal import Decimal

from executors.contracts.documents import Entry, LineRow, PostingRow, SideRow
from executors.documents.naming import Naming
from executors.store.records import Kind, Line, Posting, Side
from executors.store.schema import ENTITY_SUBCONTO
from executors.values import roubles, rounded, units


def line_row(line: Line, naming: Naming, asked: Collection[int]) -> LineRow:
    item = naming.entities.get((Kind.ITEM, line.item))
    quantity = units(line.quantity) if line.quantity else None

    def price(kopecks: int) -> Decimal | None:
        return rounded(roubles(kopecks) / quantity) if quantity else None

    return LineRow(
        name=naming.name(Kind.ITEM, line.item) or line.text or "",
        text=line.text,
        unit=item.unit if item else None,
        quantity=quantity,
        price=price(line.net),
        gross_price=price(line.net + line.vat),
        net=roubles(line.net),
        vat=roubles(line.vat),
        vat_rate=line.vat_rate,
        asked=item is not None and item.id in asked,
    )


def posting_row(posting: Posting, naming: Naming) -> PostingRow:
    return PostingRow(
        day=posting.at.date(),
        debit=_side_row(posting.debit, naming),
        credit=_side_row(posting.credit, naming),
        amount=roubles(posting.amount),
        text=posting.text,
    )


def entries(postings: Iterable[Posting]) -> list[Entry]:
    sums: Counter[tuple[str, str]] = Counter()
    for each in postings:
        sums[each.debit.account if each.debit else "", each.credit.account if each.credit else ""] += each.amount
    return [Entry(debit=debit, credit=credit, amount=roubles(amount)) for (debit, credit), amount in sums.items()]


def _side_row(side: Side | None, naming: Naming) -> SideRow:
    if side is None:
        return SideRow()
    return SideRow(
        account=side.account,
        analytics=[name for kind in ENTITY_SUBCONTO if (name := naming.name(kind, getattr(side, kind)))],
        settlement=naming.documents.get(side.settlement),
        quantity=units(side.quantity) if side.quantity else None,
    )
