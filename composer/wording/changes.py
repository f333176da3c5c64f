"""The history of changes in words."""

from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any, cast

from composer import formats, periods, scope
from composer.contracts import Asked, Block, Column, Worded
from composer.wording.dimensions import NOUNS
from composer.wording.reports.tables import Field, cut, filled, table
from executors.contracts import RetrievalResult, Scope
from executors.contracts.changes import ChangeLog, DocumentChange, Edit, Effect, Fate
from normalizer.contracts import Dimension, Instant, Period

_TOLD = 7
_FATES = {Fate.ADDED: "добавлен", Fate.EDITED: "изменён", Fate.DELETED: "удалён"}
_FATE_COUNTS = {Fate.EDITED: "правок", Fate.ADDED: "новых документов", Fate.DELETED: "удалений"}
_EFFECTS = {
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


def word_change_log(asked: Asked, result: RetrievalResult) -> Worded:
    log, counted = result.summary, result.scope
    assert isinstance(log, ChangeLog) and counted
    changes = cast(list[DocumentChange], result.items)
    when = asked.query.when
    is_now = log.in_closed_only and isinstance(when, Instant) and when.day >= counted.data_to
    title = "изменения в закрытом периоде" if log.in_closed_only else "изменения в документах, замеченные"
    heading = scope.described(title, asked, None if is_now else counted.when)
    if not log.total_rows:
        gist = f"{heading}: таких нет"
        return Worded(formats.sentence(gist), [_basis(asked, log, counted)], gist=gist)

    counts = ", ".join(f"{word} — {formats.number(log.fates[f])}" for f, word in _FATE_COUNTS.items() if f in log.fates)
    gist = f"{heading}: {counts or 'только по зарплате'}"
    total = "; ".join(f"{name}: {_signed(log.effects[effect])}" for effect, name in _EFFECTS.items())
    details = [f"Общее влияние — {total}. Долги показаны за вычетом авансов."]
    if log.in_closed and not log.in_closed_only:
        details.append(f"В закрытом периоде — {formats.number(log.in_closed)} из {formats.number(log.total_rows)}.")
    for place, each in enumerate(changes[:_TOLD], log.offset + 1):
        details.append(f"{place}) {formats.sentence(told(each, log.names))}")
    if changes[_TOLD:]:
        details.append("Остальное — в таблице.")
    if any(each.closed_day and not (each.is_closed_again or each.is_closing) for each in changes):
        details.append(CURE)
    details += [*cut(log, len(changes)), _basis(asked, log, counted)]
    block = Block(title=formats.capitalized(heading), table=table(_columns(changes, log, counted), log.total_rows))
    return Worded(formats.sentence(gist), details, [block], gist=gist, names=log.names)


def told(change: DocumentChange, names: Mapping[int, str]) -> str:
    parties = ", ".join(formats.name(names[id_]) for id_ in change.counterparties[:3] if id_ in names)
    moved = [f"{_EFFECTS[effect]} {_signed(amount)}" for effect, amount in change.effects.items() if amount]
    effect = f"Влияние: {', '.join(moved)}" if moved else "На выручку, прибыль, НДС, долги и деньги не влияет"
    what = formats.spaced(_what(change), parties and f"({parties})")
    remarks = "; ".join(filter(None, (_period(change), f"замечено {_moment(change.noticed_at)}")))
    return f"{what} — {_how(change)}. {effect}. {formats.capitalized(remarks)}"


def _what(change: DocumentChange) -> str:
    if change.document:
        return formats.document(change.document)
    if change.is_hidden:
        return "зарплатные документы"
    return formats.spaced("проводки без документа", f"за {formats.day(change.day)}" if change.day else "")


def _how(change: DocumentChange) -> str:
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


def _period(change: DocumentChange) -> str:
    if change.closed_day is None:
        return ""
    again = ", затем закрыт заново" if change.is_closed_again and not change.is_closing else ""
    return f"{periods.month(change.closed_day)} был уже закрыт{again}"


def _signed(amount: Decimal) -> str:
    return f"{'+' * (amount > 0)}{formats.money(amount)}" if amount else "без изменений"


def _moment(at: datetime) -> str:
    return f"{formats.day(at)} в {at:%H:%M}"


def _basis(asked: Asked, log: ChangeLog, counted: Scope) -> str:
    """What can be known at all: only differences between loads."""
    when = asked.query.when
    reaches_back = not isinstance(when, Period) or log.in_closed_only or (when.start or date.min) <= log.since.date()
    return formats.spaced(
        f"Saldo сравнивает свои загрузки, последний раз — {_moment(log.compared_at)}.",
        f"Первая была {_moment(log.since)}: что меняли до неё, неизвестно." if reaches_back else "",
        "У журнала сравниваются только дни, загруженные повторно." if counted.source == "journal" else "",
    )


def _columns(changes: list[DocumentChange], log: ChangeLog, counted: Scope) -> list[Field]:
    def text(title: str, cells: list[str | None]) -> Field:
        return Column(title=title), cells

    firms = [counted.organizations[each.organization] for each in changes] if len(counted.organizations) > 1 else []
    return [
        text("Документ", [formats.capitalized(_what(each)) for each in changes]),
        text("Контрагент", ["; ".join(log.names[id_] for id_ in each.counterparties) or None for each in changes]),
        text("Что изменилось", [formats.capitalized(_how(each)) for each in changes]),
        *(
            (Column(title=formats.capitalized(name), type="money"), [each.effects[effect] for each in changes])
            for effect, name in _EFFECTS.items()
        ),
        (Column(title="Замечено", type="date"), [each.noticed_at.date() for each in changes]),
        *filled(
            text("Период", [formats.capitalized(_period(each)) or None for each in changes]),
            text("Ответственный", [each.author for each in changes]),
            text("Организация", list(firms)),
        ),
    ]
