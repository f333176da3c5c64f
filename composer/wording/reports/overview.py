"""The overview of the company or of one counterparty."""

import re
from itertools import groupby

from composer import formats, labels, periods
from composer.contracts import Asked, Block, Figure, Repeated, Worded
from composer.wording import measures
from composer.wording.phrases import in_favour
from executors.contracts import RetrievalResult
from executors.contracts.reports import Indicator, LastEvent, Overview, Party
from normalizer.contracts import Instant, Measure

M = Measure
_OF_ONE_PARTY = {
    M.REVENUE: "наши продажи",
    M.PURCHASES: "наши закупки",
    M.ALL_RECEIVABLES: "долг контрагента перед нами",
    M.ALL_PAYABLES: "наш долг перед контрагентом без кредитов и займов",
    M.SETTLEMENTS: "сальдо расчётов",
}
_EVENTS = {
    M.REVENUE: "Последняя отгрузка",
    M.CUSTOMER_PAYMENTS: "Последняя оплата от покупателя",
    M.PURCHASES: "Последнее поступление",
    M.SUPPLIER_PAYMENTS: "Последняя оплата поставщику",
}
_OVERDUE = (M.OVERDUE_RECEIVABLES, M.OVERDUE_PAYABLES)


def word_overview(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, Overview)
    party = summary.party
    indicators = [each for each in result.items if isinstance(each, Indicator)]
    lines = []
    by_time = sorted(indicators, key=lambda each: isinstance(each.when, Instant) != (party is None))
    for when, group in groupby(by_time, key=lambda each: each.when):
        told = "; ".join(_told(each, party) for each in group)
        lines.append(formats.sentence(f"{periods.phrase(when)}: {told}".replace("; в том числе", ", в том числе")))
    blocks = [
        Block(
            title=formats.capitalized(f"{_title(each, party)} {periods.phrase(each.when)}"),
            figure=Figure(value=f"{each.value:f}", unit="RUB"),
        )
        for each in indicators
        if each.value is not None
    ]
    if party is None:
        is_all_shown = len(blocks) == len(indicators)
        lines = [Repeated(line) if is_all_shown else line for line in lines]
        return Worded(lines[0], lines[1:], blocks)
    return Worded(_who(party), [*lines, *map(_event, summary.last_events)], blocks)


def _title(indicator: Indicator, party: Party | None, of_a_loss: bool = False) -> str:
    words = measures.WORDS[indicator.measure]
    title = words.negative if of_a_loss else words.title
    if party:
        title = _OF_ONE_PARTY.get(indicator.measure, title)
    return formats.spaced(measures.PARTY_SLOT.sub(r"\2" if party else r"\1", title), labels.VAT[indicator.with_vat])


def _told(indicator: Indicator, party: Party | None) -> str:
    value = indicator.value
    if value is None:
        return f"{'просрочка' if indicator.measure in _OVERDUE else _title(indicator, party)} — нет данных"
    if indicator.measure in _OVERDUE:
        return f"в том числе просрочено {formats.money(value)}"
    if indicator.measure is M.SETTLEMENTS and value:
        return f"{_title(indicator, party)} — {in_favour(value)}"
    is_loss = value < 0 and bool(measures.WORDS[indicator.measure].negative)
    return f"{_title(indicator, party, is_loss)} — {formats.money(abs(value) if is_loss else value)}"


def _who(party: Party) -> str:
    name = formats.name(party.name)
    full_name = formats.name(party.full_name or party.name)
    says_more = not set(re.findall(r"\w+", full_name)) <= set(re.findall(r"\w+", name))
    facts = [full_name if says_more else "", party.inn and f"ИНН {party.inn}", party.kpp and f"КПП {party.kpp}"]
    known = ", ".join(fact for fact in facts if fact)
    roles = [role for role, holds in (("покупатель", party.is_customer), ("поставщик", party.is_supplier)) if holds]
    role = formats.listed(roles) or "контрагент"
    return f"{formats.spaced(name, known and f'({known})')} — {role}."


def _event(event: LastEvent) -> str:
    what = formats.document(event.document) if event.document else f"{formats.day(event.day)}, за этот день"
    return f"{_EVENTS[event.measure]}: {what} на {formats.money(event.amount)}."
