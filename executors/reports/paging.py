"""One page of a report's rows, and the query for the next."""

from executors.contracts import Options
from executors.problems import Problem
from executors.problems.reports import ReportProblem
from normalizer.contracts import Query


def page_size(query: Query, options: Options) -> int:
    return min(query.limit or options.page_rows, options.page_rows)


def next_page(query: Query, shown: int, total_rows: int) -> list[Query]:
    """An empty page after the first is not an empty report, so it is a Problem."""
    if query.offset and not shown:
        raise Problem(ReportProblem.PAST_THE_END, offers=[query.but(offset=0)])
    following = query.offset + shown
    return [query.but(offset=following)] if following < total_rows else []
