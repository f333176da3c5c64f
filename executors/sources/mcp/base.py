"""Single objects and their postings, read through the toolkit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from executors.problems import Problem
from executors.problems.mcp import McpProblem
from executors.sources.mcp import queries
from executors.sources.mcp.replies import as_odata
from executors.sources.onec.base import Row
from executors.sources.onec.chart import BaseChart
from executors.sources.onec.document_types import PREFIX, document_type
from executors.sources.onec.documents import READ_TABLES
from executors.store.records import Document, Posting

if TYPE_CHECKING:
    from executors.sources.mcp.client import Toolkit

_COMMON = {"Ссылка": "Ref_Key", "ПометкаУдаления": "DeletionMark"}
_OF_A_DOCUMENT = {**_COMMON, "Номер": "Number", "Дата": "Date", "Проведен": "Posted"}
_OF_AN_ENTRY = {**_COMMON, "Код": "Code", "Наименование": "Description", "Владелец": "Owner", "ЭтоГруппа": "IsFolder"}


class McpBase:
    is_mcp = True

    def __init__(self, toolkit: "Toolkit") -> None:
        self._toolkit = toolkit
        self.label = toolkit.address

    def organizations(self) -> set[str]:
        (rows,) = self._toolkit.rows(queries.ORGANIZATIONS)
        return {as_odata(row, {})["Ref_Key"] for row in rows}

    def object(self, name: str, key: str) -> Row | None:
        (rows,) = self._toolkit.rows(queries.header(name, key))
        if not rows:
            return None
        is_document = name.startswith(PREFIX)
        row = as_odata(rows[0], _OF_A_DOCUMENT if is_document else _OF_AN_ENTRY)
        if len(rows) > 1 or row["Ref_Key"] != key:
            raise Problem(McpProblem.MALFORMED, detail=name)
        # A table part shows in the header only as a column, which tells that this release has it.
        parts = [part for part in READ_TABLES if part in row]
        row = {field: value for field, value in row.items() if field not in parts}
        if is_document and document_type(name).has_tables:
            if not parts:
                raise Problem(McpProblem.MALFORMED, detail=name)
            answers = self._toolkit.rows(*(queries.table_part(name, part, key) for part in parts))
            row |= {part: [as_odata(line, {}) for line in lines] for part, lines in zip(parts, answers, strict=True)}
        return row

    def postings_of(self, document: Document, held: Sequence[Posting]) -> tuple[Posting, ...]:
        (found,) = self._toolkit.rows(queries.postings(document.source_type or "", document.key))
        rows = [as_odata(row, {}) for row in found]
        chart = _chart_of(rows)
        return tuple(map(chart.posting, rows))


def _chart_of(rows: list[Row]) -> BaseChart:
    """As much of the chart as the rows carry with them. The whole of it would not fit the row limit."""
    unread = {"Type": None, "OffBalance": False, "ExtDimensionTypes": ()}
    accounts = (
        {"Ref_Key": row[f"Account{side}"], "Code": row[f"Code{side}"], **unread}
        for row in rows
        for side in queries.SIDES
    )
    kinds = {value for row in rows for field, value in row.items() if field.startswith("ExtDimensionType")}
    return BaseChart(accounts, ({"Ref_Key": kind, "PredefinedDataName": kind} for kind in kinds))


def open_mcp(url: str, token: str, timeout: float) -> McpBase:
    """Sends nothing yet."""
    try:
        from executors.sources.mcp.client import Toolkit
    except ImportError as error:
        raise Problem(McpProblem.NO_SDK) from error
    return McpBase(Toolkit(url, token, timeout))
