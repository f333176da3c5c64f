"""What must hold on any books and for any query."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from executors.problems import Problem
from executors.store.records import Kind
from normalizer.contracts import (
    CODES,
    MEASURES,
    NAMED,
    TIME,
    Dimension,
    Filter,
    Instant,
    Measure,
    Period,
    Query,
    Threshold,
    misfit,
)
from normalizer.contracts.catalogue import ON_AN_ACCOUNT
from tests.figures.asking import MARCH, SPRING, answer, ask, beside, figure
from tests.figures.firm import firm
from tests.ledger import FIRM, side

ACCOUNTS = """000 02.01 19.03 26 41.01 44.01 50.01 51 51 52 55.03 57.01 57.02 57.03 60.01 60.01 60.02
62.01 62.01 62.02 66.01 66.02 68.02 69.09 70 71.01 76.05 90.01.1 90.02.1 90.03 91.01 91.02"""
SUBCONTO = {
    "counterparty": ["Клён", "Липа", "ИП Дубов"],
    "item": ["Стол", "Кромка"],
    "article": ["Курсовые разницы", "Продажа (покупка) иностранной валюты", "Расходы на услуги банков"],
    "bank_account": ["Основной", "Запасной"],
}
FREE_CODES = {"account": ["62", "51", "41"], "corr_account": ["51", "90"], "unit": ["шт"], "vat_rate": ["22"]}
ADDITIVE = [measure for measure, entry in MEASURES.items() if not entry.is_ratio]
DAYS = st.dates(SPRING.start, SPRING.end)
PERIODS = st.tuples(DAYS, DAYS).map(lambda pair: Period(start=min(pair), end=max(pair)))


@pytest.fixture(scope="module")
def untidy(tmp_path_factory):
    """The firm with seeded postings between any two accounts, reversals and empty subconto among them."""
    books, random = firm(), Random(7)

    def any_side():
        subconto = {name: random.choice([*values, None]) for name, values in SUBCONTO.items()}
        return side(random.choice(ACCOUNTS.split()), random.randint(0, 3), **subconto)

    for _ in range(600):
        day, organization = (
            str(date(2026, 3, 1) + timedelta(days=random.randrange(90))),
            random.choice([FIRM, "Другая"]),
        )
        document = books.document("other", day, organization)
        books.post(day, any_side(), any_side(), random.randint(-20_000, 99_999) / 100, document, organization)
    with books.reader(tmp_path_factory.mktemp("untidy")) as reader:
        yield reader


@pytest.mark.parametrize("measure", ADDITIVE)
def test_a_breakdown_by_any_dimension_adds_up(untidy, measure):
    entry = MEASURES[measure]
    parts = {"only": {"account": "62 41"} if measure in ON_AN_ACCOUNT else None, "with_vat": entry.has_vat or None}
    whole, answered = figure(ask(untidy, measure, **parts)), 0
    for dimension in sorted(entry.dimensions - (TIME if entry.is_balance else TIME - {Dimension.MONTH})):
        with suppress(Problem):
            raw = ask(untidy, measure, by=dimension, options={"page_rows": 1000}, **parts)
            assert sum(row.amounts[0].value for row in raw.items) == whole, dimension
            answered += 1
    assert answered


@settings(derandomize=True, deadline=None, max_examples=12)
@given(PERIODS, st.sampled_from([None, {"money_kind": "bank"}, {"money_kind": "till"}, {"bank_account": "Запасной"}]))
def test_opening_and_all_movements_make_the_closing(untidy, period, only):
    raw = ask(untidy, "net_cash_flow", period, only=only)
    parts = beside(raw)
    rest = sum(parts.get(label, 0) for label in ("own_transfers", "revaluation", "opening_entries"))
    assert parts["receipts"] - parts["payments"] == figure(raw)
    assert parts["opening"] + figure(raw) + rest == parts["closing"]


@settings(derandomize=True, deadline=None, max_examples=12)
@given(PERIODS, st.sampled_from(ACCOUNTS.split()))
def test_opening_and_turnovers_make_an_accounts_closing(untidy, period, account):
    only = {"account": account}
    opening = figure(ask(untidy, "account_balance", Instant(day=period.start, at_start=True), only=only))
    debit, credit = ask(untidy, "debit_turnover credit_turnover", period, only=only).summary.totals
    assert opening + debit.value - credit.value == figure(
        ask(untidy, "account_balance", Instant(day=period.end), only=only)
    )


def any_query(reader, random):
    def sometimes(value, chance=0.25):
        return value if random.random() < chance else None

    measure = random.choice([*Measure, *["revenue", "purchases", "receivables", "stock", "payments"] * 8])
    entry = MEASURES[measure]
    dimensions = sorted(entry.dimensions)
    group_by = random.sample(dimensions, random.randint(0, 3))
    filters = [Filter(dimension="account", codes=["62"])] if measure in ON_AN_ACCOUNT else []
    for dimension in random.sample(dimensions, 2):
        ids = [row.id for row in reader.catalog(Kind(dimension))] if dimension in NAMED - {"document"} else []
        codes = CODES.get(dimension) or FREE_CODES.get(dimension, [])
        if ids or codes:
            chosen = {"ids": [random.choice(ids)]} if ids else {"codes": [random.choice(codes)]}
            filters.append(Filter(dimension=dimension, exclude=random.random() < 0.6, **chosen))
    times = [
        Period(start=date(2026, 3, 28), end=date(2026, 4, 2)),
        Period(start=date(2026, 3, 24), end=date(2026, 3, 26)),
    ]
    if not entry.is_balance:
        times[0] = random.choice([MARCH, SPRING])
    elif not TIME.intersection(group_by):
        times = [Instant(day=each.end) for each in times]
    aggregate = sometimes(random.choice(["count", "average", "share"]))
    limit = Threshold(of=random.choice(["figure", "figure", "age"]), op=">", value=9, per=random.choice(dimensions))
    parts = {
        "versus": sometimes(times[1]),
        "thresholds": sometimes([limit]),
        "order": sometimes(random.choice(["largest", "smallest", "latest", "earliest", "growth", "decline"]), 0.5),
        "limit": sometimes(2),
        "offset": sometimes(1, 0.1),
        "aggregate": aggregate,
        "per": aggregate and sometimes(random.choice(dimensions), 0.8),
        "unit": entry.has_quantity and sometimes(random.choice(["quantity", "both"])),
        "with_vat": entry.has_vat and sometimes(True),
    }
    given_parts = {name: value for name, value in parts.items() if value}
    return Query(measures=[measure], when=times[0], group_by=group_by, filters=filters, **given_parts)


def test_any_query_that_fits_is_answered_or_refused(untidy):
    random, answered = Random(11), 0
    for asked in (any_query(untidy, random) for _ in range(250)):
        if not misfit(asked):
            with suppress(Problem):
                assert not any(map(misfit, answer(untidy, asked).offers))
                answered += 1
    assert answered > 60
