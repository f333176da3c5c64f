"""What a list and a chain both say: how to fix a finding, and what was checked."""

from collections.abc import Mapping, Sequence

from composer import formats
from composer.contracts import Column, Table
from composer.wording.checks import WORDS, title
from composer.wording.checks.phrases import Names
from composer.wording.problems import problem_text
from executors.contracts.findings import Ending, Finding, Outcome


def why(finding: Finding, names: Names) -> str:
    return "; кроме того, ".join(WORDS[each.check].why(each, names) for each in finding.with_related())


def advice(finding: Finding, names: Names) -> str:
    words = WORDS[finding.check]
    unless = words.unless(finding)
    return words.fix(finding, names) + (f" Не ошибка, если {unless}." if unless else "")


def checked(outcomes: Sequence[Outcome]) -> list[str]:
    found = [f"{title(each.check)} — {formats.number(each.count)}" for each in outcomes if each.ending is Ending.FOUND]
    clean = [title(each.check) for each in outcomes if each.ending is Ending.CLEAN]
    groups = (("Проверено и найдено", found), ("Проверено и не найдено", clean))
    ran = " ".join(f"{heading}: {'; '.join(titles)}." for heading, titles in groups if titles)
    lines = [f"{ran} Другие проверки (просрочка, давние авансы, копеечные остатки) не выполнялись."] if ran else []
    return lines + [
        f"Проверка «{title(each.check)}» не выполнялась. {problem_text(each.reason.code, each.reason.params)}"
        for each in outcomes
        if each.reason
    ]


def table(
    columns: list[Column], rows: list[tuple[int, list[str | None]]], total: int, organizations: Mapping[int, str]
) -> Table:
    """Each row comes with its organisation, which gets a column only where there are several."""
    if len(organizations) == 1:
        return Table(columns=columns, rows=[cells for _, cells in rows], total_rows=total)
    return Table(
        columns=[*columns, Column(title="Организация")],
        rows=[[*cells, organizations[id_]] for id_, cells in rows],
        total_rows=total,
    )
