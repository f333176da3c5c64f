"""Turning one batch's records into rows."""

from datetime import date, datetime
from functools import lru_cache
from itertools import count
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from executors.store import schema
from executors.store.bulk import Inserter
from executors.store.catalogs import Catalogs
from executors.store.records import Account, AccountType, Document, DocumentKind, Entity, Kind, Posting, Record, Side

_NO_SIDE = ("", 0, *[None] * len(schema.SUBCONTO))
_ENTITY_FIELDS = slice(2, 2 + len(schema.ENTITY_SUBCONTO))


def _second(at: datetime) -> int:
    return at.hour * 3600 + at.minute * 60 + at.second


def _day(day: date | None) -> int | None:
    return None if day is None else schema.day_number(day)


class Writer:
    """`document_ids` holds every key ever loaded, and `kept` the ids that still have a row.

    Those of them that are `stale` lie in the replaced days, and give way if the batch describes them again.
    """

    def __init__(
        self, connection: Connection, catalogs: Catalogs, document_ids: dict[str, int], kept: set[int], stale: set[int]
    ) -> None:
        self._connection = connection
        self._catalogs = catalogs
        self._document_ids = document_ids
        self._written = kept
        self._stale = stale
        self._mentioned: dict[int, str] = {}
        self._new_document_ids = count(max(document_ids.values(), default=0) + 1)
        self._posting_ids = count((connection.scalar(select(func.max(schema.posting.c.id))) or 0) + 1)
        self._accounts: dict[str, Account] = {}
        self._used_codes: set[str] = set()
        self._subconto = lru_cache(maxsize=100_000)(self._subconto_ids)
        self.postings = Inserter(connection, schema.posting)
        self.documents = Inserter(connection, schema.document)
        self._lines = Inserter(connection, schema.document_line)
        self._links = Inserter(connection, schema.document_link)

    def add(self, record: Record) -> None:
        if isinstance(record, Posting):
            self._add_posting(record)
        elif isinstance(record, Document):
            self._add_document(record)
        elif isinstance(record, Entity):
            self._catalogs.add(record)
        else:
            self._accounts[record.code] = record

    def finish(self, replace_accounts: bool) -> None:
        for inserter in (self.postings, self.documents, self._lines, self._links):
            inserter.flush()
        # Documents of unpublished types are known only by their keys.
        blank = {"kind": DocumentKind.OTHER, "title": "", "number": "", "posted": True, "deleted": False}
        if unknown := [blank | {"id": id_, "key": key} for id_, key in self._mentioned.items()]:
            self._connection.execute(insert(schema.document), unknown)
        self._save_accounts(replace_accounts)

    def _document_id(self, key: str | None) -> int | None:
        if key is None:
            return None
        if (id_ := self._document_ids.get(key)) is None:
            id_ = self._document_ids[key] = next(self._new_document_ids)
        if id_ not in self._written:
            self._mentioned[id_] = key
        return id_

    def _subconto_ids(self, keys: tuple[Any, ...]) -> tuple[int | None, ...]:
        return tuple(map(self._catalogs.use, schema.ENTITY_SUBCONTO, keys))

    def _side(self, side: Side | None) -> tuple[Any, ...]:
        if side is None:
            return _NO_SIDE
        self._used_codes.add(side.account)
        entities = self._subconto(side[_ENTITY_FIELDS])
        settlement = self._document_id(side.settlement)
        return (side.account, side.quantity, *entities, settlement, side.vat_rate, side.tax_payment)

    def _add_posting(self, posting: Posting) -> None:
        self.postings.add(
            (
                next(self._posting_ids),
                self._catalogs.use(Kind.ORGANIZATION, posting.organization),
                schema.day_number(posting.at),
                _second(posting.at),
                self._document_id(posting.document),
                posting.line,
                posting.amount,
                posting.text,
                *self._side(posting.debit),
                *self._side(posting.credit),
            )
        )

    def _add_document(self, document: Document) -> None:
        id_, use = self._document_id(document.key), self._catalogs.use
        if id_ in self._stale:
            self._stale.remove(id_)
            for column in (schema.document_line.c.document, schema.document_link.c.document, schema.document.c.id):
                self._connection.execute(delete(column.table).where(column == id_))
        elif id_ is None or self._mentioned.pop(id_, None) is None:
            return
        self._written.add(id_)
        self.documents.add(
            (
                id_,
                document.key,
                document.kind,
                document.title,
                document.number,
                schema.day_number(document.at),
                _second(document.at),
                use(Kind.ORGANIZATION, document.organization),
                use(Kind.COUNTERPARTY, document.counterparty),
                use(Kind.CONTRACT, document.contract),
                use(Kind.WAREHOUSE, document.warehouse),
                use(Kind.PERSON, document.person),
                document.amount,
                document.vat,
                document.posted,
                document.deleted,
                document.operation,
                document.purpose,
                document.comment,
                document.author,
                document.incoming_number,
                _day(document.incoming_day),
                _day(document.due_day),
                document.source_type,
                document.version,
            )
        )
        for number, line in enumerate(document.lines, 1):
            self._lines.add((id_, number, use(Kind.ITEM, line.item), *line[1:]))
        for link in document.links:
            self._links.add((id_, link.role, self._document_id(link.target), link.amount))

    def _save_accounts(self, replace: bool) -> None:
        table = schema.account
        if replace:
            self._connection.execute(delete(table).where(table.c.code.in_(self._accounts)))
        # An account missing from the chart would drop out of every sum.
        accounts = {code: Account(code, "", AccountType.BOTH) for code in self._used_codes} | self._accounts
        held = set(self._connection.scalars(select(table.c.code)))
        rows = [
            account._asdict()
            | {"subconto": " ".join(account.subconto), "turnover_only": " ".join(account.turnover_only)}
            for code, account in accounts.items()
            if code not in held
        ]
        if rows:
            self._connection.execute(insert(table), rows)
