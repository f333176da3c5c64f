"""Building the findings on an account or a contract."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from executors.checks.citing import Postings
from executors.checks.holdings import Key, purpose_of
from executors.contracts.findings import Cited, Finding, Severity
from executors.values import roubles
from normalizer.contracts import Check, Dimension, Row


def rows_of(dimension: Dimension, ids: Iterable[int | None]) -> list[Row]:
    return [Row(dimension=dimension, id=id_) for id_ in dict.fromkeys(ids) if id_ is not None]


def account_finding(
    check: Check,
    severity: Severity,
    organization: int,
    accounts: Sequence[str],
    kopecks: int,
    since: date | None,
    params: dict[str, Any],
    **fields: Any,
) -> Finding:
    """About the first of these accounts, unless `fields` give another subject. `params["fault"]` says which fault."""
    fields = {"dimension": Dimension.ACCOUNT, "subject": accounts[0], "documents": []} | fields
    own = (check, params.get("fault"), organization, fields["subject"], *accounts, *fields.get("contracts", ()))
    return Finding(
        check=check,
        severity=severity,
        organization=organization,
        accounts=list(accounts),
        amount=roubles(kopecks),
        since=since,
        params=params,
        **{"cause": own, "culprit": next(iter(fields["documents"]), None)} | fields,
    )


def repeated_finding(
    check: Check, severity: Severity, organization: int, accounts: list[str], found: Postings, fault: str
) -> Finding:
    """All the occurrences of one fault."""
    params = {"fault": fault, "entries": found.entries}
    return account_finding(
        check, severity, organization, accounts, abs(found.total), found.first_day, params, documents=found.cited
    )


def contract_finding(
    check: Check, severity: Severity, key: Key, kopecks: int, documents: Sequence[Cited], **rest: Any
) -> Finding:
    return Finding(
        check=check,
        severity=severity,
        organization=key.organization,
        dimension=Dimension.COUNTERPARTY,
        subject=key.counterparty,
        role=purpose_of(key.account).role,
        contracts=[key.contract],
        accounts=sorted({each.account for each in documents}),
        amount=roubles(kopecks),
        documents=list(documents),
        **rest,
    )
