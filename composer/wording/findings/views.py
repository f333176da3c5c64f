"""Groups of findings, and their changes between two dates, in words."""

from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Repeated, Table, Worded
from composer.formats import capitalized, cell
from composer.scope import entry_name
from composer.wording.checks import title
from composer.wording.checks.phrases import STEPS
from composer.wording.dimensions import NOUNS, value_text
from composer.wording.findings import rows
from composer.wording.findings.review import NAMED_IN_TEXT, closing, heading, tally, without_rows
from composer.wording.phrases import first_or_table
from composer.wording.tables import by_organization
from executors.contracts import RetrievalResult, Scope
from executors.contracts.reviews import (
    SEVERAL,
    Change,
    Comparison,
    Fate,
    FindingChanges,
    FindingGroups,
    Group,
    Reviewed,
    Step,
    Tally,
)
from normalizer.contracts import Check, Dimension, Period

_FATES = {Fate.APPEARED: "появилось", Fate.CURED: "устранено", Fate.STAYS: "осталось"}
# What an earlier period had and a later one has not may have been an event, which nobody cured.
_FATES_IN_PERIODS = _FATES | {Fate.CURED: "больше нет"}


def word_groups(asked: Asked, result: RetrievalResult) -> Worded:
    summary, scope = result.summary, result.scope
    assert isinstance(summary, FindingGroups) and scope
    if nothing := without_rows(asked, result):
        return nothing
    groups, dimension = cast(list[Group], result.items), asked.query.group_by[0]
    noun, comparison = rows.noun(dimension, summary.role), summary.comparison
    gist = _gist(asked, summary, scope, comparison)
    details = [_moved(comparison)] if comparison else []
    if groups:
        told = first_or_table([_group(each, summary) for each in groups], NAMED_IN_TEXT)
        details.append(Repeated(f"По {noun.by_many}: {told}."))
    if leader := summary.most_checks:
        details.append(
            f"Больше всего разных проверок дали замечания по {noun.by_one} {_name(leader, summary, in_text=True)}: "
            f"{'; '.join(map(title, leader.checks))}."
        )
    columns = [Column(title=capitalized(noun.one))]
    for when in (f" {periods.phrase(scope.when)}", f" {periods.phrase(comparison.when)}") if comparison else ("",):
        columns += [Column(title=f"Сумма{when}", type="money"), Column(title=f"Замечаний{when}", type="number")]
    columns += [
        Column(title="Разных проверок", type="number"),
        Column(title="Важность", role="severity"),
        Column(title="Что найдено"),
    ]
    block = Block(
        title=f"{capitalized(heading(asked, scope.when))}, по {noun.by_many}",
        table=Table(columns=columns, rows=[_cells(each, summary) for each in groups], total_rows=summary.rows),
    )
    return Worded(formats.sentence(gist), details + closing(asked, result), [block], [], gist, summary.names)


def word_changes(asked: Asked, result: RetrievalResult) -> Worded:
    summary, scope = result.summary, result.scope
    assert isinstance(summary, FindingChanges) and scope
    if nothing := without_rows(asked, result):
        return nothing
    changes, comparison, names = cast(list[Change], result.items), summary.comparison, summary.names
    gist, fates = _gist(asked, summary, scope, comparison), _fates(comparison)
    details = [_moved(comparison)]
    for fate in (Fate.APPEARED, Fate.CURED):
        if own := [rows.in_brief(each.finding, names) for each in changes if each.fate is fate]:
            details.append(f"{capitalized(fates[fate])}: {first_or_table(own, NAMED_IN_TEXT)}.")
    sums = (Column(title=capitalized(periods.phrase(when)), type="money") for when in (scope.when, comparison.when))
    columns = rows.columns({}, None, Column(title="Что изменилось"), *sums)
    cells = [
        (each.finding.organization, rows.row(each.finding, names, fates[each.fate], cell(each.amount), cell(each.base)))
        for each in changes
    ]
    block = Block(
        title=f"{capitalized(heading(asked, None))}: что изменилось",
        table=by_organization(columns, cells, summary.rows, scope.organizations),
    )
    return Worded(formats.sentence(gist), details + closing(asked, result), [block], [], gist, names)


def _gist(asked: Asked, summary: Reviewed, scope: Scope, comparison: Comparison | None) -> str:
    gist = f"{heading(asked, scope.when)}: {tally(Tally(count=summary.count, amount=summary.total))}"
    if not comparison:
        return gist
    difference = summary.total - comparison.base.amount
    moved = f"на {formats.money(abs(difference))} {'больше' if difference > 0 else 'меньше'}" if difference else "та же"
    return f"{gist}, а {periods.phrase(comparison.when)} — {tally(comparison.base)}; сумма {moved}"


def _fates(comparison: Comparison) -> dict[Fate, str]:
    return _FATES_IN_PERIODS if isinstance(comparison.when, Period) else _FATES


def _moved(comparison: Comparison) -> str:
    new, gone = comparison.appeared, comparison.cured
    return formats.spaced(
        f"Новых — {tally(new)}." if new.count else "Новых замечаний нет.",
        f"{capitalized(_fates(comparison)[Fate.CURED])} — {tally(gone)}." if gone.count else "Прежних не убавилось.",
    )


def _name(group: Group, summary: Reviewed, in_text: bool = False) -> str:
    dimension, key = group.dimension, group.key
    if key is None:
        return "вне цепочки сделки" if dimension is Dimension.STEP else f"без {NOUNS[dimension].of_one}"
    if key == SEVERAL:
        return f"несколько {NOUNS[dimension].of_many} сразу"
    if isinstance(key, int):
        return entry_name(dimension, summary.names[key]) if in_text else summary.names[key]
    if dimension is Dimension.CHECK:
        return title(Check(key))
    return STEPS[Step(key)] if dimension is Dimension.STEP else value_text(dimension, key)


def _group(group: Group, summary: Reviewed) -> str:
    base = f" (для сравнения: {tally(group.base)})" if group.base else ""
    return f"{_name(group, summary, in_text=True)} — {tally(group.tally)}{base}"


def _cells(group: Group, summary: Reviewed) -> list[str | None]:
    tallies = [each for each in (group.tally, group.base) if each]
    return [
        _name(group, summary),
        *(cell(value) for each in tallies for value in (each.amount, each.count)),
        cell(len(group.checks)),
        rows.SEVERITIES[group.severity] if group.severity else None,
        capitalized("; ".join(map(title, group.checks))),
    ]
