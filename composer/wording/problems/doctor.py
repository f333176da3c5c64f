"""What an examination of the sources tells."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from decimal import Decimal

from composer import formats
from composer.wording.phrases import moment
from composer.wording.problems.onec import LOSSES, onec_objects
from executors.problems.doctor import DoctorNote

_WHERE_ARE_RIGHTS = "«Администрирование» — «Настройки пользователей и прав» — «Пользователи» — «Права доступа»"


def _accounts(count: int) -> str:
    return formats.counted(count, "счёту", "счетам", "счетам")


def _other_sets(names: Sequence[str]) -> str:
    told = [
        f"Не опубликованы {kind}: {', '.join(own)}."
        for prefix, kind in (("Catalog_", "справочники"), ("Document_", "документы"))
        if (own := [name.removeprefix(prefix) for name in names if name.startswith(prefix)])
    ]
    loss = "Если вы ими пользуетесь, суммы будут учтены, но без названия в аналитике или без вида и номера документа."
    return formats.spaced(*told, loss)


def _totals_differ(accounts: int, account: str, organization: str, debit: bool, copy: Decimal, onec: Decimal) -> str:
    return (
        f"Обороты копии расходятся с 1С по {_accounts(accounts)}. Самое крупное расхождение: у организации "
        f"{formats.quoted(organization)} оборот по {'дебету' if debit else 'кредиту'} счёта {account} за всё время в "
        f"копии — {formats.money(copy)}, а в 1С — {formats.money(onec)}. Так бывает, если после загрузки проводили "
        "документы: выполните saldo sync."
    )


def _copy(label: str, from_onec: bool, loaded_at: datetime, last_day: date, days: int) -> str:
    if not from_onec:
        return f"Из файлов загружены данные по {formats.day(last_day)}; последний файл — {label}."
    ago = ("сегодня", "вчера")[days] if days < 2 else f"{formats.day_count(days)} назад"
    told = f"Копия 1С ({label}) обновлена {ago}, {moment(loaded_at)}."
    return told if days < 2 else f"{told} Чтобы обновить её, выполните saldo sync."


WORDING: dict[str, Callable[..., str]] = {
    DoctorNote.ANSWERS: lambda address: f"Сервер отвечает по адресу {address}.",
    DoctorNote.TRUSTED: lambda: "Сертификат сервера действителен, соединение зашифровано.",
    DoctorNote.IN_THE_CLEAR: lambda: (
        "Соединение не зашифровано: по http пароль и данные идут по сети открыто. Попросите администратора включить "
        "на сервере https."
    ),
    DoctorNote.LOGGED_IN: lambda user: f"Имя пользователя «{user}» и пароль приняты.",
    DoctorNote.NO_LOGIN: lambda: (
        "База открывается без имени и пароля: её может читать и менять любой, кто знает адрес. Заведите пользователей "
        "в разделе «Администрирование» — «Настройки пользователей и прав» и уберите имя и пароль из файла публикации."
    ),
    DoctorNote.ALL_THERE: lambda: "Доступны все нужные справочники, документы и регистры.",
    DoctorNote.LOSS: lambda loss, names: f"Не опубликовано: {onec_objects(names)}. {LOSSES[loss]}.",
    DoctorNote.OTHER_SETS: _other_sets,
    DoctorNote.READABLE: lambda count: f"Права на чтение есть. Проверено объектов: {formats.number(count)}.",
    DoctorNote.FORBIDDEN: lambda names: (
        f"Нет прав на чтение: {onec_objects(names)}. Загрузка на этом остановится. Попросите администратора открыть "
        f"их по всем организациям в разделе {_WHERE_ARE_RIGHTS}."
    ),
    DoctorNote.REST_UNTESTED: lambda: "Остальное можно будет проверить, когда ошибка будет исправлена.",
    DoctorNote.TOTALS_AGREE: lambda accounts: f"Обороты копии за всё время совпадают с 1С по {_accounts(accounts)}.",
    DoctorNote.TOTALS_DIFFER: _totals_differ,
    DoctorNote.NOTHING_TO_COMPARE: lambda: "Итоги в 1С читаются, но сверить их пока не с чем: копии ещё нет.",
    DoctorNote.NO_COPY: lambda: (
        "Данные ещё не загружены. Выполните saldo sync или загрузите журнал проводок командой saldo import."
    ),
    DoctorNote.COPY: _copy,
    DoctorNote.NO_TOKEN: lambda: (
        "Сервер MCP работает без токена, а он умеет выполнять в 1С любой код. В форме обработки выберите адрес "
        "127.0.0.1, задайте токен и укажите его в настройке SALDO_MCP_TOKEN."
    ),
    DoctorNote.DOCUMENT_READ: lambda: "База та же, что в копии; пробный документ с проводками прочитан.",
    DoctorNote.NO_DOCUMENT: lambda: "Прочитать документ на пробу не удалось: сначала выполните saldo sync.",
    DoctorNote.OVERRIDDEN: lambda name: (
        f"Переменная окружения SALDO_{name.upper()} важнее файла настроек, поэтому введённое не будет действовать. "
        "Уберите её и повторите saldo init."
    ),
}
