from datetime import date

import pytest
from sqlalchemy import func, select, text

from executors.problems import Problem
from executors.store.access import speaks_of_pay
from executors.store.bounds import bound
from executors.store.reader import Access, reading
from executors.store.records import Kind
from tests.ledger import FIRM, id_of, side
from tests.web.office import PAY, STRANGER, books_with_pay

BARRED = Access(payroll=False)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    books = books_with_pay()
    books.post("2026-12-10", side("70", person="Громов Илья"), "51", 30)
    books.post("2026-12-11", "26", side("70", person="Тихонова Вера"), 100)
    books.post("2026-12-11", side("71.01", person="Громов Илья"), "51", 9)
    books.document("bank_out", "2026-12-12", amount=77, posted=False, purpose="Отпускные Громову")
    return books.load(tmp_path_factory.mktemp("books"))


def test_a_days_payroll_is_one_posting_with_its_true_sum_and_nothing_else(engine):
    with reading(engine, BARRED) as reader:
        [paid] = reader.rows(select(reader.postings).where(reader.postings.c.day == date(2026, 12, 4)))
        assert (paid.amount, paid.dt_person, paid.document, paid.text) == (sum(PAY.values()) * 100, None, None, "")
        assert {row.kind for row in reader.rows(select(reader.documents))} == {"sale"}
        assert {row.amount for row in reader.documents_by_id(range(1, 99)).values() if row.kind != "sale"} == {None}
        posted = reader.scalar(select(func.sum(reader.postings.c.amount)))
        assert posted == reader.scalar(select(func.sum(reader.turnovers.c.amount)))


def test_balances_of_pay_stay_expanded_but_name_nobody(engine):
    with reading(engine, BARRED) as reader:
        person, day = id_of(reader, "person", "Громов Илья"), date(2026, 12, 20)
        rows = reader.rows(select(reader.balances(["70", "71.01"], day, ["person"])))
        assert {row[1:4] for row in rows} == {("70", None, 3000), ("70", None, -10000), ("71.01", person, 900)}
        own = reader.balances(["70"], day, [], lambda column: [column("person") == person])
        assert reader.rows(select(own)) == []


def test_a_shared_catalog_shows_only_what_the_askers_organisations_use(engine):
    with reading(engine) as reader:
        own, stranger = id_of(reader, "organization", FIRM), id_of(reader, "counterparty", STRANGER)
    with reading(engine, Access(frozenset({own}))) as reader:
        assert len(reader.catalog(Kind.COUNTERPARTY)) == 2 and not reader.entities_by_id([stranger])


@pytest.mark.parametrize(
    ("caption", "is_pay"),
    [
        ("Заработная плата за май", True),
        ("аванс по з/п", True),
        ("Document_ВедомостьНаВыплатуЗарплатыВБанк", True),
        ("ПеречислениеЗаработнойПлатыРаботнику", True),
        ("Оплата по счёту № 5, отпуск товара со склада", False),
    ],
)
def test_a_document_with_no_postings_is_judged_by_its_words(caption, is_pay):
    assert speaks_of_pay(None, caption) is is_pay


def test_a_read_past_its_bounds_is_stopped_and_the_next_one_works(engine):
    bounded = engine.execution_options()
    bound(bounded, seconds=0.5, rows=3)
    with reading(bounded) as reader:
        endless = text("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n")
        for statement, code in ((endless, "store_too_slow"), (select(reader.postings), "store_too_many_rows")):
            with pytest.raises(Problem, match=code):
                reader.rows(statement)
        assert reader.revision == 1
