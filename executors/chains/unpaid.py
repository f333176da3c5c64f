"""How much of a period's sales or purchases is paid by today, and which documents are not."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import FromClause, Row, func, select, tuple_

from executors.chains.deliveries import Deliveries, origin
from executors.chains.settlements import due_day, latest_books, narrowed, on_accounts
from executors.checks.books import Books
from executors.contracts import Options, Raw
from executors.contracts.chains import Move
from executors.contracts.findings import Role
from executors.contracts.statements import Debtor, Unpaid, UnpaidDocument
from executors.reports.paging import next_page, page_size
from executors.scope import days_of, resolve_scope
from executors.store.accounts import (
    CUSTOMER_ADVANCES,
    CUSTOMER_DEBT,
    INPUT_VAT,
    SALES_VAT,
    SUPPLIER_ADVANCES,
    SUPPLIER_DEBT,
)
from executors.store.open_items import open_items
from executors.store.reader import Reader
from executors.values import document_refs, names, roubles
from normalizer.contracts import Chain, Query

_DEBTORS = 15


def unpaid(query: Query, reader: Reader, options: Options) -> Raw:
    scope, notices = resolve_scope(query, reader, options)
    books, missing = latest_books(query, reader, options, list(scope.organizations))
    role, sign, debts, advances = (
        (Role.CUSTOMER, 1, CUSTOMER_DEBT, CUSTOMER_ADVANCES)
        if query.chain is Chain.UNPAID_SALES
        else (Role.SUPPLIER, -1, SUPPLIER_DEBT, SUPPLIER_ADVANCES)
    )
    codes, narrow = reader.chart.codes(*debts), narrowed(reader, query, books.scope.organizations)
    deliveries = Deliveries(books, codes, narrow, sign, days_of(scope))
    count, moves = _posted(reader, deliveries)

    still_open = open_items(reader, codes, books.day, sign, books.default_term(sign), narrow)
    items = select(still_open, origin(still_open.c.day, still_open.c.document).label("origin")).cte()
    delivered = deliveries.made(deliveries.moves(select(items.c.origin)))
    held = select(items, delivered.c.amount.label("whole")).where(items.c.origin == delivered.c.origin).subquery().c
    key = [held.organization, held.counterparty, held.contract, held.document, held.day, held.whole]
    sums = (
        func.sum(held.amount).label("rest"),
        func.min(held.due).label("due"),
        func.max(held.by_fifo).label("by_fifo"),
    )
    owing = select(*key, *sums).group_by(*key).cte()
    row = owing.c
    of_party = func.sum(row.rest).over(partition_by=row.counterparty).label("of_party")
    order = (of_party.desc(), row.counterparty, row.day, row.document, row.contract)
    page = reader.rows(select(owing, of_party).order_by(*order).limit(page_size(query, options)).offset(query.offset))
    debtors = _debtors(reader, owing)
    total = debtors[0] if debtors else None
    left = total.whole if total else 0

    refs = document_refs(reader, (each.document for each in page))
    prepaid = reader.balances(reader.chart.codes(*advances), books.day, ("counterparty", "contract"), narrow).c
    lying = select(func.sum(prepaid.amount * -sign)).where(
        prepaid.amount * sign < 0,
        tuple_(prepaid.organization, prepaid.counterparty, func.coalesce(prepaid.contract, 0)).in_(
            select(row.organization, row.counterparty, func.coalesce(row.contract, 0))
        ),
    )
    summary = Unpaid(
        role=role,
        day=books.day,
        count=count,
        has_vat=_has_vat(books, SALES_VAT if sign > 0 else INPUT_VAT),
        moves={move: roubles(change * sign) for move, change in moves.items()},
        left=roubles(left),
        debtors=[Debtor(counterparty=each.counterparty, left=roubles(each.rest)) for each in debtors],
        debtor_count=total.parties if total else 0,
        by_fifo=bool(total and total.by_fifo),
        advances=roubles((left and reader.scalar(lying)) or 0),
        offset=query.offset,
        total_rows=total.documents if total else 0,
        names=names(reader, (each.counterparty for each in (*debtors, *page))),
    )
    return Raw(
        summary=summary,
        items=[
            UnpaidDocument(
                organization=each.organization,
                counterparty=each.counterparty,
                document=refs.get(each.document),
                day=each.day,
                amount=roubles(each.whole),
                left=roubles(each.rest),
                due=due_day(each.due),
            )
            for each in page
        ],
        scope=on_accounts(scope, [code for code in debts if reader.chart.codes(code)]),
        nothing_found=not summary.count,
        notices=notices + missing,
        evidence=list(refs.values()),
        offers=next_page(query, len(page), summary.total_rows),
    )


def _posted(reader: Reader, deliveries: Deliveries) -> tuple[int, dict[Move, int]]:
    """How many deliveries the period has, and the sum of each move that was posted to them."""
    moves = deliveries.moves(deliveries.touched())
    made, row = deliveries.made(moves), moves.c
    sums = select(row.move, func.sum(row.change), func.count()).where(row.origin.in_(select(made.c.origin)))
    found = {Move(move): rest for move, *rest in reader.rows(sums.group_by(row.move))}
    return found[Move.DELIVERY][1] if found else 0, {move: change for move, (change, _) in found.items()}


def _debtors(reader: Reader, owing: FromClause) -> Sequence[Row[Any]]:
    """The largest, each with the totals over all of them."""
    rest = func.sum(owing.c.rest)
    totals = (
        func.sum(rest).over().label("whole"),
        func.count().over().label("parties"),
        func.sum(func.count()).over().label("documents"),
        func.max(func.max(owing.c.by_fifo)).over().label("by_fifo"),
    )
    sums = select(owing.c.counterparty, rest.label("rest"), *totals).group_by(owing.c.counterparty)
    return reader.rows(sums.order_by(rest.desc(), owing.c.counterparty).limit(_DEBTORS))


def _has_vat(books: Books, accounts: tuple[str, ...]) -> bool:
    turnover = books.reader.turnovers.c
    own = (
        turnover.dt_account.in_(books.reader.chart.codes(*accounts)),
        turnover.organization.in_(books.scope.organizations),
    )
    return bool(books.reader.rows(select(turnover.day).where(*own).limit(1)))
