from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from composer import labels
from composer.contracts import Asked
from composer.wording.checks import WORDS
from composer.wording.findings import WORDERS
from executors.checks.registry import RULES
from executors.checks.review import run_checks
from executors.contracts import Options, Status
from executors.contracts.findings import Ending
from executors.problems import Problem
from executors.problems.checks import CheckProblem
from executors.results import normalize_retrieval_result
from normalizer.contracts import (
    CODES,
    NAMED,
    Check,
    Filter,
    Fragment,
    Instant,
    Period,
    Query,
    Readiness,
    Threshold,
    What,
    misfit,
)
from normalizer.contracts.catalogue import CHECK_DIMENSIONS
from normalizer.contracts.checks import Review
from tests.checks.deals import Deals, text_of
from tests.ledger import FIRM, TODAY, id_of, side

APRIL = Period(start=date(2026, 4, 1), end=date(2026, 4, 30))
MISTAKES = tuple(Check)[:5]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """Three mistakes in settlements, one cured, a stale advance, an old debt on 76 and an unposted sale."""
    books = Deals(first_day="2022-01-01")
    books.entity("counterparty", "Граб", form="sole_trader")
    books.money_out("2022-03-01", 40, "76.05", party="Ольха")
    books.money_out("2026-02-01", 300, party="Ясень")
    books.purchase("2026-02-10", 300, party="Ясень")
    books.purchase("2026-04-01", 5000, party="Граб")
    books.money_out("2026-04-10", 5000, party="Граб", contract="№ 2")
    books.money_in("2026-06-01", 700, "62.01", party="Вяз")
    books.sale("2026-06-01", 9000, party="Тис")
    paid = books.money_in("2026-03-01", 80, "62.01", party="Бук")
    books.money_out("2026-05-20", 80, "62.01", party="Бук", to=paid)
    books.money_in("2026-01-15", 2000, party="Ива")
    books.document("sale", "2026-12-10", amount=15, counterparty="Тис", posted=False)
    with books.reader(tmp_path_factory.mktemp("review")) as opened:
        yield opened


def review(reader, only=(), without=(), options=None, **parts):
    """Filters are {dimension: name or codes}. By default it runs the first five checks."""

    def one(dimension, value, exclude):
        values = {"ids": [id_of(reader, dimension, value)]} if dimension in NAMED else {"codes": value.split()}
        return Filter(dimension=dimension, exclude=exclude, **values)

    filters = [one(*each, exclude) for exclude, own in ((False, only), (True, without)) for each in dict(own).items()]
    defaults = {"when": Instant(day=TODAY), "checks": () if "review" in parts else MISTAKES}
    query = Query(what=What.CHECK, filters=filters, **defaults | parts)
    assert not misfit(query)
    fragment = Fragment(fragment_id="F1", text="", execution_readiness=Readiness.READY, query=query)
    result = normalize_retrieval_result(fragment, run_checks(query, reader, options or Options(TODAY)))
    assert not result.errors
    return result, WORDERS[type(result.summary)](Asked(query, {}), result)


def listed(result):
    return [result.summary.names[each.subject] for each in result.items]


def cells(worded, count):
    return [row[:count] for row in worded.blocks[0].table.rows]


def ran(result):
    return {each.check for each in result.summary.outcomes}


@pytest.mark.parametrize("check", Check)
def test_every_check_has_a_rule_words_and_a_test(check):
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert RULES[check].find
    assert WORDS[check].title
    assert f"def test_{check.value}_fires(" in tests or check is Check.CLOSED_PERIOD_CHANGED


