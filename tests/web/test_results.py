"""Rows that open, whole tables, files and suggestions, through the API."""

import csv
import io
from datetime import datetime
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from assistant.contracts import Request
from assistant.service import Assistant
from assistant.settings import Settings
from composer.wording.examples import FURTHER_EXAMPLES
from tests.assistant.books import ASH, MAPLE, company, install, sell
from web.app import create_app

FORMULA, MARKUP = "=1+1", "<b>Жирный</b>"
DEBTORS = 64


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    """Sixty small debtors, so that the smallest debt is not on the first page."""
    books, home = company(), tmp_path_factory.mktemp("results")
    sell(books, "2026-09-01", FORMULA, "0.05")
    sell(books, "2026-09-02", MARKUP, 700)
    for number in range(1, 61):
        sell(books, "2026-12-01", f"Киоск {number}", number)
    books.post("2026-12-02", "71.01", "50.01", 300)
    install(books, home)
    with Assistant(Settings(home=home, today="2026-12-25")) as opened:
        yield opened


@pytest.fixture(scope="module")
def post(assistant):
    client = create_app(assistant).test_client()
    return lambda route, **body: client.post(f"/api/assistant/{route}", json=body)


def block_of(post, **asked):
    return post("message", **asked).json["blocks"][0]


def test_a_debt_opens_down_to_its_postings(post):
    block = block_of(post, message="кто нам должен")
    drill = block["table"]["opens"][0]
    assert "Ясень" in drill["label"]
    assert block_of(post, query=drill["query"])["figure"]["value"] == "2500.50"
    document = block_of(post, message="долг Ясеня по документам")["table"]["opens"][0]
    postings = post("message", query=document["query"]).json["blocks"][-1]["table"]
    assert {"62.01", "90.01.1", "2500.50"} <= set(postings["rows"][0])


@pytest.mark.parametrize(
    "question",
    [
        "выручка по месяцам",
        "топ-3 покупателей",
        "дебиторка по срокам",
        "деньги по месяцам",
        "покупатели с долгом больше 500",
    ],
)
def test_what_a_row_opens_has_the_rows_figure(post, question):
    table = block_of(post, message=question)["table"]
    rows = [(row, drill) for row, drill in zip(table["rows"], table["opens"], strict=True) if Decimal(row[1])][-3:]
    assert len(rows) == 3
    for row, drill in rows:
        assert block_of(post, query=drill["query"])["figure"]["value"] == row[1]


def test_an_account_opens_its_card_and_a_finding_its_evidence(post):
    table = block_of(post, message="ОСВ за ноябрь")["table"]
    drill = next(drill for row, drill in zip(table["rows"], table["opens"], strict=True) if row[0].startswith("62"))
    card = block_of(post, query=drill["query"])
    assert card["title"].startswith("Карточка счёта 62")
    assert "2500.50" in card["table"]["rows"][0]
    findings = block_of(post, message="есть ли минус в кассе")["table"]
    assert findings["marks"] == ["high"]
    assert post("message", query=findings["opens"][0]["query"]).json["reply_type"] == "factual"


def test_charts_and_the_prose_that_leaves_the_rows_to_them(post):
    answer = post("message", message="выручка по месяцам с сентября по ноябрь").json
    bars = answer["blocks"][0]["chart"]["bars"]
    assert [(bar["tick"], bar["value"]) for bar in bars] == [
        ("сен 26", "700.05"),
        ("окт 26", "1000.00"),
        ("ноя 26", "2500.50"),
    ]
    assert "октябрь 2026" in answer["assistant_reply"]
    assert "октябрь 2026" not in "".join(answer["prose"].values())
    first, *steps, last = block_of(post, message="почему изменилась выручка в декабре")["chart"]["bars"]
    assert Decimal(first["value"]) + sum(Decimal(step["value"]) for step in steps) == Decimal(last["value"]) == 1830


