from datetime import date

import pytest

from assistant import conversations, first_screen
from assistant.contracts import Request
from assistant.problems import Refusal
from assistant.service import Assistant
from assistant.settings import load_settings
from composer.home import periods_to_pin
from executors.store.reader import Access
from normalizer.contracts import Instant
from normalizer.dialogue.screen import period_of
from tests.assistant.books import OAK, company, install, sell, with_mistakes
from tests.ledger import Ledger, side

OTHER = 'ООО "Вторая"'


def tails(desk):
    return [card for card in desk.waiting().cards if card.amount in ("900.00", "250.00", "300.00")]


def amounts(cards):
    return [card.amount for card in cards]


def test_the_figures_of_all_of_one_and_of_what_may_be_seen(assistant, home):
    books = company()
    sell(books, "2026-12-03", 'ООО "Липа"', 70, organization=OTHER)
    books.post("2026-12-04", side("76.09", counterparty=OTHER), "91.01", 1)  # the firm is a counterparty too
    install(books, home)

    def figures(screen):
        return [tile.figure.value for tile in screen.tiles]

    assert figures(assistant.desk().home()) == ["10000.00", "3570.50", "0.00", "70.00"]
    pinned = assistant.desk().home(OTHER)
    assert figures(pinned) == ["0.00", "70.00", "0.00", "70.00"]
    assert pinned.freshness.startswith("ООО «Вторая», данные на 25.12.2026")
    [only] = pinned.tiles[0].opens.query.filters
    assert figures(assistant.desk(Access(frozenset(only.ids))).home()) == figures(pinned)


def test_old_books_are_shown_as_they_last_stood(home):
    books = Ledger(last_day="2026-03-20")
    sell(books, "2026-03-05", 'ООО "Липа"', 70)
    install(books, home)
    with Assistant(load_settings()) as assistant:
        screen = assistant.desk().home()
    assert screen.is_stale
    assert [(each.figure.value, each.when) for each in screen.tiles[1::2]] == [
        ("70.00", "на 20.03.2026"),
        ("70.00", "01.03–20.03.2026"),
    ]


def test_no_books_give_no_zeros_and_no_clean_review():
    with Assistant(load_settings()) as assistant:
        assert {(tile.figure, tile.remark) for tile in assistant.desk().home().tiles} == {(None, "нет данных")}
        assert assistant.desk().waiting().summary.startswith("Проверка не выполнялась")


def test_a_dismissal_outlives_a_sync_until_the_sum_changes(assistant, home):
    install(with_mistakes(), home)
    desk = assistant.desk()
    _, customer = tails(desk)
    desk.dismiss(customer.key)
    desk.dismiss(customer.key)

    later = with_mistakes()
    sell(later, "2026-02-01", 'ООО "Липа"', 5)
    install(later, home)
    assert (amounts(tails(desk)), amounts(desk.waiting().dismissed)) == (["900.00"], ["250.00"])
    review = assistant.answer(Request(query=desk.waiting().whole.query)).assistant_reply
    assert "Дуб" not in review
    assert "в итог не входит: 1\u00a0замечание на 250,00\u00a0₽" in review
    assert "замечаний нет, не считая скрытых" in assistant.answer(Request(query=customer.discuss.query)).assistant_reply

    install(with_mistakes(overpaid=300), home)
    assert (amounts(tails(desk)), desk.waiting().dismissed) == (["900.00", "300.00"], [])
    with pytest.raises(Refusal, match="no_finding"):
        desk.dismiss(customer.key)
    assert desk.waiting().has_lapsed
    desk.forget_lapsed()
    assert not desk.waiting().has_lapsed


def test_a_dismissed_finding_is_not_taken_for_cured(assistant, home):
    books = with_mistakes(overpaid=100)
    books.post("2026-12-10", "51", side("62.01", counterparty=OAK), 150)
    install(books, home)
    customer = tails(assistant.desk())[1]
    assistant.desk().dismiss(customer.key)
    compared = customer.discuss.query.but(versus=Instant(day=date(2026, 11, 30)))
    for query in (compared, compared.but(when=compared.versus, versus=compared.when)):
        assert "замечаний нет, не считая скрытых" in assistant.answer(Request(query=query)).assistant_reply


def test_the_review_runs_once_for_each_load_day_and_access(assistant, home, monkeypatch):
    runs, review = [], first_screen._review
    monkeypatch.setattr(first_screen, "_review", lambda *arguments: runs.append(1) or review(*arguments))
    assistant.desk().home()
    assert len(runs) == 0
    assistant.desk().waiting()
    assistant.desk().waiting()
    assert len(runs) == 1
    install(with_mistakes(), home)
    key = tails(assistant.desk())[0].key
    assistant.settings.today = date(2026, 12, 24)
    assistant.desk().waiting()
    assert len(runs) == 3
    with pytest.raises(Refusal, match="no_finding"):
        assistant.desk(Access(frozenset())).dismiss(key)


def test_conversations_are_paged_and_belong_to_their_owner(assistant, monkeypatch):
    monkeypatch.setattr(conversations, "LISTED_AT_ONCE", 1)
    for session_id, owner in (("a", "anna"), ("b", "anna"), ("c", None)):
        assistant.answer(Request(session_id=session_id, message=f" привет\n{session_id}"), owner=owner)
    desk = assistant.desk(owner="anna")
    pages = [desk.conversations(offset) for offset in (0, 1)]
    assert [(each.conversations[0].title, each.has_more) for each in pages] == [("привет b", True), ("привет a", False)]
    for foreign in (desk.history, desk.delete):
        with pytest.raises(Refusal, match="no_conversation"):
            foreign("c")
    assert len(assistant.desk().history("c").turns) == 1


def test_every_period_offered_is_understood():
    today = date(2027, 1, 15)
    starts = [str(period_of(text, today).start) for text in periods_to_pin(today)]
    assert starts == ["2027-01-01", "2026-12-01", "2027-01-01", "2026-10-01", "2027-01-01", "2026-01-01"]
