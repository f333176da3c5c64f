"""What the checks of one question share. Each part is read once, when a check first asks for it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Subquery, func, select

from executors.checks.holdings import (
    CUSTOMER_ACCOUNTS,
    SUPPLIER_ACCOUNTS,
    Deal,
    Holding,
    Key,
    deal_key,
    deals_of,
    read_holdings,
)
from executors.checks.moves import TELLING, is_delivery, settlement_sides
from executors.checks.trails import Place, read_trails
from executors.contracts import Notice, Options, Scope
from executors.contracts.chains import Trail
from executors.scope import days_of, resolve_scope
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Instant, Period, Query


class Books:
    """The books at the end of `day`, for the scope's organisations and, if any are given, only these counterparties.

    Checks of balances look at the end of `day`. Checks of events look at the days from `first_day` to `day`.
    """

    def __init__(
        self,
        reader: Reader,
        scope: Scope,
        options: Options,
        counterparties: Iterable[int] = (),
        first_day: date = date.min,
    ) -> None:
        self.reader = reader
        self.scope = scope
        self.options = options
        self.limits = options.limits
        self.first_day = first_day
        self.day = days_of(scope)[1]
        self._counterparties = list(counterparties)
        self._codes = reader.chart.codes(*SUPPLIER_ACCOUNTS, *CUSTOMER_ACCOUNTS)
        self._trails: dict[int | None, dict[Place, Trail]] = {}
        self._deliveries: dict[int | None, dict[Key, date]] = {}

    def narrow(self, column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
        chosen = [column("counterparty").in_(self._counterparties)] if self._counterparties else []
        return [column("organization").in_(self.scope.organizations), *chosen]

    @cached_property
    def holdings(self) -> list[Holding]:
        """Of customers and suppliers."""
        return read_holdings(self.reader, self._codes, self.day, self.narrow)

    @cached_property
    def deals(self) -> list[Deal]:
        return deals_of(self.holdings)

    @cached_property
    def _holdings_by_party(self) -> dict[int | None, list[Holding]]:
        grouped = defaultdict(list)
        for each in self.holdings:
            grouped[each.key.counterparty].append(each)
        return grouped

    def trails(self, holdings: Iterable[Holding]) -> list[Trail]:
        """The open documents of these holdings, oldest first. It reads postings, so ask only for what is flagged."""
        found = [self._open_trails(each.key.counterparty)[each.key, id_] for each in holdings for id_ in each.documents]
        return sorted(found, key=lambda trail: trail.day or date.min)

    def last_delivery(self, deal: Deal) -> date | None:
        """An opening debt counts, since it stands for deliveries made before the books start."""
        party = deal.key.counterparty
        if party not in self._deliveries:
            sides = self._sides(party)
            key = [sides.c[name] for name in ("organization", "contract", *TELLING)]
            latest = func.max(sides.c.day).label("day")
            self._deliveries[party] = {
                deal_key(Key(row.organization, party, row.contract, row.account)): row.day
                for row in self.reader.rows(select(*key, latest).group_by(*key).order_by(latest))
                if is_delivery(row)
            }
        return self._deliveries[party].get(deal.key)

    def _open_trails(self, party: int | None) -> dict[Place, Trail]:
        if party not in self._trails:
            self._trails[party] = read_trails(self.reader, self._sides(party), places(self._holdings_by_party[party]))
        return self._trails[party]

    def _sides(self, party: int | None) -> Subquery:
        return settlement_sides(
            self.reader, self._codes, self.day, lambda column: [*self.narrow(column), column("counterparty") == party]
        )


def places(holdings: Iterable[Holding]) -> dict[Place, int]:
    """Each open document's balance, debit less credit."""
    return {(each.key, id_): held * each.purpose.sign for each in holdings for id_, held in each.documents.items()}


def open_books(query: Query, reader: Reader, options: Options) -> tuple[Books, list[Notice]]:
    """The books as of the query's instant, or of the last day of its period that they cover."""
    first_day = date.min
    if isinstance(period := query.when, Period):
        first_day = period.start or date.min
        last_day = min(options.today, max((span.last_day for span in reader.spans), default=options.today))
        is_running = (period.start or date.min) <= last_day < period.end
        query = query.but(when=Instant(day=last_day if is_running else period.end))
    scope, notices = resolve_scope(query, reader, options)
    return Books(reader, scope, options, query.chosen_ids(Dimension.COUNTERPARTY), first_day), notices
