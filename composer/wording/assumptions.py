"""What was read into a question that its words did not say: defaults, the previous question, corrected typos."""

import re
from collections.abc import Sequence

from composer import formats
from composer.wording import measures
from normalizer.contracts import Assumption, Dimension, Fragment, Query

ASSUMPTIONS = {
    Assumption.YEAR_TO_DATE: "Период взят с начала текущего года.",
    Assumption.NET_PROFIT: "Под прибылью понимается чистая прибыль.",
    Assumption.SAME_DAYS: "Период ещё не закончился, поэтому сравниваются одни и те же дни.",
    Assumption.RANKED_BY_DEFAULT: "Показатель для сравнения не назван, поэтому взят обычный: {measure}.",
    Assumption.PERIOD_END: "Остаток взят на конец периода.",
    Assumption.TURNOVER_IS_REVENUE: "Под оборотом понимается выручка.",
    Assumption.FROM_SCREEN: "Недостающие условия взяты с открытого у вас экрана.",
}
_PARTS = {"what": "показатель", "when": "период"}
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)


def assumed(fragment: Fragment) -> list[str]:
    query = fragment.query
    if query is None:
        return []
    measure = formats.listed(map(measures.title, query.measures))
    sentences = [ASSUMPTIONS[each].format(measure=measure) for each in fragment.assumptions]
    if fragment.inherited:
        parts = dict.fromkeys(_inherited(part, query) for part in fragment.inherited)
        sentences.append(f"Из предыдущего вопроса: {formats.listed(parts)}.")
    return sentences


def corrected(corrections: Sequence[tuple[str, str]]) -> list[str]:
    """Case and «ё» change no word. What was typed in the wrong layout is not worth showing again."""
    changed = [(typed, read) for typed, read in dict.fromkeys(corrections) if _folded(typed) != _folded(read)]
    typos = [f"«{typed}» как «{read}»" for typed, read in changed if _CYRILLIC.search(typed)]
    layout = " ".join(read for typed, read in changed if not _CYRILLIC.search(typed))
    sentences = [f"Прочитано в русской раскладке: «{layout}»."] if layout else []
    return [*sentences, f"Прочитано: {formats.listed(typos)}."] if typos else sentences


def _inherited(part: str, query: Query) -> str:
    if part in _PARTS:
        return _PARTS[part]
    return measures.noun(query, Dimension(part)).one if part in tuple(Dimension) else "прочие условия"


def _folded(word: str) -> str:
    return word.casefold().replace("ё", "е")
