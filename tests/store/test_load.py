from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import func, select

from executors.problems import Problem
from executors.problems.store import StoreProblem
from executors.store import schema
from executors.store.bulk import CHUNK
from executors.store.coverage import balance_days, turnover_days
from executors.store.database import open_books, sqlite_url
from executors.store.load import load
from executors.store.reader import reading
from executors.store.records import Entity, Kind, SourceKind
from tests.ledger import FIRM, Ledger, id_of, side

JOURNAL = SourceKind.JOURNAL
FEBRUARY = date(2026, 2, 1), date(2026, 2, 28)


def costs(first_day, last_day, *postings, organization=FIRM, has_opening=True):
    books = Ledger(first_day, last_day, has_opening=has_opening)
    for day, amount in postings:
        books.post(day, "26", side("60.01", counterparty="Ясень"), amount, organization=organization)
    return books


def quarter(**options):
    return costs("2026-01-01", "2026-03-31", ("2026-01-10", 1), ("2026-02-10", 2), ("2026-03-10", 4), **options)


def amounts(engine):
    with reading(engine) as reader:
        return [row.amount for row in reader.rows(select(reader.postings).order_by(reader.postings.c.day))]


def test_a_whole_load_replaces_the_copy_and_keeps_ids(tmp_path):
    engine = quarter().load(tmp_path)
    with reading(engine) as reader:
        supplier = id_of(reader, "counterparty", "Ясень")
    books = Ledger()
    books.post("2026-01-10", side("60.01", counterparty="Бук"), side("60.01", counterparty="Ясень"), 9)
    summary = load(engine, books.batch())
    assert (summary.postings, summary.replaced_postings, amounts(engine)) == (1, 3, [900])
    with reading(engine) as reader:
        assert (id_of(reader, "counterparty", "Ясень"), reader.revision) == (supplier, 2)


def test_replacing_days_leaves_other_days_and_the_opening(tmp_path):
    engine = quarter().load(tmp_path, kind=JOURNAL)
    february = costs("2026-02-01", "2026-02-28", ("2026-02-11", 3), has_opening=False)
    load(engine, february.batch(JOURNAL, "february", FEBRUARY))
    assert amounts(engine) == [100, 300, 400]
    with reading(engine) as reader:
        (firm,) = reader.organizations
        assert [span.source.label for span in reader.spans] == ["test", "february", "test"]
        assert turnover_days(reader.spans, firm) == [(date(2026, 1, 1), date(2026, 3, 31))]
        assert balance_days(reader.spans, firm) == (date(2025, 12, 31), date(2026, 3, 31))


def test_a_replaced_document_is_renewed_though_a_later_payment_names_it(tmp_path):
    def sold(amount, last_day):
        books = Ledger("2026-02-01", last_day)
        sale = books.document("sale", "2026-02-10", amount=amount)
        books.post("2026-02-10", side("62.01", settlement=sale), "90.01.1", amount, document=sale)
        return books, sale

    books, sale = sold(100, "2026-03-31")
    books.post("2026-03-05", "51", side("62.01", settlement=sale), 100)
    engine = books.load(tmp_path, kind=JOURNAL)
    load(engine, sold(120, "2026-02-28")[0].batch(JOURNAL, "february", FEBRUARY))
    with reading(engine) as reader:
        (document,) = reader.rows(select(reader.documents))
        paid = reader.scalar(select(reader.postings.c.kt_settlement).where(reader.postings.c.dt_account == "51"))
        assert (document.amount, document.id) == (12000, paid)


def test_a_source_that_fails_midway_leaves_the_copy(tmp_path):
    engine, batch = quarter().load(tmp_path), costs("2026-01-01", "2026-03-31", ("2026-01-10", 9)).batch()

    def failing():
        yield from batch.records
        raise ConnectionError

    with pytest.raises(ConnectionError):
        load(engine, replace(batch, records=failing()))
    assert amounts(engine) == [100, 200, 400]


