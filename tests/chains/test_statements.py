from datetime import date
from decimal import Decimal

import pytest

from executors.contracts import Status
from executors.contracts.chains import Move
from executors.contracts.statements import Guess
from normalizer.contracts import Chain, Instant, Period
from tests.chains.asking import chain
from tests.checks.deals import PARTY, Deals
from tests.ledger import FIRM, kopecks

MARCH = Period(start=date(2026, 3, 1), end=date(2026, 3, 31))
END = Instant(day=MARCH.end)
OURS = {"counterparty": PARTY, "organization": FIRM}


def ledger(journal):
    """Клён owes 1 000 at the start of March and 5 013 at its end: 5 413 of debt less an advance of 400."""
    books = Deals(journal)
    old = books.sale("2026-02-10", 1000)
    advance = books.money_in("2026-03-02", 300)
    first = books.sale("2026-03-05", 2440)
    books.post(
        "2026-03-05", books.place("62.02", advance), books.place("62.01", first), 300, None if journal else first
    )
    books.money_in("2026-03-10", 710, "62.01", to=old)
    books.sale("2026-03-12", -57, to=first)
    books.money_in("2026-03-15", 150, contract="№ 2")
    books.money_in("2026-03-16", 250, contract="№ 3")
    last = books.sale("2026-03-30", 3040)
    books.money_in("2026-04-02", 1900, "62.01", to=last)
    books.sale("2026-03-20", 77, organization="Вторая ООО")
    books.purchase("2026-03-21", 5000, party="Ясень")
    books.sale("2026-03-22", 800, party="Ясень", contract="№ 2")
    books.purchase("2026-03-23", 60, party="Ольха")
    books.sale("2026-03-24", 60, party="Ольха", organization="Вторая ООО")
    if not journal:
        books.document("sale", "2026-03-25", amount=4321, counterparty=PARTY, posted=False)
        books.records = [each._replace(vat=kopecks(440)) if each[0] == first else each for each in books.records]
    return books


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    with ledger(journal=False).reader(tmp_path_factory.mktemp("base")) as reader:
        yield reader


@pytest.fixture(scope="module")
def journal(tmp_path_factory):
    with ledger(journal=True).reader(tmp_path_factory.mktemp("journal")) as reader:
        yield reader


@pytest.fixture(params=["base", "journal"])
def either(request):
    return request.getfixturevalue(request.param)


def test_a_history_runs_from_the_opening_balance_to_the_closing_one(either):
    result, text, _ = chain(either, Chain.HISTORY, MARCH, OURS)
    assert [(each.debit, each.credit, each.balance) for each in result.items] == [
        (0, 300, 700), (2440, 0, 3140), (0, 710, 2430), (-57, 0, 2373), (0, 150, 2223), (0, 250, 1973), (3040, 0, 5013),
    ]  # fmt: skip
    assert "на начало 1 000,00 ₽ в нашу пользу; оборот по дебету 5 423,00 ₽, по кредиту 1 410,00 ₽" in text
    assert "на конец 5 013,00 ₽ в нашу пользу" in text
    assert result.summary.discrepancy([*result.items[1:], result.items[1]])


def test_a_later_page_carries_the_balance_and_each_organisation_has_its_own(base):
    result, text, _ = chain(base, Chain.HISTORY, MARCH, {"counterparty": PARTY}, limit=2, offset=6)
    assert [each.balance for each in result.items] == [5013, 77]
    assert "Показаны строки 7–8 из 8" in text


def test_a_history_without_opening_balances_gives_only_turnovers(tmp_path):
    books = Deals(journal=True, has_opening=False)
    books.sale("2026-03-01", 900)
    with books.reader(tmp_path) as reader:
        result, text, _ = chain(reader, Chain.HISTORY, MARCH, OURS)
    assert (result.status, result.items[0].balance) == (Status.PARTIAL, None)
    assert "сальдо на" not in text


