"""The chat page in a real browser, over a tiny ledger."""

import re
import shutil
from threading import Event, Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from assistant import turn
from assistant.service import Assistant
from assistant.settings import load_settings
from tests.assistant.books import broken, company, install, sell
from web.app import create_app


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def blank(browser):
    """The page of a Saldo with no books. A script error, a CSP breach or an outside request fails the test."""
    with Assistant(load_settings()) as assistant, browser.new_context() as context:
        server = make_server("127.0.0.1", 0, create_app(assistant), threaded=True)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url, faults, page = f"http://127.0.0.1:{server.port}/", [], context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        expect.set_options(timeout=15_000)
        page.goto(url)
        yield page
        server.shutdown()
    assert faults == []


def open_chat(page, books, home):
    install(books, home)
    page.get_by_role("link", name="открыть чат").click()
    page.wait_for_load_state()
    return page


@pytest.fixture
def page(blank, home):
    return open_chat(blank, company(), home)


def send(page, text):
    page.get_by_label("Ваш вопрос").fill(text)
    page.keyboard.press("Enter")
    return page.locator(".turn").last


def reply(page, text, reply_type):
    bubble = send(page, text).locator(".reply")
    expect(bubble).to_have_attribute("data-type", reply_type)
    return bubble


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
    drawer = reply(page, "Какая выручка за октябрь? И какая завтра погода?", "partial").locator("details")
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


def test_the_stage_shown_is_the_one_that_is_running(page, monkeypatch):
    go_on, execute = Event(), turn.execute
    monkeypatch.setattr(turn, "execute", lambda *arguments: go_on.wait(60) and execute(*arguments))
    expect(send(page, "выручка за ноябрь").get_by_role("status")).to_have_text("Ищу данные")
    send(page, "а за октябрь?")
    go_on.set()
    expect(page.locator(".figure")).to_have_text(["2 500,50 ₽", "1 000,00 ₽"])


def test_a_refusal_is_shown_and_a_lost_message_can_be_sent_again(page):
    expect(reply(page, "долги " * 700, "undelivered")).to_contain_text("слишком длинное")
    page.route("**/api/**", lambda route: route.abort(), times=1)
    reply(page, "выручка за ноябрь", "undelivered").get_by_role("button", name="Повторить").click()
    expect(page.locator(".figure")).to_have_text("2 500,50 ₽")


def test_a_long_table_on_a_phone_with_markup_for_names(blank, home):
    books, name = company(), "<img src=x onerror=alert(1)><b>" + "Оченьдлинное" * 8
    for number in range(58):
        sell(books, "2026-12-01", f"{name} {number}", 1_000_000_000 + number)
    blank.set_viewport_size({"width": 360, "height": 640})
    debtors = reply(open_chat(blank, books, home), "кто нам должен", "factual")
    expect(debtors.locator("td").first).to_have_text(f"{name} 57")
    debtors.get_by_role("button", name="Показать ещё").click()
    expect(debtors).to_contain_text("Показано строк: 50 из 60")
    expect(send(blank, name).locator(".reply")).to_be_visible()
    expect(blank.locator("#turns img, #turns b")).to_have_count(0)
    assert blank.locator("main").evaluate("main => main.scrollWidth") <= 360
