"""Every read of the books: one snapshot, seen as one asker may see it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Engine, Executable, FromClause, Row, Subquery, exists, func, or_, select, union_all

from executors.store import masks, schema
from executors.store.access import EVERYTHING, Access
from executors.store.accounts import Chart, read_chart
from executors.store.bounds import fetch
from executors.store.cards import HeldCard, read_cards
from executors.store.coverage import Span, read_spans
from executors.store.database import snapshot
from executors.store.records import DocumentKind, Kind, SourceKind
from executors.store.sides import Narrow, balance_changes

__all__ = ["EVERYTHING", "Access", "Reader", "reading"]

_IDS_PER_QUERY = 5000


class Reader:
    """Build selects over the tables that it offers, never over `schema`'s, and run them with `rows` or `scalar`."""

    def __init__(self, connection: Connection, access: Access, stand_ins: Sequence[HeldCard] = ()) -> None:
        self._connection = connection
        self.access = access
        self._all_spans = read_spans(connection)
        self._all_cards = read_cards(connection, self._all_spans)
        self._stand_ins = stand_ins
        allowed = access.organizations
        self.cards = [card for card in self._all_cards if allowed is None or card.organization in allowed]
        self.turnovers = self._own(schema.turnover)
        self.trade_lines = self._own(schema.trade_line)
        self.shortages = self._own(schema.shortage)
        self.entities = self._own_entities()
        self._balances = self._own(schema.balance)
        self.postings = self._true_postings = self._own(schema.posting)
        self.documents = self._all_documents = self._own(schema.document)
        # Lines and links are reached through `documents`, and changed postings through `changes`.
        self.document_lines: FromClause = schema.document_line
        self.document_links: FromClause = schema.document_link
        self.watches = self._own(schema.watch)
        self.changes = self._own(schema.change if access.payroll else masks.masked_changes())
        self.change_postings = schema.change_posting if access.payroll else masks.masked_change_postings()
        if not access.payroll:
            self.postings = self._own(masks.masked_postings(self.chart))
            self.documents = _without_hidden(self.documents, "id")
            self.document_lines = _without_hidden(self.document_lines, "document")

    def through(self, cards: Sequence[HeldCard]) -> "Reader":
        """The same snapshot with these cards for its only books."""
        return Reader(self._connection, self.access, cards)

    def rows(self, statement: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        return fetch(self._connection, statement)

    def scalar(self, statement: Executable) -> Any:
        return next((row[0] for row in self.rows(statement)), None)

    @cached_property
    def revision(self) -> int:
        """Changes with every load; 0 while there are no books."""
        return self.scalar(select(func.max(schema.source.c.id))) or 0

    @cached_property
    def chart(self) -> Chart:
        return read_chart(self._connection)

    @cached_property
    def spans(self) -> list[Span]:
        if self._stand_ins:
            return [span for card in self._stand_ins for span in card.spans]
        allowed = self.access.organizations
        whole = (span for span in self._all_spans if span.source.kind is not SourceKind.CARD)
        return [span for span in whole if allowed is None or span.organization in allowed]

    @cached_property
    def organizations(self) -> dict[int, str]:
        """Names by id of the organisations that have books."""
        if self._stand_ins:
            return {card.id: card.name for card in self._stand_ins}
        return {id_: row.name for id_, row in self.entities_by_id(span.organization for span in self.spans).items()}

    def catalog(self, *kinds: Kind) -> Sequence[Row[Any]]:
        entity = self.entities.c
        is_real = (entity.kind != Kind.ORGANIZATION) | entity.organization.is_(None)  # not a card's stand-in
        return self.rows(select(self.entities).where(entity.kind.in_(kinds), is_real).order_by(entity.id))

    def entities_by_id(self, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        return self._by_id(self.entities, ids)

    def documents_by_id(self, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        return self._by_id(self.documents if self.access.payroll else masks.blanked_documents(self._all_documents), ids)

    def balances(
        self, codes: Collection[str], day: date, subconto: Sequence[str] = (), narrow: Narrow = lambda column: ()
    ) -> Subquery:
        """Balances at the end of `day`: organization, account, *subconto, amount, quantity.

        Sums are debit less credit, netted within that key; keys at zero are left out.
        """
        stored = self._balances
        narrow = narrow if self.access.payroll else masks.blind(narrow, self.chart)
        names = ("organization", "account", *subconto)
        known = self.scalar(select(func.max(schema.balance.c.day)).where(schema.balance.c.day <= day)) or date.min
        carried = select(*(stored.c[name] for name in (*names, "amount", "quantity"))).where(
            stored.c.day == known, stored.c.account.in_(codes), *narrow(lambda name: stored.c[name])
        )
        since = (known + timedelta(days=1), day)
        parts = union_all(
            carried, *balance_changes(self._true_postings, self.chart, codes, subconto, since, narrow)
        ).subquery()
        key = [parts.c[name] for name in names]
        amount, quantity = func.sum(parts.c.amount), func.sum(parts.c.quantity)
        sums = select(*key, amount.label("amount"), quantity.label("quantity")).group_by(*key)
        held = sums.having(or_(amount != 0, quantity != 0)).subquery()
        return held if self.access.payroll else masks.folded_balances(held, names, self.chart)

    def hidden_documents(self) -> Subquery:
        """All that the payroll bar tells of those in force: organization, day, kind, documents, amount."""
        document = self._all_documents.c
        key = (document.organization, document.day, document.kind)
        sums = select(*key, func.count().label("documents"), func.sum(document.amount).label("amount"))
        in_force = document.posted | document.kind.in_((DocumentKind.MANUAL, DocumentKind.CLOSING))
        return sums.where(masks.is_hidden(document.id), in_force, ~document.deleted).group_by(*key).subquery()

    def _own(self, table: FromClause) -> FromClause:
        allowed = {card.id for card in self._stand_ins} or self.access.organizations
        if allowed is None and not self._all_cards:
            return table
        if allowed is None:
            apart = table.c.organization.in_([card.id for card in self._all_cards])
            return select(table).where(~apart | table.c.organization.is_(None)).subquery()
        return select(table).where(table.c.organization.in_(allowed) | table.c.organization.is_(None)).subquery()

    def _own_entities(self) -> FromClause:
        """An entry that all organisations share is seen only if the asker's own have used it."""
        allowed, entity, use = self.access.organizations, schema.entity.c, schema.entity_use.c
        if allowed is None:
            return schema.entity
        shared = entity.organization.is_(None) & (entity.kind != Kind.ORGANIZATION)
        allowed |= {card.id for card in self._all_cards if card.organization in allowed}
        if not allowed.issuperset(span.organization for span in self._all_spans):
            shared &= exists().where(use.entity == entity.id, use.organization.in_(allowed))
        return (
            select(schema.entity).where(entity.id.in_(allowed) | entity.organization.in_(allowed) | shared).subquery()
        )

    def _by_id(self, table: FromClause, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        wanted = sorted({id_ for id_ in ids if id_ is not None})
        chunks = (wanted[start : start + _IDS_PER_QUERY] for start in range(0, len(wanted), _IDS_PER_QUERY))
        return {row.id: row for chunk in chunks for row in self.rows(select(table).where(table.c.id.in_(chunk)))}


def _without_hidden(table: FromClause, document: str) -> FromClause:
    return select(table).where(~masks.is_hidden(table.c[document])).subquery()


@contextmanager
def reading(engine: Engine, access: Access = EVERYTHING) -> Iterator[Reader]:
    with snapshot(engine) as connection:
        yield Reader(connection, access)
