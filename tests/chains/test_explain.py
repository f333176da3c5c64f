from datetime import date
from decimal import Decimal

import pytest

from executors.contracts import Status
from executors.contracts.chains import Move, Reason
from normalizer.contracts import Check, Instant, What
from tests.checks.deals import PARTY, Deals, ask, text_of


def explain(books, folder, only=(), **parts):
    result, worded = ask(books, folder, What.CHAIN, only={"counterparty": PARTY, **dict(only)}, **parts)
    return result, text_of(worded)


@pytest.mark.parametrize("journal", [False, True])
def test_a_debt_and_an_advance_on_one_contract(tmp_path, journal):
    books = Deals(journal)
    books.money_out("2026-03-01", 700)
    purchase = books.purchase("2026-03-10", 1500)
    books.money_out("2026-03-20", 500, "60.01", to=purchase)
    result, text = explain(books, tmp_path)
    assert [(each.account, each.balance) for each in result.items] == [("60.02", 700), ("60.01", -1000)]
    assert [(link.move, link.change) for link in result.items[1].links] == [(Move.DELIVERY, -1500), (Move.PAYMENT, 500)]
    assert "наш долг 1 000,00 ₽ (Кт 60.01) и выданный аванс 700,00 ₽ (Дт 60.02)" in text
    assert "Итоговое сальдо — 300,00 ₽ в пользу контрагента." in text
    assert "рвётся на шаге «зачёт аванса»" in text
    assert "Поступление 0000-000003 от 10.03.2026 на 1 500,00 ₽, по договору № 1: остаток 1 000,00 ₽" in text


def test_a_payment_on_the_wrong_contract_is_seen_from_either_contract(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 900, contract="№ 2")
    result, text = explain(books, tmp_path, {"contract": "№ 1"})
    assert [each.balance for each in result.summary.standings] == [900]
    assert [each.check for each in result.summary.findings] == [Check.WRONG_CONTRACT]
    assert "по договору № 2" in text


@pytest.mark.parametrize(("debts", "paid"), [([900], 900), ([500], 900), ([500, 400], 900)])
def test_that_a_contract_has_no_deliveries_is_said_once(tmp_path, debts, paid):
    books = Deals()
    for place, debt in enumerate(debts, 1):
        books.sale("2026-03-01", debt, contract=f"№ {place}")
    books.money_in("2026-03-10", paid, contract="№ 9")
    result, text = explain(books, tmp_path)
    [finding] = result.summary.findings
    assert len(finding.with_related()) == len(debts) + 1
    assert text.count("отгрузок") == 1
    assert "290 дней при пороге 90 дней" in text
    assert all(f"{debt},00 ₽" in text.split("рвётся")[1].split("\n")[0] for debt in debts)


def test_two_honest_contracts_are_no_mistake(tmp_path):
    books = Deals()
    books.money_in("2026-02-05", 50, "62.01", to=books.sale("2026-02-01", 50, contract="№ 2"), contract="№ 2")
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 400, contract="№ 2")
    result, text = explain(books, tmp_path, when=Instant(day=date(2026, 3, 31)))
    assert (result.summary.findings, result.summary.reasons) == ([], [Reason.SEPARATE_CONTRACTS])
    assert "По договору № 1 — долг покупателя 900,00 ₽ (Дт 62.01); по договору № 2 — полученный аванс 400,00 ₽" in text
    assert "не ошибка" in text


def test_a_plain_debt_shows_what_was_paid(tmp_path):
    books = Deals()
    books.money_in("2026-03-05", 600, "62.01", to=books.sale("2026-03-01", 900))
    result, text = explain(books, tmp_path)
    assert result.summary.reasons == [Reason.UNPAID]
    assert "оплата 600,00 ₽ (Приход 0000-000003 от 05.03.2026; Дт 51 Кт 62.01; документ указан в платеже)" in text


