"""The closing summary of a sync."""

from collections.abc import Mapping, Sequence
from datetime import date

from composer import formats
from composer.wording.problems.onec import LOSSES, WHERE_TO_PUBLISH, onec_objects

COMMAND_HELP = "Скопировать данные из 1С и сверить их с её итогами. В самой 1С ничего не меняется."
FULL_HELP = "Прочитать всю базу заново, а не только изменения. История изменений сохраняется."
TOTALS_AGREE = "Обороты каждого месяца по счетам и организациям сошлись с итогами 1С."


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
        )
    )


def changes_noticed(changes: int, in_closed_months: int) -> str:
    if not changes:
        return "С прошлой загрузки документы и проводки не менялись."
    closed = f", из них в закрытом периоде: {formats.number(in_closed_months)}" if in_closed_months else ""
    return f"Изменений с прошлой загрузки: {formats.number(changes)}{closed}. Спросите: «что изменилось сегодня»."


def refresh_failed(cause: str) -> str:
    return f"Копия не обновлена, ответы даются по прежней. {cause}"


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
