"""Each shape of bridge, on books that can be counted by hand."""

from decimal import Decimal

import pytest

from executors.problems import Problem
from executors.store.records import SourceKind
from tests.bridges.asking import effects, why
from tests.bridges.books import DECEMBER, FEBRUARY, JANUARY, WINTER, busy_firm
from tests.figures.asking import days, notices, on


def beside(raw):
    return {each.column.measure.value: (each.amount.value, each.amount.base) for each in raw.summary.beside}


def test_a_fall_of_profit_is_told_largest_first_with_the_costs_left_unclosed(reader):
    raw = why(reader, "net_profit", JANUARY, versus=DECEMBER)
    total = raw.summary.figure.totals[0]
    assert (total.value, total.base, total.difference) == (-750, 5250, -6000)
    assert effects(raw) == [
        ("revenue", -13_000),
        ("cost_of_sales", 6000),
        ("profit_tax", 1750),
        ("overheads Реклама", -900),
        ("not_closed", 900),
        ("overheads Аренда", -500),
        ("other_net Уступка долга", -200),
        ("other_on_99", -50),
    ]
    assert beside(raw) == {"revenue": (7000, 20_000)}


def test_a_profit_is_told_from_revenue_down_and_the_reformation_is_no_part_of_it(reader):
    raw = why(reader, "net_profit", DECEMBER)
    assert effects(raw) == [
        ("revenue", 20_000),
        ("cost_of_sales", -10_000),
        ("overheads Аренда", -3000),
        ("profit_tax", -1750),
    ]
    assert [value for value, _ in beside(raw).values()] == [10_000, 7000, 7000]


def test_net_profit_and_its_parts_stop_at_the_last_close_unless_nothing_is_closed(reader):
    raw = why(reader, "net_profit", WINTER)
    assert (raw.scope.when.end, effects(raw)[0]) == (JANUARY.end, ("revenue", 27_000))
    raw = why(reader, "net_profit", FEBRUARY)
    assert effects(raw) == [("revenue", 4000), ("cost_of_sales", -2000)]
    assert "preliminary" in notices(raw)


def test_vat_is_what_was_charged_less_each_deduction(reader):
    raw = why(reader, "vat_payable", JANUARY)
    assert effects(raw) == [("vat_on_sales", 1540), ("vat_on_advances", 220), ("deducted_purchases", -770)]
    assert beside(raw) == {"vat_charged": (1760, None), "vat_deductible": (770, None)}


def test_other_figures_split_by_the_first_dimension_that_the_filters_leave_free(reader):
    compared = {"when": JANUARY, "versus": DECEMBER}
    assert effects(why(reader, "revenue", **compared)) == [("Клён", -18_000), ("Вяз", 5000)]
    assert effects(why(reader, "revenue", only={"counterparty": "Вяз"}, **compared)) == [("Стол", 5000)]
    assert effects(why(reader, "revenue", without={"counterparty": "Вяз"}, **compared)) == [("Клён", -18_000)]
    assert effects(why(reader, "revenue", by="item_group", **compared)) == [("Мебель", -13_000)]
    cut = why(reader, "revenue", page_rows=1, **compared).summary
    assert (cut.total_rows, cut.rest) == (2, 5000)


def test_cash_moves_by_what_it_came_and_went_for(reader):
    dates = {"when": on("2026-01-31"), "versus": on("2025-12-31")}
    flows = [("from_factor", 19_800), ("payments dividends", -2500), ("receipts customers", 1220)]
    assert effects(why(reader, "cash", **dates)) == [*flows, ("payments other", -50)]
    assert effects(why(reader, "cash", dates["versus"], versus=dates["when"]))[:3] == flows
    assert effects(why(reader, "cash", only={"money_kind": "till"}, **dates)) == [("own_transfers", 700)]
    assert ("own_transfers", -700) in effects(why(reader, "cash", only={"bank_account": "Основной"}, **dates))


def test_a_ratio_is_its_numerator_and_denominator(reader):
    raw = why(reader, "margin", JANUARY, versus=DECEMBER)
    assert raw.summary.figure.totals[0].difference == Decimal("-7.14")
    assert beside(raw) == {"gross_profit": (3000, 10_000), "revenue": (7000, 20_000)}
    assert [each.amount.value for each in why(reader, "sale_price", JANUARY).summary.beside] == [7000, 4]


def test_from_profit_to_cash_across_a_year_end_and_into_an_open_month(reader):
    raw = why(reader, "net_profit cash", WINTER)
    cash = raw.summary.cash
    assert (raw.summary.figure.totals[0].value, cash.base, cash.value) == (4500, 50_000, 31_870)
    assert dict(effects(raw)) == {
        "customer_debt": -17_820,
        "stock": -14_000,
        "supplier_debt": 8830,
        "dividends": -2500,
        "open_result": 2000,
        "customer_advances": 1220,
        "deferred_costs": -900,
        "taxes_owed": 760,
        "vat_to_deduct": -220,
    }


def test_a_journal_keeps_vat_apart_and_invents_no_balances(tmp_path):
    books = busy_firm(details=(), has_opening=False)
    books.records = [each._replace(document=None) for each in books.records if hasattr(each, "debit")]
    with books.reader(tmp_path, kind=SourceKind.JOURNAL) as reader:
        raw = why(reader, "revenue", JANUARY)
        assert effects(raw) == [("Вяз", 6100), ("Клён", 2440), ("vat_in_sums", -1540)]
        cash = why(reader, "net_profit cash", JANUARY).summary.cash
        assert (cash.value, cash.base, cash.difference) == (None, None, 18_470)


@pytest.mark.parametrize(
    ("measures", "parts", "code"),
    [
        ("revenue expenses", {}, "bridge_several_figures"),
        ("net_profit cash", {"versus": DECEMBER}, "bridge_profit_to_cash_is_plain"),
        ("margin", {"by": "item"}, "bridge_does_not_split"),
        ("net_profit", {"by": "day"}, "bridge_does_not_split"),
        ("retained_earnings", {"when": on("2026-01-31")}, "bridge_no_parts"),
        ("revenue", {"versus": days("2024-01-01", "2024-01-31")}, "no_data"),
    ],
)
def test_what_cannot_be_explained_offers_what_can(reader, measures, parts, code):
    with pytest.raises(Problem) as caught:
        why(reader, measures, **{"when": JANUARY} | parts)
    assert caught.value.code == code
    assert caught.value.params["offers"]


def test_parts_that_do_not_add_up_are_caught(reader):
    raw = why(reader, "net_profit", JANUARY, versus=DECEMBER)
    assert raw.summary.discrepancy(raw.items[1:]) == "the parts add up to 7000.00, not to -6000.00"
