"""What to offer when no document matches."""

from decimal import Decimal
from heapq import nsmallest
from typing import Any

from sqlalchemy import func, select

from executors.contracts import Options, Scope
from executors.documents.candidates import admitted, candidates, sketches
from executors.documents.matching import Number
from executors.problems import Problem
from executors.problems.documents import DocumentProblem
from executors.scope import knows
from executors.store.reader import Reader
from executors.store.records import Detail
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
    found = admitted(query, reader, scope).subquery().c
    rows = reader.rows(select(found.id, found[field]).where(found[field] != "").order_by(found.day.desc(), found.id))
    numbers = [(row.id, Number.read(getattr(row, field))) for row in rows]
    distances = [
        (abs(number.tail - typed.tail), not typed.has_prefix_of(number), place, id_)
        for place, (id_, number) in enumerate(numbers)
        if number.tail is not None and typed.tail is not None
    ]
    return [id_ for *_, id_ in nsmallest(NEAREST, distances)]


def _by_sum(query: Query, reader: Reader, scope: Scope, amount: Decimal) -> list[int]:
    found = admitted(query, reader, scope).subquery().c
    distance = func.abs(found.amount - int(amount * 100))
    statement = select(found.id).where(found.amount.is_not(None), found.state.is_(None))
    return [row.id for row in reader.rows(statement.order_by(distance, found.day.desc(), found.id).limit(NEAREST))]
