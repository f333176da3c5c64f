"""A list of findings in words, and what its groups and changes say in the same way."""

from collections.abc import Iterator
from typing import cast

from composer import formats, scope
from composer.contracts import Asked, Block, Column, Repeated, Worded
from composer.formats import capitalized, cell, money
from composer.wording.checks import title
from composer.wording.dimensions import NOUNS
from composer.wording.findings import rows
from composer.wording.findings.advice import checked
from composer.wording.phrases import first_or_table
from composer.wording.reviews import review_title
from composer.wording.tables import by_organization
from executors.contracts import RetrievalResult
from executors.contracts.findings import Ending, Finding, Severity
from executors.contracts.reviews import BusinessRisk, Findings, Reviewed, Tally
from normalizer.contracts import Dimension, Instant, Period, Query
from normalizer.contracts.checks import Review

TOLD_IN_FULL = 3
NAMED_IN_TEXT = 10
_NO_LOSS = "Сумма — это то, что затронуто, а не потери."
_URGENCY = {
    Severity.HIGH: "исправить в первую очередь",
    Severity.MEDIUM: "до сдачи отчётности",
    Severity.LOW: "посмотреть при случае",
}


def word_findings(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, Findings) and result.scope
    if nothing := without_rows(asked, result):
        return nothing
    query, names = asked.query, summary.names
    findings = cast(list[Finding], result.items)
    named = heading(asked, result.scope.when)
    gist = f"{named}: {_found(summary, query)}"
    if (blockers := summary.blockers) and _leads_with_blockers(query, summary):
        details = [*_blockers(findings[: blockers.count], summary), *_not_blocking(findings, blockers, summary)]
    else:
        details = [_severities(summary), _opening(query, summary), *_listed(findings, query, summary)]
    columns = rows.columns(summary.subjects, summary.role, Column(title="Сумма", type="money"))
    cells = [(each.organization, rows.row(each, names, cell(each.at_stake))) for each in findings]
    block = Block(
        title=capitalized(named), table=by_organization(columns, cells, summary.rows, result.scope.organizations)
    )
    return Worded(formats.sentence(gist), [*filter(None, details), *closing(asked, result)], [block], [], gist, names)


def heading(asked: Asked, when: Period | Instant | None) -> str:
    return scope.described(review_title(asked.query), asked, when)


def tally(counted: Tally) -> str:
    """«3 замечания на 1 200,00 ₽»."""
    if not counted.count:
        return "замечаний нет"
    count = formats.counted(counted.count, "замечание", "замечания", "замечаний")
    return f"{count} на {money(counted.amount)}" if counted.amount else count


def without_rows(asked: Asked, result: RetrievalResult) -> Worded | None:
    """The reply where no check could run, or none found anything to list."""
    summary = result.summary
    assert isinstance(summary, Reviewed) and result.scope
    if summary.rows:
        return None
    endings = {each.ending for each in summary.outcomes}
    if endings == {Ending.NOT_RUN}:
        first, *rest = checked(summary.outcomes)
        return Worded(first, rest, gist=f"{heading(asked, None)}: проверка не выполнялась")
    found = "ошибок не найдено" if summary.risks else "замечаний нет"
    found += ", не считая скрытых" if summary.dismissed.count else ""
    gist = f"{heading(asked, result.scope.when)}: {'по выполненным проверкам ' * (Ending.NOT_RUN in endings)}{found}"
    return Worded(formats.sentence(gist), closing(asked, result), gist=gist, names=summary.names)


def closing(asked: Asked, result: RetrievalResult) -> list[str]:
    """The lines that end any answer about findings."""
    summary, offset = result.summary, asked.query.offset
    assert isinstance(summary, Reviewed) and result.scope
    lines = []
    if len(result.items) < summary.rows:
        shown = f"В таблице строки {offset + 1}–{offset + len(result.items)}" if result.items else "Дальше строк нет"
        cut = f"{shown}, всего их {formats.number(summary.rows)}; сумма посчитана по всем."
        lines.append(Repeated(cut) if result.items else cut)
    if summary.earlier:
        lines.append(f"Возникло раньше и не исправлено к концу периода: {summary.earlier} из {summary.count}.")
    if summary.saw_events and isinstance(result.scope.when, Instant):
        lines.append("Проверено всё время по эту дату, за которое есть данные.")
    if summary.dismissed.count:
        lines.append(
            f"Скрыто с отметкой «Это не ошибка» и в итог не входит: {tally(summary.dismissed)}. "
            "Вернуть можно на странице «Главное»."
        )
    aside = {each.check for each in summary.risks}
    if (
        sum(each.count for each in summary.outcomes if each.check not in aside)
        > summary.count + summary.dismissed.count
    ):
        lines.append("Замечания с общей причиной объединены, их сумма учтена один раз.")
    if summary.risks and asked.query.review is Review.CLOSING:
        totals = "; ".join(f"{title(each.check)} — {money(each.amount)}" for each in summary.risks)
        lines.append(f"Деловые риски закрытию не мешают и в список не входят: {totals}.")
    elif summary.risks:
        lines.append("Не ошибки учёта, а деловые риски (в список и его сумму не входят):")
        lines += [_risk(each, summary) for each in summary.risks]
    is_self_evident = len(summary.outcomes) == 1 and not asked.query.review
    return lines + ([] if is_self_evident else checked(summary.outcomes))


