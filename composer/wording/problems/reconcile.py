"""Why a file could not be compared with the books, and the warnings that go with a comparison."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from composer import formats
from executors.problems.files import FileProblem
from executors.problems.reconcile import ReconcileProblem

P = ReconcileProblem
_AGAIN = "Сохраните или запросите файл заново и не правьте его."
_KINDS = "Сверить можно оборотно-сальдовую ведомость, выписку банка в формате 1С (txt) и акт сверки."
_INSTEAD = "он не читается. Сохраните вместо него оборотно-сальдовую ведомость по счёту."
_REPORTS = {
    "journal": "Это журнал проводок: его не сверяют, а загружают (saldo import).",
    "card": "Это карточка счёта: её не сверяют, а загружают (saldo import).",
    "postings": "Это отчёт по проводкам: его не сверяют, а загружают (saldo import).",
    "analysis": f"Это анализ счёта, {_INSTEAD}",
    "turnovers": f"Это отчёт «Обороты счёта», {_INSTEAD}",
    None: "Вид файла не распознан: в нём нет знакомой шапки таблицы.",
}
_FAULTS = {
    FileProblem.BAD_DATE: "а нужна дата вида 31.12.2025",
    FileProblem.AMBIGUOUS_DATE: "и неясно, где здесь день, а где месяц: нужна дата вида 31.12.2025",
    FileProblem.BAD_NUMBER: "а нужно число",
    FileProblem.AMBIGUOUS_NUMBER: "и неясно, отделены здесь тысячи или копейки: нужно число вида 1234,56",
    FileProblem.BAD_ACCOUNT: "а нужен счёт вида 60.01 (бывает, что Excel превращает счёт в дату)",
}


def _names(names: Sequence[str]) -> str:
    return formats.listed(map(formats.quoted, names))


def _not_read(fault: FileProblem, **params: Any) -> str:
    if fault is FileProblem.UNREADABLE:
        return "Файл не удалось открыть. Проверьте путь и права на чтение."
    if "format" in params:
        return f"Формат {params['format']} не читается. Нужна таблица (xlsx, xls, ods, csv, html) или выписка в txt."
    if "megabytes" in params or "limit" in params:
        limit = f"{params['megabytes']} МБ" if "megabytes" in params else f"{formats.number(params['limit'])} строк"
        return f"Файл слишком велик: предел — {limit}. Возьмите период короче."
    return f"Файл повреждён, защищён паролем или не является таблицей. {_AGAIN}"


def _whose(printed: Sequence[str], names: Sequence[str]) -> str:
    said = f" (в нём: {_names(printed)})" if printed else ""
    return (
        f"Не удалось понять, к какой организации относится файл{said}. В Saldo есть {_names(names)}. "
        'Выберите организацию: в чате — под полем вопроса, в команде — параметром --org "Название".'
    )


def _documents_short(is_receipt: bool, printed: Decimal, counted: Decimal) -> str:
    return (
        f"{'Поступления' if is_receipt else 'Списания'} по итогам выписки — {formats.money(printed)}, а её документы "
        f"дают {formats.money(counted)}. Выписка неполная или изменена: выгрузите её из банка заново."
    )


WORDING: dict[str, Callable[..., str]] = {
    P.NOT_COMPARABLE: lambda report: f"{_REPORTS[report]} {_KINDS}",
    P.NOT_READ: _not_read,
    P.SEVERAL_REPORTS: lambda sheets: (
        f"Отчёты есть на нескольких листах: {_names(sheets)}. Сохраните каждый в отдельный файл."
    ),
    P.BAD_HEADER: lambda row: (
        f"В шапке (строка {row}) колонок не хватает или неясно, какая из них что значит. {_AGAIN}"
    ),
    P.MISPLACED_COLUMNS: lambda row: (
        f"Колонки не стоят под своими заголовками (шапка в строке {row}): похоже, их переставляли. {_AGAIN}"
    ),
    P.BAD_CELL: lambda row, value, fault: (
        f"В строке {row} {f'стоит «{value}»' if value else 'пустая ячейка'}, {_FAULTS[fault]}. {_AGAIN}"
    ),
    P.NO_PERIOD: lambda: "В файле не указан период. Сформируйте отчёт с периодом и заголовком и сохраните заново.",
    P.FILTERED: lambda: (
        "Ведомость сформирована с отбором, поэтому её итоги — не итоги счёта. "
        "Уберите отбор в настройках отчёта и сохраните его заново."
    ),
    P.CUT: lambda row, lacks: f"Файл оборван или изменён: после строки {row} нет строки «{lacks}». {_AGAIN}",
    P.ROW_DISAGREES: lambda row, printed, counted: (
        f"Файл не сходится сам с собой: в строке {row} стоит {formats.money(printed)}, а по остальным его суммам "
        f"выходит {formats.money(counted)}. Строки удалены или изменены. {_AGAIN}"
    ),
    P.ROWS_DISAGREE: lambda row, label: (
        f"Файл не сходится сам с собой: суммы в строке {row} («{label}») не равны суммам входящих в неё строк. "
        f"Строки удалены или изменены. {_AGAIN}"
    ),
    P.NO_BALANCES: lambda: (
        "В файле нет остатков по счёту: похоже, это платёжные поручения для банка. Выгрузите из банка выписку."
    ),
    P.NO_DIRECTION: lambda row: (
        f"По документу в строке {row} неясно, поступление это или списание и по какому счёту. "
        "Выгрузите выписку по каждому счёту отдельно."
    ),
    P.NO_PARTIES: lambda: "В акте не найдены стороны: над таблицей нужны слова «По данным …» с названием каждой.",
    P.WHOSE: _whose,
    P.OTHER_ORGANIZATION: lambda given, held: (
        f"Выбрана организация {formats.quoted(given)}, а файл относится к организации {formats.quoted(held)}."
    ),
    P.UNKNOWN_BANK_ACCOUNT: lambda number: (
        f"Банковского счёта {number} нет в загруженных данных. Проверьте, той ли организации выписка; "
        "если счёт новый, обновите данные."
    ),
    P.IN_CURRENCY: lambda: "Суммы в файле валютные, а в Saldo есть только рублёвые, поэтому сравнить их нельзя.",
    P.UNKNOWN_PARTY: lambda name, inn: (
        f"Контрагента {formats.quoted(name)}{f' с ИНН {inn}' if inn else ''} нет в загруженных данных. "
        "Проверьте его название и ИНН в 1С и обновите данные."
    ),
    P.NAMESAKES: lambda name, names: (
        f"Под название {formats.quoted(name)} подходят разные контрагенты: {_names(names)}. "
        "Допишите в заголовке акта ИНН или название как в 1С."
    ),
    P.UNKNOWN_CONTRACT: lambda name, names: (
        f"Акт составлен по договору {formats.quoted(name)}, а определить этот договор в учёте не удалось"
        f"{f': у контрагента есть {_names(names)}' if names else ''}. Запишите его в заголовке акта как в 1С."
    ),
    P.ONLY_CARDS: lambda: "В Saldo есть только карточки отдельных счетов, а для этой сверки нужен журнал проводок.",
    P.NOT_COVERED: lambda missing: (
        f"В Saldo нет нужных данных за {formats.listed(formats.days(*days) for days in missing)}. "
        "Загрузите их или возьмите файл за другой период."
    ),
    P.DOCUMENTS_SHORT: _documents_short,
    P.OUTSIDE_PERIOD: lambda count: f"В файле есть документы с датой вне его периода: {count}.",
    P.BOOKS_END: lambda day: f"Данные в Saldo заканчиваются {formats.day(day)}, раньше конца периода файла.",
    P.TURNOVERS_ONLY: lambda: "Сверены только обороты: чтобы сверить и сальдо, загрузите журнал с начала учёта.",
    P.LEVELS_SKIPPED: lambda levels: f"Без сверки осталась аналитика {_names(levels)}: её строки сложены.",
    P.MONEY_ONLY: lambda: "Сверены рублёвые суммы бухгалтерского учёта; количество и другие показатели не сверялись.",
    P.OWN_ACT: lambda: (
        "В акте заполнена только наша сторона, поэтому он сверен с нашим же учётом, а не с контрагентом."
    ),
}
