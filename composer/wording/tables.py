"""What tables share: labels, optional columns and the line about a cut list."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal

from composer import formats, periods
from composer.contracts import Column, Repeated, Table
from composer.wording.dimensions import NOUNS, value_text
from executors.contracts.reports import Label, Paged
from normalizer.contracts import Dimension

Cell = Decimal | date | int | str | None
Field = tuple[Column, Sequence[Cell]]
_WITHOUT = {Dimension.DOCUMENT_STATE: "действующие", Dimension.PARTY_FORM: "вид контрагента не указан"}


def label_text(label: Label) -> str:
    dimension = label.dimension
    if label.id:
        return label.name or formats.name("")
    if label.period:
        return periods.bucket(dimension, label.period)
    if label.code:
        return formats.capitalized(value_text(dimension, label.code))
    return formats.capitalized(_WITHOUT.get(dimension, f"без {NOUNS[dimension].of_one}"))


def label_column(dimension: Dimension) -> Column:
    return Column(title=formats.capitalized(NOUNS[dimension].one))


def filled(*fields: Field) -> list[Field]:
    """Those of the columns in which some row has a value."""
    return [(column, cells) for column, cells in fields if any(cells)]


def table(fields: Collection[Field], total_rows: int) -> Table:
    rows = [[formats.cell(cell) for cell in row] for row in zip(*(cells for _, cells in fields), strict=True)]
    return Table(columns=[column for column, _ in fields], rows=rows, total_rows=total_rows)


def cut(summary: Paged, shown: int) -> list[str]:
    if shown == summary.total_rows:
        return []
    first, last = formats.number(summary.offset + 1), formats.number(summary.offset + shown)
    rows = f"Показана строка {first}" if shown == 1 else f"Показаны строки {first}–{last}"
    return [Repeated(f"{rows} из {formats.number(summary.total_rows)}; итоги посчитаны по всем строкам.")]


def by_organization(
    columns: list[Column], rows: list[tuple[int, list[str | None]]], total: int, organizations: Mapping[int, str]
) -> Table:
    """Each row comes with its organisation, which gets a column only where there are several."""
    if len(organizations) == 1:
        return Table(columns=columns, rows=[cells for _, cells in rows], total_rows=total)
    return Table(
        columns=[*columns, Column(title="Организация")],
        rows=[[*cells, organizations[id_]] for id_, cells in rows],
        total_rows=total,
    )
