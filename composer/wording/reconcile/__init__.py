"""A reconciliation in words: whether it agrees, both sides' figures, and each difference with its likely cause."""

from collections.abc import Iterator
from decimal import Decimal

from composer import formats, periods
from composer.contracts import Block, Figure, Prose, Reply, ReplyType
from composer.wording.phrases import in_favour, on_its_side
from composer.wording.problems import problem_text
from composer.wording.reconcile import causes, differences
from executors.contracts import Notice
from executors.contracts.reconcile import Compared, Comparison, Figures, Part, Reconciliation, Verdict
from normalizer.contracts import Period

_TOLD_IN_CHAT, _ROWS_IN_CHAT = 5, 500
_BY = {Compared.BANK_STATEMENT: "по выписке", Compared.ACT: "по акту"}


def reconciliation_reply(name: str, result: Reconciliation) -> Reply:
    compared = [(part, part.comparison) for part in result.parts if part.comparison]
    reply_type = ReplyType.FACTUAL if len(compared) == len(result.parts) else ReplyType.PARTIAL
    text = reconciliation_text(name, result, _TOLD_IN_CHAT)
    scopes = {formats.sentence(_scope(part, found)) for part, found in compared if len(compared) == 1}
    return Reply(
        reply_type=reply_type if compared else ReplyType.CLARIFICATION,
        text=text,
        prose=Prose(lead="\n".join(line for line in text.split("\n") if line not in scopes)),
        blocks=[_block(part, found) for part, found in compared],
    )


def reconciliation_text(name: str, result: Reconciliation, most: int | None = None) -> str:
    if result.problem:
        return f"Файл «{name}» не сверен. {notice_text(result.problem)}"
    return "\n\n".join("\n".join(_lines(part, most)) for part in result.parts)


def notice_text(notice: Notice) -> str:
    return problem_text(notice.code, notice.params)


def _title(part: Part) -> str:
    party = part.comparison.subject if part.comparison else ""
    name = {
        Compared.TRIAL_BALANCE: "Оборотно-сальдовая ведомость",
        Compared.ACCOUNT_TRIAL_BALANCE: f"Оборотно-сальдовая ведомость по счёту {part.account}",
        Compared.BANK_STATEMENT: f"Выписка по счёту {part.account}",
        Compared.ACT: formats.spaced("Акт сверки", party and f"с контрагентом {formats.name(party)}"),
    }[part.kind]
    return f"{name} {periods.phrase(Period(start=part.first_day, end=part.last_day))}"


def _scope(part: Part, found: Comparison) -> str:
    contract = f"договор {formats.quoted(part.contract)}" if part.contract else "все договоры"
    pieces = [
        found.organization and formats.name(found.organization),
        formats.days(part.first_day, part.last_day),
        f"счета 60, 62 и 76, {contract}" if part.kind is Compared.ACT else "",
        f"данные на {formats.day(found.data_to)}",
    ]
    return ", ".join(filter(None, pieces))


def _lines(part: Part, most: int | None) -> Iterator[str]:
    found = part.comparison
    if found is None:
        assert part.problem is not None
        yield f"{_title(part)}: сверка не выполнена. {notice_text(part.problem)}"
        yield _own_totals(part)
    else:
        yield _lead(part, found)
        yield from _figures(part, found)
        for place, each in enumerate(found.differences[:most], 1):
            yield f"{place}. {differences.sentence(part.kind, each)}"
        if most and len(found.differences) > most:
            yield f"Остальные расхождения ({len(found.differences) - most}) — в таблице."
        if found.remainder:
            yield f"Найденные расхождения объясняют не всю разницу: остаётся {formats.money(abs(found.remainder))}."
        elif found.gap:
            yield "Найденные расхождения объясняют разницу до копейки."
    yield from map(notice_text, part.warnings)
    if found:
        yield formats.sentence(_scope(part, found))


def _lead(part: Part, found: Comparison) -> str:
    books = "учётом" if part.kind in _BY else "данными Saldo"
    known = found.in_books.closing is not None
    if part.verdict is Verdict.EQUAL:
        forms = ("документ", "документа", "документов") if part.kind in _BY else ("строка", "строки", "строк")
        agrees = "сходится" if known else "по оборотам сходится"
        return f"{_title(part)} {agrees} с {books}: {formats.counted(found.compared, *forms)}, расхождений нет."
    count = len(found.differences)
    listed = f": {formats.counted(count, 'расхождение', 'расхождения', 'расхождений')}" if count else ""
    where = "в оборотах" if not known else "в конечном остатке" if "in" in part.totals else "в конечном сальдо"
    gap = f", разница {where} — {formats.money(abs(found.gap))}" if found.gap else ""
    return f"{_title(part)} не сходится с {books}{listed}{gap}."


def _figures(part: Part, found: Comparison) -> Iterator[str]:
    theirs, ours = _side(part.kind, found.in_file), _side(part.kind, found.in_books)
    if theirs == ours:
        yield formats.sentence(theirs)
        return
    mirrored = " (в пересчёте на нашу сторону)" if part.kind is Compared.ACT else ""
    yield f"{formats.capitalized(_BY.get(part.kind, 'по ведомости'))}{mirrored}: {theirs}."
    yield f"{formats.capitalized(causes.ours(part.kind))}: {ours}."


def _side(kind: Compared, figures: Figures) -> str:
    debit, credit = formats.money(figures.debit), formats.money(figures.credit)
    is_bank = kind is Compared.BANK_STATEMENT
    turnovers = f"поступило {debit}, списано {credit}" if is_bank else f"обороты по дебету {debit}, по кредиту {credit}"
    if figures.opening is None or figures.closing is None or kind is Compared.TRIAL_BALANCE:
        return turnovers
    told = formats.money if is_bank else _debt if kind is Compared.ACT else on_its_side
    noun = "остаток" if is_bank else "сальдо"
    return f"{noun} на начало {told(figures.opening)}, {turnovers}, {noun} на конец {told(figures.closing)}"


def _debt(amount: Decimal) -> str:
    return in_favour(amount, zero=formats.money(amount))


def _own_totals(part: Part) -> str:
    sums = list(part.totals.values())
    if len(sums) == 6:
        sums = [sums[0] - sums[1], sums[2], sums[3], sums[4] - sums[5]]
    figures = Figures(opening=sums[0], debit=sums[1], credit=sums[2], closing=sums[3])
    # Until the parties are known, an act's balance is in nobody's favour.
    return f"В файле: {_side(Compared.ACCOUNT_TRIAL_BALANCE if part.kind is Compared.ACT else part.kind, figures)}."


def _block(part: Part, found: Comparison) -> Block:
    return Block(
        title=f"{_title(part)}: {'разница' if found.gap else 'сверка'}",
        scope=_scope(part, found),
        figure=Figure(value=f"{abs(found.gap):f}", unit="RUB") if found.gap else None,
        table=differences.table(part.kind, found.differences, _ROWS_IN_CHAT) if found.differences else None,
        evidence=[each.document for each in found.differences[:_ROWS_IN_CHAT] if each.document],
    )
