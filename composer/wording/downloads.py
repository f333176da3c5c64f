"""What a reply says when the message asked for a file."""

from normalizer.contracts import FileFormat

NOTHING_ASKED_YET = "Что выгрузить? Сначала задайте вопрос или напишите, например: «долги покупателей в эксель»."


def file_line(file_format: FileFormat | None) -> str:
    if file_format is None:
        return "Выгружать нечего: в этом ответе нет ни сумм, ни таблицы."
    return f"Весь результат — в файле {file_format}: в чате он скачивается вместе с этим ответом."
