"""1C's documents with their lines and links."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from executors.sources.onec.base import Row
from executors.sources.onec.catalogs import COUNTERPARTIES, PEOPLE
from executors.sources.onec.document_types import document_type
from executors.sources.onec.values import day, kopecks, reference, text, thousandths, type_of, vat_rate
from executors.store.records import Document, Line, Link, LinkRole

DUE_DATES = "InformationRegister_СрокиОплатыДокументов"

_LINE_TABLES = ("Товары", "Услуги", "АгентскиеУслуги", "Оборудование", "ОсновныеСредства", "Прочее")
READ_TABLES = (*_LINE_TABLES, "ДокументыОснования", "РасшифровкаПлатежа")
"""The only table parts that a transport needs to fetch."""

_AMOUNTS = ("СуммаДокумента", "СуммаОперации", "СуммаДтЗадолженности", "СуммаКтЗадолженности", "Начислено")
_HEADER_LINKS = {
    "ДокументОснование": LinkRole.BASIS,
    "Сделка": LinkRole.BASIS,
    "ДокументРеализации": LinkRole.BASIS,
    "ДокументПоступления": LinkRole.BASIS,
    "ДокументОтгрузки": LinkRole.BASIS,
    "СчетНаОплатуПокупателю": LinkRole.INVOICE,
    "СчетНаОплатуПоставщика": LinkRole.INVOICE,
    "СторнируемыйДокумент": LinkRole.REVERSES,
}
_PAYMENT_LINKS = {"Сделка": LinkRole.SETTLES, "СчетНаОплату": LinkRole.INVOICE}


def due_days(rows: Iterable[Row]) -> dict[str | None, date | None]:
    return {reference(row, "Документ"): day(row, "СрокОплаты") for row in rows}


@dataclass
class DocumentMapper:
    users: Mapping[str | None, str | None] = field(default_factory=dict)
    foreign_currencies: Collection[str] = ()
    due_days: Mapping[str | None, date | None] = field(default_factory=dict)
    linked_types: set[str | None] = field(default_factory=set)  # filled with the types that links have named

    def document(self, name: str, row: Row) -> Document:
        kind, title, _ = document_type(name)
        # The store's sums are roubles. Those of a document in a currency are only in its postings.
        in_roubles = reference(row, "ВалютаДокумента") not in self.foreign_currencies
        lines = tuple(_lines(row)) if in_roubles else ()
        contract = _contract(row)
        counterparty, person = _parties(row, has_contract=contract is not None)
        return Document(
            key=row["Ref_Key"],
            kind=kind,
            title=title,
            number=text(row, "Number") or "",
            at=datetime.fromisoformat(row["Date"]),
            organization=reference(row, "Организация") or "",
            counterparty=counterparty,
            contract=contract,
            warehouse=reference(row, "Склад"),
            person=person,
            amount=_amount(row) if in_roubles else None,
            vat=_vat(row, lines) if in_roubles else None,
            posted=bool(row.get("Posted")),
            deleted=bool(row.get("DeletionMark")),
            operation=text(row, "ВидСчетаФактуры", "ВидОперации"),
            purpose=_purpose(row),
            comment=text(row, "Комментарий"),
            author=self.users.get(reference(row, "Ответственный")),
            incoming_number=text(row, "НомерВходящегоДокумента"),
            incoming_day=day(row, "ДатаВходящегоДокумента"),
            due_day=self.due_days.get(row["Ref_Key"]),
            source_type=name,
            version=text(row, "DataVersion"),
            lines=lines,
            links=self._links(row, in_roubles),
        )

    def _links(self, row: Row, in_roubles: bool) -> tuple[Link, ...]:
        """One link for each role and target; payment lines that share them are added up."""
        amounts: dict[tuple[LinkRole, str], int | None] = {}
        for holders, roles in (
            ([row], _HEADER_LINKS),
            (row.get("ДокументыОснования"), _HEADER_LINKS),
            (row.get("РасшифровкаПлатежа"), _PAYMENT_LINKS),
        ):
            for holder in holders or ():
                for name, role in roles.items():
                    if (target := reference(holder, name)) is None or target == row["Ref_Key"]:
                        continue
                    self.linked_types.add(type_of(holder, name))
                    earlier = amounts.setdefault((role, target), None)
                    if in_roubles and roles is _PAYMENT_LINKS:
                        amounts[role, target] = (earlier or 0) + kopecks(holder.get("СуммаПлатежа"))
        return tuple(Link(role, target, amount) for (role, target), amount in amounts.items())


def _lines(row: Row) -> Iterator[Line]:
    for table in _LINE_TABLES:
        for line in row.get(table) or ():
            vat = kopecks(line.get("СуммаНДС"))
            yield Line(
                item=reference(line, "Номенклатура"),
                quantity=thousandths(line.get("Количество")),
                net=kopecks(line.get("Сумма")) - (vat if row.get("СуммаВключаетНДС") else 0),
                vat=vat,
                vat_rate=vat_rate(line.get("СтавкаНДС")),
                # An invoice may name what it bills for in words, in place of an item.
                text=text(line, "Содержание")
                or (text(line, "Номенклатура") if _in_words(line, "Номенклатура") else None),
            )


def _in_words(row: Row, name: str) -> bool:
    return row.get(name + "_Type") in (None, "Edm.String")


def _amount(row: Row) -> int | None:
    sums = [kopecks(row[name]) for name in _AMOUNTS if name in row]
    return next(filter(None, sums), 0) if sums else None


def _vat(row: Row, lines: tuple[Line, ...]) -> int | None:
    if "СуммаНДСДокумента" in row:
        return kopecks(row["СуммаНДСДокумента"])
    return sum(line.vat for line in lines) if lines else None


def _purpose(row: Row) -> str | None:
    # «Основание» is words on a cash order, and a reference on some other types.
    grounds = ("Основание",) if _in_words(row, "Основание") else ()
    return text(row, "НазначениеПлатежа", *grounds, "Содержание", "НазначениеАванса")


def _contract(row: Row) -> str | None:
    """A payment that is split between contracts has no one contract, whatever its header says."""
    paid = {reference(line, "ДоговорКонтрагента") for line in row.get("РасшифровкаПлатежа") or ()} - {None}
    if paid:
        return paid.pop() if len(paid) == 1 else None
    return reference(row, "ДоговорКонтрагента")


def _parties(row: Row, has_contract: bool) -> tuple[str | None, str | None]:
    """The counterparty and the person. A payment's «Контрагент» may be either, or the company's own account."""
    party, party_type = reference(row, "Контрагент"), type_of(row, "Контрагент")
    if party_type == PEOPLE:
        return None, party
    if "Контрагент_Type" in row and party_type != COUNTERPARTIES and not (party_type is None and has_contract):
        party = None
    counterparty = party or reference(row, "КонтрагентДебитор") or reference(row, "КонтрагентКредитор")
    return counterparty, reference(row, "ФизЛицо") or reference(row, "ФизическоеЛицо")
