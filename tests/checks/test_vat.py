"""Checks of VAT. Each counterparty of a ledger is one case."""

from datetime import date

import pytest

from executors.store.records import Line, Link, LinkRole, PartyForm
from normalizer.contracts import Check, Instant, Period
from tests.checks.trade import Found, Trade
from tests.ledger import kopecks, side

NO_INVOICE, WRONG, ADVANCE, UNDEDUCTED, UNRESTORED = CHECKS = (
    Check.MISSING_VAT_INVOICE,
    Check.WRONG_VAT,
    Check.ADVANCE_VAT,
    Check.UNDEDUCTED_VAT,
    Check.UNRESTORED_VAT,
)


def line(net, vat, rate):
    return Line(None, 1000, kopecks(net), kopecks(vat), rate)


def basis(document):
    return (Link(LinkRole.BASIS, document),)


class Taxed(Trade):
    def sale(self, at, party, vat=220, rate="22", invoiced=True, kind="sale", net=1000, links=()):
        header = {"amount": net + vat, "lines": (line(net, vat, rate),), "links": links}
        sale = self.document(kind, at, title="Реализация", counterparty=party, **{} if self.journal else header)
        by = None if self.journal else sale
        debt = side("62.01", counterparty=party, settlement=sale)
        self.post(at, debt, side("90.01.1", vat_rate=rate), net + vat, by)
        self.post(at, side("90.03", vat_rate=rate), "68.02", vat, by)
        if invoiced and not self.journal:
            self.document("vat_invoice_out", at if invoiced is True else invoiced, links=basis(sale))
        return sale

    def purchase(self, at, party, vat=220, rate="22", deducted=220, invoiced=True, account="19.03", **header):
        lines = (line(1000, vat, rate),)
        receipt = self.document("purchase", at, counterparty=party, amount=1000 + vat, lines=lines, **header)
        held = side(account, counterparty=party, settlement=receipt)
        self.post(at, held, side("60.01", counterparty=party), vat, receipt)
        self.post(at, "68.02", held, deducted)
        if invoiced:
            self.document("vat_invoice_in", at, links=basis(receipt))

    def advance(self, at, party, amount, vat, account="62.02", shipped=0):
        payment = self.document("bank_in", at, title="Приход", counterparty=party, amount=amount)
        held = side(account, counterparty=party, settlement=payment)
        self.post(at, "51", held, amount, payment)
        self.post(at, held, "62.01", shipped)
        self.post(at, held._replace(account="76.АВ"), "68.02", vat)
        return payment

    def prepay(self, at, party, vat, delivered=0):
        payment = self.document("bank_out", at, title="Списание", counterparty=party, amount=1220)
        held = side("60.02", counterparty=party, settlement=payment)
        self.post(at, held, "51", 1220, payment)
        self.post(at, "60.01", held, delivered)
        self.post(at, "68.02", held._replace(account="76.ВА"), vat)


