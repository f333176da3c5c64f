"""The accounting register's tables: postings, their subconto, and the balances that 1C keeps beside them."""

from collections import defaultdict
from datetime import datetime
from decimal import Decimal
from typing import Any

from executors.sources.odbc.metadata import Described, Metadata
from executors.sources.odbc.tables import Condition, Tables, guid
from executors.sources.onec.base import ALL_TIME, Row, Window
from executors.sources.onec.values import EMPTY_REFERENCE

_PLACE = {"period": "Period", "recorder": "Recorder", "lineno": "LineNumber"}
_POSTING = {**_PLACE, "active": "Active", "accountdt": "AccountDr", "accountct": "AccountCr"}
_SUBCONTO = {**_PLACE, "correspond": "Side", "kind": "Kind", "value": "Value"}
_READ = ("Организация", "Сумма", "Количество", "Содержание")
_CURRENT = datetime(3999, 11, 1)  # the period at which 1C keeps the current balances


class Ledger:
    def __init__(self, tables: Tables, metadata: Metadata, register: Described) -> None:
        self._tables = tables
        self._register = register
        fields = {number: name for number, name in register.fields.items() if name in _READ}
        self._layout = tables.layout(register.table, _POSTING, fields)
        self._subconto, self._balances = (
            f"_{kind}{metadata.numbers.get((register.guid, kind))}".lower() for kind in ("AccRgED", "AccRgAT0")
        )
        # A register with no such dimension is one company's, which then goes by the register's own key.
        self.only_organization = None if "Организация" in self._layout else register.guid

    def postings(self, window: Window) -> list[Row]:
        """Subconto come from their own table, which every base has. A join in SQL would multiply the postings."""
        bounds, slots = _bounds(window), defaultdict(list)
        for row in self._tables.read(self._subconto, self._tables.layout(self._subconto, _SUBCONTO, {}), bounds):
            slots[_place(row), "Cr" if row["Side"] else "Dr"].append(row)
        rows = self._tables.read(self._register.table, self._layout, bounds)
        for row in rows:
            row.setdefault("Организация_Key", self.only_organization)
            row.setdefault("Recorder", row.get("Recorder_Key"))  # it has no type if only one type can post
            for side in ("Dr", "Cr"):
                for slot, held in enumerate(sorted(slots[_place(row), side], key=lambda held: held["Kind_Key"]), 1):
                    row[f"ExtDimensionType{side}{slot}_Key"] = held["Kind_Key"]
                    row[f"ExtDimension{side}{slot}"] = held.get("Value", held.get("Value_Key"))
                    row[f"ExtDimension{side}{slot}_Type"] = held.get("Value_Type")
        return rows

    def turnovers(self, window: Window) -> list[Row]:
        """Added up by the server from the postings, since 1C stores totals only for whole months."""
        table, firm = self._register.table, list(self._layout.get("Организация", {}).values())
        is_flag = self._tables.database.is_flag(self._tables.holder(table), "_active")
        active = ("_active", "=", True if is_flag else b"\1")
        rows: dict[tuple[str, ...], Row] = {}
        for side, account in (("Dr", "_accountdtrref"), ("Cr", "_accountctrref")):
            for key, amount in self._sums(table, [account, *firm], active, *_bounds(window)).items():
                place = {"Account_Key": key[0], "Организация_Key": key[1] if firm else self.only_organization}
                row = rows.setdefault(key, {**place, "СуммаTurnoverDr": 0, "СуммаTurnoverCr": 0})
                row[f"СуммаTurnover{side}"] = amount
        return list(rows.values())

    def unequal_balances(self) -> list[str] | None:
        """The accounts whose postings do not add up to 1C's current totals. None if those are switched off."""
        if not self._tables.exists(self._balances):
            return None
        stored = self._sums(self._balances, ["_accountrref"], ("_period", "=", _CURRENT))
        if not stored:
            return None
        gaps: dict[str, Decimal] = defaultdict(Decimal, {account: amount for (account,), amount in stored.items()})
        for row in self.turnovers(ALL_TIME):
            gaps[row["Account_Key"]] -= row["СуммаTurnoverDr"] - row["СуммаTurnoverCr"]
        return [account for account, gap in gaps.items() if gap and account != EMPTY_REFERENCE]

    def _sums(self, table: str, keys: list[str], *conditions: Condition) -> dict[tuple[str, ...], Decimal]:
        database, holder = self._tables.database, self._tables.holder(table)
        where, values = self._tables.where(table, *conditions)
        grouped = ", ".join(database.column(holder, key) for key in keys)
        amount = database.column(holder, self._layout["Сумма"][""])
        statement = f"SELECT {grouped}, SUM({amount}) FROM {database.table(holder)} WHERE {where} GROUP BY {grouped}"
        return {
            tuple(guid(each or bytes(16)) for each in key): total or Decimal()
            for *key, total in database.rows(statement, *values)
        }


def _bounds(window: Window) -> list[Condition]:
    ends = zip((">=", "<="), window, ALL_TIME, strict=True)
    return [("_period", operator, at) for operator, at, open_end in ends if at != open_end]


def _place(row: Row) -> tuple[Any, ...]:
    return row["Period"], row.get("Recorder", row.get("Recorder_Key")), row.get("Recorder_Type"), row["LineNumber"]
