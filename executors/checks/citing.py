"""Citing the documents that show a finding."""

from datetime import date

from executors.contracts import DocumentRef
from executors.contracts.findings import Cited
from executors.values import roubles


def cite(
    ref: DocumentRef | None,
    account: str,
    day: date | None = None,
    posted: int | None = None,
    contract: int | None = None,
    balance: int | None = None,
) -> Cited:
    """Sums are kopecks. What was `posted` stands for the sum of a document that has none, as in a journal."""
    own = ref.amount if ref else None
    return Cited(
        document=ref,
        day=day or (ref.day if ref else None),
        amount=own or (None if posted is None else roubles(posted)),
        account=account,
        contract=contract,
        balance=None if balance is None else roubles(balance),
    )
