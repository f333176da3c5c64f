"""Untidy books, and books that do not know what was asked."""

import pytest

from tests.figures.asking import ask, beside, figure, notices, refusal, rows
from tests.figures.firm import CLOSE, article, firm, goods, party
from tests.ledger import FIRM, Ledger, side

DAY = "2026-03-10"


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    books = Ledger(details=())
    for customer, item, gross, cost in (("Клён", "Стол", 1220, 600), ("Ясень", "Стул", 2440, 900)):
        books.post(DAY, party("62.01", customer), side("90.01.1", 1, item=item, item_group="Мебель"), gross)
        books.post(DAY, "90.02.1", goods(item, 1), cost)
    for debit, credit, amount in (
        ("90.03", "68.02", 660),
        ("90.01.1", "76.09", 70),
        ("51", party("62.01", "Клён"), 1000),
        ("51", party("57.03", "Эквайер"), 300),
        ("51", party("76.13", "Фактор"), 2000),
        (article("91.02", "Уступка права требования"), party("62.01", "Ясень"), 2000),
        ("57.02", "51", 900),
        ("52", "57.02", 900),
        ("57.22", "52", 400),
        (article("91.02", "Продажа (покупка) иностранной валюты"), "57.22", 400),
        ("51", article("91.01", "Продажа (покупка) иностранной валюты"), 410),
        ("52", article("91.01", "Курсовые разницы"), 15),
        (article("91.02", "Расходы на услуги банков"), "52", 8),
        (article("26", "Оплата труда"), "70", 500),
        ("68.02", "51", 100),
    ):
        books.post(DAY, debit, credit, amount)
    with books.reader(tmp_path_factory.mktemp("journal")) as reader:
        yield reader


def test_conversion_and_revaluation_are_no_receipts(journal):
    raw = ask(journal, "receipts")
    assert (figure(raw), beside(raw)) == (3300, {"own_transfers": 1310, "revaluation": 15})
    assert figure(ask(journal, "payments")) == 108


def test_card_takings_have_no_customer_and_a_factor_is_none(journal):
    raw = ask(journal, "customer_payments", by="counterparty")
    assert (rows(raw), beside(raw)) == ([("Клён", 1000), (None, 300)], {"from_factor": 2000})


def test_ceded_debt_and_currency_sold_are_not_spending(journal):
    raw = ask(journal, "expenses")
    assert (figure(raw), beside(raw)["not_spending"]) == (508, 2400)


def test_a_mirrored_entry_is_named(journal):
    raw = ask(journal, "revenue")
    assert (figure(raw), notices(raw)["mirrored_entries"]["amount"]) == (3000, 70)


@pytest.mark.parametrize("only", [{"counterparty": "Клён"}, {"item": "Стол"}, {"item_group": "Мебель"}])
def test_a_gross_sum_is_never_given_as_net(journal, only):
    raw = ask(journal, "revenue", only=only)
    assert raw.summary.columns[0].with_vat and "given_with_vat" in notices(raw) and not beside(raw)
    assert refusal(journal, "revenue", only=only, with_vat=False) == "no_vat_split"
    assert refusal(journal, "gross_profit", only=only) == (
        "no_cost_split" if "counterparty" in only else "no_vat_split"
    )


def test_cost_is_known_by_item_but_not_by_customer(journal):
    assert figure(ask(journal, "cost_of_sales", only={"item": "Стул"})) == 900
    assert refusal(journal, "cost_of_sales", only={"counterparty": "Клён"}) == "no_dimension"


@pytest.mark.parametrize(
    ("measure", "parts", "code"),
    [
        ("receipts", {"by": "cash_item"}, "no_dimension"),
        ("revenue", {"without": {"item_kind": "services"}}, "no_dimension"),
        ("receivables", {"only": {"party_form": "company"}}, "no_dimension"),
        ("wages_accrued", {"by": "person"}, "no_dimension"),
        ("account_balance", {"only": {"account": "51", "counterparty": "Клён"}}, "no_dimension"),
        ("account_balance", {"only": {"account": "91"}, "by": "article"}, "no_dimension"),
        ("stock", {"only": {"unit": "шт"}}, "no_detail"),
        ("unpaid_invoices", {}, "no_detail"),
        ("receipts", {"aggregate": "count", "per": "document"}, "no_detail"),
        ("receipts", {"by": "document", "order": "largest", "limit": 1}, "no_detail"),
        ("tax_account_balance", {}, "no_tax_account"),
    ],
)
def test_what_the_source_cannot_know_is_refused(journal, measure, parts, code):
    assert refusal(journal, measure, **parts) == code


def test_payments_with_no_documents_are_listed_by_day(journal):
    raw = ask(journal, "customer_payments", by="document")
    assert rows(raw) == [(DAY, "Клён", 1000), (DAY, None, 300)] and "by_day_not_document" in notices(raw)


def test_with_no_terms_ages_are_given_instead_of_overdue_debt(journal):
    raw = ask(journal, "overdue_receivables")
    assert raw.nothing_found and "no_terms_ages_given" in notices(raw)
    assert rows(raw) == [("16-30", 660)]
    assert figure(ask(journal, "overdue_receivables", options={"customer_payment_days": 5})) == 660


def test_taxes_paid_name_their_tax_only_before_the_single_account(journal, reader):
    assert figure(ask(journal, "taxes_paid", only={"tax": "vat"})) == 100
    assert refusal(reader, "taxes_paid", only={"tax": "vat"}) == "tax_paid_in_one_sum"


def test_a_simplified_firm_charges_no_vat(tmp_path):
    books = Ledger()
    books.post(DAY, "62.01", "90.01.1", 1000)
    books.post(DAY, "99.01.1", "68.12", 60)
    with books.reader(tmp_path) as reader:
        raw = ask(reader, "revenue")
        assert (figure(raw), raw.summary.columns[0].with_vat, beside(raw)) == (1000, None, {})
        assert refusal(reader, "vat_payable") == "vat_not_charged"
        assert ask(reader, "vat_payable", options={"tax_regimes": {FIRM: "general"}}).nothing_found


def test_a_customers_profit_on_services_is_partial_without_their_cost(tmp_path):
    books = firm()
    books.post(CLOSE, side("90.02.1", item_group="Работы"), "20.01", 3000, books.document("closing", CLOSE))
    with books.reader(tmp_path) as reader:
        for customer, is_partial in (("Клён", True), ("ИП Дубов", False)):
            (notice,) = ask(reader, "gross_profit", only={"counterparty": customer}).notices
            assert (notice.code, notice.params["amount"], notice.leaves_out) == (
                "cost_without_dimension",
                3000,
                is_partial,
            )


def test_the_reformation_changes_no_figure(tmp_path):
    books = Ledger()
    for debit, credit in (("62.01", "90.01.1"), ("90.09", "99.01.1"), ("90.01.1", "90.09"), ("99.01.1", "84.01")):
        books.post("2026-03-31", debit, credit, 1000)
    with books.reader(tmp_path) as reader:
        raw = ask(reader, "revenue pretax_profit net_profit")
        assert [each.value for each in raw.summary.totals] == [1000] * 3 and not raw.notices


def test_debts_are_not_netted_across_organisations(tmp_path):
    books = Ledger()
    books.post(DAY, party("62.01", "Клён"), "90.01.1", 100)
    books.post(DAY, "51", party("62.01", "Клён"), 70, organization="Другая ООО")
    with books.reader(tmp_path) as reader:
        assert figure(ask(reader, "receivables")) == 100
