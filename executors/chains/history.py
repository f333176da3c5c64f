"""One counterparty's documents over a period with a running balance, as in an акт сверки."""

from datetime import date
from decimal import Decimal

from sqlalchemy import func, select

from executors.chains.entries import as_entries, entry_rows, in_order, outward_sides
from executors.chains.settlements import flows, narrowed, on_accounts, settlement_codes
from executors.checks.citing import distinct
from executors.contracts import Notice, Options, Raw
from executors.contracts.statements import History, Statement
from executors.problems.reports import ReportProblem
from executors.reports.paging import next_page, page_size
from executors.scope import days_of, knows_balances, resolve_scope
from executors.store.coverage import ONE_DAY
from executors.store.reader import Reader
from executors.store.sides import Narrow
from executors.values import names, roubles
from normalizer.contracts import Dimension, Query

_ZERO = roubles(0)


def history(query: Query, reader: Reader, options: Options) -> Raw:
    scope, notices = resolve_scope(query, reader, options)
    [party] = query.chosen_ids(Dimension.COUNTERPARTY)
    first, last = days_of(scope)
    narrow = narrowed(reader, query, scope.organizations)
    sides = outward_sides(reader, first, last, narrow)
    rows = entry_rows(reader, sides)
    owner = rows.c.organization

    if has_balances := knows_balances(reader, scope):
        opening, closing = (net_balances(reader, day, narrow) for day in (first - ONE_DAY, last))
    else:
        opening, closing = {}, {}
        notices.append(Notice(code=ReportProblem.BALANCES_UNKNOWN, leaves_out=True))
    sums = select(owner, func.sum(rows.c.debit), func.sum(rows.c.credit), func.count()).group_by(owner)
    turnovers = {id_: rest for id_, *rest in reader.rows(sums)}
    statements = []
    for id_ in sorted({*opening, *closing, *turnovers}):
        debit, credit, _ = turnovers.get(id_, (0, 0, 0))
        before, after = (own.get(id_, _ZERO) if has_balances else None for own in (opening, closing))
        statements.append(
            Statement(organization=id_, opening=before, debit=roubles(debit), credit=roubles(credit), closing=after)
        )

    running = func.sum(rows.c.change).over(partition_by=owner, order_by=in_order(rows), rows=(None, 0))
    ordered = select(rows, running.label("running")).order_by(owner, *in_order(rows))
    page = reader.rows(ordered.limit(page_size(query, options)).offset(query.offset))
    entries = as_entries(reader, page)
    if has_balances:
        for entry, row in zip(entries, page, strict=True):
            entry.balance = opening.get(row.organization, _ZERO) + roubles(row.running)
    summary = History(
        counterparty=party,
        statements=statements,
        flows=flows(reader, sides),
        offset=query.offset,
        total_rows=sum(count for _, _, count in turnovers.values()),
        names=names(reader, [party, *(each.contract for each in entries)]),
    )
    return Raw(
        summary=summary,
        items=list(entries),
        scope=on_accounts(scope),
        nothing_found=not statements,
        notices=notices,
        evidence=distinct(each.document for each in entries),
        offers=next_page(query, len(entries), summary.total_rows),
    )


def net_balances(reader: Reader, day: date, narrow: Narrow) -> dict[int, Decimal]:
    """By organisation, without those at zero."""
    held = reader.balances(settlement_codes(reader), day, (), narrow).c
    sums = select(held.organization, func.sum(held.amount)).group_by(held.organization).order_by(held.organization)
    return {id_: roubles(amount) for id_, amount in reader.rows(sums) if amount}
