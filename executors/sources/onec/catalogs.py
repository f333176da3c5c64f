"""1C's catalogs as entities."""

import re
from collections.abc import Iterator

from executors.sources.onec.base import Row, Sets, patiently
from executors.sources.onec.values import reference, text, type_of
from executors.store.catalogs import same_name
from executors.store.records import Entity, Kind, PartyForm

ORGANIZATIONS = "Catalog_Организации"
COUNTERPARTIES = "Catalog_Контрагенты"
CONTRACTS = "Catalog_ДоговорыКонтрагентов"
ITEMS = "Catalog_Номенклатура"
PEOPLE = "Catalog_ФизическиеЛица"
UNITS = "Catalog_КлассификаторЕдиницИзмерения"
USERS = "Catalog_Пользователи"
BANKS = "Catalog_Банки"
CURRENCIES = "Catalog_Валюты"

CATALOGS = {
    ORGANIZATIONS: Kind.ORGANIZATION,
    COUNTERPARTIES: Kind.COUNTERPARTY,
    CONTRACTS: Kind.CONTRACT,
    "Catalog_НоменклатурныеГруппы": Kind.ITEM_GROUP,
    ITEMS: Kind.ITEM,
    "Catalog_Склады": Kind.WAREHOUSE,
    "Catalog_СтатьиЗатрат": Kind.ARTICLE,
    "Catalog_ПрочиеДоходыИРасходы": Kind.ARTICLE,
    "Catalog_СтатьиДвиженияДенежныхСредств": Kind.CASH_ITEM,
    "Catalog_БанковскиеСчета": Kind.BANK_ACCOUNT,
    PEOPLE: Kind.PERSON,
    "Catalog_ОсновныеСредства": Kind.ASSET,
    "Catalog_НематериальныеАктивы": Kind.ASSET,
    "Catalog_ОбъектыСтроительства": Kind.ASSET,
    "Catalog_РасходыБудущихПериодов": Kind.ASSET,
}
# Passport, tax and insurance numbers never leave 1C.
_PERSON_FIELDS = ("Ref_Key", "Description", "DeletionMark", "IsFolder")
ROUBLE_CODES = ("643", "810")
_UNKNOWN_CURRENCY = "XXX"  # ISO 4217's code for that


def party_form(row: Row) -> PartyForm | None:
    """1C calls both a sole trader and a private person «ФизическоеЛицо»; only the name tells them apart."""
    legal = text(row, "ЮридическоеФизическоеЛицо")
    if legal != "ФизическоеЛицо":
        return PartyForm.COMPANY if legal else None
    names = f"{row.get('Description')} {row.get('НаименованиеПолное')}".casefold()
    trades = re.search(r"\bип\b|индивидуальный\s+предприниматель", names)
    return PartyForm.SOLE_TRADER if trades else PartyForm.INDIVIDUAL


class CatalogReader:
    """Holds the small catalogs that only lend names to other objects."""

    def __init__(self, base: Sets, published: frozenset[str]) -> None:
        self._base = base
        self._published = published
        self._units = self._names(UNITS)
        self._banks = self._names(BANKS)
        self.users = self._names(USERS)
        self.foreign_currencies = {
            row["Ref_Key"]: text(row, "Description") or _UNKNOWN_CURRENCY
            for row in self._rows(CURRENCIES, "Code")
            if text(row, "Code") not in ROUBLE_CODES
        }

    def entities(self, name: str) -> Iterator[Entity]:
        kind = CATALOGS[name]
        for row in self._base.objects(name, _PERSON_FIELDS if kind is Kind.PERSON else ()):
            others_account = kind is Kind.BANK_ACCOUNT and type_of(row, "Owner") != ORGANIZATIONS
            if not (row.get("IsFolder") or others_account):
                yield self.entity(kind, row)

    def _rows(self, name: str, *extra: str) -> list[Row]:
        if name not in self._published:
            return []
        return patiently(name, lambda: list(self._base.objects(name, ("Ref_Key", "Description", *extra))))

    def _names(self, name: str) -> dict[str | None, str | None]:
        return {row["Ref_Key"]: text(row, "Description") for row in self._rows(name)}

    def entity(self, kind: Kind, row: Row) -> Entity:
        entity = Entity(
            kind,
            row["Ref_Key"],
            text(row, "Description") or "",
            full_name=text(row, "НаименованиеПолное"),
            deleted=bool(row.get("DeletionMark")),
        )
        match kind:
            case Kind.ORGANIZATION | Kind.COUNTERPARTY:
                return entity._replace(inn=text(row, "ИНН"), kpp=text(row, "КПП"), form=party_form(row))
            case Kind.CONTRACT:
                return entity._replace(
                    owner=reference(row, "Owner"),
                    organization=reference(row, "Организация"),
                    number=text(row, "Номер"),
                    currency=self._currency(row, "ВалютаВзаиморасчетов"),
                    payment_days=int(row.get("СрокОплаты") or 0) if row.get("УстановленСрокОплаты") else None,
                )
            case Kind.ITEM:
                return entity._replace(
                    item_group=reference(row, "НоменклатурнаяГруппа"),
                    unit=self._units.get(reference(row, "ЕдиницаИзмерения")),
                    is_service=row.get("Услуга"),
                    number=text(row, "Артикул"),
                )
            case Kind.BANK_ACCOUNT:
                return entity._replace(
                    name=self._account_name(row),
                    organization=reference(row, "Owner"),
                    number=text(row, "НомерСчета"),
                    currency=self._currency(row, "ВалютаДенежныхСредств"),
                )
        return entity

    def _account_name(self, row: Row) -> str:
        """People ask for an account by its bank, which its own name may leave out."""
        name, bank = text(row, "Description", "НомерСчета") or "", self._banks.get(reference(row, "Банк"))
        return name if not bank or same_name(bank) in same_name(name) else f"{name}, {bank}"

    def _currency(self, row: Row, field: str) -> str | None:
        key = reference(row, field)
        if key and row.get("Валютный") and CURRENCIES not in self._published:
            self.foreign_currencies[key] = _UNKNOWN_CURRENCY
        return self.foreign_currencies.get(key)
