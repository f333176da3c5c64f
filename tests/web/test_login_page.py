from playwright.sync_api import expect

from assistant import users
from tests.assistant.books import install
from tests.web.browser import reply
from tests.web.office import CHIEF, CLERK, PASSWORD, books_with_pay, with_users


def log_in(page, name, password=PASSWORD):
    page.get_by_label("Имя").fill(name)
    page.get_by_label("Пароль").fill(password)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_two_users_of_one_browser_see_nothing_of_each_other(blank, home):
    page, body = blank, blank.locator("body")
    install(books_with_pay(), home)
    for user in (CHIEF, CLERK):
        with_users(users.add, user, PASSWORD)
    page.reload()
    log_in(page, "chief", "не тот пароль")
    expect(page.get_by_role("alert")).to_have_text("Неверное имя или пароль.")

    log_in(page, "chief")
    expect(reply(page, "кто нам должен", "factual")).to_contain_text("Можжевельник")
    expect(reply(page, "начисленная зарплата по сотрудникам за ноябрь", "factual")).to_contain_text("523,00")
    chiefs_address = page.url
    page.get_by_label("Ваш вопрос").fill("черновик про премию")
    page.get_by_role("button", name="Выйти").click()
    expect(page.get_by_role("heading", name="Вход в Saldo")).to_be_visible()

    page.goto(chiefs_address)
    log_in(page, "clerk")
    expect(page.get_by_label("Ваш вопрос")).to_have_value("")
    expect(reply(page, "кто нам должен", "factual")).to_contain_text("Ясень")
    expect(reply(page, "сколько начислили Громову в ноябре", "out_of_scope")).to_contain_text("нет доступа")
    expect(reply(page, "карточка 51 за декабрь", "factual")).to_contain_text("скрыто")
    for secret in ("Можжевельник", "Запас", "523,00", "по сотрудникам за ноябрь"):
        expect(body).not_to_contain_text(secret)
