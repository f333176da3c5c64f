"""Why a request was refused before any turn began."""

from collections.abc import Callable, Mapping
from typing import Any

from composer import formats

_EXAMPLE = '{"message": "кто нам должен"}'
_EXPECTED = {
    "mode": "допустимы значения assistant и decomposition",
    "rating": "допустимы значения right (верно) и wrong (неверно)",
    "trace_id": "нужно значение debug.trace_id из ответа",
    "offset": "нужно целое неотрицательное число",
    "before": "нужно значение before из предыдущего ответа",
    "query": "передавайте запрос таким, каким его вернул Saldo",
}

REFUSALS: dict[str, Callable[..., str]] = {
    "malformed_json": lambda: f"Тело запроса должно быть объектом JSON в кодировке UTF-8, например {_EXAMPLE}.",
    "no_message": lambda: f"В запросе нет вопроса. Передайте поле message или query, например {_EXAMPLE}.",
    "invalid_field": lambda field: (
        f"Поле {field} заполнено неверно: {_EXPECTED.get(field.partition('.')[0], 'нужна строка обычного текста')}."
    ),
    "field_too_long": lambda field, limit: f"Поле {field} слишком длинное: предел — {_characters(limit)}.",
    "message_too_long": lambda limit: (
        f"Сообщение слишком длинное: предел — {_characters(limit)} (настройка SALDO_MAX_MESSAGE_CHARS). "
        "Сократите его или разделите на несколько."
    ),
    "request_too_large": lambda limit: (
        f"Запрос слишком велик: предел — {formats.counted(limit, 'байт', 'байта', 'байт')} "
        "(настройка SALDO_MAX_REQUEST_BYTES)."
    ),
    "unsupported_media_type": lambda: "Запрос нужно отправлять с заголовком Content-Type: application/json.",
    "not_a_file": lambda: "Файл нужно отправлять телом запроса с заголовком Content-Type: application/octet-stream.",
    "file_too_large": lambda limit: f"Файл больше {limit // 2**20} МБ. Сохраните данные из 1С по частям.",
    "no_imports": lambda: "У вас нет права загружать учёт из файлов. Обратитесь к администратору Saldo.",
    "no_demo_imports": lambda: (
        "Это демонстрационная база, и свои данные в неё не загружают. Запустите Saldo командой saldo serve."
    ),
    "foreign_host": lambda: (
        "По этому адресу Saldo не отвечает: разрешены 127.0.0.1, localhost и имена из настройки SALDO_ALLOWED_HOSTS."
    ),
    "no_users": lambda: (
        "Для работы по сети нужен хотя бы один пользователь. Добавьте его командой saldo user add ИМЯ на компьютере, "
        "где запущен Saldo."
    ),
    "unauthorized": lambda: (
        "Нужно войти: обновите страницу и введите имя и пароль. Программам нужен токен: Authorization: Bearer."
    ),
    "wrong_password": lambda: "Неверное имя или пароль.",
    "too_many_logins": lambda seconds: (
        f"Слишком много попыток входа (настройка SALDO_MAX_LOGIN_ATTEMPTS). Повторите через {-(-seconds // 60)} мин."
    ),
    "too_many_requests": lambda limit, seconds: (
        f"Слишком много запросов: предел — {limit} в минуту (настройка SALDO_MAX_REQUESTS_PER_MINUTE). "
        f"Повторите через {seconds} с."
    ),
    "foreign_origin": lambda: "Saldo не принимает запросы со страниц других сайтов.",
    "unknown_turn": lambda: (
        "Ответа с таким кодом нет в журнале. Передайте в поле trace_id значение debug.trace_id из ответа."
    ),
    "no_conversation": lambda: "Такого разговора нет: возможно, он удалён. Выберите другой или начните новый.",
    "no_finding": lambda: "Этого замечания уже нет: оно исправлено или его сумма изменилась. Обновите страницу.",
    "not_found": lambda: "Такого адреса нет. Чат открывается по адресу /, вопросы принимает /api/assistant/message.",
    "method_not_allowed": lambda: (
        "Этот адрес не принимает запросы таким методом; допустимые названы в заголовке Allow."
    ),
    "no_table": lambda: "В этом ответе нет такой таблицы. Возможно, данные обновились: задайте вопрос ещё раз.",
    "not_answered": lambda reason: str(reason),
    "too_many_rows": lambda limit: (
        f"Строк слишком много: предел — {formats.number(limit)} (настройка SALDO_MAX_ROWS). Возьмите период короче "
        "или добавьте условие."
    ),
    "bad_request": lambda: "Запрос составлен неверно.",
    "internal": lambda: "В Saldo произошёл сбой. Подробности выведены в окне, где он запущен.",
}


def refusal_text(code: str, params: Mapping[str, Any]) -> str:
    return REFUSALS[code](**params)


def _characters(count: int) -> str:
    return formats.counted(count, "знак", "знака", "знаков")
