from collections import Counter
from datetime import date
from hashlib import sha256

import pytest
from sqlalchemy import select

from executors.sources.demo import VERSION, demo_batch
from executors.sources.progress import Stage
from executors.store import schema
from executors.store.database import open_books, sqlite_url
from executors.store.load import load
from executors.store.records import Account, Document, DocumentKind, Entity, Kind


def test_the_past_does_not_depend_on_today(generate, planted):
    earlier = generate(date(2025, 3, 1))
    assert earlier.records == planted.records[: len(earlier.records)]
    assert earlier.postings[-1].at.isoformat() == "2025-02-28T23:59:59"
    assert planted.postings[-1].at.date() == date(2026, 12, 24)


def test_the_past_changes_only_with_the_version(planted):
    """The same on every platform. When the books are meant to change, raise VERSION and put the new digest here."""
    past = (record for record in planted.records if not isinstance(record, Account))
    assert (VERSION, sha256(repr(list(past)).encode()).hexdigest()[:16]) == (3, "aa55b6869a985225")


def test_catalogs_come_first_and_keys_are_unique(planted):
    first = next(place for place, record in enumerate(planted.records) if isinstance(record, Document))
    assert not any(isinstance(record, Entity) for record in planted.records[first:])
    keys = [(record.kind, record.key) for record in planted.records if isinstance(record, Entity | Document)]
    assert len(keys) == len(set(keys))
    numbers = [(d.title, d.number, d.at.year) for d in planted.documents.values()]
    assert len(numbers) == len(set(numbers))


def test_another_seed_gives_other_books(generate):
    assert generate(date(2024, 2, 1), seed=2).postings != generate(date(2024, 2, 1)).postings


def test_scale_grows_postings_counterparties_and_items(generate):
    small, large = (generate(date(2024, 3, 1), scale=scale) for scale in (1, 20))
    assert len(large.postings) > 8 * len(small.postings)
    few, many = (Counter(r.kind for r in books.records if isinstance(r, Entity)) for books in (small, large))
    assert many[Kind.COUNTERPARTY] > 5 * few[Kind.COUNTERPARTY]
    assert many[Kind.ITEM] > 3 * few[Kind.ITEM]


def test_names_and_tax_ids_stay_unique_in_a_large_company(generate):
    entities = [record for record in generate(date(2024, 1, 1), scale=630).records if isinstance(record, Entity)]
    assert len({(entity.kind, entity.key) for entity in entities}) == len(entities)
    assert not any(entity.name.endswith('-2"') for entity in entities)
    tax_ids = Counter(entity.inn for entity in entities if entity.inn)
    assert len(tax_ids) > 10_000
    shared = {entity.name for entity in entities if tax_ids[entity.inn] > 1}
    assert shared == {'ООО "Климатика"', "КЛИМАТИКА ООО", 'АО "Трапеза"', 'АО "Трапеза", Заозёрский филиал'}


def test_records_are_made_as_they_are_read():
    reports = []
    records = iter(demo_batch(date(2024, 1, 11), progress=lambda *report: reports.append(report)).records)
    next(records)
    assert reports == []
    list(records)
    assert reports == [(Stage.GENERATING, done, 10) for done in range(1, 11)]


def test_a_scale_of_zero_is_refused():
    with pytest.raises(ValueError, match="above zero"):
        demo_batch(date(2025, 1, 1), scale=0)


def test_a_later_day_replaces_the_copy_and_keeps_ids(tmp_path, generate):
    engine, seen = open_books(sqlite_url(tmp_path / "books.sqlite")), []
    for today in (date(2024, 1, 20), date(2024, 2, 3)):
        summary = load(engine, demo_batch(today))
        with engine.connect() as connection:
            seen.append(connection.execute(select(schema.entity.c.id, schema.entity.c.key).order_by("id")).all())
            assert set(connection.scalars(select(schema.trade_line.c.loose))) == {0}
    engine.dispose()
    assert seen[0] == seen[1]
    assert (summary.first_day, summary.last_day) == (date(2024, 1, 1), date(2024, 2, 3))
    assert summary.postings == len(generate(date(2024, 2, 3)).postings)


def test_mistakes_leave_other_trade_alone(planted, clean):
    def trade(books):
        kinds = (DocumentKind.SALE, DocumentKind.PURCHASE, DocumentKind.BANK_IN)
        return {d._replace(amount=None) for d in books.documents.values() if d.kind in kinds and d.contract}

    assert trade(clean) < trade(planted)
