"""A 1C base read from its SQL tables. Names are resolved anew each time, since an update renumbers them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from executors.problems import Problem
from executors.problems.odbc import OdbcProblem
from executors.sources.odbc.database import Database, open_database
from executors.sources.odbc.ledger import Ledger
from executors.sources.odbc.metadata import Described, Metadata
from executors.sources.odbc.tables import Condition, Layout, Tables
from executors.sources.onec.base import LEDGER, Row, Window, patiently
from executors.sources.onec.catalogs import ORGANIZATIONS
from executors.sources.onec.chart import ACCOUNTS, SUBCONTO_KINDS
from executors.sources.onec.documents import READ_TABLES
from executors.sources.onec.values import storage_order

PAGE_ROWS = 1000
_REGISTERS = "AccountingRegister_"
_STANDARD = {
    "id": "Ref",
    "version": "DataVersion",
    "marked": "DeletionMark",
    "predefinedid": "PredefinedDataName",
    "code": "Code",
    "description": "Description",
    "folder": "IsFolder",
    "ownerid": "Owner",
    "date_time": "Date",
    "number": "Number",
    "posted": "Posted",
    "kind": "Type",
    "offbalance": "OffBalance",
}
_SLOT = {"lineno": "LineNumber", "dimkind": "ExtDimensionType", "turnoveronly": "TurnoversOnly"}
_ACCOUNT_TYPES = ("Active", "Passive", "ActivePassive")


class SqlBase:
    def __init__(self, database: Database, register: str, area: int | None) -> None:
        self.database, self.label = database, database.label
        self._metadata = Metadata(database)
        self._tables = Tables(database, self._metadata)
        self._sets = {each.name: each for each in self._metadata.objects if self._tables.exists(each.table)}
        if (ledger := self._sets.get(_REGISTERS + register)) is None:
            found = tuple(name.removeprefix(_REGISTERS) for name in self._sets if name.startswith(_REGISTERS))
            raise Problem(OdbcProblem.NO_REGISTER, name=register, found=found)
        chart = self._named_by(ledger, "Acc")
        self._sets |= {LEDGER: ledger, ACCOUNTS: chart, SUBCONTO_KINDS: self._named_by(chart, "Chrc")}
        self._tables.choose_area(ledger, area)
        self._ledger = Ledger(self._tables, self._metadata, ledger)

    def published(self) -> frozenset[str]:
        return frozenset({*self._sets, ORGANIZATIONS})

    def objects(self, name: str, fields: Sequence[str] = (), tables: bool = False) -> Iterator[Row]:
        only = self._ledger.only_organization
        if only and name == ORGANIZATIONS:
            yield {"Ref_Key": only, "Description": ""}
            return
        described = self._sets[name]
        layout = self._tables.layout(described.table, _STANDARD, described.fields)
        layout = {"Ref": layout["Ref"]} | {field: of for field, of in layout.items() if not fields or field in fields}
        predefined = self._predefined(described) if name == SUBCONTO_KINDS else {}
        unread: list[Condition] = []
        while page := self._tables.read(described.table, layout, unread, PAGE_ROWS):
            first, last = _stored(page[0]["Ref_Key"]), _stored(page[-1]["Ref_Key"])
            unread = [("_idrref", ">", last)]
            parts = self._parts(described, first, last) if tables else {}
            for row in page:
                _as_odata(row, predefined)
                yield (
                    row
                    | {part: lines[row["Ref_Key"]] for part, lines in parts.items()}
                    | ({"Организация_Key": only} if only else {})
                )
            if len(page) < PAGE_ROWS:
                return

    def register(self, name: str) -> list[Row]:
        described = self._sets[name]
        if not (layout := self._tables.layout(described.table, {}, described.fields)):
            raise Problem(OdbcProblem.BAD_METADATA, name=described.guid)
        return self._tables.read(described.table, layout)

    def postings(self, window: Window) -> list[Row]:
        return self._ledger.postings(window)

    def turnovers(self, window: Window) -> list[Row]:
        return self._ledger.turnovers(window)

    def unequal_balances(self) -> list[str] | None:
        """The codes of the accounts whose postings do not add up to 1C's current totals; None if it keeps none."""
        if (keys := patiently(LEDGER, self._ledger.unequal_balances)) is None:
            return None
        codes = {row["Ref_Key"]: row["Code"] for row in self.objects(ACCOUNTS, ("Code",))}
        return sorted(codes.get(key, key) for key in keys)

    def is_writable(self) -> bool:
        table = self._tables.holder(self._sets[LEDGER].table)
        return any(self.database.may(privilege, table) for privilege in ("INSERT", "UPDATE", "DELETE"))

    def _named_by(self, described: Described, kind: str) -> Described:
        for each in self._sets.values():
            if each.kind == kind and each.guid in described.mentions:
                return each
        raise Problem(OdbcProblem.BAD_METADATA, name=described.guid)

    def _predefined(self, kinds: Described) -> dict[str, str]:
        """Without these names every posting would lose its subconto unnoticed."""
        names = self._metadata.predefined(kinds)
        if not names:
            raise Problem(OdbcProblem.BAD_METADATA, name=f"{kinds.guid}.7")
        return {_stored(key).hex(): name for key, name in names.items()}

    def _parts(self, described: Described, first: bytes, last: bytes) -> dict[str, dict[str, list[Row]]]:
        """The lines of each table part by their owner's key, for the owners between two keys."""
        tables = {part: f"{described.table}_vt{n}" for n, part in described.parts.items() if part in READ_TABLES}
        if slots := self._metadata.numbers.get((described.guid, "ExtDim")):
            tables["ExtDimensionTypes"] = f"{described.table}_extdim{slots}"
        parts: dict[str, dict[str, list[Row]]] = {}
        for part, table in tables.items():
            columns = self.database.columns(self._tables.holder(table))
            owner, number = (next(name for name in columns if mark in name) for mark in ("_idrref", "_lineno"))
            layout: Layout = self._tables.layout(table, _SLOT, described.fields)
            layout |= {"Ref": {"rref": owner}, "LineNumber": {"": number}}
            lines = self._tables.read(table, layout, [(owner, ">=", first), (owner, "<=", last)])
            parts[part] = defaultdict(list)
            for line in sorted(lines, key=lambda line: line["LineNumber"]):
                parts[part][line["Ref_Key"]].append(line)
        return parts


def _as_odata(row: Row, predefined: Mapping[str, str]) -> None:
    if "IsFolder" in row:
        row["IsFolder"] = not row["IsFolder"]  # the column is true for an item
    if "Type" in row:
        row["Type"] = _ACCOUNT_TYPES[int(row["Type"])]
    if "PredefinedDataName" in row:
        row["PredefinedDataName"] = predefined.get(row["PredefinedDataName"], "")


def _stored(key: str) -> bytes:
    return bytes.fromhex(storage_order(key))


@contextmanager
def open_odbc(dsn: str, timeout: float, register: str, area: int | None) -> Iterator[SqlBase]:
    """`timeout` is how many seconds one query may take."""
    with open_database(dsn, timeout) as database:
        yield patiently(LEDGER, lambda: SqlBase(database, register, area))
