"""1C's field values. Fields differ between releases, so an absent one reads as empty."""

import re
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from executors.sources.onec.base import Row

EMPTY_REFERENCE = "00000000-0000-0000-0000-000000000000"
_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def text(row: Row, *fields: str) -> str | None:
    """The first of the fields that is filled."""
    return next((value for field in fields if (value := str(row.get(field) or "").strip())), None)


def reference(row: Row, field: str) -> str | None:
    """The key in a plain or a composite field. A composite may hold a string instead, which is no reference."""
    value = row.get(field + "_Key") or row.get(field)
    return value if isinstance(value, str) and value != EMPTY_REFERENCE and _GUID.fullmatch(value) else None


def type_of(row: Row, field: str) -> str | None:
    """The set that a composite field points into; None if 1C does not publish it."""
    namespace, _, name = (row.get(field + "_Type") or "").partition(".")
    return name if namespace == "StandardODATA" else None


def storage_order(key: str) -> str:
    """A key's 32 digits in the order in which 1C's tables and links have them."""
    groups = key.split("-")
    return "".join(groups[place] for place in (3, 4, 2, 1, 0))


def _scaled(value: Decimal | int | str | None, digits: int) -> int:
    return int(Decimal(value).scaleb(digits).to_integral_value(ROUND_HALF_UP)) if value else 0


def kopecks(value: Decimal | int | str | None) -> int:
    return _scaled(value, 2)


def thousandths(value: Decimal | int | str | None) -> int:
    return _scaled(value, 3)


def day(row: Row, field: str) -> date | None:
    found = datetime.fromisoformat(row[field]).date() if row.get(field) else None
    return None if found == date.min else found


@cache
def vat_rate(member: str | None) -> str | None:
    """«НДС20_120» as "20/120"."""
    if member == "БезНДС":
        return "none"
    found = re.fullmatch(r"НДС(\d+(?:_\d+)?)", member or "")
    return found[1].replace("_", "/") if found else None
