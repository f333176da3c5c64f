"""Unpaid documents and possible set-offs in words."""

from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Figure, Worded
from composer.formats import capitalized, cell, money
from composer.scope import conditions
from composer.wording.chains.trails import move_name
from composer.wording.phrases import first_of
from composer.wording.tables import by_organization, cut
from executors.contracts import RetrievalResult
from executors.contracts.chains import Move
from executors.contracts.findings import Role
from executors.contracts.statements import MutualDebt, SetOffs, Unpaid, UnpaidDocument

_NO_PARTY = "без контрагента"
_WITHOUT_MONEY = (Move.SET_OFF, Move.TRANSFER, Move.WRITE_OFF, Move.OTHER)
_DELIVERIES = {
    Role.CUSTOMER: ("отгрузки", "отгрузок", "Покупатель", "покупателям"),
    Role.SUPPLIER: ("поступления", "поступлений", "Поставщик", "поставщикам"),
}
_NAMED_IN_TEXT = 8


def word_unpaid(asked: Asked, result: RetrievalResult) -> Worded:
    unpaid, scope = result.summary, result.scope
    assert isinstance(unpaid, Unpaid) and scope
    many, of_many, party, by_parties = _DELIVERIES[unpaid.role]
    which = formats.spaced(*conditions(asked), periods.phrase(scope.when))
    if not unpaid.count:
        return Worded(f"{capitalized(of_many)} {which} в расчётах с контрагентами нет.")

    paid, today = unpaid.owed - unpaid.left, f"на {formats.day(unpaid.day)}"
    cashless = [(move, -amount) for move in _WITHOUT_MONEY if (amount := unpaid.moves.get(move))]
    verb = "оплачено или иначе закрыто" if cashless else "оплачено"
    state = (
        f"не оплачено {money(unpaid.left)}, {verb} {money(paid)}"
        if unpaid.left
        else f"{verb} всё, осталось {money(unpaid.left)}"
    )
    lead = f"Из {of_many} {which} на {money(unpaid.owed)}{' с НДС' * unpaid.has_vat} {today} {state}."
    details = [f"Документов всего {formats.number(unpaid.count)}, с остатком — {formats.number(unpaid.total_rows)}."]
    if changes := [(move, amount) for move in (Move.REVERSAL, Move.REVALUATION) if (amount := unpaid.moves.get(move))]:
        told = "; ".join(f"{move_name(move, unpaid.role)}: {money(amount)}" for move, amount in changes)
        details.append(
            f"Сами документы — на {money(unpaid.moves[Move.DELIVERY])}; в итоге учтены изменения по ним ({told})."
        )
    if cashless:
        told = "; ".join(f"{move_name(move, unpaid.role)} {money(amount)}" for move, amount in cashless)
        details.append(f"Закрыто без денег: {told}.")
    if unpaid.debtor_count:
        named = [f"{_party(each.counterparty, unpaid)} — {money(each.left)}" for each in unpaid.debtors]
        details.append(f"Остатки по {by_parties}: {first_of(named, len(named), unpaid.debtor_count)}.")
    if unpaid.advances:
        details.append(
            f"На тех же договорах числятся незачтённые авансы, {money(unpaid.advances)}: часть этих документов может "
            "быть на деле оплачена. Спросите про незачтённые авансы."
        )
    if unpaid.by_fifo:
        details.append("Оплаты, не отнесённые к своим документам, зачтены в самые старые долги договора.")

    items = cast(list[UnpaidDocument], result.items)
    has_terms = any(each.due for each in items)
    columns = [
        Column(title=party),
        Column(title="Документ"),
        *(Column(title=title, type="money") for title in ("Сумма", "Не оплачено")),
        *[Column(title="Срок оплаты", type="date")] * has_terms,
    ]
    rows = [(each.organization, _unpaid_row(each, unpaid)[: len(columns)]) for each in items]
    title = f"Неоплаченные {many} {which}"
    block = Block(
        title=title,
        figure=Figure(value=f"{unpaid.left:f}", unit="RUB"),
        table=by_organization(columns, rows, unpaid.total_rows, scope.organizations) if rows else None,
    )
    return Worded(lead, details + cut(unpaid, len(items)), [block], gist=f"{title} — {money(unpaid.left)}")


def _party(id_: int | None, unpaid: Unpaid) -> str:
    return formats.name(unpaid.names[id_]) if id_ else _NO_PARTY


def _unpaid_row(item: UnpaidDocument, unpaid: Unpaid) -> list[str | None]:
    return [
        unpaid.names[item.counterparty] if item.counterparty else capitalized(_NO_PARTY),
        formats.document(item.document) if item.document else f"Проводки от {formats.day(item.day)}",
        *map(cell, (item.amount, item.left, item.due)),
    ]


def word_set_offs(asked: Asked, result: RetrievalResult) -> Worded:
    found, scope = result.summary, result.scope
    assert isinstance(found, SetOffs) and scope
    when = capitalized(formats.spaced(periods.phrase(scope.when), *conditions(asked)))
    rule = "Учтены встречные долги внутри одной организации; авансы в них не входят."
    if not found.total_rows:
        return Worded(f"{when} встречных долгов нет, зачитывать нечего.", [rule], gist="встречных долгов нет")
    items = cast(list[MutualDebt], result.items)
    parties = formats.counted(found.counterparties, "контрагентом", "контрагентами", "контрагентами")
    gist = f"взаимозачёт возможен с {parties} на {money(found.total)}"
    details = [
        f"— {formats.name(found.names[each.counterparty])}: нам должны {money(each.they_owe)}, "
        f"мы должны {money(each.we_owe)}, зачесть можно {money(each.amount)}."
        for each in items[:_NAMED_IN_TEXT]
    ]
    how = "Если договоры не запрещают зачёт и сроки оплаты наступили, оформите его документом «Корректировка долга»."
    sums = (Column(title=title, type="money") for title in ("Можно зачесть", "Нам должны", "Мы должны"))
    rows = [
        (each.organization, [found.names[each.counterparty], *map(cell, (each.amount, each.they_owe, each.we_owe))])
        for each in items
    ]
    block = Block(
        title="Возможные взаимозачёты",
        figure=Figure(value=f"{found.total:f}", unit="RUB"),
        table=by_organization([Column(title="Контрагент"), *sums], rows, found.total_rows, scope.organizations),
    )
    return Worded(f"{when} {gist}.", [*details, *cut(found, len(items)), f"{rule} {how}"], [block], gist=gist)
