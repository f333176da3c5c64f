"""Checks of stock and of the cost of sales. Each item of a ledger is one case."""

from datetime import date

import pytest

from normalizer.contracts import Check, Period
from tests.checks.trade import Found, Trade
from tests.ledger import side

NEGATIVE, AT_ODDS, MIXED, COST = CHECKS = (
    Check.NEGATIVE_STOCK,
    Check.COST_WITHOUT_QUANTITY,
    Check.MIXED_UP_ITEMS,
    Check.SALE_COST,
)


def warehouse():
    books = Trade()
    books.close("2026-10-31", "2026-11-30")
    books.receive("2026-03-01", "Гвоздь", 10, 1000)
    books.issue("2026-03-05", "Гвоздь", 13, 1000)
    books.issue("2026-04-05", "Шпагат", 2, 0)
    books.receive("2026-04-08", "Шпагат", 5, 250)
    books.issue("2026-04-05T09:00", "Клей", 2, 100)
    books.receive("2026-04-05T17:00", "Клей", 2, 100)
    books.issue("2026-04-05", "Олифа", 2, 100, account="41.К")
    books.issue("2026-04-05", "Наценка", 2, 100, account="42")

    for day, item in (("2026-11-10", "Мел"), ("2026-12-10", "Воск"), ("2026-11-10", "Гипс")):
        books.receive(day, item, 4, 400)
        books.issue(day, item, 4, 370)
    books.issue("2026-12-01", "Гипс", 0, 30)
    books.receive("2026-11-10", "Пакля", 4, 400)
    books.issue("2026-11-11", "Пакля", 1, 450)
    books.post("2026-11-10", side("002", 3, item="Чужой ящик"), None, 0)
    books.receive("2026-11-10", "Халат", 3, 0, account="10.11.1")
    books.receive("2026-11-10", "Войлок", 4, 400)
    books.issue("2026-11-11", "Войлок", 4, 0, to=side("41.01", 4, item="Войлок", warehouse="Дальний"))

    books.receive("2026-05-01", "Рейка", 9, 900, "Дальний")
    books.issue("2026-05-02", "Рейка", 6, 0)
    for short, spare, quantity in (("Краска белая", "Краска серая", 7), ("Лак", "Щётка", 11)):
        books.receive("2026-05-01", spare, quantity, 700)
        books.issue("2026-05-02", short, quantity, 0)

    books.sell("2026-11-12", "Замок", 5, 1220, 0, party="Ясень")
    books.receive("2026-11-01", "Петля", 10, 1500)
    books.sell("2026-11-12", "Петля", 10, 1220, 1500)
    books.entity("item", "Доставка", is_service=True)
    books.sell("2026-11-12", "Доставка", 1, 1220, None)
    books.sell("2026-11-12", "Зеркало", 1, 1220, None)
    books.post("2026-11-12", None, side("004.01", 1, item="Зеркало"), 900)
    for item, account in (("Зеркало", "41.01"), ("Засов", "41.01"), ("Стул", "43"), ("Крюк", "41.01")):
        books.receive("2026-11-01", item, 10, 500, account=account)
    books.sell("2026-11-12", "Засов", 1, 1220, 0)
    books.issue("2026-11-30", "Засов", 0, 50, to="90.02.1")
    books.sell("2026-12-12", "Засов", 1, 1220, 0)
    books.sell("2026-12-12", "Стул", 1, 1220, 0, account="43")
    wrong = books.sell("2026-11-12", "Крюк", 1, 1220, 0)
    books.sell("2026-11-13", "Крюк", -1, -1220, 0, reverses=wrong)
    return books


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return Found(warehouse(), tmp_path_factory.mktemp("stock"), *CHECKS)


def test_negative_stock_fires(found):
    assert found["Гвоздь"] == [(NEGATIVE, "high", 300)]
    assert "отрицательный с 05.03.2026: списано на 3 ед. больше" in found.text("Гвоздь")


def test_a_past_minus_is_told_with_its_days(found):
    assert found["Шпагат"] == [(NEGATIVE, "high", 100)]
    assert "был отрицательным 05.04–07.04.2026" in found.text("Шпагат")


