"""Which organisations have used each entry of the catalogs, which 1C shares between them."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    type_coerce,
    union_all,
)

from executors.store import schema
from executors.store.accounts import Chart
from executors.store.replacing import dated_from


def derive_uses(connection: Connection, chart: Chart, since: date) -> None:
    """An entry belongs to an organisation from the month in which its records first name it."""
    use, posting, document, entity = schema.entity_use, schema.posting.c, schema.document.c, schema.entity.c
    if len(set(connection.scalars(select(schema.coverage.c.organization)))) < 2:
        connection.execute(delete(use))
        return
    if connection.execute(select(use).limit(1)).first() is None:
        since = date.min  # the second organisation may have come just now
    line = schema.document_line.c  # read by `item + 0`, since the index by item would jump about among the documents
    sides = ([posting[side + name] for name in schema.ENTITY_SUBCONTO] for side in ("dt_", "kt_"))
    headers = [document[name] for name in ("counterparty", "contract", "warehouse", "person")]
    posted, issued = dated_from(schema.posting, since), dated_from(schema.document, since)
    _add(
        connection,
        *(part for columns in sides for part in _named(posting, columns, posted)),
        *_named(document, headers, issued),
        *_named(document, [line.item + 0], issued & (line.document == document.id)),
    )
    # These follow from the catalogs, so they are dated where every load renews them.
    last = literal(date.max, schema.Day)
    _add(connection, select(entity.owner, entity.organization, last).where(entity.organization.is_not(None)))
    _add(connection, select(entity.item_group, use.c.organization, last).where(entity.id == use.c.entity))


def _named(
    record: Any, columns: Sequence[ColumnElement[int]], condition: ColumnElement[bool]
) -> list[Select[*tuple[Any, ...]]]:
    """One pass over the records finds each month's few distinct combinations, and only those are read by column."""
    month = type_coerce(record.day, Integer) // 100 * 100 + 1
    combinations = select(month.label("day"), record.organization, *columns).distinct()
    day, organization, *ids = combinations.where(condition, func.coalesce(*columns, 0) != 0).cte().c
    return [select(id_, organization, day).where(id_.is_not(None)) for id_ in ids]


def _add(connection: Connection, *parts: Select[*tuple[Any, ...]]) -> None:
    use = schema.entity_use
    id_, organization, day = union_all(*parts).subquery().c
    first = select(id_.label("id"), organization.label("firm"), func.min(day)).group_by(id_, organization).subquery()
    is_known = exists().where(use.c.entity == first.c.id, use.c.organization == first.c.firm)
    connection.execute(insert(use).from_select(use.c.keys(), select(first).where(first.c.id.is_not(None), ~is_known)))
