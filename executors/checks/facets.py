"""A finding's values in each dimension, for filters and groupings."""

from collections.abc import Iterable

from executors.checks.registry import RULES
from executors.contracts.findings import Finding, Role
from executors.contracts.reviews import SEVERAL
from executors.store.accounts import within
from executors.store.reader import Reader
from normalizer.contracts import NAMED, Dimension
from normalizer.contracts.checks import CHECKS

D = Dimension
Value = int | str | None

ROLE_ACCOUNTS = {Role.CUSTOMER: ("62", "76.АВ"), Role.SUPPLIER: ("60", "76.ВА", "19")}
_ROLE_DOCUMENTS = {
    Role.CUSTOMER: ("sale", "retail_sale", "agent_report", "sale_return", "sale_correction"),
    Role.SUPPLIER: ("purchase", "purchase_return", "purchase_correction"),
}


class Facets:
    def __init__(self, reader: Reader, findings: Iterable[Finding]) -> None:
        parties = (id_ for each in findings for id_ in _entries(each, D.COUNTERPARTY))
        self._forms = {id_: row.form for id_, row in reader.entities_by_id(parties).items()}

    def values(self, finding: Finding, dimension: Dimension) -> list[Value]:
        """The main one first. A finding that lacks the dimension has the one value None."""
        found: Iterable[Value]
        match dimension:
            case D.ORGANIZATION:
                found = [finding.organization]
            case D.CHECK:
                found = [finding.check]
            case D.AREA:
                found = [CHECKS[finding.check].area]
            case D.STEP:
                found = [RULES[finding.check].step]
            case D.SEVERITY:
                found = [finding.severity]
            case D.ACCOUNT:
                found = finding.accounts
            case D.PARTY_ROLE:
                found = _roles(finding)
            case D.PARTY_FORM:
                found = [self._forms.get(id_) for id_ in _entries(finding, D.COUNTERPARTY)]
            case D.CONTRACT:
                found = [*finding.contracts, *_entries(finding, dimension)]
            case _:
                found = _entries(finding, dimension)
        return list(found) or [None]

    def key(self, finding: Finding, dimension: Dimension) -> Value:
        """The one group of a merged finding, so that its money is counted once."""
        every = (value for each in finding.with_related() for value in self.values(each, dimension))
        values = list(dict.fromkeys(value for value in every if value is not None))
        is_shared = len(values) > 1 and dimension in NAMED and dimension is not finding.dimension
        return SEVERAL if is_shared else next(iter(values), None)


def _entries(finding: Finding, dimension: Dimension) -> list[int]:
    return [row.id for row in finding.concerns() if row.dimension is dimension]


def _roles(finding: Finding) -> list[Role]:
    """Told by the finding, else by its check, its accounts or its documents."""
    possible = list(RULES[finding.check].roles)
    if finding.role or len(possible) < len(Role):
        return [finding.role] if finding.role else possible
    kinds = {one.document.kind for one in (finding.culprit, *finding.documents) if one and one.document}
    by_account = [role for role in Role if any(within(code, *ROLE_ACCOUNTS[role]) for code in finding.accounts)]
    return by_account or [role for role in Role if kinds.intersection(_ROLE_DOCUMENTS[role])]
