from datetime import date

import pytest

from normalizer.contracts import Check
from tests.checks.found import Firms
from tests.ledger import side

AUTUMN = ("2026-09", "2026-10", "2026-11")


def assets(post):
    for firm, name, bought, charges in (
        ("stopped", "Станок", "2026-08-10", {9: 100}),
        ("regular", "Станок", "2026-08-10", {9: 100, 10: 100, 11: 100}),
        ("caught up", "Станок", "2026-08-10", {9: 100, 11: 200}),
        ("land", "Земельный участок", "2026-08-10", {}),
        ("worn out", "Станок", "2026-08-10", {9: 1200}),
        ("just accepted", "Станок", "2026-11-10", {}),
        ("overworn", "Станок", "2026-08-10", {9: 1250}),
    ):
        post(firm, bought, side("01.01", asset=name), "80.09", 1200)
        for month, amount in charges.items():
            post(firm, f"2026-{month:02}-28", "26", side("02.01", asset=name), amount)
    post("idle", "2026-08-10", side("08.04.2", asset="Пресс"), "60.01", 700)
    post("fresh", "2026-11-10", side("08.04.2", asset="Пресс"), "60.01", 700)
    post("construction", "2026-01-10", side("08.03", asset="Ангар"), "60.01", 700)


def accruals(post):
    def loan(account):
        return side(account, counterparty="Клён", contract="Заём")

    post("credit", "2026-08-10", "51", loan("66.01"), 9000)
    for month in (9, 11):
        post("credit", f"2026-{month:02}-28", "91.02", loan("66.02"), 90)
    post("interest-free", "2026-08-10", "51", loan("66.03"), 9000)
    post("just taken", "2026-11-10", "51", loan("66.01"), 9000)
    post("shortage", "2026-05-10", "94", "41.01", 300)
    post("shortage", "2026-06-10", "91.02", "94", 100)
    for firm in ("shortage", "inquiry"):
        post(firm, "2026-12-01", "94", "41.01", 50)
    for firm, day in (("deferred", "2026-08-10"), ("never begun", "2026-03-10"), ("not yet begun", "2026-10-10")):
        post(firm, day, side("97.21", asset="Полис"), "76.01", 1200)
    post("deferred", "2026-09-30", "26", side("97.21", asset="Полис"), 100)


def wages(post):
    worker = side("70", person="Липова Анна")
    for firm, paid in (
        ("arrears", {"2026-12-05": 600}),
        ("paid", {"2026-12-05": 870, "2026-12-20": 400}),
        ("overpaid", {"2026-11-15": 1000}),
        ("holiday", {"2026-11-27": 1000}),
        ("uninsured", {"2026-12-05": 870}),
    ):
        post(firm, "2026-11-30", "26", worker, 1000)
        post(firm, "2026-11-30", worker, "68.01", 130)
        if firm != "uninsured":
            post(firm, "2026-11-30", "26", "69.09", 300)
        for day, amount in paid.items():
            post(firm, day, worker, "51", amount)
    post("dividends", "2026-09-10", "84.01", worker, 5000)


def taxes(post):
    for firm, paid in (("unpaid", 3000), ("thirds", 6000)):
        post(firm, "2026-08-10", "90.03", "68.02", 9000)
        post(firm, "2026-09-30", "68.02", "68.90", 9000)
        post(firm, "2026-10-26", "68.90", "51", paid)
        post(firm, "2026-11-10", "90.03", "68.02", 50_000)
    post("injuries", "2026-10-31", "26", "69.11", 400)
    post("injuries", "2026-10-31", "68.90", "51", 400)
    post("penalty", "2026-03-10", "99.01.1", side("68.02", tax_payment="penalty"), 900)
    post("year's tax", "2025-12-31", "99.01.1", "68.04.1", 900)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    books, firms = Firms(), set()

    def post(firm, *posting):
        firms.add(firm)
        books.post(*posting, organization=firm)

    for part in (assets, accruals, wages, taxes):
        part(post)
    for firm in sorted(firms):
        books.close(*AUTUMN, organization=firm)
    with books.checker(tmp_path_factory.mktemp("accruals")) as run:
        yield run


