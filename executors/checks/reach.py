"""What each check can say something about. A filter runs only those checks, so a reply never claims more."""

from executors.contracts.findings import Role
from executors.contracts.reviews import Step
from normalizer.contracts import Check, Dimension
from normalizer.contracts.checks import AREAS, NUMBER


def _numbered(*numbers: int) -> frozenset[Check]:
    return frozenset(check for check in Check if NUMBER[check] in numbers)


AREA_OF = {check: area for area, checks in AREAS.items() for check in checks}
BUSINESS_RISKS = _numbered(6, 7, 8, 9)  # debts that are merely late or old
STOPS_THE_CLOSE = _numbered(14, 20, 21, 23, 29, 30, 34)
OF_EVENTS = _numbered(*range(12, 18), 20, 23, 24, 25, 33, 34, 35, 40, 41, 42)  # they look at days, not at one balance
UNTIL_CORRECTED = _numbered(12, 13, 24, 25, 34)  # of those, the ones whose mistakes go on standing

_OF_PARTIES = _numbered(*range(1, 14), 16, *range(23, 30), 31, 34, 39, 40, 41, 42)
CONCERNS = {
    Dimension.COUNTERPARTY: _OF_PARTIES,
    Dimension.PARTY_FORM: _OF_PARTIES,
    Dimension.CONTRACT: _numbered(*range(1, 11), 12, 13, 16, 24, 25, 34, 39, 41, 42),
    Dimension.ITEM: _numbered(20, 21, 22, 23, 25),
    Dimension.WAREHOUSE: _numbered(20, 21, 22),
    Dimension.PERSON: _numbered(19, 37),
    Dimension.BANK_ACCOUNT: _numbered(15),
    Dimension.ASSET: _numbered(36, 39),
}

_EITHER_ROLE = _numbered(3, 4, 5, 9, 10, 11, 13, 16, 25, 33, 34)
OF_ROLE = {
    Role.CUSTOMER: _EITHER_ROLE | _numbered(1, 6, 8, 23, 24, 26),
    Role.SUPPLIER: _EITHER_ROLE | _numbered(2, 7, 12, 27, 28, 41, 42),
}

_STEPS = {
    Step.CONTRACT: _numbered(3, 11),
    Step.PAYMENT: _numbered(4, 5, 6, 9, 10, 13, 16, 41, 42),
    Step.DELIVERY: _numbered(7, 8, 12, 23),
    Step.VAT_INVOICE: _numbered(24, 25, 26),
    Step.OFFSET: _numbered(1, 2),
    Step.DEDUCTION: _numbered(27, 28),
}
STEP_OF = {check: step for step, checks in _STEPS.items() for check in checks}
