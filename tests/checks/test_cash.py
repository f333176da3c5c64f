from datetime import date

import pytest

from executors.contracts.findings import Severity
from executors.store.records import Link, LinkRole
from executors.store.workdays import add_working_days
from normalizer.contracts import Check
from tests.checks.deals import Deals
from tests.checks.surveyed import NotRunError, by_name, during, on, seen
from tests.ledger import side

OTHER = "Вторая ООО"


def _enter(books, at, debit, credit, amount, kind="other", **fields):
    key = books.document(kind, at, amount=abs(amount), **fields)
    books.post(at, debit, credit, amount, key)
    return key


def _reverse(books, at, original, debit, credit, amount):
    _enter(books, at, debit, credit, -amount, "manual", links=(Link(LinkRole.REVERSES, original),))


@pytest.fixture(scope="module")
def money(tmp_path_factory):
    books = Deals()
    main, spare = side("51", bank_account="main"), side("51", bank_account="spare")
    books.post("2024-12-31", "50.01", "000", 9000, organization=OTHER)
    books.post("2024-12-31", spare, "000", 9000)
    for account in ("50.01", main):
        _enter(books, "2026-02-02T09:00", "26", account, 700)
        _enter(books, "2026-02-02T17:00", account, "75.01", 700)
        _enter(books, "2026-03-30", "26", account, 300)
        _enter(books, "2026-03-31", "26", account, 200)
        _enter(books, "2026-04-03", account, "75.01", 500)
        _reverse(books, "2026-05-08", _enter(books, "2026-05-05", "26", account, 40), "26", account, 40)
    _enter(books, "2026-12-20", "26", main, 10)
    _enter(books, "2026-06-01", "50.01", spare, 8000)
    _enter(books, "2026-06-03", "70", "50.01", 8000)
    _enter(books, "2026-07-01", "50.01", spare, 1000)
    _enter(books, "2026-08-03", "50.01", "75.01", 500)
    _enter(books, "2026-08-04", spare, "50.01", 1500)
    books.post("2025-01-01", "26", "50.01", 9000, organization=OTHER)
    with books.reader(tmp_path_factory.mktemp("money")) as opened:
        yield opened


def test_negative_till_fires(money):
    [found] = seen(money, Check.NEGATIVE_TILL)
    assert (found.finding.amount, [each.amount for each in found.finding.documents]) == (500, [300, 200])
    assert "с 30.03.2026 по 02.04.2026 остаток на счёте 50.01 был ниже нуля, наибольший минус — 500,00 ₽" in found.text


def test_negative_bank_fires(money):
    past, lasting = seen(money, Check.NEGATIVE_BANK)
    assert (past.name, past.finding.amount, past.finding.until) == ("main", 500, date(2026, 4, 2))
    assert (lasting.finding.amount, lasting.finding.until) == (10, None)
    assert "Если это овердрафт" in lasting.text


@pytest.mark.parametrize("check", [Check.NEGATIVE_TILL, Check.NEGATIVE_BANK])
def test_a_dip_within_a_day_or_from_a_reversed_payment_is_no_minus(money, check):
    assert seen(money, check, during("2026-02-01", "2026-02-28")) == []
    assert seen(money, check, during("2026-05-01", "2026-05-31")) == []


def test_a_dip_that_reaches_into_a_period_belongs_to_it(money):
    [found] = seen(money, Check.NEGATIVE_TILL, during("2026-04-01", "2026-04-30"))
    assert (found.finding.since, found.finding.amount) == (date(2026, 3, 30), 500)
    assert [each.finding.amount for each in seen(money, Check.NEGATIVE_TILL, on("2026-03-30"))] == [300]


def test_till_over_limit_fires(money):
    [found] = seen(money, Check.TILL_OVER_LIMIT, during("2026-07-01", "2026-12-25"), till_limit_roubles=1000)
    assert "на конец дня 03.08.2026 остаток кассы был выше лимита 1 000,00 ₽ на 500,00 ₽" in found.text


def test_cash_for_wages_may_stay_over_the_limit(money):
    assert seen(money, Check.TILL_OVER_LIMIT, during("2026-06-01", "2026-06-30"), till_limit_roubles=1000) == []


def test_with_no_limit_set_the_till_is_not_checked(money):
    with pytest.raises(NotRunError, match="no_till_limit"):
        seen(money, Check.TILL_OVER_LIMIT)


