"""Finding the reader's postings through an index, behind the payroll bar too."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, Integer, Select, select, type_coerce, union_all

from executors.store import schema
from executors.store.reader import Reader

Day = ColumnElement[Any]


def postings_with(reader: Reader, column: str, values: Any) -> ColumnElement[bool]:
    """The column has one of these values: ids, a select of them, or a list with a column of the enclosing select.

    The bar makes documents and counterparties expressions, which no index serves, so the stored rows are found first.
    The masked value still has to agree, so this tells nothing that the bar hides.
    """
    posting, stored = reader.postings.c, schema.posting.alias()
    if reader.access.payroll:
        return posting[column].in_(values)
    found = select(stored.c.id).where(stored.c[column].in_(values)).correlate_except(stored)
    return posting[column].in_(values) & posting.id.in_(found)


def posted_days(
    of_documents: Callable[[ColumnElement[int]], ColumnElement[bool]], first: Day, last: Day
) -> Select[Any]:
    """The days of a period on which some documents have postings. Unmasked, so it is only for steering a search."""
    stored = schema.posting.alias().c
    # The sum leaves the indexes by day out of the plan.
    return select(stored.day).where(
        of_documents(stored.document), (type_coerce(stored.day, Integer) + 0).between(first, last)
    )


def postings_naming(
    name: str, is_wanted: Callable[[ColumnElement[int]], ColumnElement[bool]], first: Day, last: Day
) -> CompoundSelect[Any]:
    """The ids of a period's postings with a wanted document, or subconto on either side. Unmasked, like the days."""
    stored = schema.posting.alias().c
    if name == "document":
        return union_all(select(stored.id).where(is_wanted(stored.document)))
    sides = (is_wanted(stored[side + name]) for side in ("dt_", "kt_"))
    return union_all(*(select(stored.id).where(each, stored.day.between(first, last)) for each in sides))


def among(reader: Reader, column: ColumnElement[Any], values: Any) -> ColumnElement[bool]:
    """`postings_with` for a `Narrow`, which may be given a column of any table."""
    is_of_postings = reader.postings.c.contains_column(column)
    return postings_with(reader, column.name, values) if is_of_postings else column.in_(values)
