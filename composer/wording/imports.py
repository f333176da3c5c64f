"""The help and the closing summary of `saldo import`."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from composer import formats
from composer.wording.problems.files import organization

Days = tuple[date, date]

HELP = (
    "Загружает «Журнал проводок», «Отчёт по проводкам» или «Карточку счёта», сохранённые из 1С в xlsx, xls, ods, "
    "csv или html. Журнал и отчёт заменяют проводки своей организации за те же дни, а карточка хранится отдельно. "
    "Если файлов несколько, загружаются либо все, либо ни один."
)
FILES, NAME, DAY = "ФАЙЛ...", "НАЗВАНИЕ", "ДД.ММ.ГГГГ"
ORGANIZATION_OPTION = (
    "Чей это журнал; обязательно, если в Saldo уже есть данные. Организация, загруженная без названия: --org -"
)
NEW_OPTION = "Это новая организация, даже если она похожа на уже загруженную."
FROM_OPTION = "С какого дня сохранён журнал, если в первые дни не было проводок."
TO_OPTION = "По какой день сохранён журнал, если в последние дни не было проводок."
UNNAMED = 'Чтобы дать организации название, повторите команду с параметром --org "Название".'
NO_DOCUMENTS = "Колонка «Документ» заполнена не везде или пуста: Saldo не сможет назвать документ, сделавший проводку."
NO_QUANTITIES = (
    "Из отчёта по проводкам берутся только суммы: на вопросы о количестве и ценах за эти дни Saldo не ответит. "
    "Для них загрузите журнал проводок."
)
WHOSE_FILE = "Из файла не видно наверняка, чей он. Выберите организацию или впишите название новой."
NO_NAME = "Организация без названия"
FAILED = "При загрузке произошёл сбой. Данные в Saldo не изменились, подробности записаны в журнал Saldo."
STAGES = {"reading_file": "Читаю файл", "saving": "Сохраняю проводки"}


def postings(count: int) -> str:
    return formats.counted(count, "проводка", "проводки", "проводок")


def loaded(file: str, days: Days, count: int, replaced: int) -> str:
    text = f"Файл «{file}» загружен: {postings(count)}, период {formats.days(*days)}."
    return f"{text} Прежние данные за эти дни ({postings(replaced)}) заменены." if replaced else text


def about_to_load(file: str, kind: str, days: Days, count: int) -> str:
    return f"В файле «{file}» — {kind} за {formats.days(*days)}, {postings(count)}."


def about_to_replace(name: str, is_added: bool, replaced: int) -> str:
    if replaced:
        return f"У организации {organization(name)} будут заменены прежние данные за эти дни: {postings(replaced)}."
    if is_added:
        return f"Будет добавлена организация {organization(name)}. Данные других организаций не изменятся."
    return (
        f"Данных за эти дни{f' у организации {organization(name)}' if name else ''} ещё нет, ничего не будет заменено."
    )


def belongs_elsewhere(file: str, held: str) -> str:
    return (
        f"Файл «{file}» не загружен: судя по банковским счетам или оборотам, он относится к организации "
        f"{organization(held)}. Загрузите его снова и выберите её. Данные в Saldo не изменились."
    )


def card_balances(account: str, opening: Decimal, closing: Decimal) -> str:
    start, end = (
        f"{'Дт ' if each > 0 else 'Кт ' if each else ''}{formats.money(abs(each))}" for each in (opening, closing)
    )
    return f"Карточка счёта {account} сходится со своими итогами: сальдо на начало {start}, на конец {end}."


def card_only(account: str) -> str:
    return (
        f"Карточка описывает только счёт {account}. Saldo отвечает по ней об этом счёте за те дни, за которые нет "
        "всех проводок организации, и ничего не считает дважды."
    )


def unchanged(file: str) -> str:
    return f"Файл «{file}» уже загружен, ничего не изменилось."


def maybe_filtered(account: str) -> str:
    return (
        f"Внимание: во всех проводках участвует счёт {account}. Если журнал сохранён с отбором по счёту, "
        "ответы о других счетах будут неверны: загрузите журнал без отбора."
    )


def covered(
    name: str, is_added: bool, turnovers: Sequence[Days], balances: Days | None, in_chat: bool
) -> Iterator[str]:
    ranges = formats.listed(formats.days(*days) for days in turnovers)
    yield f"{'Добавлена организация' if is_added else 'Организация'} {organization(name)}: есть обороты за {ranges}."
    if balances is None:
        yield (
            "Начальных остатков нет, поэтому остатки и долги неизвестны. Чтобы узнать их, загрузите журнал "
            "с самого начала учёта, вместе с вводом остатков."
        )
    else:
        yield f"Остатки и долги известны по {formats.day(balances[1])}."
    for (_, before), (after, _) in pairwise(turnovers):
        gap = formats.days(before + timedelta(days=1), after - timedelta(days=1))
        stating = ", а если проводок в них не было, повторите загрузку, указав период журнала в --from и --to"
        yield f"Нет данных за {gap}. Загрузите журнал за эти дни{'' if in_chat else stating}."
