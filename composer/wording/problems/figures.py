"""Why a figure cannot be given, and what must be said beside one."""

from collections.abc import Callable
from datetime import date

from composer import formats, periods
from composer.wording import measures
from composer.wording.dimensions import NOUNS, Noun
from executors.problems.figures import FigureNotice, FigureProblem
from normalizer.contracts import Dimension, Measure

_DUE_SOURCES = {"document": "из документов", "contract": "из договоров", "default": "из общей настройки"}
_NOMENCLATURE = Noun("номенклатура", "номенклатуры", "номенклатуре", "номенклатуры", "номенклатуре")


def _noun(dimension: str) -> Noun:
    return _NOMENCLATURE if dimension == Dimension.ITEM else NOUNS[Dimension(dimension)]


def _simplified(organizations: list[str]) -> str:
    named = [formats.name(name) for name in organizations if name]
    if len(named) > 1:
        return f"организации {formats.listed(named)} применяют УСН"
    return formats.spaced("организация", *named, "применяет УСН")


def _preliminary(closed_to: date | None) -> str:
    closed = f"последний закрытый месяц — {periods.month(closed_to)}" if closed_to else "закрытых месяцев нет"
    return f"Посчитано предварительно: {closed}, а часть расходов и налог появляются только при закрытии месяца."


def _closed_months_only(closed_to: date | None, organization: str | None) -> str:
    whose = formats.spaced("организации", formats.name(organization) if organization else "")
    if closed_to is None:
        return f"У {whose} нет закрытых месяцев, поэтому её чистая прибыль в ответ не вошла."
    until = f"посчитана только за целые закрытые месяцы, по {formats.day(closed_to)}"
    return f"Чистая прибыль {until}." if organization is None else f"Чистая прибыль {whose} {until}."


def _due_dates(sources: list[str], default_days: int | None) -> str:
    term = f" ({formats.day_count(default_days)})" if "default" in sources and default_days is not None else ""
    told = [words for source, words in _DUE_SOURCES.items() if source in sources]
    return f"Сроки оплаты взяты {formats.listed(told)}{term}."


def _expanded_by(dimensions: list[str]) -> str:
    keys = formats.listed(["субсчетам", *(_noun(each).by_many for each in dimensions)])
    return f"Сальдо развёрнуто по {keys}."


