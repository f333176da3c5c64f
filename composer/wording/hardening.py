"""The Russian of the commands that show how questions are understood."""

from collections.abc import Mapping

FILES = "ФАЙЛ..."
EVAL = (
    "Оценить понимание на наборе вопросов с заранее известным смыслом (JSON Lines). "
    "Код возврата 1, если хотя бы один вопрос понят неверно."
)
EVAL_DEMO = "Набор написан о вымышленной демонстрационной компании."
EVAL_SHOW = "Показать каждый вопрос, который не понят или понят неверно."
EVAL_JSON = "Вывести итог и оценку каждого вопроса в формате JSON."
VERDICTS = {"right": "верно", "abstained": "без ответа", "wrong": "неверно", "invalid": "ошибка разметки"}
EXPECTED, READ, WORDS = "ожидалось", "понято", "слова"
ABSTAIN = "уточнение или отказ"
ALL_FILES = "Всего"
_FLAWS = {
    "schema": "строка не соответствует формату",
    "misfit": "такой запрос невыполним",
    "unknown_name": "в учёте нет такого названия",
}


def flaw(code: str, detail: str) -> str:
    return _FLAWS[code] + (f": {detail}" if detail else "")


def tally(title: str, counts: Mapping[str, int]) -> str:
    scored = {verdict: counts[verdict] for verdict in ("right", "abstained", "wrong")}
    total = sum(scored.values())
    shares = (f"{VERDICTS[verdict]} {count} ({count / (total or 1):.1%})" for verdict, count in scored.items())
    apart = f" Не учтено из-за ошибок разметки: {counts['invalid']}." if counts["invalid"] else ""
    return f"{title}: вопросов {total}, {', '.join(shares).replace('.', ',')}.{apart}"


EXPLAIN = "Показать по шагам, как понят вопрос: какие были варианты и почему выбран этот. Ничего не пишет в журнал."
EXPLAIN_AFTER = "Сначала задать этот вопрос, чтобы разобрать уточнение к нему. Можно указать несколько раз."

BY_CAUSE = "Вопросы без ответа и с оценкой «неверно», по причинам:"
BY_WORD = "Незнакомые слова:"
NO_GAPS = "В журнале нет вопросов без ответа или с оценкой «неверно»."
CAUSES = {
    "rated_wrong": "ответ оценён как неверный",
    "fault": "сбой",
    "refused_by_books": "вопрос понят, но по данным ответить нельзя",
    "empty_message": "сообщение без слов",
    "foreign_language": "другой язык",
    "unknown_words": "незнакомые слова",
    "ambiguous_name": "название подходит к нескольким записям",
    "partial_name": "название совпало лишь частично",
    "ambiguous_measure": "подходит несколько показателей",
    "no_subject": "не сказано, что посчитать",
    "no_context": "ссылка на то, чего не было в разговоре",
    "unsure_check": "описание только похоже на одну из проверок",
    "nothing_to_verify": "просьба проверить, а ответа ещё не было",
    "no_account": "не назван счёт",
    "bad_date": "такой даты не бывает",
    "other_unit": "другая единица измерения",
    "unsupported": "условие не поддерживается",
    "clash": "слова не складываются в один показатель",
    "not_in_books": "таких сведений нет в учёте",
    "write_request": "просьба изменить учёт",
    "evasion": "просьба исказить учёт",
    "forecast": "просьба о прогнозе",
    "advice": "просьба о совете",
    "personal_data": "просьба о личных данных",
    "off_topic": "вопрос не об учёте",
}


def cause(code: str, detail: str | None) -> str:
    """The log may hold a code of another version."""
    return CAUSES.get(code, code) + (f" ({detail})" if detail else "")


BEFORE, AFTER = "было", "стало"
CHANGES = {
    "other_query": "другой запрос",
    "lost": "больше не понят",
    "gained": "теперь понят",
    "other_doubt": "другая причина отказа",
    "none": "без изменений",
    "skipped": "пропущено (кнопки и записи других версий)",
}


def replayed(counts: Mapping[str, int]) -> str:
    told = "".join(f"; {title} — {counts[change]}" for change, title in CHANGES.items() if counts[change])
    return f"Записей: {sum(counts.values())}{told}."
