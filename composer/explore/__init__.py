"""What makes an answer a place to go on from: rows that open, a chart, and the next questions."""

from collections.abc import Sequence

from composer.contracts import Asked, Block, Table
from composer.explore import charts, drills
from executors.contracts import Item, RetrievalResult
from executors.contracts.documents import DocumentCard, EntryCard, FoundPostings
from executors.contracts.findings import Finding
from executors.contracts.reports import LedgerRow, TrialBalance
from executors.contracts.reviews import Change
from executors.contracts.statements import Gap


def enrich(blocks: list[Block], asked: Asked, result: RetrievalResult) -> None:
    for block, drill in zip(blocks, drills.of_figures(asked, result, len(blocks)), strict=False):
        block.opens = drill
    for place, block in enumerate(blocks):
        if block.table:
            items = items_behind(block.table, place, result)
            annotate(block.table, items, asked, result)
            block.chart = charts.chart(block.table, items, asked, result)


def items_behind(table: Table, place: int, result: RetrievalResult) -> Sequence[Item]:
    """One for each row of the table in the block at `place`, or none where rows are not the result's items."""
    summary = result.summary
    if isinstance(summary, Gap | DocumentCard | EntryCard | FoundPostings):
        return []
    is_apart = isinstance(summary, TrialBalance) and (place > 0 or not result.items)
    items = summary.off_balance if is_apart and isinstance(summary, TrialBalance) else result.items
    return items if len(items) == len(table.rows) else []


def annotate(table: Table, items: Sequence[Item], asked: Asked, result: RetrievalResult) -> None:
    opens, marks = [drills.of_row(item, asked, result) for item in items], [_mark(item) for item in items]
    table.opens, table.marks = opens if any(opens) else [], marks if any(marks) else []


def _mark(item: Item) -> str | None:
    if isinstance(item, LedgerRow):
        return "subtotal" if item.is_subtotal else None
    finding = item.finding if isinstance(item, Change) else item
    return finding.severity.value if isinstance(finding, Finding) else None
