"""A list of findings in words."""

from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Worded
from composer.formats import capitalized, cell, money
from composer.wording.checks import title
from composer.wording.checks.phrases import Names, cited, contract_name
from composer.wording.dimensions import CUSTOMER, NOUNS, SUPPLIER, Noun
from composer.wording.findings.advice import advice, checked, table, why
from executors.contracts import RetrievalResult
from executors.contracts.findings import Ending, Finding, Findings, Role, Severity
from normalizer.contracts import Dimension

_ROLES = {Role.CUSTOMER: CUSTOMER, Role.SUPPLIER: SUPPLIER}
_SEVERITIES = {Severity.HIGH: "высокая", Severity.MEDIUM: "средняя", Severity.LOW: "низкая"}
_URGENCY = {
    Severity.HIGH: "самое крупное из того, что нужно исправить до закрытия месяца",
    Severity.MEDIUM: "самое крупное из того, что нужно исправить до сдачи отчётности",
    Severity.LOW: "самое крупное из замечаний",
}
_NAMED_IN_TEXT = 5
_DOCUMENTS_IN_CELL = 4


def word_findings(asked: Asked, result: RetrievalResult) -> Worded:
    summary, scope = result.summary, result.scope
    assert isinstance(summary, Findings) and scope
    findings = cast(list[Finding], result.items)
    when = capitalized(periods.phrase(scope.when))
    lines = checked(summary.outcomes)
    if all(each.ending is Ending.NOT_RUN for each in summary.outcomes):
        return Worded(lines[0], lines[1:], gist="проверка не выполнялась")
    if summary.first is None:
        return Worded(f"{when} по выполненным проверкам замечаний нет.", lines, gist="замечаний не найдено")

    first, names = summary.first, summary.names
    whose = formats.listed(
        _of_count(count, _noun(dimension, summary.role)) for dimension, count in summary.subjects.items()
    )
    gist = f"хвосты есть у {whose}, всего на {money(summary.total)}"
    who = f"{_noun(first.dimension, first.role).of_one} {_subject(first, names, in_text=True)}"
    start = f"Начните с {who}: это {_URGENCY[first.severity]}." if summary.count > 1 else f"Проверьте {who}."
    details = [f"{start} {formats.sentence(why(first, names))}", advice(first, names)]
    if others := [each for each in findings if each.cause != first.cause]:
        named = (
            f"{_subject(each, names, in_text=True)} — {money(each.at_stake)} ({title(each.check)})"
            for each in others[:_NAMED_IN_TEXT]
        )
        rest = "; остальное — в таблице" if len(others) > _NAMED_IN_TEXT else ""
        details.append(f"Затем проверьте: {'; '.join(named)}{rest}.")
    if len(findings) < summary.count:
        offset = asked.query.offset
        shown = f"В таблице строки {offset + 1}–{offset + len(findings)}" if findings else "Дальше строк нет"
        details.append(f"{shown}, всего их {formats.number(summary.count)}; сумма посчитана по всем.")
    if sum(each.count for each in summary.outcomes) > summary.count:
        details.append("Замечания с общей причиной объединены, их сумма учтена один раз.")

    rows = [(each.organization, _row(each, names)) for each in findings]
    columns = _columns(_noun(first.dimension, summary.role))
    block = Block(title="Хвосты в расчётах", table=table(columns, rows, summary.count, scope.organizations))
    return Worded(f"{when} {gist}.", details + lines, [block], gist=gist, names=names)


def _of_count(count: int, noun: Noun) -> str:
    """In the genitive: «21 поставщика», «4 поставщиков»."""
    return f"{formats.number(count)} {formats.plural(count, noun.of_one, noun.of_many, noun.of_many)}"


def _noun(dimension: Dimension, role: Role | None) -> Noun:
    return _ROLES[role] if role else NOUNS[dimension]


def _subject(finding: Finding, names: Names, in_text: bool = False) -> str:
    if not isinstance(finding.subject, int):
        return finding.subject or "(не указан)"
    return formats.name(names[finding.subject]) if in_text else names[finding.subject]


def _columns(subject: Noun) -> list[Column]:
    return [
        Column(title=capitalized(subject.one)),
        Column(title="Сумма", type="money"),
        Column(title="С какой даты", type="date"),
        *(Column(title=each) for each in ("Важность", "Договор", "Что не так", "Документы", "Что сделать")),
    ]


def _row(finding: Finding, names: Names) -> list[str | None]:
    whole = finding.with_related()
    documents = list(dict.fromkeys(cited(one) for each in whole for one in (each.culprit, *each.documents) if one))
    more = len(documents) - _DOCUMENTS_IN_CELL
    return [
        _subject(finding, names),
        cell(finding.at_stake),
        cell(finding.since),
        _SEVERITIES[finding.severity],
        "; ".join(dict.fromkeys(contract_name(id_, names) for each in whole for id_ in each.contracts)),
        capitalized(why(finding, names)),
        "; ".join(documents[:_DOCUMENTS_IN_CELL]) + (f" и ещё {more}" if more > 0 else ""),
        advice(finding, names),
    ]
