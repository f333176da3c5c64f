"""The Russian of the command line."""

ABOUT = "Saldo отвечает на вопросы по данным 1С:Бухгалтерии: точная сумма, что посчитано и из каких документов."
SUMMARIES = {
    "demo": "Открыть чат с вымышленной компанией",
    "init": "Подключить 1С и загрузить данные",
    "doctor": "Проверить подключение к 1С и копию учёта",
    "sync": "Скопировать данные из 1С",
    "import": "Загрузить журнал проводок из файла",
    "serve": "Запустить чат и API",
    "ask": "Задать один вопрос",
    "check": "Проверить учёт и показать, что исправить",
    "words": "Проверить файл своих слов",
    "user": "Настроить пользователей и их права",
    "backup": "Сохранить резервную копию",
    "prune": "Удалить старые записи журнала",
    "log": "Показать журнал вопросов и ответов",
    "explain": "Показать по шагам, как понят вопрос",
    "eval": "Оценить понимание на наборе вопросов",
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


NAME = "ИМЯ"
QUESTION = "ВОПРОС"
CHECK = (
    "Проверить учёт на сегодня или за период, например: saldo check 2026-11, saldo check ноябрь. Код возврата: "
    "0 — замечаний высокой важности нет, 1 — они есть, 2 — проверить не удалось."
)
CHECK_JSON = "Вывести все замечания и итог каждой проверки в формате JSON."
CHECK_DEMO = "Проверить вымышленную демонстрационную компанию."
PERIOD = "[ПЕРИОД]"


def bad_period(text: str) -> str:
    return f"Не удалось понять период «{text}». Напишите, например, 2026-11, «ноябрь» или «3 квартал 2026»."


ASK = "Задать один вопрос, например: saldo ask кто нам должен"
ASK_JSON = "Вывести ответ в том виде, в каком его отдаёт API."
ASK_SESSION = "Вести разговор под этим именем, чтобы работали уточнения вроде «а за октябрь?»."
ASK_DECOMPOSITION = "Только показать, как понят вопрос, ничего не считая."
ASK_DEMO = "Спросить о вымышленной демонстрационной компании."
SUGGESTIONS = "Можно спросить:"


def rows_shown(shown: int, total: int) -> str:
    return f"Показано строк: {shown} из {total}."


def see_log(trace_id: str, demo: bool) -> str:
    return f"Запись в журнале: saldo log {'--demo ' if demo else ''}{trace_id}"


TRACE = "[КОД_ЗАПИСИ | gaps | replay]"
LOG = (
    "Показать последние вопросы, а по коду записи — всё, что произошло при ответе на один из них. "
    "saldo log gaps группирует вопросы без ответа и с оценкой «неверно» по причинам и незнакомым словам. "
    "saldo log replay заново разбирает записанные вопросы и показывает, какие теперь поняты иначе."
)
LOG_SESSION = "Только записи этого разговора."
LOG_JSONL = "Выгрузить записи целиком в формате JSON Lines."
LOG_DEMO = "Журнал демонстрационной компании."
LOG_IS_EMPTY = "В журнале нет записей."
READY_QUERY = "(готовый запрос)"
REPLY_TYPES = {
    "factual": "ответ",
    "empty": "нет данных",
    "partial": "частично",
    "clarification": "уточнение",
    "out_of_scope": "отказ",
    "error": "сбой",
}


def log_last(listed: int) -> str:
    return f"Сколько последних записей взять. По умолчанию в списке {listed}, в остальных случаях все."


SERVE = "Запустить чат и API. Для работы по сети сначала добавьте пользователя: saldo user add ИМЯ"
DEMO = "Открыть чат с вымышленной компанией. Её данные хранятся отдельно от ваших."
ADDRESS = "АДРЕС"
HOST_OPTION = "Адрес этого компьютера, по умолчанию 127.0.0.1."
PORT_OPTION = "Порт, по умолчанию 8000; 0 — любой свободный."
NO_BROWSER_OPTION = "Не открывать браузер."


def serving(url: str) -> str:
    return f"Saldo работает: {url}\nЧтобы остановить его, нажмите Ctrl+C."
