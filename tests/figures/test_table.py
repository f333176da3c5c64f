"""The parts of a query: filters, thresholds, grouping, order, comparison and aggregates."""

from datetime import date

from normalizer.contracts import Threshold
from tests.figures.asking import (
    APRIL,
    MARCH,
    SPRING,
    ask,
    beside,
    days,
    exact,
    figure,
    notices,
    on,
    query,
    refusal,
    rows,
)


def above(value, per="document", of="figure"):
    return [Threshold(of=of, op=">", value=value, per=per)]


def test_rows_without_the_dimension_come_last_and_take_no_place(reader):
    assert rows(ask(reader, "payments", by="counterparty")) == [("Липа", 26_250), ("Ясень", 1700), (None, 5700)]
    top = ask(reader, "payments", by="counterparty", order="largest", limit=3)
    assert rows(top) == [("Липа", 26_250), ("Ясень", 1700)]
    assert notices(top)["unranked"]["amount"] == top.summary.rest[0].value == 5700


def test_an_exclusion_keeps_rows_that_lack_the_dimension(reader):
    assert figure(ask(reader, "payments", without={"counterparty": "Липа"})) == 1700 + 5700


def test_a_page_leaves_the_total_whole_and_offers_the_next(reader):
    raw = ask(reader, "expenses", by="article", offset=1, options={"page_rows": 2})
    assert rows(raw) == [("Аренда", 3000), ("Взносы", 1500)]
    assert (figure(raw), raw.summary.total_rows, raw.offers[0].offset) == (11_180, 8, 3)


def test_several_measures_share_a_table(reader):
    raw = ask(reader, "revenue margin", by="counterparty")
    assert rows(raw) == [("Клён", 25_000, 60), ("ИП Дубов", 7500, 60)]


def test_a_series_shows_empty_periods_and_balances_at_their_ends(reader):
    assert [row[1] for row in rows(ask(reader, "revenue", SPRING, by="month"))] == [32_500, 1000, 0]
    debts = ask(reader, "receivables", SPRING, by="month")
    assert rows(debts) == [("2026-03-31", 19_650), ("2026-04-30", 20_870), ("2026-05-31", 20_870)]
    assert figure(debts) == 20_870


def test_weeks_start_on_monday(reader):
    raw = ask(reader, "purchases", days("2026-03-01", "2026-03-10"), by="week")
    assert rows(raw) == [("2026-03-01", 0), ("2026-03-08", 21_000), ("2026-03-10", 0)]


def test_a_threshold_sums_by_its_dimension_first(reader):
    assert figure(ask(reader, "revenue", thresholds=above(8000))) == 30_000
    assert figure(ask(reader, "revenue", thresholds=above(8000, "counterparty"))) == 25_000
    assert rows(ask(reader, "revenue", SPRING, by="month", thresholds=above(5000, "month"))) == [("2026-03-31", 32_500)]


def test_a_filter_by_another_query(reader):
    april = query(reader, "revenue", APRIL, by="counterparty")
    assert rows(ask(reader, "revenue", by="counterparty", without={"counterparty": april})) == [("ИП Дубов", 7500)]


def test_the_latest_sale_goes_by_the_time_of_day_and_is_no_return(reader):
    raw = ask(reader, "revenue", by="document", order="latest", limit=1)
    assert rows(raw) == [("3", 5000)]
    assert (raw.items[0].day, raw.items[0].counterparty) == (date(2026, 3, 25), "Клён")


def test_a_comparison_keeps_rows_that_are_gone(reader):
    raw = ask(reader, "revenue", APRIL, versus=MARCH, by="counterparty", order="decline")
    assert [(row.keys[0].name, row.amounts[0].difference) for row in raw.items] == [
        ("Клён", -24_000),
        ("ИП Дубов", -7500),
    ]
    assert (raw.summary.totals[0].base, raw.summary.totals[0].change) == (32_500, exact("-96.92"))