def _found(summary: Findings, query: Query) -> str:
    whole = Tally(count=summary.count, amount=summary.total)
    if summary.blockers is None:
        parties = summary.subjects.get(Dimension.COUNTERPARTY, 0)
        if len(summary.subjects) > 1 or parties < 2 or query.chosen_ids(Dimension.COUNTERPARTY):
            return tally(whole)
        return f"{tally(whole)} у {rows.of_count(parties, rows.noun(Dimension.COUNTERPARTY, summary.role))}"
    if not summary.blockers.count:
        return f"того, что прямо мешает закрытию, не найдено, но есть {tally(whole)}"
    verb = formats.plural(summary.blockers.count, "мешает", "мешают", "мешают")
    is_total_untold = not _leads_with_blockers(query, summary) and summary.blockers != whole
    rest = f"; всего, вместе с прочими ошибками, {tally(whole)}" if is_total_untold else ""
    return f"закрытию {verb} {tally(summary.blockers)}{rest}"


def _leads_with_blockers(query: Query, summary: Findings) -> bool:
    return bool(summary.blockers and summary.blockers.count and not query.order and not query.offset)


def _listed(findings: list[Finding], query: Query, summary: Findings) -> Iterator[str]:
    for place, each in enumerate(findings[:TOLD_IN_FULL], query.offset + 1):
        yield Repeated(f"{f'{place}) ' if summary.rows > 1 else ''}{rows.in_full(each, summary.names)}")
    if others := findings[TOLD_IN_FULL:]:
        yield Repeated(f"Затем: {_briefly(others, NAMED_IN_TEXT, summary)}.")


def _briefly(findings: list[Finding], most: int, summary: Findings) -> str:
    return first_or_table([rows.in_brief(each, summary.names) for each in findings], most)


def _blockers(blockers: list[Finding], summary: Findings) -> Iterator[str]:
    """A line each and no severity: whatever its own is, a blocker comes first."""
    for place, each in enumerate(blockers[:NAMED_IN_TEXT], 1):
        line = formats.sentence(rows.in_brief(each, summary.names))
        how = rows.explained(each, summary.names) if place <= TOLD_IN_FULL else ""
        yield Repeated(formats.spaced(f"{place})" * (summary.rows > 1), line, how))
    if len(blockers) > TOLD_IN_FULL:
        untold = "Остальное, что мешает закрытию, а также причины" if len(blockers) > NAMED_IN_TEXT else "Причины"
        yield Repeated(f"{untold} и исправления по каждому пункту — в таблице.")


def _not_blocking(findings: list[Finding], blockers: Tally, summary: Findings) -> Iterator[str]:
    rest = Tally(count=summary.count - blockers.count, amount=summary.total - blockers.amount)
    if not rest.count:
        return
    verbs = formats.plural(rest.count, "мешает, но требует", "мешают, но требуют", "мешают, но требуют")
    yield f"Закрытию не {verbs} проверки ещё {tally(rest)}."
    if others := findings[blockers.count :]:
        which = "Самые важные из них" if rest.count > TOLD_IN_FULL else "А именно"
        yield Repeated(f"{which}: {_briefly(others, TOLD_IN_FULL, summary)}.")
    yield f"Всего {tally(Tally(count=summary.count, amount=summary.total))}. {_NO_LOSS}"


def _severities(summary: Findings) -> str:
    if len(summary.severities) < 2:
        return ""
    counts = (
        f"{rows.SEVERITIES[each]} ({_URGENCY[each]}) — {summary.severities[each]}"
        for each in Severity
        if each in summary.severities
    )
    return f"Важность: {'; '.join(counts)}. {_NO_LOSS}"


def _opening(query: Query, summary: Findings) -> str:
    if query.review is Review.UNUSUAL:
        return "Необычное не значит ошибочное: эти операции стоит сверить с первичными документами."
    if query.order:
        return f"Список {scope.page(query.but(limit=None, offset=0))}:"
    if summary.rows == 1 or query.offset:
        return ""
    return "Начните с самого важного и крупного:"


def _risk(risk: BusinessRisk, summary: Reviewed) -> str:
    named = formats.listed(formats.name(summary.names[id_]) for id_ in risk.named)
    whose = f"({named})" if named else f"у {rows.of_count(risk.parties, NOUNS[Dimension.COUNTERPARTY])}"
    return f"— {title(risk.check)}: {money(risk.amount)} {whose}."
