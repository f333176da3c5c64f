from datetime import date
from decimal import Decimal
from unittest.mock import Mock

import pytest

from executors.checks.rules import settlements
from executors.checks.survey import survey
from executors.contracts import Options
from executors.contracts.findings import Severity
from normalizer.contracts import Check, Query, What
from tests.checks.deals import Deals
from tests.checks.surveyed import NotRunError, by_name, on, seen
from tests.ledger import TODAY


def _term(books, party, days, **fields):
    books.entity("counterparty", party)
    books.entity("contract", "№ 1", party + "№ 1", owner=party, payment_days=days, **fields)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    books = Deals(first_day="2023-01-01")
    for party, day, term in [
        ("late", "2026-11-01", 30),
        ("very late", "2026-06-01", 30),
        ("due today", "2026-11-25", 30),
        ("long term", "2026-06-01", 365),
        ("covered", "2026-06-01", 30),
        ("half covered", "2026-06-01", 30),
        ("paid elsewhere", "2026-06-01", 30),
        ("reversed", "2026-06-01", 30),
        ("barred", "2023-11-01", 30),
        ("barred but for its term", "2023-11-01", 90),
    ]:
        _term(books, party, term)
        sale = books.sale(day, 1000, party=party)
        if party == "reversed":
            books.sale("2026-06-05", -1000, to=sale, party=party)
    books.money_in("2026-05-01", 1000, party="covered")
    books.money_in("2026-05-01", 400, party="half covered")
    books.money_in("2026-06-10", 1000, party="paid elsewhere", contract="№ 2")
    books.purchase("2023-12-24", 700, party="unclaimed")
    books.purchase("2023-12-25", 700, party="three years today")
    books.post("2023-03-01", books.place("76.АВ", None, "technical"), "68.02", 50)

    for role, pay, deliver, debt in (
        ("supplier", books.money_out, books.purchase, "60.01"),
        ("customer", books.money_in, books.sale, "62.01"),
    ):
        pay("2026-04-01", 5000, party=f"idle {role}")
        pay("2026-12-01", 300, party=f"idle {role}")
        pay("2026-10-26" if role == "supplier" else "2026-09-26", 5000, party=f"fresh {role}")
        pay("2026-04-01", 5000, party=f"delivering {role}")
        pay(
            "2026-05-02",
            200,
            debt,
            to=deliver("2026-05-01", 200, party=f"delivering {role}"),
            party=f"delivering {role}",
        )
        deliver("2026-03-01", 5000, party=f"not offset {role}")
        pay("2026-04-01", 5000, party=f"not offset {role}")
        pay("2026-04-03", -5000, to=pay("2026-04-01", 5000, party=f"undone {role}"), party=f"undone {role}")

    _term(books, "currency contract", None, currency="USD")
    for party, total, paid, day, account in [
        ("kopecks", "1000.47", 1000, "2026-07-10", "62.01"),
        ("ten roubles", 1010, 1000, "2026-11-25", "62.01"),
        ("more than ten", "1010.01", 1000, "2026-07-10", "62.01"),
        ("moved lately", "1000.47", 1000, "2026-11-26", "62.01"),
        ("top-up", 366, 360, "2026-07-10", "62.01"),
        ("currency", "1000.47", 1000, "2026-07-10", "62.21"),
        ("currency contract", "1000.47", 1000, "2026-07-10", "62.01"),
    ]:
        books.money_in(
            day, paid, account, to=books.sale("2026-07-01", Decimal(total), account, party=party), party=party
        )
    with books.reader(tmp_path_factory.mktemp("books")) as opened:
        yield opened


@pytest.fixture(scope="module")
def late(reader):
    return by_name(seen(reader, Check.LATE_DEBT))


