"""Tiny ledgers written inline in tests. Keys are names, and sums are roubles.

books = Ledger()
sale = books.document("sale", "2026-03-10", counterparty="Клён")
books.post("2026-03-10", side("62.01", counterparty="Клён", settlement=sale), "90.01.1", 1220, document=sale)
with books.reader(tmp_path) as reader: ...
"""

from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal

from executors.store import records
from executors.store.accounts import within
from executors.store.database import disposing, open_books, snapshot, sqlite_url, writing
from executors.store.load import load
from executors.store.reader import EVERYTHING, reading
from executors.store.records import AccountType, Detail, Kind, SourceKind
from executors.store.schema import ENTITY_SUBCONTO, metadata
from executors.store.transfer import copy_table

TODAY = date(2026, 12, 25)
FIRM = "Пример ООО"
_PASSIVE = ("02", "05", "42", "60.01", "60.21", "62.02", "62.22", "63", "66", "67", "70", "80", "90.01", "91.01")
_BOTH = ("000", "68", "69", "71", "75", "76", "84", "90.09", "91.09", "99")


def kopecks(roubles):
    return int(Decimal(str(roubles)) * 100)


def side(account, quantity=0, **subconto):
    return records.Side(account, int(Decimal(str(quantity)) * 1000), **subconto)


class Ledger:
    def __init__(self, first_day="2025-01-01", last_day=str(TODAY), details=Detail, has_opening=True):
        self.days = date.fromisoformat(first_day), date.fromisoformat(last_day)
        self.details, self.has_opening = frozenset(details), has_opening
        self.entities, self.accounts, self.records = {}, {}, []

    def entity(self, kind, name, key=None, **fields):
        """Describes an entity that needs more than a name. Others appear when they are first used."""
        self.entities[kind, key or name] = records.Entity(Kind(kind), key or name, name, **fields)

    def document(self, kind, at, organization=FIRM, amount=None, number=None, **fields):
        key = f"{kind}-{len(self.records) + 1}"
        self._mention({"organization": organization} | fields)
        for line in fields.get("lines", ()):
            self._mention({"item": line.item})
        self.records.append(
            records.Document(
                key,
                records.DocumentKind(kind),
                fields.pop("title", "Документ"),
                number or f"0000-{len(self.records) + 1:06}",
                datetime.fromisoformat(at),
                organization,
                amount=None if amount is None else kopecks(amount),
                **fields,
            )
        )
        return key

    def post(self, at, debit, credit, amount, document=None, organization=FIRM, text=""):
        sides = [side(each) if isinstance(each, str) else each for each in (debit, credit)]
        self._mention({"organization": organization})
        for each in filter(None, sides):
            self._mention(each._asdict())
            self._account(each)
        when = datetime.fromisoformat(at)
        self.records.append(records.Posting(organization, when, document, 1, *sides, kopecks(amount), text))

    def batch(self, kind=SourceKind.BASE, identity="test", replaces=None):
        organizations = [key for entity_kind, key in self.entities if entity_kind == "organization"]
        return records.Batch(
            records.Source(kind, identity, identity),
            tuple(records.Coverage(key, *self.days, self.has_opening, self.details) for key in organizations),
            [*self.entities.values(), *self.accounts.values(), *self.records],
            datetime.combine(self.days[1], datetime.min.time()),
            replaces,
        )

    def load(self, folder, **options):
        engine = open_books(sqlite_url(folder / "books.sqlite"))
        load(engine, self.batch(**options))
        return engine

    @contextmanager
    def reader(self, folder, access=EVERYTHING, **options):
        engine = self.load(folder, **options)
        with reading(engine, access) as reader:
            yield reader
        engine.dispose()

    def _mention(self, fields):
        for kind in ("organization", *ENTITY_SUBCONTO):
            if (name := fields.get(kind)) and (kind, name) not in self.entities:
                self.entity(kind, name, owner=fields.get("counterparty") if kind == "contract" else None)

    def _account(self, used):
        code, held = used.account, self.accounts.get(used.account)
        named = {name for name, value in used._asdict().items() if value} | set(held.subconto if held else ())
        subconto = tuple(name for name in used._fields[2:] if name in named)
        type_ = "passive" if within(code, *_PASSIVE) else "both" if within(code, *_BOTH) else "active"
        turnover_only = subconto if within(code, "90", "91") else ("cash_item",)
        off_balance = code != "000" and len(code.partition(".")[0]) == 3
        self.accounts[code] = records.Account(code, "", AccountType(type_), off_balance, subconto, turnover_only)


def id_of(reader, kind, name):
    return next(row.id for row in reader.catalog(Kind(kind)) if row.name == name)


def copy_books(source, target):
    """From one folder over another's, by rows, since with --postgres there is no file to copy."""
    target.mkdir(exist_ok=True)
    held, made = (open_books(sqlite_url(folder / "books.sqlite")) for folder in (source, target))
    with disposing(held), disposing(made), snapshot(held) as reads, writing(made) as writes:
        for table in metadata.sorted_tables:
            writes.execute(table.delete())
            copy_table(table, reads, writes)
