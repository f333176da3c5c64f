"""Checks of the VAT in sales and receipts: the invoice, the rate and the sum."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Integer, Row, ScalarSelect, and_, case, exists, func, or_, select, type_coerce

from executors.checks.books import Books
from executors.checks.findings import rows_of
from executors.checks.kinds import VAT_INVOICES
from executors.checks.rule import CONTRACTS, EITHER_ROLE, Trait, rule
from executors.checks.vat_rates import MAIN_RATES, main_rate_on, percent, vat_inside
from executors.contracts import DocumentRef
from executors.contracts.findings import Cited, Finding, Role, Severity
from executors.contracts.reviews import Step
from executors.scope import knows, require
from executors.store.accounts import INPUT_VAT, SALES, SALES_VAT
from executors.store.records import Detail, DocumentKind, LinkRole, PartyForm
from executors.values import document_refs, roubles
from normalizer.contracts import Check, Dimension

SALE_ACCOUNTS = ("68.02", *SALES_VAT)
_INVOICE_DAYS = 5  # the Tax Code, article 168
_FRIDAY = 4


def invoice_day(books: Books, basis: ColumnElement[Any]) -> ScalarSelect[Any]:
    """The day of the first posted VAT invoice that was entered for a document."""
    link, invoice = books.reader.document_links.alias(), books.reader.documents.alias()
    kind = invoice.c.kind + ""  # keeps SQLite off the index by kind, which would read every invoice for each document
    return (
        select(func.min(invoice.c.day))
        .select_from(link.join(invoice, invoice.c.id == link.c.document))
        .where(link.c.target == basis, link.c.role == LinkRole.BASIS, invoice.c.posted, ~invoice.c.deleted)
        .where(kind.in_(VAT_INVOICES))
        .scalar_subquery()
    )


@rule(
    Check.MISSING_VAT_INVOICE,
    SALE_ACCOUNTS,
    about=CONTRACTS,
    roles=[Role.CUSTOMER],
    step=Step.VAT_INVOICE,
    traits=[Trait.OF_EVENTS, Trait.UNTIL_CORRECTED],
)
def missing_vat_invoice(books: Books) -> Iterator[Finding]:
    """A taxable sale has no счёт-фактура after five days.

    Exceptions: Retail, private persons and exempt sales.
    Severity: high; low if it was issued late
    Fix: Issue the счёт-фактура.
    """
    require(books.reader, books.scope, Detail.VAT_INVOICES)
    reader = books.reader
    sale, line, link = reader.documents.c, reader.document_lines.c, reader.document_links.c
    posting = reader.document_postings.c
    issued = invoice_day(books, sale.id)
    # Goods shipped before the title passes are invoiced with the shipment, on whose basis the sale is entered.
    shipped = exists().where(
        link.document == sale.id, link.role == LinkRole.BASIS, invoice_day(books, link.target).is_not(None)
    )
    charged = select(func.sum(posting.amount)).where(
        posting.document == sale.id, (posting.kt_account + "").in_(reader.chart.codes("68.02"))
    )
    form = select(reader.entities.c.form).where(reader.entities.c.id == sale.counterparty).scalar_subquery()
    is_export = exists().where(line.document == sale.id, line.vat_rate == "0")
    vat = func.coalesce(charged.scalar_subquery(), sale.vat, 0)
    # Days are yyyymmdd, so this lets through all that are late and a few more, which `_due` tells apart.
    is_in_time = type_coerce(issued, Integer) - type_coerce(sale.day, Integer) <= _INVOICE_DAYS
    sales = (
        select(sale.id, sale.organization, sale.day, sale.counterparty, sale.contract, issued.label("issued"))
        .add_columns(vat.label("vat"), is_export.label("is_export"), form.label("form"), shipped.label("shipped"))
        .where(*_posted(books, DocumentKind.SALE))
        .where(case((or_(sale.vat.is_(None), sale.vat > 0, is_export), is_in_time), else_=True).is_not(True))
        .order_by(sale.day, sale.id)
    )
    # A period is judged by all that is known since; an instant, by what was known then.
    now = books.day if books.first_day == date.min else books.scope.data_to
    rows = [row for row in reader.rows(sales) if (row.vat > 0 or row.is_export) and row.form != PartyForm.INDIVIDUAL]
    rows = [row for row in rows if not row.shipped and min(row.issued or now, now) > _due(row.day)]
    refs = document_refs(reader, (row.id for row in rows))
    for row in rows:
        late = row.issued if row.issued and row.issued <= now else None
        found = _finding(Check.MISSING_VAT_INVOICE, row, refs[row.id], row.vat, due=_due(row.day), issued=late)
        yield found.model_copy(update={"severity": Severity.LOW}) if late else found


def _due(day: date) -> date:
    """A term that ends on a weekend moves to Monday."""
    last = day + timedelta(days=_INVOICE_DAYS)
    return last + timedelta(days=7 - last.weekday()) if last.weekday() > _FRIDAY else last


@rule(
    Check.WRONG_VAT,
    (*SALE_ACCOUNTS, *INPUT_VAT),
    about=[Dimension.COUNTERPARTY, Dimension.CONTRACT, Dimension.ITEM],
    roles=EITHER_ROLE,
    step=Step.VAT_INVOICE,
    traits=[Trait.OF_EVENTS, Trait.UNTIL_CORRECTED],
)
def wrong_vat(books: Books) -> Iterator[Finding]:
    """A line's VAT does not fit its rate, or the rate does not fit its date.

    Exceptions: Corrections and returns, which keep their sale's rate; a purchase entered late.
    Severity: high
    Fix: Issue a corrected invoice and amend the return.
    Settings: vat_tolerance_kopecks
    """
    if knows(books.reader, books.scope, Detail.LINES):
        yield from _wrong_lines(books)
    else:
        yield from _wrong_posted_rates(books)
        yield from _wrong_posted_sums(books)


def _wrong_lines(books: Books) -> Iterator[Finding]:
    documents, line = books.reader.documents, books.reader.document_lines.c
    document, rate = documents.c, percent(line.vat_rate)
    is_purchase = document.kind == DocumentKind.PURCHASE
    lawful = main_rate_on(case((is_purchase, func.coalesce(document.incoming_day, document.day)), else_=document.day))
    is_stale = or_(*(and_(line.vat_rate == str(main), lawful != main) for main in MAIN_RATES))
    is_off = func.abs(line.vat * 100 - line.net * rate) > books.limits.vat_tolerance_kopecks * 100
    wrong = (
        select(document.id, document.organization, document.day, document.counterparty, document.contract, line.item)
        .add_columns(line.net, line.vat, rate.label("rate"), case((is_stale, lawful), else_=rate).label("lawful"))
        .join_from(documents, books.reader.document_lines, line.document == document.id)
        .where(*_posted(books, DocumentKind.SALE, DocumentKind.RETAIL_SALE, DocumentKind.PURCHASE))
        .where(document.amount.is_not(None), or_(is_stale, is_off))  # lines in a currency are not in kopecks
        .order_by(document.day, document.id, line.line)
    )
    by_document = defaultdict(list)
    for row in books.reader.rows(wrong):
        by_document[row.id].append(row)
    for id_, ref in document_refs(books.reader, by_document).items():
        rows = by_document[id_]
        due = sum((row.net * row.lawful + 50) // 100 for row in rows)
        stale = next((row for row in rows if row.rate != row.lawful), rows[0])
        found = _wrong(rows[0], ref, sum(row.vat for row in rows), due, stale.rate, stale.lawful)
        items = rows_of(Dimension.ITEM, (row.item for row in rows))
        yield found.model_copy(update={"entities": found.entities + items})


def _wrong_posted_rates(books: Books) -> Iterator[Finding]:
    """A journal has the rate in a subconto of 90.01. The settlement document tells a correction from a sale."""
    reader = books.reader
    posting, settled = reader.postings.c, reader.documents.c
    rate, lawful = percent(posting.kt_vat_rate), main_rate_on(func.coalesce(settled.day, posting.day))
    stale = (
        select(posting.organization, posting.day, settled.id, rate.label("rate"), lawful.label("lawful"))
        .add_columns(posting.dt_counterparty.label("counterparty"), posting.dt_contract.label("contract"))
        .add_columns(posting.amount)
        .outerjoin_from(reader.postings, reader.documents, settled.id == posting.dt_settlement)
        .where(posting.kt_account.in_(reader.chart.codes(*SALES)), posting.day.between(books.first_day, books.day))
        .where(posting.dt_account.not_in(reader.chart.codes("90", "000", "76.К")), posting.amount > 0)
        .where(posting.organization.in_(books.scope.organizations), rate.in_(MAIN_RATES), rate != lawful)
        .where(or_(settled.kind.is_(None), settled.kind != DocumentKind.SALE_CORRECTION))
        .subquery()
    )
    *key, amount = stale.c
    rows = reader.rows(select(*key, func.sum(amount).label("gross")).group_by(*key).order_by(*key))
    refs = document_refs(reader, (row.id for row in rows))
    for row in rows:
        vat = vat_inside(int(row.gross), row.rate)
        due = ((int(row.gross) - vat) * row.lawful + 50) // 100
        yield _wrong(row, refs.get(row.id), vat, due, row.rate, row.lawful)


def _wrong_posted_sums(books: Books) -> Iterator[Finding]:
    """A journal ties VAT to no sale, so a day's sales are compared with the day's VAT."""
    line = books.reader.trade_lines.c
    rate = percent(line.vat_rate)
    due = func.sum(case((line.gross < 0, -vat_inside(-line.gross, rate)), else_=vat_inside(line.gross, rate)))
    unrated = func.count(case((and_(line.gross != 0, rate.is_(None)), 1)))
    days = (
        select(line.organization, line.day, func.sum(line.vat).label("vat"), due.label("due"))
        .where(
            line.is_sale, line.organization.in_(books.scope.organizations), line.day.between(books.first_day, books.day)
        )
        .group_by(line.organization, line.day)
        .having(unrated == 0, func.abs(func.sum(line.vat) - due) > books.limits.vat_tolerance_kopecks + func.count())
        .order_by(line.day)
    )
    for row in books.reader.rows(days):
        yield _wrong(row, None, int(row.vat), int(row.due), None, None)


def _posted(books: Books, *kinds: DocumentKind) -> list[ColumnElement[bool]]:
    document = books.reader.documents.c
    return [
        document.kind.in_(kinds),
        document.day.between(books.first_day, books.day),
        and_(document.posted, ~document.deleted),
        *books.narrow(lambda name: document[name]),
    ]


def _wrong(row: Row[Any], ref: DocumentRef | None, vat: int, due: int, rate: int | None, lawful: int | None) -> Finding:
    return _finding(Check.WRONG_VAT, row, ref, due - vat, vat=roubles(vat), due=roubles(due), rate=rate, lawful=lawful)


def _finding(check: Check, row: Row[Any], ref: DocumentRef | None, amount: int, **params: Any) -> Finding:
    """Of the counterparty; for retail and a journal's day, which have none, of the account."""
    is_purchase = ref is not None and ref.kind == DocumentKind.PURCHASE
    accounts = INPUT_VAT if is_purchase else SALE_ACCOUNTS
    party, contract = getattr(row, "counterparty", None), getattr(row, "contract", None)
    cited = Cited(document=ref, day=row.day, amount=ref and ref.amount, account=SALES_VAT[0], contract=contract)
    return Finding(
        check=check,
        severity=Severity.HIGH,
        organization=row.organization,
        dimension=Dimension.COUNTERPARTY if party else Dimension.ACCOUNT,
        subject=party or SALES_VAT[0],
        role=Role.SUPPLIER if is_purchase else Role.CUSTOMER,
        contracts=[contract] if contract else [],
        accounts=list(accounts),
        amount=roubles(abs(amount)),
        since=row.day,
        documents=[cited],
        culprit=cited,
        params=params,
        cause=("vat_document", ref.id) if ref else ("vat_day", row.organization, party, row.day.toordinal()),
    )
