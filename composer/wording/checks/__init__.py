"""Each check in words: its title, why it flagged something, the fix, and when it is no mistake after all."""

from composer.wording.checks import (
    accruals,
    cash,
    closing,
    duplicates,
    entries,
    old_debts,
    settlements,
    stock,
    tax_ids,
    unusual,
    vat,
)
from composer.wording.checks.phrases import CheckWords
from normalizer.contracts import Check

WORDS: dict[Check, CheckWords] = {
    **settlements.WORDS,
    **cash.WORDS,
    **duplicates.WORDS,
    **unusual.WORDS,
    **old_debts.WORDS,
    **stock.WORDS,
    **vat.WORDS,
    **closing.WORDS,
    **entries.WORDS,
    **accruals.WORDS,
    **tax_ids.WORDS,
}


def title(check: Check) -> str:
    """In the nominative, with no capital: «незачтённые авансы покупателей»."""
    return WORDS[check].title
