"""Going on from an answer in a real browser: drilling, a chart, sorting, files and suggestions."""

import re

from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.assistant.books import ASH, company, sell
from tests.ledger import side
from tests.web.browser import open_chat, reply, send


def test_a_debt_is_drilled_to_a_posting(blank, home):
    books, party = company(), {"counterparty": 'ООО "Вяз"', "contract": "№ 7"}
    sale = books.document("sale", "2026-12-01", amount=9000, **party)
    books.post("2026-12-01", side("62.01", settlement=sale, **party), "90.01.1", 9000, document=sale)
    page = open_chat(blank, books, home)
    reply(page, "кто нам должен", "factual")
    for level, row in enumerate(("Вяз", "№ 7", "01.12.2026")):
        page.locator(".reply").nth(level).locator("td .opens", has_text=row).press("Enter")
        expect(page.locator(".reply").nth(level + 1).locator(".figure")).to_have_text("9 000,00 ₽")
    expect(page.locator(".reply").last.locator("tbody").last).to_contain_text(
        re.compile(r"62\.01.*90\.01\.1.*9\s000,00")
    )


def test_a_bar_opens_like_its_row_and_what_is_drawn_is_accessible(blank, home):
    books = company()
    books.post("2026-12-02", "71.01", "50.01", 300)
    page = open_chat(blank, books, home)
    chart = reply(page, "выручка по месяцам с сентября по ноябрь", "factual").locator("svg")
    expect(chart.locator(".plus")).to_have_count(3)
    _, october, november = (float(bar.get_attribute("height")) for bar in chart.locator(".plus").all())
    assert round(november / october, 4) == 2.5005
    chart.get_by_role("button", name="октябрь 2026").press("Enter")
    expect(page.locator(".figure").nth(1)).to_have_text("1 000,00 ₽")
    card = reply(page, "есть ли минус в кассе", "factual").locator(".finding")
    expect(card).to_contain_text(re.compile("Важность высокая.*300,00.*Что сделать"))
    page.get_by_label("Ваш вопрос").fill("выручка")
    expect(page.get_by_role("listbox", name="Подсказки")).to_be_visible()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_all_rows_are_sorted_and_downloaded(blank, home):
    books = company()
    for number in range(1, 61):
        sell(books, "2026-12-01", f"Киоск {number}", number)
    page = open_chat(blank, books, home)
    debtors = reply(page, "кто нам должен", "factual")
    by_debt = debtors.locator("th.money button")
    by_debt.click()
    expect(by_debt).to_have_attribute("data-order", "descending")
    page.keyboard.press("Enter")
    expect(debtors.locator("td").first).to_have_text("Киоск 1")
    with page.expect_download() as by_words:
        send(page, "скинь в эксель")
    assert by_words.value.suggested_filename == "Долг покупателей.xlsx"
    with by_words.value.path().open("rb") as file:
        assert {ASH, "Киоск 1"} <= {row[0] for row in load_workbook(file).active.values}


def test_a_name_is_completed_by_keyboard_and_the_answer_is_copied(page):
    field = page.get_by_role("combobox", name="Ваш вопрос")
    field.fill("сколько нам должен ясе")
    expect(page.get_by_role("option", name="Ясень")).to_be_visible()
    field.press("ArrowDown")
    field.press("Enter")
    expect(field).to_have_value(f"сколько нам должен {ASH} ")
    field.press("Enter")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(".takeaway").get_by_role("button", name="Копировать").click()
    expect(page.locator(".takeaway")).to_contain_text("Скопировано")
    assert "2\u00a0500,50" in page.evaluate("navigator.clipboard.readText()")
