"""The Russian of the command line."""

ABOUT = "Saldo отвечает на вопросы по данным 1С:Бухгалтерии: точная сумма, что посчитано и из каких документов."
SUMMARIES = {
    "demo": "Открыть чат с вымышленной компанией",
    "sync": "Скопировать данные из 1С",
    "import": "Загрузить журнал проводок из файла",
    "serve": "Запустить чат и API",
    "ask": "Задать один вопрос",
    "log": "Показать журнал вопросов и ответов",
}
USAGE = "Запуск: "
OPTIONS = "[ПАРАМЕТРЫ]"
SUBCOMMAND = "КОМАНДА ..."
HEADINGS = {"Options": "Параметры", "Commands": "Команды", "Positional arguments": "Аргументы"}
HELP_OPTION = "Показать эту справку."
VERSION_OPTION = "Показать версию."
INTERRUPTED = "Прервано."


def unknown_command(name: str) -> str:
    return f"Команды «{name}» нет. Есть такие: {', '.join(SUMMARIES)}."


def unknown_option(name: str) -> str:
    return f"Параметра {name} нет."


def missing_parameter(name: str) -> str:
    return f"Не хватает обязательного аргумента {name}."


def bad_value(name: str) -> str:
    return f"Недопустимое значение {name}."


def bad_number(name: str, least: float | None, most: float | None) -> str:
    return f"Для {name} нужно целое число от {least}{'' if most is None else f' до {most}'}."


def bad_option_use(name: str) -> str:
    return f"У параметра {name} пропущено значение или указано лишнее."


BAD_USAGE = "В команде есть лишнее или чего-то не хватает."


def see_help(command: str) -> str:
    return f"Справка: {command} --help"
