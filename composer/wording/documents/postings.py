"""Postings in a table, and those found in place of a document."""

from composer import formats
from composer.contracts import Asked, Block, Column, Table, Worded
from composer.wording import tables
from executors.contracts import DocumentRef, RetrievalResult
from executors.contracts.documents import FoundPostings, PostingRow, SideRow
from normalizer.contracts import Order

_IN_TEXT = 6
_WHICH = {None: "на эту сумму", Order.LATEST: "за последний такой день", Order.EARLIEST: "за первый такой день"}


def word_postings(asked: Asked, result: RetrievalResult) -> Worded:
    found = result.summary
    assert isinstance(found, FoundPostings)
    title = f"Проводки {_WHICH[asked.query.order]}"
    gist = f"{title}: {formats.number(found.total_postings)}"
    details = [_told(row) for row in found.postings[:_IN_TEXT]] + [cut(len(found.postings), found.total_postings)]
    table = posting_table(found.postings, found.total_postings)
    return Worded(formats.sentence(gist), details, [Block(title=title, table=table)], gist=gist)


def cut(shown: int, total: int) -> str:
    return f"В таблице показаны {shown} из {formats.number(total)}." if shown < total else ""


def posting_table(rows: list[PostingRow], total: int, document: DocumentRef | None = None) -> Table:
    """What goes without saying on the card of `document` is left out."""
    other_days = any(document is None or row.day != document.day for row in rows)
    fields: list[tables.Field] = [
        *tables.filled((Column(title="Дата", type="date"), [row.day if other_days else None for row in rows])),
        (Column(title="Дебет"), [row.debit.account for row in rows]),
        *tables.filled((Column(title="Аналитика дебета"), [_analytics(row.debit, document) for row in rows])),
        (Column(title="Кредит"), [row.credit.account for row in rows]),
        *tables.filled(
            (Column(title="Аналитика кредита"), [_analytics(row.credit, document) for row in rows]),
            (Column(title="Количество", type="number"), [row.debit.quantity or row.credit.quantity for row in rows]),
        ),
        (Column(title="Сумма", type="money"), [row.amount for row in rows]),
        *tables.filled((Column(title="Содержание"), [row.text for row in rows])),
    ]
    return tables.table(fields, total)


def _analytics(side: SideRow, own: DocumentRef | None) -> str | None:
    other = None if own and side.settlement and side.settlement.id == own.id else side.settlement
    return "; ".join([*side.analytics, *([formats.document(other)] if other else [])]) or None


def _told(row: PostingRow) -> str:
    sides = (
        formats.spaced(mark, side.account, f"({formats.name(side.analytics[0])})" if side.analytics else "")
        for mark, side in (("Дт", row.debit), ("Кт", row.credit))
        if side.account
    )
    return f"{formats.day(row.day)}: {formats.spaced(*sides)} — {formats.money(row.amount)}."
