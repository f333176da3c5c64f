"""An account's card."""

from composer import formats
from composer.contracts import Asked, Block, Column, Table, Worded
from composer.wording import tables
from composer.wording.problems.access import HIDDEN
from composer.wording.reports import totals
from executors.contracts import RetrievalResult, Status
from executors.contracts.reports import AccountCard, CardRow


def word_card(asked: Asked, result: RetrievalResult) -> Worded:
    summary = result.summary
    assert isinstance(summary, AccountCard)
    title = totals.heading("карточка [счёта|счетов]", asked, result)
    if result.status is Status.EMPTY:
        return totals.nothing(title, summary)
    rows = [row for row in result.items if isinstance(row, CardRow)]
    worded = totals.stated(title, summary)
    worded.details += tables.cut(summary, len(rows)) if rows else ["Проводок за этот период не было."]
    worded.blocks.append(Block(title=title, table=_table(rows, summary) if rows else None))
    return worded


def _table(rows: list[CardRow], summary: AccountCard) -> Table:
    fields: list[tables.Field] = [(Column(title="Дата", type="date"), [row.day for row in rows])]
    fields += tables.filled(
        (Column(title="Документ"), [formats.document(row.document) if row.document else None for row in rows]),
        (Column(title="Содержание"), [HIDDEN if row.hidden else row.text for row in rows]),
    )
    if [*summary.accounts] != [*{row.account for row in rows}]:
        fields.append((Column(title="Счёт"), [row.account for row in rows]))
    fields += tables.filled(
        (Column(title="Аналитика"), ["; ".join(row.analytics) for row in rows]),
        (Column(title="Корр. счёт"), [row.corr_account for row in rows]),
        (Column(title="Аналитика корр. счёта"), ["; ".join(row.corr_analytics) for row in rows]),
        (Column(title="Количество", type="number"), [row.quantity or None for row in rows]),
    )
    fields += [
        (Column(title="Дебет", type="money"), [row.amount if row.is_debit else None for row in rows]),
        (Column(title="Кредит", type="money"), [None if row.is_debit else row.amount for row in rows]),
    ]
    if balances := [row.balance for row in rows if row.balance is not None]:
        fields += [
            (Column(title="Текущее сальдо", type="money"), [abs(each) for each in balances]),
            (Column(title="Дт/Кт"), ["Дт" if each > 0 else "Кт" if each else None for each in balances]),
        ]
    return tables.table(fields, summary.total_rows)
