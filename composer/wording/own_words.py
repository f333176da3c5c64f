"""The Russian of `saldo words`, of a failed reload, and of a language model's proposal."""

from composer import formats
from composer.contracts import Worded

COMMAND = "Проверить файл своих слов words.toml в папке данных. Код возврата: 0 — ошибок нет, 1 — они есть."
REJECTED = "Файл не принят. Запущенный Saldo продолжает работать с последней исправной версией, а новый не запустится."


def no_file(file: str) -> str:
    return f"Своих слов нет. Чтобы добавить синонимы, прозвища контрагентов и готовые вопросы, создайте файл {file}."


def accepted(file: str, revision: str, synonyms: int, disabled: int, nicknames: int, questions: int) -> str:
    return (
        f"Файл {file} принят, версия {revision}. Синонимов: {synonyms}, отключённых слов: {disabled}, "
        f"прозвищ: {nicknames}, сохранённых вопросов: {questions}."
    )


def nicknamed(nicknames: list[str], names: list[str]) -> str:
    return f"{formats.listed(map(formats.quoted, nicknames))} — {' или '.join(names)}"


def kept(problem: str, revision: str | None) -> str:
    return f"{problem} " + (f"Действует прежняя версия {revision}." if revision else "Свои слова пока не действуют.")


def proposal(label: str) -> Worded:
    return Worded(
        f"Вы имели в виду «{label}»?",
        [
            "Это догадка языковой модели: она могла пропустить или исказить условие. "
            "Если всё верно, нажмите кнопку; если нет, скажите иначе."
        ],
    )
