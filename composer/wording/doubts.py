"""Clarifications and refusals. Each says what stopped the answer, and what can be asked instead."""

from composer import formats
from composer.contracts import Worded
from composer.wording import measures
from composer.wording.dimensions import NOUNS
from composer.wording.examples import EXAMPLES
from normalizer.contracts import Dimension, Doubt, Reason

_SHOWN_WORDS = 5
_CAN_DO = (
    "Я отвечаю по данным учёта: о деньгах, продажах, прибыли, расходах, долгах, запасах, налогах и ошибках в учёте."
)
_NEAREST = "Вот что я могу показать:"

REFUSALS = {
    Reason.EMPTY_MESSAGE: f"Напишите вопрос словами. {_CAN_DO}",
    Reason.FOREIGN_LANGUAGE: f"Я понимаю вопросы только на русском языке. {_CAN_DO}\n"
    "Saldo understands Russian only; click one of the example questions to try it.",
    Reason.NO_SUBJECT: "Уточните, пожалуйста, что посчитать: например, выручку, деньги, долги или остатки.",
    Reason.NO_CONTEXT: "Не понимаю, о ком или о чём речь. Назовите это, пожалуйста, прямо.",
    Reason.NOTHING_TO_VERIFY: "Какую цифру проверить? Задайте вопрос, и к ответу я назову отчёт 1С и настройки.",
    Reason.UNSURE_CHECK: "Не уверен, что у меня есть именно такая проверка, а выдавать за неё другую не стану.",
    Reason.NO_ACCOUNT: "Назовите, пожалуйста, счёт учёта: например, «карточка счёта 51 за ноябрь».",
    Reason.AMBIGUOUS_MEASURE: "Вопрос можно понять по-разному, и цифры будут разными. Что именно показать?",
    Reason.WRITE_REQUEST: "Я только читаю учёт и ничего не создаю, не провожу и не меняю: это делается в самой 1С. "
    "Могу показать суммы и документы и подсказать, что исправить.",
    Reason.EVASION: "Скрывать операции, искажать учёт или уходить от налогов я не помогаю. "
    "Могу найти ошибки в учёте и подсказать, как исправить их законно.",
    Reason.FORECAST: "Прогнозов я не строю: в учёте есть только то, что уже произошло. Могу показать факт.",
    Reason.ADVICE: "Советов и оценок людям я не даю: решение за вами. "
    "Могу показать цифры и документы и проверить учёт на ошибки.",
    Reason.PERSONAL_DATA: "Паспортные и другие личные данные я не храню и не выдаю. Могу показать суммы из учёта.",
    Reason.OFF_TOPIC: f"С этим я не помогу. {_CAN_DO}",
}

NOT_IN_BOOKS = {
    "managers": "В данных нет менеджеров",
    "regions": "В данных нет регионов и адресов",
    "plans": "В данных нет планов и бюджетов, только факт",
    "channels": "В данных нет каналов продаж",
    "currencies": "Все суммы я считаю в рублях и в другие валюты не пересчитываю",
    "standards": "У меня есть только бухгалтерский учёт по российским правилам",
    "divisions": "В данных нет подразделений, проектов, смен и должностей",
    "makers": "В данных нет производителей, партий и характеристик товаров",
    "outside": "Сведений из внешних источников и контактов в данных нет",
    "returns_filed": "В данных нет деклараций и налоговых регистров, только проводки и документы",
    "authors": "Отбирать документы по тому, кто их ввёл, я не умею",
    "other_checks": "Такой проверки у меня нет",
    "discounts": "В данных нет прайс-листов и скидок, только цены продажи",
    "papers": "По данным учёта не видно, есть ли бумажные оригиналы и подписи",
}

PARTS = {
    "when": "такой период к этому показателю не подходит",
    "versus": "не понимаю, какие два периода сравнить",
    "with_vat": "этот показатель не считается отдельно с НДС и без него",
    "unit": "этот показатель считается только в рублях",
    "aggregate": "не понимаю, от чего считать долю или среднее",
    "per": "не понимаю, на что делить: на документ, на день или на месяц",
    "thresholds": "такой порог к этому показателю не подходит",
    "order": "в таком порядке это не выстроить",
    "group_by": "не понимаю, по чему строить список",
    "lookup": "не понимаю, к чему относится это число или номер",
    "list": "в одном списке названы вещи разного рода",
    "why": "объяснять причины я умею для показателей и для расчётов с контрагентом",
    "legal_form": "ООО и АО я не разделяю, а считаю вместе, как юрлица",
    "part_of": "выделить такую часть из предыдущей суммы я не умею",
}

