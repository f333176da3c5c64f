"""The rates of VAT."""

from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, and_, case

from executors.store.trade import Loose

MAIN_RATES = {18: date.min, 20: date(2019, 1, 1), 22: date(2026, 1, 1)}
"""Each with the first day of shipments that bear it."""

REDUCED_RATES = (10, 7, 5)


def main_rate(day: date) -> int:
    return max(rate for rate, start in MAIN_RATES.items() if start <= day)


def main_rate_on(day: ColumnElement[Any]) -> ColumnElement[int]:
    return case(*((day >= start, rate) for rate, start in reversed(MAIN_RATES.items())))


def percent(rate: ColumnElement[Any]) -> ColumnElement[int]:
    """0 for «без НДС», and NULL for a rate that is empty or a fraction such as 20/120."""
    return case({**{str(each): each for each in (*reversed(MAIN_RATES), *REDUCED_RATES, 0)}, "none": 0}, value=rate)


def vat_inside(gross: Any, rate: Any) -> Any:
    """Of a positive sum, to the kopeck. It takes integers and columns alike."""
    return (gross * rate * 2 + 100 + rate) // ((100 + rate) * 2)


def net_of(line: Any) -> ColumnElement[int]:
    """A trade line's net sum. Where the VAT of a sale could not be tied to the item, its rate tells it."""
    rate = percent(line.vat_rate)
    is_loose = and_(line.is_sale, line.loose.op("&")(int(Loose.VAT_FROM_ITEM)) != 0, line.vat == 0, rate > 0)
    gross: ColumnElement[int] = line.gross
    return gross - case((is_loose, vat_inside(gross, rate)), else_=line.vat)
