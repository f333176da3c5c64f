"""Unusual payments in words. Each states its rule, since no law or standard does."""

from composer import formats
from composer.formats import money
from composer.wording.checks.phrases import CheckWords, Names, cited_few
from executors.contracts.findings import Finding
from normalizer.contracts import Check


def _unusual_why(finding: Finding, names: Names) -> str:
    params = finding.params
    return (
        f"платёж {money(finding.amount)} намного больше обычных: до него было "
        f"{formats.counted(params['count'], 'платёж', 'платежа', 'платежей')}, "
        f"в среднем по {money(params['average'])}, наибольший — {money(params['largest'])} "
        f"(правило: платёж от {money(params['floor'])}, который как минимум "
        f"в {formats.counted(params['times'], 'раз', 'раза', 'раз')} больше среднего и вдвое больше наибольшего)"
    )


def _first_why(finding: Finding, names: Names) -> str:
    return (
        f"первый же платёж новому контрагенту — {money(finding.amount)} (правило: первый платёж от "
        f"{money(finding.params['floor'])} тому, кто появился в учёте не раньше чем за "
        f"{formats.day_count(finding.params['days'])} "
        "до него)"
    )


def _fix(finding: Finding, names: Names) -> str:
    return f"Проверьте по договору и счёту сумму и реквизиты получателя: {cited_few(finding.documents)}."


WORDS = {
    Check.UNUSUAL_PAYMENT: CheckWords(
        "необычно крупные платежи",
        _unusual_why,
        _fix,
        lambda finding: "это согласованная крупная закупка или оплата сразу за несколько поставок",
    ),
    Check.LARGE_FIRST_PAYMENT: CheckWords(
        "крупные первые платежи новым контрагентам",
        _first_why,
        _fix,
        lambda finding: "контрагент проверен, а сделка согласована",
    ),
}
