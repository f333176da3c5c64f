"""Why 1C's SQL tables could not be read."""

from collections.abc import Callable, Sequence

from composer import formats
from composer.wording.problems.onec import LOSSES, aside
from executors.problems.odbc import OdbcProblem

_DSN = "SALDO_ODBC_DSN"
_INSTEAD = "подключите эту базу через OData"
_LISTED = 10


def _some(values: Sequence[object]) -> str:
    return formats.listed([*map(str, values[:_LISTED]), *["другие"] * (len(values) > _LISTED)])


def _no_register(name: str, found: Sequence[str]) -> str:
    told = (
        f"В базе нет регистра бухгалтерии «{name}». Проверьте, что {_DSN} указывает на «1С:Бухгалтерию» редакции 3.0."
    )
    if not found:
        return told
    return (
        f"{told} В ней есть {_some([f'«{each}»' for each in found])}; такой регистр можно назвать в настройке "
        "SALDO_ODBC_REGISTER, но с другим планом счетов верны будут только остатки и обороты счетов."
    )


def _lacking(losses: Sequence[str], without_document: int) -> str:
    gaps = [LOSSES[loss] for loss in losses]
    if without_document:
        gaps.append(f"Проводок без вида и номера документа: {formats.number(without_document)}. Их суммы учтены")
    return "\n".join(["В таблицах базы нашлось не всё:", *(f"  - {gap}." for gap in gaps)])


WORDING: dict[str, Callable[..., str]] = {
    OdbcProblem.NO_LIBRARY: lambda: (
        "На этом компьютере нет библиотеки ODBC. Установите unixODBC и драйвер вашей СУБД или уберите настройку "
        f"{_DSN}: всё остальное работает и без неё."
    ),
    OdbcProblem.NO_DRIVER: lambda drivers: (
        f"Не найден драйвер или источник данных ODBC из настройки {_DSN}. "
        + (f"Установлены драйверы: {_some(drivers)}." if drivers else "Установите драйвер вашей СУБД.")
    ),
    OdbcProblem.UNREACHABLE: lambda detail: (
        f"Не удалось подключиться к СУБД{aside(detail)}. Проверьте сервер, порт, имя базы и сертификат в настройке "
        f"{_DSN}. Сервер и имя базы видны в свойствах информационной базы в консоли кластера 1С."
    ),
    OdbcProblem.WRONG_LOGIN: lambda: (
        f"СУБД не приняла имя или пароль. В настройке {_DSN} нужен пользователь самой СУБД, а не пользователь 1С."
    ),
    OdbcProblem.OTHER_SERVER: lambda name: (
        f"Saldo читает таблицы 1С только в Microsoft SQL Server и PostgreSQL, а здесь другая СУБД{aside(name)}. "
        f"Проверьте настройку {_DSN} или {_INSTEAD}."
    ),
    OdbcProblem.FAILED: lambda detail: (
        f"СУБД не выполнила запрос{aside(detail)}. Повторите загрузку; если ошибка останется, покажите это сообщение "
        "администратору."
    ),
    OdbcProblem.NO_RIGHTS: lambda table: (
        f"У пользователя СУБД нет права читать таблицу {table}. Попросите администратора выдать ему SELECT на таблицы "
        "базы; после обновления 1С это может понадобиться снова."
    ),
    OdbcProblem.NOT_ONEC: lambda: (
        f"В этой базе данных не видно таблиц 1С Config и Params. Проверьте имя базы в настройке {_DSN} и право "
        "пользователя читать их."
    ),
    OdbcProblem.BAD_METADATA: lambda name: (
        f"Не удалось разобрать описание конфигурации{aside(name)}. Если 1С сейчас обновляют, повторите позже; иначе "
        f"{_INSTEAD}."
    ),
    OdbcProblem.NO_REGISTER: _no_register,
    OdbcProblem.WHICH_AREA: lambda areas: (
        f"Укажите в настройке SALDO_ODBC_AREA номер своей области данных. С проводками в базе такие: {_some(areas)}."
    ),
    OdbcProblem.SPLIT_TABLE: lambda tables: (
        f"Данные одного объекта лежат сразу в таблицах {_some(tables)}, и неясно, какая из них действует. Дождитесь "
        f"конца установки расширений или {_INSTEAD}."
    ),
    OdbcProblem.LICENCE: lambda: (
        "Saldo читает таблицы 1С напрямую. Насколько нам известно, лицензионные условия фирмы «1С» запрещают такой "
        "доступ в обход платформы, в том числе чтение; роли и ограничения пользователей 1С при нём не действуют. "
        f"Уточните условия у своего партнёра 1С. Чтобы читать через OData, уберите настройку {_DSN}."
    ),
    OdbcProblem.OTHER_CHART: lambda register: (
        f"Прочитан регистр «{register}». Если его план счетов не типовой, верны только ОСВ, карточки и обороты счетов: "
        "на ответы о деньгах, выручке, долгах и на проверки полагаться нельзя."
    ),
    OdbcProblem.LACKING: _lacking,
    OdbcProblem.CONNECTED: lambda label: f"СУБД отвечает ({label}), описание конфигурации 1С прочитано.",
    OdbcProblem.MAY_WRITE: lambda: (
        "Этот пользователь СУБД может изменять проводки. Saldo только читает, но заведите для него пользователя с "
        "одним лишь правом SELECT."
    ),
    OdbcProblem.NO_SNAPSHOT: lambda: (
        "В базе выключен режим ALLOW_SNAPSHOT_ISOLATION, поэтому загрузка может застать документы в разных "
        "состояниях. Попросите администратора включить его или читайте восстановленную копию базы."
    ),
    OdbcProblem.BALANCES_AGREE: lambda: "Остатки всех счетов по проводкам сошлись с текущими итогами 1С.",
    OdbcProblem.BALANCES_DIFFER: lambda accounts: (
        f"Остатки по проводкам расходятся с текущими итогами 1С; счета: {_some(accounts)}. Saldo считает по проводкам, "
        "поэтому его ОСВ может отличаться от ОСВ в 1С. Попросите администратора пересчитать итоги: «Функции для "
        "технического специалиста» — «Стандартные» — «Управление итогами»."
    ),
    OdbcProblem.NO_BALANCES: lambda: (
        "Текущие итоги в 1С не ведутся, поэтому сверить с ними проводки нельзя. Сравните ОСВ в Saldo и в 1С."
    ),
}
