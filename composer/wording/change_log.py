"""A list of changes in words."""

from datetime import date
from typing import cast

from composer import formats, scope
from composer.contracts import Asked, Block, Column, Worded
from composer.wording.changes import CURE, EFFECTS, closed_remark, how_changed, told, what_changed
from composer.wording.phrases import moment, signed
from composer.wording.tables import Field, cut, filled, table
from executors.contracts import RetrievalResult, Scope
from executors.contracts.changes import ChangeLog, DocumentChange, Fate
from normalizer.contracts import Instant, Period

_TOLD = 7
_FATE_COUNTS = {Fate.EDITED: "правок", Fate.ADDED: "новых документов", Fate.DELETED: "удалений"}


def word_change_log(asked: Asked, result: RetrievalResult) -> Worded:
    log, counted = result.summary, result.scope
    assert isinstance(log, ChangeLog) and counted
    changes = cast(list[DocumentChange], result.items)
    when = asked.query.when
    is_now = log.in_closed_only and isinstance(when, Instant) and when.day >= counted.data_to
    title = "изменения в закрытом периоде" if log.in_closed_only else "изменения в документах, замеченные"
    heading = scope.described(title, asked, None if is_now else counted.when)
    if not log.total_rows:
        gist = f"{heading}: таких нет"
        return Worded(formats.sentence(gist), [_basis(asked, log, counted)], gist=gist)

    counts = ", ".join(f"{word} — {formats.number(log.fates[f])}" for f, word in _FATE_COUNTS.items() if f in log.fates)
    gist = f"{heading}: {counts or 'только по зарплате'}"
    effects = {name: log.effects[effect] for effect, name in EFFECTS.items()}
    total = "; ".join(f"{name}: {signed(amount) if amount else 'без изменений'}" for name, amount in effects.items())
    details = [f"Общее влияние — {total}. Долги показаны за вычетом авансов."]
    if log.in_closed and not log.in_closed_only:
        details.append(f"В закрытом периоде — {formats.number(log.in_closed)} из {formats.number(log.total_rows)}.")
    for place, each in enumerate(changes[:_TOLD], log.offset + 1):
        details.append(f"{place}) {formats.sentence(told(each, log.names))}")
    if changes[_TOLD:]:
        details.append("Остальное — в таблице.")
    if any(each.closed_day and not (each.is_closed_again or each.is_closing) for each in changes):
        details.append(CURE)
    details += [*cut(log, len(changes)), _basis(asked, log, counted)]
    block = Block(title=formats.capitalized(heading), table=table(_columns(changes, log, counted), log.total_rows))
    return Worded(formats.sentence(gist), details, [block], gist=gist, names=log.names)


def _basis(asked: Asked, log: ChangeLog, counted: Scope) -> str:
    """What can be known at all: only differences between loads."""
    when = asked.query.when
    reaches_back = not isinstance(when, Period) or log.in_closed_only or (when.start or date.min) <= log.since.date()
    return formats.spaced(
        f"Saldo сравнивает свои загрузки, последний раз — {moment(log.compared_at)}.",
        f"Первая была {moment(log.since)}: что меняли до неё, неизвестно." if reaches_back else "",
        "У журнала сравниваются только дни, загруженные повторно." if counted.source == "journal" else "",
    )


def _columns(changes: list[DocumentChange], log: ChangeLog, counted: Scope) -> list[Field]:
    def text(title: str, cells: list[str | None]) -> Field:
        return Column(title=title), cells

    firms = [counted.organizations[each.organization] for each in changes] if len(counted.organizations) > 1 else []
    return [
        text("Документ", [formats.capitalized(what_changed(each)) for each in changes]),
        text("Контрагент", ["; ".join(log.names[id_] for id_ in each.counterparties) or None for each in changes]),
        text("Что изменилось", [formats.capitalized(how_changed(each)) for each in changes]),
        *(
            (Column(title=formats.capitalized(name), type="money"), [each.effects[effect] for each in changes])
            for effect, name in EFFECTS.items()
        ),
        (Column(title="Замечено", type="date"), [each.noticed_at.date() for each in changes]),
        *filled(
            text("Период", [formats.capitalized(closed_remark(each)) or None for each in changes]),
            text("Ответственный", [each.author for each in changes]),
            text("Организация", list(firms)),
        ),
    ]
