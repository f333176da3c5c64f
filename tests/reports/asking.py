"""Asking for a report and reading it as the composer does."""

from composer.contracts import Asked
from composer.wording.problems import problem_text
from composer.wording.reports import WORDERS
from executors.contracts import Options
from executors.planner import route_of
from executors.results import normalize_retrieval_result
from executors.routes import execute
from normalizer.contracts import Filter, Fragment, Period, Query, misfit
from tests.ledger import TODAY, id_of

MARCH = Period(start="2026-03-01", end="2026-03-31")


def only(dimension, *codes, exclude=False):
    return Filter(dimension=dimension, codes=codes, exclude=exclude)


def named(reader, dimension, name, exclude=False):
    return Filter(dimension=dimension, ids=(id_of(reader, dimension, name),), exclude=exclude)


class Answer:
    def __init__(self, reader, what, *filters, when=MARCH, page_rows=50, **parts):
        query = Query(what=what, when=when, filters=filters, **parts)
        assert misfit(query) is None
        raw = execute(route_of(query), query, reader, Options(today=TODAY, page_rows=page_rows))
        fragment = Fragment(fragment_id="F1", text="", execution_readiness="ready", query=query)
        result = normalize_retrieval_result(fragment, raw)
        assert result.status != "error", result.errors
        self.status, self.summary, self.items, self.offers = result.status, result.summary, result.items, result.offers
        self.codes = [each.code for each in (*result.errors, *result.notices)]
        lines = [problem_text(each.code, each.params) for each in (*result.errors, *result.notices)]
        self.blocks, self.examples = [], []
        if not result.errors:
            names = {id_: row.name for id_, row in reader.entities_by_id(query.entity_ids()).items()}
            worded = WORDERS[type(result.summary)](Asked(query, names), result)
            lines = [worded.lead, *worded.details, *lines]
            self.blocks, self.examples = worded.blocks, worded.examples
        self.text = "\n".join(lines).replace("\u00a0", " ")

    def column(self, title, block=0):
        table = self.blocks[block].table
        place = [column.title for column in table.columns].index(title)
        return [row[place] for row in table.rows]

    @property
    def titles(self):
        return [column.title for column in self.blocks[0].table.columns]

    @property
    def figures(self):
        return [block.figure.value for block in self.blocks if block.figure]