def test_the_gravest_comes_first_and_then_the_largest(reader):
    result, worded = review(reader)
    assert listed(result) == ["Вяз", "Ясень", "Граб"]
    assert "на 25.12.2026: 3 замечания на 6 000,00 ₽ у 3 контрагентов." in text_of(worded)
    assert "1) Покупатель Вяз — красное сальдо в расчётах, 700,00 ₽, важность высокая." in text_of(worded)
    assert cells(worded, 3)[1] == ["Ясень", "300.00", "2026-02-10"]
    assert worded.blocks[0].figure is None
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
        ({"only": {"contract": "№ 2"}}, ["Граб"]),
        ({"only": {"party_form": "sole_trader"}}, ["Граб"]),
        ({"without": {"party_form": "sole_trader"}}, ["Вяз", "Ясень"]),
        ({"only": {"severity": "high"}}, ["Вяз", "Ясень"]),
        ({"without": {"severity": "high"}}, ["Граб"]),
        ({"checks": [Check.WRONG_CONTRACT]}, ["Граб"]),
        ({"when": Instant(day=date(2026, 4, 10), at_start=True)}, ["Ясень", "Бук"]),
        ({"when": APRIL}, ["Ясень", "Бук", "Граб"]),
        ({"when": Period(start=date(2026, 12, 1), end=date(2026, 12, 31))}, ["Вяз", "Ясень", "Граб"]),
        ({"origin": APRIL}, ["Граб"]),
        ({"thresholds": [Threshold(op=">", value=300)]}, ["Вяз", "Граб"]),
        ({"thresholds": [Threshold(op=">", value=1000, per="party_role")]}, ["Ясень", "Граб"]),
        ({"thresholds": [Threshold(of="age", op=">", value=270)]}, ["Ясень"]),
        ({"order": "largest"}, ["Граб", "Вяз", "Ясень"]),
        ({"order": "smallest", "limit": 2}, ["Ясень", "Вяз"]),
        ({"order": "latest"}, ["Вяз", "Граб", "Ясень"]),
        ({"order": "earliest", "offset": 1}, ["Граб", "Вяз"]),
    ],
)
def test_every_part_of_the_query_is_honoured(reader, parts, expected):
    assert listed(review(reader, **parts)[0]) == expected


def test_an_age_below_the_checks_own_threshold_replaces_it(reader):
    stale = {"checks": [Check.STALE_CUSTOMER_ADVANCE], "when": Instant(day=date(2026, 2, 28))}
    assert listed(review(reader, **stale)[0]) == []
    assert listed(review(reader, thresholds=[Threshold(of="age", op=">", value=30)], **stale)[0]) == ["Ива"]


def test_a_page_says_that_it_is_cut_and_its_total_covers_all(reader):
    result, worded = review(reader, limit=1, offset=1)
    assert (listed(result), result.summary.total, result.offers[-1].offset) == (["Ясень"], 6000, 2)
    assert "В таблице строки 2–2, всего их 3" in text_of(worded)
    assert result.summary.model_copy(update={"total": Decimal(1)}).discrepancy(result.items)


def test_findings_of_one_cause_count_their_money_once(reader):
    result, worded = review(reader, {"counterparty": "Граб"}, review=Review.TAILS)
    [found] = result.items
    assert {each.check for each in found.with_related()} == {Check.WRONG_CONTRACT, Check.STALE_SUPPLIER_ADVANCE}
    assert result.summary.total == 5000
    assert "учтена один раз" in text_of(worded)


def test_a_broad_review_only_totals_old_debts_and_offers_their_list(reader):
    result, worded = review(reader, review=Review.BROAD)
    assert result.status is Status.OK
    assert not {"Ива", "Ольха"} & {row[0] for row in cells(worded, 1)}
    assert "— зависшие авансы покупателей: 2 000,00 ₽ (Ива)." in text_of(worded)
    assert (Check.STALE_CUSTOMER_ADVANCE,) in [offer.checks for offer in result.offers]
    assert "Выполнено проверок: " in text_of(worded) and "не выполнялась" in text_of(worded)
    assert "Ива" in listed(review(reader, {"counterparty": "Ива"}, review=Review.BROAD)[0])


