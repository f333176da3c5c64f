"""1C's tables read as rows in the form that OData gives them."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from executors.problems import Problem
from executors.problems.odbc import OdbcProblem
from executors.sources.odbc.database import Database
from executors.sources.odbc.metadata import Described, Metadata
from executors.sources.onec.base import Row

Layout = dict[str, dict[str, str]]
"""For each field, its columns by their suffix: `rref` for a reference, `_type` and others for a composite."""

Condition = tuple[str, str, Any]
"""A column, an operator and a value."""

_COLUMN = re.compile(r"_(?:fld(\d+)(dt|ct)?|([a-z_]+?))(rref|tref|_type|_rtref|_rrref|_[lnts])?")
_SIDES = {None: "", "dt": "Dr", "ct": "Cr"}
_PRIMITIVES = {2: ("_l", "Boolean"), 3: ("_n", "Double"), 4: ("_t", "DateTime"), 5: ("_s", "String")}
_REFERENCE = 8
_EMPTY_YEARS = (1, 1753)  # the latter on SQL Server with no year offset
_UNAVAILABLE = "UnavailableEntities.UnavailableEntity"


@lru_cache(maxsize=2**16)
def guid(stored: bytes) -> str:
    return "-".join(stored[start:end].hex() for start, end in ((12, 16), (10, 12), (8, 10), (0, 2), (2, 8)))


def _year_offset(database: Database) -> int:
    """What 1C adds to every year that it stores. PostgreSQL's column has one f."""
    if "_yearoffset" not in database.tables:
        return 0
    column = "offset" if "offset" in database.columns("_yearoffset") else "ofset"
    return next((int(row[column]) for row in database.select("_yearoffset", [column])), 0)


class Tables:
    """Of one data area, wherever an extension has moved the rows."""

    def __init__(self, database: Database, metadata: Metadata) -> None:
        self.database = database
        self._members = metadata.members
        self._types = {each.number: f"StandardODATA.{each.name}" for each in metadata.objects}
        self._field_numbers = metadata.field_numbers
        self._area: dict[str, Decimal] = {}
        self._holders: dict[str, str] = {}
        self._years = _year_offset(database)

    def choose_area(self, register: Described, area: int | None) -> None:
        """A separator is a number on the ledger that the ledger's own description does not name."""
        table = self.holder(register.table)
        for column, (_, type_) in self.database.columns(table).items():
            number = re.fullmatch(r"_fld(\d+)", column)
            if number and type_ == "numeric" and int(number[1]) in self._field_numbers - register.fields.keys():
                listing = f"SELECT DISTINCT {self.database.column(table, column)} FROM {self.database.table(table)}"
                areas = sorted(int(value) for (value,) in self.database.rows(listing))
                if len(areas) > 1 if area is None else area not in areas:
                    raise Problem(OdbcProblem.WHICH_AREA, areas=tuple(areas))
                if areas:
                    self._area[column] = Decimal(areas[0] if area is None else area)

    def exists(self, table: str) -> bool:
        return table in self.database.tables

    def holder(self, table: str) -> str:
        """An extension moves the rows to a twin, `<table>X1`, and leaves the original empty."""
        if table not in self._holders:
            twins = [name for name in self.database.tables if name.startswith(table + "x")]
            filled = [name for name in (table, *twins) if self.database.has_rows(name)] if twins else []
            if len(filled) > 1:
                raise Problem(OdbcProblem.SPLIT_TABLE, tables=tuple(self.database.tables[name] for name in filled))
            self._holders[table] = filled[0] if filled else table
        return self._holders[table]

    def layout(self, table: str, standard: Mapping[str, str], fields: Mapping[int, str]) -> Layout:
        """`standard` names the platform's columns, without their suffixes. What has no name is not read."""
        layout: Layout = {}
        for column in self.database.columns(self.holder(table)):
            if found := _COLUMN.fullmatch(column):
                number, side, stem, suffix = found.groups()
                if name := fields.get(int(number)) if number else standard.get(stem):
                    layout.setdefault(name + _SIDES[side], {})[suffix or ""] = column
        return layout

    def where(self, table: str, *conditions: Condition) -> tuple[str, list[Any]]:
        """The data area is added."""
        holder = self.holder(table)
        area = [(column, "=", value) for column, value in self._area.items() if column in self.database.columns(holder)]
        every = [*area, *conditions]
        tests = (f"{self.database.column(holder, column)} {operator} ?" for column, operator, _ in every)
        return " AND ".join(["1 = 1", *tests]), [self._stored(value) for _, _, value in every]

    def read(
        self, table: str, layout: Layout, conditions: Sequence[Condition] = (), first: int | None = None
    ) -> list[Row]:
        """`first` goes by the layout's first field."""
        holder, (where, values) = self.holder(table), self.where(table, *conditions)
        columns = [column for field in layout.values() for column in field.values()]
        flags = [column for column in columns if self.database.is_flag(holder, column)]
        rows = []
        for stored in self.database.select(holder, columns, where, *values, first=first):
            stored.update({column: bytes([int(stored[column])]) for column in flags if stored[column] is not None})
            row: Row = {}
            for name, field in layout.items():
                self._decode(row, name, {suffix: stored[column] for suffix, column in field.items()})
            rows.append(row)
        return rows

    def _decode(self, row: Row, name: str, cells: dict[str, Any]) -> None:
        if "" in cells:
            row[name] = self._plain(cells[""])
        elif "_type" not in cells and "tref" not in cells:
            key = guid(cells["rref"]) if cells["rref"] else None
            row[name if key in self._members else f"{name}_Key"] = self._members.get(key or "", key)
        else:
            tag = _REFERENCE if "tref" in cells else int.from_bytes(cells["_type"] or b"")
            row[name], row[f"{name}_Type"] = self._composite(tag, cells)

    def _composite(self, tag: int, cells: dict[str, Any]) -> tuple[Any, str]:
        if tag in _PRIMITIVES:
            suffix, type_ = _PRIMITIVES[tag]
            return self._plain(cells[suffix]), f"Edm.{type_}"
        if tag != _REFERENCE:
            return "", "StandardODATA.Undefined"
        key = guid(cells.get("_rrref") or cells["rref"])
        number = int.from_bytes(cells.get("_rtref") or cells.get("tref") or b"")
        return self._members.get(key, key), self._types.get(number, _UNAVAILABLE)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, bytes):  # a flag is one byte on SQL Server, and is made so above for PostgreSQL
            return value != b"\0" if len(value) == 1 else value.hex()
        if isinstance(value, datetime):
            year = value.year - self._years
            is_empty = year < 1 or (year in _EMPTY_YEARS and (value.month, value.day) == (1, 1))
            return (datetime.min if is_empty else value.replace(year=year)).isoformat()
        return value.rstrip() if isinstance(value, str) else value

    def _stored(self, value: Any) -> Any:
        return value.replace(year=value.year + self._years) if isinstance(value, datetime) else value
