"""What the wording of a check consists of, and the phrases that checks share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from composer import formats
from executors.contracts.findings import Cited, Finding

Names = Mapping[int, str]


@dataclass(frozen=True)
class CheckWords:
    """Each part is a clause with no capital and no full stop, but `fix`, which is whole sentences."""

    title: str
    why: Callable[[Finding, Names], str]
    fix: Callable[[Finding, Names], str]
    # Ends «не ошибка, если …»: the exceptions that the books cannot show.
    unless: Callable[[Finding], str | None] = lambda finding: None
    # For checks whose `why` says that the contract has no deliveries: the reason once another of them has said so.
    why_again: Callable[[Finding, Names], str] | None = None


def contract_name(contract: int | None, names: Names) -> str:
    return "без договора" if contract is None else formats.name(names[contract])


def by_contract(contract: int | None, names: Names) -> str:
    if contract is None:
        return "без указания договора"
    shown = contract_name(contract, names)
    return f"по договору {shown if shown.startswith('№') else formats.quoted(shown)}"


def cited(one: Cited) -> str:
    """«Реализация 0000-000012 от 10.03.2026 на 1 220,00 ₽»."""
    if one.document:
        what = formats.document(one.document)
    elif one.balance is None and one.day:
        what = f"проводка по счёту {one.account} от {formats.day(one.day)}"
    else:
        what = "проводки без документа расчётов"
    return what if one.amount is None else f"{what} на {formats.money(one.amount)}"


def on_side(account: str, balance: Decimal) -> str:
    return f"{'Дт' if balance > 0 else 'Кт'} {account}"


def cited_few(documents: list[Cited]) -> str:
    """The first three, and how many more there are."""
    shown = [cited(each) for each in documents[:3]]
    if rest := len(documents[3:]):
        shown.append(f"ещё {formats.document_count(rest)}")
    return formats.listed(shown)
