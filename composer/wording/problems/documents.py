"""Why one document cannot be shown, and what reading it in 1C gave."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from composer import formats, periods
from composer.wording.documents.sketch import STATES, sketched
from executors.contracts import DocumentRef
from executors.contracts.documents import Change, Sketch, State, Unread
from executors.problems.documents import DocumentProblem
from normalizer.contracts import Period

_UNREAD = {
    Unread.NOT_CONNECTED: "1С не подключена",
    Unread.NOT_FROM_ONEC: "прочитать это в подключённой 1С нельзя",
    Unread.SLOW: "1С не ответила вовремя",
    Unread.DENIED: "1С отказала в доступе (проверьте логин, пароль и права)",
    Unread.OTHER_BASE: "по адресу из настроек открывается другая база 1С",
    Unread.CUT: "ответ 1С упёрся в предел числа строк и мог быть неполным",
    Unread.MASKED: "сервер MCP заменяет названия метками (отключите в нём анонимизацию)",
    Unread.FAILED: "прочитать данные в 1С не удалось",
}
_FIELDS = {
    "state": "состояние",
    "number": "номер",
    "day": "дата",
    "amount": "сумма",
    "vat": "НДС",
    "organization": "организация",
    "counterparty": "контрагент",
    "contract": "договор",
    "purpose": "назначение",
    "incoming_number": "входящий номер",
    "name": "наименование",
    "full_name": "полное наименование",
    "inn": "ИНН",
    "kpp": "КПП",
    "payment_days": "срок оплаты в днях",
}
_WHOLE = {"lines": "изменились строки", "postings": "изменились проводки", "deleted": "изменилась пометка удаления"}
_SYNC = "Чтобы обновить копию, выполните saldo sync."
_MENTIONED = "В журнале нет колонки «Документ», поэтому известны только документы, названные в аналитике проводок."


def _numbered(lead: str, documents: list[Sketch]) -> str:
    return "\n".join(
        [lead, *(f"{place}) {formats.sentence(sketched(each))}" for place, each in enumerate(documents, 1))]
    )


def _several(count: int | None, documents: list[Sketch]) -> str:
    many = (
        f"{formats.plural(count, 'Подходит', 'Подходят', 'Подходят')} {formats.document_count(count)}" if count else ""
    )
    if count == len(documents):
        return _numbered(f"{many}. Какой из них вам нужен?", documents)
    lead = f"{many or 'Подходит очень много документов'}. Назовите вид, дату, сумму или контрагента"
    return _numbered(f"{lead} либо выберите один из последних:", documents)


def _absent(verdict: str, data_to: date) -> str:
    """The search is in the copy, so the asker must see how far that goes."""
    return f"при таких условиях {verdict} (данные на {formats.day(data_to)})."


def _no_number(
    number: str, incoming: bool, elsewhere: bool, only_mentioned: bool, data_to: date, documents: list[Sketch]
) -> str:
    lead = f"Документ {'с входящим номером' if incoming else 'с номером'} {number} {_absent('не найден', data_to)}"
    if elsewhere:
        advice = "Этот номер есть у документов, которые не подходят по другим условиям. Возможно, нужен один из них:"
    else:
        advice = "Проверьте номер или выберите один из ближайших:" if documents else "Проверьте номер, вид и дату."
    return _numbered(formats.spaced(lead, _MENTIONED if only_mentioned else "", advice), documents)


def _not_found(amount: Decimal | None, when: Period, data_to: date, documents: list[Sketch]) -> str:
    lead = formats.spaced("Документов", "" if amount is None else f"на {formats.money(amount)}", periods.phrase(when))
    return _numbered(
        formats.spaced(f"{lead} {_absent('не найдено', data_to)}", "Ближайшие по сумме:" * bool(documents)), documents
    )


def _value(field: str, value: Decimal | date | int | str | None) -> str:
    if value is None:
        return "не заполнено"
    if isinstance(value, Decimal):
        return formats.money(value)
    if isinstance(value, date):
        return formats.day(value)
    if isinstance(value, int):
        return formats.number(value)
    return formats.quoted(STATES[State(value)] if field == "state" else value)


def _changed(document: DocumentRef | None, changes: list[Change]) -> str:
    told = "; ".join(
        _WHOLE.get(each.field)
        or f"{_FIELDS[each.field]}: в 1С {_value(each.field, each.after)}, в копии {_value(each.field, each.before)}"
        for each in changes
    )
    if document is None:
        rest = "Связанные записи и отчёты Saldo берутся из копии."
        return f"Показаны данные из 1С, они отличаются от копии: {told}. {rest} {_SYNC}"
    return f"Документ «{formats.document(document)}» в 1С отличается от копии, по которой дан ответ: {told}. {_SYNC}"


def _way(by_mcp: bool, by_odata: bool, reason: Unread | None) -> str:
    if not by_odata or reason is None:
        return "1С прочитана через MCP."
    cause = "" if reason is Unread.FAILED else f": {_UNREAD[reason]}"
    return f"1С прочитана {'частью через MCP, а частью ' * by_mcp}через OData. Через MCP прочитать не удалось{cause}."


WORDING: dict[str, Callable[..., str]] = {
    DocumentProblem.SEVERAL: _several,
    DocumentProblem.NO_NUMBER: _no_number,
    DocumentProblem.NOT_FOUND: _not_found,
    DocumentProblem.DELETED: lambda document: (
        f"Документ «{formats.document(document)}» удалён из 1С, но ещё есть в копии и входит в отчёты Saldo. {_SYNC}"
    ),
    DocumentProblem.OUT_OF_REACH: lambda document: (
        f"Документ «{formats.document(document)}» в 1С теперь относится к организации, к которой у вас нет доступа."
    ),
    DocumentProblem.BY_INCOMING_NUMBER: lambda: "Документ найден по входящему номеру: собственный номер у него другой.",
    DocumentProblem.BY_NET_SUM: lambda: "Документ найден по сумме без НДС.",
    DocumentProblem.TIED: lambda count, by_day: (
        f"{'В тот же день' if by_day else 'На ту же сумму'} есть ещё {formats.document_count(count)} с такими "
        "условиями; "
        f"{'выбор сделан по времени документа' if by_day else 'показан самый поздний'}."
    ),
    DocumentProblem.NOT_IN_FORCE: lambda count: (
        f"Среди непроведённых и помеченных на удаление есть ещё {formats.document_count(count)} с такими условиями."
    ),
    DocumentProblem.ONLY_MENTIONED: lambda: (
        "Какие проводки сделал сам документ, по загруженному журналу не видно: он только назван в их аналитике. "
        "Загрузите журнал за его дату с колонкой «Документ» или подключите 1С."
    ),
    DocumentProblem.ONLY_POSTINGS: lambda: (
        "В загруженном журнале не сказано, каким документом сделана каждая проводка, поэтому показаны сами проводки. "
        "Один документ мог сделать несколько проводок."
    ),
    DocumentProblem.READ_IN_ONEC: lambda: "Прочитано в 1С только что, с копией совпадает.",
    DocumentProblem.SAME_IN_ONEC: lambda count: f"Сверено с 1С: {formats.document_count(count)} без изменений.",
    DocumentProblem.CHANGED: _changed,
    DocumentProblem.FROM_COPY: lambda reason: f"Ответ дан по загруженной копии учёта: {_UNREAD[reason]}.",
    DocumentProblem.NOT_REREAD: lambda reason, count: (
        f"Не удалось сверить с 1С {formats.document_count(count)}: {_UNREAD[reason]}. Ответ дан по загруженной "
        "копии учёта."
    ),
    DocumentProblem.WAY: _way,
    DocumentProblem.ENTRY_DELETED: lambda: f"В 1С эта запись удалена, показаны сведения из копии. {_SYNC}",
}
