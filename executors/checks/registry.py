"""Every check, in the order in which replies list them.

To add one: a member of `Check`, a function from `Books` to findings with its line here, its entry in
`composer.wording.checks`, and a test named `test_<check>_fires`. A check that cannot run raises a `Problem`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from executors.checks import old_debts, settlements
from executors.checks.books import Books
from executors.checks.debts import DEBT_ACCOUNTS
from executors.checks.holdings import CUSTOMER_ACCOUNTS, SUPPLIER_ACCOUNTS
from executors.contracts.findings import Finding
from executors.store.accounts import CUSTOMER_ADVANCES, CUSTOMER_DEBT, SUPPLIER_ADVANCES
from normalizer.contracts import Check


@dataclass(frozen=True)
class Rule:
    find: Callable[[Books], Iterable[Finding]]
    accounts: tuple[str, ...]  # what it looks at, so that a reply never claims more


_SETTLEMENTS = (*SUPPLIER_ACCOUNTS, *CUSTOMER_ACCOUNTS)

RULES: dict[Check, Rule] = {
    Check.CUSTOMER_ADVANCE_NOT_OFFSET: Rule(settlements.customer_advance_not_offset, CUSTOMER_ACCOUNTS),
    Check.SUPPLIER_ADVANCE_NOT_OFFSET: Rule(settlements.supplier_advance_not_offset, SUPPLIER_ACCOUNTS),
    Check.WRONG_CONTRACT: Rule(settlements.wrong_contract, _SETTLEMENTS),
    Check.OPPOSITE_DOCUMENTS: Rule(settlements.opposite_documents, _SETTLEMENTS),
    Check.WRONG_SIDE: Rule(settlements.wrong_side, _SETTLEMENTS),
    Check.LATE_DEBT: Rule(old_debts.late_debt, CUSTOMER_DEBT),
    Check.STALE_SUPPLIER_ADVANCE: Rule(old_debts.stale_supplier_advance, SUPPLIER_ADVANCES),
    Check.STALE_CUSTOMER_ADVANCE: Rule(old_debts.stale_customer_advance, CUSTOMER_ADVANCES),
    Check.TIME_BARRED_DEBT: Rule(old_debts.time_barred_debt, DEBT_ACCOUNTS),
    Check.KOPECK_RESIDUE: Rule(old_debts.kopeck_residue, DEBT_ACCOUNTS),
}
