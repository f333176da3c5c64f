from decimal import Decimal

import pytest

from executors.problems.reports import ReportProblem
from executors.store.reader import Access, reading
from normalizer.contracts import Period
from tests.ledger import Ledger, id_of, side
from tests.reports.asking import Answer, named, only

SECOND = "Вторая ООО"


def party(account, name):
    return side(account, counterparty=name, contract=f"Договор с {name}")


def books(**options):
    ledger = Ledger(**options)
    ledger.entity("item", "Доска", unit="м")
    ledger.entity("item", "Гвоздь", unit="кг")
    ledger.post("2026-02-01", "51", "80", 1000)
    ledger.post("2026-02-10", party("62.01", "Клён"), "90.01.1", 300)
    ledger.post("2026-02-11", side("41.01", 10, item="Доска"), party("60.01", "Ясень"), 200)
    ledger.post("2026-03-01", "51", party("62.01", "Клён"), 100, text="Оплата")
    ledger.post("2026-03-05", "51", party("62.02", "Липа"), 70)
    ledger.post("2026-03-05 12:00", side("26", article="Аренда"), "51", 40)
    ledger.post("2026-03-06", side("91.02", article="Комиссии"), "51", 5)
    ledger.post("2026-03-07", side("91.02", article="Комиссии"), "51", -2)
    ledger.post("2026-03-20", "90.02.1", side("41.01", 4, item="Доска"), 80)
    ledger.post("2026-03-21", side("41.01", "1.5", item="Гвоздь"), party("60.01", "Ясень"), 30)
    ledger.post("2026-03-22", "002", None, 900)
    ledger.post("2026-03-31 23:59:59", "51", "80", 7, organization=SECOND)
    ledger.post("2026-04-01", "51", "80", 5000)
    return ledger


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with books().reader(tmp_path_factory.mktemp("books")) as reader:
        yield reader


def test_general_trial_balance_keeps_off_balance_accounts_apart(reader):
    answer = Answer(reader, "trial_balance")
    assert "сальдо на начало — 1 500,00 ₽; обороты — 330,00 ₽; сальдо на конец — 1 607,00 ₽" in answer.text
    assert answer.column("Счёт")[:7] == ["26", "41.01", "51", "60.01", "62", "62.01", "62.02"]
    assert answer.column("Сальдо на конец Дт")[4:7] == ["200.00", "200.00", None]
    assert answer.column("Сальдо на конец Кт")[4:7] == ["70.00", None, "70.00"]
    assert answer.column("Оборот Дт", block=1) == ["900.00"]
    assert answer.figures == []


def test_general_trial_balance_drops_subaccounts_to_fit_the_page(reader):
    answer = Answer(reader, "trial_balance", page_rows=8)
    assert answer.column("Счёт") == ["26", "41", "51", "60", "62", "80", "90", "91"]
    assert answer.offers[0].group_by == ("account",)


def test_balances_are_both_netted_and_expanded(reader):
    answer = Answer(reader, "trial_balance", only("account", "62"), group_by=["counterparty"])
    assert "сальдо на конец — 130,00 ₽ по дебету" in answer.text
    assert "на конец: по дебету 200,00 ₽, по кредиту 70,00 ₽" in answer.text
    assert answer.column("Контрагент") == ["Клён", "Липа"]


def test_one_subaccount_opens_by_its_subconto_with_quantities(reader):
    answer = Answer(reader, "trial_balance", only("account", "41"))
    assert answer.column("Позиция") == ["Гвоздь", "Доска"]
    assert answer.column("Кол-во на конец") == ["1.5", "6"]
    assert answer.summary.quantity is None
    one = Answer(reader, "account_card", only("account", "41"), named(reader, "item", "Доска"))
    assert "Количество (м): на начало 10; по дебету 0; по кредиту 4; на конец 6." in one.text


def test_a_cut_list_has_the_totals_of_all_rows(reader):
    answer = Answer(reader, "trial_balance", only("account", "62"), group_by=["counterparty"], limit=1)
    assert (answer.summary.total.turnover.credit, answer.summary.rest.turnover.credit) == (170, 70)
    assert "Показана строка 1 из 2" in answer.text
    assert answer.offers[0].offset == 1


