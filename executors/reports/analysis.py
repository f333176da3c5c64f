"""«Анализ счёта»: an account's turnovers by corresponding account."""

from executors.contracts import Options, Raw
from executors.contracts.reports import AccountAnalysis
from executors.reports.movements import ledger_rows, report_totals
from executors.reports.selection import select_account
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Query, What

_BY = (Dimension.CORR_ACCOUNT,)


def account_analysis(query: Query, reader: Reader, options: Options) -> Raw:
    selection, notices = select_account(query, reader, options)
    page = ledger_rows(selection, _BY, options.page_rows)
    summary = AccountAnalysis(
        **report_totals(selection), dimensions=list(_BY), total_rows=page.total_rows, rest=page.rest
    )
    nothing_found = not page.rows and summary.expanded.is_blank
    offers = [query.but(what=What.ACCOUNT_CARD)] if page.rows else []
    if len(page.rows) < page.total_rows:
        # An analysis has no pages, but the ОСВ by corresponding account has the same rows.
        offers.insert(0, query.but(what=What.TRIAL_BALANCE, group_by=_BY, offset=len(page.rows)))
    return Raw(
        summary=summary,
        items=list(page.rows),
        scope=selection.scope,
        nothing_found=nothing_found,
        notices=notices,
        offers=offers,
    )
