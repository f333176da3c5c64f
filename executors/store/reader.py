"""Every read of the books: one snapshot, seen as one asker may see it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Executable,
    FromClause,
    Integer,
    Row,
    Select,
    Subquery,
    bindparam,
    exists,
    func,
    literal_column,
    or_,
    select,
    type_coerce,
)

from executors.store import masks, schema
from executors.store.access import EVERYTHING, Access
from executors.store.accounts import Chart, read_chart
from executors.store.bounds import fetch
from executors.store.cards import HeldCard, read_cards
from executors.store.coverage import Span, read_spans
from executors.store.database import snapshot
from executors.store.records import DocumentKind, Kind, SourceKind
from executors.store.schema import Grain
from executors.store.sides import Narrow

__all__ = ["EVERYTHING", "Access", "Reader", "When", "reading"]

T = TypeVar("T")
When = date | ColumnElement[date]
_IDS_PER_QUERY = 5000
_REMEMBERED = 600
# Sorting is quick when the first column tells rows apart, and documents are then looked up in the order they lie in.
_TELLING = ("settlement", "item", "counterparty")
_OF_A_DOCUMENT = ("settlement", "amount", "quantity")  # what differs once its documents' balances are added up


class Reader:
    """Build selects over the tables that it offers, never over `schema`'s, and run them with `rows` or `scalar`."""

    def __init__(self, connection: Connection, access: Access, stand_ins: Sequence[HeldCard] = ()) -> None:
        self._connection = connection
        self.access = access
        self._memory: Callable[[Hashable], list[Any]] = lru_cache(_REMEMBERED)(lambda _key: [])
        self._all_spans = read_spans(connection)
        self._all_cards = read_cards(connection, self._all_spans)
        self._stand_ins = stand_ins
        allowed = access.organizations
        self.cards = [card for card in self._all_cards if allowed is None or card.organization in allowed]
        self.turnovers = self._own(schema.turnover)
        self.payment_sums = self._own(schema.payment_sum if access.payroll else masks.masked_payment_sums(self.chart))
        self.side_sums = self._own(schema.side_sum)
        self.posting_counts = self.turnovers if access.payroll else self._own(masks.masked_counts(self.chart))
        self.trade_lines = self._own(schema.trade_line)
        self.trade_sums = self._own(schema.trade_sum)
        self.entities = self._own_entities()
        self._balances = self._own(schema.balance)
        self.postings = self._own(schema.posting)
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

    def rows(self, statement: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        """`values` are for the statement's named parameters."""
        return fetch(self._connection, statement, values)

    def scalar(self, statement: Executable) -> Any:
        return next((row[0] for row in self.rows(statement)), None)

    def remembered(self, key: Hashable, find: Callable[[], T]) -> T:
        """For a statement, or a fact about the books that is no figure. It must depend on nothing but `key`.

        Later readers with the same access get the same object until the books change, so nobody may alter it.
        """
        cell = self._memory(key)
        if not cell:
            cell.append(find())
        found: T = cell[0]
        return found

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
        return self._by_id("entities", lambda: self.entities, ids)

    def documents_by_id(self, ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        def shown() -> FromClause:
            return self.documents if self.access.payroll else masks.blanked_documents(self._all_documents)

        return self._by_id("documents", shown, ids)

    def balances(
        self, codes: Collection[str], day: When, subconto: Sequence[str] = (), narrow: Narrow = lambda column: ()
    ) -> Subquery:
        """Balances at the end of `day`: organization, account, *subconto, amount, quantity.

        Sums are debit less credit, netted within that key; keys at zero are left out.
        """
        stored, posted = self._balances.c, schema.turnover.c.day
        narrow = narrow if self.access.payroll else masks.blind(narrow, self.chart)
        names = ("organization", "account", *subconto)
        # A month with no postings has no rows, but nothing has changed since the last day that had any.
        known = type_coerce(select(func.max(posted)).where(posted <= day).scalar_subquery(), Integer)
        stood = stored.day <= known, stored.until.between(known, known // 100 * 100 + 31)
        looked_at = set(subconto)

        def noted(name: str) -> ColumnElement[Any]:
            looked_at.add(name)
            return stored[name]

        narrowed = narrow(noted)
        grain = Grain.OVER_DOCUMENTS if looked_at.isdisjoint(_OF_A_DOCUMENT) else Grain.BY_DOCUMENT
        key = [stored[name] for name in names]
        amount, quantity = func.sum(stored.amount), func.sum(stored.quantity)
        order = sorted(key, key=lambda column: (*_TELLING, column.name).index(column.name))
        sums = select(*key, amount.label("amount"), quantity.label("quantity")).group_by(*order)
        sums = sums.where(
            stored.account.in_(codes), stored.grain.in_((Grain.ONLY.value, grain.value)), *stood, *narrowed
        )
        held = sums.having(or_(amount != 0, quantity != 0)).subquery()
        return held if self.access.payroll else masks.folded_balances(held, names, self.chart)

    @cached_property
    def document_postings(self) -> FromClause:
        """For reaching `postings` by their document, which no index does through the mask. It changes none of these."""
        if self.access.payroll:
            return self.postings
        stored = self._own(schema.posting)
        document = stored.c.document
        return select(stored).where(document.is_not(None), ~masks.is_hidden(document)).subquery()

    @cached_property
    def document_tallies(self) -> FromClause:
        """The dated `documents`, added up by kind, day, organisation and state."""
        own = self._own(schema.document_tally)
        return own if self.access.payroll else select(own).where(~own.c.is_hidden).subquery()

    def short_items(self, codes: Collection[str], day: date) -> set[int]:
        """Those whose quantity was below zero, under any other subconto, at the end of some day up to `day`."""
        stored = self._balances.c
        is_short = stored.quantity < literal_column("0")  # a partial index serves only a condition spelled as its own
        short = select(stored.item).where(is_short, stored.account.in_(codes), stored.day <= day)
        return {row.item for row in self.rows(short.distinct())} - {None}

    def hidden_documents(self) -> Subquery:
        """All that the payroll bar tells of those in force: organization, day, kind, documents, amount."""
        document = self._all_documents.c
        key = (document.organization, document.day, document.kind)
        sums = select(*key, func.count().label("documents"), func.sum(document.amount).label("amount"))
        in_force = document.posted | document.kind.in_((DocumentKind.MANUAL, DocumentKind.CLOSING))
        is_hidden = document.id.in_(select(schema.hidden_document.c.id))  # they are few, so the search starts from them
        return sums.where(is_hidden, in_force, ~document.deleted).group_by(*key).subquery()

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

    def _by_id(self, name: str, table: Callable[[], FromClause], ids: Iterable[int | None]) -> dict[int, Row[Any]]:
        def listed() -> Select[Any]:
            rows = table()
            return select(rows).where(rows.c.id.in_(bindparam("ids", expanding=True)))

        wanted, statement = sorted({id_ for id_ in ids if id_ is not None}), self.remembered(("by id", name), listed)
        chunks = (wanted[start : start + _IDS_PER_QUERY] for start in range(0, len(wanted), _IDS_PER_QUERY))
        return {row.id: row for chunk in chunks for row in self.rows(statement, ids=chunk)}

    def _template(self) -> "Reader":
        """All that it knows of the books, with no hold on the database."""
        _ = self.revision, self.chart, self.organizations
        template = copy(self)
        del template._connection
        return template


def _without_hidden(table: FromClause, document: str) -> FromClause:
    return select(table).where(~masks.is_hidden(table.c[document])).subquery()


_LOADS = select(schema.source).order_by(schema.source.c.id)
_TEMPLATES: WeakKeyDictionary[Engine, dict[Access, tuple[Sequence[Row[Any]], Reader]]] = WeakKeyDictionary()


@contextmanager
def reading(engine: Engine, access: Access = EVERYTHING) -> Iterator[Reader]:
    """Starts from what an earlier reader knew, if the books are the same: each load or removal changes `source`."""
    with snapshot(engine) as connection:
        templates, loads = _TEMPLATES.setdefault(engine, {}), connection.execute(_LOADS).all()
        held = templates.get(access)
        if held is None or held[0] != loads:
            held = templates[access] = loads, Reader(connection, access)._template()
        reader = copy(held[1])
        reader._connection = connection
        yield reader
