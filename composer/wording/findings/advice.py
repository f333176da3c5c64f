"""What a list and a chain both say: how to fix a finding, and what was checked."""

from collections import defaultdict
from collections.abc import Sequence

from composer import formats
from composer.wording.checks import WORDS, title
from composer.wording.checks.phrases import Names
from composer.wording.dimensions import value_text
from composer.wording.problems import problem_text
from executors.contracts.findings import Ending, Finding, Outcome
from normalizer.contracts import Dimension
from normalizer.contracts.checks import AREAS

_REASONS_TOLD = 4
_CHECKS_NAMED = 12  # more than these are told by their areas


def why(finding: Finding, names: Names) -> str:
    whole = finding.with_related()
    reasons, idle = [], set()
    for each in whole[:_REASONS_TOLD]:
        words = WORDS[each.check]
        reasons.append((words.why_again if words.why_again and each.cause in idle else words.why)(each, names))
        if words.why_again:
            idle.add(each.cause)
    told = "; кроме того, ".join(reasons)
    more = len(whole) - _REASONS_TOLD
    return f"{told}; с той же причиной связано ещё {more}" if more > 0 else told


def advice(finding: Finding, names: Names) -> str:
    words = WORDS[finding.check]
    unless = words.unless(finding)
    return words.fix(finding, names) + (f" Не ошибка, если {unless}." if unless else "")


def checked(outcomes: Sequence[Outcome]) -> list[str]:
    """What ran and how it ended, then what could not run, a line for each reason."""
    ran = [each for each in outcomes if each.ending is not Ending.NOT_RUN]
    unable = defaultdict(list)
    for each in outcomes:
        if each.reason:
            reason = problem_text(each.reason.code, each.reason.params).removeprefix("Для ответа нет данных: ")
            unable[formats.capitalized(reason)].append(f"«{title(each.check)}»")
    lines = [_by_area(ran, len(outcomes)) if len(ran) > _CHECKS_NAMED else _by_title(ran)] if ran else []
    return lines + [
        f"Проверка {titles[0]} не выполнялась. {reason}"
        if len(titles) == 1
        else f"Проверка не выполнялась: {formats.listed(titles)}. {reason}"
        for reason, titles in unable.items()
    ]


def _by_title(ran: list[Outcome]) -> str:
    found = [f"{title(each.check)} — {formats.number(each.count)}" for each in ran if each.ending is Ending.FOUND]
    clean = [title(each.check) for each in ran if each.ending is Ending.CLEAN]
    groups = (("Проверено и найдено", found), ("Проверено и не найдено", clean))
    told = " ".join(f"{heading}: {'; '.join(titles)}." for heading, titles in groups if titles)
    return f"{told} Другие проверки в этот ответ не входят."


def _by_area(ran: list[Outcome], tried: int) -> str:
    checks = {each.check for each in ran}
    areas = [value_text(Dimension.AREA, area) for area, own in AREAS.items() if checks.intersection(own)]
    clean = sum(each.ending is Ending.CLEAN for each in ran)
    count = f"{len(ran)} из {tried}" if len(ran) < tried else str(tried)
    return (
        f"Выполнено проверок: {count}, из них с замечаниями — {len(ran) - clean}, без замечаний — {clean}. "
        f"Участки: {'; '.join(areas)}."
    )