def test_a_turnover_only_subconto_has_no_balances(reader):
    grouped = Answer(reader, "trial_balance", only("account", "91"), group_by=["article"])
    assert grouped.titles == ["Статья", "Оборот Дт", "Оборот Кт"]
    assert grouped.summary.total.closing.net == 3
    filtered = Answer(reader, "account_card", only("account", "91"), named(reader, "article", "Комиссии"))
    assert filtered.summary.total.closing is None
    assert (filtered.status, filtered.codes) == ("ok", [ReportProblem.TURNOVER_ONLY])


@pytest.mark.parametrize("what", ["trial_balance", "account_card", "account_analysis"])
def test_without_opening_balances_only_turnovers_are_given(tmp_path, what):
    with books(has_opening=False).reader(tmp_path) as reader:
        answer = Answer(reader, what, only("account", "51"))
    assert answer.status == "partial"
    assert "обороты: по дебету 177,00 ₽, по кредиту 43,00 ₽." in answer.text
    assert "сальдо" not in " ".join([*answer.titles, answer.text.splitlines()[0]]).lower()


def test_card_runs_its_balance_across_pages(reader):
    whole = Answer(reader, "account_card", only("account", "51"))
    assert whole.column("Текущее сальдо") == ["1100.00", "1170.00", "1130.00", "1125.00", "1127.00", "1134.00"]
    assert whole.column("Кредит")[4] == "-2.00"
    page = Answer(reader, "account_card", only("account", "51"), offset=2, limit=2)
    assert page.column("Текущее сальдо") == ["1130.00", "1125.00"]
    assert Answer(reader, "account_card", only("account", "51"), offset=6).codes == [ReportProblem.PAST_THE_END]


def test_card_with_a_balance_and_no_postings_is_an_answer(reader):
    answer = Answer(reader, "account_card", only("account", "51"), when=Period(start="2026-05-01", end="2026-05-31"))
    assert answer.status == "ok"
    assert "сальдо на конец — 6 134,00 ₽ по дебету" in answer.text
    before = Answer(reader, "account_card", only("account", "51"), when=Period(start="2026-01-01", end="2026-01-31"))
    assert before.status == "empty"


def test_analysis_lists_corresponding_accounts(reader):
    answer = Answer(reader, "account_analysis", only("account", "51"), named(reader, "organization", SECOND, True))
    assert answer.column("Корр. счёт") == ["26", "62.01", "62.02", "91.02"]
    assert answer.column("Оборот Кт") == ["40.00", None, None, "3.00"]
    assert "сальдо на конец — 1 127,00 ₽ по дебету" in answer.text


def test_a_corresponding_account_narrows_turnovers_and_has_no_balance(reader):
    answer = Answer(reader, "account_card", only("account", "51"), only("corr_account", "62"))
    assert answer.column("Дебет") == ["100.00", "70.00"]
    assert answer.summary.total.opening is None


def test_conditions_that_cannot_be_honoured_are_refused(reader):
    maple = named(reader, "counterparty", "Клён")
    assert Answer(reader, "account_card", only("account", "51"), maple).codes == [ReportProblem.NOT_KEPT]
    assert Answer(reader, "trial_balance", group_by=["item"]).codes == [ReportProblem.NEEDS_ACCOUNT]
    assert Answer(reader, "account_card", only("account", "51", "002")).codes == [ReportProblem.MIXED_ACCOUNTS]
    nothing = (only("account", "51"), only("account", "51", exclude=True))
    assert Answer(reader, "trial_balance", *nothing).codes == [ReportProblem.NO_ACCOUNTS_LEFT]


def test_an_asker_sees_only_allowed_organisations(tmp_path):
    engine = books().load(tmp_path)
    with reading(engine) as reader:
        access = Access(frozenset({id_of(reader, "organization", SECOND)}))
    with reading(engine, access) as reader:
        assert Answer(reader, "trial_balance", group_by=["organization"]).summary.total.turnover.debit == 7
        assert Answer(reader, "account_card", only("account", "51")).column("Текущее сальдо") == ["7.00"]
    engine.dispose()


def test_a_report_that_does_not_add_up_says_so(reader):
    answer = Answer(reader, "trial_balance")
    assert answer.summary.discrepancy(answer.items[1:])
    answer.summary.total.closing.debit += Decimal("0.01")
    assert answer.summary.discrepancy(answer.items) == "debit does not equal credit"
    card = Answer(reader, "account_card", only("account", "51"))
    card.items[-1].balance += 1
    assert card.summary.discrepancy(card.items)