WORDING: dict[str, Callable[..., str]] = {
    FigureProblem.NO_DIMENSION: lambda dimension: (
        f"Для ответа нет данных: в загруженном учёте этот показатель не ведётся по {_noun(dimension).by_many}."
    ),
    FigureProblem.NO_VAT_SPLIT: lambda dimension: (
        f"О сумме без НДС нет данных: в загруженном учёте НДС не разнесён по {_noun(dimension).by_many}."
    ),
    FigureProblem.NO_COST_SPLIT: lambda dimension: (
        f"Для ответа нет данных: в загруженном учёте себестоимость не разнесена по {_noun(dimension).by_many}."
    ),
    FigureProblem.NO_PURCHASE_VAT_SPLIT: lambda dimension: (
        f"О сумме с НДС нет данных: в загруженном учёте НДС поставщиков не разнесён по {_noun(dimension).by_many}."
    ),
    FigureProblem.TAX_PAID_IN_ONE_SUM: lambda: (
        "Об уплате отдельных налогов нет данных: они перечисляются единым налоговым платежом, который по налогам "
        "не делится."
    ),
    FigureProblem.TAX_OWED_IN_ONE_SUM: lambda: (
        "О долге по отдельным налогам нет данных: начисления перенесены на единый налоговый счёт, а он по налогам "
        "не делится."
    ),
    FigureProblem.NO_TAX_ACCOUNT: lambda: (
        "О едином налоговом счёте нет данных: в загруженном учёте счёт 68.90 не используется."
    ),
    FigureProblem.ONLY_UNTOLD: lambda measure, amount: (
        f"Для ответа нет данных: по проводкам на {formats.money(amount)} не видно, входят ли они "
        f"в показатель «{measures.title(Measure(measure))}», а других нет."
    ),
    FigureProblem.MIXED_UNITS: lambda: (
        "У этих позиций разные единицы измерения, поэтому складывать и сравнивать их количество нельзя. "
        "Назовите одну позицию или спросите о сумме в рублях."
    ),
    FigureProblem.VAT_NOT_CHARGED: lambda organizations: f"НДС не начислялся: {_simplified(organizations)}.",
    FigureProblem.NO_TERMS: lambda: (
        "Просрочку определить нельзя: в данных нет сроков оплаты. Можно посмотреть долг по давности."
    ),
    FigureProblem.TOO_MANY_PERIODS: lambda limit: (
        f"Дат слишком много: в одном ряду остатков их может быть не больше {limit}. Выберите период короче "
        "или шаг крупнее."
    ),
    FigureProblem.BALANCE_HAS_NO_DATE: lambda: (
        "У остатка нет своей даты, поэтому первым или последним он быть не может. Спросите об операциях за период."
    ),
    FigureNotice.PRELIMINARY: _preliminary,
    FigureNotice.CLOSED_MONTHS_ONLY: _closed_months_only,
    FigureNotice.PART_OF_MONTH: lambda: (
        "Прибыль за часть месяца условна: общие расходы и налог списываются его последним днём."
    ),
    FigureNotice.DIVIDENDS_WITH_WAGES: lambda amount: (
        f"Дивиденды на {formats.money(amount)} начислены на счёте 70, где их выплату не отличить от зарплаты."
    ),
    FigureNotice.PAST_LAST_BANK_ENTRY: lambda day: (
        f"Последняя операция по банку в учёте — {formats.day(day)}; более поздние выписки могут быть не загружены."
    ),
    FigureNotice.VAT_ESTIMATE: lambda: "Квартал не закрыт, поэтому это предварительная оценка по проводкам.",
    FigureNotice.VAT_PART_OF_QUARTER: lambda: (
        "НДС платится за квартал целиком; здесь только то, что приходится на указанные дни."
    ),
    FigureNotice.MIRRORED_ENTRIES: lambda amount: (
        f"Есть обратные проводки (дебет 90.01 или кредит 90.02) на {formats.money(amount)}. В расчёте они "
        "не вычтены — проверьте их."
    ),
    FigureNotice.FIFO: lambda: "Оплаты без указания документа отнесены на самые ранние долги по договору.",
    FigureNotice.DUE_DATES: _due_dates,
    FigureNotice.OPENING_AGES: lambda amount: (
        f"Сумма {formats.money(amount)} пришла с начальными остатками или переносом долга и может быть старше, "
        "чем показано."
    ),
    FigureNotice.NO_TERMS_AGES_GIVEN: lambda: "Давность считается от даты документа и ещё не означает просрочки.",
    FigureNotice.SOME_WITHOUT_TERMS: lambda amount: (
        f"У долгов на {formats.money(amount)} не указан срок оплаты, поэтому в просрочку они не вошли."
    ),
    FigureNotice.NO_VAT_ORGANIZATIONS: lambda organizations: formats.sentence(
        f"{_simplified(organizations)}, НДС там не начисляется"
    ),
    FigureNotice.GIVEN_WITH_VAT: lambda dimension: (
        f"Суммы даны с НДС: в загруженном учёте он не разнесён по {_noun(dimension).by_many}."
    ),
    FigureNotice.UNITS_DIFFER: lambda: (
        "Количество в разных или неизвестных единицах не складывается и дано по позициям."
    ),
    FigureNotice.NO_UNITS: lambda: "Единиц измерения в загруженных данных нет.",
    FigureNotice.BY_DAY_NOT_DOCUMENT: lambda: "Документов в загруженных данных нет, поэтому суммы даны по дням.",
    FigureNotice.UNATTRIBUTED: lambda dimension, amount: (
        f"Ещё {formats.money(amount)} учтено без {_noun(dimension).of_one} и в ответ не вошло."
    ),
    FigureNotice.UNATTRIBUTED_INSIDE: lambda dimension, amount: (
        f"В ответ вошла и сумма {formats.money(amount)}, учтённая без {_noun(dimension).of_one}: нужно ли "
        "её исключить, по данным не видно."
    ),
    FigureNotice.SOME_UNTOLD: lambda measure, amount: (
        f"Не учтены проводки на {formats.money(amount)}: по ним не видно, входят ли они "
        f"в показатель «{measures.title(Measure(measure))}»."
    ),
    FigureNotice.UNRANKED: lambda dimension, amount: (
        f"Сумма {formats.money(amount)} учтена без {_noun(dimension).of_one} и места в списке не занимает."
    ),
    FigureNotice.COST_WITHOUT_DIMENSION: lambda dimension, amount: (
        f"Себестоимость на {formats.money(amount)} по {_noun(dimension).by_many} не разнесена."
    ),
    FigureNotice.GROSS_PROFIT_WITH_SERVICES: lambda: (
        "Учтена и себестоимость услуг, поэтому результат может отличаться от отчёта 1С «Валовая прибыль»."
    ),
    FigureNotice.EXPANDED_BY: _expanded_by,
    FigureNotice.INVOICES_ARE_NOT_DEBT: lambda paid_to: (
        f"Оплаты учтены по {formats.day(paid_to)}. Неоплаченный счёт — ещё не долг: проводок он не делает."
    ),
    FigureNotice.TAX_ACCOUNT_IS_OURS: lambda: "Это данные учёта; сальдо в налоговой инспекции может отличаться.",
    FigureNotice.UNEQUAL_PERIODS: lambda days, base_days: (
        f"Периоды разной длины: {formats.day_count(days)} и {formats.day_count(base_days)}, потому что данные есть "
        "не за все дни."
    ),
}
