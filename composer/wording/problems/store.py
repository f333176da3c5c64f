"""Why the store could not be opened or refused a load."""

from collections.abc import Callable

from composer import formats
from executors.problems.store import StoreProblem

_ELSEWHERE = "укажите другую папку данных в настройке SALDO_HOME"

WORDING: dict[str, Callable[..., str]] = {
    StoreProblem.TOO_SLOW: lambda seconds: (
        f"Расчёт остановлен: запрос к данным шёл дольше {f'{seconds:g}'.replace('.', ',')} с (настройка "
        "SALDO_MAX_QUERY_SECONDS). Возьмите период короче или добавьте отбор."
    ),
    StoreProblem.TOO_MANY_ROWS: lambda limit: (
        f"Расчёт остановлен: строк получается больше, чем {limit} (настройка SALDO_MAX_QUERY_ROWS). Возьмите период "
        "короче или добавьте отбор."
    ),
    StoreProblem.UNAVAILABLE: lambda detail: (
        f"Не удалось открыть или записать данные Saldo ({detail}). Проверьте место на диске и права на папку данных; "
        "если сейчас идёт другая загрузка, дождитесь её конца."
    ),
    StoreProblem.SERVER_UNAVAILABLE: lambda detail: (
        f"Не удалось открыть или записать данные Saldo в PostgreSQL ({detail}). Проверьте, что сервер работает, адрес "
        "и пароль верны, база отведена только для Saldo, а её пользователь вправе создавать таблицы; если сейчас идёт "
        "другая загрузка, дождитесь её конца."
    ),
    StoreProblem.NOT_UTF8: lambda encoding: (
        f"База PostgreSQL создана в кодировке {encoding}, а Saldo работает только с UTF8. Создайте другую: "
        "createdb --encoding=UTF8 --template=template0 saldo"
    ),
    StoreProblem.NEWER_FORMAT: lambda: "Эти данные записаны более новой версией Saldo. Обновите программу.",
    StoreProblem.OTHER_BASE: lambda held: (
        f"Здесь уже хранится копия другой базы ({held}), и затирать её нельзя. Чтобы загрузить эту базу, {_ELSEWHERE}."
    ),
    StoreProblem.NO_SUCH_IMPORT: lambda number: (
        f"Загруженного файла с номером {number} нет. Номера файлов показывает команда saldo sources."
    ),
    StoreProblem.COVERED_BY_SYNC: lambda organization, last_day: (
        f"Данные организации {formats.quoted(organization)} по {formats.day(last_day)} получены прямо из 1С, и файл "
        f"не может их заменить. Обновите их командой saldo sync или {_ELSEWHERE}."
    ),
    StoreProblem.UNNAMED_JOURNAL: lambda: (
        "Здесь хранится журнал, загруженный без названия организации. Если она есть и в этой базе, суммы задвоятся. "
        f"Чтобы загрузить базу, {_ELSEWHERE}."
    ),
    StoreProblem.EARLIER_JOURNAL: lambda organization, first_day: (
        f"Для организации {formats.quoted(organization)} загружен журнал за время до {formats.day(first_day)}, а в "
        f"этой базе учёт начат позже: те проводки были бы потеряны. Чтобы загрузить базу, {_ELSEWHERE}."
    ),
}
