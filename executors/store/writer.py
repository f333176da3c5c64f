"""Turning one batch's records into rows."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Table, delete, insert

from executors.store import schema
from executors.store.accounts import read_chart
from executors.store.bulk import chunks, insert_columns
from executors.store.catalogs import Catalogs
from executors.store.document_ids import SETTLED, STALE, DocumentIds
from executors.store.records import Account, AccountType, Document, Entity, Kind, Posting, Record, Side
from executors.store.replacing import delete_documents, last_posting

RECORDS_AT_ONCE = 4000
_NO_SIDE = Side("")
_CATALOGS = {kind.value for kind in Kind}  # a field that is named after a catalog holds one of its keys

Columns = dict[str, Sequence[Any]]


def _days(days: Iterable[date | None]) -> list[int | None]:
    return [schema.day_number(day) if day else None for day in days]


def _clock(moments: Sequence[datetime]) -> Columns:
    return {"day": _days(moments), "second": [at.hour * 3600 + at.minute * 60 + at.second for at in moments]}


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
    """Works on a chunk of records a column at a time, so that the many empty columns cost next to nothing."""

    def __init__(self, connection: Connection, catalogs: Catalogs, document_ids: DocumentIds) -> None:
        self._connection = connection
        self._catalogs = catalogs
        self._document_ids = document_ids
        self._ids, self._states = document_ids.recent, document_ids.states
        self._first_posting = last_posting(connection) + 1
        self._accounts: dict[str, Account] = {}
        self._used_codes: set[str] = set()
        self.postings = self.documents = 0  # how many were written
        self.first_document_at = datetime.max

    def write(self, records: Iterable[Record]) -> None:
        for chunk in chunks(records, RECORDS_AT_ONCE):
            self._document_ids.recall(_document_keys(chunk))
            postings, documents = [], []
            for record in chunk:
                if isinstance(record, Posting):
                    postings.append(record)
                elif isinstance(record, Document):
                    documents.append(record)
                elif isinstance(record, Entity):
                    self._catalogs.add(record)
                else:
                    self._accounts[record.code] = record
            if unsettled := self._settle(documents):
                self._add_documents(unsettled)
            if postings:
                self._add_postings(postings)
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

    def _columns(self, fields: Sequence[str], records: Iterable[tuple[Any, ...]]) -> Columns:
        """The records' fields by name, with ids in place of the catalogs' keys."""
        return {
            name: self._catalogs.use_all(name, values) if name in _CATALOGS else values
            for name, values in zip(fields, zip(*records, strict=True), strict=True)
        }

    def _documents_named(self, keys: Iterable[str | None]) -> list[int | None]:
        ids = self._ids
        return [None if key is None else ids[key] for key in keys]

    def _add_postings(self, postings: Sequence[Posting]) -> None:
        columns = self._columns(Posting._fields, postings)
        columns |= _clock(columns["at"])
        first = self._first_posting + self.postings
        columns["id"] = range(first, first + len(postings))
        columns["document"] = self._documents_named(columns["document"])
        for prefix, sides in (("dt_", columns["debit"]), ("kt_", columns["credit"])):
            own = self._columns(Side._fields, [side or _NO_SIDE for side in sides])
            own["settlement"] = self._documents_named(own["settlement"])
            self._used_codes.update({side.account for side in sides if side})
            columns |= {prefix + name: values for name, values in own.items()}
        self._insert(schema.posting, columns)
        self.postings += len(postings)

    def _settle(self, documents: Iterable[Document]) -> dict[int, Document]:
        """Those to write, by id, with their old rows deleted. The rest lie outside the replaced days, or came twice."""
        unsettled, renewed = {}, []
        for document in documents:
            id_ = self._ids[document.key]
            if (state := self._states[id_]) != SETTLED:
                unsettled[id_], self._states[id_] = document, SETTLED
                if state == STALE:
                    renewed.append(id_)
        if self._document_ids.has_rows:
            for ids in chunks(renewed):
                delete_documents(self._connection, ids)
        return unsettled

    def _add_documents(self, documents: dict[int, Document]) -> None:
        columns = self._columns(Document._fields, documents.values())
        self.first_document_at = min(self.first_document_at, *columns["at"])
        columns |= _clock(columns["at"]) | {"id": list(documents), "kind": list(map(str, columns["kind"]))}
        columns |= {name: _days(columns[name]) for name in ("incoming_day", "due_day")}
        self._insert(schema.document, columns)
        self.documents += len(documents)
        lines = [(id_, number, *line) for id_, each in documents.items() for number, line in enumerate(each.lines, 1)]
        links = [
            (id_, str(role), self._ids[target], amount)
            for id_, each in documents.items()
            for role, target, amount in each.links
        ]
        for table, rows in ((schema.document_line, lines), (schema.document_link, links)):
            if rows:
                self._insert(table, self._columns(table.columns.keys(), rows))

    def _insert(self, table: Table, columns: Columns) -> None:
        insert_columns(self._connection, table, [columns[column.name] for column in table.columns])
