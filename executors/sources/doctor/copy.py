"""The copy's age, and its turnovers against 1C's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from decimal import Decimal

from sqlalchemy import func, not_, select

from executors.problems.doctor import DoctorNote, Grade
from executors.problems.store import StoreProblem
from executors.sources.doctor import Verdict, verdict
from executors.sources.onec.ledger import Totals
from executors.store.reader import Reader
from executors.store.records import SourceKind

_FRESH_DAYS = 1


def age(reader: Reader, now: datetime) -> Iterator[Verdict]:
    if not reader.spans:
        yield verdict(Grade.WARNING, DoctorNote.NO_COPY)
    latest = {span.source.kind: span for span in sorted(reader.spans, key=lambda span: span.last_day)}
    for kind, span in latest.items():
        days, from_onec = max((now.date() - span.loaded_at.date()).days, 0), kind is SourceKind.BASE
        yield verdict(
            Grade.WARNING if from_onec and days > _FRESH_DAYS else Grade.GOOD,
            DoctorNote.COPY,
            label=span.source.label,
            from_onec=from_onec,
            loaded_at=span.loaded_at,
            last_day=span.last_day,
            days=days,
        )


def copied_organizations(reader: Reader) -> dict[str, str]:
    """The names, by 1C's keys, of those that came from 1C."""
    ids = (span.organization for span in reader.spans if span.source.kind is SourceKind.BASE)
    return {row.key: row.name for row in reader.entities_by_id(ids).values()}


def against(reader: Reader, organizations: Mapping[str, str], expected: Totals) -> Verdict:
    """`organizations` and `expected` are 1C's, the turnovers being of all time."""
    copied = copied_organizations(reader)
    if not copied:
        return verdict(Grade.UNTESTED, DoctorNote.NOTHING_TO_COMPARE)
    if copied.keys().isdisjoint(organizations):
        label = next(span.source.label for span in reader.spans if span.source.kind is SourceKind.BASE)
        return verdict(Grade.FAULT, StoreProblem.OTHER_BASE, held=label)
    held = _turnovers(reader)
    keys = sorted({*held, *expected})
    differing = [key for key in keys if held[key] != expected[key]]
    if not differing:
        return verdict(Grade.GOOD, DoctorNote.TOTALS_AGREE, accounts=len({account for _, account, _ in keys}))
    organization, account, debit = largest = max(differing, key=lambda key: abs(held[key] - expected[key]))
    return verdict(
        Grade.WARNING,
        DoctorNote.TOTALS_DIFFER,
        accounts=len({code for _, code, _ in differing}),
        account=account,
        organization={**copied, **organizations}.get(organization, organization),
        debit=debit,
        copy=Decimal(held[largest]).scaleb(-2),
        onec=Decimal(expected[largest]).scaleb(-2),
    )


def _turnovers(reader: Reader) -> Totals:
    """Without what journals brought, which 1C knows nothing of."""
    row, entity = reader.turnovers.c, reader.entities.c
    synced = [
        not_((row.organization == span.organization) & row.day.between(span.first_day, span.last_day))
        for span in reader.spans
        if span.source.kind is not SourceKind.BASE
    ]
    totals: Totals = Counter()
    for account, is_debit in ((row.dt_account, True), (row.kt_account, False)):
        sums = select(entity.key, account, func.sum(row.amount)).where(
            entity.id == row.organization, entity.key.in_(copied_organizations(reader)), account != "", *synced
        )
        for key, code, amount in reader.rows(sums.group_by(entity.key, account)):
            totals[key, code, is_debit] = int(amount)
    return totals
