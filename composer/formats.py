"""Numbers, dates and lists as Russian writes them, and as table cells carry them."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from babel import Locale
from babel.numbers import NumberPattern, parse_pattern

from executors.contracts import DocumentRef

RU = Locale("ru")
NBSP = "\u00a0"
_TWO_PLACES, _UP_TO_THREE = parse_pattern("#,##0.00"), parse_pattern("#,##0.###")


def money(value: Decimal) -> str:
    return f"{_digits(value, _TWO_PLACES)}{NBSP}₽"


def percent(value: Decimal) -> str:
    return f"{_digits(value, _TWO_PLACES)}{NBSP}%"


def number(value: Decimal | int) -> str:
    return _digits(value, _UP_TO_THREE)


def _digits(value: Decimal | int, pattern: NumberPattern) -> str:
    return str(pattern.apply(value or 0, RU)).replace("-", "−")


def plural(count: int, one: str, few: str, many: str) -> str:
    """The form that goes with a number: 1 документ, 2 документа, 5 документов."""
    return {"one": one, "few": few}.get(RU.plural_form(count), many)


def counted(count: int, one: str, few: str, many: str) -> str:
    return f"{number(count)}{NBSP}{plural(count, one, few, many)}"


def day_count(count: int) -> str:
    return counted(count, "день", "дня", "дней")


def document_count(count: int) -> str:
    return counted(count, "документ", "документа", "документов")


def day(value: date) -> str:
    return f"{value.day:02}.{value.month:02}.{value.year:04}"


def days(first: date, last: date) -> str:
    if first == last:
        return day(first)
    return f"{day(first)[:5] if first.year == last.year else day(first)}–{day(last)}"


def listed(parts: Iterable[str], conjunction: str = "и") -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    """An abbreviation keeps its capitals."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def spaced(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def sentence(text: str) -> str:
    """With a capital, and one full stop even after an abbreviation."""
    return capitalized(text) if text.endswith((".", "?", "!")) else capitalized(text) + "."


def name(text: str) -> str:
    """A name from the books inside a sentence. It is never declined."""
    plain = " ".join(text.split()) or "(название не выгружено)"
    if plain.count('"') == 2:
        return plain.replace('"', "«", 1).replace('"', "»")
    return plain


def quoted(text: str) -> str:
    shown = name(text)
    return shown if "«" in shown else f"«{shown}»"


def document(ref: DocumentRef) -> str:
    if ref.day is None:
        return "документ, который 1С не публикует"
    return f"{ref.title or 'Документ'} {ref.number} от {day(ref.day)}".replace("  ", " ")


def cell(value: Decimal | date | int | str | None) -> str | None:
    if isinstance(value, Decimal):
        return f"{value if value else abs(value):f}"
    return None if value is None else str(value)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
