"""The arithmetic of document lines, and sums as a payment's purpose states them."""

from collections.abc import Iterable

from executors.store.records import Document, Line

UNIT = 1000  # quantities are thousandths
NO_VAT = "none"


def share(amount: int, numerator: int, denominator: int) -> int:
    """Rounded half up."""
    return (2 * amount * numerator + denominator) // (2 * denominator)


def line(item: str | None, quantity: int, with_vat: int, rate: int | None, text: str | None = None) -> Line:
    vat = share(with_vat, rate, 100 + rate) if rate else 0
    return Line(item, quantity, with_vat - vat, vat, NO_VAT if rate is None else str(rate), text)


def plus_vat(net: int, rate: int | None) -> int:
    return share(net, 100 + (rate or 0), 100)


def gross(lines: Iterable[Line]) -> int:
    return sum(each.net + each.vat for each in lines)


def reference(document: Document) -> str:
    """A document as the other side cites it: a supplier's by the supplier's own number."""
    number = document.incoming_number or document.number.rpartition("-")[2].lstrip("0")
    return f"№ {number} от {document.incoming_day or document.at:%d.%m.%Y}"


def vat_note(paid: int, lines: tuple[Line, ...]) -> str:
    vat = share(sum(each.vat for each in lines), paid, gross(lines))
    return f"В т. ч. НДС {vat // 100}-{vat % 100:02}" if vat else "Без НДС"
