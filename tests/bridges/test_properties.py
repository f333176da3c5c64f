"""On any books, parts add up: `why` asserts it of every answer."""

from datetime import timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from executors.contracts.bridges import BridgeSummary
from executors.problems import Problem
from normalizer.contracts import MEASURES, Instant, Measure, Period
from normalizer.contracts.catalogue import ON_AN_ACCOUNT
from tests.bridges.asking import why
from tests.bridges.books import DECEMBER, JANUARY, WINTER, busy_firm
from tests.figures.asking import ask, figure
from tests.ledger import FIRM, side

ACCOUNTS = """000 01.01 02.01 09 19.03 19.05 20.01 26 41.01 44.01 50.01 50.03 51 51 52 57.02 57.03 58.03 60.01 60.02
62.01 62.02 66.01 68.02 68.02 68.04.1 68.12 69.09 70 71.01 75.02 76.05 76.13 76.АВ 76.ВА 80 84.01 90.01.1 90.02.1
90.03 90.04 90.07.1 90.08.1 90.09 91.01 91.02 91.09 94 99.01.1 99.09"""
SUBCONTO = {
    "counterparty": ["Клён", "Липа"],
    "article": ["Курсовые разницы", "Продажа валюты", "Аренда"],
    "bank_account": ["Основной", "Запасной"],
}
DAYS = st.dates(WINTER.start, WINTER.end)
PERIODS = st.sampled_from([DECEMBER, JANUARY, WINTER]) | st.tuples(DAYS, DAYS).map(
    lambda pair: Period(start=min(pair), end=max(pair))
)
SEEDED = settings(derandomize=True, max_examples=12, deadline=None)


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    """Seeded postings between any two accounts, with reversals, empty subconto and a second organisation."""
    books, random = busy_firm(), Random(11)

    def any_side():
        return side(random.choice(ACCOUNTS.split()), **{k: random.choice([*v, None]) for k, v in SUBCONTO.items()})

    for _ in range(1500):
        day, organization = str(WINTER.start + timedelta(days=random.randrange(90))), random.choice([FIRM, "Другая"])
        document = books.document("other", day, organization)
        books.post(day, any_side(), any_side(), random.randint(-20_000, 99_999) / 100, document, organization)
    with books.reader(tmp_path_factory.mktemp("untidy")) as reader:
        yield reader


@pytest.mark.parametrize("measure", Measure)
def test_every_measure_is_explained_exactly_or_declined(untidy, measure):
    when, versus = (Instant(day=each.end) if MEASURES[measure].is_balance else each for each in (JANUARY, DECEMBER))
    only = {"account": "62"} if measure in ON_AN_ACCOUNT else None
    try:
        raw = why(untidy, measure, when, versus=versus, only=only, page_rows=2)
    except Problem as problem:
        assert problem.code in ("mixed_units", "no_tax_account", "no_dimension", "only_untold")
        return
    assert isinstance(raw.summary, BridgeSummary) or raw.nothing_found


@SEEDED
@given(st.sampled_from(["net_profit", "net_profit", "sales_profit", "vat_payable"]), PERIODS, st.none() | PERIODS)
def test_a_statement_adds_up_to_the_plain_figures(untidy, measure, when, versus):
    raw = why(untidy, measure, when, versus=versus, page_rows=3)
    if not raw.nothing_found:
        base = figure(ask(untidy, measure, versus)) if versus else 0
        assert sum(part.effect for part in raw.items) + raw.summary.rest == figure(ask(untidy, measure, when)) - base


@SEEDED
@given(PERIODS, st.sampled_from([None, {"organization": "Другая"}]))
def test_profit_and_the_parts_make_the_change_in_cash(untidy, when, only):
    raw = why(untidy, "net_profit cash", when, only=only)
    ends = (Instant(day=when.end), Instant(day=when.start, at_start=True))
    closing, opening = (figure(ask(untidy, "cash", each, only=only)) for each in ends)
    profit = figure(ask(untidy, "net_profit", when, only=only))
    assert profit + sum(part.effect for part in raw.items) == closing - opening


@SEEDED
@given(DAYS, DAYS, st.sampled_from([None, {"money_kind": "till"}, {"bank_account": "Запасной"}]), st.booleans())
def test_flows_make_the_change_in_cash_under_any_filter(untidy, day, other, chosen, exclude):
    why(untidy, "cash", Instant(day=day), versus=Instant(day=other), **{"without" if exclude else "only": chosen})