def test_a_broad_review_of_a_period_shows_an_earlier_document_that_is_still_wrong(reader):
    later = Period(start=date(2026, 12, 20), end=TODAY)
    result, _ = review(reader, review=Review.BROAD, when=later)
    assert Check.UNPOSTED_DOCUMENT in {each.check for each in result.items}
    assert not review(reader, checks=[Check.UNPOSTED_DOCUMENT], when=later)[0].items


def test_what_stops_the_close_leads(reader):
    result, worded = review(reader, review=Review.CLOSING)
    assert (result.items[0].check, result.items[0].amount) == (Check.UNPOSTED_DOCUMENT, 15)
    lead, blocker, rest, named, total, *_ = text_of(worded).splitlines()
    assert lead.endswith("закрытию мешает 1 замечание на 15,00 ₽.")
    assert blocker.startswith("1) ") and "проведите документ" in blocker
    assert rest == "Закрытию не мешают, но требуют проверки ещё 4 замечания на 9 340,00 ₽."
    assert named.startswith("Самые важные из них: ") and total.startswith("Всего 5 замечаний на 9 355,00 ₽.")
    assert "важность" not in text_of(worded).lower()
    assert "Деловые риски закрытию не мешают и в список не входят: " in text_of(worded)
    by_size = text_of(review(reader, review=Review.CLOSING, order="largest")[1])
    assert "всего, вместе с прочими ошибками, 5 замечаний на 9 355,00 ₽" in by_size
    assert review(reader, review=Review.BROAD)[0].items[0].check is not Check.UNPOSTED_DOCUMENT


def test_a_filter_narrows_the_checks_and_the_reply_claims_no_more(reader):
    result, worded = review(reader, {"counterparty": "Тис", "party_role": "customer"})
    assert result.status is Status.EMPTY
    assert "Проверено и не найдено: незачтённые авансы покупателей; оплаты" in text_of(worded)
    assert Check.SUPPLIER_ADVANCE_NOT_OFFSET not in ran(result)
    assert ran(review(reader, {"area": "payroll"}, review=Review.BROAD)[0]) == {Check.PAYROLL}
    assert Check.PAYROLL not in ran(review(reader, without={"area": "payroll"}, review=Review.BROAD)[0])
    assert Check.NEGATIVE_TILL not in ran(review(reader, {"counterparty": "Тис"}, review=Review.BROAD)[0])


def test_tails_cover_76_and_what_no_check_covers_makes_the_answer_partial(reader):
    result, _ = review(reader, {"account": "60 62 76"}, review=Review.TAILS)
    assert result.status is Status.OK and "Ольха" in listed(result)
    result, _ = review(reader, {"account": "60 76"})
    assert (result.status, result.notices[0].params) == (Status.PARTIAL, {"accounts": ["76"]})


@pytest.mark.parametrize(
    ("parts", "code"),
    [
        ({"only": {"account": "51"}}, CheckProblem.ACCOUNTS_NOT_CHECKED),
        ({"only": {"area": "vat"}}, CheckProblem.NO_CHECK_APPLIES),
        ({"only": {"party_role": "customer"}, "checks": [MISTAKES[1]]}, CheckProblem.NO_CHECK_APPLIES),
        ({"thresholds": [Threshold(op=">", value=1, per="month")]}, CheckProblem.NO_CHECK_APPLIES),
    ],
)
def test_what_was_not_checked_is_never_called_clean(reader, parts, code):
    with pytest.raises(Problem) as raised:
        review(reader, **parts)
    assert raised.value.code is code


def test_vat_checks_do_not_apply_to_an_organisation_that_charges_none(reader):
    simplified = Options(TODAY, tax_regimes={FIRM: "simplified"})
    result, worded = review(reader, {"area": "vat"}, options=simplified, review=Review.BROAD)
    assert result.status is Status.EMPTY
    assert {each.reason.code for each in result.summary.outcomes} == {CheckProblem.VAT_DOES_NOT_APPLY}
    assert worded.lead.startswith("Проверка не выполнялась") and "замечаний нет" not in text_of(worded)


