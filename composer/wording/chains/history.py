"""An акт сверки in words, and its rows."""

from collections.abc import Sequence
from decimal import Decimal
from typing import cast

from composer import formats, periods
from composer.contracts import Asked, Block, Column, Worded
from composer.formats import capitalized, cell, money
from composer.wording.chains.trails import move_name
from composer.wording.checks.phrases import contract_name
from composer.wording.phrases import in_favour
from composer.wording.tables import by_organization, cut
from executors.contracts import RetrievalResult
from executors.contracts.chains import Flow, Move
from executors.contracts.findings import Role
from executors.contracts.statements import Entry, History, Statement
from normalizer.contracts import Dimension

ENTRY_COLUMNS = [
    Column(title="Документ"),
    Column(title="Дата", type="date"),
    Column(title="Операция"),
    Column(title="Дебет", type="money"),
    Column(title="Кредит", type="money"),
]
_AS_WHOM = {Role.CUSTOMER: "Как с покупателем", Role.SUPPLIER: "Как с поставщиком", None: "По прочим расчётам"}


def word_history(asked: Asked, result: RetrievalResult) -> Worded:
    history, scope = result.summary, result.scope
    assert isinstance(history, History) and scope
    entries, statements = cast(list[Entry], result.items), history.statements
    subject = f"расчёты с контрагентом {party_name(asked, history.names[history.counterparty])}"
    opening = f"{capitalized(subject)} {periods.phrase(scope.when)}"
    if not statements:
        return Worded(f"{opening}: операций по счетам 60, 62 и 76 не было.")

    details = []
    if len(statements) > 1:
        opening += ", в сумме по организациям"
        details = [f"{formats.name(scope.organizations[each.organization])}: {_totals([each])}." for each in statements]
        details.append("Акт сверки у каждой организации свой, поэтому сальдо в таблице ведётся по каждой отдельно.")
    details += _flows(history.flows) or ["Операций за этот период не было."] * (not history.total_rows)
    has_balances = statements[0].closing is not None
    if entries:
        sign = " Сальдо с минусом — в пользу контрагента." * any((each.balance or 0) < 0 for each in entries)
        details.append(f"Зачёты авансов не показаны: сальдо они не меняют.{sign}")
    if any(each.document is None for each in entries):
        details.append(
            "В данных не сказано, каким документом сделана проводка: такие строки названы по документу расчётов."
        )

    several = len({each.contract for each in entries}) > 1
    columns = [
        *ENTRY_COLUMNS,
        *[Column(title="Сальдо", type="money")] * has_balances,
        *[Column(title="Договор")] * several,
    ]
    rows = []
    for each in entries:
        contract = contract_name(each.contract, history.names) if each.contract else None
        rows.append(
            (each.organization, [*entry_row(each), *[cell(each.balance)] * has_balances, *[contract] * several])
        )
    owners = {each.organization: scope.organizations[each.organization] for each in statements}
    block = Block(title=capitalized(subject), table=by_organization(columns, rows, history.total_rows, owners))
    closing = f"сальдо на конец {in_favour(_sum(statements, 'closing'))}" if has_balances else "сальдо неизвестно"
    lead = f"{opening}: {_totals(statements)}."
    return Worded(
        lead, details + cut(history, len(entries)), [block], gist=f"{subject} — {closing}", names=history.names
    )


def party_name(asked: Asked, name: str) -> str:
    return formats.name(name) + (" по выбранным договорам" if asked.query.filters_on(Dimension.CONTRACT) else "")


def entry_name(entry: Entry) -> str:
    if entry.document:
        return formats.document(entry.document)
    posting = f"проводка от {formats.day(entry.day)}"
    return f"{posting} по документу {formats.document(entry.settlement)}" if entry.settlement else posting


def entry_row(entry: Entry) -> list[str | None]:
    what = move_name(entry.move, entry.role)
    return [
        capitalized(entry_name(entry)),
        cell(entry.day),
        what,
        cell(entry.debit or None),
        cell(entry.credit or None),
    ]


def _sum(statements: Sequence[Statement], field: str) -> Decimal:
    return sum((getattr(each, field) for each in statements), Decimal())


def _totals(statements: Sequence[Statement]) -> str:
    turnovers = f"оборот по дебету {money(_sum(statements, 'debit'))}, по кредиту {money(_sum(statements, 'credit'))}"
    if statements[0].closing is None:
        return turnovers
    before, after = (in_favour(_sum(statements, field)) for field in ("opening", "closing"))
    return f"сальдо на начало {before}; {turnovers}; сальдо на конец {after}"


def _flows(flows: Sequence[Flow]) -> list[str]:
    """A transfer between contracts nets to nothing, and so has no flow."""
    roles = dict.fromkeys(each.role for each in flows)
    lines = []
    for role in roles:
        parts = "; ".join(_flow(each) for each in flows if each.role is role)
        lines.append(f"{_AS_WHOM[role] if len(roles) > 1 else 'В том числе'}: {parts}.")
    return lines


def _flow(flow: Flow) -> str:
    is_plain = flow.role and flow.move in (Move.DELIVERY, Move.PAYMENT, Move.REFUND, Move.SET_OFF, Move.REVERSAL)
    side = "" if is_plain else f" по {'дебету' if flow.change > 0 else 'кредиту'}"
    return f"{move_name(flow.move, flow.role)} — {money(abs(flow.change))}{side}"
