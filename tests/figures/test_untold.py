"""A figure that is true by its definition must not hide what the books leave untold."""

import pytest

from composer.contracts import Asked
from composer.wording.figures.rows import word_rows
from executors.problems import Problem
from tests.figures.asking import answer, ask, beside, figure, notices, query, refusal, rows
from tests.figures.firm import article, goods, party
from tests.ledger import Ledger, side

DAY = "2026-03-10"


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    books = Ledger(details=())
    books.entity("item", "Стол", is_service=False, item_group="Мебель")
    books.entity("item", "Лампа", is_service=False)
    books.entity("counterparty", "Клён", form="company")
    books.entity("counterparty", "Орлова", form="individual")
    receipt, freight = books.document("purchase", DAY), books.document("purchase", DAY)
    books.post(DAY, goods("Стол", 4), party("60.01", "Дуб", receipt), 400)
    books.post(DAY, goods("Лампа", 1), party("60.01", "Дуб", receipt), 70)
    books.post(DAY, goods("Стол", 0), party("60.01", "Извоз", freight), 900)
    for buyer, item, group, gross in (
        (party("62.01", "Клён"), "Стол", "Мебель", 500),
        (party("62.01", "Ясень"), "Стол", "Мебель", 500),
        (party("62.01", "Орлова"), "Стол", None, 200),
        (side("62.Р", warehouse="Магазин"), "Нечто", "Мебель", 30),
    ):
        books.post(DAY, buyer, side("90.01.1", 1, item=item, item_group=group), gross)
    books.post(DAY, article("91.02", "Уступка права требования"), party("62.01", "Клён"), 450)
    books.post(DAY, party("60.01", "Клён"), party("62.01", "Клён"), 50)
    books.post(DAY, party("57.03", "Эквайер"), party("62.01", "Орлова"), 200)
    books.post(DAY, "51", party("62.01", "Ясень"), 10)
    with books.reader(tmp_path_factory.mktemp("untold")) as reader:
        yield reader


@pytest.mark.parametrize(
    ("measure", "only", "counted", "left_out"),
    [
        ("purchases", {"item_group": "Мебель"}, 1300, 70),
        ("stock", {"item_group": "Мебель"}, 1300, 70),
        ("revenue", {"item_group": "Мебель"}, 1030, 200),
        ("revenue", {"warehouse": "Магазин"}, 30, 1200),
        ("revenue", {"party_form": "company"}, 500, 500),
        ("revenue", {"party_form": "individual"}, 200, 530),
    ],
)
def test_a_filter_names_what_it_could_not_judge(journal, measure, only, counted, left_out):
    raw = ask(journal, measure, only=only)
    assert (figure(raw), notices(raw)["unattributed"]["amount"]) == (counted, left_out)


def test_an_exclusion_says_that_the_doubtful_sum_stayed_in(journal):
    raw = ask(journal, "revenue", without={"party_form": "company"})
    assert (figure(raw), notices(raw)["unattributed_inside"]["amount"]) == (730, 500)


def test_an_item_of_unknown_kind_is_not_taken_for_goods(journal):
    assert refusal(journal, "revenue", only={"item_kind": "goods"}) == "no_dimension"


def test_freight_is_not_in_the_purchase_price(journal):
    assert figure(ask(journal, "purchase_price", only={"item": "Стол"})) == 100


@pytest.mark.parametrize(
    ("customer", "settled"), [("Клён", {"ceded": 450, "set_off": 50}), ("Орлова", {"paid_by_card": 200})]
)
def test_a_customer_who_sent_no_money_may_have_settled_otherwise(journal, customer, settled):
    raw = ask(journal, "customer_payments", only={"counterparty": customer})
    assert raw.nothing_found and beside(raw) == settled


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("largest", "Такой же результат: "),
        (None, "Такой же результат: "),
        ("latest", "В тот же день: "),
        ("latest", "(10.03.2026) — за весь период 500,00"),
    ],
)
def test_a_shared_first_place_is_said(journal, order, said):
    asked = query(journal, "revenue", by="counterparty", order=order, limit=1)
    raw = answer(journal, asked)
    assert said in word_rows(Asked(asked, {}), raw.summary, raw.items).lead


def test_a_first_place_of_its_own_has_no_tie(journal):
    raw = ask(journal, "revenue", by="counterparty", order="smallest", limit=1)
    assert (rows(raw), raw.summary.tied) == ([("Орлова", 200)], [])


def test_money_with_no_cash_flow_items_is_offered_by_purpose(journal):
    with pytest.raises(Problem) as caught:
        ask(journal, "receipts", by="cash_item")
    assert caught.value.params["offers"] == [query(journal, "receipts", by="purpose")]
