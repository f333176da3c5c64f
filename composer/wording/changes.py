"""One changed document in words."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from composer import formats, periods
from composer.wording.dimensions import NOUNS
from composer.wording.phrases import moment, signed
from executors.contracts.changes import DocumentChange, Edit, Effect, Fate
from normalizer.contracts import Dimension

_FATES = {Fate.ADDED: "добавлен", Fate.EDITED: "изменён", Fate.DELETED: "удалён"}
EFFECTS = {
    Effect.REVENUE: "выручка без НДС",
    Effect.PROFIT: "прибыль до налога",
    Effect.VAT: "НДС к уплате",
    Effect.CUSTOMERS: "долг покупателей",
    Effect.SUPPLIERS: "долг поставщикам",
    Effect.MONEY: "деньги",
}
_FIELDS = {
    "number": "номер",
    "day": "дата",
    "amount": "сумма",
    "vat": "НДС",
    "purpose": "назначение",
    "incoming_number": "входящий номер",
    "incoming_day": "входящая дата",
    "accounts": "счета",
}
_FLAGS = {
    "posted": ("проведение отменено", "проведён"),
    "deleted": ("пометка удаления снята", "помечен на удаление"),
}
CURE = (
    "Проверьте, нужно ли было менять закрытый период. Если да, закройте заново изменённый месяц и все следующие и "
    "посмотрите, не нужна ли уточнённая декларация; затем установите дату запрета изменения."
)


def told(change: DocumentChange, names: Mapping[int, str]) -> str:
    parties = ", ".join(formats.name(names[id_]) for id_ in change.counterparties[:3] if id_ in names)
    moved = [f"{EFFECTS[effect]} {signed(amount)}" for effect, amount in change.effects.items() if amount]
    effect = f"Влияние: {', '.join(moved)}" if moved else "На выручку, прибыль, НДС, долги и деньги не влияет"
    what = formats.spaced(what_changed(change), parties and f"({parties})")
    remarks = "; ".join(filter(None, (closed_remark(change), f"замечено {moment(change.noticed_at)}")))
    return f"{what} — {how_changed(change)}. {effect}. {formats.capitalized(remarks)}"


def what_changed(change: DocumentChange) -> str:
    if change.document:
        return formats.document(change.document)
    if change.is_hidden:
        return "зарплатные документы"
    return formats.spaced("проводки без документа", f"за {formats.day(change.day)}" if change.day else "")


def how_changed(change: DocumentChange) -> str:
    if change.is_hidden:
        return "подробности скрыты"
    done = f"документ {_FATES[change.fate]}" if change.document else f"{_FATES[change.fate].replace('ё', 'е')}ы"
    if change.fate is not Fate.EDITED:
        amount = change.document.amount if change.document else change.stake
        return f"{done}, сумма {formats.money(amount)}" if amount else done
    edits = [_edit(each) for each in change.edits if each.field != "postings"]
    bare = "изменились проводки" if change.edits else "выполнен заново"
    return "; ".join(edits) or (bare if change.document else done)


def _edit(edit: Edit) -> str:
    if edit.field in _FLAGS:
        return _FLAGS[edit.field][bool(edit.after)]
    name = _FIELDS.get(edit.field) or NOUNS[Dimension(edit.field)].one
    was, now = (", ".join(each) if edit.field == "accounts" else _value(each) for each in (edit.before, edit.after))
    return f"{name}: было {was}, стало {now}"


def _value(value: Any) -> str:
    if isinstance(value, Decimal):
        return formats.money(value)
    if isinstance(value, date):
        return formats.day(value)
    if isinstance(value, list):
        return formats.listed([*map(formats.quoted, value[:3]), *["другие"] * bool(value[3:])])
    return formats.quoted(value) if value else "не заполнено"


def closed_remark(change: DocumentChange) -> str:
    if change.closed_day is None:
        return ""
    again = ", затем закрыт заново" if change.is_closed_again and not change.is_closing else ""
    return f"{periods.month(change.closed_day)} был уже закрыт{again}"