def test_cost_without_quantity_fires(found):
    assert found["Мел"] == [(AT_ODDS, "medium", 30)]
    assert "количества нет, а стоимость 30,00 ₽ осталась" in found.text("Мел")
    assert found["Пакля"] == [(AT_ODDS, "medium", 50)]
    assert "числится 3 ед. со стоимостью −50,00 ₽" in found.text("Пакля")


def test_mixed_up_items_fires(found):
    assert found["Рейка"] == [(NEGATIVE, "high", 600), (MIXED, "medium", 600)]
    assert "на складе «Дальний» (счёт 41.01) числится 9 ед. той же позиции" in found.text("Рейка")
    assert "по похожей позиции «Краска серая»" in found.text("Краска белая")


def test_unrelated_items_are_no_mix_up(found):
    assert found["Лак"] == [(NEGATIVE, "high", 0)]


def test_sale_cost_fires(found):
    assert found["Петля"] == [(COST, "low", 500)]
    assert "Не ошибка, если это согласованная распродажа" in found.text("Петля")


def test_a_minus_and_its_sale_without_cost_are_counted_once(found):
    assert found["Замок"] == [(NEGATIVE, "high", 1000), (COST, "high", 1000)]
    assert found.one("Замок").at_stake == 1000
    assert "покупателю Ясень продано 5 ед. на 1 000,00 ₽ без НДС, а себестоимость не списана" in found.text("Замок")


INNOCENT = {
    "a dip within the day": "Клей",
    "late corrections": "Олифа",
    "the trade margin": "Наценка",
    "an open month": "Воск",
    "mended since the close": "Гипс",
    "off-balance stock": "Чужой ящик",
    "workwear in use": "Халат",
    "warehouses that keep only quantities": "Войлок",
    "a service": "Доставка",
    "commission goods": "Зеркало",
    "costed by the month close": "Засов",
    "products before the close": "Стул",
    "a reversed sale": "Крюк",
}


@pytest.mark.parametrize("case", INNOCENT)
def test_not_flagged(found, case):
    assert found[INNOCENT[case]] == []


def test_a_period_has_its_own_events_and_the_minuses_that_stand(tmp_path):
    october = Found(warehouse(), tmp_path, *CHECKS, when=Period(start=date(2026, 10, 1), end=date(2026, 10, 31)))
    assert october["Гвоздь"] == [(NEGATIVE, "high", 300)]
    assert (
        "ушёл в минус ещё 05.03.2026, до начала периода, и остаётся отрицательным: наибольший минус за период — 3 ед."
    ) in october.text("Гвоздь")
    assert october["Шпагат"] == october["Петля"] == october["Мел"] == []


def test_a_minus_that_deepened_is_told_with_its_worst_day(tmp_path):
    books = Trade()
    books.issue("2026-03-05", "Гвоздь", 3, 0)
    books.issue("2026-03-09", "Гвоздь", 4, 0)
    books.receive("2026-05-20", "Гвоздь", 9, 900)
    assert "наибольший минус — 7 ед. на конец дня 09.03.2026" in Found(books, tmp_path, NEGATIVE).text("Гвоздь")
    may = Found(books, tmp_path, NEGATIVE, when=Period(start=date(2026, 5, 1), end=date(2026, 5, 31)))
    assert "до начала периода, и оставался отрицательным по 19.05.2026" in may.text("Гвоздь")


def test_a_journal_is_judged_by_the_cost_of_the_month(tmp_path):
    books = Trade(journal=True)
    for item, at_close in (("Замок", 0), ("Петля", 2400), ("Засов", 1800)):
        books.receive("2026-11-01", item, 10, 9000)
        books.sell("2026-11-10", item, 1, 1220, 0)
        books.sell("2026-11-20", item, 1, 1220, 0)
        books.issue("2026-11-30", item, 0, at_close, to="90.02.1")
    found = Found(books, tmp_path, AT_ODDS, COST)
    assert (found["Замок"], found["Петля"], found["Засов"]) == ([(COST, "high", 2000)], [(COST, "low", 400)], [])
    assert found.reasons == ["no_closed_month", None]
