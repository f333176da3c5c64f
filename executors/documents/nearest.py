"""What to offer when no document matches."""

from decimal import Decimal
from heapq import nsmallest
from typing import Any

from sqlalchemy import func, select

from executors.contracts import Options, Scope
from executors.documents.candidates import admitted, candidates, sketches, tail_value
from executors.documents.matching import Number
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.reports.seeking import around
from executors.scope import knows
from executors.store.reader import Reader
from executors.store.records import Detail
from executors.store.schema import number_tail
from normalizer.contracts import Dimension, Filter, Lookup, Period, Query

NEAREST = 5


def not_found(query: Query, reader: Reader, scope: Scope, options: Options) -> Problem:
    lookup = query.lookup or Lookup()
    anywhere = query.but(when=Period(start=None, end=options.today), filters=(), thresholds=(), order=None, lookup=None)
    amount = next((each.value for each in query.thresholds if each.op == "="), None)
    params: dict[str, Any]
    if number := lookup.number or lookup.incoming_number:
        field = "number" if lookup.number else "incoming_number"
        kinds = tuple(query.filters_on(Dimension.DOCUMENT_KIND))
        namesakes = anywhere.but(lookup=Lookup(**{field: number}), filters=kinds)
        everyone = scope.model_copy(update={"organizations": reader.organizations})
        same = [row.id for row in candidates(namesakes, reader, everyone)]
        ids = same[:NEAREST] or _by_number(query, reader, scope, field, Number.read(number))
        code = DocumentProblem.NO_NUMBER
        params = {"number": number, "incoming": not lookup.number, "elsewhere": bool(same)}
        params["only_mentioned"] = not knows(reader, scope, Detail.DOCUMENTS)
    else:
        ids = [] if amount is None else _by_sum(query, reader, scope, amount)
        code, params = DocumentProblem.NOT_FOUND, {"amount": amount, "when": scope.when}
    documents = sketches(reader, ids)
    offers = [narrowed(anywhere, each.id) for each in documents]
    return Problem(code, **params, data_to=scope.data_to, documents=documents, offers=offers)


def narrowed(query: Query, id_: int) -> Query:
    others = (each for each in query.filters if each.dimension is not Dimension.DOCUMENT)
    return query.but(filters=(*others, Filter(dimension=Dimension.DOCUMENT, ids=(id_,))))


def _by_number(query: Query, reader: Reader, scope: Scope, field: str, typed: Number) -> list[int]:
    if typed.tail is None:
        return []
    found = admitted(query, reader, scope, by_day=False).subquery().c
    numbered = select(found.id, found.kind, found[field]).where(found[field] != "")
    near = around(reader, query, numbered, number_tail(found[field]), tail_value(typed.tail), NEAREST)
    rows = reader.rows(near.order_by(found.day.desc(), found.id))
    numbers = [(row.id, Number.read(getattr(row, field))) for row in rows]
    distances = [
        (abs(number.tail - typed.tail), not typed.has_prefix_of(number), place, id_)
        for place, (id_, number) in enumerate(numbers)
        if number.tail is not None
    ]
    return [id_ for *_, id_ in nsmallest(NEAREST, distances)]


def _by_sum(query: Query, reader: Reader, scope: Scope, amount: Decimal) -> list[int]:
    found, kopecks = admitted(query, reader, scope, by_day=False).subquery().c, int(amount * 100)
    in_force = select(found.id, found.kind).where(found.state.is_(None))
    near = around(reader, query, in_force, found.amount, kopecks, NEAREST)
    order = (func.abs(found.amount - kopecks), found.day.desc(), found.id)
    return [row.id for row in reader.rows(near.order_by(*order).limit(NEAREST))]