@pytest.fixture(scope="module")
def settled(tmp_path_factory):
    books = Deals()
    for party, form, second, contract in [
        ("company", "company", 40001, "№ 1"),
        ("unknown", None, 50000, "№ 1"),
        ("private", "individual", 90000, "№ 1"),
        ("exactly", "company", 40000, "№ 1"),
        ("two contracts", "company", 60000, "№ 2"),
        ("undone", "company", 60000, "№ 1"),
    ]:
        books.entity("counterparty", party, form=form)
        _enter(books, "2026-03-10", "50.01", books.place("62.02", None, party), 60000)
        last = _enter(books, "2026-04-10", "50.01", books.place("62.02", None, party, contract), second)
    _reverse(books, "2026-04-12", last, "50.01", books.place("62.02", None, "undone"), 60000)
    books.entity("counterparty", "trader", form="sole_trader")
    _enter(books, "2026-03-11", books.place("60.02", None, "trader"), "50.01", 120000)
    _enter(books, "2026-03-11", side("70", person="wages"), "50.01", 150000)

    def issue(person, day, amount):
        return _enter(books, day, side("71.01", person=person), "50.01", amount)

    issue("silent", "2026-08-25", 150000)
    issue("silent", "2026-12-20", 700)
    _enter(books, "2026-09-01", "26", side("71.01", person="silent"), 50000)
    _reverse(books, "2026-12-23", issue("silent", "2026-12-22", 9000), side("71.01", person="silent"), "50.01", 9000)
    issue("fresh", "2026-11-25", 3000)
    issue("second advance", "2026-10-01", 3000)
    issue("second advance", "2026-12-10", 2000)
    _enter(books, "2026-12-15", "26", side("71.01", person="second advance"), 3500)
    _enter(books, "2026-03-01", "26", side("71.01", person="overspent"), 800)

    _enter(books, "2025-12-29", "57.03", "62.Р", 4000)
    _enter(books, "2026-01-14", "51", "57.03", 3900)
    _enter(books, "2026-12-18", "57.03", "62.Р", 2500)
    _enter(books, "2026-11-02", "51", "57.01", 7000)
    with books.reader(tmp_path_factory.mktemp("settled")) as opened:
        yield opened


def test_cash_over_legal_limit_fires(settled):
    found = by_name(seen(settled, Check.CASH_OVER_LEGAL_LIMIT))
    assert (found["company"].finding.severity, found["company"].finding.since) == (Severity.HIGH, date(2026, 4, 10))
    assert "принято наличными 100 001,00 ₽, что на 1,00 ₽ больше" in found["company"].text
    assert "выдано наличными 120 000,00 ₽" in found["trader"].text
    assert found["unknown"].finding.severity is Severity.LOW
    assert "контрагент — частное лицо" in found["unknown"].text


def test_private_persons_wages_imprest_and_the_very_limit_are_lawful(settled):
    assert set(by_name(seen(settled, Check.CASH_OVER_LEGAL_LIMIT))) == {"company", "trader", "unknown"}


def test_the_legal_limit_counts_payments_before_the_period(settled):
    found = seen(settled, Check.CASH_OVER_LEGAL_LIMIT, during("2026-04-01", "2026-04-30"))
    assert {each.name: each.finding.amount for each in found} == {"company": 100001, "unknown": 110000}


def test_stuck_in_transit_fires(settled):
    found = by_name(seen(settled, Check.STUCK_IN_TRANSIT))
    assert (found["57.03"].finding.amount, found["57.03"].finding.since) == (100, date(2025, 12, 29))
    assert "комиссию банка" in found["57.03"].text
    assert found["57.01"].finding.amount == 7000


def test_new_year_holidays_are_no_delay(settled):
    assert add_working_days(date(2025, 12, 29), 2) == date(2026, 1, 9)
    assert seen(settled, Check.STUCK_IN_TRANSIT, on("2026-01-13")) == []


def test_late_expense_report_fires(settled):
    found = by_name(seen(settled, Check.LATE_EXPENSE_REPORT))["silent"].finding
    assert (found.amount, found.since) == (100000, date(2026, 8, 25))
    assert [(each.amount, each.balance) for each in found.documents] == [(150000, 100000)]


@pytest.mark.parametrize("person", ["fresh", "second advance", "overspent"])
def test_money_issued_lately_is_not_late(settled, person):
    assert person not in by_name(seen(settled, Check.LATE_EXPENSE_REPORT))
