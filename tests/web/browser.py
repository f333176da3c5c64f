"""The chat page in a real browser, served over a tiny ledger."""

import shutil
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from assistant.service import Assistant
from assistant.settings import load_settings
from tests.assistant.books import company, install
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