@pytest.mark.parametrize(("day", "balances"), [(date(2026, 3, 5), [900, -900]), (date(2026, 3, 6), [0, 0])])
def test_mutual_debts_and_their_set_off(tmp_path, day, balances):
    books = Deals()
    sale, purchase = books.sale("2026-03-01", 900), books.purchase("2026-03-02", 900, contract="№ 2")
    act = books.document("debt_adjustment", "2026-03-06", title="Корректировка долга")
    books.post("2026-03-06", books.place("60.01", purchase, contract="№ 2"), books.place("62.01", sale), 900, act)
    result, text = explain(books, tmp_path, when=Instant(day=day))
    assert [each.balance for each in result.items] == balances
    assert ("долги встречные" if any(balances) else "закрыто 900,00 ₽ (Корректировка долга") in text


def test_an_offset_names_the_payment_that_made_the_advance(tmp_path):
    books = Deals(journal=True)
    payment, sale = books.money_in("2026-03-01", 900), books.sale("2026-03-10", 900)
    books.post("2026-03-10", books.place("62.02", payment), books.place("62.01", sale), 900)
    result, text = explain(books, tmp_path)
    offset = result.items[0].links[-1]
    assert (offset.move, offset.against.kind) == (Move.ADVANCE_OFFSET, "bank_in")
    assert "нет ни долга, ни аванса" in text


def test_organisations_are_never_netted(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 900, organization="Вторая ООО")
    result, text = explain(books, tmp_path)
    assert result.summary.reasons == [Reason.SEPARATE_ORGANIZATIONS]
    assert "900,00 ₽ в нашу пользу" in text
    assert "900,00 ₽ в пользу контрагента" in text


def test_other_settlements_and_loans_are_not_hidden_but_vat_is(tmp_path):
    books = Deals()
    books.money_out("2026-03-01", 70, "76.05")
    books.money_in("2026-03-01", 5000, "66.03")
    books.post("2026-03-01", books.place("76.АВ", None), "68.02", 11)
    result, text = explain(books, tmp_path)
    assert [(each.account, each.balance) for each in result.summary.standings] == [("76.05", 70)]
    assert "5 000,00 ₽ (Кт 66.03)" in text


def test_no_postings_is_an_empty_answer(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    result, text = explain(books, tmp_path, when=Instant(day=date(2026, 2, 1)))
    assert result.status is Status.EMPTY
    assert "нет ни одной проводки" in text


def test_a_cut_list_keeps_the_largest_and_still_adds_up(tmp_path):
    books = Deals()
    for amount in (10, 40, 20, 30):
        books.sale("2026-03-01", amount)
    result, text = explain(books, tmp_path, page_rows=2)
    assert (sorted(each.balance for each in result.items), result.summary.off_page) == ([30, 40], 30)
    assert "Незакрытых документов — 4, в таблице — 2" in text
    assert result.summary.discrepancy(result.items[:1]) == "documents add up to 70.00, not 100.00"
    assert result.summary.discrepancy([result.items[0].model_copy(update={"balance": Decimal(1)})])


@pytest.mark.parametrize("only", [{}, {"contract": "№ 1"}])
def test_a_payment_on_a_twin_card_is_named(tmp_path, only):
    books = Deals()
    for name, kpp in ((PARTY, "770001001"), ("Двойник", "770001001"), ("Филиал", "540001001")):
        books.entity("counterparty", name, inn="7700000001", kpp=kpp)
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 600, party="Двойник", contract="№ 2")
    books.money_in("2026-03-11", 300, party="Филиал", contract="№ 3")
    result, text = explain(books, tmp_path, only)
    assert [(each.check, each.amount) for each in result.summary.findings] == [(Check.DUPLICATE_COUNTERPARTY, 600)]
    assert "от 10.03.2026 на 600,00 ₽" in text.split("на карточке «Двойник» — ")[1].split("\n")[0]
    assert "Филиал" not in text


def test_a_twin_card_that_owes_too_breaks_nothing(tmp_path):
    books = Deals()
    for name in (PARTY, "Двойник"):
        books.entity("counterparty", name, inn="7700000001")
        books.sale("2026-03-01", 900, party=name)
    result, _ = explain(books, tmp_path)
    assert (result.summary.findings, result.summary.reasons) == ([], [Reason.UNPAID])
