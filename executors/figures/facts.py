"""A term as rows of SQL: where they come from, what they sum, and where each dimension is found in them."""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, FromClause, bindparam, case, false, func, literal, null, select

from executors.contracts.figures import AGE_BUCKETS
from executors.figures.classes import CLASSES, PURPOSES, class_of, classified
from executors.figures.frame import Frame, Keep
from executors.figures.terms import ANY, Article, Balance, Invoices, Pair, Term, Trade
from executors.store import schema
from executors.store.open_items import open_items
from executors.store.records import DocumentKind, LinkRole, TaxPayment
from executors.store.sides import Narrow
from normalizer.contracts import Dimension, Quantity

D = Dimension
Sql = ColumnElement[Any]

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
}
QUANTITY = "quantity"
"""Among the needed columns, says that quantities are wanted, which daily turnovers do not keep."""

BY_DAY_AND_FIRM = frozenset({D.ORGANIZATION, D.DAY})
CATALOG_FIELDS: dict[str, tuple[str, str]] = {
    D.PARTY_FORM: (D.COUNTERPARTY, "form"),
    D.UNIT: (D.ITEM, "unit"),
    D.ITEM_GROUP: (D.ITEM, "item_group"),
}
"""Dimensions that are a field of another dimension's catalog entry, unless the rows have their own."""

_BY_ACCOUNTS = {*BY_DAY_AND_FIRM, D.ACCOUNT, D.CORR_ACCOUNT, *CLASSES}
_OF_OPEN_ITEMS = {D.DOCUMENT, D.AGE, "due", "due_source", "by_fifo"}
_RETURNING = (DocumentKind.SALE_CORRECTION, DocumentKind.RETAIL_SALE, DocumentKind.AGENT_REPORT)


@dataclass
class Facts:
    source: FromClause
    where: list[ColumnElement[bool]]
    amount: Sql
    quantity: Sql
    column: Callable[[str], Sql | None]


def facts_of(term: Term, frame: Frame, needed: Collection[str]) -> Facts | None:
    """None if the books have no such accounts. The frame's filters are left to the caller."""
    match term:
        case Pair():
            return _pair(term, frame, needed)
        case Trade():
            return _trade(term, frame)
        case Balance():
            return _balance(term, frame, needed)
        case Invoices():
            return _invoices(frame)


def column_of(facts: Facts, frame: Frame, dimension: str) -> Sql:
    if (own := facts.column(dimension)) is not None:
        return own
    if dimension in CATALOG_FIELDS:
        holder, name = CATALOG_FIELDS[dimension]
        entities = frame.reader.entities
        if (id_ := facts.column(holder)) is not None:
            return select(entities.c[name]).where(entities.c.id == id_).correlate_except(entities).scalar_subquery()
    return null()


def condition(column: Sql, keep: Keep) -> ColumnElement[bool]:
    values = sorted(keep.values - {None})
    # Written into the statement, since a list that another query selected can outgrow the limit on parameters.
    inside = column.in_(bindparam(None, values, expanding=True, literal_execute=True)) if values else false()
    if keep.exclude:
        return column.is_not(None) & ~inside if None in keep.values else column.is_(None) | ~inside
    return column.is_(None) | inside if None in keep.values else inside


def _pair(term: Pair, frame: Frame, needed: Collection[str]) -> Facts | None:
    reader = frame.reader
    own_codes, other_codes = frame.codes(term.own, D.ACCOUNT), frame.codes(term.other, D.CORR_ACCOUNT)
    is_paired = term.other != ANY or any(keep.dimension == D.CORR_ACCOUNT and not keep.exclude for keep in frame.keeps)
    if not own_codes or (is_paired and not other_codes):
        return None
    is_plain = not (term.only or term.unless or term.taken_back) and term.penalties is None
    table = reader.turnovers if is_plain and _BY_ACCOUNTS.issuperset(needed) else reader.postings
    own, other = term.side, "kt_" if term.side == "dt_" else "dt_"
    row = table.c

    def subconto(name: str) -> Sql:
        kept = [name in reader.chart.accounts[code].subconto for code in own_codes]
        if all(kept) or not is_paired or (term.own == ANY and any(kept)):
            return row[own + name]
        return func.coalesce(row[own + name], row[other + name]) if any(kept) else row[other + name]

    def column(name: str) -> Sql | None:
        if name in CLASSES:
            if any(class_of(code, CLASSES[name]) for code in own_codes) or name != D.MONEY_KIND:
                return classified(row[own + "account"], own_codes, CLASSES[name])
            return classified(row[other + "account"], other_codes, CLASSES[name])
        if name == D.PURPOSE:
            named = ((Article.BANK_FEES, "bank_fees"), (Article.INTEREST, "interest"))
            by_article = case(*((subconto("article").in_(frame.articles([kind])), code) for kind, code in named))
            return func.coalesce(classified(row[other + "account"], other_codes, PURPOSES), by_article, "other")
        if name in (D.ACCOUNT, D.CORR_ACCOUNT):
            return row[own + "account"] if name == D.ACCOUNT else func.nullif(row[other + "account"], "")
        if name in schema.SUBCONTO:
            return None if term.anonymous and name in (D.COUNTERPARTY, D.CONTRACT) else subconto(name)
        return row.get(name)

    where: list[ColumnElement[bool]] = [row[own + "account"].in_(own_codes), row.day.between(frame.first, frame.last)]
    if is_paired:
        # The shorter list, and NOT IN for a long one keeps the search on the index of the own account.
        skipped = sorted(reader.chart.accounts.keys() - set(other_codes))
        is_short = len(other_codes) <= len(skipped)
        where.append(
            row[other + "account"].in_(other_codes) if is_short else row[other + "account"].not_in([*skipped, ""])
        )
    if term.only or term.unless:
        articles = frozenset(frame.articles(term.only or term.unless))
        where.append(condition(subconto("article"), Keep(D.ARTICLE, articles, exclude=not term.only)))
    if term.penalties is not None:
        kinds = frozenset({TaxPayment.PENALTY.value, TaxPayment.FINE.value})
        where.append(condition(subconto("tax_payment"), Keep("tax_payment", kinds, exclude=not term.penalties)))
    if term.taken_back:
        where.append(row[own + "quantity"] < 0)
    return Facts(table, where, row.amount, row.get(own + "quantity", literal(0)), column)


