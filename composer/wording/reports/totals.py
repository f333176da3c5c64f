"""The totals that every account report states: the opening balance, both turnovers and the closing balance."""

from composer import formats, scope
from composer.contracts import Asked, Worded
from composer.wording.phrases import on_its_side
from executors.contracts import RetrievalResult
from executors.contracts.reports import AccountReport, Movement, Sides
from normalizer.contracts import Dimension


def heading(kind: str, asked: Asked, result: RetrievalResult) -> str:
    """«Карточка счёта 51 за май 2026 года». `kind` may end with «[счёта|счетов]», which the accounts follow."""
    summary = result.summary
    assert isinstance(summary, AccountReport) and result.scope is not None
    start, _, forms = kind.partition("[")
    if forms:
        one, many = forms.removesuffix("]").split("|")
        start += f"{one if len(summary.accounts) == 1 else many} {formats.listed(summary.accounts)}"
    query = asked.query
    others = tuple(each for each in query.filters if each.dimension is not Dimension.ACCOUNT or each.exclude)
    described = scope.described(start, Asked(query.but(filters=others), asked.names), result.scope.when)
    return formats.capitalized(described)


def nothing(title: str, summary: AccountReport) -> Worded:
    lacking = "нет ни остатков, ни оборотов" if summary.total.closing else "оборотов нет"
    return Worded(f"{title}: {lacking}.", gist=f"{title} — {lacking}")


def stated(title: str, summary: AccountReport) -> Worded:
    total = summary.total
    turnovers = f"обороты: {both_sides(total.turnover)}"
    if not (total.opening and total.closing):
        return Worded(f"{title}, {turnovers}.", _quantities(summary), gist=f"{title}, {turnovers}")
    closing = f"сальдо на конец — {on_its_side(total.closing.net)}"
    lead = f"{title}: сальдо на начало — {on_its_side(total.opening.net)}; {turnovers}; {closing}."
    return Worded(lead, [*_expanded(summary.expanded), *_quantities(summary)], gist=f"{title}: {closing}")


def both_sides(sides: Sides) -> str:
    return f"по дебету {formats.money(sides.debit)}, по кредиту {formats.money(sides.credit)}"


def _expanded(expanded: Movement) -> list[str]:
    opening, closing = expanded.opening, expanded.closing
    if not (opening and closing and any(each.debit and each.credit for each in (opening, closing))):
        return []
    return [
        "Это свёрнутое сальдо. Развёрнутое по субсчетам, контрагентам, договорам и сотрудникам на начало: "
        f"{both_sides(opening)}; на конец: {both_sides(closing)}."
    ]


def _quantities(summary: AccountReport) -> list[str]:
    moved = summary.quantity
    if moved is None:
        return []
    parts = {
        "на начало": moved.opening.debit if moved.opening else None,
        "по дебету": moved.turnover.debit,
        "по кредиту": moved.turnover.credit,
        "на конец": moved.closing.debit if moved.closing else None,
    }
    told = "; ".join(f"{name} {formats.number(value)}" for name, value in parts.items() if value is not None)
    return [f"Количество{f' ({summary.unit})' if summary.unit else ''}: {told}."]
