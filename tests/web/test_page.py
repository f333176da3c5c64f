"""Asking on the chat page."""

import json
import re

from playwright.sync_api import expect

from assistant import turn
from tests.assistant.books import broken, company, sell
from tests.web.browser import open_chat, reply, send


def test_with_no_books_it_says_how_to_get_them_in(blank, home):
    for cure in ("saldo sync", "saldo import", "saldo demo", str(home / "config.toml")):
        expect(blank.locator("main")).to_contain_text(cure)


def test_all_six_reply_types(page, monkeypatch):
    page.get_by_role("button", name="Кто из покупателей нам должен?").click()
    factual = page.locator(".reply[data-type=factual]")
    expect(factual.locator(".figure")).to_have_text("3 500,50 ₽")
    expect(factual.locator("tbody tr").first).to_contain_text(re.compile(r"Ясень.*2\s500,50"))
    assert factual.inner_text().count(factual.locator(".scope").inner_text()) == 1
    assert factual.inner_text().count("Ясень") == 1

    expect(reply(page, "выручка за 2019 год", "empty")).to_contain_text("нет данных")
    partial = reply(page, "Какая выручка за октябрь? И какая завтра погода?", "partial")
    expect(partial.locator(".figure")).to_have_text("1 000,00 ₽")
    expect(partial).to_contain_text("погода")
    expect(reply(page, "выручка за октябрь по кракозябрам", "clarification")).to_contain_text("кракозябрам")
    expect(reply(page, "какая завтра погода", "out_of_scope").locator(".choices button").first).to_be_visible()
    monkeypatch.setattr(turn, "compose", broken)
    expect(reply(page, "кто нам должен", "error")).not_to_contain_text("planted")


def test_decomposition_mode_and_its_choice(page):
    page.get_by_role("switch").check()
    parsed = reply(page, "выручка за ноябрь", "factual")
    expect(parsed).to_contain_text("Разбор вопроса")
    expect(parsed.locator(".figure")).to_have_count(0)
    page.get_by_role("switch").uncheck()
    parsed.locator(".choices button").first.click()
    expect(page.locator(".figure")).to_have_text("2 500,50 ₽")


def test_the_drawer_is_closed_and_opens_by_keyboard(page):
    drawer = reply(page, "Какая выручка за октябрь? И какая завтра погода?", "partial").locator(".drawer")
    expect(drawer.locator("dl").first).to_be_hidden()
    drawer.get_by_text("Технические детали").press("Enter")
    expect(drawer.locator("dl").first).to_be_visible()

    def values(name):
        return drawer.locator(f"dt:text-is('{name}') + dd")

    expect(values("execution_readiness")).to_have_text(["ready", "out_of_scope"])
    expect(values("route")).to_have_text(["store_canonical", "—"])
    expect(values("route_status")).to_have_text(["routed", "no_route"])
    expect(values("no_route_reason")).to_have_text(["—", "out_of_scope"])
    expect(values("retrieval_status")).to_have_text(["ok · summary", "—"])
    expect(values("fallback_type")).to_have_text("partial")
    expect(values("timings").first).to_contain_text("всего")
    expect(values("trace_id")).to_have_text(re.compile(r"^[0-9a-f]{16}$"))
    stages = ("Разбор вопроса", "Поиск данных", "Ответ")
    expect(drawer.locator("h3")).to_have_text([re.compile(rf"^{name}[\d,\s]+мс$") for name in stages])
    expect(drawer.locator(".bindings li", has_text="выручка")).to_have_text("выручка revenue")
    expect(values("query")).to_contain_text('"start":"2026-10-01"')
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    drawer.get_by_role("button", name="Скопировать JSON").click()
    expect(drawer).to_contain_text("Скопировано")
    assert json.loads(page.evaluate("navigator.clipboard.readText()"))["reply_type"] == "partial"


def test_a_long_table_on_a_phone_with_markup_for_names(blank, home):
    books, name = company(), "<img src=x onerror=alert(1)><b>" + "Оченьдлинное" * 8
    for number in range(58):
        sell(books, "2026-12-01", f"{name} {number}", 1_000_000_000 + number)
    blank.set_viewport_size({"width": 360, "height": 640})
    debtors = reply(open_chat(blank, books, home), "кто нам должен", "factual")
    expect(debtors.locator("td").first).to_have_text(f"{name} 57")
    debtors.get_by_role("button", name="В конец").click()
    expect(debtors).to_contain_text("Строки 51–60 из 60")
    expect(send(blank, name).locator(".reply")).to_be_visible()
    expect(blank.locator("#turns img, #turns b")).to_have_count(0)
    assert blank.locator("main").evaluate("main => main.scrollWidth") <= 360
