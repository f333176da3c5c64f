"""The chat page in a real browser, served over a tiny ledger."""

import shutil
from contextlib import contextmanager
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright
from waitress import create_server, wasyncore

from assistant.service import Assistant
from assistant.settings import load_settings
from tests.assistant.books import company, install
from web.app import create_app

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the lightest first


@pytest.fixture(scope="package")
def browser():
    """One window for all the tests, since a new one costs more than most of them."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        window = chromium.new_context()
        window.new_page()  # or it would close with a test's tab
        yield window


@contextmanager
def serving(app):
    """By waitress, as in use. Werkzeug's server would open a connection for each of the page's thirty files."""
    channels = {}
    server = create_server(app, channels, host="127.0.0.1", port=0)
    (thread := Thread(target=server.run, daemon=True)).start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}/"
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join()


@pytest.fixture
def tab(browser):
    """An empty tab and its Saldo's address. A script error, a CSP breach or an outside request fails the test."""
    with Assistant(load_settings()) as assistant, serving(create_app(assistant)) as url, browser.new_page() as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        expect.set_options(timeout=15_000)
        yield page, url
        browser.clear_cookies()
        browser.clear_permissions()
    assert faults == []


@pytest.fixture
def blank(tab):
    """The page of a Saldo with no books."""
    page, url = tab
    page.goto(url)
    return page


def open_chat(page, books, home):
    install(books, home)
    page.get_by_role("link", name="открыть чат").click()
    page.wait_for_load_state()
    return page


@pytest.fixture
def page(home, request):
    install(company(), home)
    page, url = request.getfixturevalue("tab")
    page.goto(url)
    return page


def send(page, text):
    page.get_by_label("Ваш вопрос").fill(text)
    page.keyboard.press("Enter")
    return page.locator(".turn").last


def reply(page, text, reply_type):
    bubble = send(page, text).locator(".reply")
    expect(bubble).to_have_attribute("data-type", reply_type)
    return bubble
