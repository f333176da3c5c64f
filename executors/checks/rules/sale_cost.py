"""Goods sold at no cost, or below it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sqlalchemy import Row, case, func, or_, select, union

from executors.checks.books import Books
from executors.checks.findings import rows_of
from executors.checks.months import month_of
from executors.checks.periods import closed_by
from executors.checks.reversals import undone
from executors.checks.rule import Trait, rule
from executors.checks.rules.stock import stock_cause
from executors.checks.shelves import STOCK, unit_of
from executors.checks.vat_rates import net_of
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.store.accounts import COST_OF_SALES, SALES
from executors.store.calendar import month_end
from executors.store.trade import Loose
from executors.values import document_refs, roubles, rounded, units
from normalizer.contracts import Check, Dimension

_WITH_AGENTS = "45"


@rule(
    Check.SALE_COST,
    (*SALES, *COST_OF_SALES),
    about=[Dimension.COUNTERPARTY, Dimension.ITEM],
    roles=[Role.CUSTOMER],
    step=Step.DELIVERY,
    traits=[Trait.OF_EVENTS, Trait.STOPS_THE_CLOSE, Trait.NEEDS_QUANTITIES],
)
def sale_cost(books: Books) -> Iterator[Finding]:
    """Goods were sold at no cost, or below their cost.

    Exceptions: Services. An approved clearance is named as a possibility.
    Severity: high at no cost; low below cost
    Fix: Cure the negative stock and re-post; check price and unit.
    """
    # One finding for an item's sales at no cost, and one for those below it.
    suspects = _suspects(books)
    reversed_ids = undone(books, {row.document for row in suspects if row.document})
    suspects = [row for row in suspects if row.document not in reversed_ids]
    free = _uncosted(books, [row for row in suspects if row.cost == 0])
    for severity, rows in ((Severity.HIGH, free), (Severity.LOW, [row for row in suspects if row.cost > 0])):
        by_item = defaultdict(list)
        for row in rows:
            by_item[row.organization, row.item].append(row)
        yield from (_finding(books, severity, own) for own in by_item.values())


def _suspects(books: Books) -> Sequence[Row[Any]]:
    """Lines of goods, each with the `cost` and `lot` (quantity) of its item in its document.

    A journal ties cost to no document, so there the lot is the month's sales, with what the month close added.
    """
    line = books.reader.trade_lines.c
    goods = (
        line.is_sale,
        line.day.between(books.first_day.replace(day=1), month_end(books.day)),
        line.organization.in_(books.scope.organizations),
        line.item.is_not(None),
        ~line.is_service,
    )
    is_loose = line.loose != int(Loose.NOTHING)
    is_doubtful = or_(line.document.is_(None), line.cost == 0, line.gross - line.vat < line.cost, is_loose)
    doubtful = select(line.item, line.document).where(*goods, line.gross > 0, is_doubtful).distinct().cte()
    month = case((line.document.is_(None), month_of(line.day)))
    lot = [line.organization, line.item, line.document, month]
    lines = (
        select(line.organization, line.day, line.document, line.counterparty, line.contract, line.item, line.quantity)
        .add_columns(line.gross, net_of(line).label("net"))
        .add_columns(func.sum(line.cost).over(partition_by=lot).label("cost"))
        .add_columns(func.sum(line.quantity).over(partition_by=lot).label("lot"))
        .where(*goods, line.item.in_(select(doubtful.c.item)))
        .where(or_(line.document.is_(None), line.document.in_(select(doubtful.c.document))))
        .subquery()
    )
    sold = lines.c
    return books.reader.rows(
        select(lines)
        .where(sold.day.between(books.first_day, books.day), *books.narrow(lambda name: sold[name]))
        .where(sold.gross > 0, sold.quantity > 0, sold.lot > 0)
        .where(or_(sold.cost == 0, (sold.net + 1) * sold.lot < sold.cost * sold.quantity))
        .order_by(sold.day, sold.document, sold.item)
    )


def _uncosted(books: Books, rows: list[Row[Any]]) -> list[Row[Any]]:
    """Not flagged: what was never stock, commission goods, and what the month close costs."""
    if not rows:
        return []
    items = {row.item for row in rows}
    stocked, on_commission, products = (
        _met_on(books, items, *own) for own in ((*STOCK, _WITH_AGENTS), ["004"], ["43"])
    )
    at_close = _costed_at_close(books, items)
    closed = {id_: closed_by(books, id_) or date.min for id_ in {row.organization for row in rows}}

    def is_left_to_close(row: Row[Any]) -> bool:
        own = at_close[row.organization, row.item]
        if row.day <= closed[row.organization]:
            return month_end(row.day) in own
        return row.item in products or closed[row.organization] in own

    return [row for row in rows if row.item in stocked and row.item not in on_commission and not is_left_to_close(row)]


def _met_on(books: Books, items: Collection[int], *accounts: str) -> set[int]:
    posting, codes = books.reader.postings.c, books.reader.chart.codes(*accounts)
    sides = (
        select(posting[side + "item"]).where(posting[side + "account"].in_(codes), posting[side + "item"].in_(items))
        for side in ("dt_", "kt_")
    )
    return {item for (item,) in books.reader.rows(union(*sides))}


def _costed_at_close(books: Books, items: Collection[int]) -> dict[tuple[int, int], set[date]]:
    """The days on which an item got a cost with no sale."""
    line = books.reader.trade_lines.c
    costs = select(line.organization, line.item, line.day).where(
        line.item.in_(items), line.is_sale, line.gross == 0, line.cost > 0
    )
    days = defaultdict(set)
    for row in books.reader.rows(costs):
        days[row.organization, row.item].add(row.day)
    return days


def _finding(books: Books, severity: Severity, rows: list[Row[Any]]) -> Finding:
    first, refs = rows[0], document_refs(books.reader, (row.document for row in rows))
    net = roubles(sum(row.net for row in rows))
    cost = rounded(sum((roubles(row.cost) * row.quantity / row.lot for row in rows), Decimal(0)))
    cited = {
        row.document or place: Cited(
            document=(ref := refs.get(row.document)),
            day=row.day,
            amount=ref.amount if ref else roubles(row.gross),
            account=SALES[0],
            contract=row.contract,
        )
        for place, row in enumerate(rows, -len(rows))
    }
    return Finding(
        check=Check.SALE_COST,
        severity=severity,
        organization=first.organization,
        dimension=Dimension.ITEM,
        subject=first.item,
        entities=rows_of(Dimension.COUNTERPARTY, (row.counterparty for row in rows)),
        role=Role.CUSTOMER,
        contracts=list(dict.fromkeys(row.contract for row in rows)),
        accounts=[*COST_OF_SALES, *SALES],
        amount=abs(net - cost),
        since=first.day,
        documents=list(cited.values()),
        culprit=next(iter(cited.values())),
        params={
            "quantity": units(sum(row.quantity for row in rows)),
            "unit": unit_of(books, first.item),
            "net": net,
            "cost": cost,
        },
        cause=("below_cost", first.organization, first.item) if cost else stock_cause(first.organization, first.item),
    )
