"""A term as rows of SQL: where they come from, what they sum, and where each dimension is found in them."""

import operator
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Integer, Select, bindparam, case, false, func, literal, null, select

from executors.contracts.figures import AGE_BUCKETS
from executors.figures.classes import CLASSES, PURPOSES, class_of, classified
from executors.figures.frame import Keep, Shape
from executors.figures.reads import CATALOG_FIELDS, Rows, Source, indexed_keep, is_paired
from executors.figures.terms import ANY, Article, Balance, Invoices, Pair, Term, Trade
from executors.store import schema
from executors.store.lookups import posted_days, postings_naming
from executors.store.open_items import Matching, matching_needed, split_balances
from executors.store.records import DocumentKind, LinkRole, TaxPayment
from executors.store.rollups import Cut, trait
from executors.store.side_sums import summed_accounts
from executors.store.sides import Narrow
from normalizer.contracts import Dimension, Quantity

D = Dimension
Sql = ColumnElement[Any]
Days = tuple[Sql, Sql]

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
}
_AS_OF, _TODAY = (bindparam(name, type_=schema.Day) for name in ("as_of", "today"))
_REPORT_DAY = bindparam("report_ordinal", type_=Integer)


@dataclass
class Facts:
    source: FromClause
    where: list[ColumnElement[bool]]
    amount: Sql
    quantity: Sql
    column: Callable[[str], Sql | None]


def facts_of(term: Term, rows: Source, shape: Shape, needed: Collection[str], part: int = 0) -> Facts | None:
    """None if the books have no such accounts. The shape's filters are left to the caller.

    A period is given by the parameters `first_0` and `last_0`, or by those with another `part`'s number.
    """
    days = bindparam(f"first_{part}", type_=schema.Day), bindparam(f"last_{part}", type_=schema.Day)
    match term:
        case Pair():
            return _side_sums(term, shape, days) if rows is Rows.SIDE_SUMS else _pair(term, rows, shape, days)
        case Trade():
            return _trade(term, rows, shape, days)
        case Balance() if not shape.codes(term.accounts, D.ACCOUNT):
            return None
        case Balance():
            return _open_items(term, rows, shape) if isinstance(rows, Matching) else _balance(term, shape, needed)
        case Invoices():
            return _invoices(shape, days)


def column_of(facts: Facts, shape: Shape, dimension: str) -> Sql:
    if (own := facts.column(dimension)) is not None:
        return own
    if dimension in CATALOG_FIELDS:
        holder, name = CATALOG_FIELDS[dimension]
        entities = shape.reader.entities
        if (id_ := facts.column(holder)) is not None:
            return select(entities.c[name]).where(entities.c.id == id_).correlate_except(entities).scalar_subquery()
    return null()


def condition(column: Sql, keep: Keep) -> ColumnElement[bool]:
    inside: ColumnElement[bool]
    if keep.parameter:
        # Written into the statement, since a list that another query selected can outgrow the limit on parameters.
        inside = column.in_(bindparam(keep.parameter, type_=Integer, expanding=True, literal_execute=True))
    else:
        inside = column.in_(values) if (values := sorted(keep.values - {None})) else false()
    if keep.exclude:
        return column.is_not(None) & ~inside if None in keep.values else column.is_(None) | ~inside
    return column.is_(None) | inside if None in keep.values else inside


