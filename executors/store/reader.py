"""Every read of the books: one snapshot, seen as one asker may see it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Engine, Executable, FromClause, Row, Subquery, Table, func, or_, select, union_all

from executors.store import schema
from executors.store.accounts import Chart, read_chart
from executors.store.coverage import Span, read_spans
from executors.store.database import snapshot
from executors.store.records import Kind
from executors.store.sides import Narrow, balance_changes

_IDS_PER_QUERY = 5000


@dataclass(frozen=True)
class Access:
    organizations: frozenset[int] | None = None  # None is all of them


EVERYTHING = Access()


class Reader:
    """Build selects over the tables that it offers, never over `schema`'s, and run them with `rows` or `scalar`."""

    def __init__(self, connection: Connection, access: Access) -> None:
        self._connection = connection
        self.access = access
        self.postings = self._visible(schema.posting)
        self.turnovers = self._visible(schema.turnover)
        self.trade_lines = self._visible(schema.trade_line)
        self.documents = self._visible(schema.document)
        self.entities = self._visible(schema.entity)
        self._balances = self._visible(schema.balance)
        # Lines and links are reached through `documents`.
        self.document_lines: FromClause = schema.document_line
        self.document_links: FromClause = schema.document_link

    def rows(self, statement: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        return self._connection.execute(statement).all()

    def scalar(self, statement: Executable) -> Any:
        return self._connection.scalar(statement)

    @cached_property
    def revision(self) -> int:
        """Changes with every load; 0 while there are no books."""
        return self.scalar(select(func.max(schema.source.c.id))) or 0

    @cached_property
    def chart(self) -> Chart:
        return read_chart(self._connection)

    @cached_property
    def spans(self) -> list[Span]:
        allowed = self.access.organizations
        return [span for span in read_spans(self._connection) if allowed is None or span.organization in allowed]

    @cached_property
    def organizations(self) -> dict[int, str]:
        """Names by id of the organisations that have books."""
        return {id_: row.name for id_, row in self.entities_by_id(span.organization for span in self.spans).items()}

    def catalog(self, *kinds: Kind) -> Sequence[Row[Any]]:
        return self.rows(select(self.entities).where(self.entities.c.kind.in_(kinds)).order_by(self.entities.c.id))

    def entities_by_id(self, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        return self._by_id(self.entities, ids)

    def documents_by_id(self, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        return self._by_id(self.documents, ids)

    def balances(
        self, codes: Collection[str], day: date, subconto: Sequence[str] = (), narrow: Narrow = lambda column: ()
    ) -> Subquery:
        """Balances at the end of `day`: organization, account, *subconto, amount, quantity.

        Sums are debit less credit, netted within that key; keys at zero are left out.
        """
        stored = self._balances
        names = ("organization", "account", *subconto)
        known = self.scalar(select(func.max(schema.balance.c.day)).where(schema.balance.c.day <= day)) or date.min
        carried = select(*(stored.c[name] for name in (*names, "amount", "quantity"))).where(
            stored.c.day == known, stored.c.account.in_(codes), *narrow(lambda name: stored.c[name])
        )
        since = (known + timedelta(days=1), day)
        parts = union_all(
            carried, *balance_changes(self.postings, self.chart, codes, subconto, since, narrow)
        ).subquery()
        key = [parts.c[name] for name in names]
        amount, quantity = func.sum(parts.c.amount), func.sum(parts.c.quantity)
        sums = select(*key, amount.label("amount"), quantity.label("quantity")).group_by(*key)
        return sums.having(or_(amount != 0, quantity != 0)).subquery()

    def _visible(self, table: Table) -> FromClause:
        allowed = self.access.organizations
        if allowed is None:
            return table
        visible = table.c.organization.in_(allowed) | table.c.organization.is_(None)
        if table is schema.entity:
            visible &= (table.c.kind != Kind.ORGANIZATION) | table.c.id.in_(allowed)
        return select(table).where(visible).subquery()

    def _by_id(self, table: FromClause, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        wanted = sorted({id_ for id_ in ids if id_ is not None})
        chunks = (wanted[start : start + _IDS_PER_QUERY] for start in range(0, len(wanted), _IDS_PER_QUERY))
        return {row.id: row for chunk in chunks for row in self.rows(select(table).where(table.c.id.in_(chunk)))}


@contextmanager
def reading(engine: Engine, access: Access = EVERYTHING) -> Iterator[Reader]:
    with snapshot(engine) as connection:
        yield Reader(connection, access)
