"""Findings as groups, and as changes between two dates."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from typing import Any

from executors.checks.facets import Facets, Value
from executors.checks.ranking import GRAVITY, ordered
from executors.contracts.findings import Finding
from executors.contracts.reviews import SEVERAL, Change, Fate, Group, Step, Tally
from normalizer.contracts import NAMED, Check, Dimension, Order


def groups(
    findings: list[Finding], base: list[Finding] | None, dimension: Dimension, order: Order | None, facets: Facets
) -> list[Group]:
    """What lacks the dimension comes last."""
    members: dict[Value, tuple[list[Finding], list[Finding]]] = defaultdict(lambda: ([], []))
    for side, own in enumerate((findings, base or [])):
        for each in own:
            members[facets.key(each, dimension)][side].append(each)
    rows = []
    for key, (now, before) in members.items():
        found = {one.check for each in now for one in each.with_related()}
        row = Group(
            dimension=dimension,
            key=key,
            tally=Tally.of(now),
            base=None if base is None else Tally.of(before),
            checks=[check for check in Check if check in found],
            severity=min((each.severity for each in now), key=GRAVITY.__getitem__, default=None),
        )
        rows.append(row)
    place = _place(dimension, order, lambda row: [each.since for each in members[row.key][0] if each.since])
    return sorted(rows, key=lambda row: (row.key is None, row.key == SEVERAL, place(row), -row.at_stake))


def most_checks(rows: list[Group]) -> Group | None:
    entries = sorted((row for row in rows if row.refers_to()), key=lambda row: -len(row.checks))
    return entries[0] if len(entries) > 1 and len(entries[0].checks) > len(entries[1].checks) else None


def changes(findings: list[Finding], base: list[Finding], base_is_earlier: bool, order: Order | None) -> list[Change]:
    """What appeared, then what was cured, then what stays. A finding is the same one while its cause is."""
    amounts, base_amounts = ({each.cause: each.at_stake for each in own} for own in (findings, base))
    before, after = (base, findings) if base_is_earlier else (findings, base)
    old, new = {each.cause for each in before}, {each.cause for each in after}
    rows = [
        Change(
            finding=each,
            fate=Fate.CURED if each.cause not in new else Fate.STAYS if each.cause in old else Fate.APPEARED,
            amount=amounts.get(each.cause),
            base=base_amounts.get(each.cause),
        )
        for each in ordered([*after, *(each for each in before if each.cause not in new)], order)
    ]
    return rows if order else sorted(rows, key=lambda row: list(Fate).index(row.fate))


def _place(dimension: Dimension, order: Order | None, days: Callable[[Group], list[date]]) -> Callable[[Group], Any]:
    """By default steps and severities keep their own order, and of entries the most often flagged comes first."""
    if order is Order.SMALLEST:
        return lambda row: row.at_stake
    if order is Order.LATEST:
        return lambda row: -max(days(row), default=date.min).toordinal()
    if order is Order.EARLIEST:
        return lambda row: min(days(row), default=date.max)
    if order is None and dimension in (Dimension.STEP, Dimension.SEVERITY):
        natural: list[Value] = [*Step, *GRAVITY, None]
        return lambda row: natural.index(row.key)
    if order is None and dimension in NAMED:
        return lambda row: -len(row.checks)
    return lambda row: 0