def unnamed_journal():
    books = quarter(organization="key")
    books.entity("organization", "", key="key")
    return books.batch(JOURNAL)


@pytest.mark.parametrize(
    ("held", "new", "code"),
    [
        (quarter().batch(), quarter().batch(identity="another"), StoreProblem.OTHER_BASE),
        (quarter().batch(), quarter().batch(JOURNAL, replaces=FEBRUARY), StoreProblem.COVERED_BY_SYNC),
        (unnamed_journal(), quarter().batch(), StoreProblem.UNNAMED_JOURNAL),
        (
            quarter().batch(JOURNAL),
            costs("2026-03-01", "2026-03-31", ("2026-03-10", 4)).batch(),
            StoreProblem.EARLIER_JOURNAL,
        ),
    ],
)
def test_refusals_leave_the_copy(tmp_path, held, new, code):
    engine = open_books(sqlite_url(tmp_path / "books.sqlite"))
    load(engine, held)
    with pytest.raises(Problem) as caught:
        load(engine, new)
    assert (caught.value.code, amounts(engine)) == (code, [100, 200, 400])


@pytest.mark.parametrize(("bearers", "expected"), [(["guid-1"], 1), (["guid-1", "guid-2"], 3)])
def test_a_journal_adopts_a_name_that_has_one_bearer_in_the_base(tmp_path, bearers, expected):
    base = Ledger("2026-01-01", "2026-01-31")
    for key in bearers:
        base.entity("counterparty", 'ООО "Ёлка"', key=key, inn="7700000000")
        base.post("2026-01-10", "26", side("60.01", counterparty=key), 1)
    engine = base.load(tmp_path)
    journal = Ledger("2026-02-01", "2026-02-28", has_opening=False)
    journal.post("2026-02-10", side("60.01", counterparty="ООО «Елка»"), "51", 1)
    load(engine, journal.batch(JOURNAL, "february", FEBRUARY))
    with reading(engine) as reader:
        parties = reader.catalog(Kind.COUNTERPARTY)
        assert (len(parties), parties[0].inn, parties[0].is_supplier) == (expected, "7700000000", True)


def test_a_journal_does_not_adopt_another_organisation_s_contract(tmp_path):
    def books(firm, key):
        ledger = Ledger("2026-02-01", "2026-02-28")
        ledger.entity("organization", firm)
        ledger.entity("counterparty", "Ясень")
        ledger.entity("contract", "Основной", key=key, owner="Ясень", organization=firm)
        ledger.post("2026-02-10", "26", side("60.01", counterparty="Ясень", contract=key), 1, organization=firm)
        return ledger

    engine = books(FIRM, "guid").load(tmp_path)
    load(engine, books("Дуб", "name").batch(JOURNAL, "february", FEBRUARY))
    with reading(engine) as reader:
        assert len(reader.catalog(Kind.CONTRACT)) == 2


def test_an_entity_that_comes_again_after_it_was_saved_keeps_its_id_and_its_use(tmp_path):
    books = costs("2026-01-01", "2026-03-31", ("2026-01-10", 1))
    others = [Entity(Kind.COUNTERPARTY, str(number), str(number)) for number in range(2 * CHUNK)]
    renamed, batch = Entity(Kind.COUNTERPARTY, "Ясень", "Бук"), books.batch()
    engine = open_books(sqlite_url(tmp_path / "books.sqlite"))
    load(engine, replace(batch, records=[*batch.records, *others, renamed]))
    with reading(engine) as reader:
        entity, supplier = schema.entity.c, reader.scalar(select(reader.postings.c.kt_counterparty))
        used = reader.rows(select(entity.id, entity.name).where(entity.kind == Kind.COUNTERPARTY, entity.used))
        assert used == [(supplier, "Бук")]
        assert reader.scalar(select(func.count()).where(entity.kind == Kind.COUNTERPARTY)) == len(others) + 1
