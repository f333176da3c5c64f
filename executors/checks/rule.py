"""What a check is: one function from the books to findings, and what it can say something about."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto

from executors.checks.books import Books
from executors.contracts.findings import Finding, Role
from executors.contracts.reviews import Step
from normalizer.contracts import Check, Dimension

Find = Callable[[Books], Iterable[Finding]]

CONTRACTS = (Dimension.COUNTERPARTY, Dimension.CONTRACT)
EITHER_ROLE = tuple(Role)
_ENTRIES = (*CONTRACTS, Dimension.ITEM, Dimension.WAREHOUSE, Dimension.PERSON, Dimension.BANK_ACCOUNT, Dimension.ASSET)


class Trait(Enum):
    OF_EVENTS = auto()  # it looks at days, not at one balance
    UNTIL_CORRECTED = auto()  # its events go on standing as mistakes, so a broad review looks before its period too
    STOPS_THE_CLOSE = auto()
    BUSINESS_RISK = auto()  # debts that are merely late or old, which a broad review only totals
    NEEDS_QUANTITIES = auto()


@dataclass(frozen=True)
class Rule:
    """A filter runs only the checks whose accounts, dimensions and roles it touches, so a reply never claims more."""

    check: Check
    find: Find
    accounts: tuple[str, ...]
    about: Collection[Dimension]  # the catalogs whose entries its findings name
    roles: Collection[Role]
    step: Step | None  # where it breaks a deal's chain
    traits: Collection[Trait]

    def is_blind_to(self, dimension: Dimension) -> bool:
        entry = Dimension.COUNTERPARTY if dimension is Dimension.PARTY_FORM else dimension
        return entry in _ENTRIES and entry not in self.about


def rule(
    check: Check,
    accounts: tuple[str, ...],
    about: Collection[Dimension] = (),
    roles: Collection[Role] = (),
    step: Step | None = None,
    traits: Collection[Trait] = (),
) -> Callable[[Find], Rule]:
    """The function raises a `Problem` if it cannot run. Its docstring is the check's entry in docs/reference.md."""
    return lambda find: Rule(check, find, accounts, about, roles, step, traits)
