"""Why 1C could not be read."""

from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal

from composer import formats, periods
from executors.problems.onec import OnecProblem

_EXAMPLE = "например https://server/buh"
_AGAIN = "Повторите загрузку"
_CLASSES = {
    "Catalog": "справочник",
    "Document": "документ",
    "AccountingRegister": "регистр бухгалтерии",
    "InformationRegister": "регистр сведений",
    "ChartOfAccounts": "план счетов",
    "ChartOfCharacteristicTypes": "план видов характеристик",
}
WHERE_TO_PUBLISH = "«Администрирование» — «Синхронизация данных» — «Настройки стандартного интерфейса OData» — «Состав»"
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


def onec_objects(names: Iterable[str]) -> str:
    """Sets as 1C's administrator knows them: «справочник „Контрагенты“»."""
    parts = (name.partition("_") for name in names)
    return formats.listed(f"{_CLASSES.get(kind, 'объект')} «{name}»" for kind, _, name in parts)


def aside(detail: str) -> str:
    """A server's own words, which must not steer the terminal."""
    plain = " ".join("".join(letter if letter.isprintable() else " " for letter in detail).split())
    return f" ({plain})" if plain else ""


def _subject(name: str) -> str:
    return onec_objects([name]) if name else "список опубликованных объектов"


def _wrong_login(user: str) -> str:
    cause = f"1С не приняла имя пользователя «{user}» или пароль" if user else "1С требует имя пользователя и пароль"
    return f"{cause}. Укажите в настройках SALDO_ONEC_USER и SALDO_ONEC_PASSWORD те, с которыми входят в саму базу."


def _totals_differ(
    month: date | None, account: str, organization: str, debit: bool, read: Decimal, expected: Decimal
) -> str:
    return (
        f"Полученные проводки {f'за {periods.month(month)} ' if month else ''}не сошлись с итогами 1С и после "
        f"повторного чтения: у организации {formats.quoted(organization)} оборот по "
        f"{'дебету' if debit else 'кредиту'} счёта {account} по проводкам — {formats.money(read)}, а по итогам — "
        f"{formats.money(expected)}. {_AGAIN}, когда в базе не будут проводить документы; если расхождение останется, "
        "попросите администратора 1С пересчитать итоги."
    )


