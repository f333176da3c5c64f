"""What is wrong in the file of a company's own words."""

from collections.abc import Callable

from executors.problems.words import WordsProblem

_EXAMPLES = {
    "disabled": 'disabled = ["навар"]',
    "synonyms": '"выручка" = ["намолот"] в разделе [synonyms]',
    "nicknames": '"7701234567" = ["соседи"] в разделе [nicknames]',
    "questions": '"утренняя сводка" = "сколько денег? кто нам должен?" в разделе [questions]',
}
_FAULTS = {
    WordsProblem.UNKNOWN_FIELD: "такого поля нет. Есть список disabled и разделы [synonyms], [nicknames], [questions].",
    WordsProblem.BAD_SHAPE: "значение записано неверно. Образец: {example}.",
    WordsProblem.BAD_PHRASE: "«{phrase}» не подходит. Нужно одно слово или короткое выражение без знаков препинания.",
    WordsProblem.GUARD: "«{phrase}» затрагивает слова, по которым Saldo отказывает: запись в 1С, уход от налогов, "
    "прогнозы, советы, личные данные, посторонние темы. Отключить или переопределить их нельзя; уберите эту запись.",
    WordsProblem.GRAMMAR: "«{phrase}» — служебное слово, число или дата, и менять его смысл нельзя. Выберите другое.",
    WordsProblem.NOT_A_CONCEPT: "«{phrase}» не является одним понятием из словаря Saldo. Укажите знакомое ему слово, "
    "например «выручка» или «дебиторка», а целый вопрос сохраните в разделе [questions].",
    WordsProblem.TWO_MEANINGS: "«{phrase}» уже имеет другое значение в поле {other}. Оставьте одно из двух.",
    WordsProblem.NO_COUNTERPARTY: "контрагента «{phrase}» в загруженном учёте нет, поэтому его прозвища не действуют. "
    "Укажите ИНН или название, как в 1С.",
    WordsProblem.NOT_UNDERSTOOD: "вопрос «{phrase}» Saldo не понимает без уточнения. Задайте его в чате и поправьте.",
}


def _unreadable(file: str, line: int | None) -> str:
    return (
        f"Не удалось прочитать файл своих слов {file}{f': ошибка в строке {line}' if line else ''}. Сохраните его в "
        f"кодировке UTF-8, а русские слова возьмите в кавычки, например: {_EXAMPLES['synonyms']}."
    )


def _in_field(fault: str) -> Callable[..., str]:
    def wording(file: str, field: str, phrase: str = "", other: str = "") -> str:
        example = _EXAMPLES.get(field.partition(".")[0])
        return f"Файл {file}, поле {field}: {fault.format(phrase=phrase, other=other, example=example)}"

    return wording


WORDING: dict[str, Callable[..., str]] = {
    WordsProblem.UNREADABLE: _unreadable,
    **{code: _in_field(fault) for code, fault in _FAULTS.items()},
}
