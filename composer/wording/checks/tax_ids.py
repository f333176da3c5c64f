"""The check of counterparties' ИНН in words."""

from composer import formats
from composer.wording.checks.phrases import CheckWords, Names
from executors.contracts.findings import Finding
from normalizer.contracts import Check


def _why(finding: Finding, names: Names) -> str:
    inn = finding.params["inn"]
    if not inn.strip("0"):
        return "в карточке не указан ИНН, хотя расчёты с контрагентом есть"
    if inn.isdecimal() and len(inn) in (10, 12):
        return f"ИНН {inn} не проходит проверку контрольного числа"
    return f"в поле ИНН стоит {formats.quoted(inn)}, а должно быть 10 цифр у организации или 12 у физического лица"


WORDS = {
    Check.BAD_TAX_ID: CheckWords(
        "пустые и неверные ИНН контрагентов",
        _why,
        lambda finding, names: "Проверьте ИНН по договору или выписке из ЕГРЮЛ (ЕГРИП) и исправьте карточку.",
        lambda finding: "это иностранный контрагент, не состоящий на учёте в России",
    ),
}
