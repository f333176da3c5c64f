import json

import pytest
from playwright.sync_api import expect

from assistant.gate import Asker
from assistant.problems import Refusal
from assistant.service import Assistant
from assistant.settings import load_settings
from assistant.uploads import Choice
from executors.store.reader import Access
from tests.sources.files.journals import HEADER, january
from tests.sources.files.reports import as_csv, card, postings_report
from tests.web.browser import reply
from web.app import create_app

DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "январь.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_newcomer_drops_a_journal_and_gets_an_answer(blank, tmp_path):
    page, dialog = blank, blank.get_by_role("dialog")
    page.evaluate(DROP, as_csv(tmp_path / "a", [HEADER, *january()]).read_text("utf-8"))
    expect(dialog).to_contain_text("ничего не будет заменено")
    page.get_by_label("Название организации").fill("Грядка ООО")
    dialog.get_by_role("button", name="Загрузить").click()
    with page.expect_navigation():
        dialog.get_by_role("button", name="Перейти к вопросам").click()
    expect(reply(page, "выручка за 13 января 2026", "factual")).to_contain_text("2 500,50")

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Прикрепить файл").click()
    chooser.value.set_files(as_csv(tmp_path / "b.csv", [HEADER, *january()[:-2], january()[-1]]))
    dialog.get_by_role("button", name="Грядка ООО").click()
    expect(dialog).to_contain_text("будут заменены прежние данные за эти дни: 7 проводок")
    dialog.get_by_role("button", name="Отмена").click()
    expect(reply(page, "выручка без НДС за 13 января 2026", "factual")).to_contain_text("2 500,50")

    balance = ["62.01", "", "", "3050,61", 1000, "2050,61", ""]
    groups = ["Счет", "Сальдо на начало периода", "", "Обороты за период", "", "Сальдо на конец периода", ""]
    title = ["Оборотно-сальдовая ведомость по счету 62.01 за 01.01.2026 - 20.01.2026"]
    table = [title, groups, ["", *["Дебет", "Кредит"] * 3], balance, ["Итого", *balance[1:]]]
    page.locator("#file").set_input_files(as_csv(tmp_path / "осв.csv", table))
    expect(page.locator(".turn").last.locator(".question")).to_have_text("осв.csv")
    expect(page.locator(".turn").last.locator(".reply")).to_have_attribute("data-type", "factual")


@pytest.fixture
def empty():
    with Assistant(load_settings()) as assistant:
        yield assistant


def test_nothing_is_imported_without_a_fresh_confirmation(empty, tmp_path):
    def post(rows, **arguments):
        body = as_csv(tmp_path / "a", rows).read_bytes()
        arguments["name"] = "../отчёт.csv"
        with client.post("/api/files", query_string=arguments, data=body, mimetype="application/octet-stream") as got:
            return [json.loads(line.removeprefix("data: ")) for line in got.text.splitlines() if "{" in line]

    client = create_app(empty).test_client()
    assert client.post("/api/files", data={"a": "b"}).status_code == 415
    assert "обрывается на строке" in post(card()[:-1])[0]["lines"][0]
    (offer,) = post(postings_report())
    assert (offer["state"], empty.holdings()) == ("confirm", None)
    *steps, outcome = post(postings_report(), revision=offer["revision"])
    assert {step["label"] for step in steps} == {"Читаю файл", "Сохраняю проводки"}
    assert (outcome["state"], empty.holdings().organizations) == ("imported", ["Грядка ООО"])
    assert post(card(), revision=offer["revision"])[-1]["state"] == "refused"


def test_only_a_user_with_the_right_imports_and_only_into_their_own_organizations(empty, tmp_path):
    path = as_csv(tmp_path / "a", postings_report())
    for attempt in empty.uploads.offer, lambda *given: empty.uploads.load(*given, 0):
        with pytest.raises(Refusal, match="no_imports"):
            attempt(path, Asker(imports=False), Choice())
    *_, outcome = empty.uploads.load(path, Asker(Access(frozenset({99}))), Choice(), 0)
    assert "вам не открыта" in outcome.lines[0]
    assert empty.holdings() is None
