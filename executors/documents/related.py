"""The documents that one document names, and those that name it."""

from sqlalchemy import ColumnElement, FromClause, and_, or_, select

from executors.contracts.documents import Related
from executors.documents.candidates import sketches
from executors.store.accounts import SETTLEMENTS, within
from executors.store.reader import Reader
from executors.store.records import LinkRole


def naming_postings(reader: Reader, postings: FromClause, id_: int) -> ColumnElement[bool]:
    """Postings that have the document as their settlement document. The counterparty is there for its index."""
    posting, party = postings.c, reader.documents_by_id([id_])[id_].counterparty
    return or_(
        *(
            and_(posting[side + "settlement"] == id_, *([posting[side + "counterparty"] == party] if party else []))
            for side in ("dt_", "kt_")
        )
    )


def related(reader: Reader, id_: int, limit: int) -> tuple[list[Related], int]:
    """The first `limit` by date, and how many there are."""
    link, posting, document = reader.document_links.c, reader.document_postings.c, reader.documents.c
    ties: dict[int, tuple[str, bool]] = {}
    for row in reader.rows(select(reader.document_links).where((link.document == id_) | (link.target == id_))):
        ties.setdefault(row.target if row.document == id_ else row.document, (row.role, row.document == id_))
    touching = posting.document == id_
    if reader.documents_by_id([id_])[id_].counterparty:
        touching |= naming_postings(reader, reader.document_postings, id_)
    for row in reader.rows(select(reader.document_postings).where(touching)):
        for account, settled in ((row.dt_account, row.dt_settlement), (row.kt_account, row.kt_settlement)):
            if within(account, *SETTLEMENTS) and settled and row.document and id_ in (settled, row.document):
                ties.setdefault(
                    settled if row.document == id_ else row.document, (LinkRole.SETTLES, row.document == id_)
                )
    ties.pop(id_, None)
    known = select(document.id).where(document.id.in_(ties), document.day.is_not(None))
    ids = [row.id for row in reader.rows(known.order_by(document.day, document.second, document.id))]
    shown = sketches(reader, ids[:limit])
    return [Related(document=each, role=ties[each.id][0], is_target=ties[each.id][1]) for each in shown], len(ids)
