"""The Russian of `saldo doctor` and `saldo init`."""

from collections.abc import Collection, Mapping
from typing import Any

from composer.wording.problems import problem_text
from composer.wording.problems.onec import WHERE_TO_PUBLISH
from executors.problems.doctor import DoctorNote, Grade

DOCTOR_HELP = (
    "Проверить подключение к 1С и копию учёта, ничего не меняя. Код возврата: 0 — ошибок нет, 1 — есть ошибка."
)
INIT_HELP = "Подключить 1С: спросить адрес, имя и пароль, проверить их, сохранить настройки и загрузить данные."

ODATA = "Подключение к 1С (OData)"
MCP = "Чтение документов через MCP"
ODBC = "Чтение таблиц 1С через ODBC"
COPY = "Копия учёта"
NO_SOURCE = "1С не подключена. Чтобы подключить её, выполните saldo init."
_GRADES = {
    Grade.GOOD: "в порядке",
    Grade.WARNING: "внимание",
    Grade.FAULT: "ОШИБКА",
    Grade.UNTESTED: "не проверено",
}

WELCOME = (
    "Saldo только читает 1С и ничего в ней не меняет. Адрес базы — тот, по которому она открывается в браузере, "
    "например https://server/buh. Имя и пароль выдаёт администратор 1С."
)
ASK_URL = "Адрес базы"
NOT_AN_ADDRESS = "Напишите адрес целиком, начиная с http:// или https://."
ASK_USER = "Имя пользователя 1С"
ASK_PASSWORD = "Пароль (при вводе не виден)"
ASK_AGAIN = "Ввести заново? (да/нет)"
YES = ("да", "д", "yes", "y")
NOT_SAVED = "Настройки не сохранены. Когда ошибка будет исправлена, повторите saldo init."
NEXT = "Готово. Чтобы открыть чат, выполните saldo serve."


def line(grade: Grade, code: str, params: Mapping[str, Any]) -> str:
    return f"  [{_GRADES[grade]}] {problem_text(code, params)}"


def hints(codes: Collection[str]) -> list[str]:
    """What several lines of a section share, said once."""
    unpublished = DoctorNote.LOSS in codes or DoctorNote.OTHER_SETS in codes
    return [f"  Объекты публикует администратор 1С в разделе {WHERE_TO_PUBLISH}."] if unpublished else []


def conclusion(grades: Collection[Grade]) -> str:
    if Grade.FAULT in grades:
        return "Есть ошибки: исправьте их и повторите saldo doctor."
    return "Ошибок нет, но есть замечания." if Grade.WARNING in grades else "Ошибок нет."


def saved(file: str) -> str:
    return f"Настройки сохранены в файле {file}, закрытом от других пользователей компьютера. Загружаю данные."
