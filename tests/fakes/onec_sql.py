"""The invented books of `onec_books`, laid out as 1C lays out its SQL tables, in a real PostgreSQL."""

import os
import zlib
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from datetime import datetime
from decimal import Decimal
from itertools import count
from uuid import uuid4

import pytest

from tests.fakes.onec_books import EMPTY, guid

LEDGER = "AccountingRegister_Хозрасчетный"
_CHART, _KINDS = "ChartOfAccounts_Хозрасчетный", "ChartOfCharacteristicTypes_ВидыСубконтоХозрасчетные"
_TABLES = {"Catalog": "Reference", "Document": "Document", "ChartOfAccounts": "Acc", "AccountingRegister": "AccRg"}
_TABLES |= {"ChartOfCharacteristicTypes": "Chrc", "InformationRegister": "InfoRg", "Enum": "Enum"}
_STANDARD = {"Ref": "ID", "DeletionMark": "Marked", "Date": "Date_Time", "Owner": "OwnerID", "LineNumber": "LineNo"}
_STANDARD |= {"AccountDr": "AccountDt", "AccountCr": "AccountCt", "ExtDimensionType": "DimKind"}
_STANDARD |= {"TurnoversOnly": "TurnoverOnly"}
_SAME = "Code Description Number Posted Period Active OffBalance Kind Correspond Value Account Folder PredefinedID"
_STANDARD |= {name: name for name in _SAME.split()}
_RATES, _RATE = "Enum_СтавкиНДС", "НДС22"
_TYPES = {bool: "boolean", bytes: "bytea", Decimal: "numeric(15,3)", datetime: "timestamp", str: "citext"}


@contextmanager
def database():
    """Yields the connection string of an empty database, and a connection that may write to it."""
    server = os.environ.get("TEST_POSTGRES_ODBC")
    if not server:
        pytest.skip("TEST_POSTGRES_ODBC names no PostgreSQL server; .ci/postgres starts one")
    import pyodbc

    name = f"saldo_{uuid4().hex}"
    with closing(pyodbc.connect(f"{server};Database=postgres", autocommit=True)) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            with closing(pyodbc.connect(f"{server};Database={name}", autocommit=True)) as connection:
                # Like 1C's own string types, it ignores case and is USER-DEFINED to the information schema.
                connection.execute("CREATE EXTENSION citext")
                yield f"{server};Database={name}", connection
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def create(connection, table, rows, like_sql_server, filled):
    """The columns are typed by their values. SQL Server keeps the case of names, and a flag in a byte."""
    if like_sql_server:
        rows = [{name: bytes([v]) if isinstance(v, bool) else v for name, v in row.items()} for row in rows]
    types = {name: _TYPES[type(value)] for row in rows for name, value in row.items() if value is not None}
    spelled = '"{}"'.format if like_sql_server else str
    connection.execute(f"CREATE TABLE {spelled(table)} ({', '.join(f'{spelled(n)} {t}' for n, t in types.items())})")
    for row in rows if filled else ():
        cells = {spelled(name): value for name, value in row.items() if value is not None}
        marks = ", ".join("?" * len(cells))
        connection.execute(f"INSERT INTO {spelled(table)} ({', '.join(cells)}) VALUES ({marks})", *cells.values())


def stored(key):
    first, second, third, fourth, fifth = key.split("-")
    return bytes.fromhex(fourth + fifth + third + second + first)


