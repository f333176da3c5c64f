"""Every query that Saldo sends to 1C. A value is always a parameter, and a type comes from a fixed list."""

from typing import Any, NamedTuple

from executors.problems import Problem
from executors.problems.mcp import McpProblem
from executors.sources.mcp.replies import ROW_LIMIT
from executors.sources.onec.catalogs import CATALOGS, CURRENCIES, PEOPLE
from executors.sources.onec.document_types import KNOWN_TYPES
from executors.sources.onec.documents import READ_TABLES

_SECTIONS = {"Document": "Документ", "Catalog": "Справочник"}
_TYPES = frozenset({*KNOWN_TYPES, *CATALOGS, CURRENCIES}) - {PEOPLE}  # passport numbers never leave 1C
_SELECT = f"ВЫБРАТЬ ПЕРВЫЕ {ROW_LIMIT}"
SIDES = {"Dr": "Дт", "Cr": "Кт"}


class Query(NamedTuple):
    text: str
    params: dict[str, Any]


def _side(odata: str, own: str) -> str:
    slots = (
        f'ЕСТЬNULL(П.ВидСубконто{own}{slot}.ИмяПредопределенныхДанных, "") КАК ExtDimensionType{odata}{slot}_Key, '
        f"П.Субконто{own}{slot} КАК ExtDimension{odata}{slot}"
        for slot in "123"
    )
    return (
        f'П.Счет{own} КАК Account{odata}, ЕСТЬNULL(П.Счет{own}.Код, "") КАК Code{odata}, '
        f"ЕСТЬNULL(П.Количество{own}, 0) КАК Количество{odata}, {', '.join(slots)}"
    )


# Not bounded by the document's date: a manual operation's postings may have dates of their own.
_POSTINGS = (
    f"{_SELECT} П.Период КАК Period, П.Регистратор КАК Recorder, П.НомерСтроки КАК LineNumber, "
    "П.Организация КАК Организация_Key, П.Сумма КАК Сумма, П.Содержание КАК Содержание, "
    f"{', '.join(_side(*names) for names in SIDES.items())} "
    "ИЗ РегистрБухгалтерии.Хозрасчетный.ДвиженияССубконто(, , Регистратор = &Ссылка И Активность, , ) КАК П "
    "УПОРЯДОЧИТЬ ПО П.НомерСтроки"
)
ORGANIZATIONS = Query(f"{_SELECT} О.Ссылка КАК Ref_Key ИЗ Справочник.Организации КАК О", {})


def header(name: str, key: str) -> Query:
    """All fields, since they differ between releases and naming an absent one fails the query."""
    return Query(f"{_SELECT} * ИЗ {_table(name)} КАК О ГДЕ О.Ссылка = &Ссылка", _about(name, key))


def table_part(name: str, part: str, key: str) -> Query:
    assert part in READ_TABLES
    text = f"{_SELECT} * ИЗ {_table(name)}.{part} КАК Т ГДЕ Т.Ссылка = &Ссылка УПОРЯДОЧИТЬ ПО Т.НомерСтроки"
    return Query(text, _about(name, key))


def postings(name: str, key: str) -> Query:
    return Query(_POSTINGS, _about(name, key))


def _table(name: str) -> str:
    if name not in _TYPES:
        raise Problem(McpProblem.UNKNOWN_TYPE, name=name)
    section, _, own = name.partition("_")
    return f"{_SECTIONS[section]}.{own}"


def _about(name: str, key: str) -> dict[str, Any]:
    type_ = _table(name).replace(".", "Ссылка.")
    return {"Ссылка": {"_objectRef": True, "УникальныйИдентификатор": key, "ТипОбъекта": type_}}
