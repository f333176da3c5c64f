"""A tiny invented 1C base, in the form that OData gives it."""

from collections import defaultdict
from uuid import NAMESPACE_OID, uuid5

from executors.sources.onec.catalogs import BANKS, CATALOGS, CURRENCIES, UNITS, USERS
from executors.sources.onec.document_types import KNOWN_TYPES
from executors.sources.onec.documents import DUE_DATES

FIRM = "Лиственница ООО"
EMPTY = "00000000-0000-0000-0000-000000000000"

# A star marks a subconto that has turnovers only.
_CHART = {
    "000": "",
    "002": "Номенклатура",
    "41.01": "Номенклатура Партии Склады",
    "51": "БанковскиеСчета *СтатьиДвиженияДенежныхСредств",
    "62.01": "Контрагенты Договоры ДокументыРасчетовСКонтрагентами",
    "68.02": "ВидыПлатежейВГосБюджет",
    "75.01": "Учредители",
    "80": "Учредители",
    "90.01.1": "*НоменклатурныеГруппы *СтавкиНДС *Номенклатура",
    "90.03": "*НоменклатурныеГруппы *СтавкиНДС",
    "91.02": "*ПрочиеДоходыИРасходы *РеализуемыеАктивы",
}


def guid(name):
    return str(uuid5(NAMESPACE_OID, name))


def composite(field, value):
    """`value` is a key with its type, as `Books.add` returns it."""
    return {field: value[0], f"{field}_Type": f"StandardODATA.{value[1]}"}


class Books:
    def __init__(self, firm=FIRM, template=""):
        names = (*CATALOGS, BANKS, CURRENCIES, UNITS, USERS, *KNOWN_TYPES, DUE_DATES)
        self.sets = defaultdict(list, {name: [] for name in names})
        self.postings, self._template = [], template
        for kind in sorted({kind.lstrip("*") for kinds in _CHART.values() for kind in kinds.split()}):
            self.add("ChartOfCharacteristicTypes_ВидыСубконтоХозрасчетные", kind, PredefinedDataName=kind)
        for code, kinds in _CHART.items():
            self.account(code, kinds)
        self.firm = self.add("Catalog_Организации", firm, ИНН="5401000000", ЮридическоеФизическоеЛицо="ЮридическоеЛицо")

    def add(self, set_name, name, **fields):
        row = {"Ref_Key": guid(name), "DataVersion": "AAAAAQAAAAA=", "DeletionMark": False, "Description": name}
        self.sets[set_name].append(row | {"IsFolder": False} | fields)
        return self.sets[set_name][-1]["Ref_Key"], set_name

    def account(self, code, kinds=""):
        slots = [
            {"LineNumber": str(slot), "ExtDimensionType_Key": guid(kind.lstrip("*")), "TurnoversOnly": "*" in kind}
            for slot, kind in enumerate(kinds.split(), 1)
        ]
        fields = {
            "Code": code.ljust(8),
            "Type": "Active" if code < "6" else "ActivePassive",
            "OffBalance": code == "002",
        }
        self.add("ChartOfAccounts_Хозрасчетный", self._template + code, ExtDimensionTypes=slots[::-1], **fields)

    def document(self, type_name, number, at, **fields):
        header = {"Number": number, "Date": at, "Posted": True, "Организация_Key": self.firm[0]}
        return self.add(f"Document_{type_name}", f"{type_name} {number}", **header | fields)

    def post(self, at, debit, credit, amount, document=None, firm=None, **fields):
        """A side is a code, or a code followed by its subconto in slot order."""
        at = at if "T" in at else at + "T12:00:00"
        row = {"Period": at, "LineNumber": str(len(self.postings) + 1), "Active": True, "Сумма": amount}
        row |= composite("Recorder", document or (guid(at), "Document_ОперацияБух"))
        row["Организация_Key"] = (firm or self.firm)[0]
        for name, side in (("Dr", debit), ("Cr", credit)):
            code, *values = side if isinstance(side, tuple) else (side,)
            row[f"Account{name}_Key"] = guid(self._template + code) if code else EMPTY
            for slot, (kind, value) in enumerate(zip(_CHART.get(code, "").split(), values, strict=False), 1):
                row[f"ExtDimensionType{name}{slot}_Key"] = guid(kind.lstrip("*"))
                row |= composite(f"ExtDimension{name}{slot}", value or ("", "Undefined"))
        self.postings.append(row | fields)
        return self.postings[-1]


def trading_books(**options):
    """Opens on 31.08.2026 with 5 000 in the bank, sells for 1 220 in October, and is paid 700.10 of it in November."""
    books = Books(**options)
    bank = books.add("Catalog_Банки", "Таёжный банк")
    own = books.add("Catalog_БанковскиеСчета", "Основной", Банк_Key=bank[0], **composite("Owner", books.firm))
    buyer = books.add("Catalog_Контрагенты", "Ольха ООО", ИНН="5402000000", ЮридическоеФизическоеЛицо="ЮридическоеЛицо")
    terms = {"Owner_Key": buyer[0], "УстановленСрокОплаты": True, "СрокОплаты": "14"}
    contract = books.add("Catalog_ДоговорыКонтрагентов", "Поставка № 4", **terms)
    unit = books.add("Catalog_КлассификаторЕдиницИзмерения", "м")
    item = books.add("Catalog_Номенклатура", "Брус", Услуга=False, ЕдиницаИзмерения_Key=unit[0])
    line = {"Номенклатура_Key": item[0], "Количество": 2.5, "Сумма": 1000, "СуммаНДС": 220, "СтавкаНДС": "НДС22"}
    party = {"Контрагент_Key": buyer[0], "ДоговорКонтрагента_Key": contract[0]}
    sale = books.document(
        "РеализацияТоваровУслуг", "1", "2026-10-31T23:59:59", СуммаДокумента=1220, Товары=[line], **party
    )
    paid = [{"СуммаПлатежа": 700.1, **composite("Сделка", sale)}]
    payment = books.document(
        "ПоступлениеНаРасчетныйСчет", "2", "2026-11-01T00:00:00", СуммаДокумента=700.1, РасшифровкаПлатежа=paid
    )
    debt, rate = ("62.01", buyer, contract, sale), ("НДС22", "СтавкиНДС")
    books.post("2026-08-31", ("51", own), "000", 5000)
    books.post("2026-10-31T23:59:59", debt, ("90.01.1", None, rate, item), 1220, sale, КоличествоCr=2.5)
    books.post("2026-10-31T23:59:59", ("90.03", None, rate), "68.02", 220, sale)
    books.post("2026-11-01T00:00:00", ("51", own), debt, 700.1, payment)
    return books
