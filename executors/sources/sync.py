"""Copying a 1C base into the store: update and check the mirror on disk, then load it in one transaction."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Engine, select

from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.problems.store import StoreProblem
from executors.sources.handover import hand_over
from executors.sources.mirror import Mirror, open_mirror
from executors.sources.onec import publication
from executors.sources.onec.base import Base, Followable, patiently
from executors.sources.onec.catalogs import CATALOGS, CURRENCIES, ORGANIZATIONS, CatalogReader
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS, BaseChart
from executors.sources.onec.documents import DUE_DATES, DocumentMapper, due_days
from executors.sources.onec.following import DocumentCopy, MirroredCatalogs
from executors.sources.onec.ledger import LedgerCopy
from executors.sources.onec.start import EARLIEST_REAL_DAY, combined, first_days
from executors.sources.progress import Progress, Stage, silent
from executors.store import schema
from executors.store.coverage import read_spans
from executors.store.database import alone, snapshot
from executors.store.load import LoadSummary
from executors.store.records import Batch, Coverage, Document, Entity, Kind, Posting, Record, Side, Source, SourceKind

_MIRROR_FORMAT = 2
"""Raise it whenever 1C's rows are mapped to records in a new way, so that what was read before is read again."""


@dataclass(frozen=True)
class SyncSummary:
    label: str
    loaded: LoadSummary
    losses: Mapping[publication.Loss, tuple[str, ...]]
    without_document: int  # postings made by documents of unpublished types
    misdated: int  # postings with an impossibly early date
    future: int  # postings dated after today


def sync(
    engine: Engine,
    base: Base,
    home: Path,
    now: datetime,
    progress: Progress = silent,
    full: bool = False,
    wait_seconds: float = 0,
) -> SyncSummary:
    """Any failure leaves the previous copy as it was. The mirror is in `home`; `wait_seconds` is for another sync."""
    running = Problem(OnecProblem.SYNC_RUNNING)
    with alone(engine, "sync", wait_seconds, running), open_mirror(home, wait_seconds) as mirror:
        return _sync(engine, base, mirror, now, progress, full or not isinstance(base, Followable))


def _sync(engine: Engine, base: Base, mirror: Mirror, now: datetime, progress: Progress, full: bool) -> SyncSummary:
    progress(Stage.CONNECTING, 0, None)
    today, published = now.date(), base.published()
    publication.require(published)
    kinds = patiently(SUBCONTO_KINDS, lambda: list(base.objects(SUBCONTO_KINDS, ("Ref_Key", "PredefinedDataName"))))
    chart = patiently(ACCOUNTS, lambda: BaseChart(base.objects(ACCOUNTS, tables=True), kinds))
    direct = CatalogReader(base, frozenset())
    organizations = patiently(ORGANIZATIONS, lambda: {found.key: found for found in direct.entities(ORGANIZATIONS)})
    held_source, held_names = _held(engine)
    source = Source(SourceKind.BASE, _identity(chart, organizations, held_source), base.label)
    names = held_names | {key: found.name for key, found in organizations.items()}
    if full:
        mirror.clear()
    _keep_if_alike(mirror, (source.identity, published), chart)

    catalogs = CatalogReader(MirroredCatalogs(base, mirror), published)
    if CURRENCIES not in published:  # then only contracts and bank accounts tell which currencies are foreign
        _entities(catalogs, published, progress)
    dues = patiently(DUE_DATES, lambda: due_days(base.register(DUE_DATES))) if DUE_DATES in published else {}
    mapper = DocumentMapper(catalogs.users, catalogs.foreign_currencies, dues)
    if mirror.note("currencies") not in (None, set(catalogs.foreign_currencies)):
        mirror.clear()
        _keep_if_alike(mirror, (source.identity, published), chart)
    mirror.write_note("currencies", set(catalogs.foreign_currencies))

    # Documents come first, since their versions say which postings to read.
    documents = DocumentCopy(base, mirror, published, mapper, progress)
    documents.read()
    ledger = LedgerCopy(base, chart, names, mirror, now, progress)
    ledger.read()
    parts = ledger.parts.values()
    activity = combined(part.activity for part in parts)
    if not activity.every:
        raise Problem(OnecProblem.NO_POSTINGS)
    documents.read_again_for(recorder for part in parts for recorder in part.recorders.items())
    documents.read(name for part in parts for name in part.types)
    entities = _entities(catalogs, published, progress)  # last, so that all that the rest refers to is there

    progress(Stage.SAVING, 0, None)
    # An organisation whose postings are all gone from 1C is still covered, so that they go from the copy too.
    covered = sorted({key for key, _ in activity.every} | set(held_names), key=lambda key: (names.get(key, ""), key))
    without_document = sum(part.without_document for part in parts)
    details = publication.details(published, has_unknown_documents=without_document > 0)
    starts = first_days(activity, covered, today)
    coverage = tuple(Coverage(key, starts[key], today, True, details) for key in covered)
    unlisted = [Entity(Kind.ORGANIZATION, key, names.get(key, key)) for key in covered if key not in organizations]
    described: list[Record] = [*organizations.values(), *unlisted, *chart.accounts.values(), *entities]
    content = (today, covered, described, catalogs.users, dues, sum(part.checksum for part in parts))
    return SyncSummary(
        label=base.label,
        loaded=hand_over(engine, mirror, Batch(source, coverage, described, now), content, documents, ledger),
        losses=publication.losses(published),
        without_document=without_document,
        misdated=sum(count for (_, day), count in activity.every.items() if day < EARLIEST_REAL_DAY),
        future=sum(count for (_, day), count in activity.every.items() if day > today),
    )


def _held(engine: Engine) -> tuple[Source | None, dict[str, str]]:
    """The base that the copy came from, and the names of its organisations by their keys."""
    entity = schema.entity.c
    with snapshot(engine) as connection:
        spans = [span for span in read_spans(connection) if not span.source.kind.is_file]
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


def _entities(catalogs: CatalogReader, published: frozenset[str], progress: Progress) -> list[Entity]:
    def read(name: str) -> list[Entity]:
        return list(catalogs.entities(name))

    names = [name for name in CATALOGS if name in published and name != ORGANIZATIONS]
    entities = []
    for done, name in enumerate(names):
        progress(Stage.CATALOGS, done, len(names))
        entities += patiently(name, partial(read, name))
    return entities


def _keep_if_alike(mirror: Mirror, terms: object, chart: BaseChart) -> None:
    """The mirror holds records, not 1C's rows, so it is good only while the same rows would give the same records."""
    layout = {(key, account.code, account.subconto) for key, account in chart.accounts.items()}
    terms = (_MIRROR_FORMAT, Document._fields, Posting._fields, Side._fields, terms)
    held = mirror.note("terms")
    if held and not (held[0] == terms and held[1] <= layout):
        mirror.clear()
    mirror.write_note("terms", (terms, layout))
