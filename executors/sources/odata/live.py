"""One document's postings over OData."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from functools import cached_property

from executors.sources.odata.base import ODataBase
from executors.sources.onec.base import Row, Window
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS, BaseChart
from executors.sources.onec.values import reference
from executors.store.records import Document, Posting


class LiveOData:
    """Keeps the chart of accounts, which seldom changes."""

    is_mcp = False

    def __init__(self, base: ODataBase) -> None:
        self._base = base

    def object(self, name: str, key: str) -> Row | None:
        return self._base.object(name, key)

    def postings_of(self, document: Document, held: Sequence[Posting]) -> tuple[Posting, ...]:
        moments = {document.at, *(posting.at for posting in held)}
        postings = self._postings(document.key, (Window(at, at) for at in sorted(moments)))
        if postings or not held:
            return postings
        day = document.at.date()  # they need not be dated to the second of their document
        whole_day = Window(datetime.combine(day, time()), datetime.combine(day, time(23, 59, 59)))
        return self._postings(document.key, [whole_day])

    @cached_property
    def _chart(self) -> BaseChart:
        kinds = list(self._base.objects(SUBCONTO_KINDS, ("Ref_Key", "PredefinedDataName")))
        return BaseChart(self._base.objects(ACCOUNTS, tables=True), kinds)

    def _postings(self, key: str, windows: Iterable[Window]) -> tuple[Posting, ...]:
        """Only a period is asked for, since servers disagree on filtering postings."""
        rows = [row for window in windows for row in self._base.postings(window)]
        own = [row for row in rows if reference(row, "Recorder") == key and row["Active"]]
        own.sort(key=lambda row: int(row["LineNumber"]))
        try:
            return tuple(self._chart.posting(row) for row in own)
        except KeyError:  # an account was added since the chart was read
            self.__dict__.pop("_chart", None)
            return tuple(self._chart.posting(row) for row in own)
