"""Counterparties who both owe and are owed within one organisation."""

from sqlalchemy import case, func, select

from executors.chains.settlements import narrowed, on_accounts
from executors.checks.books import open_books
from executors.contracts import Options, Raw
from executors.contracts.statements import MutualDebt, SetOffs
from executors.reports.paging import next_page, page_size
from executors.store.accounts import CUSTOMER_DEBT, SUPPLIER_DEBT
from executors.store.reader import Reader
from executors.values import names, roubles
from normalizer.contracts import Query

# An advance is owed in goods, and cannot be set off until it is claimed back.
_THEY_OWE = (*CUSTOMER_DEBT, "76.02", "76.06", "76.09")
_WE_OWE = (*SUPPLIER_DEBT, "76.05", "76.09")


def set_offs(query: Query, reader: Reader, options: Options) -> Raw:
    books, notices = open_books(query, reader, options)
    codes, narrow = reader.chart.codes, narrowed(reader, query, books.scope.organizations)
    held = reader.balances(codes(*_THEY_OWE, *_WE_OWE), books.day, ("counterparty", "contract"), narrow).c
    they_owe, we_owe = (
        func.sum(case((held.account.in_(codes(*accounts)) & (amount > 0), amount), else_=0))
        for accounts, amount in ((_THEY_OWE, held.amount), (_WE_OWE, -held.amount))
    )
    smaller = case((they_owe < we_owe, they_owe), else_=we_owe)
    key = (held.organization, held.counterparty)
    sums = select(*key, they_owe.label("they_owe"), we_owe.label("we_owe"), smaller.label("amount"))
    mutual = sums.where(held.counterparty.is_not(None)).group_by(*key).having(smaller > 0).subquery()
    row = mutual.c
    [(count, parties, total)] = reader.rows(
        select(func.count(), func.count(row.counterparty.distinct()), func.sum(row.amount))
    )
    ordered = select(mutual).order_by(row.amount.desc(), row.counterparty, row.organization)
    items = [
        MutualDebt(organization=owner, counterparty=party, they_owe=roubles(theirs), we_owe=roubles(ours))
        for owner, party, theirs, ours, _ in reader.rows(ordered.limit(page_size(query, options)).offset(query.offset))
    ]
    summary = SetOffs(
        total=roubles(total or 0),
        counterparties=parties,
        offset=query.offset,
        total_rows=count,
        names=names(reader, (each.counterparty for each in items)),
    )
    return Raw(
        summary=summary,
        items=list(items),
        scope=on_accounts(books.scope, sorted(code for code in {*_THEY_OWE, *_WE_OWE} if codes(code))),
        nothing_found=not count,
        notices=notices,
        offers=next_page(query, len(items), count),
    )
