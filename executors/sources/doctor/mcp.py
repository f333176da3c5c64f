"""The way to a base through the MCP toolkit. Its health page needs no token, so real queries are sent."""

from collections.abc import Iterator
from datetime import datetime, time
from functools import partial

from sqlalchemy import select

from executors.problems.doctor import DoctorNote, Grade
from executors.problems.mcp import McpProblem
from executors.sources.doctor import Verdict, verdict
from executors.sources.doctor.copy import copied_organizations
from executors.sources.live import LiveSource, Version
from executors.sources.mcp.base import open_mcp
from executors.sources.onec.base import patiently
from executors.sources.onec.document_types import KNOWN_TYPES
from executors.store.reader import Reader
from executors.store.records import Document, DocumentKind


def examine(url: str, token: str, timeout: float, reader: Reader) -> Iterator[Verdict]:
    base = open_mcp(url, token, timeout)
    organizations = patiently("", base.organizations)
    yield verdict(Grade.GOOD, DoctorNote.ANSWERS, address=base.label)
    if not token:
        yield verdict(Grade.WARNING, DoctorNote.NO_TOKEN)
    copied = copied_organizations(reader)
    if copied and organizations.isdisjoint(copied):
        yield verdict(Grade.FAULT, McpProblem.OTHER_BASE)
        return
    document = reader.documents.c
    known = select(reader.documents).where(document.source_type.in_(KNOWN_TYPES), document.posted)
    for row in reader.rows(known.order_by(document.day.desc()).limit(1)) if copied else ():
        at = datetime.combine(row.day, time())
        sample = Document(row.key, DocumentKind(row.kind), row.title, row.number, at, "", source_type=row.source_type)
        if patiently(row.source_type, partial(LiveSource(base).document, Version(sample, ()))):
            yield verdict(Grade.GOOD, DoctorNote.DOCUMENT_READ)
            return
    yield verdict(Grade.UNTESTED, DoctorNote.NO_DOCUMENT)
