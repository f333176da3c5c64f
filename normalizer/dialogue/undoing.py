"""A follow-up that takes a part away: «без сравнения», «убери разбивку», «по всем, не только кофе»."""

from normalizer.contracts import Query
from normalizer.request import Request

_PARTS: dict[str, dict[str, object]] = {
    "no_comparison": {"versus": None},
    "no_rows": {"group_by": (), "order": None, "limit": None},
    "no_threshold": {"thresholds": ()},
    "no_top": {"limit": None},
}
UNDOING = (*_PARTS, "beyond")


def without_undone(query: Query, request: Request) -> Query:
    named = [dimension for term in request.terms if term.kind == "no_rows" for dimension in term.value or ()]
    other_rows = tuple(dimension for dimension in query.group_by if named and dimension not in named)
    for word, parts in _PARTS.items():
        query = query.but(**parts) if request.says(word) else query
    query = query.but(group_by=other_rows or query.group_by)
    widened = {match.dimension for term in request.terms if term.kind == "beyond" for match in term.value.matches}
    return query.but(filters=tuple(each for each in query.filters if each.dimension not in widened))
