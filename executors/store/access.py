"""What an asker may see, and what each load notes down so that the reader can keep to it cheaply."""

import re
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, insert, null, select, union

from executors.store import schema
from executors.store.accounts import Chart
from executors.store.records import DocumentKind


@dataclass(frozen=True)
class Access:
    organizations: frozenset[int] | None = None  # None is all of them
    payroll: bool = True


EVERYTHING = Access()

PAY_ACCOUNTS = ("70", "68.01", "69", "76.04", "76.41", "96.01", "97.01")
"""Wages, and what is posted person by person as a known share of them: income tax, contributions, unclaimed wages,
writs of execution, holiday reserves."""

PERSONAL = ("person", "counterparty", "contract", "settlement")
"""The subconto that tell whose a sum on those accounts is."""

_OF_PAY = re.compile(
    r"зар[. ]*плат|заработн|\bз/?п\b|оплат\w* ?труда|отпускн|^(document_)?отпуск$|больничн|ндфл|депон|алимент|\bпреми"
    r"|исполнительн\w* ?(лист|документ)|ведомость ?(в|на)",
    re.IGNORECASE,
)
CAPTIONS = ("title", "source_type", "operation", "purpose", "comment")


def speaks_of_pay(*captions: str | None) -> bool:
    """All that tells a payroll document which posts nothing: a payment order, a pay sheet, an unposted payout."""
    return any(_OF_PAY.search(caption) for caption in captions if caption)


def is_pay(chart: Chart) -> ColumnElement[bool]:
    codes = chart.codes(*PAY_ACCOUNTS)
    return schema.posting.c.dt_account.in_(codes) | schema.posting.c.kt_account.in_(codes)


def impersonal(chart: Chart, account: ColumnElement[str], column: ColumnElement[int]) -> ColumnElement[int]:
    return case((account.in_(chart.codes(*PAY_ACCOUNTS)), null()), else_=column)


def derive_access(connection: Connection, chart: Chart) -> None:
    for table in (schema.folded_posting, schema.hidden_document):
        connection.execute(delete(table))
    if chart.codes(*PAY_ACCOUNTS):
        _fold_payroll(connection, chart)
    _hide_documents(connection, chart)


def _fold_payroll(connection: Connection, chart: Chart) -> None:
    """A day's payroll postings that differ only in whose they are become one, which the first stands for."""
    posting = schema.posting.c
    key: list[ColumnElement[int]] = [posting[name] for name in ("organization", "day", "dt_account", "kt_account")]
    for side in ("dt_", "kt_"):
        for name in schema.SUBCONTO:
            own = posting[side + name]
            key.append(impersonal(chart, posting[side + "account"], own) if name in PERSONAL else own)
    summed = [posting.id, posting.amount, posting.dt_quantity, posting.kt_quantity]
    rows = select(*summed, *(each.label(f"key_{at}") for at, each in enumerate(key))).where(is_pay(chart)).subquery()
    id_, *sums = rows.c[: len(summed)]
    folds = select(func.min(id_), *map(func.sum, sums)).group_by(*rows.c[len(summed) :])
    connection.execute(insert(schema.folded_posting).from_select(schema.folded_posting.c.keys(), folds))


def _hide_documents(connection: Connection, chart: Chart) -> None:
    document, posting = schema.document.c, schema.posting.c
    posted = union(
        select(posting.document).where(is_pay(chart), posting.document.is_not(None)),
        select(document.id).where(document.kind == DocumentKind.PAYROLL),
    )
    hidden = set(connection.scalars(posted))
    trading = (DocumentKind.INVOICE, DocumentKind.VAT_INVOICE_IN, DocumentKind.VAT_INVOICE_OUT)
    silent = select(document.id, *(document[name] for name in CAPTIONS)).where(
        document.kind.not_in(trading), ~exists().where(posting.document == document.id)
    )
    hidden |= {id_ for id_, *captions in connection.execute(silent) if speaks_of_pay(*captions)}
    if hidden:
        connection.execute(insert(schema.hidden_document), [{"id": id_} for id_ in hidden])
