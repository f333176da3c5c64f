"""Account codes and the chart."""

from collections.abc import Iterable
from functools import lru_cache

from sqlalchemy import Connection, select

from executors.store import schema
from executors.store.records import Account, AccountType

STOCKED = ("07", "08", "10", "21", "41", "43", "45", "002", "003", "004", "ГТД")
CASH_AND_BANK = ("50", "51", "52", "55", "57")
SALES = ("90.01",)
SALES_VAT = ("90.03",)
COST_OF_SALES = ("90.02",)
SUPPLIER_DEBT = ("60.01", "60.21", "60.31")
SUPPLIER_ADVANCES = ("60.02", "60.22", "60.32")
CUSTOMER_DEBT = ("62.01", "62.21", "62.31")
CUSTOMER_ADVANCES = ("62.02", "62.22", "62.32")
SETTLEMENTS = ("60", "62", "76")
COSTS = ("20", "23", "25", "26", "44")
PURCHASED = ("07", "08", "10", "41", "97", *COSTS)
INPUT_VAT = ("19",)


@lru_cache(maxsize=10_000)  # a load asks this several times for each posting
def within(code: str, *parents: str) -> bool:
    """Whether the account is one of these or their sub-account. Codes match by dot segments: 01 is not 010."""
    return any(code == parent or code.startswith(parent + ".") for parent in parents)


class Chart:
    def __init__(self, accounts: Iterable[Account]) -> None:
        self.accounts = {account.code: account for account in accounts}
        self._families = lru_cache(maxsize=1000)(self._family)

    def codes(self, *parents: str, without: Iterable[str] = ()) -> list[str]:
        """These accounts and their sub-accounts, for an SQL `IN`."""
        return list(self._families(parents, tuple(without)))

    def _family(self, parents: tuple[str, ...], skipped: tuple[str, ...]) -> list[str]:
        return [code for code in self.accounts if within(code, *parents) and not within(code, *skipped)]

    def on_balance(self) -> list[str]:
        return [code for code, account in self.accounts.items() if not account.off_balance]


def read_chart(connection: Connection) -> Chart:
    rows = connection.execute(select(schema.account).order_by(schema.account.c.code))
    return Chart(
        Account(code, name, AccountType(type_), off_balance, tuple(subconto.split()), tuple(turnover_only.split()))
        for code, name, type_, off_balance, subconto, turnover_only in rows
    )
