from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

import pytest

from composer.contracts import Asked
from composer.parts import WORDERS
from executors.contracts import Options
from executors.contracts.changes import Effect
from executors.planner import route_of
from executors.problems.checks import CheckProblem
from executors.results import normalize_retrieval_result
from executors.routes import execute
from executors.store.database import open_books, sqlite_url
from executors.store.load import load
from executors.store.reader import EVERYTHING, Access, reading
from executors.store.records import SourceKind
from normalizer.contracts import Check, Dimension, Filter, Fragment, Instant, Order, Period, Query, What
from tests.ledger import TODAY, Ledger, id_of, side

RECENT = Query(what=What.CHANGES, when=Period(start=date(2026, 12, 24), end=TODAY))
CLOSED = Query(what=What.CHECK, checks=(Check.CLOSED_PERIOD_CHANGED,), when=Instant(day=TODAY))
FINDINGS = CLOSED.but(order=Order.LARGEST)


def books(later=False, result=600):
    """March is closed. Later a sale grows, a cost changes its item, a payment goes and a sale comes."""
    ledger = Ledger()

    def entered(key, kind, day, party, *postings, **fields):
        ledger.document(kind, day, amount=postings[0][2], number=key, counterparty=party, **fields)
        ledger.records[-1] = ledger.records[-1]._replace(key=key)
        for posting in postings:
            ledger.post(day, *posting, document=key)

    gross, vat = (1830, 330) if later else (1220, 220)
    entered(
        "П1",
        "sale",
        "2026-03-10",
        "Клён",
        (side("62.01", counterparty="Клён"), "90.01.1", gross),
        ("90.03", "68.02", vat),
    )
    supplier = side("60.01", counterparty="Граб")
    entered("У1", "purchase", "2026-03-11", "Граб", (side("26", article="Связь" if later else "Аренда"), supplier, 400))
    entered("К1", "purchase", "2026-03-12", "Граб", ("10.01", supplier, 7), comment="сверено" if later else None)
    entered("З1", "closing", "2026-03-31", None, ("90.09", "99", result))
    entered("Н1", "payroll", "2026-12-10", None, ("26", side("70", person="Рябинина"), 950 if later else 900))
    if later:
        entered("П2", "sale", "2026-12-25", "Тис", (side("62.01", counterparty="Тис"), "90.01.1", 100))
    else:
        entered("Б1", "bank_out", "2026-12-02", "Граб", (supplier, "51", 400))
    return ledger


def answer(engine, query, access=EVERYTHING):
    with reading(engine, access) as reader:
        raw = execute(route_of(query), query, reader, Options(TODAY))
    result = normalize_retrieval_result(Fragment.model_construct(fragment_id="F1", query=query), raw)
    if result.errors:
        return result, result.errors[0].code
    worded = WORDERS[type(result.summary)](Asked(query, {}), result)
    return result, "\n".join([worded.lead, *worded.details]).replace("\u00a0", " ")


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    engine = books().load(tmp_path_factory.mktemp("changed"))
    assert answer(engine, RECENT)[1] == answer(engine, CLOSED)[1] == CheckProblem.NO_CHANGE_HISTORY
    load(engine, books(later=True).batch())
    yield engine
    engine.dispose()


def test_recent_changes_are_listed_with_their_effects(changed):
    result, text = answer(changed, RECENT)
    listed = [(each.document.number, each.fate) for each in result.items]
    assert listed == [("П1", "edited"), ("У1", "edited"), ("Б1", "deleted"), ("П2", "added"), ("Н1", "edited")]
    assert result.summary.effects == dict(zip(Effect, map(Decimal, (600, 600, 110, 710, 400, 400)), strict=True))
    assert "П1 от 10.03.2026 (Клён) — сумма: было 1 220,00 ₽, стало 1 830,00 ₽" in text
    assert "было «Аренда», стало «Связь»" in text and "(Граб) — документ удалён, сумма 400,00 ₽" in text
    earlier = RECENT.but(when=Period(start=date(2026, 12, 1), end=date(2026, 12, 2)))
    assert answer(changed, earlier)[1] == CheckProblem.NOT_COMPARED_THEN


def test_the_closed_period_is_a_list_and_a_check(changed):
    result, text = answer(changed, CLOSED)
    assert [each.document.number for each in result.items] == ["П1", "У1"]
    assert "выручка без НДС: +500,00 ₽" in text and "Март 2026 года был уже закрыт" in text
    result, text = answer(changed, FINDINGS)
    assert [each.amount for each in result.items] == [720, 400] and "НДС к уплате +110,00 ₽" in text


@pytest.mark.parametrize(("exclude", "numbers"), [(False, ["У1", "Б1"]), (True, ["П1", "П2", "Н1"])])
def test_a_counterparty_narrows_the_list(changed, exclude, numbers):
    with reading(changed) as reader:
        party = Filter(dimension=Dimension.COUNTERPARTY, ids=(id_of(reader, "counterparty", "Граб"),), exclude=exclude)
    assert [each.document.number for each in answer(changed, RECENT.but(filters=(party,)))[0].items] == numbers


def test_a_change_to_pay_is_masked(changed):
    result, text = answer(changed, RECENT, Access(payroll=False))
    assert "Зарплатные документы — подробности скрыты" in text
    assert not any(secret in result.model_dump_json() for secret in ("Н1", "Рябинина", "950"))


def test_a_month_closed_again_is_still_listed_but_no_longer_a_finding(tmp_path):
    engine = books().load(tmp_path)
    load(engine, books(later=True).batch())
    load(engine, replace(books(later=True, result=1100).batch(), loaded_at=datetime(2026, 12, 25, 12)))
    assert "затем закрыт заново" in answer(engine, CLOSED)[1]
    assert answer(engine, FINDINGS)[0].items == []
    engine.dispose()


def test_a_journal_is_compared_only_on_the_days_that_it_brings_again(tmp_path):
    def journal(last_day, *sales):
        ledger = Ledger("2026-03-01", last_day, details=())
        for day, amount in sales:
            ledger.post(day, side("62.01", counterparty="Клён"), "90.01.1", amount)
        return replace(ledger.batch(SourceKind.JOURNAL, replaces=ledger.days), loaded_at=datetime(2026, 12, 25))

    engine = open_books(sqlite_url(tmp_path / "books.sqlite"))
    load(engine, journal("2026-03-31", ("2026-03-05", 10), ("2026-03-06", 20)))
    load(engine, journal("2026-04-30", ("2026-03-05", 10), ("2026-03-06", 25), ("2026-04-01", 70)))
    result, text = answer(engine, RECENT)
    assert [(each.day.day, each.effects[Effect.REVENUE]) for each in result.items] == [(6, 5)]
    assert "Проводки без документа за 06.03.2026 (Клён) — изменены" in text
    engine.dispose()
