"""The ОСВ: of all accounts, or of some by sub-account or by analytics."""

from dataclasses import replace
from itertools import groupby

from executors.contracts import Options, Raw
from executors.contracts.reports import Label, LedgerRow, Movement, TrialBalance
from executors.problems import Problem
from executors.problems.reports import ReportProblem
from executors.reports.movements import Page, account_name, ledger_rows, report_totals
from executors.reports.paging import next_page, page_size
from executors.reports.selection import Selection, select_postings
from executors.store.reader import Reader
from executors.store.schema import ENTITY_SUBCONTO
from normalizer.contracts import Dimension, Query

D = Dimension


def trial_balance(query: Query, reader: Reader, options: Options) -> Raw:
    selection, notices = select_postings(query, reader, options)
    off_balance: list[LedgerRow] = []
    if selection.is_mixed:
        apart = selection.off_balance
        off_balance = ledger_rows(replace(selection, codes=apart), [D.ACCOUNT], size=None).rows
        selection = replace(selection, codes=[code for code in selection.codes if code not in apart])

    size = page_size(query, options)
    without_subaccounts = False
    if query.group_by:
        dimensions = _grouping(query, selection)
        page = ledger_rows(selection, dimensions, size, query.offset)
    else:
        page = by_account = ledger_rows(selection, [D.ACCOUNT], size=None)  # the chart bounds these rows
        dimensions = [_opened_by(query, selection, by_account.rows)]
        if not selection.scope.accounts:
            page, without_subaccounts = _all_accounts(by_account.rows, selection, size, query.offset, options.page_rows)
        elif dimensions != [D.ACCOUNT] or query.offset or by_account.total_rows > size:
            page = ledger_rows(selection, dimensions, size, query.offset)
        page = page._replace(whole=by_account.whole)
    offers = next_page(query, len(page.rows), page.total_rows)
    if without_subaccounts:
        offers.append(query.but(group_by=(D.ACCOUNT,), offset=0))
    summary = TrialBalance(
        **report_totals(selection, page.whole),
        dimensions=dimensions,
        offset=query.offset,
        total_rows=page.total_rows,
        rest=page.rest,
        is_general=not selection.filters and selection.codes == reader.chart.on_balance(),
        without_subaccounts=without_subaccounts,
        off_balance=off_balance,
    )
    return Raw(
        summary=summary,
        items=list(page.rows),
        scope=selection.scope,
        nothing_found=not page.rows and not off_balance,
        notices=notices + selection.balance_notices(dimensions),
        offers=offers,
    )


def _grouping(query: Query, selection: Selection) -> list[Dimension]:
    if selection.scope.accounts:
        return list(query.group_by)
    for dimension in query.group_by:
        if dimension not in (D.ORGANIZATION, D.ACCOUNT):
            raise Problem(ReportProblem.NEEDS_ACCOUNT, dimension=dimension, offers=[query.but(group_by=())])
    return list(dict.fromkeys((*query.group_by, D.ACCOUNT)))


def _opened_by(query: Query, selection: Selection, used: list[LedgerRow]) -> Dimension:
    """One sub-account would make one row, so it is opened by its first subconto, as 1C does."""
    if selection.scope.accounts and len(used) == 1:
        account = selection.reader.chart.accounts[used[0].labels[0].code or ""]
        for name in account.subconto:
            if name in ENTITY_SUBCONTO and not query.filters_on(D(name)) and not selection.without_balance([D(name)]):
                return D(name)
    return D.ACCOUNT


def _all_accounts(used: list[LedgerRow], selection: Selection, size: int, offset: int, room: int) -> tuple[Page, bool]:
    """Accounts above their sub-accounts if all fit one page, else the accounts alone."""
    accounts, nested = [], []
    for code, group in groupby(used, key=_top_code):
        parts = list(group)
        label = Label(dimension=D.ACCOUNT, code=code, name=account_name(selection, code))
        account = LedgerRow(labels=[label], money=Movement.total([part.money for part in parts]))
        accounts.append(account)
        nested += parts if len(parts) == 1 else [account.model_copy(update={"is_subtotal": True}), *parts]
    rows = nested if len(nested) <= room else accounts
    others = [row.money for row in (*rows[:offset], *rows[offset + size :]) if not row.is_subtotal]
    return Page(rows[offset : offset + size], len(rows), Movement.total(others)), rows is accounts


def _top_code(row: LedgerRow) -> str:
    return (row.labels[0].code or "").partition(".")[0]
