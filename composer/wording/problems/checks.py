"""Why a check could not run."""

from collections.abc import Callable

from composer import formats, periods
from executors.problems.checks import CheckProblem


def _accounts_not_checked(accounts: list[str]) -> str:
    if len(accounts) == 1:
        return f"По счёту {accounts[0]} проверка не выполнялась: эти проверки его не охватывают."
    return f"По счетам {formats.listed(accounts)} проверка не выполнялась: эти проверки их не охватывают."


WORDING: dict[str, Callable[..., str]] = {
    CheckProblem.NO_SETTLEMENT_DOCUMENTS: lambda: "Остатки числятся без документов расчётов.",
    CheckProblem.NO_PAYMENT_TERMS: lambda: "Есть долги, срок оплаты которых в данных не указан.",
    CheckProblem.NO_TILL_LIMIT: lambda: "В настройках не задан лимит остатка кассы.",
    CheckProblem.HISTORY_TOO_SHORT: lambda days: (
        f"Чтобы отличить нового контрагента от прежнего, нужен учёт хотя бы за {formats.day_count(days)}."
    ),
    CheckProblem.ACCOUNTS_NOT_CHECKED: _accounts_not_checked,
    CheckProblem.NO_CHANGE_HISTORY: lambda: (
        "Сравнивать пока не с чем: эти данные загружались один раз, а правки станут видны после повторной загрузки."
    ),
    CheckProblem.NOT_COMPARED_THEN: lambda since, compared_at: (
        f"За эти дни сравнивать не с чем: первая загрузка была {formats.day(since)}, последняя — "
        f"{formats.day(compared_at)}. Что меняли до первой, неизвестно; более поздние правки покажет новая загрузка."
    ),
    CheckProblem.LOADED_ONCE: lambda organizations: (
        f"Загружены только один раз, и сравнивать их пока не с чем: {formats.listed(map(formats.name, organizations))}."
    ),
    CheckProblem.MONTHS_SKIPPED: lambda months: (
        f"Кроме того, пропущено закрытие: {formats.listed(map(periods.month, months))}; более поздние месяцы закрыты."
    ),
    CheckProblem.NO_SUBCONTO: lambda: "Журнал выгружен без субконто.",
    CheckProblem.NO_CHECK_APPLIES: lambda: (
        "Проверка не выполнялась: к такому отбору она не относится. Спросите без отбора или попросите проверить всё."
    ),
    CheckProblem.NO_CLOSED_MONTH: lambda: "На эту дату ещё нет закрытого месяца.",
    CheckProblem.NO_CLOSED_QUARTER: lambda: "К этой дате в данных нет ни одного закрытого квартала.",
    CheckProblem.CHECK_FAILED: lambda: "Произошёл сбой; сообщите о нём администратору.",
    CheckProblem.VAT_DOES_NOT_APPLY: lambda organizations: (
        "Проверки НДС не относятся к тем, кто его не начисляет"
        + (f": {formats.listed(map(formats.name, organizations))}." if all(organizations) else ".")
    ),
}
