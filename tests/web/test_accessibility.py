"""No serious axe-core violation on any screen or kind of answer: dark on a phone, and light on a desktop."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.assistant.books import with_mistakes
from tests.web.browser import open_chat, send

QUESTIONS = (
    "выручка по месяцам",
    "кто нам должен по давности",
    "проверь учёт",
    "что с последней реализацией Ясеню, она оплачена?",
    "покажи последнюю реализацию",
    "почему изменилась выручка в ноябре",
    "Какая выручка за октябрь? И какая завтра погода?",
    "выручка по кракозябрам",
    "долги " * 700,
)


def violations(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]


@pytest.mark.parametrize(("theme", "width"), [("dark", 360), ("light", 1280)])
def test_every_screen(blank, home, theme, width):
    blank.emulate_media(color_scheme=theme)
    blank.set_viewport_size({"width": width, "height": 800})
    assert violations(blank) == []

    page = open_chat(blank, with_mistakes(), home)
    page.get_by_role("button", name="Это не ошибка").first.click()
    page.get_by_text("Скрытые замечания").click()
    assert violations(page) == []
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
    page.get_by_role("button", name="Закрепить: период").click()
    assert violations(page) == []
    page.keyboard.press("Escape")

    for question in QUESTIONS:
        send(page, question)
    expect(page.locator(".reply")).to_have_count(len(QUESTIONS))
    page.get_by_text("Технические детали").first.click()
    page.get_by_role("button", name="Неверно").first.click()
    expect(page.locator(".stages")).to_be_visible()
    assert violations(page) == []
    assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
