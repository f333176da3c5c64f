"""Checks of the till, bank accounts, transfers and advances to employees in words."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, by_contract, cited_few
from executors.contracts.findings import Finding
from normalizer.contracts import Check


def _spell(finding: Finding, state: str, worst: str) -> str:
    """«на конец дня 19.10.2026 остаток … на 12 700,00 ₽», or the days and the worst of them."""
    assert finding.since
    start, amount = formats.day(finding.since), money(finding.amount)
    if finding.until == finding.since:
        return f"на конец дня {start} {state} на {amount}"
    span = f"с {start} по {formats.day(finding.until)}" if finding.until else f"начиная с {start}"
    return f"{span} {state}, {worst} — {amount} на конец дня {formats.day(finding.params['worst_day'])}"


def _starting_with(finding: Finding) -> str:
    return f": {cited_few(finding.documents)}" if finding.documents else ""


def _negative_why(finding: Finding, names: Names) -> str:
    state = f"остаток на счёте {finding.accounts[0]} {'был ' if finding.until else ''}ниже нуля"
    return _spell(finding, state, "наибольший минус")


def _till_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте по кассовой книге даты и суммы выдач{_starting_with(finding)}. Найдите приходный ордер "
        "(«Поступление наличных»), который не внесён или внесён более поздней датой."
    )


def _bank_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте по выписке банка остаток и списания{_starting_with(finding)}. Загрузите выписку за эти дни заново "
        "и проверьте, на тот ли банковский счёт разнесены поступления. Если это овердрафт, отразите его как кредит "
        "(Дт 51 Кт 66)."
    )


def _over_limit_why(finding: Finding, names: Names) -> str:
    state = f"остаток кассы {'был ' if finding.until else ''}выше лимита {money(finding.params['limit'])}"
    return _spell(finding, state, "наибольшее превышение")


def _legal_why(finding: Finding, names: Names) -> str:
    limit = finding.params["limit"]
    return (
        f"{by_contract(finding.contracts[0], names)} {'принято' if finding.params['is_received'] else 'выдано'} "
        f"наличными {money(finding.amount)}, что на {money(finding.amount - limit)} больше предела {money(limit)} "
        "для расчётов с организацией или ИП по одному договору"
    )


def _legal_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте договор в кассовых документах{_starting_with(finding)}. Состоявшийся расчёт исправить нельзя; "
        "дальше по этому договору рассчитывайтесь через банк."
    )


def _legal_unless(finding: Finding) -> str:
    person = "" if finding.params["knows_form"] else "контрагент — частное лицо или "
    return f"{person}платежи на деле относятся к разным договорам"


def _transit_why(finding: Finding, names: Names) -> str:
    assert finding.since
    term = formats.counted(finding.params["limit"], "рабочего дня", "рабочих дней", "рабочих дней")
    if not finding.params["is_debit"]:
        meaning = "деньги зачислены, а их отправка или выручка по картам не отражена"
    else:
        meaning = "зачисление денег не отражено"
    return (
        f"на счёте {finding.accounts[0]} с {formats.day(finding.since)}, дольше {term}, "
        f"числится {money(finding.amount)}: {meaning}"
    )


def _transit_fix(finding: Finding, names: Names) -> str:
    fee = " или комиссию банка за эквайринг" if finding.accounts[0].startswith("57.03") else ""
    return f"Проверьте по выписке банка{_starting_with(finding)}. Внесите вторую половину перевода{fee}."


def _report_why(finding: Finding, names: Names) -> str:
    assert finding.since
    return (
        f"под отчётом числится {money(finding.amount)} с {formats.day(finding.since)} "
        f"({formats.day_count(finding.params['days'])} при сроке {formats.day_count(finding.params['limit'])}): "
        "на эту сумму нет ни авансового отчёта, ни возврата"
    )


def _report_fix(finding: Finding, names: Names) -> str:
    return (
        f"Проверьте, сдан ли отчёт{_starting_with(finding)}. Внесите «Авансовый отчёт», примите возврат остатка "
        "или с согласия сотрудника удержите его из зарплаты."
    )


WORDS = {
    Check.NEGATIVE_TILL: CheckWords("минус в кассе", _negative_why, _till_fix),
    Check.NEGATIVE_BANK: CheckWords("минус на расчётном счёте", _negative_why, _bank_fix),
    Check.CASH_OVER_LEGAL_LIMIT: CheckWords(
        "расчёты наличными сверх предела по одному договору", _legal_why, _legal_fix, _legal_unless
    ),
    Check.TILL_OVER_LIMIT: CheckWords(
        "превышение лимита остатка кассы",
        _over_limit_why,
        lambda finding, names: "Проверьте кассовую книгу за эти дни. Деньги сверх лимита сдавайте в банк.",
        lambda finding: "организация — малое предприятие и отменила лимит приказом или это дни выплаты зарплаты",
    ),
    Check.STUCK_IN_TRANSIT: CheckWords(
        "зависшие переводы в пути",
        _transit_why,
        _transit_fix,
        lambda finding: "выписка за эти дни ещё не загружена или банк по договору зачисляет деньги позже",
    ),
    Check.LATE_EXPENSE_REPORT: CheckWords(
        "просроченные подотчётные суммы",
        _report_why,
        _report_fix,
        lambda finding: "командировка ещё идёт или деньги выданы на больший срок",
    ),
}
