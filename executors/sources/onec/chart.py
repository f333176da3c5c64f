"""The chart of accounts, and postings read through it. Subconto go by kind, since slots differ between accounts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from executors.sources.onec.base import Row
from executors.sources.onec.values import kopecks, reference, text, thousandths, type_of, vat_rate
from executors.store.records import Account, AccountType, Posting, Side, TaxPayment

ACCOUNTS = "ChartOfAccounts_Хозрасчетный"
SUBCONTO_KINDS = "ChartOfCharacteristicTypes_ВидыСубконтоХозрасчетные"

# A kind's fields of Side. Where it has two, the type of the value chooses; the first is the default.
_FIELDS: dict[str, tuple[str, ...]] = {
    "Контрагенты": ("counterparty",),
    "Учредители": ("counterparty", "person"),
    "Договоры": ("contract",),
    "Номенклатура": ("item",),
    "РеализуемыеАктивы": ("item", "asset"),
    "НоменклатурныеГруппы": ("item_group",),
    "Склады": ("warehouse",),
    "СтатьиЗатрат": ("article",),
    "ПрочиеДоходыИРасходы": ("article",),
    "СтатьиДвиженияДенежныхСредств": ("cash_item",),
    "БанковскиеСчета": ("bank_account",),
    "РаботникиОрганизаций": ("person",),
    "ОсновныеСредства": ("asset",),
    "НематериальныеАктивы": ("asset",),
    "ОбъектыСтроительства": ("asset",),
    "РасходыБудущихПериодов": ("asset",),
    "РасходыНаНИОКР": ("asset",),
    "ДокументыРасчетовСКонтрагентами": ("settlement",),
    "СФПолученные": ("settlement",),
    "СФВыданные": ("settlement",),
    "СтавкиНДС": ("vat_rate",),
    "ВидыПлатежейВГосБюджет": ("tax_payment",),
}
_FIRST_FIELD_TYPES = (None, "Catalog_Контрагенты", "Catalog_Номенклатура")
_TYPES = {"Active": AccountType.ACTIVE, "Passive": AccountType.PASSIVE}
_TAX_PAYMENTS = {
    "ПениСам": TaxPayment.PENALTY,
    "ПениАкт": TaxPayment.PENALTY,
    "Проценты": TaxPayment.PENALTY,
    "Штраф": TaxPayment.FINE,
}
_SLOTS = {
    side: [(f"ExtDimensionType{side}{slot}_Key", f"ExtDimension{side}{slot}") for slot in "123"]
    for side in ("Dr", "Cr")
}
REFERRING_FIELDS = ("Recorder", *(value for slots in _SLOTS.values() for _, value in slots))
"""The fields of a posting that may name a document."""


class BaseChart:
    """`accounts` goes by 1C's keys."""

    def __init__(self, accounts: Iterable[Row], kinds: Iterable[Row]) -> None:
        self._fields = {row["Ref_Key"]: _FIELDS.get(row["PredefinedDataName"], ()) for row in kinds}
        self.accounts = {row["Ref_Key"]: self._account(row) for row in accounts}

    def _account(self, row: Row) -> Account:
        turnover_only: dict[str, bool] = {}
        for slot in sorted(row["ExtDimensionTypes"] or (), key=lambda slot: int(slot["LineNumber"])):
            for field in self._fields.get(slot["ExtDimensionType_Key"], ()):
                turnover_only.setdefault(field, slot["TurnoversOnly"])
        return Account(
            code=row["Code"].strip(),
            name=text(row, "Description") or "",
            type=_TYPES.get(row["Type"], AccountType.BOTH),
            off_balance=row["OffBalance"],
            subconto=tuple(turnover_only),
            turnover_only=tuple(field for field, flag in turnover_only.items() if flag),
        )

    def posting(self, row: Row) -> Posting:
        return Posting(
            organization=row["Организация_Key"],
            at=datetime.fromisoformat(row["Period"]),
            document=reference(row, "Recorder"),
            line=int(row["LineNumber"]),
            debit=self._side(row, "Dr"),
            credit=self._side(row, "Cr"),
            amount=kopecks(row["Сумма"]),
            text=text(row, "Содержание") or "",
        )

    def _side(self, row: Row, side: str) -> Side | None:
        if (account := reference(row, f"Account{side}")) is None:
            return None
        subconto: dict[str, Any] = {}
        for kind, slot in _SLOTS[side]:
            if (fields := self._fields.get(row.get(kind, ""))) and row.get(slot):
                field = fields[0] if len(fields) == 1 or type_of(row, slot) in _FIRST_FIELD_TYPES else fields[1]
                subconto.setdefault(field, _subconto_value(row, slot, field))
        return Side(self.accounts[account].code, thousandths(row.get(f"Количество{side}")), **subconto)


def _subconto_value(row: Row, slot: str, field: str) -> str | None:
    if field == "vat_rate":
        return vat_rate(row[slot])
    if field == "tax_payment":
        return _TAX_PAYMENTS.get(row[slot], TaxPayment.TAX)
    return reference(row, slot)
