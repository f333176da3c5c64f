"""Why a question that was understood has no answer, or only a part of one."""

from collections.abc import Callable
from datetime import date

from composer import formats, periods
from executors.problems.answers import AnswerProblem
from normalizer.contracts import Instant, Period

LACKING = {
    "documents": "не сказано, каким документом сделана каждая проводка",
    "headers": "есть только проводки: непроведённых документов, авторов и входящих номеров в них нет",
    "lines": "нет строк документов",
    "payment_terms": "нет сроков оплаты",
    "tax_ids": "нет ИНН и КПП",
    "invoices": "нет счетов на оплату",
    "vat_invoices": "нет счетов-фактур",
    "units": "нет единиц измерения",
}
"""Each ends the phrase «в загруженных данных …»."""

_FAULT = "Ответа не даю, чтобы не ввести вас в заблуждение. Подробности записаны в журнал Saldo."


def _ranges(ranges: list[tuple[date, date]]) -> str:
    return formats.listed(formats.days(first, last) for first, last in ranges)


def _no_data(when: Period | Instant | None, covered: list[tuple[date, date]]) -> str:
    if when is None:
        return "По этой организации нет данных."
    return f"{formats.capitalized(periods.phrase(when))} нет данных: в Saldo загружен учёт за {_ranges(covered)}."


def _only_cards(cards: list[tuple[str, str, tuple[date, date]]]) -> str:
    held = (
        f"карточка счёта {account} за {formats.days(*days)}" + (f" ({formats.name(name)})" if name else "")
        for name, account, days in cards
    )
    return (
        f"Из файлов есть только {formats.listed(held)}. О других счетах и днях нет данных: "
        "чтобы спрашивать обо всём учёте, загрузите журнал проводок."
    )


def _from_card(account: str, is_whole: bool) -> str:
    rest = "других счетов в ней нет" if is_whole else "о других счетах нет данных, и они в ответ не вошли"
    return f"Посчитано только по карточке счёта {account}: {rest}."


def _days_missing(organization: str | None, missing: list[tuple[date, date]]) -> str:
    whose = f" по организации {formats.quoted(organization)}" if organization else ""
    return f"За {_ranges(missing)}{whose} нет данных, эта часть в ответ не вошла."


WORDING: dict[str, Callable[..., str]] = {
    AnswerProblem.NO_BOOKS: lambda: (
        "Учёт ещё не загружен. Подключите 1С и выполните команду saldo sync или загрузите журнал проводок командой "
        "saldo import. Попробовать Saldo на вымышленной компании можно командой saldo demo."
    ),
    AnswerProblem.ONLY_CARDS: _only_cards,
    AnswerProblem.FROM_CARD: _from_card,
    AnswerProblem.CARD_OPENING: lambda account: (
        f"Для ответа нет данных: в карточке счёта {account} начальное сальдо дано одной суммой, без субсчетов и "
        "аналитики. Известны обороты и сальдо счёта в целом. Загрузите карточку или журнал с самого начала учёта."
    ),
    AnswerProblem.NO_QUANTITIES: lambda: (
        "Для ответа нет данных: за эти дни загружены только суммы, а количество есть лишь в журнале проводок."
    ),
    AnswerProblem.SUMS_ONLY: lambda: "Количество не показано: за эти дни загружены только суммы.",
    AnswerProblem.NO_DATA: _no_data,
    AnswerProblem.NO_OPENING: lambda organization: (
        "Об остатках нет данных: в загруженном журнале нет начальных остатков, поэтому известны только обороты. "
        "Загрузите журнал проводок с самого начала учёта."
    ),
    AnswerProblem.NO_DETAIL: lambda detail: f"Для ответа нет данных: в загруженных данных {LACKING[detail]}.",
    AnswerProblem.NO_ACCOUNT: lambda code: f"Счёта {code} в загруженном учёте нет. Проверьте, пожалуйста, номер счёта.",
    AnswerProblem.OLD_BOOKS: lambda last_day: (
        f"На сегодня нет данных: учёт загружен по {formats.day(last_day)}. Показать на эту дату?"
    ),
    AnswerProblem.FUTURE_DATE: lambda day: (
        f"Дата {formats.day(day)} ещё не наступила, а прогнозов я не строю. Показать по последним данным?"
    ),
    AnswerProblem.UNKNOWN_ID: lambda: "Того, о чём вы спрашиваете, в данных нет. Задайте, пожалуйста, вопрос словами.",
    AnswerProblem.DAYS_MISSING: _days_missing,
    AnswerProblem.DOES_NOT_ADD_UP: lambda discrepancy: f"При самопроверке итог не сошёлся со строками. {_FAULT}",
    AnswerProblem.INTERNAL: lambda error: f"При расчёте произошёл сбой. {_FAULT}",
}