def _trade(term: Trade, frame: Frame) -> Facts:
    lines, documents = frame.reader.trade_lines, frame.reader.documents
    line = lines.c
    where = [line.is_sale == term.is_sale, line.day.between(frame.first, frame.last)]
    kind = select(documents.c.kind).where(documents.c.id == line.document).scalar_subquery()
    if term.priced:
        where.append((line.quantity != 0) | (kind == DocumentKind.PURCHASE_CORRECTION))
    if term.returns:
        where.append((line.gross < 0) | (line.vat < 0))
        where.append((kind == DocumentKind.SALE_RETURN) | (kind.in_(_RETURNING) & (line.quantity < 0)))
    if term.value == "cost":
        amount: Sql = line.cost
        where.append(line.cost != 0)
    else:
        amount = line.gross if frame.with_vat else line.gross - line.vat
        where.append((line.gross != 0) | (line.vat != 0) | (line.quantity != 0))

    def column(name: str) -> Sql | None:
        if name != D.ITEM_KIND:
            return line.get(name)
        if term.is_sale:
            return case((line.is_service, "services"), else_="goods")
        # Materials and equipment are bought too, and are neither.
        return case((line.is_service, "services"), (line.account.in_(frame.reader.chart.codes("41")), "goods"))

    return Facts(lines, where, amount, line.quantity, column)


def _balance(term: Balance, frame: Frame, needed: Collection[str]) -> Facts | None:
    codes = frame.codes(term.accounts, D.ACCOUNT)
    if not codes:
        return None

    def narrow(column: Callable[[str], Sql]) -> Sequence[ColumnElement[bool]]:
        return [condition(column(keep.dimension), keep) for keep in _narrowing(frame)]

    if term.overdue or frame.day_limits or _OF_OPEN_ITEMS.intersection(needed):
        return _open_items(term, frame, codes, narrow)
    holders = {CATALOG_FIELDS[name][0] if name in CATALOG_FIELDS else name for name in (*needed, *term.key)}
    held = frame.reader.balances(codes, frame.last, [name for name in schema.SUBCONTO if name in holders], narrow)

    def column(name: str) -> Sql | None:
        return classified(held.c.account, codes, CLASSES[name]) if name in CLASSES else held.c.get(name)

    where = [held.c.amount * term.sign > 0] if term.expanded else []
    return Facts(held, where, held.c.amount, held.c.quantity, column)


def _narrowing(frame: Frame) -> tuple[Keep, ...]:
    """The filters that let the indexes work before anything is summed."""
    return tuple(keep for keep in frame.keeps if keep.dimension in (D.COUNTERPARTY, D.ITEM) and not keep.exclude)


def default_days(term: Balance, frame: Frame) -> int | None:
    return frame.options.customer_payment_days if term.sign > 0 else frame.options.supplier_payment_days


def _open_items(term: Balance, frame: Frame, codes: list[str], narrow: Narrow) -> Facts:
    # Building the statement takes longer than running it, and one answer reads the same items several times.
    key = (open_items, tuple(codes), frame.last, term.sign, _narrowing(frame))
    if key not in frame.memo:
        frame.memo[key] = open_items(frame.reader, codes, frame.last, term.sign, default_days(term, frame), narrow)
    items: FromClause = frame.memo[key]
    item, today = items.c, frame.report_day.toordinal()
    days = {Quantity.AGE: today - item.opened, Quantity.OVERDUE: today - item.due}
    where = [COMPARE[limit.op](days[limit.of] * 1000, int(limit.value * 1000)) for limit in frame.day_limits]
    if term.overdue:
        where.append(item.due < today)

    def column(name: str) -> Sql | None:
        if name != D.AGE:
            return item.get(name)
        *bounded, oldest = AGE_BUCKETS
        buckets = ((days[Quantity.AGE] <= int(code.partition("-")[2]), code) for code in bounded)
        return case(*buckets, (item.opened.is_not(None), oldest))

    return Facts(items, where, item.amount * term.sign, literal(0), column)


def _invoices(frame: Frame) -> Facts:
    invoices, links = frame.reader.documents, frame.reader.document_links
    payments = invoices.alias()
    invoice, payment = invoices.c, payments.c
    paid = (
        select(func.coalesce(func.sum(func.coalesce(links.c.amount, payment.amount)), 0))
        .select_from(links.join(payments, payment.id == links.c.document))
        .where(links.c.target == invoice.id, links.c.role == LinkRole.INVOICE, payment.posted, ~payment.deleted)
        .where(payment.kind.in_((DocumentKind.BANK_IN, DocumentKind.CASH_IN)), payment.day <= frame.options.today)
        .scalar_subquery()
    )
    unpaid = invoice.amount - paid
    where = [invoice.kind == DocumentKind.INVOICE, ~invoice.deleted, invoice.day.between(frame.first, frame.last)]

    def column(name: str) -> Sql | None:
        return invoice.id if name == D.DOCUMENT else invoice.get(name)

    return Facts(invoices, [*where, unpaid > 0], unpaid, literal(0), column)
