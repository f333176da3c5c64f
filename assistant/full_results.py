"""An answer beyond its first page: further rows, and files. Each is counted anew from the block's query."""

from dataclasses import dataclass, replace

from assistant.contracts import DownloadRequest, RowsRequest
from assistant.problems import Refusal, RefusalCode
from composer import downloads, paging
from composer.contracts import Block, File
from composer.parts import Part, answered
from executors.contracts import PAGE_ROWS, Options, RetrievalResult
from executors.planner import route_of
from executors.results import normalize_retrieval_result
from executors.routes import execute
from executors.store.reader import Reader
from normalizer.context import Context
from normalizer.contracts import Query
from normalizer.names import NameIndex
from normalizer.understand import understand_query

_FEWEST_READ = 1000  # enough for any ОСВ with its sub-accounts, so that all of its pages are cut from one list


@dataclass(frozen=True)
class FullResults:
    reader: Reader
    names: NameIndex
    options: Options
    max_rows: int

    def rows(self, request: RowsRequest) -> Block:
        needed = self.max_rows if request.sort else max(request.offset + PAGE_ROWS, _FEWEST_READ)
        part, result = self._answer(request.query, min(needed, self.max_rows))
        if request.sort or request.offset + PAGE_ROWS > self.max_rows:
            self._require_whole(part)
        if not (block := paging.page(part, result, request.place, request.offset, request.sort)):
            raise Refusal(RefusalCode.NO_TABLE)
        return block

    def download(self, request: DownloadRequest) -> File:
        parts = [self._answer(query, self.max_rows)[0] for query in request.queries]
        for part in parts:
            self._require_whole(part)
        if not (file := downloads.download(parts, request.format)):
            raise Refusal(RefusalCode.NO_TABLE)
        return file

    def _answer(self, query: Query, rows: int) -> tuple[Part, RetrievalResult]:
        """A top stays the top that was asked for; a later page of a list stands for the whole list."""
        query = query if query.limit else query.but(offset=0)
        understanding = understand_query(query, Context(self.options.today, self.names))
        [fragment] = understanding.fragments
        if fragment.query is None:
            raise Refusal(RefusalCode.INVALID_FIELD, field="query")
        raw = execute(route_of(query), query, self.reader, replace(self.options, page_rows=rows))
        result = normalize_retrieval_result(fragment, raw)
        part = answered(fragment, query, result, understanding)
        if result.errors:
            raise Refusal(RefusalCode.NOT_ANSWERED, reason=part.worded.lead)
        return part, result

    def _require_whole(self, part: Part) -> None:
        if any(block.table and block.table.selected_rows > self.max_rows for block in part.worded.blocks):
            raise Refusal(RefusalCode.TOO_MANY_ROWS, limit=self.max_rows)