def only(found, amount, phrase):
    [(finding, words)] = found
    assert finding.amount == amount
    assert phrase in words
    return finding


@pytest.mark.parametrize(
    ("firm", "amount", "phrase"),
    [
        ("stopped", 200, "«Станок» за октябрь 2026 года и ноябрь 2026 года не начислена амортизация"),
        ("overworn", 50, "амортизация 1 250,00 ₽ больше стоимости 1 200,00 ₽"),
        ("idle", 700, "на счёте 08.04.2 с 10.08.2026 без движения числится 700,00 ₽"),
    ],
)
def test_fixed_assets_fires(check, firm, amount, phrase):
    only(check(Check.FIXED_ASSETS, firm), amount, phrase)


@pytest.mark.parametrize(
    ("firm", "amount", "phrase"),
    [
        ("credit", 90, "за октябрь 2026 года не начислены проценты"),
        ("shortage", 200, "не списаны недостачи и потери на 200,00 ₽"),
        ("deferred", 200, "прежде было 100,00 ₽ в месяц, остаток на счёте 97.21 — 1 100,00 ₽"),
        ("never begun", 1200, "срок списания ещё не начался"),
    ],
)
def test_forgotten_accrual_fires(check, firm, amount, phrase):
    only(check(Check.FORGOTTEN_ACCRUAL, firm), amount, phrase)


@pytest.mark.parametrize(
    ("firm", "amount", "phrase"),
    [
        ("arrears", 270, "просрочка с 16.12.2026 (Липова Анна — 270,00 ₽)"),
        ("overpaid", 130, "дебетовое сальдо 130,00 ₽"),
        ("uninsured", 1000, "страховых взносов на счёте 69 нет"),
    ],
)
def test_payroll_fires(check, firm, amount, phrase):
    only(check(Check.PAYROLL, firm), amount, phrase)


def test_late_tax_fires(check):
    found = only(check(Check.LATE_TAX, "unpaid"), 3000, "долг 56 000,00 ₽, из них по 3 000,00 ₽ срок уплаты прошёл")
    assert found.since == date(2026, 11, 28)


def test_the_single_account_does_not_cover_injuries(check):
    only(check(Check.LATE_TAX, "injuries"), 400, "на счёте 69.11")


def test_nothing_is_late_before_its_day(check):
    assert check(Check.PAYROLL, "arrears", day="2026-12-15") == []
    assert check(Check.LATE_TAX, "unpaid", day="2026-11-30") == []
    assert check(Check.LATE_TAX, "year's tax", day="2026-03-28") == []
    only(check(Check.LATE_TAX, "year's tax", day="2026-04-05"), 900, "28.03.2026")


def test_before_the_single_account_each_tax_stood_alone(tmp_path):
    books = Firms("2021-01-01", "2021-12-31")
    books.post("2021-03-10", "90.03", "68.02", 900)
    books.post("2021-04-20", "68.04.1", "51", 900)
    with books.checker(tmp_path) as run:
        only(run(Check.LATE_TAX, day="2021-05-29"), 600, "на счёте 68.02")


@pytest.mark.parametrize(
    ("which", "firm"),
    [
        *(
            (Check.FIXED_ASSETS, each)
            for each in ("regular", "caught up", "land", "worn out", "just accepted", "fresh", "construction")
        ),
        *((Check.FORGOTTEN_ACCRUAL, each) for each in ("interest-free", "just taken", "inquiry", "not yet begun")),
        *((Check.PAYROLL, each) for each in ("paid", "holiday", "dividends")),
        *((Check.LATE_TAX, each) for each in ("thirds", "penalty")),
    ],
)
def test_exceptions(check, which, firm):
    assert check(which, firm) == []
