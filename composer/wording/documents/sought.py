"""A question about one document or catalog entry, in a few words."""

from collections.abc import Mapping

from composer import formats, scope
from composer.contracts import Asked
from composer.wording.documents.sketch import sketched
from executors.contracts import DocumentRef
from normalizer.contracts import Chain, Dimension, Lookup, Order, Query, What

D = Dimension
ENTRIES = {
    D.COUNTERPARTY: ("контрагент", "контрагента"),
    D.CONTRACT: ("договор", "договора"),
    D.ITEM: ("номенклатура", "номенклатуры"),
    D.ORGANIZATION: ("организация", "организации"),
}
KINDS = {
    "sale": "реализация",
    "retail_sale": "отчёт о розничных продажах",
    "agent_report": "отчёт комиссионера",
    "sale_return": "возврат от покупателя",
    "sale_correction": "корректировка реализации",
    "purchase": "поступление",
    "purchase_return": "возврат поставщику",
    "purchase_correction": "корректировка поступления",
    "bank_in": "поступление на расчётный счёт",
    "bank_out": "списание с расчётного счёта",
    "cash_in": "поступление наличных",
    "cash_out": "выдача наличных",
    "invoice": "счёт покупателю",
    "vat_invoice_out": "выданный счёт-фактура",
    "vat_invoice_in": "полученный счёт-фактура",
    "expense_report": "авансовый отчёт",
    "payroll": "начисление зарплаты",
    "debt_adjustment": "корректировка долга",
    "manual": "ручная операция",
    "closing": "регламентная операция",
    "opening": "ввод остатков",
    "other": "прочий документ",
}
_ORDERS = {
    Order.LATEST: "с самой поздней датой",
    Order.EARLIEST: "с самой ранней датой",
    Order.LARGEST: "с наибольшей суммой",
    Order.SMALLEST: "с наименьшей суммой",
}


def is_about_one(query: Query) -> bool:
    return query.what in (What.DOCUMENT, What.OBJECT) or (query.what is What.CHAIN and query.chain is Chain.DEAL)


def label(query: Query, names: Mapping[int, str], documents: Mapping[int, DocumentRef]) -> str:
    if query.what is What.OBJECT:
        entries = [(each.dimension, id_) for each in query.filters if each.dimension in ENTRIES for id_ in each.ids]
        named = (f"{ENTRIES[kind][1]} {scope.entry_name(kind, names.get(id_, ''))}" for kind, id_ in entries)
        return formats.spaced("Карточка", formats.listed(named))
    ids = query.chosen_ids(D.DOCUMENT)
    known = documents.get(ids[0]) if len(ids) == 1 else None
    document = sketched(known) if known else _sought(Asked(query, names, documents))
    return f"Оплата и ход сделки: {document}" if query.what is What.CHAIN else formats.capitalized(document)


def _sought(asked: Asked) -> str:
    query, lookup = asked.query, asked.query.lookup or Lookup()
    kinds = next((each for each in query.filters_on(D.DOCUMENT_KIND) if not each.exclude), None)
    chosen = next((each for each in query.filters_on(D.DOCUMENT) if len(each.ids) == 1 and not each.exclude), None)
    exact = next((each for each in query.thresholds if each.op == "="), None)
    rest = query.but(
        filters=tuple(each for each in query.filters if each not in (kinds, chosen)),
        thresholds=tuple(each for each in query.thresholds if each != exact),
    )
    noun = "выбранный документ" if chosen else "документ"
    subject = formats.spaced(
        formats.listed((KINDS[code] for code in kinds.codes), "или") if kinds else noun,
        f"№ {lookup.number}" if lookup.number else "",
        f"с входящим № {lookup.incoming_number}" if lookup.incoming_number else "",
        f"на {formats.money(exact.value)}" if exact else "",
        f"со словами {formats.quoted(lookup.words)} в назначении" if lookup.words else "",
    )
    # The asker's own words stay out of the template, whose brackets and ellipsis are marks.
    conditions = scope.described("", asked.about(rest), query.when)
    order = _ORDERS.get(query.order) if query.order else None
    return formats.spaced(subject, conditions) + (f", {order}" if order else "")
