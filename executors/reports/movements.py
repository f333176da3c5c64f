"""Opening balances, turnovers and closing balances of a selection, summed in SQL by any dimensions.

The closing balance is read on its own and never computed from the other two, so that a report can verify itself.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Select, Subquery, case, func, literal_column, or_, select, union_all

from executors.contracts.reports import Label, LedgerRow, Movement, Sides
from executors.reports.selection import PLAIN, Selection
from executors.reports.turnovers import turnover_parts
from executors.store.coverage import ONE_DAY
from executors.store.records import AccountType
from executors.store.schema import SIDE_SUMS
from executors.values import roubles, units
from normalizer.contracts import NAMED, Dimension

D = Dimension
EXPANDED_BY = ("counterparty", "contract", "person")
"""With the organisation and the sub-account, the key within which an expanded balance is netted."""

_SUMS = (
    *(f"{end}_{part}" for end in ("opening", "closing") for part in ("net", "debit", "positive", "quantity")),
    *SIDE_SUMS,
)
Sums = Mapping[str, int]


class Page(NamedTuple):
    rows: list[LedgerRow]
    total_rows: int
    rest: Movement
    whole: Sums | None = None  # the sums of all rows, if they are also the report's totals


def report_totals(selection: Selection, whole: Sums | None = None) -> dict[str, Any]:
    """The fields that every `AccountReport` has."""
    reader, known = selection.reader, selection.has_balances()
    sums = whole or _integers(reader.rows(_summed(selection, ()))[0]._mapping)
    item = reader.entities_by_id([selection.only_item]).get(selection.only_item or 0)
    quantity = _quantity(sums, known)
    return {
        "accounts": {code: account_name(selection, code) for code in selection.scope.accounts},
        "total": _money(sums, known),
        "expanded": _money(sums, known, debit="positive"),
        "quantity": quantity if item and not quantity.is_blank else None,
        "unit": item.unit if item else None,
    }


def net_turnover(selection: Selection) -> int:
    """Debit less credit, in kopecks."""
    parts = union_all(*_turnovers(selection, ())).subquery()
    return int(selection.reader.scalar(select(func.sum(parts.c.debit_amount - parts.c.credit_amount))) or 0)


def ledger_rows(selection: Selection, dimensions: Sequence[Dimension], size: int | None, offset: int = 0) -> Page:
    """In the order of codes and names, as 1C lists them. Rows that lack a dimension come last."""
    reader, known = selection.reader, selection.has_balances(dimensions)
    summed = _summed(selection, dimensions).subquery()
    source: FromClause = summed
    order: list[ColumnElement[Any]] = []
    for dimension in dimensions:
        key = summed.c[dimension.value]
        if dimension in NAMED:
            entity = reader.entities.alias()
            source = source.outerjoin(entity, entity.c.id == key)
            order += [key.is_(None), entity.c.name]
        order.append(key)
    overall = [func.sum(summed.c[name]).over().label("all_" + name) for name in _SUMS]
    page = select(summed, func.count().over().label("total_rows"), *overall).select_from(source)
    found = [row._mapping for row in reader.rows(page.order_by(*order).limit(size).offset(offset))]

    ids = [row[each.value] for row in found for each in dimensions if each in NAMED]
    entities = reader.entities_by_id([*ids, selection.only_item])
    rest = whole = _integers(found[0], "all_") if found else dict.fromkeys(_SUMS, 0)
    rows = []
    for row in found:
        sums = _integers(row)
        rest = {name: rest[name] - sums[name] for name in _SUMS}
        item = entities.get(row.get("item") or selection.only_item or 0)
        quantity = _quantity(sums, known)
        rows.append(
            LedgerRow(
                labels=[_label(selection, each, row[each.value], entities) for each in dimensions],
                money=_money(sums, known),
                quantity=quantity if item and not quantity.is_blank else None,
                unit=item.unit if item else None,
            )
        )
    # By any other dimension, balances are expanded further than in the totals, or not read at all.
    is_total = bool(found) and {D.ORGANIZATION, D.ACCOUNT, *EXPANDED_BY}.issuperset(dimensions)
    is_total &= known == selection.has_balances()
    return Page(rows, found[0]["total_rows"] if found else 0, _money(rest, known), whole if is_total else None)


def account_name(selection: Selection, code: str) -> str:
    account = selection.reader.chart.accounts.get(code)
    return account.name if account else ""


def _label(selection: Selection, dimension: Dimension, value: Any, entities: Mapping[int, Any]) -> Label:
    if dimension in NAMED:
        return Label(dimension=dimension, id=value, name=entities[value].name if value in entities else "")
    return Label(dimension=dimension, code=value or None, name=account_name(selection, value))


def _summed(selection: Selection, dimensions: Sequence[Dimension]) -> Select[Any]:
    parts = _turnovers(selection, dimensions)
    if selection.has_balances(dimensions):
        first, last = selection.days
        parts.append(_balances(selection, dimensions, "opening", first - ONE_DAY))
        parts.append(_balances(selection, dimensions, "closing", last))
    both = union_all(*parts).subquery()
    keys = [both.c[each.value] for each in dimensions]
    sums = [func.sum(both.c[name]).label(name) for name in _SUMS]
    summed = select(*keys, *sums)
    return summed.group_by(*keys).having(or_(*(each != 0 for each in sums))) if keys else summed


def _counts_units(selection: Selection, dimensions: Sequence[Dimension]) -> bool:
    return D.ITEM in dimensions or selection.only_item is not None


def _turnovers(selection: Selection, dimensions: Sequence[Dimension]) -> list[Select[Any]]:
    parts, counts_units = [], _counts_units(selection, dimensions)
    for column, conditions, summed in turnover_parts(selection, dimensions):
        keys = [column(each.value).label(each.value) for each in dimensions]
        wanted = (name for name in summed if counts_units or name.endswith("amount"))
        sums = {name: func.coalesce(func.sum(summed[name]), 0) for name in wanted}
        parts.append(select(*keys, *_padded(sums)).where(*conditions).group_by(*keys))
    return parts


def _balances(selection: Selection, dimensions: Sequence[Dimension], end: str, day: date) -> Select[Any]:
    subconto = list(dict.fromkeys((*EXPANDED_BY, *(each.value for each in dimensions if each not in PLAIN))))
    held = selection.reader.balances(selection.codes, day, subconto, selection.narrow)
    positive = case((held.c.amount > 0, held.c.amount), else_=0)
    debit = case(
        (_of_type(selection, held, AccountType.ACTIVE), held.c.amount),
        (_of_type(selection, held, AccountType.BOTH), positive),
        else_=0,
    )
    sums: dict[str, ColumnElement[Any]] = {
        f"{end}_net": held.c.amount,
        f"{end}_debit": debit,
        f"{end}_positive": positive,
    }
    if _counts_units(selection, dimensions):
        sums[f"{end}_quantity"] = held.c.quantity
    return select(*(held.c[each.value] for each in dimensions), *_padded(sums))


def _of_type(selection: Selection, held: Subquery, type_: AccountType) -> ColumnElement[bool]:
    accounts = selection.reader.chart.accounts
    return held.c.account.in_([code for code in selection.codes if accounts[code].type is type_])


def _padded(sums: Mapping[str, ColumnElement[Any]]) -> list[ColumnElement[Any]]:
    return [sums.get(name, literal_column("0")).label(name) for name in _SUMS]


def _integers(row: Mapping[Any, Any], prefix: str = "") -> Sums:
    return {name: int(row[prefix + name] or 0) for name in _SUMS}


def _money(sums: Sums, known: bool, debit: str = "debit") -> Movement:
    def balance(end: str) -> Sides | None:
        on_debit = sums[f"{end}_{debit}"]
        return Sides(debit=roubles(on_debit), credit=roubles(on_debit - sums[f"{end}_net"])) if known else None

    turnover = Sides(debit=roubles(sums["debit_amount"]), credit=roubles(sums["credit_amount"]))
    return Movement(opening=balance("opening"), turnover=turnover, closing=balance("closing"))


def _quantity(sums: Sums, known: bool) -> Movement:
    return Movement(
        opening=Sides(debit=units(sums["opening_quantity"])) if known else None,
        turnover=Sides(debit=units(sums["debit_quantity"]), credit=units(sums["credit_quantity"])),
        closing=Sides(debit=units(sums["closing_quantity"])) if known else None,
    )
