"""What a sync needs of a base, over any transport: the sets, the right to read them, and the totals."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from sqlalchemy import select

from executors.problems import Problem
from executors.problems.doctor import DoctorNote, Grade
from executors.problems.onec import OnecProblem
from executors.sources.doctor import Verdict, copy, fault, verdict
from executors.sources.onec import catalogs, publication
from executors.sources.onec.base import ALL_TIME, LEDGER, Base, Window, patiently
from executors.sources.onec.chart import ACCOUNTS, BaseChart
from executors.sources.onec.document_types import KNOWN_TYPES
from executors.sources.onec.documents import DUE_DATES
from executors.sources.onec.ledger import read_totals
from executors.sources.onec.values import text
from executors.store.reader import Reader

_WANTED = (
    *publication.REQUIRED,
    *catalogs.CATALOGS,
    catalogs.UNITS,
    catalogs.USERS,
    catalogs.BANKS,
    catalogs.CURRENCIES,
    *KNOWN_TYPES,
    DUE_DATES,
)


def missing_sets(published: frozenset[str]) -> Iterator[Verdict]:
    required = tuple(name for name in publication.REQUIRED if name not in published)
    if required:
        yield verdict(Grade.FAULT, OnecProblem.NOT_PUBLISHED, names=required)
    losses = publication.losses(published)
    for loss, names in losses.items():
        yield verdict(Grade.WARNING, DoctorNote.LOSS, loss=loss.value, names=names)
    told = {*published, *required, *(name for names in losses.values() for name in names)}
    if others := tuple(name for name in _WANTED if name not in told):
        yield verdict(Grade.WARNING, DoctorNote.OTHER_SETS, names=others)
    if published.issuperset(_WANTED):
        yield verdict(Grade.GOOD, DoctorNote.ALL_THERE)


def contents(base: Base, published: frozenset[str], reader: Reader, now: datetime) -> Iterator[Verdict]:
    """Raises the first failure that is not a want of rights, so that a sick server is left alone."""
    met = (row.source_type for row in reader.rows(select(reader.documents.c.source_type).distinct()))
    names, forbidden = sorted(published.intersection((*_WANTED, *met))), []
    for name in names:
        try:
            patiently(name, partial(_touch, base, name, now))
        except Problem as problem:
            if problem.code is not OnecProblem.NO_RIGHTS:
                raise
            forbidden.append(name)
    if forbidden:
        yield verdict(Grade.FAULT, DoctorNote.FORBIDDEN, names=tuple(forbidden))
    else:
        yield verdict(Grade.GOOD, DoctorNote.READABLE, count=len(names))
    if set(publication.REQUIRED) <= published.difference(forbidden):
        yield patiently(LEDGER, partial(_totals, base, reader))
    else:
        yield verdict(Grade.UNTESTED, DoctorNote.REST_UNTESTED)


def up_to_a_failure(verdicts: Iterator[Verdict]) -> Iterator[Verdict]:
    try:
        yield from verdicts
    except Problem as problem:
        yield fault(problem)
        yield verdict(Grade.UNTESTED, DoctorNote.REST_UNTESTED)


def _touch(base: Base, name: str, now: datetime) -> None:
    if name == LEDGER:
        base.postings(Window(now, now))
    elif name == DUE_DATES:
        base.register(name)
    else:
        next(base.objects(name, ("Ref_Key",)), None)


def _totals(base: Base, reader: Reader) -> Verdict:
    listed = base.objects(catalogs.ORGANIZATIONS, ("Ref_Key", "Description"))
    organizations = {row["Ref_Key"]: text(row, "Description") or "" for row in listed}
    totals = read_totals(base, BaseChart(base.objects(ACCOUNTS, tables=True), ()), ALL_TIME)
    if not totals:
        return verdict(Grade.FAULT, OnecProblem.NO_POSTINGS)
    return copy.against(reader, organizations, totals)
