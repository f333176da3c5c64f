"""Writing SQL for PostgreSQL so that it means what it does on SQLite, and no query has to know the difference.

Sums are integers, products have 64 bits, NULL sorts first, groups come in order, and text compares by code point
whatever the database's locale. One thing is left to a query: a NULL that has to be a number needs a `cast`.
"""

# SQLAlchemy's compilers are not annotated.
# mypy: allow-untyped-calls

from collections.abc import Iterable
from copy import copy
from typing import Any

from sqlalchemy import Boolean, Column, ColumnElement, Integer, Join, Select, String, Table
from sqlalchemy.dialects.postgresql.base import PGDDLCompiler
from sqlalchemy.dialects.postgresql.psycopg import PGCompiler_psycopg
from sqlalchemy.sql.elements import ClauseList


class _SortKey(ColumnElement[Any]):
    __visit_name__ = "sort_key"

    def __init__(self, element: ColumnElement[Any]) -> None:
        self.element = element


class Statements(PGCompiler_psycopg):
    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> str:
        """A number is as wide as its value, not as the column beside it. The sum gives a None its type too."""
        if dbapi_type._type_affinity is Integer:
            return f"({sqltext} + 0)"
        return str(super().render_bind_cast(type_, dbapi_type, sqltext))

    def visit_mul_binary(self, binary: Any, operator: Any, **options: Any) -> str:
        """Two 32-bit columns would give a 32-bit product."""
        widened = "1::BIGINT * " if binary.type._type_affinity is Integer else ""
        return f"({widened}{self.process(binary.left, **options)} * {self.process(binary.right, **options)})"

    def visit_sum_func(self, function: Any, is_modified: bool = False, **options: Any) -> str:
        """PostgreSQL's own is a NUMERIC, which comes back as a Decimal and divides with a fraction."""
        summed = f"sum{self.function_argspec(function, **options)}"
        return summed if is_modified else f"{summed}::BIGINT"

    def visit_max_func(self, function: Any, **options: Any) -> str:
        return ("bool_or" if isinstance(function.type, Boolean) else "max") + self.function_argspec(function, **options)

    def visit_min_func(self, function: Any, **options: Any) -> str:
        name = "bool_and" if isinstance(function.type, Boolean) else "min"
        return name + self.function_argspec(function, **options)

    def visit_funcfilter(self, funcfilter: Any, is_modified: bool = False, **options: Any) -> str:
        text = super().visit_funcfilter(funcfilter, is_modified=True, **options)
        return f"({text})::BIGINT" if _is_sum(funcfilter) and not is_modified else str(text)

    def visit_over(self, over: Any, **options: Any) -> str:
        if over.order_by is not None:
            over = copy(over)
            over.order_by = ClauseList(*map(_SortKey, over.order_by))
        text = super().visit_over(over, **options | {"is_modified": True})
        return f"({text})::BIGINT" if _is_sum(over.element) else str(text)

    def visit_case(self, clause: Any, **options: Any) -> str:
        text = super().visit_case(clause, **options)
        return f'({text} COLLATE "C")' if isinstance(clause.type, String) else str(text)

    def translate_select_structure(self, statement: Select[Any], **_options: Any) -> Select[Any]:
        """SQLite groups by sorting, and PostgreSQL by hashing: rows that tie would come in any order."""
        is_outermost = not self.stack
        if is_outermost and statement._group_by_clauses and not statement._distinct:
            return statement.order_by(*statement._group_by_clauses)
        return statement

    def group_by_clause(self, select: Any, **options: Any) -> str:
        return _listed(" GROUP BY ", (_typed(self.process(key, **options)) for key in select._group_by_clauses))

    def order_by_clause(self, select: Any, **options: Any) -> str:
        keys = (key if _is_never_null(key, select) else _SortKey(key) for key in select._order_by_clauses)
        return _listed(" ORDER BY ", (self.process(key, **options) for key in keys))

    def visit_sort_key(self, key: _SortKey, **options: Any) -> str:
        text = _typed(self.process(key.element, **options))
        if text.endswith((" NULLS FIRST", " NULLS LAST")):
            return text
        return text + (" NULLS LAST" if text.endswith(" DESC") else " NULLS FIRST")


class Definitions(PGDDLCompiler):
    def get_column_specification(self, column: Column[Any], **options: Any) -> str:
        text = str(super().get_column_specification(column, **options))
        return f'{text} COLLATE "C"' if isinstance(column.type, String) else text


def _is_sum(function: Any) -> bool:
    return getattr(getattr(function, "func", function), "name", None) == "sum"


def _is_never_null(key: Any, statement: Any) -> bool:
    """Such a key keeps PostgreSQL's own order, which its indexes have."""
    column = key.element if getattr(key, "modifier", None) else key
    if not (isinstance(column, Column) and isinstance(column.table, Table) and isinstance(statement, Select)):
        return False
    return not column.nullable and not any(isinstance(each, Join) for each in statement.get_final_froms())


def _typed(key: str) -> str:
    """A bare constant is not allowed as a key."""
    return f"{key}::TEXT" if key == "NULL" else key


def _listed(heading: str, keys: Iterable[str]) -> str:
    listed = ", ".join(keys)
    return heading + listed if listed else ""