def _pair(term: Pair, rows: Source, shape: Shape, days: Days) -> Facts | None:
    reader = shape.reader
    own_codes, other_codes = shape.codes(term.own, D.ACCOUNT), shape.codes(term.other, D.CORR_ACCOUNT)
    paired = is_paired(term, shape.keeps)
    if rows is Rows.UNSUMMED:
        own_codes = sorted(set(own_codes).difference(summed_accounts(reader.chart)))
    if not own_codes or (paired and not other_codes):
        return None
    sums: dict[Source, FromClause] = {Rows.TURNOVERS: reader.turnovers, Rows.PAYMENT_SUMS: reader.payment_sums}
    table = sums.get(rows, reader.postings)
    own, other = term.side, "kt_" if term.side == "dt_" else "dt_"
    row = table.c

    def subconto(name: str) -> Sql:
        kept = [name in reader.chart.accounts[code].subconto for code in own_codes]
        if all(kept) or not paired or (term.own == ANY and any(kept)):
            return row[own + name]
        return func.coalesce(row[own + name], row[other + name]) if any(kept) else row[other + name]

    def column(name: str) -> Sql | None:
        if name in CLASSES:
            if any(class_of(code, CLASSES[name]) for code in own_codes) or name != D.MONEY_KIND:
                return classified(row[own + "account"], own_codes, CLASSES[name])
            return classified(row[other + "account"], other_codes, CLASSES[name])
        if name == D.PURPOSE:
            named = ((Article.BANK_FEES, "bank_fees"), (Article.INTEREST, "interest"))
            by_article = case(*((subconto("article").in_(shape.articles([kind])), code) for kind, code in named))
            return func.coalesce(classified(row[other + "account"], other_codes, PURPOSES), by_article, "other")
        if name in (D.ACCOUNT, D.CORR_ACCOUNT):
            return row[own + "account"] if name == D.ACCOUNT else func.nullif(row[other + "account"], "")
        if name in schema.SUBCONTO:
            return None if term.anonymous and name in (D.COUNTERPARTY, D.CONTRACT) else subconto(name)
        return row.get(name)

    is_narrowed = rows is Rows.POSTED_DAYS
    in_period = row.day.in_(_days_of_turnovers(term, shape, days)) if is_narrowed else row.day.between(*days)
    where: list[ColumnElement[bool]] = [row[own + "account"].in_(own_codes), in_period]
    if rows is Rows.LOOKED_UP and (keep := indexed_keep(shape)):
        where.append(row.id.in_(postings_naming(keep.dimension, lambda stored: condition(stored, keep), *days)))
    if paired:
        # The shorter list, and NOT IN for a long one keeps the search on the index of the own account.
        skipped = sorted(reader.chart.accounts.keys() - set(other_codes))
        is_short = len(other_codes) <= len(skipped)
        where.append(
            row[other + "account"].in_(other_codes) if is_short else row[other + "account"].not_in([*skipped, ""])
        )
    if term.only or term.unless:
        articles = frozenset(shape.articles(term.only or term.unless))
        where.append(condition(subconto("article"), Keep(D.ARTICLE, articles, exclude=not term.only)))
    if term.penalties is not None:
        kinds = frozenset({TaxPayment.PENALTY.value, TaxPayment.FINE.value})
        where.append(condition(subconto("tax_payment"), Keep("tax_payment", kinds, exclude=not term.penalties)))
    if term.unmarked:
        where.append(subconto("tax_payment").is_(None))
    if term.taken_back:
        where.append(row[own + "quantity"] < 0)
    return Facts(table, where, row.amount, row.get(own + "quantity", literal(0)), column)


def _days_of_turnovers(term: Pair, shape: Shape, days: Days) -> Select[Any]:
    """The days on which the term can have postings, as far as the daily turnovers tell."""
    daily = _pair(replace(term, taken_back=False), Rows.TURNOVERS, shape, days)
    assert daily is not None
    told = (keep for keep in shape.keeps if keep.dimension in schema.TURNOVER_SUBCONTO)
    kept = (condition(column_of(daily, shape, keep.dimension), keep) for keep in told)
    return select(daily.source.c.day).where(*daily.where, *kept)


def _side_sums(term: Pair, shape: Shape, days: Days) -> Facts:
    sums = shape.reader.side_sums
    amount = sums.c["debit_amount" if term.side == "dt_" else "credit_amount"]
    where: list[ColumnElement[bool]] = [sums.c.account.in_(shape.codes(term.own, D.ACCOUNT)), sums.c.day.between(*days)]
    return Facts(sums, where, amount, literal(0), sums.c.get)


def _trade(term: Trade, rows: Source, shape: Shape, days: Days) -> Facts:
    lines = shape.reader.trade_sums if isinstance(rows, Cut) else shape.reader.trade_lines
    line, is_cost = lines.c, term.value == "cost"
    in_period: ColumnElement[bool] = line.day.between(*days)
    listed = next((keep for keep in shape.keeps if keep.dimension == D.DOCUMENT and keep.lists_few), None)
    if listed and term.is_sale and rows is Cut.DOCUMENT_AND_DAY:  # the sums have no index by document
        in_period = line.day.in_(posted_days(lambda document: condition(document, listed), *days))
    where = [line.is_sale == term.is_sale, in_period]
    if isinstance(rows, Cut):
        where.append(line.cut == rows.value)
    has_amount = term.value in ("amount", "gross")
    traits = {"has_cost": is_cost, "has_amount": has_amount, "is_priced": term.priced, "is_return": term.returns}
    where += [trait(lines, name) for name, is_wanted in traits.items() if is_wanted]
    net = line.gross - line.vat
    amount = {"amount": net, "gross": line.gross, "cost": line.cost, "profit": net - line.cost}[term.value]

    def column(name: str) -> Sql | None:
        if name != D.ITEM_KIND:
            return line.get(name)
        if term.is_sale:
            return case((line.is_service, "services"), else_="goods")
        # Materials and equipment are bought too, and are neither.
        return case((line.is_service, "services"), (line.account.in_(shape.reader.chart.codes("41")), "goods"))

    return Facts(lines, where, amount, line.quantity, column)


