"""Why a file saved from 1C was refused."""

from collections.abc import Callable, Iterable
from typing import Any

from composer import formats
from executors.problems.files import FileProblem

_SAVE = (
    "В 1С откройте «Операции» → «Журнал проводок», выберите «Ещё» → «Вывести список» со всеми колонками "
    "и сохраните его как «Лист Excel 2007» (xlsx)."
)
_AGAIN = "Сохраните файл из 1С заново в xlsx и загрузите, не открывая в других программах."
_KINDS = "журнал проводок, отчёт по проводкам или карточка счёта"
_IN_PARTS = "Сохраните данные из 1С по частям, например по кварталам."
_REPORTS = {
    "journal": "журнал проводок",
    "turnovers": "отчёт «Обороты счёта»",
    "card": "карточка счёта",
    "postings": "отчёт по проводкам",
    "trial_balance": "оборотно-сальдовая ведомость",
    "analysis": "анализ счёта",
    "act": "акт сверки",
    "bank": "банковская выписка",
}
_NEW = "Если это другая организация, повторите команду с параметром --new."


def organization(name: str) -> str:
    """After the word «организация» in any case."""
    return formats.quoted(name) if name else "без названия"


def _option(name: str) -> str:
    """As it can be typed: quotes inside a name would need escaping, and they make no difference."""
    return '--org "{}"'.format(" ".join(name.replace('"', " ").split())) if name else "--org -"


def _names(names: Iterable[str]) -> str:
    return formats.listed(map(formats.quoted, names))


def _cell(row: int, column: str, value: str) -> str:
    return f"в строке {row} в колонке «{column}» " + (f"стоит «{value}»" if value else "пусто")


def _other_report(report: str) -> str:
    if report in ("trial_balance", "act", "bank"):
        return (
            f"это {_REPORTS[report]}. Такой файл не загружают, а сверяют с учётом: командой saldo reconcile "
            "или в чате, когда учёт уже загружен."
        )
    return f"это {_REPORTS[report]}, отдельных проводок в нём нет. Нужен {_KINDS}. {_SAVE}"


def _needs_organization(names: list[str]) -> str:
    held = ", ".join(_option(name) + ("" if name else " (загруженная без названия)") for name in names)
    return (
        f"в журнале не сказано, чей он, а в Saldo уже есть данные. Укажите организацию: {held}. "
        'Для новой организации укажите её название: --org "Название".'
    )


