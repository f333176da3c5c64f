from datetime import date

import pytest

from executors.contracts.findings import Severity
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from normalizer.contracts import Check
from tests.checks.found import Firms
from tests.ledger import side

HALF_YEAR = [f"2026-{month:02}" for month in range(4, 11)]


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    books = Firms()

    def spend(firm, day, account, article, amount, party="Клён"):
        bought = books.document("purchase", day, firm, amount, counterparty=party, title="Поступление")
        books.post(day, side(account, article=article), "60.01", amount, bought, firm)

    def write_off(firm, day, account, article, amount):
        books.post(day, "90.08.1", side(account, article=article), amount, organization=firm)
        books.post(day, "99.01.1", "90.09", amount, organization=firm)

    spend("late", "2026-11-05", "26", "Связь", 900, "Граб")
    spend("late", "2026-11-20", "26", "Связь", 300, "Вяз")
    spend("late", "2026-11-25", "26", "Связь", 200, "Тис")
    spend("late", "2026-11-28", "26", "Аренда", 500, "Бук")
    write_off("late", "2026-11-30", "26", "Связь", 900)
    write_off("late", "2026-11-30", "26", "Аренда", 500)
    spend("odd", "2026-11-05", "26", "Связь", 900)
    write_off("odd", "2026-11-30", "26", "Связь", 850)
    spend("open month", "2026-12-05", "26", "Связь", 900)
    spend("transport", "2026-11-05", "44.01", "Транспортные расходы", 900)
    spend("unfinished", "2026-11-05", "20.01", "Материалы", 900)
    for month in HALF_YEAR:
        spend("habit", month + "-05", "20.01", "Материалы", 100)
        write_off("habit", month + "-28", "20.01", "Материалы", 100)
    spend("habit", "2026-11-05", "20.01", "Материалы", 70)
    books.close(*HALF_YEAR, organization="habit")

    books.post("2026-11-29", "91.02", "51", 40, organization="result")
    books.close("2025-12", organization="unreformed")
    books.close("2025-12", organization="reformed")
    books.post("2025-12-31", "90.01.1", "90.09", 1, organization="reformed")
    books.post("2025-12-31", "99.01.1", "84.01", 1, organization="reformed")
    books.post("2026-10-10", "62.01", "90.01.1", 700, organization="skipped")
    for firm in ("late", "odd", "open month", "transport", "unfinished", "habit", "result", "reformed", "skipped"):
        books.close("2026-11", organization=firm)
    with books.checker(tmp_path_factory.mktemp("closing")) as run:
        yield run


def test_costs_not_closed_fires(check):
    [(found, words)] = check(Check.COSTS_NOT_CLOSED, "late")
    assert (found.severity, found.amount, found.since) == (Severity.HIGH, 500, date(2026, 11, 20))
    assert [each.amount for each in found.documents] == [200, 300]
    assert "на счёте 26 осталось дебетовое сальдо 500,00 ₽ по статье «Связь»" in words
    assert [name for name in ("Граб", "Вяз", "Тис", "Бук") if name in words] == ["Вяз", "Тис"]


def test_no_document_is_blamed_for_a_balance_that_none_makes_up(check):
    [(found, words)] = check(Check.COSTS_NOT_CLOSED, "odd")
    assert (found.amount, found.documents) == (50, [])
    assert "Клён" not in words


@pytest.mark.parametrize("firm", ["open month", "transport", "unfinished"])
def test_costs_that_may_stay(check, firm):
    assert check(Check.COSTS_NOT_CLOSED, firm) == []


def test_production_that_always_closed_to_zero_is_doubted(check):
    [(found, words)] = check(Check.COSTS_NOT_CLOSED, "habit")
    assert (found.severity, found.amount) == (Severity.MEDIUM, 70)
    assert "незавершённое производство" in words


def test_result_not_closed_fires(check):
    [(found, words)] = check(Check.RESULT_NOT_CLOSED, "result")
    assert (found.subject, found.amount) == ("91", 40)
    assert "ноябрь 2026 года закрыт, но на счёте 91 осталось дебетовое сальдо 40,00 ₽" in words


def test_a_year_without_reformation(check):
    [(found, words)] = check(Check.RESULT_NOT_CLOSED, "unreformed")
    assert (found.accounts, found.amount) == (["90.01.1", "90.09", "99.01.1"], 1)
    assert "Реформация баланса" in words


def test_sub_accounts_gather_during_the_year(check):
    assert check(Check.RESULT_NOT_CLOSED, "reformed") == []


def test_closed_period_changed_fires(check):
    [(found, words)] = check(Check.CLOSED_PERIOD_CHANGED, "skipped")
    assert (found.amount, found.since) == (700, date(2026, 10, 31))
    assert words.startswith("за октябрь 2026 года финансовый результат (700,00 ₽) не списан")


@pytest.mark.parametrize(
    ("which", "code"),
    [
        (Check.COSTS_NOT_CLOSED, CheckProblem.NO_CLOSED_MONTH),
        (Check.RESULT_NOT_CLOSED, CheckProblem.NO_CLOSED_MONTH),
        (Check.CLOSED_PERIOD_CHANGED, CheckProblem.NO_CHANGE_HISTORY),
    ],
)
def test_what_cannot_be_checked_is_not_called_clean(check, which, code):
    with pytest.raises(Problem) as raised:
        check(which, day="2025-06-30")
    assert raised.value.code == code
