"""The documents that meet a question's conditions."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, case, exists, or_, select

from executors.contracts import Scope
from executors.contracts.documents import Sketch, State
from executors.documents.matching import Number, having_words
from executors.reports.register import document_states, filter_conditions, party_of, within_thresholds
from executors.scope import knows
from executors.store.reader import Reader
from executors.store.records import Detail
from executors.values import document_refs, names
from normalizer.contracts import Dimension, Filter, Lookup, Order, Period, Query

D = Dimension
MANY = 300
"""No more matches than this are told apart or counted."""


def candidates(query: Query, reader: Reader, scope: Scope, net: bool = False) -> list[Row[Any]]:
    """Those in force first, then in the query's order. With `net`, sums are taken without VAT."""
    lookup = query.lookup or Lookup()
    found = admitted(query, reader, scope, net).subquery()
    column = found.c
    order: list[ColumnElement[Any]] = [column.day.desc(), column.second.desc(), column.id.desc()]
    if query.order is Order.EARLIEST:
        order = [column.day, column.second, column.id]
    elif query.order in (Order.LARGEST, Order.SMALLEST):
        order = [
            column.amount.is_(None),
            column.amount.desc() if query.order is Order.LARGEST else column.amount,
            *order,
        ]
    statement = select(found).where(*within_thresholds(query, found)).order_by(column.state.is_not(None), *order)
    if lookup == Lookup():
        return list(reader.rows(statement.limit(MANY)))
    typed = {"number": lookup.number, "incoming_number": lookup.incoming_number}
    numbers = {name: Number.read(text) for name, text in typed.items() if text is not None}
    tails = [column[name].endswith(str(number.tail)) for name, number in numbers.items() if number.tail is not None]
    rows = [
        row
        for row in reader.rows(statement.where(*tails))
        if all(number.fits(getattr(row, name)) for name, number in numbers.items())
    ]
    return (rows if lookup.words is None else _with_words(rows, lookup.words, reader, scope))[:MANY]


def admitted(query: Query, reader: Reader, scope: Scope, net: bool = False) -> Select[Any]:
    """The documents that pass the filters and the dates."""
    document = reader.documents.c
    amount = document.amount - document.vat if net else document.amount
    shown = (document[name] for name in ("id", "kind", "day", "second", "number", "incoming_number"))
    statement = select(*shown, document.purpose, document.comment, amount.label("amount"), _state(reader))
    own = [each for each in query.filters if each.dimension in (D.DOCUMENT, D.ITEM)]
    return statement.where(
        *filter_conditions((each for each in query.filters if each not in own), reader),
        *(~_names(each, reader) if each.exclude else _names(each, reader) for each in own),
        _placed(query, reader, scope),
    )


def sketches(reader: Reader, ids: Iterable[int]) -> list[Sketch]:
    wanted, document = list(ids), reader.documents.c
    party = party_of(reader, "counterparty").label("party")
    statement = select(document.id, document.organization, party, _state(reader)).where(document.id.in_(wanted))
    rows = {row.id: row for row in reader.rows(statement)}
    refs, parties = document_refs(reader, rows), names(reader, (row.party for row in rows.values()))
    in_several = len({row.organization for row in rows.values()}) > 1
    return [
        Sketch(
            **refs[row.id].model_dump(),
            counterparty=parties.get(row.party),
            organization=reader.organizations.get(row.organization) if in_several else None,
            state=row.state,
        )
        for row in (rows[id_] for id_ in wanted if id_ in rows)
    ]


def _state(reader: Reader) -> ColumnElement[Any]:
    """None for a document in force."""
    states = document_states(reader, in_bulk=False)
    return case(*((states[state], state.value) for state in (State.DELETED, State.UNPOSTED))).label("state")


def _placed(query: Query, reader: Reader, scope: Scope) -> ColumnElement[bool]:
    """The query's own dates count, not the scope's: the books name documents older than their first posting."""
    document, posting = reader.documents.c, reader.postings.c
    assert isinstance(query.when, Period)
    is_named = query.chosen_ids(D.DOCUMENT) or (query.lookup and not query.order)
    is_open = is_named and not query.when.start and query.when.end >= scope.data_to
    days = (query.when.start or date.min, date.max if is_open else query.when.end)
    placed = document.organization.in_(scope.organizations) & document.day.between(*days)
    if not query.chosen_ids(D.DOCUMENT):
        return placed
    # One whose type 1C does not publish has no header, so its postings place it.
    posts = exists().where(
        posting.document == document.id, posting.organization.in_(scope.organizations), posting.day.between(*days)
    )
    return placed | (document.day.is_(None) & posts.correlate(reader.documents))


def _names(each: Filter, reader: Reader) -> ColumnElement[bool]:
    document, line, posting = reader.documents.c, reader.document_lines.c, reader.postings.c
    if each.dimension is D.DOCUMENT:
        return document.id.in_(each.ids)
    in_lines = exists().where(line.document == document.id, line.item.in_(each.ids))
    posted = posting.dt_item.in_(each.ids) | posting.kt_item.in_(each.ids)
    in_postings = exists().where(posting.document == document.id, posted)
    return or_(in_lines.correlate(reader.documents), in_postings.correlate(reader.documents))


def _with_words(rows: Sequence[Row[Any]], words: str, reader: Reader, scope: Scope) -> list[Row[Any]]:
    """A journal has no purposes but those in the text of its postings."""
    holds, posting = having_words(words), reader.postings.c
    posted: set[int] = set()
    if not knows(reader, scope, Detail.HEADERS):
        texts = select(posting.document, posting.text).where(posting.document.is_not(None)).distinct()
        posted = {row.document for row in reader.rows(texts) if holds(row.text)}
    return [row for row in rows if row.id in posted or holds(f"{row.purpose or ''} {row.comment or ''}")]
