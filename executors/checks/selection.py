"""A query's filters, applied to checks and their findings."""

from executors.checks.holdings import purpose_of
from executors.contracts.findings import Finding
from executors.store.accounts import within
from normalizer.contracts import Dimension, Query


def allows(query: Query, dimension: Dimension, *values: int | str | None) -> bool:
    """Whether a thing that has these values passes every filter on the dimension."""
    return all(
        any(value in (*each.ids, *each.codes) for value in values) != each.exclude
        for each in query.filters_on(dimension)
    )


def allows_accounts(query: Query, *accounts: str) -> bool:
    return allows(query, Dimension.PARTY_ROLE, *(purpose_of(code).role for code in accounts)) and all(
        any(within(code, *each.codes) for code in accounts) != each.exclude
        for each in query.filters_on(Dimension.ACCOUNT)
    )


def keeps(query: Query, finding: Finding) -> bool:
    counterparty = finding.subject if finding.dimension is Dimension.COUNTERPARTY else None
    return (
        allows(query, Dimension.COUNTERPARTY, counterparty)
        and any(allows(query, Dimension.CONTRACT, contract) for contract in finding.contracts or [None])
        and any(allows_accounts(query, code) for code in finding.accounts)
    )
