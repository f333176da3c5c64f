from executors.problems.answers import AnswerProblem
from executors.problems.reports import ReportProblem
from tests.ledger import Ledger, side
from tests.reports.asking import Answer, named


def books(terms=10, **options):
    ledger = Ledger(**options)
    ledger.entity("counterparty", "Клён", inn="7700000001")
    ledger.entity("contract", "Поставка", owner="Клён", payment_days=terms)

    def owed(document):
        return side("62.01", counterparty="Клён", contract="Поставка", settlement=document)

    def document(kind, day, number):
        return ledger.document(kind, day, number=number, counterparty="Клён", contract="Поставка")

    sale = document("sale", "2026-03-02", "17")
    ledger.post("2026-03-02", owed(sale), "90.01.1", 1220, sale)
    ledger.post("2026-03-02", "90.03", "68.02", 220, sale)
    ledger.post("2026-03-05", "51", owed(sale), 500, document("bank_in", "2026-03-05", "18"))
    ledger.post("2026-03-20", owed(sale), "90.01.1", -20, document("sale_return", "2026-03-20", "19"))
    ledger.post("2026-03-25", "26", side("60.01", counterparty="Ясень"), 300)
    ledger.post("2026-04-02", "51", owed(sale), 700, document("bank_in", "2026-04-02", "20"))
    return ledger


def values(answer):
    return {each.measure: each.value for each in answer.items}


def test_the_company_has_flows_for_the_period_and_balances_at_its_end(tmp_path):
    with books().reader(tmp_path) as reader:
        answer = Answer(reader, "overview")
    expected = {"cash": 500, "revenue": 980, "receivables": 700, "overdue_receivables": 700, "payables": 300}
    assert values(answer).items() >= expected.items()
    assert "долг покупателей — 700,00 ₽, в том числе просрочено 700,00 ₽" in answer.text
    assert all(figure.lstrip("-").replace(".", ",") in answer.text for figure in answer.figures)


def test_a_customer_has_its_last_shipment_and_payment(tmp_path):
    with books().reader(tmp_path) as reader:
        answer = Answer(reader, "overview", named(reader, "counterparty", "Клён"))
    assert answer.text.startswith("Клён (ИНН 7700000001) — покупатель.")
    assert values(answer)["customer_payments"] == 500
    assert "сальдо расчётов — 700,00 ₽ в нашу пользу" in answer.text
    assert [(each.document.number, each.amount) for each in answer.summary.last_events] == [("17", 1220), ("18", 500)]


def test_overdue_without_terms_is_unknown_not_zero(tmp_path):
    with books(terms=None).reader(tmp_path) as reader:
        answer = Answer(reader, "overview")
    assert (answer.status, values(answer)["overdue_receivables"]) == ("ok", None)
    assert ReportProblem.NO_TERMS in answer.codes


def test_without_opening_balances_the_flows_remain(tmp_path):
    with books(has_opening=False).reader(tmp_path) as reader:
        answer = Answer(reader, "overview")
    assert (answer.status, values(answer)["revenue"], values(answer)["cash"]) == ("partial", 980, None)
    assert answer.codes.count(AnswerProblem.NO_OPENING) == 1