def taxed():
    books = Taxed()
    books.close("2026-06-30", "2026-09-30", "2026-11-30")
    books.sale("2026-11-27", "Клён", invoiced=False)
    books.sale("2026-11-02", "Вяз", invoiced="2026-11-20")
    books.sale("2026-11-02", "Экспортёр", 0, "0", invoiced=False)
    books.sale("2026-11-02", "В срок", invoiced="2026-11-09")
    books.sale("2026-12-21", "Свежая", invoiced=False)
    books.sale("2026-11-02", "Розница", invoiced=False, kind="retail_sale")
    books.sale("2026-11-02", "Льготная", 0, "none", invoiced=False)
    books.entity("counterparty", "Частное лицо", form=PartyForm.INDIVIDUAL)
    books.sale("2026-11-02", "Частное лицо", invoiced=False)
    shipment = books.document("sale", "2026-10-20")
    books.document("vat_invoice_out", "2026-10-20", links=basis(shipment))
    books.sale("2026-11-02", "Отгружено раньше", invoiced=False, links=basis(shipment))
    wrong = books.sale("2026-11-02", "Сторно", 200, "20", invoiced=False)
    books.sale("2026-11-03", "Сторно", -200, "20", False, "manual", -1000, (Link(LinkRole.REVERSES, wrong),))

    books.sale("2026-02-10", "Ясень", 200, "20")
    books.sale("2025-12-30", "Тополь")
    books.sale("2026-02-10", "Ольха", 202)
    books.purchase("2026-02-10", "Бук", 200, "20", 200, incoming_day=date(2026, 2, 9))
    books.sale("2026-02-10", "Округление", 221)
    books.sale("2026-02-10", "Корректировка", 200, "20", kind="sale_correction")
    books.purchase("2026-02-10", "Опоздавшая", 200, "20", 200, incoming_day=date(2025, 12, 20))
    for rate in (10, 7, 5, 0):
        books.sale("2026-02-10", "Пониженные", rate * 10, str(rate))

    books.advance("2026-08-18", "Липа", 1220, 0)
    books.advance("2026-08-18", "Ива", 1220, 220, shipped=1220)
    books.advance("2026-08-18", "Граб", 1200, 200)
    books.advance("2025-12-20", "Прошлогодний", 1200, 200)
    books.advance("2026-08-18", "Десятая", 1100, 100)
    books.advance("2026-08-18", "Валютный", 1220, 0, "62.22")
    books.advance("2026-08-18", "Льготная", 1220, 0)
    books.advance("2026-10-18", "Открытый квартал", 1220, 0)
    mixed = books.advance("2026-08-18", "Две ставки", 2320, 320)
    lines = (line(1000, 220, "22/122"), line(1000, 100, "10/110"))
    books.document("vat_invoice_out", "2026-08-18", links=basis(mixed), lines=lines)
    late = books.advance("2026-08-18", "Вычет позже", 1220, 220, shipped=1220)
    books.post("2026-10-05", "68.02", side("76.АВ", counterparty="Вычет позже", settlement=late), 220)

    books.purchase("2026-07-14", "Кедр", deducted=0, invoiced=False)
    books.purchase("2026-12-14", "Пихта", deducted=440)
    books.purchase("2023-07-14", "Тис", 200, "20", deducted=0)
    books.purchase("2026-07-14", "Отложенный", deducted=0)
    books.purchase("2026-10-14", "Недавний", deducted=0, invoiced=False)
    books.purchase("2026-07-14", "Для экспорта", deducted=0, invoiced=False, account="19.07")

    books.prepay("2026-08-03", "Сосна", 220, delivered=610)
    books.prepay("2026-11-03", "Ель", 220, delivered=1220)
    books.prepay("2026-08-03", "Ждём поставку", 220)
    books.prepay("2026-08-03", "Без вычета", 0)
    return books


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return Found(taxed(), tmp_path_factory.mktemp("vat"), *CHECKS)


def test_missing_vat_invoice_fires(found):
    assert found["Клён"] == [(NO_INVOICE, "high", 220)]
    assert "не выставлен счёт-фактура, срок истёк 02.12.2026" in found.text("Клён")
    assert "Не ошибка, если выдан УПД со статусом 1" in found.text("Клён")
    assert found["Экспортёр"] == [(NO_INVOICE, "high", 0)]
    assert found["Вяз"] == [(NO_INVOICE, "low", 220)]
    assert "выставлен 20.11.2026, а срок истёк 09.11.2026" in found.text("Вяз")


def test_wrong_vat_fires(found):
    assert found["Ясень"] == found["Тополь"] == found["Бук"] == [(WRONG, "high", 20)]
    assert "ставка 20 %, а на дату отгрузки действует 22 %: НДС 200,00 ₽ вместо 220,00 ₽" in found.text("Ясень")
    assert "запросите исправленный счёт-фактуру" in found.text("Бук")
    assert found["Ольха"] == [(WRONG, "high", 18)]
    assert "указан НДС 202,00 ₽, а по ставке 22 % выходит 220,00 ₽" in found.text("Ольха")


def test_advance_vat_fires(found):
    assert found["Липа"] == found["Ива"] == [(ADVANCE, "high", 220)]
    assert "30.09.2026 с полученных авансов на 1 220,00 ₽ причитается НДС 220,00 ₽" in found.text("Липа")
    assert "авансов нет, а на счёте 76.АВ остался НДС" in found.text("Ива")
    assert str(found.one("Граб").amount) == "16.39"


