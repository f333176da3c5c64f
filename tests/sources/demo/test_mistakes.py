"""The demo's mistakes and look-alikes, as the real review sees them."""

from collections import Counter
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from executors.checks.review import run_checks
from executors.contracts import Options
from executors.contracts.findings import Ending, Severity
from executors.sources.demo import demo_batch
from executors.sources.demo.lookalikes import LOOKALIKES, cash_spent_before_receipt_same_day
from executors.store.database import open_books, sqlite_url
from executors.store.load import load
from executors.store.reader import reading
from normalizer.contracts import Check, Instant, Period, Query, What
from normalizer.contracts.checks import REVIEWS, Review

TODAY = date(2026, 12, 25)
NOVEMBER = Period(start=date(2026, 11, 1), end=date(2026, 11, 30))

# The check, what it names (for a document, its counterparty), and the money.
PLANTED = [
    (Check.CUSTOMER_ADVANCE_NOT_OFFSET, 'ООО "Камелия"', "126000"),
    (Check.SUPPLIER_ADVANCE_NOT_OFFSET, 'ООО "Альфа"', "260400"),
    (Check.SUPPLIER_ADVANCE_NOT_OFFSET, 'ООО "Кровельщик"', "187440"),
    (Check.WRONG_CONTRACT, 'ООО "Дальнобой"', "143280"),
    (Check.OPPOSITE_DOCUMENTS, 'ООО "Пряничный двор"', "73200"),
    (Check.WRONG_SIDE, 'ООО "Литера"', "36000"),
    (Check.STALE_SUPPLIER_ADVANCE, 'ООО "Пиксельная"', "213500"),
    (Check.STALE_CUSTOMER_ADVANCE, 'ООО "Пышечная на углу"', "97600"),
    (Check.KOPECK_RESIDUE, 'ООО "Эклерная"', "0.60"),
    (Check.DUPLICATE_COUNTERPARTY, 'ООО "Климатика"', "67100"),
    (Check.DUPLICATE_RECEIPT, 'ООО "Светоформа"', "115900"),
    (Check.DUPLICATE_PAYMENT, 'ООО "Параграф и партнёры"', "79300"),
    (Check.NEGATIVE_TILL, "50.01", "94740"),  # 135 000 paid from a till that held 40 260
    (Check.CASH_OVER_LEGAL_LIMIT, 'ООО "Чебуречная слобода"', "144000"),
    (Check.STUCK_IN_TRANSIT, "57.01", "180000"),
    (Check.LATE_EXPENSE_REPORT, "Мельник Степан Егорович", "47000"),
    (Check.NEGATIVE_STOCK, "Термокружка 350 мл", "64800"),
    (Check.COST_WITHOUT_QUANTITY, "Темпер 58 мм", "8400"),
    (Check.MIXED_UP_ITEMS, "Френч-пресс 600 мл", "24400"),
    (Check.SALE_COST, "Термокружка 350 мл", "98400"),
    (Check.SALE_COST, "Кофеварка гейзерная", "12900"),
    (Check.MISSING_VAT_INVOICE, 'ООО "Летняя веранда"', "10000"),
    (Check.MISSING_VAT_INVOICE, 'ООО "Летняя веранда"', "10000"),
    (Check.MISSING_VAT_INVOICE, 'ООО "Летняя веранда"', "11000"),
    (Check.WRONG_VAT, 'ООО "Кофейный дворик"', "2800"),
    (Check.ADVANCE_VAT, 'ООО "Вафельный дом"', "35200"),
    (Check.UNDEDUCTED_VAT, 'ООО "Электроконтур"', "41800"),
    (Check.UNRESTORED_VAT, 'ООО "Экспо-Причал"', "28600"),
    (Check.COSTS_NOT_CLOSED, "26", "75000"),
    (Check.RESULT_NOT_CLOSED, "90", "70000"),
    (Check.OPENING_ACCOUNT, "000", "27300"),
    (Check.EMPTY_SUBCONTO, "91.02", "16500"),
    *[(Check.UNPOSTED_DOCUMENT, 'ООО "Чистый фасад"', "24400")] * 3,
    (Check.FORBIDDEN_PAIR, "26", "38900"),
    (Check.FIXED_ASSETS, "Фасовочный автомат", "385000"),
    (Check.FORGOTTEN_ACCRUAL, "94", "31200"),
    (Check.SUSPICIOUS_MANUAL_ENTRY, 'ООО "Стратегия роста"', "200000"),
]
SIDE_EFFECTS = [
    (Check.STALE_SUPPLIER_ADVANCE, 'ООО "Дальнобой"', "143280"),
    (Check.STALE_SUPPLIER_ADVANCE, 'ООО "Параграф и партнёры"', "79300"),
    (Check.STALE_SUPPLIER_ADVANCE, "КЛИМАТИКА ООО", "67100"),
    (Check.NEGATIVE_STOCK, "Френч-пресс 600 мл", "24400"),
]


