"""The store's integers and rows as the values that results carry."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from executors.contracts import DocumentRef
from executors.store.reader import Reader


def roubles(kopecks: int | Decimal) -> Decimal:
    return Decimal(int(kopecks)).scaleb(-2)


def units(thousandths: int | Decimal) -> Decimal:
    return Decimal(int(thousandths)) / 1000


def rounded(value: Decimal) -> Decimal:
    """Money to the kopeck and percentages to two decimals, half up. Round once, at the end."""
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def names(reader: Reader, ids: Iterable[int | None]) -> dict[int, str]:
    return {id_: row.name for id_, row in reader.entities_by_id(ids).items()}


def document_refs(reader: Reader, ids: Iterable[int | None]) -> dict[int, DocumentRef]:
    return {
        id_: DocumentRef(
            id=id_,
            kind=row.kind,
            title=row.title,
            number=row.number,
            day=row.day,
            amount=None if row.amount is None else roubles(row.amount),
        )
        for id_, row in reader.documents_by_id(ids).items()
    }
