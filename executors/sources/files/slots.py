"""Which subconto each of an account's three unlabelled slots holds.

The order differs between bases but not within one, so it is settled once for each account, from all its values:
by their shape, by meeting the same names on accounts that are already settled, and lastly by the standard order.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations

from executors.sources.chart import standard_account
from executors.sources.files import captions
from executors.sources.files.journal import Entry
from executors.store.accounts import SALES, within

Layout = tuple[str | None, ...]
"""For each slot, the field of `records.Side` that it fills; None for what the store does not keep, such as batches."""

_SHAPES: dict[str, Callable[[str], object]] = {
    "settlement": captions.document_caption,
    "vat_rate": captions.vat_rate,
    "tax_payment": captions.tax_payment,
}
_HINTS: dict[str, Callable[[str], object]] = {
    "bank_account": captions.bank_account_number,
    "counterparty": captions.party_form,
    "contract": re.compile(r"(?i)договор|контракт|^№|\bот \d\d\.\d\d\.").search,
    "warehouse": re.compile(r"(?i)\bсклад\b|\bмагазин\b|^основной$").search,
    "item_group": re.compile(r"(?i)номенклатурная группа").search,
    "article": re.compile(r"(?i)расходы|доходы|затраты|курсовые|проценты").search,
    "cash_item": re.compile(r"(?i)оплата|выплата|поступлени|платежи").search,
}
_STEP_ASIDE = 0.05  # what moving a subconto by one slot costs, against evidence that runs from 0 to 1


def find_layouts(entries: Iterable[Entry]) -> dict[str, Layout]:
    values: dict[str, list[set[str]]] = defaultdict(lambda: [set(), set(), set()])
    for account, slots in {(leg.account, leg.slots) for entry in entries for leg in (entry.debit, entry.credit) if leg}:
        for seen, value in zip(values[account], slots, strict=True):
            if value:
                seen.add(value)
    known: dict[str, set[str]] = defaultdict(set)
    layouts = {}
    for account in sorted(values, key=_doubt):
        layouts[account] = _best_layout(standard_account(account).subconto, values[account], known)
        for field, seen in zip(layouts[account], values[account], strict=True):
            if field:
                known[field] |= seen
    return layouts


def _doubt(account: str) -> tuple[int, bool, str]:
    """Accounts with one free-text subconto go first. Then 90.02 has told 90.01's group, and so its item."""
    free = [field for field in standard_account(account).subconto if field not in _SHAPES]
    return len(free), not within(account, *SALES), account


def _best_layout(fields: Sequence[str], slots: Sequence[set[str]], known: Mapping[str, set[str]]) -> Layout:
    scores = {
        (index, field): _fit(field, values, known.get(field, set())) - _STEP_ASIDE * abs(index - place)
        for index, values in enumerate(slots)
        for place, field in enumerate(fields)
    }
    return max(
        permutations([*fields, *[None] * len(slots)], len(slots)),
        key=lambda layout: sum(scores[index, field] for index, field in enumerate(layout) if field),
    )


def _fit(field: str, values: set[str], known: set[str]) -> float:
    """Negative where the slot cannot hold the field."""
    if not values:
        return -1
    if field in _SHAPES:
        return 3 if _share(_SHAPES[field], values) >= 0.5 else -1
    # A contract may be named after a document, but nothing else is.
    if field != "contract" and _share(captions.document_caption, values) >= 0.5:
        return -1
    met = len(values & known) / min(len(values), len(known)) if known else 0
    return 1 + met + (_share(_HINTS[field], values) / 2 if field in _HINTS else 0)


def _share(test: Callable[[str], object], values: set[str]) -> float:
    return sum(bool(test(value)) for value in values) / len(values)
