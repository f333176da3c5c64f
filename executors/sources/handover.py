"""Loading the mirror into the store, from the first month that differs from what the store was last given."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from hashlib import sha256
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Engine

from executors.sources.mirror import Mirror, checksum
from executors.sources.onec.following import DocumentCopy
from executors.sources.onec.ledger import LedgerCopy, Part
from executors.store.database import writing
from executors.store.history import Noticed
from executors.store.load import LoadSummary, apply, confirm, is_latest
from executors.store.reader import EVERYTHING, Reader
from executors.store.records import Batch, Document

_NOTE = "handed over"


class _Given(NamedTuple):
    """What the last load gave the store. It tells what the store holds only while that load is the latest there."""

    digest: str = ""
    revision: int = 0
    loaded_at: datetime = datetime.min
    organizations: tuple[str, ...] = ()
    months: Mapping[date, int] = {}
    summary: Mapping[str, Any] = {}


def hand_over(
    engine: Engine, mirror: Mirror, batch: Batch, content: object, documents: DocumentCopy, ledger: LedgerCopy
) -> LoadSummary:
    """The batch comes with only its catalogs. Nothing is loaded if `content` and all versions are as they were."""
    digest = sha256(repr((batch.source, content, mirror.digest_of_versions())).encode()).hexdigest()
    given: _Given = mirror.note(_NOTE) or _Given()
    if given.digest == digest and confirm(engine, given.revision, given.loaded_at, batch.loaded_at):
        loaded = LoadSummary(**given.summary, noticed=Noticed(is_compared=True))
    else:
        firms, parts = tuple(part.organization for part in batch.coverage), ledger.parts.values()
        months, count = _by_month(documents.documents(firms), parts)
        with writing(engine) as connection:
            since = date.min
            if firms == given.organizations and is_latest(connection, given.revision, given.loaded_at):
                since = min([batch.loaded_at.date(), *(month for month, _ in months.items() ^ given.months.items())])
                batch = replace(batch, unchanged_before=since)
            later = (document for document in documents.documents(firms) if document.at.date() >= since)
            loaded = apply(connection, replace(batch, records=chain(batch.records, later, ledger.postings(since))))
            revision = Reader(connection, EVERYTHING).revision
        loaded = replace(loaded, postings=sum(part.postings for part in parts), documents=count)
        summary = {name: value for name, value in vars(loaded).items() if name != "noticed"}
        given = _Given(digest, revision, batch.loaded_at, firms, months, summary)
    with suppress(sqlite3.OperationalError):  # the copy is made; without this note the next sync only loads it whole
        mirror.write_note(_NOTE, given._replace(loaded_at=batch.loaded_at))
    return loaded


def _by_month(documents: Iterable[Document], parts: Iterable[Part]) -> tuple[dict[date, int], int]:
    """A checksum of each month's records, and the number of documents. A longer window counts in its first month."""
    months = Counter({part.window.start.date(): part.checksum for part in parts if part.postings})
    count = 0
    for document in documents:
        months[document.at.date().replace(day=1)] += checksum(document)
        count += 1
    return months, count
