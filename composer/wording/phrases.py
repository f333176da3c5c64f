"""Phrases that several topics share."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from composer import formats
from composer.formats import money


def signed(amount: Decimal) -> str:
    return f"{'+' * (amount > 0)}{money(amount)}"


def on_its_side(balance: Decimal) -> str:
    """«1 200,00 ₽ по кредиту», of a balance that is debit less credit."""
    return f"{money(abs(balance))} по {'дебету' if balance > 0 else 'кредиту'}" if balance else money(balance)


def in_favour(balance: Decimal, zero: str = "нулевое") -> str:
    """«1 200,00 ₽ в нашу пользу», of a balance that is debit less credit."""
    return f"{money(abs(balance))} в {'нашу пользу' if balance > 0 else 'пользу контрагента'}" if balance else zero


def moment(at: datetime) -> str:
    return f"{formats.day(at)} в {at:%H:%M}"


def first_of(parts: Sequence[str], most: int, total: int | None = None) -> str:
    """The first few, and how many more there are. Give the `total` if `parts` are not all."""
    shown = parts[:most]
    more = (len(parts) if total is None else total) - len(shown)
    return "; ".join(shown) + (f" и ещё {formats.number(more)}" if more > 0 else "")


def first_or_table(parts: Sequence[str], most: int) -> str:
    return "; ".join(parts[:most]) + "; остальное — в таблице" * (len(parts) > most)