@pytest.mark.parametrize("question", ["выручка за ноябрь", "ОСВ за ноябрь", "последняя реализация", "проверь кассу"])
def test_next_questions_follow_and_have_answers(post, question):
    choices = post("message", message=question).json["choices"]
    assert len(choices) >= 2
    assert {post("message", query=each["query"]).json["reply_type"] for each in choices} <= {
        "factual",
        "empty",
        "partial",
    }


def test_sorting_and_paging_cover_all_rows(post):
    block = block_of(post, message="кто нам должен")
    name, debt = (column["title"] for column in block["table"]["columns"])

    def table(**wanted):
        return post("rows", query=block["query"], **wanted).json["block"]["table"]

    rest = table(offset=50)["rows"]
    assert sum(Decimal(row[1]) for row in block["table"]["rows"] + rest) == Decimal(block["figure"]["value"])
    smallest = table(sort={"column": debt})
    assert smallest["rows"][0] == [FORMULA, "0.05"]
    assert FORMULA in smallest["opens"][0]["label"]
    by_name = [row[0] for row in table(sort={"column": name, "descending": True})["rows"]]
    assert by_name[:4] == [ASH, MAPLE, "Киоск 60", "Киоск 59"]
    assert post("rows", query=block["query"], sort={"column": "Погода"}).json["error"]["code"] == "no_table"


def test_xlsx_is_whole_and_typed_and_names_stay_text(post):
    block = block_of(post, message="дебиторка по документам")
    sheet = load_workbook(io.BytesIO(post("download", queries=[block["query"]]).data)).active
    assert (sheet["A1"].value, sheet["A2"].value) == (block["title"], block["scope"])
    _, *rows = sheet[sheet.auto_filter.ref]
    assert len(rows) == DEBTORS
    assert {datetime(2026, 11, 12), ASH, 2500.5} <= {cell.value for row in rows for cell in row}
    assert [cell.data_type for row in rows for cell in row if cell.value in (FORMULA, MARKUP)] == ["s", "s"]


def test_csv_is_what_russian_excel_reads(post):
    def lines(question):
        content = post("download", queries=[block_of(post, message=question)["query"]], format="csv").data
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))

    debts = lines("кто нам должен")
    assert (debts[1], debts[DEBTORS]) == ([ASH, "2500,50"], [f"'{FORMULA}", "0,05"])
    assert '="62.01"' in [line[0] for line in lines("ОСВ за ноябрь") if line]
    assert lines("выручка за ноябрь")[1][1:] == ["2500,50", "₽"]
    assert lines("топ-3 покупателей")[4] == []


def test_too_many_rows_name_the_setting(assistant, post, monkeypatch):
    query = block_of(post, message="кто нам должен")["query"]
    monkeypatch.setattr(assistant.settings, "max_rows", 60)
    refused = post("download", queries=[query])
    assert refused.status_code == 422
    assert "SALDO_MAX_ROWS" in refused.json["error"]["message"]


def test_a_file_is_asked_for_in_words(post):
    assert (
        post("message", session_id="file", message="скинь в эксель").json["assistant_reply"].startswith("Что выгрузить")
    )
    inside = post("message", session_id="file", message="выгрузи в csv выручку за ноябрь").json
    alone = post("message", session_id="file", message="Скинь это в эксель, пожалуйста").json
    assert (inside["download"], alone["download"]) == ("csv", "xlsx")
    assert inside["blocks"][0]["figure"] == alone["blocks"][0]["figure"] == {"value": "2500.50", "unit": "RUB"}
    assert post("message", session_id="file", message="а за октябрь").json["download"] is None


def test_suggestions_complete_names_and_questions(assistant, post):
    def suggested(text):
        return [each["text"] for each in post("suggestions", text=text).json["suggestions"]]

    [completed] = suggested("сколько нам должен ясе")
    assert completed == f"сколько нам должен {ASH} "
    assert block_of(post, message=completed)["figure"]["value"] == "2500.50"
    assert suggested("долг киоск 60") == ["долг Киоск 60 "]
    assert "Кому мы должны?" in suggested("кому м")
    assert suggested("  ") == suggested("???") == []
    for question in FURTHER_EXAMPLES:
        assert assistant.answer(Request(message=question, mode="decomposition")).reply_type == "factual", question