def test_a_fault_in_one_check_does_not_sink_a_review(reader, monkeypatch):
    monkeypatch.setitem(RULES, Check.WRONG_SIDE, replace(RULES[Check.WRONG_SIDE], find=lambda books: 1 / 0))
    result, worded = review(reader, review=Review.TAILS)
    assert [each.check for each in result.summary.outcomes if each.ending is Ending.NOT_RUN] == [Check.WRONG_SIDE]
    assert "Ясень" in listed(result) and "Произошёл сбой" in text_of(worded)


@pytest.mark.parametrize(
    ("dimension", "expected"),
    [
        ("counterparty", [["Граб", "5000.00", "1", "2"], ["Ива", "2000.00", "1", "1"]]),
        ("severity", [["замечания высокой важности", "1040.00", "3", "3"]]),
        ("step", [["договор", "5000.00", "1", "2"], ["оплата", "740.00", "2", "2"]]),
        ("party_role", [["поставщики", "5300.00", "2", "3"], ["покупатели", "2700.00", "2", "2"]]),
        ("item", [["без позиции", "8040.00", "5", "6"]]),
    ],
)
def test_groups_add_up_to_the_total(reader, dimension, expected):
    _, worded = review(reader, review=Review.TAILS, group_by=[dimension])
    assert cells(worded, 4)[: len(expected)] == expected
    assert sum(Decimal(row[1]) for row in cells(worded, 2)) == 8040


def test_every_dimension_groups_and_filters(reader):
    for dimension in CHECK_DIMENSIONS:
        assert review(reader, group_by=[dimension])[0].summary.total == 6000
        for code in CODES.get(dimension, ())[-1:]:
            assert review(reader, without={dimension: code})[0].summary.total <= 6000


@pytest.mark.parametrize("is_forward", [True, False])
def test_two_dates_show_what_appeared_and_what_was_cured(reader, is_forward):
    dates = [Instant(day=TODAY), Instant(day=date(2026, 3, 31))][:: 1 if is_forward else -1]
    _, worded = review(reader, when=dates[0], versus=dates[1])
    assert cells(worded, 2) == [
        ["Вяз", "появилось"],
        ["Граб", "появилось"],
        ["Бук", "устранено"],
        ["Ясень", "осталось"],
    ]
    for phrase in (
        "3 замечания на 6 000,00 ₽",
        "2 замечания на 380,00 ₽",
        "на 5 620,00 ₽",
        "2 замечания на 5 700,00 ₽",
    ):
        assert phrase in text_of(worded)


def test_organisations_are_told_apart_and_a_period_keeps_only_its_own_events(tmp_path):
    books = Deals()
    books.money_in("2026-07-01", 40, "62.01", party="Бук", organization="Вторая ООО")
    books.money_in("2026-07-01", 50, "62.01", party="Вяз")
    books.post("2026-03-02", "26", side("50.01"), 10)
    books.post("2026-03-04", side("50.01"), "75.01", 10)
    with books.reader(tmp_path) as reader:
        assert listed(review(reader, {"organization": "Вторая ООО"})[0]) == ["Бук"]
        assert review(reader, checks=[Check.NEGATIVE_TILL])[0].summary.total == 10
        assert review(reader, checks=[Check.NEGATIVE_TILL], when=APRIL)[0].status is Status.EMPTY


def test_every_review_has_a_label_of_its_own():
    queries = [Query(what=What.CHECK, review=each, when=APRIL) for each in Review]
    assert len({labels.label(query, {}) for query in queries}) == len(Review)
    assert labels.label(queries[2].but(when=Instant(day=TODAY), origin=APRIL), {}) == (
        "Хвосты на 25.12.2026, только возникшее за апрель 2026 года"
    )