def test_compared_periods_align_by_position(reader):
    raw = ask(reader, "revenue", days("2026-04-01", "2026-04-02"), versus=days("2026-03-04", "2026-03-05"), by="day")
    assert [(row.amounts[0].value, row.amounts[0].base) for row in raw.items] == [(1000, 0), (0, 20_000)]


def test_a_compared_period_with_no_data_is_not_zero(reader):
    raw = ask(reader, "revenue", days("2026-04-01", "2026-06-30"), versus=days("2026-02-01", "2026-03-31"), by="month")
    assert [row.amounts[0].base for row in raw.items] == [None, 32_500, None]
    assert "days_missing" in notices(raw)


def test_count_average_and_share(reader):
    assert figure(ask(reader, "revenue", aggregate="count", per="document")) == 3
    assert figure(ask(reader, "revenue", SPRING, aggregate="average", per="month")) == exact("11166.67")
    share = ask(reader, "revenue", only={"item_kind": "services"}, aggregate="share", per="item_kind")
    assert (figure(share), beside(share)) == (exact("15.38"), {"sum": 5000, "whole": 32_500})
    each = ask(reader, "revenue", by="counterparty", aggregate="share")
    assert [row.share for row in each.items] == [exact("76.92"), exact("23.08")]


def test_an_average_leaves_out_and_names_what_has_no_counterparty(reader):
    raw = ask(reader, "payments", aggregate="average", per="counterparty")
    assert (figure(raw), notices(raw)["unattributed"]["amount"]) == ((26_250 + 1700) / 2, 5700)


def test_mixed_units_are_never_added(reader):
    raw = ask(reader, "stock", unit="quantity")
    assert (figure(raw), rows(raw)) == (None, [("Кромка", 100), ("Стол", 7)])
    assert [row.amounts[0].unit for row in raw.items] == ["м", "шт"]
    assert refusal(reader, "stock", unit="quantity", by="warehouse", order="largest", limit=1) == "mixed_units"


def test_many_rows_of_mixed_units_are_split_by_unit_and_not_by_item(reader, monkeypatch):
    monkeypatch.setattr("executors.figures.answer._MOST_SPLIT_BY_ITEM", 0)
    raw = ask(reader, "stock", unit="quantity", by="organization")
    assert (figure(raw), [row[1:] for row in rows(raw)]) == (None, [("м", 100), ("шт", 7)])


def test_the_first_of_a_month_gives_the_other_reading_too(reader):
    raw = ask(reader, "receivables", on("2026-04-01", at_start=True))
    assert (figure(raw), beside(raw)["at_end_of_day"]) == (19_650, 20_870)


def test_a_true_zero_is_marked(reader):
    raw = ask(reader, "receivables", only={"counterparty": "Ясень"})
    assert raw.nothing_found and beside(raw)["advances_received"] == 1500


def test_net_profit_counts_closed_months_and_shows_the_rest_apart(reader):
    raw = ask(reader, "net_profit", SPRING, by="month")
    assert [row[1] for row in rows(raw)] == [6285, None, None]
    assert (beside(raw), notices(raw)["closed_months_only"]["closed_to"]) == ({"open_months": 500}, MARCH.end)
    april = ask(reader, "net_profit", APRIL)
    assert figure(april) == 500 and "preliminary" in notices(april)


def test_unfinished_figures_say_so(reader):
    assert notices(ask(reader, "cash"))["past_last_bank_entry"] == {"day": date(2026, 3, 28)}
    assert set(notices(ask(reader, "vat_payable"))) == {"vat_part_of_quarter"}
    assert "vat_estimate" in notices(ask(reader, "vat_payable", days("2026-04-01", "2026-06-30")))


def test_evidence_is_the_largest_documents(reader):
    assert [each.number for each in ask(reader, "revenue", only={"counterparty": "Клён"}).evidence] == ["1", "3"]
