"""The closing summary of a sync."""

from collections.abc import Mapping, Sequence
from datetime import date

from composer import formats
from composer.wording.problems.onec import WHERE_TO_PUBLISH, onec_objects

COMMAND_HELP = "Скопировать данные из 1С и сверить их с её итогами. В самой 1С ничего не меняется."
FULL_HELP = "Прочитать всю базу заново. В этой версии так проходит каждая загрузка."

LOSSES = {
    "counterparties": "Нет названий и ИНН контрагентов",
    "contracts": "Нет названий договоров и сроков оплаты по ним",
    "items": "Нет названий товаров и услуг, и одни нельзя отличить от других",
    "units": "Нет единиц измерения",
    "names": "Часть аналитики осталась без названий",
    "currencies": "Нет названий валют",
    "authors": "Не видно, кто ответственный за документ",
    "trade_documents": "У части продаж, покупок или возвратов есть только проводки, без номеров и строк",
    "money_in": "У части поступлений денег есть только проводки; не видно, какие счета оплачены",
    "money_out": "У части платежей есть только проводки, без номеров и назначения",
    "invoices": "Нет счетов на оплату",
    "vat_invoices": "Нельзя проверить счета-фактуры",
    "due_dates": "Сроки оплаты, заданные в самих документах, не учтены",
}


def sync_summary(
    label: str, organizations: Sequence[str], days: tuple[date, date], postings: int, documents: int
) -> str:
    return "\n".join(
        (
            f"Данные из 1С загружены ({label}).",
            f"{'Организация' if len(organizations) == 1 else 'Организации'}: "
            f"{formats.listed(map(formats.name, organizations))}.",
            f"Период: {formats.days(*days)}. Проводок: {formats.number(postings)}, "
            f"документов: {formats.number(documents)}.",
            "Обороты каждого месяца по счетам и организациям сошлись с итогами 1С.",
        )
    )


def sync_remarks(losses: Mapping[str, Sequence[str]], without_document: int, misdated: int, future: int) -> list[str]:
    """What the copy lacks and how to get it, then dates worth a look."""
    gaps = [f"{LOSSES[loss]}. Опубликуйте: {onec_objects(names)}." for loss, names in losses.items()]
    if without_document:
        gaps.append(
            f"Проводок без вида и номера документа: {formats.number(without_document)}. Их суммы учтены. "
            "Опубликуйте все документы, которые делают проводки."
        )
    remarks = []
    if gaps:
        remarks += ["", "В 1С опубликовано не всё:", *(f"  - {gap}" for gap in gaps)]
        remarks.append(f"Это делает администратор 1С в разделе {WHERE_TO_PUBLISH}.")
    if misdated:
        remarks.append(
            f"Проводок с неправдоподобно ранней датой: {formats.number(misdated)}. Они вошли в начальные остатки; "
            "проверьте год в самых ранних документах."
        )
    if future:
        remarks.append(
            f"Проводок с датой позже сегодняшней: {formats.number(future)}. В остатки на сегодня они не входят."
        )
    return remarks