def _balance(term: Balance, shape: Shape, needed: Collection[str]) -> Facts:
    codes = shape.codes(term.accounts, D.ACCOUNT)
    holders = {CATALOG_FIELDS[name][0] if name in CATALOG_FIELDS else name for name in (*needed, *term.key)}
    held = shape.reader.balances(codes, _AS_OF, [name for name in schema.SUBCONTO if name in holders], _narrow(shape))

    def column(name: str) -> Sql | None:
        if name == "side":
            return case((held.c.amount > 0, 1), (held.c.amount < 0, -1))
        return classified(held.c.account, codes, CLASSES[name]) if name in CLASSES else held.c.get(name)

    where = [held.c.amount * term.sign > 0] if term.expanded else []
    return Facts(held, where, held.c.amount, held.c.quantity, column)


def _narrowing(shape: Shape) -> tuple[Keep, ...]:
    """The filters that let the indexes work before anything is summed."""
    return tuple(keep for keep in shape.keeps if keep.dimension in (D.COUNTERPARTY, D.ITEM) and not keep.exclude)


def _narrow(shape: Shape) -> Narrow:
    return lambda column: [condition(column(keep.dimension), keep) for keep in _narrowing(shape)]


def matching_of(term: Balance, shape: Shape) -> Select[Any]:
    return matching_needed(shape.reader, shape.codes(term.accounts, D.ACCOUNT), _AS_OF, term.sign, _narrow(shape))


def _open_items(term: Balance, matching: Matching, shape: Shape) -> Facts:
    reader, codes, term_days = shape.reader, shape.codes(term.accounts, D.ACCOUNT), shape.default_days(term.sign)
    # This part takes longest to build, and one answer reads it in several ways.
    items = reader.remembered(
        (split_balances, *codes, term.sign, term_days, _narrowing(shape), matching),
        lambda: split_balances(reader, codes, _AS_OF, term.sign, term_days, _narrow(shape), matching),
    )
    item = items.c
    days = {Quantity.AGE: _REPORT_DAY - item.opened, Quantity.OVERDUE: _REPORT_DAY - item.due}
    is_overdue = item.due < _REPORT_DAY
    where = [COMPARE[limit.op](days[limit.of] * 1000, int(limit.value * 1000)) for limit in shape.day_limits]
    if term.overdue:
        where.append(is_overdue)

    def column(name: str) -> Sql | None:
        if name != D.AGE:
            return case((is_overdue, func.coalesce(item.counterparty, 0))) if name == "late_party" else item.get(name)
        *bounded, oldest = AGE_BUCKETS
        buckets = ((days[Quantity.AGE] <= int(code.partition("-")[2]), code) for code in bounded)
        return case(*buckets, (item.opened.is_not(None), oldest))

    return Facts(items, where, item.amount * term.sign, literal(0), column)


def _invoices(shape: Shape, days: Days) -> Facts:
    invoices, links = shape.reader.documents, shape.reader.document_links
    payments = invoices.alias()
    invoice, payment = invoices.c, payments.c
    paid = (
        select(func.coalesce(func.sum(func.coalesce(links.c.amount, payment.amount)), 0))
        .select_from(links.join(payments, payment.id == links.c.document))
        .where(links.c.target == invoice.id, links.c.role == LinkRole.INVOICE, payment.posted, ~payment.deleted)
        .where(payment.kind.in_((DocumentKind.BANK_IN, DocumentKind.CASH_IN)), payment.day <= _TODAY)
        .scalar_subquery()
    )
    unpaid = invoice.amount - paid
    where = [invoice.kind == DocumentKind.INVOICE, ~invoice.deleted, invoice.day.between(*days)]

    def column(name: str) -> Sql | None:
        return invoice.id if name == D.DOCUMENT else invoice.get(name)

    return Facts(invoices, [*where, unpaid > 0], unpaid, literal(0), column)
