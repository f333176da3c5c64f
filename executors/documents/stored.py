"""A document of the copy as the records that a source gives, so that it compares with 1C's and shows alike."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Row, select

from executors.sources.live import Version
from executors.store.reader import Reader
from executors.store.records import Document, DocumentKind, Line, Posting, Side
from executors.store.schema import ENTITY_SUBCONTO

PARTIES = ("organization", "counterparty", "contract", "warehouse", "person")
_AS_STORED = set(Document._fields) - {"kind", "at", "lines", "links", *PARTIES}


def stored_version(reader: Reader, id_: int) -> Version:
    """Without links. One whose type 1C does not publish takes its date and organisation from its postings."""
    header, line = reader.documents_by_id([id_])[id_], reader.document_lines.c
    lines = reader.rows(select(reader.document_lines).where(line.document == id_).order_by(line.line))
    postings = stored_postings(reader, reader.document_postings, reader.document_postings.c.document == id_)
    keys = _keys(reader.entities_by_id([*(getattr(header, name) for name in PARTIES), *(row.item for row in lines)]))
    parties: dict[str, Any] = {name: keys.get(getattr(header, name)) for name in PARTIES}
    if header.day is None and postings:
        parties["organization"] = postings[0].organization
    document = Document(
        kind=DocumentKind(header.kind),
        at=_moment(header) if header.day else postings[0].at if postings else datetime.min,
        lines=tuple(Line(keys.get(row.item), row.quantity, row.net, row.vat, row.vat_rate, row.text) for row in lines),
        **parties,
        **{name: getattr(header, name) for name in _AS_STORED},
    )
    return Version(document, postings)


def stored_postings(reader: Reader, postings: FromClause, *conditions: ColumnElement[bool]) -> tuple[Posting, ...]:
    posting = postings.c
    statement = select(postings).where(*conditions)
    rows = reader.rows(statement.order_by(posting.day, posting.second, posting.line, posting.id))
    entities = _keys(reader.entities_by_id([*_subconto(rows, *ENTITY_SUBCONTO), *(row.organization for row in rows)]))
    documents = _keys(reader.documents_by_id([*_subconto(rows, "settlement"), *(row.document for row in rows)]))

    def side(row: Row[Any], prefix: str) -> Side | None:
        held = {name: getattr(row, prefix + name) for name in Side._fields}
        held |= {name: entities.get(held[name]) for name in ENTITY_SUBCONTO}
        held["settlement"] = documents.get(held["settlement"])
        return Side(**held) if held["account"] else None

    return tuple(
        Posting(
            entities[row.organization],
            _moment(row),
            documents.get(row.document),
            row.line,
            side(row, "dt_"),
            side(row, "kt_"),
            row.amount,
            row.text,
        )
        for row in rows
    )


def _subconto(rows: Sequence[Row[Any]], *names: str) -> list[int | None]:
    return [getattr(row, prefix + name) for row in rows for prefix in ("dt_", "kt_") for name in names]


def _keys(rows: dict[int, Row[Any]]) -> dict[int, str]:
    return {id_: row.key for id_, row in rows.items()}


def _moment(row: Row[Any]) -> datetime:
    return datetime.combine(row.day, time()) + timedelta(seconds=row.second or 0)
