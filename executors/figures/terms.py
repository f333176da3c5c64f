"""What formulas are made of: signed terms over the ledger's primitives."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

from executors.store.accounts import Chart


class Accounts(NamedTuple):
    """These accounts with their sub-accounts, or with none named, every account."""

    parents: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    def but(self, *skipped: str) -> "Accounts":
        return self._replace(without=(*self.without, *skipped))

    def codes(self, chart: Chart) -> list[str]:
        if self.parents:
            return chart.codes(*self.parents, without=self.without)
        skipped = set(chart.codes(*self.without))
        return [code for code in chart.accounts if code not in skipped]


def of(*parents: str) -> Accounts:
    return Accounts(parents)


ANY = Accounts()


class Article(Enum):
    """Items of income and expenses that a pair of accounts cannot tell apart, by how they are named."""

    REVALUATION = r"курсов[аоыу]\w|переоценк.*валют"
    CONVERSION = r"^(?!.*(отклонен|курсов|комисси)).*((продаж|покупк|реализаци).*валют|конвертаци)"
    CESSION = r"уступк|факторинг|прав\w* требован"
    BANK_FEES = (
        r"(услуг|комисси|обслуживани)\w* (банк|кредитн\w+ организац)|банковск\w+ (услуг|комисс|расход|обслуж)"
        r"|\bрко\b|расч[её]тно.кассов|эквайринг"
    )
    INTEREST = r"процент"
    PENALTIES = r"\bпен(и|я|ей|ям)\b|штраф|неусто[ей]|санкци"


@dataclass(frozen=True)
class Pair:
    """The turnover of `own` on one side against `other`. A subconto that `own` lacks is read from `other`."""

    side: Literal["dt_", "kt_"]
    own: Accounts
    other: Accounts = ANY
    sign: int = 1
    only: tuple[Article, ...] = ()
    unless: tuple[Article, ...] = ()
    penalties: bool | None = None  # only penalties and fines, or none of them
    unmarked: bool = False  # only rows that name no kind of tax payment
    anonymous: bool = False  # the counterparty in the posting is not the one that the measure means
    taken_back: bool = False  # only rows that reverse a quantity


@dataclass(frozen=True)
class Trade:
    """A column of trade lines. `ledger` gives the same sum much faster when no analytics are asked for."""

    is_sale: bool
    value: Literal["amount", "gross", "cost", "profit"]  # an amount is read as gross where the frame is with VAT
    sign: int = 1
    returns: bool = False
    priced: bool = False  # only what was paid for the units themselves, without freight and other additional costs
    ledger: tuple[Pair, ...] = ()  # without VAT
    ledger_with_vat: tuple[Pair, ...] = ()


@dataclass(frozen=True)
class Balance:
    """Debit less credit, times the sign. An expanded one nets within `key` and keeps only what is then positive."""

    accounts: Accounts
    sign: int = 1
    expanded: bool = False
    key: tuple[str, ...] = ()
    overdue: bool = False


@dataclass(frozen=True)
class Invoices:
    """Invoices to customers less the payments that name them."""

    sign: int = 1


Term = Pair | Trade | Balance | Invoices
Terms = tuple[Term, ...]


@dataclass(frozen=True)
class Formula:
    terms: Terms
    over: Terms = ()  # makes it a percentage of these
    per_unit: bool = False  # makes it a price
    untold: Terms = ()  # what may belong in it, though the books do not tell; it is named, and never read as zero


def minus(*terms: Term) -> Terms:
    return tuple(replace(term, sign=-term.sign) for term in terms)
