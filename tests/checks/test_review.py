from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from composer.wording.checks import WORDS
from executors.checks.registry import RULES
from executors.contracts import Status
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from normalizer.contracts import Check, Instant, Period, What
from tests.checks.deals import Deals, ask, text_of


@pytest.fixture
def books():
    books = Deals()
    books.money_out("2026-02-01", 300, party="Ясень")
    books.purchase("2026-02-10", 300, party="Ясень")
    books.purchase("2026-04-01", 5000, party="Граб")
    books.money_out("2026-04-10", 5000, party="Граб", contract="№ 2")
    books.money_in("2026-06-01", 700, "62.01", party="Вяз")
    books.sale("2026-06-01", 9000, party="Тис")
    return books


def listed(result):
    return [result.summary.names[each.subject] for each in result.items]


@pytest.mark.parametrize("check", Check)
def test_every_check_has_a_rule_words_and_a_test(check):
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert RULES[check].accounts
    assert WORDS[check].title
    assert f"def test_{check.value}_fires(" in tests


def test_the_gravest_comes_first_and_then_the_largest(books, tmp_path):
    result, worded = ask(books, tmp_path)
    assert listed(result) == ["Вяз", "Ясень", "Граб"]
    assert text_of(worded).startswith(
        "На 25.12.2026 хвосты есть у 3 контрагентов, всего на 6 000,00 ₽.\nНачните с покупателя Вяз"
    )
    assert [row[:3] for row in worded.blocks[0].table.rows][1] == ["Ясень", "300.00", "2026-02-10"]
    assert [offer.what for offer in result.offers] == [What.CHAIN] * 3


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"only": {"party_role": "supplier"}}, ["Ясень", "Граб"]),
        ({"without": {"party_role": "supplier"}}, ["Вяз"]),
        ({"only": {"account": "62"}}, ["Вяз"]),
        ({"without": {"account": "62.01"}}, ["Ясень", "Граб"]),
        ({"only": {"counterparty": "Граб"}}, ["Граб"]),
        ({"without": {"counterparty": "Граб"}}, ["Вяз", "Ясень"]),
        ({"checks": [Check.WRONG_CONTRACT]}, ["Граб"]),
        ({"when": Instant(day=date(2026, 4, 10), at_start=True)}, ["Ясень"]),
        ({"when": Period(start=date(2026, 4, 1), end=date(2026, 4, 30))}, ["Ясень", "Граб"]),
        ({"when": Period(start=date(2026, 12, 1), end=date(2026, 12, 31))}, ["Вяз", "Ясень", "Граб"]),
    ],
)
def test_every_part_of_the_query_is_honoured(books, tmp_path, parts, expected):
    assert listed(ask(books, tmp_path, **parts)[0]) == expected


def test_organisations_are_told_apart(books, tmp_path):
    books.money_in("2026-07-01", 40, "62.01", party="Бук", organization="Вторая ООО")
    result, _ = ask(books, tmp_path, only={"organization": "Вторая ООО"})
    assert listed(result) == ["Бук"]


def test_a_page_says_that_it_is_cut_and_its_total_covers_all(books, tmp_path):
    result, worded = ask(books, tmp_path, limit=1, offset=1)
    assert (listed(result), result.summary.total, result.offers[-1].offset) == (["Ясень"], 6000, 2)
    assert "В таблице строки 2–2, всего их 3" in text_of(worded)
    assert result.summary.model_copy(update={"total": Decimal(1)}).discrepancy(result.items)


def test_findings_of_one_cause_count_their_money_once(tmp_path):
    books = Deals()
    books.sale("2026-03-01", 900)
    books.money_in("2026-03-10", 900, "62.01", contract="№ 2")
    result, worded = ask(books, tmp_path)
    [found] = result.items
    assert [each.check for each in found.with_related()] == [Check.WRONG_SIDE, Check.WRONG_CONTRACT]
    assert result.summary.total == 900
    assert "учтена один раз" in text_of(worded)


def test_a_clean_review_claims_only_what_it_checked(books, tmp_path):
    result, worded = ask(books, tmp_path, only={"counterparty": "Тис", "party_role": "customer"})
    assert result.status is Status.EMPTY
    assert "Проверено и не найдено: незачтённые авансы покупателей; оплаты" in text_of(worded)
    assert "поставщик" not in text_of(worded)
    assert "Другие проверки" in text_of(worded)


def test_an_account_that_no_check_covers_makes_the_answer_partial(books, tmp_path):
    books.money_out("2026-07-01", 40, "76.05")
    result, _ = ask(books, tmp_path, only={"account": "60 76"})
    assert (result.status, result.notices[0].params) == (Status.PARTIAL, {"accounts": ["76"]})


@pytest.mark.parametrize(
    ("parts", "code"),
    [
        ({"only": {"account": "51"}}, CheckProblem.ACCOUNTS_NOT_CHECKED),
        (
            {"only": {"party_role": "customer"}, "checks": [Check.SUPPLIER_ADVANCE_NOT_OFFSET]},
            CheckProblem.NO_CHECK_APPLIES,
        ),
    ],
)
def test_what_was_not_checked_is_never_called_clean(books, tmp_path, parts, code):
    with pytest.raises(Problem) as raised:
        ask(books, tmp_path, **parts)
    assert raised.value.code is code
