"""Turning one batch's records into rows."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache, partial
from itertools import count
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from executors.store import schema
from executors.store.accounts import read_chart
from executors.store.bulk import Inserter, chunks, null_value
from executors.store.catalogs import Catalogs
from executors.store.document_ids import SETTLED, STALE, DocumentIds
from executors.store.records import Account, AccountType, Document, Entity, Kind, Posting, Record, Side
from executors.store.replacing import delete_documents

_RECENT = 20_000
_repeating = itemgetter(*(at for at, name in enumerate(Side._fields) if name not in ("quantity", "settlement")))


def _fields(first: str, last: str) -> slice:
    return slice(Document._fields.index(first), Document._fields.index(last) + 1)


# Runs of a document's fields that are columns in the same order.
_PARTIES = _fields("organization", "person")
_PLAIN = _fields("amount", "incoming_number")
_ORIGIN = _fields("source_type", "version")


def _clock(at: datetime) -> tuple[int, int]:
    return schema.day_number(at), at.hour * 3600 + at.minute * 60 + at.second


def _document_keys(records: Sequence[Record]) -> list[str | None]:
    keys: list[str | None] = []
    for record in records:
        if type(record) is Posting:
            debit, credit = record.debit, record.credit
            keys += (record.document, debit.settlement if debit else None, credit.settlement if credit else None)
        elif type(record) is Document:
            keys.append(record.key)
            for link in record.links:
                keys.append(link.target)
    return keys


class Writer:
    """A load spends most of its Python here, so whatever repeats from row to row is worked out once."""

    def __init__(self, connection: Connection, catalogs: Catalogs, document_ids: DocumentIds) -> None:
        self._connection = connection
        self._catalogs = catalogs
        self._document_ids = document_ids
        self._ids, self._states = document_ids.recent, document_ids.states
        self._posting_ids = count((connection.scalar(select(func.max(schema.posting.c.id))) or 0) + 1)
        self._accounts: dict[str, Account] = {}
        self._used_codes: set[str] = set()
        self._null = null_value(connection)
        self._no_side = ("", 0, *[self._null] * len(schema.SUBCONTO))
        self._subconto = lru_cache(_RECENT)(self._subconto_values)
        self._parties = lru_cache(_RECENT)(self._party_ids)
        self._clock = lru_cache(100)(_clock)
        self._organization = cache(partial(catalogs.use, Kind.ORGANIZATION))
        self._item = cache(partial(catalogs.use, Kind.ITEM))
        self.postings = Inserter(connection, schema.posting)
        self.documents = Inserter(connection, schema.document)
        self._lines = Inserter(connection, schema.document_line)
        self._links = Inserter(connection, schema.document_link)
        self.first_document_at = datetime.max

    def write(self, records: Iterable[Record]) -> None:
        ids, states = self._ids, self._states
        for chunk in chunks(records):
            self._document_ids.recall(_document_keys(chunk))
            described = (ids[record.key] for record in chunk if type(record) is Document)
            if self._document_ids.has_rows and (renewed := [id_ for id_ in described if states[id_] == STALE]):
                delete_documents(self._connection, renewed)
            for record in chunk:
                if isinstance(record, Posting):
                    self._add_posting(record)
                elif isinstance(record, Document):
                    self._add_document(record)
                elif isinstance(record, Entity):
                    self._catalogs.add(record)
                else:
                    self._accounts[record.code] = record
        for inserter in (self.postings, self.documents, self._lines, self._links):
            inserter.flush()
        self._document_ids.finish()

    def save_accounts(self, replace: bool) -> bool:
        """Tells whether an account that was there before is now kept in another way."""
        table, held = schema.account, read_chart(self._connection).accounts
        # An account missing from the chart would drop out of every sum.
        unlisted = {code: Account(code, "", AccountType.BOTH) for code in self._used_codes - held.keys()}
        listed = {code: account for code, account in self._accounts.items() if replace or code not in held}
        self._connection.execute(delete(table).where(table.c.code.in_(listed)))
        rows = [
            account._asdict()
            | {"subconto": " ".join(account.subconto), "turnover_only": " ".join(account.turnover_only)}
            for account in (unlisted | listed).values()
        ]
        if rows:
            self._connection.execute(insert(table), rows)
        return any(account[2:] != held[code][2:] for code, account in listed.items() if code in held)

    def _subconto_values(self, repeating: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """The columns before the settlement document, and those after it."""
        account, *keys, vat_rate, tax_payment = repeating
        self._used_codes.add(account)
        values = (*map(self._catalogs.use, schema.ENTITY_SUBCONTO, keys), vat_rate, tax_payment)
        stored = tuple([self._null if value is None else value for value in values])
        return stored[:-2], stored[-2:]

    def _party_ids(self, keys: tuple[Any, ...]) -> tuple[int | None, ...]:
        return tuple(map(self._catalogs.use, Document._fields[_PARTIES], keys))

    def _side(self, side: Side | None) -> tuple[Any, ...]:
        if side is None:
            return self._no_side
        before, after = self._subconto(_repeating(side))
        settlement = self._null if side.settlement is None else self._ids[side.settlement]
        return (side.account, side.quantity, *before, settlement, *after)

    def _add_posting(self, posting: Posting) -> None:
        organization, at, document, line, debit, credit, amount, text = posting
        day, second = self._clock(at)
        made_by = None if document is None else self._ids[document]
        head = (next(self._posting_ids), self._organization(organization), day, second, made_by, line, amount, text)
        self.postings.add(head + self._side(debit) + self._side(credit))

    def _add_document(self, document: Document) -> None:
        id_, at = self._ids[document.key], document.at
        if self._states[id_] == SETTLED:
            return  # it lies outside the replaced days, or has come twice
        self._states[id_] = SETTLED
        if at < self.first_document_at:
            self.first_document_at = at
        incoming, due = document.incoming_day, document.due_day
        days = (schema.day_number(incoming) if incoming else None, schema.day_number(due) if due else None)
        head = (id_, document.key, str(document.kind), document.title, document.number, *self._clock(at))
        fields: tuple[Any, ...] = document
        self.documents.add(head + self._parties(fields[_PARTIES]) + fields[_PLAIN] + days + fields[_ORIGIN])
        for number, line in enumerate(document.lines, 1):
            self._lines.add((id_, number, self._item(line.item), *line[1:]))
        for role, target, amount in document.links:
            self._links.add((id_, str(role), self._ids[target], amount))