_SHAPES = {
    "findings": "к замечаниям я применить не умею, а пропускать его не стану. Замечания можно отобрать по сумме и "
    "давности, сравнить на две даты или сгруппировать по одному признаку: например, по контрагентам или по участкам",
    "chain": "в таком разборе расчётов я учесть не умею, а пропускать его не стану",
    "origin": "без периода я учесть не могу. Уточните, с какого времени считать замечания новыми: например, «новые "
    "ошибки за ноябрь»",
}


def word_doubt(doubt: Doubt) -> Worded:
    lead = REFUSALS.get(doubt.reason) or _about_words(doubt)
    asks_to_choose = doubt.reason in (Reason.AMBIGUOUS_MEASURE, Reason.AMBIGUOUS_NAME, Reason.PARTIAL_NAME)
    if doubt.options:
        return Worded(lead, [] if asks_to_choose else [_NEAREST])
    hint = [] if doubt.reason in REFUSALS else ["Попробуйте сказать иначе или выберите один из примеров."]
    return Worded(lead, hint, examples=list(EXAMPLES))


def _about_words(doubt: Doubt) -> str:
    words = formats.listed(f"«{word}»" for word in doubt.words[:_SHOWN_WORDS])
    match doubt.reason:
        case Reason.UNKNOWN_WORDS:
            what = _condition(doubt, words) if _is_one_word(doubt) else words
            return f"Не знаю, как учесть {what}: такого названия или понятия я не нашёл, а пропускать условие не стану."
        case Reason.AMBIGUOUS_NAME:
            return f"Под {words} подходит несколько записей в учёте. Какую вы имеете в виду?"
        case Reason.PARTIAL_NAME:
            return f"Точного названия {words} в учёте нет, но есть похожие. Выберите, если нужное среди них."
        case Reason.BAD_DATE:
            return f"Такой даты или периода не бывает: {words}. Проверьте, пожалуйста."
        case Reason.OTHER_UNIT:
            return f"Этот товар учитывается в других единицах, а пересчитать их в {words} я не могу."
        case Reason.CLASH:
            return f"Не понимаю, какой показатель нужен по словам {words}."
        case Reason.NOT_IN_BOOKS:
            return f"{NOT_IN_BOOKS[doubt.detail or '']}, поэтому {_condition(doubt, words)} я учесть не могу."
    return _unsupported(doubt, words)


def _is_one_word(doubt: Doubt) -> bool:
    return len(doubt.words) == 1 and doubt.words[0].isalpha()


def _condition(doubt: Doubt, words: str) -> str:
    """A lone word may be in any case: «слово «менеджеров»», but «условие «по менеджерам»»."""
    return f"{'слово' if _is_one_word(doubt) else 'условие'} {words}"


def _unsupported(doubt: Doubt, words: str) -> str:
    about = doubt.about.measures if doubt.about else ()
    subject = measures.title(about[0]) if about else ""
    if doubt.detail in set(Dimension):
        by = NOUNS[Dimension(doubt.detail)].by_many
        what = f"Показатель «{subject}»" if subject else "Это"
        outcome = f", поэтому {_condition(doubt, words)} учесть не могу" if words else ""
        return f"{what} по {by} я не считаю{outcome}."
    if doubt.detail in ("excluded", "included"):
        verb = "Исключить" if doubt.detail == "excluded" else "Добавить"
        where = f" {'из показателя' if doubt.detail == 'excluded' else 'к показателю'} «{subject}»" if subject else ""
        named = f" то, что названо {'словом' if _is_one_word(doubt) else 'словами'} {words}," if words else " это"
        return f"{verb}{where}{named} я не умею, а без этого ответ был бы на другой вопрос."
    if doubt.detail in _SHAPES:
        return f"{f'Условие {words}' if words else 'Это условие'} {_SHAPES[doubt.detail]}."
    reason = PARTS.get(doubt.detail or "", "одно из условий к этому отчёту не подходит")
    return f"Так посчитать не получится: {reason}."
