"""Why a report or a list of documents cannot be given, or lacks a part."""

from collections.abc import Callable

from composer import formats
from composer.wording.dimensions import NOUNS
from executors.problems.reports import ReportProblem
from normalizer.contracts import Dimension, Measure


def _not_kept(accounts: list[str], dimension: Dimension) -> str:
    where = f"На {'счёте' if len(accounts) == 1 else 'счетах'} {formats.listed(accounts)}" if accounts else "На счетах"
    return f"{where} учёт по {NOUNS[dimension].by_many} не ведётся. Могу построить отчёт без этого условия."


WORDING: dict[str, Callable[..., str]] = {
    ReportProblem.NOT_KEPT: _not_kept,
    ReportProblem.NEEDS_ACCOUNT: lambda dimension: (
        f"Общая ведомость по {NOUNS[dimension].by_many} не строится: аналитика у каждого счёта своя. "
        "Назовите счёт, например: «ОСВ по счёту 62 по контрагентам»."
    ),
    ReportProblem.NO_ACCOUNTS_LEFT: lambda: "Под эти условия не подходит ни один счёт. Проверьте номера счетов.",
    ReportProblem.MIXED_ACCOUNTS: lambda: (
        "Балансовые и забалансовые счета в одном отчёте не складываются. Спросите о них по отдельности."
    ),
    ReportProblem.PAST_THE_END: lambda: "Дальше строк нет: список закончился.",
    ReportProblem.NO_FORMS: lambda: (
        "Для ответа нет данных: в журнале проводок не сказано, кто из контрагентов юрлицо, ИП или частное лицо. "
        "Это станет известно после подключения 1С."
    ),
    ReportProblem.BALANCES_UNKNOWN: lambda: (
        "Сальдо неизвестно: в загруженных данных нет начальных остатков или есть не все дни, "
        "поэтому показаны только обороты."
    ),
    ReportProblem.TURNOVER_ONLY: lambda dimension: (
        f"Сальдо по {NOUNS[dimension].by_many} здесь не ведётся, поэтому по ним показаны только обороты."
    ),
    ReportProblem.SUMS_UNKNOWN: lambda count: (
        f"У {formats.counted(count, 'документа', 'документов', 'документов')} сумма в рублях неизвестна, "
        "поэтому сравнить по сумме удалось не всё."
    ),
    ReportProblem.UNPUBLISHED: lambda count: (
        f"В ответ не вошли документы тех видов, которые 1С не публикует; за этот период их {formats.number(count)}. "
        "Чтобы видеть их, включите эти виды в состав интерфейса OData и выполните saldo sync."
    ),
    ReportProblem.NO_TERMS: lambda measure: (
        f"В договорах {'покупателей' if measure == Measure.OVERDUE_RECEIVABLES else 'поставщиков'} "
        "сроки оплаты неизвестны, поэтому просрочку по ним определить нельзя."
    ),
}
