"""Which documents are deleted, unposted or reversals, and how many there are of each kind and state a day."""

from datetime import date
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    and_,
    case,
    exists,
    func,
    insert,
    literal_column,
    select,
)

from executors.store import schema
from executors.store.accounts import Chart
from executors.store.records import DocumentKind
from executors.store.replacing import dated_from

K = DocumentKind
_NEED_NO_POSTING = (K.MANUAL, K.CLOSING, K.OPENING, K.INVOICE)
_ORDERS_AND_BILLS = ("Document_ПлатежноеПоручение", "Document_СчетНаОплатуПоставщика")  # these post nothing either
_NEGATIVE_BY_NATURE = (K.SALE_RETURN, K.PURCHASE_RETURN, K.CLOSING, K.OPENING)
NOT_IN_FORCE = ("deleted", "unposted")


def needs_posting(kind: str, source_type: str | None) -> bool:
    return kind not in _NEED_NO_POSTING and source_type not in _ORDERS_AND_BILLS


def document_states(documents: FromClause, postings: FromClause, in_bulk: bool) -> dict[str, ColumnElement[bool]]:
    document, posting = documents.c, postings.c
    posts = exists().where(posting.document == document.id).correlate(documents)
    # Negative postings are few and indexed, so for many documents listing them all beats a look-up for each.
    negative = select(posting.document).where(posting.amount < literal_column("0"), posting.document.is_not(None))
    if not in_bulk:
        negative = negative.where(posting.document == document.id).correlate(documents)
    return {
        "deleted": document.deleted,
        "unposted": and_(
            ~document.posted,
            ~document.deleted,
            document.kind.not_in(_NEED_NO_POSTING),
            func.coalesce(document.source_type, "").not_in(_ORDERS_AND_BILLS),
            ~posts,
        ),
        "reversal": and_(document.kind.not_in(_NEGATIVE_BY_NATURE), document.id.in_(negative)),
    }


def first_state(states: dict[str, ColumnElement[bool]]) -> ColumnElement[Any]:
    return case(*((holds, code) for code, holds in states.items()))


def derive_document_tallies(connection: Connection, chart: Chart, since: date) -> None:
    document, tally = schema.document.c, schema.document_tally
    state = first_state(document_states(schema.document, schema.posting, in_bulk=True)).label("state")
    is_hidden = document.id.in_(select(schema.hidden_document.c.id)).label("is_hidden")
    listed = select(document.kind, document.day, document.organization, state, is_hidden, document.amount)
    *key, amount = listed.where(dated_from(schema.document, since), document.organization.is_not(None)).subquery().c
    sums = select(*key, func.count(), func.coalesce(func.sum(amount), 0), func.count() - func.count(amount))
    connection.execute(insert(tally).from_select(tally.c.keys(), sums.group_by(*key)))
