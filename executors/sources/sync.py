"""Copying a 1C base into the store: read and check everything on disk first, then load it in one transaction."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path

from sqlalchemy import Engine, select

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.problems.store import StoreProblem
from executors.sources.onec import publication
from executors.sources.onec.base import Base, patiently
from executors.sources.onec.catalogs import CATALOGS, ORGANIZATIONS, CatalogReader
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS, BaseChart
from executors.sources.onec.document_types import KNOWN_TYPES, PREFIX, document_type
from executors.sources.onec.documents import DUE_DATES, DocumentMapper, due_days
from executors.sources.onec.ledger import LedgerCopy
from executors.sources.onec.start import EARLIEST_REAL_DAY, combined, first_days
from executors.sources.progress import Progress, Stage, silent
from executors.sources.spool import Spool, spooling
from executors.store import schema
from executors.store.coverage import read_spans
from executors.store.database import snapshot
from executors.store.load import LoadSummary, load
from executors.store.records import Batch, Coverage, Document, Entity, Kind, Source, SourceKind


@dataclass(frozen=True)
class SyncSummary:
    label: str
    loaded: LoadSummary
    losses: Mapping[publication.Loss, tuple[str, ...]]
    without_document: int  # postings made by documents of unpublished types
    misdated: int  # postings with an impossibly early date
    future: int  # postings dated after today


def sync(engine: Engine, base: Base, home: Path, now: datetime, progress: Progress = silent) -> SyncSummary:
    """Any failure leaves the previous copy as it was. `home` is where the spool goes."""
    progress(Stage.CONNECTING, 0, None)
    today, published = now.date(), base.published()
    publication.require(published)
    kinds = patiently(SUBCONTO_KINDS, lambda: list(base.objects(SUBCONTO_KINDS, ("Ref_Key", "PredefinedDataName"))))
    chart = patiently(ACCOUNTS, lambda: BaseChart(base.objects(ACCOUNTS, tables=True), kinds))
    catalogs = CatalogReader(base, published)
    organizations = patiently(ORGANIZATIONS, lambda: {found.key: found for found in catalogs.entities(ORGANIZATIONS)})
    held_source, held_names = _held(engine)
    source = Source(SourceKind.BASE, _identity(chart, organizations, held_source), base.label)
    names = held_names | {key: found.name for key, found in organizations.items()}

    with spooling(home) as spool:
        ledger = LedgerCopy(base, chart, names, spool, progress)
        ledger.read(today)
        parts = ledger.parts.values()
        activity = combined(part.activity for part in parts)
        if not activity.every:
            raise Problem(OnecProblem.NO_POSTINGS)
        # An organisation whose postings are all gone from 1C is still covered, so that they go from the copy too.
        covered = sorted(
            {key for key, _ in activity.every} | set(held_names), key=lambda key: (names.get(key, ""), key)
        )
        # Read after the postings, so that all they refer to is there.
        spooled = _spool_catalogs(catalogs, published, spool, progress)
        dues = patiently(DUE_DATES, lambda: due_days(base.register(DUE_DATES))) if DUE_DATES in published else {}
        mapper = DocumentMapper(catalogs.users, catalogs.foreign_currencies, dues)
        mapper.linked_types.update(KNOWN_TYPES, *(part.types for part in parts))
        spooled += _spool_documents(base, mapper, published, covered, spool, progress)

        progress(Stage.SAVING, 0, None)
        without_document = sum(part.without_document for part in parts)
        details = publication.details(published, has_unknown_documents=without_document > 0)
        starts = first_days(activity, covered, today)
        coverage = tuple(Coverage(key, starts[key], today, True, details) for key in covered)
        unlisted = [Entity(Kind.ORGANIZATION, key, names.get(key, key)) for key in covered if key not in organizations]
        records = chain(
            organizations.values(), unlisted, chart.accounts.values(), *map(spool.read, spooled), ledger.postings()
        )
        loaded = load(engine, Batch(source, coverage, records, now))
    return SyncSummary(
        label=base.label,
        loaded=loaded,
        losses=publication.losses(published),
        without_document=without_document,
        misdated=sum(count for (_, day), count in activity.every.items() if day < EARLIEST_REAL_DAY),
        future=sum(count for (_, day), count in activity.every.items() if day > today),
    )


def _held(engine: Engine) -> tuple[Source | None, dict[str, str]]:
    """The base that the copy came from, and the names of its organisations by their keys."""
    entity = schema.entity.c
    with snapshot(engine) as connection:
        spans = [span for span in read_spans(connection) if span.source.kind is not SourceKind.JOURNAL]
        rows = connection.execute(select(entity.key, entity.name).where(entity.id.in_(s.organization for s in spans)))
        return (spans[0].source if spans else None), {row.key: row.name for row in rows}


def _identity(chart: BaseChart, organizations: Collection[str], held: Source | None) -> str:
    """A digest of the keys of account 000 and of one organisation, which no move or addition changes.

    The account alone would not do: bases made from one template share its key. The organisation is the one that the
    first sync chose. Another base is refused here, before the long read.
    """
    anchor = min((account.code != "000", account.code, key) for key, account in chart.accounts.items())[2]
    digests = sorted(sha256(f"{anchor} {key}".encode()).hexdigest() for key in organizations)
    if not digests:
        raise Problem(OnecProblem.NO_POSTINGS)
    if held and held.identity not in digests:
        raise Problem(StoreProblem.OTHER_BASE, held=held.label)
    return held.identity if held else digests[0]


def _spool_catalogs(catalogs: CatalogReader, published: frozenset[str], spool: Spool, progress: Progress) -> list[str]:
    def copy(name: str) -> None:
        spool.write(name, catalogs.entities(name))

    names = [name for name in CATALOGS if name in published and name != ORGANIZATIONS]
    for done, name in enumerate(names):
        progress(Stage.CATALOGS, done, len(names))
        patiently(name, partial(copy, name))
    return names


def _spool_documents(
    base: Base,
    mapper: DocumentMapper,
    published: frozenset[str],
    organizations: Collection[str],
    spool: Spool,
    progress: Progress,
) -> list[str]:
    """Reads the types that the mapper has met, and then those that their documents link to."""

    def documents(name: str) -> Iterator[Document]:
        for row in base.objects(name, tables=document_type(name).has_tables):
            if (document := mapper.document(name, row)).organization in organizations:
                yield document

    def copy(name: str) -> None:
        spool.write(name, documents(name))

    done: list[str] = []
    types = {name for name in published if name.startswith(PREFIX)}
    while waiting := sorted(types.intersection(mapper.linked_types).difference(done)):
        progress(Stage.DOCUMENTS, len(done), len(done) + len(waiting))
        patiently(waiting[0], partial(copy, waiting[0]))
        done.append(waiting[0])
    return done
