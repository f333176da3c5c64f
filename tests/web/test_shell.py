"""Around the replies: the first screen, past conversations, sending, pins and ratings."""

from threading import Event

from playwright.sync_api import expect

from assistant import conversations, first_screen, turn
from tests.assistant.books import with_mistakes
from tests.web.browser import open_chat, reply, send

MESSAGES = "**/api/assistant/message"
NOVEMBER, OCTOBER = "2 500,50 ₽", "1 000,00 ₽"


def press(place, name):
    """By keyboard alone."""
    place.get_by_role("button", name=name, exact=True).press("Enter")


FAIL_AFTER_A_NEWER_REQUEST = """async () => {
  const { showHome } = await import(new URL("home.js", document.querySelector("script[type=module]").src));
  const [working, held] = [window.fetch, []];
  window.fetch = () => new Promise((_, fail) => held.push(fail));
  const stale = showHome();
  window.fetch = working;
  await showHome();
  held[0](new Error());
  await stale;
}"""


def stored(page):
    [conversation] = page.request.get(page.url.partition("?")[0] + "api/conversations").json()["conversations"]
    path = f"api/conversations/{conversation['session_id']}"
    return [each["request"]["message"] for each in page.request.get(page.url.partition("?")[0] + path).json()["turns"]]


def test_the_first_screen_and_dismissing(blank, home, monkeypatch):
    go_on, review = Event(), first_screen._review
    monkeypatch.setattr(first_screen, "_review", lambda *arguments: go_on.wait(60) and review(*arguments))
    page = open_chat(blank, with_mistakes(), home)
    expect(page.locator(".tile").first).to_have_text("Деньги9 350,00 ₽на 25.12.2026")
    expect(page.locator("#freshness")).to_contain_text("данные на 25.12.2026")
    expect(page.locator("#summary")).to_have_text("Проверяю учёт…")
    go_on.set()

    waiting = page.locator("#findings > ul > li", has_text="Вяз <b>")
    press(waiting, "Это не ошибка")
    expect(page.locator(".undo button")).to_be_focused()
    page.reload()
    page.get_by_text("Скрытые замечания: 1").press("Enter")
    expect(waiting).to_have_count(0)
    press(page, "Вернуть")
    press(waiting, "Обсудить")
    expect(page.locator(".reply")).to_contain_text("900,00")
    page.go_back()
    page.locator(".tile", has_text="Деньги").click()
    expect(page.locator(".figure")).to_have_text("9 350,00 ₽")
    page.evaluate(FAIL_AFTER_A_NEWER_REQUEST)
    expect(page.locator(".tile").first).to_contain_text("9 350,00")


def test_a_conversation_is_reopened_paged_back_through_and_deleted(page, monkeypatch):
    monkeypatch.setattr(conversations, "TURNS_AT_ONCE", 1)
    reply(page, "выручка за ноябрь", "factual")
    reply(page, "а за октябрь?", "factual")
    page.get_by_role("link", name="Новый разговор").click()
    expect(page.locator(".turn")).to_have_count(0)

    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Разговоры")
    page.get_by_role("link", name="выручка за ноябрь").press("Enter")
    expect(page.locator(".figure")).to_have_text([OCTOBER])
    press(page, "Показать более ранние сообщения")
    expect(page.locator(".figure")).to_have_text([NOVEMBER, OCTOBER])
    expect(reply(page, "а за ноябрь?", "factual").locator(".figure")).to_have_text(NOVEMBER)

    address = page.url
    press(page, "Разговоры")
    press(page, "Удалить разговор: выручка за ноябрь")
    press(page, "Удалить")
    expect(page.locator("#home")).to_be_visible()
    expect(page.locator("#conversations")).to_have_text("Здесь будут ваши разговоры.")
    page.goto(address)
    expect(page.locator("main")).to_contain_text("Такого разговора нет")


def test_a_draft_and_a_rating_survive_a_reload(page):
    field = page.get_by_label("Ваш вопрос")
    reply(page, "выручка за ноябрь", "factual")
    press(page, "Неверно")
    page.keyboard.type("нет одной отгрузки")
    page.keyboard.press("Enter")
    expect(page.locator(".rating")).to_contain_text("Записано: нет одной отгрузки")
    field.fill("а за окт")
    page.reload()
    expect(field).to_have_value("а за окт")
    expect(page.locator(".rating [aria-pressed=true]")).to_have_text("Неверно")
    expect(page.locator(".rating")).to_contain_text("нет одной отгрузки")
    press(page, "Верно")
    expect(page.locator(".rating [aria-pressed=true]")).to_have_text("Верно")
    page.get_by_role("link", name="Новый разговор").click()
    expect(field).to_have_value("")
    page.go_back()
    expect(field).to_have_value("а за окт")


def test_messages_wait_their_turn_even_through_a_reload(page, monkeypatch):
    go_on, execute = Event(), turn.execute
    monkeypatch.setattr(turn, "execute", lambda *arguments: go_on.wait(60) and execute(*arguments))
    expect(send(page, "выручка за ноябрь").get_by_role("status")).to_have_text("Ищу данные")
    press(send(page, "а за май?"), "Отменить")
    expect(send(page, "а за октябрь?")).to_contain_text("Ждёт очереди")
    page.reload()
    expect(page.locator(".turn").last).to_contain_text("Ждёт очереди")
    go_on.set()
    expect(page.locator(".figure")).to_have_text([NOVEMBER, OCTOBER])
    assert stored(page) == ["выручка за ноябрь", "а за октябрь?"]


def test_an_answer_lost_on_the_way_is_asked_for_again_and_never_doubles(page):
    expect(reply(page, "долги " * 700, "undelivered")).to_contain_text("слишком длинное")
    expect(page.get_by_label("Ваш вопрос")).to_have_value(("долги " * 700).strip())
    sent = []

    def drop(route):
        sent.append(route.fetch().ok and route.request.post_data_json["message_id"])
        route.abort()

    page.route(MESSAGES, drop)
    send(page, "выручка за ноябрь")
    held_back = send(page, "а за октябрь?")
    expect(page.get_by_text("Нет связи")).to_be_visible()
    expect(held_back).to_contain_text("Ждёт очереди")
    assert (len(sent), len(set(sent))) == (3, 1)
    page.unroute(MESSAGES)
    press(page, "Повторить")
    expect(page.locator(".figure")).to_have_text([NOVEMBER, OCTOBER])
    assert stored(page) == ["выручка за ноябрь", "а за октябрь?"]


def test_pins_come_from_the_address_or_the_picker_and_can_be_removed(page):
    page.goto(page.url + "?period_hint=2026-10&business_context=Ясень")
    expect(page.locator(".pinned")).to_have_text(["Ясень", "октябрь 2026"])
    press(page, "Открепить: Ясень")
    expect(reply(page, "выручка", "factual").locator(".figure")).to_have_text(OCTOBER)
    press(page, "Открепить: октябрь 2026")
    press(page, "Закрепить: период")
    press(page, "ноябрь 2026")
    page.get_by_role("link", name="Новый разговор").click()
    page.reload()
    expect(reply(page, "выручка", "factual").locator(".figure")).to_have_text(NOVEMBER)
