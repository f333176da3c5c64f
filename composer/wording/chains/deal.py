"""One document's deal in words: whether it is paid, where the chain breaks, then each step."""

from decimal import Decimal

from composer import formats, periods
from composer.contracts import Asked, Block, Figure, Worded
from composer.formats import money
from composer.wording.chains.steps import breaks, chain_steps, step_line, what_was_checked
from composer.wording.chains.trails import move_name, with_sum
from composer.wording.phrases import first_of
from executors.contracts import DocumentRef, RetrievalResult
from executors.contracts.chains import DealChain, Debt, Link, Move, Subject, Use
from executors.contracts.findings import Role
from executors.contracts.reviews import Step
from normalizer.contracts import Query, What

_PARTIES = {Role.CUSTOMER: "покупатель", Role.SUPPLIER: "поставщик", None: "контрагент"}
_MONEY = (Move.PAYMENT, Move.ADVANCE_OFFSET)
_NAMED_IN_TEXT = 12


def word_deal(asked: Asked, result: RetrievalResult) -> Worded:
    deal = result.summary
    assert isinstance(deal, DealChain) and result.scope
    party = f"{_PARTIES[deal.role]} {formats.name(deal.names[deal.counterparty])}"
    debt = deal.invoice or (deal.debts[0] if deal.subject is Subject.DELIVERY else None)
    document = _whole(debt) if debt else deal.document
    head = f"{formats.capitalized(with_sum(document))}, {party}"
    details = []
    if debt:
        gist = _standing(debt)
        if debt.left != debt.booked:
            gist = f"если относить оплаты на документы по порядку дат, {gist}"
        if _may_be_paid(debt, deal):
            gist = f"по учёту {gist}, но в расчётах есть оплата, которая на этот документ не отнесена"
        lead = f"{head}: {periods.phrase(result.scope.when)} {gist}."
        details = _paid_by(debt, deal)
    elif deal.subject is Subject.NOT_POSTED:
        gist = f"документ {'помечен на удаление' if deal.is_deleted else 'не проведён'}"
        lead = f"{head}: {gist}, поэтому в расчётах его нет."
        details = [] if deal.is_deleted else ["Если операция состоялась, проведите документ; если нет, удалите его."]
    elif deal.subject is Subject.PAYMENT:
        gist = f"платёж разнесён так: {first_of([_use(each, deal.role) for each in deal.uses], _NAMED_IN_TEXT)}"
        lead = f"{head}. {formats.sentence(gist)}"
        if deal.document.amount is None:
            details = ["Сумма всего платежа неизвестна: в данных видна только часть, привязанная к нему самому."]
    else:
        gist = "сам этот документ не оплачивается, ниже — сделка, к которой он относится"
        lead = f"{head}: {gist}."
    others = [each for each in deal.debts if each is not debt][:_NAMED_IN_TEXT]
    if deal.subject is Subject.DELIVERY:
        details += [f"Встречный долг по тому же документу, {money(each.amount)}: {_standing(each)}." for each in others]
    else:
        details += [f"{with_sum(_whole(each))}: {_standing(each)}." for each in others]

    steps = chain_steps(deal.steps, deal.role, deal.names)
    details += breaks(deal.findings, deal.steps, deal.role, deal.names)
    details += [*map(step_line, steps), *what_was_checked(deal.outcomes, bool(deal.findings))]
    title = formats.capitalized(formats.document(deal.document))
    block = Block(title=title, steps=steps)
    if debt and debt.left > 0:
        block.title, block.figure = f"{title}: осталось оплатить", Figure(value=f"{debt.left:f}", unit="RUB")
    counted = asked.about(Query(what=What.CHAIN, when=result.scope.when))
    return Worded(lead, details, [block], gist=f"{title} — {gist}", names=deal.names, counted=counted)


def _whole(debt: Debt) -> DocumentRef:
    return debt.document.model_copy(update={"amount": debt.amount})


def _may_be_paid(debt: Debt, deal: DealChain) -> bool:
    is_astray = any(each.checks for each in deal.steps if each.stage in (Step.OFFSET, Step.CONTRACT))
    return debt.left > 0 and is_astray and deal.subject is Subject.DELIVERY


def _standing(debt: Debt) -> str:
    """Impersonal, since documents have all three genders."""
    paid = -sum((link.change for link in debt.settled_by if link.move in (*_MONEY, Move.REFUND)), Decimal())
    paid += debt.booked - debt.left
    is_all_money = debt.amount - paid == debt.left
    if debt.left < 0:
        if is_all_money:
            return f"оплачено {money(paid)}, переплата {money(-debt.left)}"
        return f"долга нет, погашено больше суммы документа на {money(-debt.left)}"
    if not debt.left:
        return "оплачено полностью, остатка нет" if is_all_money else "долг по документу закрыт полностью"
    if debt.left == debt.amount and not paid:
        return f"не оплачено, осталось {money(debt.left)}"
    if is_all_money:
        return f"оплачено частично, {money(paid)}; осталось {money(debt.left)}"
    payments = f"оплачено {money(paid)}" if paid else "оплат не было"
    return f"{payments}, с учётом других операций осталось {money(debt.left)}"


def _paid_by(debt: Debt, deal: DealChain) -> list[str]:
    lines = []
    for heading, is_money in (("Оплаты", True), ("Другие операции по документу", False)):
        if told := [_settling(each, deal.role) for each in debt.settled_by if (each.move in _MONEY) == is_money]:
            lines.append(f"{heading}: {first_of(told, _NAMED_IN_TEXT)}.")
    if deal.invoice:
        lines.append("Оплатой счёта считаются только платежи, в которых он указан.")
    if debt.left != debt.booked:
        lines.append(
            f"На самом документе числится {money(debt.booked)}, но по договору есть оплаты, не отнесённые к своим "
            f"документам. Из них на этот приходится {money(debt.booked - debt.left)}."
        )
    if debt.due and debt.left > 0 and not _may_be_paid(debt, deal):
        late = (deal.day - debt.due).days
        term = f"просрочка {formats.day_count(late)}" if late > 0 else "он ещё не истёк"
        lines.append(f"Срок оплаты — {formats.day(debt.due)}, {term}.")
    return lines


def _settling(link: Link, role: Role | None) -> str:
    amount = money(abs(link.change))
    if link.move is Move.ADVANCE_OFFSET and link.against:
        return f"{formats.document(link.against)} — {amount} (зачёт аванса)"
    source = formats.document(link.document) if link.document else f"проводка от {formats.day(link.day)}"
    return f"{source} — {amount}" + ("" if link.move is Move.PAYMENT else f" ({move_name(link.move, role)})")


def _use(use: Use, role: Role | None) -> str:
    if use.document:
        how = "" if use.move in _MONEY else f" ({move_name(use.move, role)})"
        return f"{money(use.amount)} — {formats.document(use.document)}{how}"
    if use.move is not Move.PAYMENT:
        return f"{money(use.amount)} — {move_name(use.move, role)}"
    return f"{money(use.amount)} числится на счёте {use.account} без привязки к поставке"
