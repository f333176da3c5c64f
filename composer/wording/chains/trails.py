"""Settlement documents, and the steps posted to them, in words."""

from decimal import Decimal

from composer import formats
from composer.contracts import Column
from composer.formats import cell, money
from composer.wording.checks.phrases import Names, by_contract, cited, contract_name, on_side
from executors.contracts import DocumentRef
from executors.contracts.chains import Link, Move, Nature, Trail
from executors.contracts.findings import Role

_MOVES = {
    Move.OPENING: "остаток через счёт 000",
    Move.DELIVERY: "поступление",
    Move.REVERSAL: "сторно или возврат",
    Move.PAYMENT: "оплата",
    Move.REFUND: "возврат денег",
    Move.ADVANCE_OFFSET: "зачёт аванса",
    Move.SET_OFF: "взаимозачёт",
    Move.TRANSFER: "перенос задолженности",
    Move.REVALUATION: "переоценка или списание через счёт 91",
    Move.WRITE_OFF: "списание или уступка долга",
    Move.OTHER: "прочая операция",
}
_LINKS_SHOWN = 6

COLUMNS = [
    Column(title="Документ"),
    Column(title="Дата", type="date"),
    Column(title="Договор"),
    Column(title="Счёт"),
    Column(title="Сумма документа", type="money"),
    Column(title="Остаток Дт", type="money"),
    Column(title="Остаток Кт", type="money"),
    Column(title="Шаги и проводки"),
]


def move_name(move: Move, role: Role | None) -> str:
    return "отгрузка" if (move, role) == (Move.DELIVERY, Role.CUSTOMER) else _MOVES[move]


def with_sum(document: DocumentRef) -> str:
    return formats.document(document) + ("" if document.amount is None else f" на {money(document.amount)}")


def postings(link: Link) -> str:
    return ", ".join(f"Дт {debit} Кт {credit}" for debit, credit in link.postings)


def trail_line(trail: Trail, names: Names, vat: Decimal | None) -> str:
    left = f"остаток {money(abs(trail.balance))} ({on_side(trail.account, trail.balance)})"
    net = f" (без НДС {money(trail.amount - vat)})" if vat and trail.amount and trail.nature is Nature.DEBT else ""
    head = f"{formats.capitalized(cited(trail))}{net}, {by_contract(trail.contract, names)}"
    is_untouched = len(trail.links) == 1 and trail.links[0].move in (Move.DELIVERY, Move.PAYMENT) and trail.document
    steps = "" if is_untouched else formats.sentence(_steps(trail))
    return formats.spaced(f"— {head}: {left if trail.balance else 'остатка нет'}.", steps)


def trail_row(trail: Trail, names: Names) -> list[str | None]:
    return [
        formats.document(trail.document) if trail.document else "Без документа расчётов",
        cell(trail.day),
        contract_name(trail.contract, names),
        trail.account,
        cell(trail.amount),
        cell(trail.balance if trail.balance > 0 else None),
        cell(-trail.balance if trail.balance < 0 else None),
        formats.capitalized(_steps(trail)),
    ]


def _steps(trail: Trail) -> str:
    earlier, shown = trail.links[:-_LINKS_SHOWN], trail.links[-_LINKS_SHOWN:]
    steps = [formats.document(invoice) for invoice in trail.invoices]
    if earlier:
        carried = sum((link.change for link in earlier[1:]), earlier[0].change)
        left = f"остаток {money(abs(carried))} ({on_side(trail.account, carried)})" if carried else "остатка нет"
        steps.append(f"после прежних операций ({len(earlier)}) {left}")
    return " → ".join(steps + [_step(link, trail) for link in shown])


def _step(link: Link, trail: Trail) -> str:
    proof = [postings(link)]
    when = f" от {formats.day(link.day)}"
    if link.document and link.document.day:
        when = "" if link.document.day == link.day else when
        if link.document != trail.document:
            proof.insert(0, formats.document(link.document))
    if link.against and link.against not in (link.document, trail.document):
        proof.append(f"второй документ расчётов — {formats.document(link.against)}")
    if link.is_named and link.document != trail.document:
        proof.append("документ указан в платеже")
    return f"{move_name(link.move, trail.role)} {money(abs(link.change))}{when} ({'; '.join(proof)})"