WORDING: dict[str, Callable[..., str]] = {
    OnecProblem.NO_URL: lambda: (
        f"Не задан адрес 1С. Укажите в настройке SALDO_ONEC_URL адрес опубликованной базы, {_EXAMPLE}, а в "
        "SALDO_ONEC_USER и SALDO_ONEC_PASSWORD — имя пользователя и пароль."
    ),
    OnecProblem.BAD_URL: lambda: (
        f"В настройке SALDO_ONEC_URL неверный адрес. Укажите его целиком, с http:// или https://, {_EXAMPLE}."
    ),
    OnecProblem.UNREACHABLE: lambda address, detail: (
        f"Не удалось подключиться к 1С по адресу {address}{aside(detail)}. Проверьте настройку SALDO_ONEC_URL, "
        "включён ли сервер и открывается ли база в браузере на этом компьютере."
    ),
    OnecProblem.CERTIFICATE: lambda address, detail: (
        f"Сертификат сервера {address} не прошёл проверку{aside(detail)}, поэтому пароль ему не отправлен. Попросите "
        "администратора обновить сертификат. Если его выдала ваша организация, добавьте её корневой сертификат в "
        "доверенные на этом компьютере или укажите путь к нему в переменной SSL_CERT_FILE."
    ),
    OnecProblem.REDIRECTED: lambda address, target: (
        f"Сервер {address} не отдаёт данные, а перенаправляет на другую страницу{aside(target)}. Если база переехала, "
        "укажите новый адрес в настройке SALDO_ONEC_URL; если это страница входа, попросите администратора разрешить "
        "вход в интерфейс OData по имени и паролю."
    ),
    OnecProblem.NO_SERVICE: lambda address: (
        f"По адресу {address} нет интерфейса OData. Проверьте имя базы в настройке SALDO_ONEC_URL и попросите "
        "администратора включить при публикации базы флажок «Публиковать стандартный интерфейс OData»."
    ),
    OnecProblem.WRONG_LOGIN: _wrong_login,
    OnecProblem.NO_RIGHTS: lambda user, name: (
        f"У пользователя {f'«{user}» ' if user else ''}нет прав читать {_subject(name)}. Попросите администратора 1С "
        "дать ему право на чтение через интерфейс OData по всем организациям."
    ),
    OnecProblem.NOT_PUBLISHED: lambda names: (
        f"В 1С не опубликовано то, без чего копию не сделать: {onec_objects(names)}. Попросите администратора "
        f"отметить это в разделе {WHERE_TO_PUBLISH}."
    ),
    OnecProblem.NOT_JSON: lambda address: (
        f"Вместо данных 1С сервер {address} прислал веб-страницу: обычно это сообщение о технических работах или форма "
        "входа. Откройте адрес в браузере, проверьте настройку SALDO_ONEC_URL и повторите загрузку, когда база "
        "заработает."
    ),
    OnecProblem.CUT_OFF: lambda: (
        f"Связь с 1С оборвалась, и ответ пришёл не целиком. {_AGAIN}; если обрывы повторяются, попросите "
        "администратора проверить сеть и журнал веб-сервера."
    ),
    OnecProblem.TIMEOUT: lambda seconds: (
        f"1С не ответила за {formats.number(Decimal(str(seconds)))} с. {_AGAIN}, когда сервер будет свободнее, или "
        "увеличьте время ожидания в настройке SALDO_ONEC_TIMEOUT."
    ),
    OnecProblem.SERVER_ERROR: lambda status, detail: (
        f"На сервере 1С произошла ошибка {status}{aside(detail)}. {_AGAIN} позже; если ошибка останется, покажите это "
        "сообщение администратору 1С."
    ),
    OnecProblem.REFUSED: lambda status, name, detail: (
        f"1С отказалась выдать {_subject(name)}: ошибка {status}{aside(detail)}. Проверьте, что по этому адресу "
        "опубликована «1С:Бухгалтерия» редакции 3.0, и покажите это сообщение администратору."
    ),
    OnecProblem.MALFORMED: lambda name, detail: (
        f"Не удалось прочитать {_subject(name)}: данные пришли в неожиданном виде{aside(detail)}. {_AGAIN}; если "
        "ошибка останется, проверьте, что по этому адресу опубликована «1С:Бухгалтерия» редакции 3.0."
    ),
    OnecProblem.UNSTABLE: lambda name: (
        f"1С дважды выдала {_subject(name)} с повторами или пропусками строк. {_AGAIN}, когда в базе не будут "
        "загружать, удалять и перепроводить документы."
    ),
    OnecProblem.TOTALS_DIFFER: _totals_differ,
    OnecProblem.NO_POSTINGS: lambda: (
        "В этой базе 1С не видно ни одной проводки. Проверьте, ту ли базу указывает настройка SALDO_ONEC_URL и открыт "
        "ли пользователю доступ к организациям."
    ),
    OnecProblem.SYNC_RUNNING: lambda: (
        "Другая загрузка из 1С уже идёт: её начал сервер Saldo или команда в другом окне. Дождитесь её конца; пока она "
        "идёт, ответы даются по прежней копии."
    ),
    OnecProblem.MIRROR_DAMAGED: lambda folder: (
        f"Рабочие файлы загрузки в папке {folder} были повреждены и удалены. Копия учёта цела. {_AGAIN}: база будет "
        "прочитана заново."
    ),
    OnecProblem.NOT_REFRESHED: lambda loaded_at, is_running: (
        f"Ответ дан по копии от {formats.day(loaded_at)} {loaded_at:%H:%M}: "
        + (
            "обновление из 1С ещё идёт, повторите вопрос немного позже."
            if is_running
            else "обновить её из 1С не удалось, причину покажет команда saldo sync."
        )
    ),
    OnecProblem.NO_SPACE: lambda folder, detail: (
        f"Не удалось записать рабочие файлы загрузки в папку {folder}{aside(detail)}. Освободите место на диске и "
        "проверьте права на эту папку."
    ),
}
