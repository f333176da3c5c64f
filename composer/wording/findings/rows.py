"""One finding in words: as a paragraph, in brief, and as a row of a table."""

from composer import formats
from composer.contracts import Column
from composer.formats import capitalized, cell, money
from composer.scope import entry_name
from composer.wording.checks import title
from composer.wording.checks.phrases import Names, cited, contract_name
from composer.wording.dimensions import CUSTOMER, NOUNS, SUPPLIER, Noun
from composer.wording.findings.advice import advice, why
from composer.wording.phrases import first_of
from executors.contracts.findings import Cited, Finding, Role, Severity
from normalizer.contracts import Dimension

SEVERITIES = {Severity.HIGH: "высокая", Severity.MEDIUM: "средняя", Severity.LOW: "низкая"}
_ROLES = {Role.CUSTOMER: CUSTOMER, Role.SUPPLIER: SUPPLIER}
_DOCUMENTS_SHOWN = 6


def noun(dimension: Dimension, role: Role | None) -> Noun:
    return _ROLES[role] if role and dimension is Dimension.COUNTERPARTY else NOUNS[dimension]


def of_count(count: int, word: Noun) -> str:
    """In the genitive: «21 поставщика», «4 поставщиков»."""
    return f"{formats.number(count)} {formats.plural(count, word.of_one, word.of_many, word.of_many)}"


def who(finding: Finding, names: Names) -> str:
    """«покупатель ООО «Пример»», «счёт 26», «Реализация 0000-000012 от 10.03.2026 (ООО «Пример»)»."""
    dimension, subject = finding.dimension, finding.subject
    if dimension is Dimension.DOCUMENT:
        main = _subject(finding, names)
    elif subject is None:
        main = _subject(finding, names) if finding.accounts else NOUNS[dimension].one
    else:
        shown = entry_name(dimension, names[subject]) if isinstance(subject, int) else subject
        main = f"{noun(dimension, finding.role).one} {shown}"
    others = [entry_name(kind, name) for kind, name in _others(finding, names)]
    return f"{main} ({', '.join(others)})" if others else main


def in_brief(finding: Finding, names: Names) -> str:
    return f"{who(finding, names)} — {title(finding.check)}{_sum(finding)}"


def in_full(finding: Finding, names: Names) -> str:
    weight = SEVERITIES[finding.severity]
    return f"{capitalized(in_brief(finding, names))}, важность {weight}. {explained(finding, names)}"


def explained(finding: Finding, names: Names) -> str:
    """What is wrong, the documents that show it, and the fix."""
    reason, fix = formats.sentence(why(finding, names)), advice(finding, names)
    unsaid = [each for each in documents(finding) if each not in reason + fix]
    return formats.spaced(reason, f"Документы: {first_of(unsaid, _DOCUMENTS_SHOWN)}." if unsaid else "", fix)


def columns(subjects: dict[Dimension, int], role: Role | None, *sums: Column) -> list[Column]:
    """The first is named for what is flagged, if that is all of one kind."""
    [first] = [noun(each, role).one for each in subjects] if len(subjects) == 1 else ["где"]
    return [
        Column(title=capitalized(first)),
        *sums,
        Column(title="С какой даты", type="date"),
        Column(title="Важность", role="severity"),
        Column(title="Проверка", role="check"),
        Column(title="Договор"),
        Column(title="Связано с"),
        Column(title="Что не так", role="why"),
        Column(title="Документы"),
        Column(title="Что сделать", role="fix"),
    ]


def row(finding: Finding, names: Names, *sums: str | None) -> list[str | None]:
    whole = finding.with_related()
    return [
        _subject(finding, names),
        *sums,
        cell(finding.since),
        SEVERITIES[finding.severity],
        capitalized("; ".join(dict.fromkeys(title(each.check) for each in whole))),
        "; ".join(dict.fromkeys(contract_name(id_, names) for each in whole for id_ in each.contracts)),
        "; ".join(name for _, name in _others(finding, names)),
        capitalized(why(finding, names)),
        first_of(documents(finding), _DOCUMENTS_SHOWN),
        advice(finding, names),
    ]


def _subject(finding: Finding, names: Names) -> str:
    dimension, subject = finding.dimension, finding.subject
    if dimension is Dimension.DOCUMENT:
        own = [one for one in _cited(finding) if one.document and one.document.id == subject] or _cited(finding)
        return next((cited(one.model_copy(update={"amount": None})) for one in own), "проводка без документа")
    if subject is None:
        return f"счёт {formats.listed(finding.accounts)} без {NOUNS[dimension].of_one}" if finding.accounts else "—"
    return names[subject] if isinstance(subject, int) else f"{capitalized(NOUNS[dimension].one)} {subject}"


def _others(finding: Finding, names: Names) -> list[tuple[Dimension, str]]:
    """All else that a merged finding is about, but its documents and contracts, which are told apart."""
    rows = dict.fromkeys(row for each in finding.with_related() for row in each.concerns())
    return [
        (each.dimension, names[each.id])
        for each in rows
        if each.dimension not in (Dimension.DOCUMENT, Dimension.CONTRACT)
        and (each.dimension, each.id) != (finding.dimension, finding.subject)
    ]


def _sum(finding: Finding) -> str:
    """A finding such as a duplicate card may have no money in it."""
    return f", {money(finding.at_stake)}" if finding.at_stake else ""


def _cited(finding: Finding) -> list[Cited]:
    return [one for each in finding.with_related() for one in (each.culprit, *each.documents) if one]


def documents(finding: Finding) -> list[str]:
    return list(dict.fromkeys(map(cited, _cited(finding))))
