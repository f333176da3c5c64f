"""Finding the reader's postings through an index, behind the payroll bar too."""

from typing import Any

from sqlalchemy import ColumnElement, select

from executors.store import schema
from executors.store.reader import Reader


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


def among(reader: Reader, column: ColumnElement[Any], values: Any) -> ColumnElement[bool]:
    """`postings_with` for a `Narrow`, which may be given a column of any table."""
    is_of_postings = reader.postings.c.contains_column(column)
    return postings_with(reader, column.name, values) if is_of_postings else column.in_(values)