def test_undeducted_vat_fires(found):
    assert found["Кедр"] == found["Пихта"] == [(UNDEDUCTED, "medium", 220)]
    assert "счёта-фактуры в базе нет" in found.text("Кедр")
    assert "кредитовое сальдо 220,00 ₽" in found.text("Пихта")
    assert "больше трёх лет" in found.text("Тис")


def test_unrestored_vat_fires(found):
    assert found["Сосна"] == [(UNRESTORED, "high", 110)]
    assert "в незачтённых авансах на 610,00 ₽ его не больше 110,00 ₽" in found.text("Сосна")
    assert found["Ель"] == [(UNRESTORED, "low", 220)]


INNOCENT = {
    "an invoice by the Monday after the fifth day": "В срок",
    "five days are not over": "Свежая",
    "retail": "Розница",
    "an exempt sale and its advance": "Льготная",
    "a private person": "Частное лицо",
    "invoiced with the shipment": "Отгружено раньше",
    "a reversed sale": "Сторно",
    "a rouble of rounding": "Округление",
    "a correction of last year": "Корректировка",
    "a receipt of last year entered late": "Опоздавшая",
    "reduced rates": "Пониженные",
    "an advance of last year": "Прошлогодний",
    "an advance at 10%": "Десятая",
    "an advance at two rates": "Две ставки",
    "an export advance": "Валютный",
    "the quarter is not closed": "Открытый квартал",
    "deducted since": "Вычет позже",
    "a deduction put off": "Отложенный",
    "the quarter is not over": "Недавний",
    "bought for export": "Для экспорта",
    "an open advance to a supplier": "Ждём поставку",
    "no deduction from an advance": "Без вычета",
}


@pytest.mark.parametrize("case", INNOCENT)
def test_not_flagged(found, case):
    assert found[INNOCENT[case]] == []


def test_a_period_is_judged_by_what_came_after_and_an_instant_is_not(tmp_path_factory):
    november = Period(start=date(2026, 11, 1), end=date(2026, 11, 30))
    within = Found(taxed(), tmp_path_factory.mktemp("period"), NO_INVOICE, WRONG, when=november)
    assert (within["Клён"], within["Ясень"]) == ([(NO_INVOICE, "high", 220)], [])
    then = Found(taxed(), tmp_path_factory.mktemp("instant"), NO_INVOICE, when=Instant(day=date(2026, 11, 15)))
    assert (then["Клён"], then["Вяз"]) == ([], [(NO_INVOICE, "high", 220)])


def test_a_journal_shows_rates_and_balances_but_no_invoices(tmp_path):
    books = Taxed(journal=True)
    books.sale("2026-02-10", "Ясень", 200, "20")
    books.sale("2026-02-11", "Корректировка", 200, "20", kind="sale_correction")
    books.sale("2026-02-12", "Ольха", 190)
    books.purchase("2026-04-14", "Кедр", deducted=0, invoiced=False)
    books.purchase("2026-07-14", "Недавний", deducted=0, invoiced=False)
    found = Found(books, tmp_path, *CHECKS)
    assert found.reasons == ["no_detail", None, "no_closed_quarter", None, None]
    assert found["Ясень"] == [(WRONG, "high", 20)]
    assert "с продаж начислен НДС 190,00 ₽, а по их ставкам выходит 214,59 ₽" in found.text("90.03")
    assert "получен ли счёт-фактура, из этих данных не видно" in found.text("Кедр")
    assert found["Корректировка"] == found["Недавний"] == []


def test_a_journal_never_calls_recent_input_vat_clean(tmp_path):
    books = Taxed(journal=True)
    books.purchase("2026-07-14", "Недавний", deducted=0, invoiced=False)
    assert Found(books, tmp_path, UNDEDUCTED).reasons == ["no_detail"]


def test_advances_bear_no_vat_after_a_move_to_the_simplified_regime(tmp_path):
    books = Taxed()
    books.sale("2025-03-10", "Клён", 200, "20")
    books.close("2026-09-30")
    books.post("2026-09-30", "99.01.1", "68.12", 70)
    books.post("2026-08-18", "51", side("62.02", counterparty="Липа"), 1220)
    assert Found(books, tmp_path, ADVANCE)["Липа"] == []
