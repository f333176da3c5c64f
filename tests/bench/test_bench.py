from dataclasses import replace
from datetime import date

import pytest

from executors.contracts import Route
from tests.bench.books import LARGEST, MILLION, SMALL, Books, Load, Size
from tests.bench.measuring import Asked, Measured, Part, measure
from tests.bench.questions import Kind, Question
from tests.bench.report import report
from tests.bench.rival import CASH, DEBTORS, REVENUE

MB = 10**6


def test_on_tiny_books_every_question_is_answered_and_beanquery_agrees(tmp_path):
    run = measure(Books(Size("tiny", 0.5, date(2024, 5, 20)), tmp_path), list(Part), list(Kind), rounds=1)
    assert run.faults == []
    assert {each.question.route for each in run.asked} == set(Route)
    assert {each.question.kind for each in run.asked} == set(Kind)
    assert list(run.duels) == [CASH, DEBTORS, REVENUE]
    assert run.load.postings == run.counts["postings"] > 1000
    assert "every compared figure agrees" in report([run], each_question=True)


def made_up(size, seconds, rows):
    asked = [Asked(Question(kind, Route.STORE_CANONICAL, kind, ""), 1, seconds, 0, rows) for kind in Kind]
    run = Measured(size, {}, MB, Load(16_000, 1, 1, 100 * MB), asked, 0.5, 4, 240 * MB)
    return replace(run, duels={CASH: [(0.01, 1.5)]}, cold_seconds=[1.5])


def missed(*runs):
    return [line.split("|")[2].strip() for line in report(runs).splitlines() if "MISSED" in line]


@pytest.mark.parametrize(
    ("change", "figure"),
    [
        ({"duels": {CASH: [(0.01, 1.5)], DEBTORS: [(0.02, 1.5)]}}, "150×, 75×"),
        ({"load": Load(14_000, 1, 1, 100 * MB)}, "16,000, 14,000"),
        ({"load": Load(16_000, 1, 1, 130 * MB)}, "100 MB, 130 MB"),
        ({"server_bytes": 260 * MB}, "260 MB"),
        ({"screen_seconds": 4.1}, "4.10 s, its findings 4.00 s"),
        ({"findings_seconds": 0.6}, "500 ms, its findings 600 ms"),
        ({"cold_seconds": [1, 2.5, 3]}, "1.50 s, 2.50 s"),
    ],
)
def test_a_missed_target_is_reported_with_its_figure(change, figure):
    assert missed(made_up(SMALL, 0.01, 10), replace(made_up(MILLION, 0.015, 10), **change)) == [figure]


def test_a_load_s_memory_is_compared_at_every_size():
    small, *larger = (made_up(size, 0.01, 10) for size in (SMALL, MILLION, LARGEST))
    assert missed(replace(small, load=Load(16_000, 1, 1, 70 * MB)), *larger) == ["70 MB, 100 MB, 100 MB"]


def test_growth_is_taken_from_the_askings_made_in_turn():
    drifted = replace(made_up(MILLION, 0.05, 10), in_turn=made_up(MILLION, 0.015, 10).asked)
    assert missed(made_up(SMALL, 0.01, 10), drifted) == []


def test_growth_is_allowed_to_a_table_only_with_its_rows():
    small = made_up(SMALL, 0.01, 10)
    assert missed(small, made_up(MILLION, 0.05, 100), made_up(LARGEST, 0.2, 1000)) == ["5.00×"]
    assert missed(small, made_up(MILLION, 0.05, 10), made_up(LARGEST, 0.4, 10)) == [
        "5.00×",
        "at worst 5.0× the time for 1.0× the rows: «tables»",
        "400 ms, 400 ms, 400 ms, 400 ms",
    ]
