"""What the wording of a check consists of, and the phrases that checks share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from composer import formats, periods
from composer.formats import money
from executors.contracts.findings import Cited, Finding
from executors.contracts.reviews import Step

Names = Mapping[int, str]

STEPS = {
    Step.CONTRACT: "договор",
    Step.INVOICE: "счёт на оплату",
    Step.PAYMENT: "оплата",
    Step.DELIVERY: "отгрузка или поступление",
    Step.VAT_INVOICE: "счёт-фактура",
    Step.OFFSET: "зачёт аванса",
    Step.DEDUCTION: "вычет НДС",
}
CLOSE_AGAIN = "закройте месяц заново («Операции» → «Закрытие месяца»)"
_MOST_NAMED = 5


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
    return what if one.amount is None else f"{what} на {money(one.amount)}"


def on_side(account: str, balance: Decimal) -> str:
    return f"{'Дт' if balance > 0 else 'Кт'} {account}"


def cited_few(documents: list[Cited]) -> str:
    """The first three, and how many more there are."""
    shown = [cited(each) for each in documents[:3]]
    if rest := len(documents[3:]):
        shown.append(f"ещё {formats.document_count(rest)}")
    return formats.listed(shown)


def some(parts: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    rest = len(parts) - _MOST_NAMED
    return formats.listed([*parts[:_MOST_NAMED], f"ещё {formats.number(rest)}"] if rest > 0 else parts)


def for_months(months: Sequence[date]) -> str:
    if len(months) <= 3:
        return f"за {formats.listed(map(periods.month, months))}"
    count = formats.counted(len(months), "месяц", "месяца", "месяцев")
    return f"за {count} (первый — {periods.month(months[0])}, последний — {periods.month(months[-1])})"


def balance_side(finding: Finding) -> str:
    return f"{'дебетовое' if finding.params['is_debit'] else 'кредитовое'} сальдо {money(finding.amount)}"
