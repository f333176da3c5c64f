"""The check of counterparties' ИНН."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, func, select

from executors.checks.books import Books
from executors.checks.debts import DEBT_ACCOUNTS
from executors.checks.rule import EITHER_ROLE, Trait, rule
from executors.contracts.findings import Finding, Severity
from executors.scope import require
from executors.store.records import Detail, Kind, PartyForm
from executors.values import roubles
from normalizer.contracts import Check, Dimension

_WEIGHTS = (3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8)
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


@rule(Check.BAD_TAX_ID, DEBT_ACCOUNTS, about=[Dimension.COUNTERPARTY], roles=EITHER_ROLE, traits=[Trait.OF_EVENTS])
def bad_tax_id(books: Books) -> Iterator[Finding]:
    """A counterparty with postings on 60, 62 or 76 has no ИНН, or one of the wrong length or check digits.

    Exceptions: A private person with none. A company with a contract in currency or no Cyrillic in its name is taken
    for foreign. The copy holds no country, so other foreign companies are flagged, and broad reviews leave this out.
    Severity: medium
    Fix: Correct the card from the contract or the state register.
    """
    require(books.reader, books.scope, Detail.TAX_IDS)
    faulty = _faulty_cards(books)
    sides = books.sides(faulty, books.debt_codes).c
    key = (sides.counterparty, sides.account, sides.organization)
    days = (func.min(sides.day).label("since"), func.max(sides.day).label("latest"))
    settled = defaultdict(list)
    for row in books.reader.rows(select(*key, *days).group_by(*key).order_by(*key)):
        settled[row.counterparty].append(row)
    for party, rows in settled.items():
        if any(row.latest >= books.first_day for row in rows):
            first = min(rows, key=lambda row: row.since)
            yield Finding(
                check=Check.BAD_TAX_ID,
                severity=Severity.MEDIUM,
                organization=first.organization,
                dimension=Dimension.COUNTERPARTY,
                subject=party,
                accounts=sorted({row.account for row in rows}),
                amount=roubles(0),
                since=first.since,
                params={"inn": faulty[party]},
                cause=("tax_id", party),
            )


def _faulty_cards(books: Books) -> dict[int, str]:
    """What each has in place of a good ИНН."""
    card = books.reader.entities.c
    in_currency = select(card.owner).where(card.kind == Kind.CONTRACT, card.currency.is_not(None))
    foreign = {row.owner for row in books.reader.rows(in_currency)}
    cards = books.reader.rows(select(card.id, card.name, card.form, card.inn).where(card.kind == Kind.COUNTERPARTY))
    return {row.id: (row.inn or "").strip() for row in cards if _is_faulty(row, row.id in foreign)}


def _is_faulty(card: Row[Any], pays_in_currency: bool) -> bool:
    if card.form != PartyForm.SOLE_TRADER and (pays_in_currency or not _CYRILLIC.search(card.name)):
        return False
    inn = (card.inn or "").strip()
    if not inn.strip("0"):  # zeros are a placeholder
        return card.form in (PartyForm.COMPANY, PartyForm.SOLE_TRADER)
    return not is_valid(inn)


def is_valid(inn: str) -> bool:
    """A company's has ten digits, the last a check digit. A person's has twelve, with two."""
    if not re.fullmatch("[0-9]{10}|[0-9]{12}", inn):
        return False
    digits = [int(each) for each in inn]
    return all(
        sum(digit * weight for digit, weight in zip(digits[:at], _WEIGHTS[-at:], strict=True)) % 11 % 10 == digits[at]
        for at in ((9,) if len(inn) == 10 else (10, 11))
    )
