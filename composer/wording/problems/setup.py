"""Why Saldo could not start, or a command could not do what it was told."""

from collections.abc import Callable
from dataclasses import fields

from executors.contracts.limits import MOST_DAYS, MOST_ROUBLES, Limits
from executors.problems.setup import SetupProblem

_DAYS = "целое число дней, не меньше нуля"
_COUNT = "целое число больше нуля"
_EXPECTED = {
    **{
        each.name: f"целое число от 0 до {MOST_ROUBLES if each.name.endswith('_roubles') else MOST_DAYS}"
        for each in fields(Limits)
    },
    "database_url": "адрес базы данных вида postgresql://пользователь:пароль@сервер/база или sqlite:///путь/к/файлу",
    "today": "дата вида 2026-03-31",
    "onec_timeout": "число секунд больше нуля",
    "mcp_token": "токен из латинских букв, цифр и знаков, без пробелов",
    "odbc_area": "целое число, не меньше нуля",
    "live_seconds": "число секунд от 0 до 120",
    "customer_payment_days": _DAYS,
    "supplier_payment_days": _DAYS,
    "tax_regimes": "режим general или simplified для каждой организации, например "
    '{"Пример ООО": "simplified"} (в файле настроек вместо двоеточия ставится знак равенства)',
    "llm_url": "адрес сервера языковой модели вида http://127.0.0.1:8080/v1",
    "llm_model": "название модели, как оно записано на её сервере",
    "llm_key": "ключ из латинских букв, цифр и знаков, без пробелов",
    "llm_timeout": "число секунд больше нуля и не больше 300",
    "threads": "целое число от 1 до 256",
    "max_message_chars": _COUNT,
    "max_request_bytes": _COUNT,
    "max_requests_per_minute": _COUNT,
    "max_query_seconds": "число секунд больше нуля, до 3600",
    "max_query_rows": "целое число от 1 до миллиарда",
    "max_login_attempts": "целое число от 1 до 1000",
    "login_days": "целое число дней от 1 до 365",
    "allowed_hosts": "список имён или адресов через запятую, без https:// и порта, например saldo.office, 192.168.1.5",
    "behind_https": "true или false",
    "log_rows": "целое число, не меньше нуля",
}


def _bad_setting(name: str, file: str | None) -> str:
    where = f"{name} в файле {file}" if file else f"SALDO_{name.upper()}"
    return f"Настройка {where} задана неверно. Ожидается {_EXPECTED.get(name, 'текст в кавычках')}."


def _bad_config(file: str, line: int | None) -> str:
    return (
        f"Не удалось прочитать файл настроек {file}{f': ошибка в строке {line}' if line else ''}. "
        'Сохраните его в кодировке UTF-8, по одной настройке в строке, например: onec_user = "Бухгалтер"'
    )


WORDING: dict[str, Callable[..., str]] = {
    SetupProblem.BAD_SETTING: _bad_setting,
    SetupProblem.UNKNOWN_SETTING: lambda name, file: (
        f"В файле {file} не может быть настройки {name}. Имена пишутся строчными буквами и без SALDO_, например "
        "onec_url; папка данных задаётся только переменной окружения SALDO_HOME."
    ),
    SetupProblem.BAD_CONFIG: _bad_config,
    SetupProblem.BAD_FOLDER: lambda folder: (
        f"Не удаётся создать папку данных {folder} или писать в неё. Проверьте путь и права доступа или укажите "
        "другую папку в настройке SALDO_HOME."
    ),
    SetupProblem.NO_DRIVER: lambda module: (
        f"Для базы данных из настройки SALDO_DATABASE_URL не установлен драйвер {module}. Установите Saldo с "
        "дополнением postgres или уберите эту настройку."
    ),
    SetupProblem.NOT_LOOPBACK: lambda host: (
        f"На адресе {host} Saldo не запускается: пользователей нет, и учёт увидел бы любой в вашей сети. "
        "Добавьте пользователя командой saldo user add ИМЯ или укажите --host 127.0.0.1."
    ),
    SetupProblem.PORT_IN_USE: lambda port: (
        f"Порт {port} занят: возможно, Saldo уже запущен. Закройте ту программу или укажите другой порт в "
        "параметре --port."
    ),
    SetupProblem.CANNOT_LISTEN: lambda host, port: (
        f"Система не даёт открыть порт {port} на адресе {host}. Укажите другие, например --host 127.0.0.1 --port 8080."
    ),
    SetupProblem.NO_SUCH_TURN: lambda trace_id: (
        f"В журнале нет записи {trace_id}. Список записей выводит команда saldo log, а для демонстрационной "
        "компании — saldo log --demo."
    ),
}