_CAUSES: dict[FileProblem, Callable[..., str]] = {
    FileProblem.UNREADABLE: lambda: (
        "его не удалось открыть. Проверьте путь и права на чтение; если файл открыт в другой программе, закройте его."
    ),
    FileProblem.DAMAGED: lambda: f"он повреждён, защищён паролем или не является таблицей. {_SAVE}",
    FileProblem.TOO_LARGE: lambda megabytes: f"он больше {megabytes} МБ. {_IN_PARTS}",
    FileProblem.TOO_LARGE_UNPACKED: lambda megabytes: f"в распакованном виде он больше {megabytes} МБ. {_IN_PARTS}",
    FileProblem.TOO_MANY_ROWS: lambda limit: (
        f"в нём больше чем {formats.counted(limit, 'строка', 'строки', 'строк')}. {_IN_PARTS}"
    ),
    FileProblem.TOO_WIDE: lambda: f"в нём заполнены ячейки далеко за пределами таблицы. {_AGAIN}",
    FileProblem.OTHER_FORMAT: lambda format: (
        f"формат {format} не читается, нужен xlsx, xls, ods, csv или html. {_SAVE}"
    ),
    FileProblem.OTHER_REPORT: _other_report,
    FileProblem.NOT_A_JOURNAL: lambda row=None: (
        f"это не журнал проводок, не отчёт по проводкам и не карточка счёта: нет их строки заголовков. {_SAVE}"
    ),
    FileProblem.SEVERAL_JOURNALS: lambda sheets: (
        f"отчёты есть на нескольких листах: {_names(sheets)}. Сохраните каждый в отдельный файл."
    ),
    FileProblem.MISSING_COLUMNS: lambda columns: (
        f"в нём нет {'колонки' if len(columns) == 1 else 'колонок'} {_names(columns)}. {_SAVE}"
    ),
    FileProblem.DOUBLED_COLUMN: lambda column: f"в нём несколько колонок «{column}». Оставьте одну, выгруженную из 1С.",
    FileProblem.NO_POSTINGS: lambda: (
        "в нём нет ни одной проводки с суммой. Проверьте период и отбор в 1С и сохраните его заново."
    ),
    FileProblem.FILTERED: lambda: (
        "он сохранён с отбором, и по части проводок суммы вышли бы неверными. Оставьте в 1С отбор только "
        "по периоду и организации и сохраните его заново."
    ),
    FileProblem.BROKEN_ROW: lambda row: f"строка {row} оборвана или её колонки сдвинуты. {_AGAIN}",
    FileProblem.BAD_DATE: lambda **cell: f"{_cell(**cell)}, а нужна дата вида 31.12.2025. {_AGAIN}",
    FileProblem.AMBIGUOUS_DATE: lambda **cell: (
        f"{_cell(**cell)}, и неясно, где здесь день, а где месяц. Запишите даты в виде 31.12.2025."
    ),
    FileProblem.BAD_NUMBER: lambda **cell: f"{_cell(**cell)}, а нужно число. {_AGAIN}",
    FileProblem.AMBIGUOUS_NUMBER: lambda **cell: (
        f"{_cell(**cell)}, и неясно, отделены здесь тысячи или дробная часть. Запишите числа в виде 1234,56."
    ),
    FileProblem.BAD_ACCOUNT: lambda **cell: (
        f"{_cell(**cell)}, а нужен счёт вида 60.01. Бывает, что Excel превращает счёт в дату. {_AGAIN}"
    ),
    FileProblem.MISSING_ACCOUNT: lambda row: f"у проводки в строке {row} нет счёта дебета или кредита. {_AGAIN}",
    FileProblem.WRONG_TOTAL: lambda row, printed, counted: (
        f"итог в строке {row} равен {formats.money(printed)}, а проводки дают {formats.money(counted)}: "
        f"строки удалены или изменены. {_AGAIN}"
    ),
    FileProblem.WRONG_BALANCE: lambda row, printed, counted: (
        f"сальдо в строке {row} равно {formats.money(printed)}, а по строкам выше выходит {formats.money(counted)}, "
        f"разница {formats.money(printed - counted)}: строки удалены, переставлены или изменены. {_AGAIN}"
    ),
    FileProblem.NO_TOTALS: lambda row: f"он обрывается на строке {row}, итоговой строки в нём нет. {_AGAIN}",
    FileProblem.SIDES_DIFFER: lambda row: f"в строке {row} суммы по дебету и кредиту разные. {_AGAIN}",
    FileProblem.SUMS_ASTRAY: lambda: (
        f"у колонок с суммами нет своих заголовков, и стоят они не рядом со своими счетами. {_AGAIN}"
    ),
    FileProblem.LINES_JOINED: lambda: (
        f"в колонках аналитики потеряны переносы строк, и контрагента не отличить от договора. {_AGAIN}"
    ),
    FileProblem.CARD_OF_NO_ACCOUNT: lambda: (
        "неясно, какого счёта это карточка: заголовок изменён или суммы относятся к разным счетам. "
        "Сохраните из 1С карточку одного счёта заново."
    ),
    FileProblem.CARDS_DO_NOT_MEET: lambda account, held: (
        f"в Saldo уже есть карточка счёта {account} за {formats.days(*held)}, и эта с ней не стыкуется: между ними "
        "пропущены дни или не совпадает сальдо. Сохраните одну карточку за весь период."
    ),
    FileProblem.NOT_ALLOWED: lambda: (
        "он относится к организации, которая вам не открыта. Обратитесь к администратору Saldo."
    ),
    FileProblem.BOOKS_CHANGED: lambda: "пока вы подтверждали загрузку, учёт в Saldo обновился. Выберите файл ещё раз.",
    FileProblem.OUTSIDE_PERIOD: lambda first_day, last_day: (
        f"в нём проводки за {formats.days(first_day, last_day)}, и они выходят за указанный период. "
        "Исправьте --from и --to или уберите их."
    ),
    FileProblem.SEVERAL_ORGANIZATIONS: lambda names: (
        f"за один раз загружаются проводки одной организации, а здесь есть {_names(names)}. "
        "Сохраните журнал с отбором по каждой и загрузите их по очереди."
    ),
    FileProblem.NEEDS_ORGANIZATION: _needs_organization,
    FileProblem.AMBIGUOUS_ORGANIZATION: lambda given, names: (
        f"под название {formats.quoted(given)} подходят {_names(names)}. Укажите в --org название полностью."
    ),
    FileProblem.SIMILAR_ORGANIZATION: lambda given, held: (
        f"организации {formats.quoted(given)} в Saldo нет, но есть {formats.quoted(held)}. Если это она, "
        f"укажите {_option(held)}. {_NEW}"
    ),
    FileProblem.MAYBE_UNNAMED: lambda given: (
        f"в Saldo есть организация без названия, и неясно, она ли это — {formats.quoted(given)}. Если это она, "
        f"укажите {_option('')}; чтобы дать ей название, загрузите её прежний журнал с {_option(given)}. {_NEW}"
    ),
    FileProblem.BELONGS_ELSEWHERE: lambda given, held: (
        f"судя по банковским счетам или оборотам, это журнал организации {organization(held)}. Если записать его "
        f"организации {organization(given)}, суммы задвоятся. Укажите {_option(held)}."
    ),
    FileProblem.FOREIGN_JOURNAL: lambda held: (
        f"у организации {organization(held)} другие банковские счета и другие обороты за те же дни, и её проводки "
        "были бы затёрты. Укажите в --org организацию, которой принадлежит этот журнал."
    ),
    FileProblem.SECOND_OPENING: lambda held, day: (
        f"у организации {organization(held)} оказались бы и начальные остатки на {formats.day(day)}, и проводки "
        "до этой даты, то есть остатки задвоились бы. Журнал другой базы 1С загрузите в отдельную папку данных "
        "(настройка SALDO_HOME)."
    ),
}


def _refusal(cause: Callable[..., str]) -> Callable[..., str]:
    def wording(file: str, **params: Any) -> str:
        return f"Файл «{file}» не загружен: {cause(**params)} Данные в Saldo не изменились."

    return wording


WORDING: dict[str, Callable[..., str]] = {code: _refusal(cause) for code, cause in _CAUSES.items()}
