import json
from decimal import Decimal

import pytest

from executors.problems import Problem
from executors.sources.mcp import queries
from executors.sources.mcp.replies import ROW_LIMIT, as_odata, decode_reply

KEY = "0a1b2c3d-0000-4000-8000-00000000000f"


def reply(data):
    return json.dumps({"success": True, "data": data}, ensure_ascii=False)


def test_both_formats_give_the_same_rows():
    table = (
        '[2]{"Дата",Номер,"Кто, именно",Сумма,Счёт}:\n'
        f'  "2026-03-31T23:59:59Z",0000-000007,{{_objectRef: true, "УникальныйИдентификатор": {KEY}, '
        '"ТипОбъекта": СправочникСсылка.Контрагенты, "Представление": "ИП \\"А}, б: в\\""},98765432109.87,"51"\n'
        '  Z,007,null,-3,"а,\\nб\u2028в"'
    )
    party = {"_objectRef": True, "УникальныйИдентификатор": KEY, "ТипОбъекта": "СправочникСсылка.Контрагенты"}
    cells = [
        ["2026-03-31T23:59:59Z", "0000-000007", party | {"Представление": 'ИП "А}, б: в"'}, 98765432109.87, "51"],
        ["Z", "007", None, -3, "а,\nб\u2028в"],
    ]
    rows = decode_reply(reply(table))
    columns = ("Дата", "Номер", "Кто, именно", "Сумма", "Счёт")
    assert rows == decode_reply(reply([dict(zip(columns, row, strict=True)) for row in cells]))
    assert as_odata(rows[0], {"Дата": "Date", "Кто, именно": "Контрагент"}) == {
        "Date": "2026-03-31T23:59:59",
        "Номер": "0000-000007",
        "Контрагент": KEY,
        "Контрагент_Type": "StandardODATA.Catalog_Контрагенты",
        "Сумма": Decimal("98765432109.87"),
        "Счёт": "51",
    }
    assert as_odata(rows[1], {})["Дата"] == ""
    assert decode_reply(reply("[0]:")) == decode_reply(reply([])) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('{"success": false, "data": null, "error": "Нет прав"}', "mcp_refused"),
        ('{"success": false, "error": "Timeout waiting for 1C response"}', "mcp_timeout"),
        (reply("[2]{А}:\n  1"), "mcp_malformed"),
        (reply("[1]{А,Б}:\n  1"), "mcp_malformed"),
        (reply('[1]{А}:\n  "обрыв'), "mcp_malformed"),
        (reply(None), "mcp_malformed"),
        ("<html>", "mcp_malformed"),
        (reply([{"А": "[ORG-00042]"}]), "mcp_masked"),
        pytest.param(reply([{"А": 1}] * ROW_LIMIT), "mcp_cut", id="cut"),
    ],
)
def test_no_failure_passes_for_rows(text, code):
    with pytest.raises(Problem) as raised:
        decode_reply(text)
    assert raised.value.code == code


def test_a_key_is_a_parameter_and_a_type_is_from_the_list():
    text, params = queries.header("Document_РеализацияТоваровУслуг", KEY)
    assert KEY not in text and params["Ссылка"]["ТипОбъекта"] == "ДокументСсылка.РеализацияТоваровУслуг"
    for name in ("Document_Чужой КАК О ГДЕ ИСТИНА", "Catalog_ФизическиеЛица"):
        with pytest.raises(Problem, match="mcp_unknown_type"):
            queries.header(name, KEY)
