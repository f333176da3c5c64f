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
