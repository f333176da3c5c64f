"""The card of a counterparty, contract, item or organisation."""

from composer import formats, scope
from composer.contracts import Asked, Block, Column, Table, Worded
from composer.wording import tables
from composer.wording.documents.card import link
from composer.wording.documents.sought import ENTRIES
from composer.wording.phrases import first_of
from composer.wording.problems.answers import LACKING
from executors.contracts import RetrievalResult
from executors.contracts.documents import ContractRow, EntryCard
from normalizer.contracts import Dimension, Query

D = Dimension
_IN_TEXT = 5
_FORMS = {
    "company": "юридическое лицо",
    "sole_trader": "индивидуальный предприниматель",
    "individual": "физическое лицо",
}


def word_entry(asked: Asked, result: RetrievalResult) -> Worded:
    card = result.summary
    assert isinstance(card, EntryCard)
    title = formats.capitalized(f"{ENTRIES[card.dimension][0]} {scope.entry_name(card.dimension, card.name)}")
    contracts = [row for row in result.items if isinstance(row, ContractRow)]
    facts = ", ".join(filter(None, _facts(card)))
    gist = f"{title}: {facts}" if facts else title
    details = [
        f"полное наименование: {formats.name(card.full_name)}" if card.full_name not in (None, card.name) else "",
        "запись помечена на удаление" if card.deleted else "",
        _contracts(card, contracts) if card.dimension is D.COUNTERPARTY else "",
        *(f"в загруженных данных {LACKING[detail]}" for detail in card.lacking),
    ]
    return Worded(
        formats.sentence(gist),
        [formats.sentence(each) for each in details if each],
        [Block(title=title, table=_table(card, contracts), link=link(card.address))],
        gist=gist,
        counted=asked.about(Query(what=asked.query.what)),
    )


def _facts(card: EntryCard) -> list[str | None]:
    if card.dimension is D.CONTRACT:
        return [
            card.number and f"номер {card.number}",
            card.owner and f"контрагент {formats.name(card.owner)}",
            card.organization and f"организация {formats.name(card.organization)}",
            card.currency and f"валюта {card.currency}",
            _terms(card.payment_days, card),
        ]
    if card.dimension is D.ITEM:
        return [
            "услуга" if card.is_service else "",
            card.number and f"артикул {card.number}",
            card.unit and f"единица измерения — {card.unit}",
            card.item_group and f"номенклатурная группа {formats.quoted(card.item_group)}",
        ]
    return [
        f"ИНН {card.inn}" if card.inn else "ИНН в карточке не заполнен",
        f"КПП {card.kpp}" if card.kpp else "КПП не заполнен" if card.form == "company" else "",
        _FORMS.get(card.form or ""),
        formats.listed(["покупатель"] * card.is_customer + ["поставщик"] * card.is_supplier),
    ]


def _terms(days: int | None, card: EntryCard) -> str:
    if days is None:
        return "" if "payment_terms" in card.lacking else "срок оплаты не установлен"
    return f"срок оплаты {formats.day_count(days)}"


def _contracts(card: EntryCard, rows: list[ContractRow]) -> str:
    if not rows:
        return "" if card.lacking else "договоров в учёте нет"
    named = []
    for row in rows[:_IN_TEXT]:
        remarks = ", ".join(filter(None, [_terms(row.payment_days, card), "помечен на удаление" * row.deleted]))
        named.append(formats.spaced(formats.quoted(row.name), remarks and f"({remarks})"))
    count = formats.counted(card.total_contracts, "договор", "договора", "договоров")
    return f"{count}: {first_of(named, _IN_TEXT, card.total_contracts)}"


def _table(card: EntryCard, rows: list[ContractRow]) -> Table | None:
    if not rows:
        return None
    days = [None if row.payment_days is None else str(row.payment_days) for row in rows]
    optional = tables.filled(
        (Column(title="Организация"), [row.organization for row in rows]),
        (Column(title="Срок оплаты, дней", type="number"), days),
        (Column(title="Валюта"), [row.currency for row in rows]),
        (Column(title="Состояние"), ["помечен на удаление" if row.deleted else None for row in rows]),
    )
    return tables.table([(Column(title="Договор"), [row.name for row in rows]), *optional], card.total_contracts)
