"""Which postings an account report is about."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, FromClause

from executors.contracts import Notice, Options, Scope
from executors.problems import Problem
from executors.problems.reports import ReportProblem
from executors.scope import days_of, knows_balances, resolve_scope
from executors.store.accounts import within
from executors.store.coverage import Days
from executors.store.lookups import among
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Filter, Query

D = Dimension
Columns = Callable[[str], ColumnElement[Any]]
PLAIN = frozenset({D.ORGANIZATION, D.ACCOUNT, D.CORR_ACCOUNT})
"""Any other dimension is a subconto."""


@dataclass(frozen=True)
class Selection:
    reader: Reader
    scope: Scope
    days: Days
    codes: list[str]
    filters: list[Filter]  # on subconto and on the corresponding account
    balances_known: bool

    def narrow(self, column: Columns) -> list[ColumnElement[bool]]:
        conditions: list[ColumnElement[bool]] = []
        if not self.scope.all_organizations:
            conditions.append(column("organization").in_(self.scope.organizations))
        for each in self.filters:
            own = column(each.dimension.value)
            values = each.ids or self.reader.chart.codes(*each.codes)
            if each.exclude:
                conditions.append(own.not_in(values) | own.is_(None))
            else:
                conditions.append(
                    among(self.reader, own, values) if each.dimension is D.COUNTERPARTY else own.in_(values)
                )
        return conditions

    def side(self, table: FromClause, is_debit: bool) -> tuple[Columns, list[ColumnElement[bool]]]:
        """One side of postings or of daily turnovers: its columns by plain name, and the conditions on it."""
        own, other = ("dt_", "kt_") if is_debit else ("kt_", "dt_")

        def column(name: str) -> ColumnElement[Any]:
            if name == "organization":
                return table.c.organization
            return table.c[other + name.removeprefix("corr_") if name.startswith("corr_") else own + name]

        return column, [column("account").in_(self.codes), table.c.day.between(*self.days), *self.narrow(column)]

    def without_balance(self, dimensions: Iterable[Dimension] = ()) -> Dimension | None:
        """The first dimension, among the filters and these, that has turnovers only."""
        accounts = [self.reader.chart.accounts[code] for code in self.codes]
        for dimension in (*(each.dimension for each in self.filters), *dimensions):
            if dimension is D.CORR_ACCOUNT or any(dimension in account.turnover_only for account in accounts):
                return dimension
        return None

    def has_balances(self, dimensions: Iterable[Dimension] = ()) -> bool:
        return self.balances_known and not self.without_balance(dimensions)

    def balance_notices(self, dimensions: Sequence[Dimension] = ()) -> list[Notice]:
        if not self.balances_known:
            return [Notice(code=ReportProblem.BALANCES_UNKNOWN, leaves_out=True)]
        if dimension := self.without_balance(dimensions):
            return [Notice(code=ReportProblem.TURNOVER_ONLY, params={"dimension": dimension})]
        return []

    @property
    def filtered(self) -> set[Dimension]:
        return {each.dimension for each in self.filters}

    @property
    def is_indexed(self) -> bool:
        """Whether an index leads to just these postings."""
        return bool(self._chosen(D.COUNTERPARTY) or self._chosen(D.ITEM))

    @property
    def only_item(self) -> int | None:
        return next((ids[0] for ids in self._chosen(D.ITEM) if len(ids) == 1), None)

    @property
    def off_balance(self) -> list[str]:
        return [code for code in self.codes if self.reader.chart.accounts[code].off_balance]

    @property
    def is_mixed(self) -> bool:
        return 0 < len(self.off_balance) < len(self.codes)

    def _chosen(self, dimension: Dimension) -> list[tuple[int, ...]]:
        return [each.ids for each in self.filters if each.dimension is dimension and not each.exclude]


def select_postings(query: Query, reader: Reader, options: Options) -> tuple[Selection, list[Notice]]:
    scope, notices = resolve_scope(query, reader, options)
    codes = list(reader.chart.accounts)
    for each in query.filters_on(D.ACCOUNT):
        codes = [code for code in codes if within(code, *each.codes) != each.exclude]
    if not codes:
        raise Problem(ReportProblem.NO_ACCOUNTS_LEFT)
    scope.accounts = [code for code in query.chosen_codes(D.ACCOUNT) if any(within(own, code) for own in codes)]
    filters = [each for each in query.filters if each.dimension not in (D.ORGANIZATION, D.ACCOUNT)]
    kept = PLAIN.union(name for code in codes for name in reader.chart.accounts[code].subconto)
    for dimension in (*(each.dimension for each in filters), *query.group_by):
        if dimension not in kept:
            offer = query.but(
                filters=tuple(each for each in query.filters if each.dimension in kept),
                group_by=tuple(each for each in query.group_by if each in kept),
            )
            raise Problem(ReportProblem.NOT_KEPT, accounts=scope.accounts, dimension=dimension, offers=[offer])
    return Selection(reader, scope, days_of(scope), codes, filters, knows_balances(reader, scope)), notices


def select_account(query: Query, reader: Reader, options: Options) -> tuple[Selection, list[Notice]]:
    """For a report with one balance, in which off-balance accounts cannot stand apart."""
    selection, notices = select_postings(query, reader, options)
    if selection.is_mixed:
        raise Problem(ReportProblem.MIXED_ACCOUNTS)
    return selection, notices + selection.balance_notices()
