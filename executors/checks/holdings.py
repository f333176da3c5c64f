"""Settlement accounts, and what each contract holds on them document by document."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from sqlalchemy import select

from executors.contracts.chains import Nature
from executors.contracts.findings import Role
from executors.store.accounts import CUSTOMER_ADVANCES, CUSTOMER_DEBT, SUPPLIER_ADVANCES, SUPPLIER_DEBT, within
from executors.store.reader import Reader
from executors.store.sides import Narrow

CUSTOMER_ACCOUNTS = (*CUSTOMER_DEBT, *CUSTOMER_ADVANCES)
SUPPLIER_ACCOUNTS = (*SUPPLIER_DEBT, *SUPPLIER_ADVANCES)
SETTLEMENT_ACCOUNTS = (*SUPPLIER_ACCOUNTS, *CUSTOMER_ACCOUNTS)


class Purpose(NamedTuple):
    role: Role | None
    nature: Nature
    sign: int  # 1 where the proper balance is a debit, -1 where it is a credit
    pair: str  # the debt account that it belongs with: 62.01 for 62.02, 60.21 for 60.22

    @property
    def in_currency(self) -> bool:
        return self.role is not None and not self.pair.endswith(".01")


@cache
def purpose_of(account: str) -> Purpose:
    for role, sign, debts, advances in (
        (Role.CUSTOMER, 1, CUSTOMER_DEBT, CUSTOMER_ADVANCES),
        (Role.SUPPLIER, -1, SUPPLIER_DEBT, SUPPLIER_ADVANCES),
    ):
        for debt, advance in zip(debts, advances, strict=True):
            if within(account, debt):
                return Purpose(role, Nature.DEBT, sign, debt)
            if within(account, advance):
                return Purpose(role, Nature.ADVANCE, -sign, debt)
    return Purpose(None, Nature.OTHER, 1, account)


class Key(NamedTuple):
    organization: int
    counterparty: int | None
    contract: int | None
    account: str


@dataclass(frozen=True)
class Holding:
    """One account under one contract. Sums are kopecks, positive on the account's proper side."""

    key: Key
    documents: dict[int | None, int]  # the open ones; None is what was posted without a document

    @property
    def purpose(self) -> Purpose:
        return purpose_of(self.key.account)

    @property
    def amount(self) -> int:
        return sum(self.documents.values())


@dataclass(frozen=True)
class Deal:
    """A contract's debt account together with its advance account."""

    key: Key  # with the debt account
    holdings: list[Holding]

    def of(self, nature: Nature) -> list[Holding]:
        return [each for each in self.holdings if each.purpose.nature is nature]

    def held(self, nature: Nature) -> int:
        return sum(each.amount for each in self.of(nature))

    @property
    def owed(self) -> int:
        """The debt less the advance."""
        return self.held(Nature.DEBT) - self.held(Nature.ADVANCE)

    @property
    def is_tangled(self) -> bool:
        """It holds both a debt and an advance, or a document on the wrong side."""
        return len(self.holdings) > 1 or any(held < 0 for each in self.holdings for held in each.documents.values())


def read_holdings(reader: Reader, codes: Collection[str], day: date, narrow: Narrow) -> list[Holding]:
    balances = reader.balances(codes, day, ("counterparty", "contract", "settlement"), narrow)
    held: dict[Key, dict[int | None, int]] = defaultdict(dict)
    for row in reader.rows(select(balances).where(balances.c.amount != 0).order_by(*balances.c)):
        key = Key(row.organization, row.counterparty, row.contract, row.account)
        held[key][row.settlement] = int(row.amount) * purpose_of(row.account).sign
    return [Holding(key, documents) for key, documents in held.items()]


def deal_key(key: Key) -> Key:
    return key._replace(account=purpose_of(key.account).pair)


def deals_of(holdings: list[Holding]) -> list[Deal]:
    grouped: dict[Key, list[Holding]] = defaultdict(list)
    for each in holdings:
        grouped[deal_key(each.key)].append(each)
    return [Deal(key, own) for key, own in grouped.items()]
