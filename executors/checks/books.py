"""What the checks of one question share. Each part is read once, when a check first asks for it."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, Subquery, func, select

from executors.checks.debts import DEBT_ACCOUNTS, OpenItem, read_debts
from executors.checks.holdings import (
    SETTLEMENT_ACCOUNTS,
    Deal,
    Holding,
    Key,
    deal_key,
    deals_of,
    read_holdings,
)
from executors.checks.moves import TELLING, is_delivery, settlement_sides
from executors.checks.trails import DocumentKey, read_trails
from executors.contracts import Notice, Options, Scope
from executors.contracts.chains import Trail
from executors.scope import days_of, resolve_scope
from executors.store.lookups import among
from executors.store.reader import Reader
from normalizer.contracts import Dimension, Instant, Period, Query

T = TypeVar("T")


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
        self.report_day = scope.when.day if isinstance(scope.when, Instant) else self.day  # ages are counted up to it
        self.debt_codes = reader.chart.codes(*DEBT_ACCOUNTS)
        self.shared: dict[Callable[..., object], object] = {}
        self.counterparties = list(counterparties)
        self._codes = reader.chart.codes(*SETTLEMENT_ACCOUNTS)
        self._debts: dict[int, list[OpenItem]] = {}
        self._trails: dict[DocumentKey, Trail] = {}
        self._traced: set[int | None] = set()
        self._deliveries: dict[Key, date] = {}
        self._delivered_to: set[int | None] = set()

    def narrow(self, column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
        chosen = [among(self.reader, column("counterparty"), self.counterparties)] if self.counterparties else []
        return [*self.own(column), *chosen]

    def narrow_side(self, prefix: str) -> list[ColumnElement[bool]]:
        """`narrow` for the postings' debit ("dt_") or credit ("kt_")."""
        return self.narrow(lambda name: self.reader.postings.c[name if name == "organization" else prefix + name])

    def own(self, column: Callable[[str], ColumnElement[Any]]) -> list[ColumnElement[bool]]:
        """Narrows to the organisations alone, for accounts that have no counterparty."""
        return [column("organization").in_(self.scope.organizations)]

    def start_of(self, *organizations: int) -> date:
        """The first day that is loaded for any of them."""
        return min(span.first_day for span in self.reader.spans if span.organization in organizations)

    def default_term(self, sign: int) -> int | None:
        """Days to pay a debit (1) or a credit (-1) where neither the document nor the contract says."""
        return self.options.customer_payment_days if sign > 0 else self.options.supplier_payment_days

    @cached_property
    def holdings(self) -> list[Holding]:
        """Of customers and suppliers."""
        return read_holdings(self.reader, self._codes, self.day, self.narrow)

    @cached_property
    def deals(self) -> list[Deal]:
        return deals_of(self.holdings)

    def debts(self, sign: int) -> list[OpenItem]:
        """The debit (1) or credit (-1) open items of 60, 62 and 76, oldest first."""
        if sign not in self._debts:
            term = self.default_term(sign)
            self._debts[sign] = read_debts(self.reader, self.debt_codes, self.day, sign, term, self.narrow)
        return self._debts[sign]

    def trails(self, holdings: Iterable[Holding]) -> list[Trail]:
        """The open documents of these holdings, oldest first. It reads postings, so ask only for what is flagged."""
        found = [self._open_trails(each.key.counterparty)[each.key, id_] for each in holdings for id_ in each.documents]
        return sorted(found, key=lambda trail: trail.day or date.min)

    def last_deliveries(self, deals: Iterable[Key]) -> dict[Key, date]:
        """Of these deals, if not of others too. An opening debt counts: it stands for earlier deliveries."""
        if parties := {key.counterparty for key in deals} - self._delivered_to:
            self._delivered_to |= parties
            sides = self.sides(parties, self._codes).c
            key, latest = [sides[name] for name in (*Key._fields[:3], *TELLING)], func.max(sides.day).label("day")
            for row in filter(is_delivery, self.reader.rows(select(*key, latest).group_by(*key).order_by(latest))):
                self._deliveries[deal_key(Key._make(row[:4]))] = row.day
        return self._deliveries

    def sides(self, parties: Collection[int | None], codes: Collection[str]) -> Subquery:
        """`settlement_sides` of these counterparties, where None is an empty subconto."""
        return settlement_sides(self.reader, codes, self.day, self.narrow, parties)

    def _open_trails(self, party: int | None) -> dict[DocumentKey, Trail]:
        if party not in self._traced:
            # Those whom checks 1, 2, 4 and 5 will flag are read together, which costs little more than one of them.
            parties = ({party} | {deal.key.counterparty for deal in self.deals if deal.is_tangled}) - self._traced
            self._traced |= parties
            held = places(each for each in self.holdings if each.key.counterparty in parties)
            self._trails |= read_trails(self.reader, self.sides(parties, self._codes), held)
        return self._trails


def once(read: Callable[[Books], T]) -> Callable[[Books], T]:
    """For what several checks need. It must not depend on `first_day`, which differs between the checks of a review."""

    @wraps(read)
    def remembered(books: Books) -> T:
        if read not in books.shared:
            books.shared[read] = read(books)
        return cast(T, books.shared[read])

    return remembered


def places(holdings: Iterable[Holding]) -> dict[DocumentKey, int]:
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
