"""How a message was understood, stage by stage. Headings are Russian; codes are those of the lexicon and the schema."""

from collections.abc import Iterable, Iterator, Mapping

from composer.notation import bindings_line, doubt_line, outcome_line, query_line
from normalizer.contracts.explanation import Attempt, Candidate, Explanation, TieBreak

_TIE_BREAKS = {
    TieBreak.POINTS_AT_A_DOCUMENT: "выбранное указывает на один документ",
    TieBreak.MORE_WORDS: "выбранное объясняет больше слов",
    TieBreak.FEWER_CONDITIONS: "у выбранного меньше слов уходит в отборы",
    TieBreak.LONGER_RECIPE: "выбранное подтверждено большим числом признаков",
    TieBreak.LISTED_EARLIER: "при равенстве выбрано то, что стоит в словаре раньше",
}


def explanation_lines(explanation: Explanation) -> Iterator[str]:
    understood = explanation.understanding
    yield from _section("Исправления", (f"{typed} → {read}" for typed, read in understood.corrections))
    meanings: dict[str, list[str]] = {}
    for span in explanation.spans:
        meanings.setdefault(span.words, []).append(span.field)
    yield from _section("Возможные значения слов", (f"{words} → {', '.join(all_)}" for words, all_ in meanings.items()))
    for number, each in enumerate(explanation.segmentations, 1):
        lines = [f"Выбранные значения: {bindings_line(each.terms)}", f"После связывания: {bindings_line(each.bound)}"]
        yield from _section(f"Разбор {number}", [*lines, *(line for one in each.attempts for line in _attempt(one))])
    if understood.set_aside:
        yield from _section("Принято как пояснение", understood.set_aside)
    yield from _section("Итог", _outcomes(explanation, understood.names))


def _section(heading: str, lines: Iterable[str]) -> Iterator[str]:
    yield f"{heading}:"
    yield from (f"  {line}" for line in list(lines) or ["нет"])


def _attempt(attempt: Attempt) -> Iterator[str]:
    yield f"Прочтения для «{attempt.words}»:"
    yield f"  понятия: {', '.join(attempt.concepts) or 'нет'}; подсказки: {', '.join(attempt.hints) or 'нет'}"
    for candidate in attempt.candidates:
        templates = " / ".join(query_line(each, {}) for each in candidate.templates)
        yield f"  {'+' if candidate.is_taken else '-'} {templates}: {_fate(candidate)}"
    if not attempt.candidates:
        yield "  ни одно не подошло"


def _fate(candidate: Candidate) -> str:
    if candidate.is_taken:
        return "выбрано по описанию проблемы" if candidate.is_symptom else "выбрано"
    if candidate.lost_by:
        return f"подходит, но {_TIE_BREAKS[candidate.lost_by]}"
    if candidate.failure:
        return f"запрос не сложился {doubt_line(candidate.failure.but(about=None), {})}"
    return f"не учитывает {', '.join(candidate.unaccounted)}"


def _outcomes(explanation: Explanation, names: Mapping[int, str]) -> Iterator[str]:
    for fragment in explanation.understanding.fragments:
        yield f"{fragment.fragment_id}: {outcome_line(fragment, names)}"
        if fragment.assumptions:
            yield f"  по умолчанию: {', '.join(fragment.assumptions)}"
        if fragment.inherited:
            yield f"  из прошлого вопроса: {', '.join(fragment.inherited)}"
        for option in fragment.doubt.options if fragment.doubt else fragment.alternatives:
            yield f"  предложено: {query_line(option, names)}"