def stored(books, folder):
    engine = open_books(sqlite_url(folder / "books.sqlite"))
    load(engine, replace(demo_batch(TODAY), records=books.records))
    with reading(engine) as reader:
        yield reader
    engine.dispose()


@pytest.fixture(scope="module")
def faulty(planted, tmp_path_factory):
    yield from stored(planted, tmp_path_factory.mktemp("faulty"))


@pytest.fixture(scope="module")
def sound(clean, tmp_path_factory):
    yield from stored(clean, tmp_path_factory.mktemp("sound"))


def review(reader, when, **what):
    query = Query(what=What.CHECK, when=when, **what or {"checks": REVIEWS[Review.BROAD]})
    return run_checks(query, reader, Options(TODAY, page_rows=500))


def mistakes(raw):
    return [each for finding in raw.items for each in finding.with_related() if each.check is not Check.LATE_DEBT]


def told(finding, raw):
    subject = finding.entities[0].id if finding.dimension == "document" else finding.subject
    return finding.check, raw.summary.names.get(subject, subject), finding.amount


def test_the_review_finds_each_mistake_with_its_sum_and_nothing_else(faulty):
    raw = review(faulty, Instant(day=TODAY))
    expected = Counter((check, name, Decimal(amount)) for check, name, amount in PLANTED + SIDE_EFFECTS)
    assert Counter(told(each, raw) for each in mistakes(raw)) == expected
    assert len({check for check, _, _ in PLANTED}) >= 20


def test_what_spoils_the_close_of_november_leads_its_review(faulty):
    raw = review(faulty, NOVEMBER, review=Review.CLOSING)
    leading = raw.items[: raw.summary.blockers.count]
    assert {each.check for each in leading if each.since >= NOVEMBER.start} == {
        Check.SALE_COST,
        Check.NEGATIVE_TILL,
        Check.COSTS_NOT_CLOSED,
        Check.RESULT_NOT_CLOSED,
        Check.UNPOSTED_DOCUMENT,
    }


def test_a_late_act_spoils_every_november_and_december_takes_it_in(faulty):
    november, december = (
        review(faulty, Instant(day=day), checks=(Check.COSTS_NOT_CLOSED, Check.RESULT_NOT_CLOSED))
        for day in (date(2025, 11, 30), date(2025, 12, 31))
    )
    assert [told(each, november) for each in november.items] == [(Check.COSTS_NOT_CLOSED, "26", 76_250)]
    assert december.items == []


def test_no_lookalike_is_named(faulty, planted):
    desks = {episode.__name__ for episode in (*LOOKALIKES, cash_spent_before_receipt_same_day)}
    parties = {d.counterparty for d in planted.documents.values() if d.key.split("/")[0] in desks} - {None}
    assert len(parties) > len(desks)
    raw = run_checks(Query(what=What.CHECK, when=NOVEMBER, checks=tuple(Check)), faulty, Options(TODAY, page_rows=500))
    assert not parties & set(raw.summary.names.values())


@pytest.mark.parametrize("day", [date(2025, 12, 31), date(2026, 9, 10), date(2026, 11, 30), TODAY])
def test_books_without_mistakes_have_only_late_debts(sound, day):
    raw = review(sound, Instant(day=day))
    assert mistakes(raw) == []
    assert any(each.severity is Severity.HIGH for each in raw.items)
    not_run = {each.check for each in raw.summary.outcomes if each.ending is Ending.NOT_RUN}
    assert not_run == {Check.TILL_OVER_LIMIT, Check.CLOSED_PERIOD_CHANGED}
