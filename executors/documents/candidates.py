"""The documents that meet a question's conditions."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Numeric, Row, Select, cast, exists, literal, select

from executors.contracts import Scope
from executors.contracts.documents import Sketch
from executors.documents.matching import Number, having_words
from executors.reports.register import filter_conditions, party_of, states_of, within_thresholds
from executors.reports.seeking import BY_SIZE, dated, leading
from executors.scope import days_of, knows
from executors.store.coverage import Days
from executors.store.document_states import NOT_IN_FORCE, first_state
from executors.store.reader import Reader
from executors.store.records import Detail
from executors.store.schema import number_tail
from executors.values import document_refs, names
from normalizer.contracts import Dimension, Lookup, Order, Period, Query

D = Dimension
MANY = 300
"""No more matches than this are told apart or counted."""


def candidates(query: Query, reader: Reader, scope: Scope, net: bool = False) -> list[Row[Any]]:
    """Those in force first, then in the query's order. With `net`, sums are taken without VAT."""
    lookup = query.lookup or Lookup()
    typed = {"number": lookup.number, "incoming_number": lookup.incoming_number}
    numbers = {name: Number.read(text) for name, text in typed.items() if text is not None}

    def listed(by_day: bool) -> Select[Any]:
        found = admitted(query, reader, scope, net, by_day).subquery()
        ends = (_ends_like(found.c[name], number) for name, number in numbers.items())
        return select(found).where(*within_thresholds(query, found), *ends)

    if lookup != Lookup():
        # The prefix and the words are matched here, so no limit can be set in SQL.
        rows = [
            row
            for row in reader.rows(_in_order(query, _with_text(listed(True), lookup, reader, scope)))
            if all(number.fits(getattr(row, name)) for name, number in numbers.items())
        ]
        return (rows if lookup.words is None else _with_words(rows, lookup.words, reader, scope))[:MANY]
    if any(each.op == "=" for each in query.thresholds):
        few = listed(True)
    else:
        few = leading(reader, query.but(order=query.order or Order.LATEST), listed, days_of(scope), MANY, "state")
    return list(reader.rows(_in_order(query, few).limit(MANY)))


def admitted(query: Query, reader: Reader, scope: Scope, net: bool = False, by_day: bool = True) -> Select[Any]:
    """The documents that pass the filters and the dates."""
    document = reader.documents.c
    amount = document.amount - document.vat if net else document.amount
    shown = (document[name] for name in ("id", "kind", "day", "second", "number", "incoming_number"))
    statement = select(*shown, document.purpose, document.comment, amount.label("amount"), _state(reader))
    return statement.where(*filter_conditions(query.filters, reader), *_placed(query, reader, scope, by_day))


def tail_value(tail: int) -> ColumnElement[Any]:
    """To compare with `number_tail`. It goes as text, since it may be too long for an integer."""
    return cast(literal(str(tail)), Numeric)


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
    states = states_of(reader, in_bulk=False)
    return first_state({each: states[each] for each in NOT_IN_FORCE}).label("state")


def _in_order(query: Query, found: Select[Any]) -> Select[Any]:
    column = found.selected_columns
    order: list[ColumnElement[Any]] = [column.day, column.second, column.id]
    if query.order is not Order.EARLIEST:
        order = [each.desc() for each in order]
    if query.order in BY_SIZE:
        size = column.amount.desc() if query.order is Order.LARGEST else column.amount
        order = [column.amount.is_(None), size, *order]
    return found.order_by(column.state.is_not(None), *order)


def _ends_like(held: ColumnElement[str], typed: Number) -> ColumnElement[bool]:
    if typed.tail is None:
        return (held != "") & number_tail(held).is_(None)
    return (held != "") & (number_tail(held) == tail_value(typed.tail))


def _days(query: Query, scope: Scope) -> Days:
    """The query's own dates count, not the scope's: the books name documents older than their first posting."""
    assert isinstance(query.when, Period)
    is_named = query.chosen_ids(D.DOCUMENT) or (query.lookup and not query.order)
    is_open = is_named and not query.when.start and query.when.end >= scope.data_to
    return query.when.start or date.min, date.max if is_open else query.when.end


def _placed(query: Query, reader: Reader, scope: Scope, by_day: bool) -> list[ColumnElement[bool]]:
    document, posting, days = reader.documents.c, reader.document_postings.c, _days(query, scope)
    own = document.organization.in_(scope.organizations)
    if not query.chosen_ids(D.DOCUMENT):
        return [own, *dated(reader.documents, query, days, by_day)]
    # One whose type 1C does not publish has no header, so its postings place it.
    posts = exists().where(
        posting.document == document.id, posting.organization.in_(scope.organizations), posting.day.between(*days)
    )
    return [(own & document.day.between(*days)) | (document.day.is_(None) & posts.correlate(reader.documents))]


def _with_text(found: Select[Any], lookup: Lookup, reader: Reader, scope: Scope) -> Select[Any]:
    """Most documents have no text that words could be sought in."""
    if lookup.words is None or not knows(reader, scope, Detail.HEADERS):
        return found
    return found.where((found.selected_columns.purpose != "") | (found.selected_columns.comment != ""))


def _with_words(rows: Sequence[Row[Any]], words: str, reader: Reader, scope: Scope) -> list[Row[Any]]:
    """A journal has no purposes but those in the text of its postings."""
    holds, posting = having_words(words), reader.document_postings.c
    posted: set[int] = set()
    if not knows(reader, scope, Detail.HEADERS):
        texts = select(posting.document, posting.text).where(posting.document.is_not(None)).distinct()
        posted = {row.document for row in reader.rows(texts) if holds(row.text)}
    return [row for row in rows if row.id in posted or holds(f"{row.purpose or ''} {row.comment or ''}")]