def test_late_debt_fires(late):
    found = late["late"].finding
    assert (found.amount, found.severity, found.since) == (1000, Severity.MEDIUM, date(2026, 11, 1))
    assert "срок оплаты — 01.12.2026, просрочка — 24 дня" in late["late"].text
    assert late["very late"].finding.severity is Severity.HIGH


@pytest.mark.parametrize("party", ["due today", "long term", "covered", "paid elsewhere", "reversed"])
def test_a_debt_in_term_or_covered_is_not_late(late, party):
    assert party not in late


def test_only_the_uncovered_part_is_late(late):
    assert late["half covered"].finding.amount == 600


def test_a_review_looks_for_misplaced_payments_once(reader, monkeypatch):
    search = Mock(wraps=settlements.misplaced_payments)
    monkeypatch.setattr(settlements, "misplaced_payments", search)
    checks = (Check.WRONG_CONTRACT, Check.LATE_DEBT)
    done = survey(Query(what=What.CHECK, checks=checks, when=on(str(TODAY))), checks, reader, Options(TODAY))
    assert ({each.check for each in done.found}, search.call_count) == (set(checks), 1)


def test_without_terms_lateness_is_unknown_until_a_default_is_set(tmp_path):
    books = Deals(journal=True, details=())
    books.sale("2026-06-01", 1000)
    with books.reader(tmp_path) as reader:
        with pytest.raises(NotRunError, match="no_payment_terms"):
            seen(reader, Check.LATE_DEBT)
        assert [each.finding.params["due"] for each in seen(reader, Check.LATE_DEBT, payment_days=10)] == [
            date(2026, 6, 11)
        ]


def test_stale_supplier_advance_fires(reader):
    [found] = seen(reader, Check.STALE_SUPPLIER_ADVANCE)
    assert (found.name, found.finding.amount, found.finding.since) == ("idle supplier", 5000, date(2026, 4, 1))
    assert "268 дней при пороге 60 дней" in found.text


def test_stale_customer_advance_fires(reader):
    found = by_name(seen(reader, Check.STALE_CUSTOMER_ADVANCE))
    assert {name: each.finding.amount for name, each in found.items()} == {
        "idle customer": 5000,
        "paid elsewhere": 1000,
    }
    assert "по другому договору числится долг" in found["paid elsewhere"].text


@pytest.mark.parametrize("state", ["fresh", "delivering", "not offset", "undone"])
def test_an_advance_that_is_young_or_has_its_delivery_is_not_stale(reader, state):
    assert f"{state} supplier" not in by_name(seen(reader, Check.STALE_SUPPLIER_ADVANCE))
    assert f"{state} customer" not in by_name(seen(reader, Check.STALE_CUSTOMER_ADVANCE))


def test_the_age_of_a_stale_advance_is_a_setting_and_counts_to_the_date_asked(reader):
    assert "fresh supplier" in by_name(seen(reader, Check.STALE_SUPPLIER_ADVANCE, supplier_advance_days=59))
    assert seen(reader, Check.STALE_SUPPLIER_ADVANCE, on("2026-05-31")) == []


def test_time_barred_debt_fires(reader):
    found = by_name(seen(reader, Check.TIME_BARRED_DEBT))
    assert {name: each.finding.amount for name, each in found.items()} == {"barred": 1000, "unclaimed": 700}
    assert "со срока оплаты (01.12.2023)" in found["barred"].text
    assert "на счёт 91.01" in found["unclaimed"].text


def test_kopeck_residue_fires(reader):
    found = by_name(seen(reader, Check.KOPECK_RESIDUE))
    assert (found["kopecks"].finding.amount, found["ten roubles"].finding.amount) == (Decimal("0.47"), 10)
    assert "последнее движение было 10.07.2026" in found["kopecks"].text


@pytest.mark.parametrize("party", ["more than ten", "moved lately", "top-up", "currency", "currency contract"])
def test_a_residue_with_a_reason_is_left_alone(reader, party):
    assert party not in by_name(seen(reader, Check.KOPECK_RESIDUE))
