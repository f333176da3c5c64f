"""One counterparty's settlements in words: the balances, the verdict, then the documents behind them."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Repeated, Worded
from composer.formats import capitalized, money
from composer.wording.chains.history import party_name
from composer.wording.chains.steps import breaks, chain_steps, what_was_checked
from composer.wording.chains.trails import COLUMNS, move_name, trail_line, trail_row, with_sum
from composer.wording.checks.phrases import by_contract, on_side
from composer.wording.phrases import in_favour
from composer.wording.tables import by_organization
from executors.contracts import RetrievalResult, Scope
from executors.contracts.chains import Chain, Move, Nature, Reason, Standing, Trail
from executors.contracts.findings import Role

_BALANCES: dict[tuple[Role | None, Nature], tuple[str, str]] = {  # in debit and in credit
    (Role.CUSTOMER, Nature.DEBT): ("долг покупателя", "красное сальдо по долгу покупателя"),
    (Role.CUSTOMER, Nature.ADVANCE): ("красное сальдо по полученному авансу", "полученный аванс"),
    (Role.SUPPLIER, Nature.DEBT): ("красное сальдо по нашему долгу", "наш долг"),
    (Role.SUPPLIER, Nature.ADVANCE): ("выданный аванс", "красное сальдо по выданному авансу"),
    (None, Nature.OTHER): ("прочая задолженность перед нами", "наша прочая задолженность"),
}
_REASONS = {
    Reason.SEPARATE_CONTRACTS: "Долг и аванс относятся к разным договорам, и по договору с авансом были свои поставки. "
    "Сама по себе это не ошибка: 1С зачитывает аванс только в пределах договора. Зачесть их можно по согласованию "
    "с контрагентом, документом «Корректировка долга».",
    Reason.SEPARATE_CURRENCIES: "Долг и аванс числятся в разных валютах расчётов. Это не ошибка: такие остатки друг "
    "друга не закрывают.",
    Reason.SEPARATE_ORGANIZATIONS: "Долг и аванс числятся в разных организациях. Это не ошибка, если платёж прошёл по "
    "той организации, для которой он предназначен: между организациями остатки не зачитываются.",
    Reason.MUTUAL_DEBTS: "Контрагент одновременно покупатель и поставщик, долги встречные. Это не ошибка; закрыть их "
    "можно взаимозачётом, документом «Корректировка долга».",
    Reason.UNPAID: "Долг складывается из непогашенных остатков по документам ниже.",
    Reason.UNDELIVERED: "Аванс пока не закрыт поставкой: по его договору нет долга, в счёт которого он мог бы пойти. "
    "Если поставка уже была, проверьте, внесён ли её документ.",
    Reason.OTHER_ACCOUNT: "Остатки на счетах прочих расчётов показаны как есть: на ошибки они не проверялись.",
}
_AS_WHOM = {Role.CUSTOMER: "покупателя", Role.SUPPLIER: "перед поставщиком"}
_CONTRACTS_IN_TEXT = 8
_TRAILS_IN_TEXT = 8
_SHORT_HISTORY = 2


def word_chain(asked: Asked, result: RetrievalResult) -> Worded:
    chain, scope = result.summary, result.scope
    assert isinstance(chain, Chain) and scope
    trails = cast(list[Trail], result.items)
    party = formats.name(chain.names[chain.counterparty])
    whose = party_name(asked, chain.names[chain.counterparty])
    opening = f"{capitalized(periods.phrase(scope.when))} в расчётах с контрагентом {whose}"
    if not trails:
        return Worded(f"{opening} нет ни одной проводки по счетам 60, 62 и 76.", _elsewhere(chain))

    # Totals would only repeat a history so short that all of it is spelled out.
    flows = _flows(chain) if len(trails) > _SHORT_HISTORY else []
    details = [
        *breaks(chain.findings, chain.steps, chain.role, chain.names),
        *(_REASONS[reason] for reason in chain.reasons),
        *_set_offs(chain),
        *_contracts(chain),
        *map(Repeated, _documents(chain, trails)),
        *flows,
        *_elsewhere(chain),
        *what_was_checked(chain.outcomes, bool(chain.findings)),
    ]
    rows = [(each.organization, trail_row(each, chain.names)) for each in trails]
    total = chain.open_count + sum(not each.balance for each in trails)
    block = Block(
        title=f"Расчёты с контрагентом {party}",
        table=by_organization(COLUMNS, rows, total, scope.organizations),
        steps=chain_steps(chain.steps, chain.role, chain.names),
    )
    gist = f"в расчётах с контрагентом {party} {'есть разрыв' if chain.findings else 'разрывов не найдено'}"
    return Worded(_lead(opening, chain, scope), details, [block], gist=gist, names=chain.names)


def _lead(opening: str, chain: Chain, scope: Scope) -> str:
    """Balances are never netted across organisations."""
    owners: dict[int, list[Standing]] = defaultdict(list)
    for each in chain.standings:
        owners[each.organization].append(each)
    if not owners:
        return f"{opening} нет ни долга, ни аванса: сальдо нулевое."
    if len(owners) == 1:
        return f"{opening} остатки такие: {_balances(chain.standings)}. {capitalized(_net(chain.standings))}."
    parts = (f"{formats.name(scope.organizations[id_])}: {_balances(own)}; {_net(own)}." for id_, own in owners.items())
    return f"{opening} остатки есть в нескольких организациях. {' '.join(parts)}"


def _balances(standings: Iterable[Standing]) -> str:
    sums: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
    for each in standings:
        label = _BALANCES[each.role, each.nature][each.balance < 0]
        sums[label, on_side(each.account, each.balance)] += abs(each.balance)
    return formats.listed(f"{label} {money(amount)} ({side})" for (label, side), amount in sums.items())


def _net(standings: list[Standing]) -> str:
    net = sum((each.balance for each in standings), Decimal())
    return f"итоговое сальдо {'— ' if net else ''}{in_favour(net)}"


def _set_offs(chain: Chain) -> list[str]:
    amount = max((abs(each.change) for each in chain.flows if each.move is Move.SET_OFF), default=None)
    documents = formats.listed(map(with_sum, chain.set_offs))
    named = f" ({'в том числе ' * (len(chain.set_offs) > 1)}{documents})" if documents else ""
    return (
        [f"Взаимозачётом встречных долгов, без денег, за всё время закрыто {money(amount)}{named}."] if amount else []
    )


def _contracts(chain: Chain) -> list[str]:
    contracts: dict[int | None, list[Standing]] = defaultdict(list)
    for each in sorted(chain.standings, key=lambda each: -abs(each.balance)):
        contracts[each.contract].append(each)
    if len(contracts) < 2:
        return []
    parts = [f"{by_contract(id_, chain.names)} — {_balances(own)}" for id_, own in contracts.items()]
    more = len(parts) - _CONTRACTS_IN_TEXT
    rest = f"; остальные договоры ({more}) — в таблице" if more > 0 else ""
    return [formats.sentence("; ".join(parts[:_CONTRACTS_IN_TEXT]) + rest)]


def _documents(chain: Chain, trails: list[Trail]) -> list[str]:
    def line(trail: Trail) -> str:
        """The sum without VAT is given where it may be what was paid: on a document that is paid, but not to zero."""
        is_off = trail.balance and len(trail.links) > 1
        return trail_line(trail, chain.names, chain.vat.get(trail.document.id) if trail.document and is_off else None)

    still_open = [each for each in trails if each.balance]
    if not still_open:
        return ["Последние закрытые документы:", *map(line, trails)]
    largest = sorted(still_open, key=lambda each: -abs(each.balance))[:_TRAILS_IN_TEXT]
    heading = "Незакрытые документы:"
    if len(largest) < chain.open_count:
        cut = f"в таблице — {len(still_open)}, а остатки посчитаны по всем"
        tabled = "все они в таблице" if len(still_open) == chain.open_count else cut
        heading = f"Незакрытых документов — {formats.number(chain.open_count)}, {tabled}. Самые крупные:"
    return [heading, *(line(each) for each in still_open if each in largest)]


def _flows(chain: Chain) -> list[str]:
    lines = []
    for role, sign in ((Role.CUSTOMER, 1), (Role.SUPPLIER, -1)):
        changes = [(move_name(each.move, role), each.change * sign) for each in chain.flows if each.role is role]
        grew = "; ".join(f"{name} — {money(change)}" for name, change in changes if change > 0)
        fell = "; ".join(f"{name} — {money(-change)}" for name, change in changes if change < 0)
        if changes:
            lines.append(
                f"Долг {_AS_WHOM[role]} за всё время. Начислено: {grew or 'ничего'}. Погашено: {fell or 'ничего'}."
            )
    return lines


def _elsewhere(chain: Chain) -> list[str]:
    parts = [f"{money(abs(balance))} ({on_side(account, balance)})" for account, balance in chain.elsewhere.items()]
    return [f"Отдельно, на счетах займов, вложений и учредителей, числится {formats.listed(parts)}."] if parts else []
