"""An account's card: its postings in order, each with the balance after it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import accumulate
from typing import Any

from sqlalchemy import Row, literal_column, select, union_all

from executors.contracts import Options, Raw
from executors.contracts.reports import AccountCard, CardRow
from executors.reports.movements import net_turnover, report_totals
from executors.reports.paging import next_page, page_size
from executors.reports.selection import Selection, select_account
from executors.reports.turnovers import sides_by_day
from executors.store.coverage import ONE_DAY
from executors.store.masks import HIDDEN
from executors.store.reader import Reader
from executors.store.schema import ENTITY_SUBCONTO
from executors.values import document_refs, names, roubles, units
from normalizer.contracts import Query

_OWN = ("account", *ENTITY_SUBCONTO)
_SHOWN = (*_OWN, *("corr_" + name for name in _OWN), "quantity")


def account_card(query: Query, reader: Reader, options: Options) -> Raw:
    selection, notices = select_account(query, reader, options)
    counts = sides_by_day(selection)
    summary = AccountCard(**report_totals(selection), offset=query.offset, total_rows=counts.total())
    opening = summary.total.opening.net if summary.total.opening else None
    rows = _page(selection, counts, query.offset, page_size(query, options), opening)
    return Raw(
        summary=summary,
        items=list(rows),
        scope=selection.scope,
        nothing_found=not rows and summary.expanded.is_blank,
        notices=notices,
        offers=next_page(query, len(rows), summary.total_rows),
    )


def _page(
    selection: Selection, counts: Counter[date], offset: int, size: int, opening: Decimal | None
) -> list[CardRow]:
    """Only the days that the page touches are sorted; the days before it come as one sum."""
    days, passed, skipped = [], 0, 0
    for day in sorted(counts):
        if passed + counts[day] <= offset:
            skipped += counts[day]
        elif passed < offset + size:
            days.append(day)
        passed += counts[day]
    if not days:
        return []
    if opening is not None and skipped:
        opening += roubles(net_turnover(replace(selection, days=(selection.days[0], days[0] - ONE_DAY))))
    start = offset - skipped
    found = _postings(replace(selection, days=(days[0], days[-1])), start + size)
    moved = list(accumulate(row.amount * row.sign for row in found))[start:]
    found = found[start:]

    reader = selection.reader
    documents = document_refs(reader, (row.document for row in found))
    ids = [[[getattr(row, side + name) for name in ENTITY_SUBCONTO] for side in ("", "corr_")] for row in found]
    named = names(reader, (id_ for sides in ids for side in sides for id_ in side))
    return [
        CardRow(
            day=row.day,
            document=documents.get(row.document),
            text=row.text,
            hidden=bool(row._mapping.get(HIDDEN)),
            account=row.account,
            analytics=[named[id_] for id_ in own if id_ in named],
            corr_account=row.corr_account,
            corr_analytics=[named[id_] for id_ in other if id_ in named],
            is_debit=row.sign > 0,
            amount=roubles(row.amount),
            quantity=units(row.quantity),
            balance=None if opening is None else opening + roubles(running),
        )
        for row, running, (own, other) in zip(found, moved, ids, strict=True)
    ]


def _postings(selection: Selection, count: int) -> Sequence[Row[Any]]:
    postings = selection.reader.postings
    common = [postings.c[name] for name in ("id", "day", "second", "document", "text", "amount")]
    common += [] if selection.reader.access.payroll else [postings.c[HIDDEN]]
    sides = []
    for sign in (1, -1):
        column, conditions = selection.side(postings, is_debit=sign > 0)
        shown = (column(name).label(name) for name in _SHOWN)
        sides.append(select(*common, *shown, literal_column(str(sign)).label("sign")).where(*conditions))
    both = union_all(*sides).subquery()
    order = (both.c.day, both.c.second, both.c.document, both.c.id, both.c.sign.desc())
    return selection.reader.rows(select(both).order_by(*order).limit(count))
