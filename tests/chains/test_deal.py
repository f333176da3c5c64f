from datetime import date

import pytest

from executors.contracts.chains import Chain as Explanation
from executors.contracts.statements import History
from executors.problems import Problem
from executors.problems.chains import ChainProblem
from executors.store.records import Link, LinkRole
from normalizer.contracts import Chain, Dimension, Instant, Lookup, Period
from tests.chains.asking import chain
from tests.checks.deals import PARTY, Deals
from tests.ledger import TODAY, kopecks, side


def numbered(books, key, number, **fields):
    books.records = [each._replace(number=number, **fields) if each[0] == key else each for each in books.records]
    return key


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    books = Deals()
    invoice = books.document("invoice", "2026-12-01", amount=1220, number="С-1", counterparty=PARTY, title="Счёт")
    advance = books.money_in("2026-12-02", 610)
    numbered(books, advance, "П-2", links=(Link(LinkRole.INVOICE, invoice, kopecks(610)),))
    sale = books.sale("2026-12-10", 1220, links=(Link(LinkRole.INVOICE, invoice),))
    numbered(books, sale, "Р-3", vat=kopecks(220), due_day=date(2026, 12, 20))
    books.post("2026-12-10", books.place("62.02", advance), books.place("62.01", sale), 610, sale)
    on_advance = side("76.АВ", counterparty=PARTY, settlement=advance)
    books.post("2026-12-02", on_advance, "68.02", 110, advance)
    books.post("2026-12-10", "68.02", on_advance, 110, sale)
    basis = (Link(LinkRole.BASIS, sale),)
    books.document("vat_invoice_out", "2026-12-10", amount=1220, number="Ф-4", counterparty=PARTY, links=basis)
    numbered(books, books.money_in("2026-12-15", 400, "62.01", to=sale), "П-5")

    books.money_out("2026-03-01", 700, party="Ясень")
    numbered(books, books.purchase("2026-03-10", 700, party="Ясень"), "З-6")
    overpaid = numbered(books, books.purchase("2026-04-01", 1220, party="Ольха"), "З-7", vat=kopecks(220))
    books.money_out("2026-04-05", 1500, "60.01", to=overpaid, party="Ольха")
    for number, day in (("Р-8", "2026-05-01"), ("Р-9", "2026-05-02")):
        numbered(books, books.sale(day, 100, to="", party="Вяз", contract="№ 7"), number)
    books.money_in("2026-05-03", 130, "62.01", to="", party="Вяз", contract="№ 7")
    books.document("sale", "2026-06-01", amount=50, number="Р-10", counterparty=PARTY, posted=False)
    books.document("payroll", "2026-06-30", number="Н-11")
    books.document("invoice", "2026-07-01", amount=90, number="С-12", counterparty=PARTY)
    with books.reader(tmp_path_factory.mktemp("deals")) as reader:
        yield reader


def deal(reader, number):
    return chain(reader, Chain.DEAL, lookup=Lookup(number=number))


def states(block):
    return {step.name: step.state for step in block.steps}


def test_a_sale_says_first_what_paid_it_and_what_remains(reader):
    result, text, block = deal(reader, "Р-3")
    lead, paid, term = text.splitlines()[:3]
    assert lead.endswith("оплачено частично, 1 010,00 ₽; осталось 210,00 ₽.")
    assert "П-2 от 02.12.2026 — 610,00 ₽ (зачёт аванса); Приход П-5 от 15.12.2026 — 400,00 ₽" in paid
    assert term == "Срок оплаты — 20.12.2026, просрочка 5 дней."
    assert block.figure.value == "210.00"
    assert list(states(block).values()) == ["confirmed", "confirmed", "missing", *["confirmed"] * 4]
    assert "вычет 110,00 ₽ (Дт 68.02 Кт 76.АВ)" in text
    [first] = result.items[0].refers_to()
    assert (first.dimension, first.id) == (Dimension.DOCUMENT, result.summary.document.id)
    result.summary.debts[0].settled_by.pop()
    assert result.summary.discrepancy(result.items)