@pytest.mark.parametrize(
    ("theirs", "guess", "sums"),
    [
        (1973, Guess.TIMING, [3040]),
        (3113, Guess.TIMING, [-1900]),
        (73, Guess.TIMING, [3040, -1900]),
        (3340, Guess.TIMING, [2440, -710, -57]),
        (9334, Guess.UNPOSTED, [4321]),
        (2373, Guess.OTHER_DATE, []),
        (5090, Guess.ORGANIZATION_ADDED, []),
        (5413, Guess.ADVANCES_LEFT_OUT, []),
        (-400, Guess.CONTRACT_LEFT_OUT, []),
        (4303, Guess.TWICE, [-710]),
        (133, Guess.WRONG_SIDE, [2440]),
        (4573, Guess.WITHOUT_VAT, [2440]),
    ],
)
def test_a_gap_gets_its_candidate(base, theirs, guess, sums):
    result, text, block = chain(base, Chain.GAP, END, OURS, their_figure=theirs)
    assert (guess, sums) in [(each.guess, [one.change for one in each.entries]) for each in result.items]
    assert Decimal(block.figure.value) == abs(5013 - theirs)
    assert "не доказательство" in text


def test_their_figure_may_be_one_organisation_s(base):
    result, text, _ = chain(base, Chain.GAP, END, {"counterparty": PARTY}, their_figure=5013)
    assert Guess.ORGANIZATION_LEFT_OUT in [each.guess for each in result.items]
    assert "Вторая ООО — 77,00 ₽ в нашу пользу" in text


def test_a_gap_that_nothing_explains_says_so(either):
    result, text, _ = chain(either, Chain.GAP, END, OURS, their_figure=Decimal("5012.99"))
    assert (result.items, result.summary.gap) == ([], Decimal("0.01"))
    assert "не нашлось" in text


def test_a_supplier_s_figure_is_read_as_our_debt(base):
    _, text, _ = chain(base, Chain.GAP, END, {"counterparty": "Ясень"}, their_figure=4200)
    assert "у них 4 200,00 ₽ в пользу контрагента: расхождения нет" in text


def test_a_period_s_sales_are_paid_by_later_payments_and_earlier_advances(either):
    result, text, block = chain(either, Chain.UNPAID_SALES, MARCH, {"organization": FIRM})
    assert [(each.amount, each.left) for each in result.items] == [(2440, 2083), (3040, 1140), (800, 800)]
    assert result.summary.moves[Move.REVERSAL] == -57
    assert "на 6 223,00 ₽ на 25.12.2026 не оплачено 4 023,00 ₽, оплачено 2 200,00 ₽" in text
    assert "Клён — 3 223,00 ₽; Ясень — 800,00 ₽" in text
    assert block.figure.value == "4023.00"
    assert result.summary.discrepancy(result.items[:1] * 3)


def test_unpaid_purchases_honour_an_exclusion_and_an_empty_period(base):
    result, _, _ = chain(base, Chain.UNPAID_PURCHASES, MARCH, without={"counterparty": "Ясень"})
    assert [each.left for each in result.items] == [60]
    result, _, block = chain(base, Chain.UNPAID_PURCHASES, Period(start=date(2026, 1, 1), end=date(2026, 1, 31)))
    assert (result.status, block) == (Status.EMPTY, None)


def test_payments_that_name_nothing_pay_the_oldest_sales(tmp_path):
    books = Deals(journal=True)
    for day, amount in (("2026-02-10", 100), ("2026-03-05", 200), ("2026-03-06", 400)):
        books.sale(day, amount, to="")
    books.money_in("2026-04-01", 250, "62.01", to="")
    with books.reader(tmp_path) as reader:
        result, text, _ = chain(reader, Chain.UNPAID_SALES, MARCH)
    assert [(each.amount, each.left) for each in result.items] == [(200, 50), (400, 400)]
    assert "самые старые долги" in text


def test_a_set_off_needs_both_debts_in_one_organisation(either):
    result, text, block = chain(either, Chain.SET_OFFS, END)
    assert [(each.they_owe, each.we_owe) for each in result.items] == [(800, 5000)]
    assert block.figure.value == "800.00"
    assert "Ясень" in text
    assert chain(either, Chain.SET_OFFS, Instant(day=date(2026, 3, 21)))[0].status is Status.EMPTY
