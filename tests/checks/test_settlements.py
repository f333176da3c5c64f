from datetime import date

import pytest

from executors.contracts.findings import Ending, Severity
from executors.store.records import Link, LinkRole
from normalizer.contracts import Check
from tests.checks.deals import PARTY, Deals, ask, flagged, text_of


@pytest.mark.parametrize("journal", [False, True])
def test_customer_advance_not_offset_fires(tmp_path, journal):
    books = Deals(journal)
    books.money_in("2026-03-01", 700)
    books.sale("2026-03-10", 1000)
    result, worded = ask(books, tmp_path)
    [found] = result.items
    assert (found.check, found.severity, found.amount) == (Check.CUSTOMER_ADVANCE_NOT_OFFSET, Severity.HIGH, 700)
    assert (found.since, found.culprit.document.kind, found.culprit.amount) == (date(2026, 3, 10), "sale", 1000)
    assert [each.balance for each in found.documents] == [1000, -700]
    assert "отгрузка не зачла прежнюю оплату" in text_of(worded)
    assert "Не ошибка, если аванс оставлен намеренно" in text_of(worded)


def test_supplier_advance_not_offset_fires(tmp_path):
    books = Deals()
    books.purchase("2026-03-01", 500)
    books.money_out("2026-03-10", 800)
    result, worded = ask(books, tmp_path)
    [found] = result.items
    assert (found.check, found.amount) == (Check.SUPPLIER_ADVANCE_NOT_OFFSET, 500)
    assert found.culprit.document.kind == "bank_out"
    assert "оплата попала в авансы, хотя долг уже был" in text_of(worded)


def test_an_offset_advance_is_clean(tmp_path):
    books = Deals()
    payment, sale = books.money_in("2026-03-01", 700), books.sale("2026-03-10", 1000)
    books.post("2026-03-10", books.place("62.02", payment), books.place("62.01", sale), 700, sale)
    assert flagged(books, tmp_path) == []


@pytest.mark.parametrize("apart", [{"organization": "Вторая ООО"}, {"party": "Ясень"}, {"account": "62.22"}])
def test_debt_and_advance_that_cannot_be_offset_are_clean(tmp_path, apart):
    books = Deals()
    books.sale("2026-03-10", 1000)
    books.money_in("2026-03-11", 1000, **apart)
    assert flagged(books, tmp_path) == []


def test_wrong_contract_fires(tmp_path):
    books = Deals()
    books.purchase("2026-03-01", 900)
    books.money_out("2026-03-10", 400, contract="№ 2")
    result, worded = ask(books, tmp_path)
    [found] = result.items
    assert (found.check, found.severity, found.amount) == (Check.WRONG_CONTRACT, Severity.MEDIUM, 400)
    assert "400,00 ₽ числится по договору № 2, где поступлений в данных нет, а долг 900,00 ₽ — по договору № 1" in (
        text_of(worded)
    )


@pytest.mark.parametrize(
    ("delivered", "paid", "expected"),
    [("2025-02-01", 900, [(Check.WRONG_CONTRACT, 900)]), ("2025-02-01", 400, []), ("2026-02-01", 900, [])],
    ids=["idle contract, equal sum", "idle contract, other sum", "contract in use"],
)
def test_a_contract_with_its_own_deliveries(tmp_path, delivered, paid, expected):
    books = Deals()
    earlier = books.sale(delivered, 50, contract="№ 2")
    books.money_in(delivered, 50, "62.01", to=earlier, contract="№ 2")
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", paid, contract="№ 2")
    assert flagged(books, tmp_path) == expected


def test_a_contract_in_another_currency_is_not_the_wrong_one(tmp_path):
    books = Deals()
    books.purchase("2026-03-01", 900, "60.21")
    books.money_out("2026-03-10", 900, "60.22", contract="№ 2")
    for name, currency in (("№ 1", "USD"), ("№ 2", "CNY")):
        books.entity("contract", name, PARTY + name, owner=PARTY, currency=currency)
    assert flagged(books, tmp_path) == []


def test_a_write_off_is_no_payment_on_the_wrong_contract(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.post("2026-03-10", "91.02", books.place("62.01", None, contract="№ 2"), 300)
    result, worded = ask(books, tmp_path)
    assert [(each.check, each.related) for each in result.items] == [(Check.WRONG_SIDE, [])]
    assert "переплат" not in text_of(worded).lower()


def test_one_debt_is_not_matched_with_two_payments(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-05", 500, contract="№ 2")
    books.money_in("2026-03-10", 900, contract="№ 3")
    assert flagged(books, tmp_path) == [(Check.WRONG_CONTRACT, 900)]


def test_opposite_documents_fires(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 900, "62.01", to="")
    [found] = ask(books, tmp_path)[0].items
    assert (found.check, found.amount, found.culprit.document.kind) == (Check.OPPOSITE_DOCUMENTS, 900, "bank_in")


def test_opposite_documents_cannot_run_without_document_analytics(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900, to="")
    books.money_in("2026-03-10", 400, "62.01", to="")
    result, worded = ask(books, tmp_path, checks=[Check.OPPOSITE_DOCUMENTS])
    assert [each.ending for each in result.summary.outcomes] == [Ending.NOT_RUN]
    assert "не выполнялась" in worded.lead
    assert "замечаний нет" not in text_of(worded)


@pytest.mark.parametrize(
    ("account", "is_debit"), [("62.01", False), ("60.02", False), ("60.01", True), ("62.02", True)]
)
def test_wrong_side_fires(tmp_path, account, is_debit):
    books = Deals()
    (books.money_out if is_debit else books.money_in)("2026-03-10", 250, account)
    result, worded = ask(books, tmp_path)
    assert [(each.check, each.amount, each.accounts) for each in result.items] == [(Check.WRONG_SIDE, 250, [account])]
    assert f"{'дебетовое' if is_debit else 'кредитовое'} сальдо 250,00 ₽" in text_of(worded)


def test_account_76_has_no_wrong_side(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 10)
    books.money_out("2026-03-10", 250, "76.05")
    books.money_in("2026-03-10", 250, "76.06")
    assert flagged(books, tmp_path) == []


def test_a_negative_turnover_that_leaves_the_proper_side_is_clean(tmp_path):
    books = Deals()
    books.sale("2026-03-10", -300, to=books.sale("2026-03-01", 900))
    assert flagged(books, tmp_path) == []


@pytest.mark.parametrize("shares_subconto", [True, False])
def test_a_fully_reversed_document_is_not_flagged(tmp_path, shares_subconto):
    books = Deals()
    original = books.purchase("2026-03-01", 900)
    books.purchase(
        "2026-03-02", -900, to=original if shares_subconto else "", links=(Link(LinkRole.REVERSES, original),)
    )
    assert flagged(books, tmp_path) == []


def test_the_payment_of_a_reversed_document_is_still_flagged(tmp_path):
    books = Deals()
    original = books.sale("2026-03-01", 900)
    books.money_in("2026-03-02", 900, "62.01", to=original)
    books.sale("2026-03-03", -900, to=original, links=(Link(LinkRole.REVERSES, original),))
    [found] = ask(books, tmp_path)[0].items
    assert (found.check, found.amount, found.culprit.document.kind) == (Check.WRONG_SIDE, 900, "bank_in")
