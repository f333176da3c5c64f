"""Their figure against ours in words. Whatever explains the gap is offered as a guess, never as a verdict."""

from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Figure, Table, Worded
from composer.formats import money
from composer.wording.chains.history import ENTRY_COLUMNS, entry_name, entry_row, party_name
from composer.wording.checks.phrases import by_contract
from composer.wording.phrases import in_favour
from composer.wording.tables import cut
from executors.contracts import RetrievalResult, Scope
from executors.contracts.statements import Candidate, Entry, Gap, Guess
from normalizer.contracts import Instant

_ASK_FOR_THE_ACT = "Их учёта я не вижу: чтобы убедиться, запросите акт сверки с документами."


def word_gap(asked: Asked, result: RetrievalResult) -> Worded:
    gap, scope = result.summary, result.scope
    assert isinstance(gap, Gap) and scope
    party = party_name(asked, gap.names[gap.counterparty])
    opening = f"{formats.capitalized(periods.phrase(scope.when))} в расчётах с контрагентом {party}"
    verdict = f"расхождение {money(abs(gap.gap))}" if gap.gap else "расхождения нет"
    lead = f"{opening} сальдо у нас {in_favour(gap.ours)}, у них {in_favour(gap.theirs)}: {verdict}."
    details = []
    if len(gap.by_organization) > 1:
        parts = (
            f"{formats.name(scope.organizations[id_])} — {in_favour(own)}" for id_, own in gap.by_organization.items()
        )
        details.append(f"Наша сумма сложена по организациям: {'; '.join(parts)}.")

    candidates = cast(list[Candidate], result.items)
    columns = list(ENTRY_COLUMNS)
    if candidates:
        details.append(f"Что может объяснить разницу{' (каждый вариант даёт её целиком)' * (len(candidates) > 1)}:")
        details += [f"{place}) {_guess(each, gap, scope)}." for place, each in enumerate(candidates, gap.offset + 1)]
        details += [*cut(gap, len(candidates)), f"Это совпадение сумм, а не доказательство. {_ASK_FOR_THE_ACT}"]
        columns.append(Column(title="Вариант", type="number"))
    elif gap.gap:
        details.append(
            "Объяснения по суммам не нашлось: разница не совпадает ни с одним документом, ни с двумя-тремя документами "
            "около этой даты, ни с авансом, ни с остатком отдельного договора. "
            f"{_ASK_FOR_THE_ACT}"
        )
        details += ["Начните с ближайших к этой дате документов, они в таблице."] * bool(gap.nearby)
    if gap.gap and not gap.knows_headers:
        details.append("Непроведённые документы и НДС в документах не проверялись: в загруженных данных их нет.")
    if (asked.query.their_figure or 0) > 0:
        details.append(
            "Их сумму считаю стоящей на той же стороне, что и наше сальдо; если наоборот, укажите её с минусом."
        )

    numbered = enumerate(candidates, gap.offset + 1)
    rows = [[*entry_row(entry), str(place)] for place, each in numbered for entry in each.entries]
    rows += map(entry_row, gap.nearby)
    block = Block(
        title=f"Расхождение с контрагентом {party}",
        figure=Figure(value=f"{abs(gap.gap):.2f}", unit="RUB"),
        table=Table(columns=columns, rows=rows, total_rows=len(rows)) if rows else None,
    )
    return Worded(lead, details, [block], gist=f"с контрагентом {party} {verdict}", names=gap.names)


def _guess(candidate: Candidate, gap: Gap, scope: Scope) -> str:
    assert isinstance(scope.when, Instant)
    documents = formats.listed(map(_with_sum, candidate.entries))
    entity, amount = candidate.entity or 0, money(abs(candidate.effect))
    match candidate.guess:
        case Guess.TIMING:
            day = scope.when.closing_day
            earlier = formats.listed(_with_sum(each) for each in candidate.entries if each.day <= day)
            later = formats.listed(_with_sum(each) for each in candidate.entries if each.day > day)
            parts = [
                earlier and f"у них не отражено или отражено позже: {earlier}",
                later and f"у нас отражено после этой даты, а у них, возможно, раньше: {later}",
            ]
            return "; ".join(filter(None, parts))
        case Guess.UNPOSTED:
            return f"у нас не проведено или помечено на удаление, а у них учтено: {documents}"
        case Guess.OTHER_DATE:
            assert candidate.day
            return f"их сумма дана на другую дату: она равна нашему сальдо на конец дня {formats.day(candidate.day)}"
        case Guess.ORGANIZATION_LEFT_OUT:
            return f"в их сумму не вошли расчёты с нашей организацией {formats.name(gap.names[entity])}, {amount}"
        case Guess.ORGANIZATION_ADDED:
            return f"в их сумму вошли и расчёты с нашей организацией {formats.name(gap.names[entity])}, {amount}"
        case Guess.CONTRACT_LEFT_OUT:
            return f"в их сумму не вошёл остаток {by_contract(entity, gap.names)}, {amount}"
        case Guess.ADVANCES_LEFT_OUT:
            return f"они назвали долг без вычета аванса {amount}, а наше сальдо свёрнуто с ним"
        case Guess.TWICE:
            return f"у них учтено дважды: {documents}"
        case Guess.WRONG_SIDE:
            return f"у них отражено не с той стороны (сумма равна половине разницы): {documents}"
        case Guess.WITHOUT_VAT:
            return f"у них учтено без НДС, который равен {amount}: {documents}"


def _with_sum(entry: Entry) -> str:
    return f"{entry_name(entry)} на {money(abs(entry.change))}"
