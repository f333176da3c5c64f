"""Names for 1C's numbered tables and columns, from the base's own `Params` and `Config`.

Positions in those files shift with the platform's version, so names are found by their shape. Nesting is not needed
either: a field's number is unique in the base, and its column says whose it is.
"""

import re
import zlib
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from executors.problems import Problem
from executors.problems.odbc import OdbcProblem
from executors.sources.odbc.database import Database

_GUID = r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_DB_NAME = re.compile(rf'\{{{_GUID},\s*"(\w+)",\s*(\d+)\}}')
_HEADER = re.compile(rf'\{{\d,\s*\{{\d,0,{_GUID}\}},\s*"(\w+)"')
_PREDEFINED = re.compile(rf'\{{1,{_GUID}\}}\s*\}}(?:,\s*\{{"B",\d\}})*,\s*\{{"S","(\w+)"\}}')
_FILES_PER_QUERY = 100
_SECTIONS = {
    "Reference": "Catalog_",
    "Document": "Document_",
    "Enum": "",
    "Acc": "ChartOfAccounts_",
    "Chrc": "ChartOfCharacteristicTypes_",
    "AccRg": "AccountingRegister_",
    "InfoRg": "InformationRegister_",
}


@dataclass(frozen=True)
class Described:
    """A catalog, a document type, a chart, a register or an enumeration."""

    kind: str
    guid: str
    number: int
    name: str  # as OData names its set
    fields: dict[int, str]  # by the number in `_FldN`
    parts: dict[int, str]  # by the number in `_VTN`
    mentions: frozenset[str]  # the charts that it names

    @property
    def table(self) -> str:
        return f"_{self.kind}{self.number}".lower()


class Metadata:
    def __init__(self, database: Database) -> None:
        if not {"params", "config"} <= database.tables.keys():
            raise Problem(OdbcProblem.NOT_ONEC)
        self._database = database
        listing = dict(self._files("params", ["DBNames"])).get("DBNames", "")
        self.numbers = {(guid, kind): int(number) for guid, kind, number in _DB_NAME.findall(listing)}
        if not self.numbers:
            raise Problem(OdbcProblem.BAD_METADATA, name="DBNames")
        self.field_numbers = {number for (_, kind), number in self.numbers.items() if kind == "Fld"}
        self.members: dict[str, str] = {}  # of every enumeration: a member's key in the tables is its GUID here
        self.objects = list(self._described())

    def predefined(self, chart: Described) -> dict[str, str]:
        """The names of a chart of characteristic types' items, by their `_PredefinedID`."""
        texts = (text for _, text in self._files("config", [f"{chart.guid}.7"]))
        return {guid: name for text in texts for guid, name in _PREDEFINED.findall(text)}

    def _described(self) -> Iterator[Described]:
        kinds = {guid: kind for guid, kind in self.numbers if kind in _SECTIONS}
        charts = [guid for guid, kind in kinds.items() if kind in ("Acc", "Chrc")]
        # An object deleted from the configuration keeps its number, but has no file.
        for guid, text in self._files("config", kinds):
            names, kind = dict(_HEADER.findall(text)), kinds[guid]
            if guid not in names:
                raise Problem(OdbcProblem.BAD_METADATA, name=guid)
            own_name = _SECTIONS[kind] + names.pop(guid)
            if kind == "Enum":
                self.members |= names
            fields, parts = (
                {self.numbers[key, of]: name for key, name in names.items() if (key, of) in self.numbers}
                for of in ("Fld", "VT")
            )
            mentions = frozenset(chart for chart in charts if kind.startswith("Acc") and chart in text)
            yield Described(kind, guid, self.numbers[guid, kind], own_name, fields, parts, mentions)

    def _files(self, table: str, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Only those asked for, since `Config` also holds half a gigabyte of code and forms."""
        database, wanted = self._database, sorted(names)
        columns = [name for name in ("filename", "binarydata", "partno") if name in database.columns(table)]
        for start in range(0, len(wanted), _FILES_PER_QUERY):
            batch = wanted[start : start + _FILES_PER_QUERY]
            among = f"{database.readable(table, 'filename')} IN ({', '.join('?' * len(batch))})"
            stored: dict[str, bytes] = defaultdict(bytes)
            for row in sorted(database.select(table, columns, among, *batch), key=lambda row: row.get("partno", 0)):
                stored[row["filename"].rstrip()] += row["binarydata"]
            yield from ((name, _unpacked(name, data)) for name, data in stored.items())


def _unpacked(name: str, data: bytes) -> str:
    try:
        return (data if data.startswith(BOM_UTF8) else zlib.decompress(data, -zlib.MAX_WBITS)).decode("utf-8-sig")
    except (zlib.error, UnicodeDecodeError) as error:
        raise Problem(OdbcProblem.BAD_METADATA, name=name) from error