def test_an_invoice_is_paid_only_by_the_payments_that_name_it(reader):
    _, text, block = deal(reader, "С-1")
    assert block.figure.value == "610.00"
    assert "Р-3 от 10.12.2026 на 1 220,00 ₽: оплачено частично, 1 010,00 ₽; осталось 210,00 ₽" in text


def test_an_invoice_that_went_no_further(reader):
    _, text, block = deal(reader, "С-12")
    assert "не оплачено, осталось 90,00 ₽" in text
    assert (states(block)["Оплата"], states(block)["Отгрузка"]) == ("missing", "missing")


@pytest.mark.parametrize(("number", "amount"), [("П-2", "610,00"), ("П-5", "400,00")])
def test_a_payment_says_what_it_paid(reader, number, amount):
    assert f"разнесён так: {amount} ₽ — Реализация Р-3 от 10.12.2026." in deal(reader, number)[1]


def test_a_vat_invoice_leads_to_its_sale(reader):
    assert "Р-3 от 10.12.2026 на 1 220,00 ₽: оплачено частично" in deal(reader, "Ф-4")[1]


def test_an_advance_that_was_not_offset_breaks_the_chain_and_is_no_plain_debt(reader):
    _, text, block = deal(reader, "З-6")
    assert (states(block)["Оплата"], states(block)["Зачёт аванса"]) == ("confirmed", "broken")
    assert "есть оплата, которая на этот документ не отнесена" in text
    assert "рвётся на шаге «зачёт аванса»" in text


def test_an_overpayment_shows_the_delivery_with_and_without_vat(reader):
    _, text, block = deal(reader, "З-7")
    assert "оплачено 1 500,00 ₽, переплата 280,00 ₽" in text
    assert (block.figure, states(block)["Оплата"]) == (None, "broken")
    _, text, block = chain(reader, Chain.EXPLAIN, Instant(day=TODAY), {"counterparty": "Ольха"})
    assert "на 1 220,00 ₽ (без НДС 1 000,00 ₽)" in text
    assert "оплата 1 500,00 ₽" in text
    assert "с 05.04.2026" in text
    assert states(block)["Оплата"] == "broken"


@pytest.mark.parametrize(("number", "left", "payment"), [("Р-8", 0, "confirmed"), ("Р-9", 70, "missing")])
def test_payments_that_name_no_document_pay_the_oldest(reader, number, left, payment):
    result, text, block = deal(reader, number)
    assert [(each.booked, each.left) for each in result.summary.debts] == [(100, left)]
    assert "по порядку дат" in text
    assert "оплат не было" not in text
    assert states(block)["Оплата"] == payment


def test_an_unposted_sale_is_not_called_unpaid(reader):
    _, text, block = deal(reader, "Р-10")
    assert "документ не проведён" in text
    assert (block.figure, states(block)["Отгрузка"]) == (None, "broken")


def test_a_document_outside_settlements_has_no_deal(reader):
    with pytest.raises(Problem) as raised:
        deal(reader, "Н-11")
    assert raised.value.code is ChainProblem.NOT_A_DEAL


def test_a_contract_alone_is_explained_or_for_a_period_listed(reader):
    result, text, _ = chain(reader, Chain.DEAL, only={"contract": "№ 7"})
    assert isinstance(result.summary, Explanation)
    assert "долг покупателя 70,00 ₽" in text
    day = Period(start=date(2026, 5, 2), end=date(2026, 5, 2))
    result, _, _ = chain(reader, Chain.DEAL, day, {"contract": "№ 7"})
    assert isinstance(result.summary, History)
    assert [each.balance for each in result.items] == [200]


def test_a_journal_says_which_steps_it_cannot_see(tmp_path):
    books = Deals(journal=True, details=())
    sale = numbered(books, books.sale("2026-03-01", 900), "Р-1")
    books.money_in("2026-03-05", 900, "62.01", to=sale)
    with books.reader(tmp_path) as reader:
        _, text, block = deal(reader, "Р-1")
    assert "оплачено полностью" in text
    assert (states(block)["Счёт на оплату"], states(block)["Счёт-фактура"]) == ("unknown", "unknown")