class Layout:
    """`tables` holds the rows by table; `load` creates them. Every table has a separator, whose value is 7."""

    def __init__(self, books, years=0):
        self.tables, self._empty, self._years = defaultdict(list), [], years
        self._numbers, self._next, self._config = {}, count(11), defaultdict(str)
        self.separator = f"_Fld{self._number('area', 'Fld')}"
        self._describe(_RATES, _RATES)
        self._describe(_RATES, _RATE)
        for name, rows in books.sets.items():
            for row in rows or [{"Ref_Key": EMPTY}]:
                self._object(name, row)
            if not rows:
                self._empty.append(self.table(name))
        self._ledger(books.postings)
        self._config[guid(LEDGER)] += guid(_CHART)
        self._config[guid(_CHART)] += guid(_KINDS)

    def table(self, name, kind=None):
        kind = kind or _TABLES[name.partition("_")[0]]
        return f"_{kind}{self._number(name, kind)}"

    def load(self, connection, like_sql_server=False):
        entries = ",\r\n".join(f'{{{guid(name)},"{kind}",{n}}}' for (name, kind), n in self._numbers.items())
        files = {"Params": _file("DBNames", f"{{99,\r\n{{99,\r\n{entries}\r\n}}\r\n}}")}
        files["Config"] = [part for name, text in self._config.items() for part in _file(name, text)]
        files["_YearOffset"] = [{"Offset" if like_sql_server else "ofset": Decimal(self._years)}]
        for table, rows in (self.tables | files).items():
            create(connection, table, rows, like_sql_server, filled=table not in self._empty)

    def _number(self, name, kind):
        if (name, kind) not in self._numbers:
            self._numbers[name, kind] = next(self._next)
        return self._numbers[name, kind]

    def _describe(self, owner, path):
        name = path.rpartition(".")[2].partition("_")[2] if path == owner else path.rpartition(".")[2]
        header = f'{{0,\r\n{{1,\r\n{{0,0,{guid(path)}}},"{name}",\r\n{{1,"ru","""{name}"""}},"",0,0}}\r\n}},'
        self._config[guid(owner)] += header * (header not in self._config[guid(owner)])
        self.table(owner)

    def _object(self, name, row):
        self._describe(name, name)
        row = {field: value for field, value in row.items() if field != "DataVersion"}
        row["Folder"] = not row.pop("IsFolder", False)
        if "Type" in row:
            row["Kind"] = ("Active", "Passive", "ActivePassive").index(row.pop("Type"))
        if kind := row.pop("PredefinedDataName", None):
            row["PredefinedID"] = stored(guid(f"predefined {kind}"))
            item = f'{{"#",{EMPTY},\r\n{{1,{guid(f"predefined {kind}")}}}\r\n}},\r\n{{"B",0}},\r\n{{"S","{kind}"}},'
            self._config[f"{guid(name)}.7"] += item
        table = self.table(name)
        for part in [field for field, value in row.items() if isinstance(value, list)]:
            path, number = f"{name}.{part}", ""
            if name == _CHART:
                own = table + self.table(name, "ExtDim")
            else:
                self._describe(name, path)
                own, number = table + self.table(path, "VT"), self._number(path, "LineNo")
            for place, line in enumerate(row.pop(part), 1):
                place = {f"_LineNo{number}": Decimal(line.get("LineNumber", place))}
                cells = self._cells(name, path, {field: v for field, v in line.items() if field != "LineNumber"})
                self.tables[own].append({f"{table}_IDRRef": stored(row["Ref_Key"])} | place | cells)
        self.tables[table].append(self._cells(name, name, row))

    def _ledger(self, postings):
        self._describe(LEDGER, LEDGER)
        balances = Counter()
        for posting in postings:
            own = {field: value for field, value in posting.items() if not field.startswith("ExtDimension")}
            place = {"Period": own["Period"], "LineNumber": int(own["LineNumber"])}
            type_ = self._type(own.pop("Recorder_Type"))
            recorder = {"_RecorderTRef": type_, "_RecorderRRef": stored(own.pop("Recorder"))}
            self.tables[self.table(LEDGER)].append(recorder | self._cells(LEDGER, LEDGER, own | place))
            for is_credit, side in enumerate(("Dr", "Cr")):
                amount = Decimal(str(own["Сумма"])) * own["Active"]
                balances[own[f"Account{side}_Key"]] += -amount if is_credit else amount
                for slot in (f"{side}{n}" for n in "321" if f"ExtDimension{side}{n}" in posting):
                    row = {"Correspond": is_credit, "Kind_Key": posting[f"ExtDimensionType{slot}_Key"]}
                    row |= {f"Value{end}": posting[f"ExtDimension{slot}{end}"] for end in ("", "_Type")}
                    cells = self._cells(LEDGER, LEDGER, place | row)
                    self.tables[self.table(LEDGER, "AccRgED")].append(recorder | cells)
        for account, amount in balances.items():
            row = {"Account_Key": account, "Period": "3999-11-01T00:00:00", "Сумма": amount}
            self.tables[self.table(LEDGER, "AccRgAT0")].append(self._cells(LEDGER, LEDGER, row))

    def _type(self, name):
        name = name.removeprefix("StandardODATA.")
        name = name if "_" in name else f"Enum_{name}"
        return self._number(name, _TABLES[name.partition("_")[0]]).to_bytes(4)

    def _cells(self, owner, path, row):
        cells = {self.separator: Decimal(7)}
        for field, value in row.items():
            if field.endswith("_Type"):
                continue
            column, type_ = self._column(owner, path, field.removesuffix("_Key")), row.get(f"{field}_Type")
            key = guid(_RATE) if value == _RATE else value
            if type_ == "StandardODATA.Undefined":
                cells |= {f"{column}_TYPE": b"\1", f"{column}_RTRef": bytes(4), f"{column}_RRRef": bytes(16)}
            elif type_:
                cells |= {f"{column}_TYPE": b"\10", f"{column}_RTRef": self._type(type_)}
                cells[f"{column}_RRRef"] = stored(key)
            elif field.endswith("_Key") or value == _RATE:
                cells[f"{column}RRef"] = stored(key)
            elif isinstance(value, str) and value[10:11] == "T":
                cells[column] = datetime.fromisoformat(f"{int(value[:4]) + self._years:04}{value[4:]}")
            else:
                cells[column] = value if isinstance(value, str | bool | bytes) else Decimal(str(value))
        return cells

    def _column(self, owner, path, name):
        if name in _STANDARD:
            return f"_{_STANDARD[name]}"
        side = {"Dr": "Dt", "Cr": "Ct"}.get(name[-2:], "")
        path = f"{path}.{name[:-2] if side else name}"
        self._describe(owner, path)
        return f"_Fld{self._number(path, 'Fld')}{side}"


def _file(name, text):
    """Deflated, and in two parts, the second first."""
    data = zlib.compress(text.encode("utf-8-sig"), wbits=-15)
    return [{"FileName": name, "BinaryData": part, "PartNo": Decimal(n)} for n, part in ((1, data[9:]), (0, data[:9]))]
