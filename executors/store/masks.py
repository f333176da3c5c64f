"""The tables as they look from behind the payroll bar. Sums stay true; whose they are is gone."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, FromClause, Subquery, case, func, literal, null, select, union_all

from executors.store import schema
from executors.store.access import PAY_ACCOUNTS, PERSONAL, impersonal, is_pay
from executors.store.accounts import Chart
from executors.store.records import DocumentKind
from executors.store.sides import Narrow

HIDDEN = "hidden"
"""The column that masked postings have beside the stored ones: 1 on those of payroll and its documents, else 0."""


def is_hidden(document: ColumnElement[int]) -> ColumnElement[bool]:
    hidden = schema.hidden_document.alias()
    return select(hidden.c.id).where(hidden.c.id == document).correlate_except(hidden).exists()


def masked_postings(chart: Chart) -> Subquery:
    posting, fold = schema.posting.c, schema.folded_posting.c
    hidden = fold.id.is_not(None) | is_hidden(posting.document)
    changed: dict[str, ColumnElement[Any]] = {
        name: case((hidden, blank), else_=posting[name])
        for name, blank in (("document", null()), ("text", ""), ("line", 0))
    }
    changed |= {name: func.coalesce(fold[name], posting[name]) for name in ("amount", "dt_quantity", "kt_quantity")}
    for side in ("dt_", "kt_"):
        changed |= {
            side + name: impersonal(chart, posting[side + "account"], posting[side + name]) for name in PERSONAL
        }
    columns = [changed.get(each.name, each).label(each.name) for each in posting]
    return (
        select(*columns, case((hidden, 1), else_=0).label(HIDDEN))
        .outerjoin_from(schema.posting, schema.folded_posting, fold.id == posting.id)
        .where(fold.id.is_not(None) | ~is_pay(chart))
        .subquery()
    )


def masked_counts(chart: Chart) -> Subquery:
    """The daily turnovers' counts of postings, where folded ones count as one."""
    turnover, posting, pay = schema.turnover.c, schema.posting.c, chart.codes(*PAY_ACCOUNTS)
    key = [each.name for each in turnover if each.name not in ("amount", "postings")]
    plain = select(*(turnover[name] for name in key), turnover.postings)
    folded = select(*(posting[name] for name in key), literal(1))
    return union_all(
        plain.where(turnover.dt_account.not_in(pay), turnover.kt_account.not_in(pay)),
        folded.where(posting.id.in_(select(schema.folded_posting.c.id))),
    ).subquery()


def masked_payment_sums(chart: Chart) -> Subquery:
    row = schema.payment_sum.c
    personal = [name for name in PERSONAL if name in schema.PAYMENT_SUBCONTO]
    changed = {
        side + name: impersonal(chart, row[side + "account"], row[side + name])
        for side in ("dt_", "kt_")
        for name in personal
    }
    return select(*(changed.get(each.name, each).label(each.name) for each in row)).subquery()


def blanked_documents(documents: FromClause) -> Subquery:
    """A hidden document that others refer to looks like one of a type that 1C does not publish."""
    blanks = {"kind": DocumentKind.OTHER.value, "title": "", "number": ""}

    def shown(column: ColumnElement[Any], name: str) -> ColumnElement[Any]:
        if name in ("id", "key", "organization", "posted", "deleted"):
            return column
        return case((is_hidden(documents.c.id), literal(blanks.get(name), column.type)), else_=column)

    return select(*(shown(column, name).label(name) for name, column in documents.c.items())).subquery()


def blind(narrow: Narrow, chart: Chart) -> Narrow:
    """The same conditions, unable to tell one person's pay from another's."""
    return lambda column: narrow(
        lambda name: impersonal(chart, column("account"), column(name)) if name in PERSONAL else column(name)
    )


def folded_balances(held: Subquery, names: Sequence[str], chart: Chart) -> Subquery:
    """Debits and credits of pay are folded apart, so that an expanded balance stays true."""
    is_owed = case((held.c.account.in_(chart.codes(*PAY_ACCOUNTS)) & (held.c.amount < 0), 1), else_=0)
    shown = (impersonal(chart, held.c.account, held.c[name]) if name in PERSONAL else held.c[name] for name in names)
    labelled = (column.label(name) for column, name in zip(shown, names, strict=True))
    row = select(*labelled, held.c.amount, held.c.quantity, is_owed.label("is_owed")).subquery().c
    key = [row[name] for name in names]
    sums = (func.sum(row[name]).label(name) for name in ("amount", "quantity"))
    return select(*key, *sums).group_by(*key, row.is_owed).subquery()


def masked_changes() -> Subquery:
    """Of a change to pay, only that there was one."""
    change = schema.change.c
    told = ("id", "organization", "noticed_at", "closed_day", "is_closing", "is_pay")
    return select(*(_unless_pay(each, each.name in told) for each in change)).subquery()


def masked_change_postings() -> Subquery:
    """Sums and accounts stay, for whoever adds them up over all changes to pay."""
    posting = schema.change_posting.c
    personal = [side + name for side in ("dt_", "kt_") for name in PERSONAL]
    columns = (_unless_pay(each, each.name not in personal) for each in posting)
    return select(*columns).where(posting.change == schema.change.c.id).subquery()


def _unless_pay(column: Column[Any], is_told: bool) -> ColumnElement[Any]:
    return column if is_told else case((~schema.change.c.is_pay, column)).label(column.name)
