"""The help and the closing summary of `saldo import`."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from composer import formats
from composer.wording.problems.files import organization

Days = tuple[date, date]

HELP = (
    "Загружает «Журнал проводок», сохранённый из 1С в xlsx или csv. Журнал заменяет проводки своей организации "
    "за те же дни. Если файлов несколько, загружаются либо все, либо ни один."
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


def _postings(count: int) -> str:
    return formats.counted(count, "проводка", "проводки", "проводок")


def loaded(file: str, days: Days, postings: int, replaced: int) -> str:
    text = f"Файл «{file}» загружен: {_postings(postings)}, период {formats.days(*days)}."
    return f"{text} Прежние данные за эти дни ({_postings(replaced)}) заменены." if replaced else text


def unchanged(file: str) -> str:
    return f"Файл «{file}» уже загружен, ничего не изменилось."


def maybe_filtered(account: str) -> str:
    return (
        f"Внимание: во всех проводках участвует счёт {account}. Если журнал сохранён с отбором по счёту, "
        "ответы о других счетах будут неверны: загрузите журнал без отбора."
    )


def covered(name: str, is_added: bool, turnovers: Sequence[Days], balances: Days | None) -> Iterator[str]:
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
        yield (
            f"Нет данных за {gap}. Загрузите журнал за эти дни, а если проводок в них не было, повторите загрузку, "
            "указав период журнала в --from и --to."
        )
