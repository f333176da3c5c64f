"""Loading only some days leaves every table as a whole load would. A new derived table is covered with no change."""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, timedelta
from random import Random

import pytest
from sqlalchemy import select

from executors.store import bulk, document_ids, schema, writer
from executors.store.database import open_books, snapshot, sqlite_url, writing
from executors.store.derive import derive
from executors.store.load import load
from executors.store.records import Document, DocumentKind, Entity, Kind, Line, Link, LinkRole, Posting, SourceKind
from tests.ledger import FIRM, Ledger, side

FIRST, LAST = date(2026, 1, 1), date(2026, 6, 30)
FIRMS, ITEMS, DEALS = (FIRM, "Дуб ООО"), ("Лейка", "Ведро", "Грабли"), 40
PARTIES, STORES = [f"Партнёр {number}" for number in range(25)], ("Склад", "Двор")


def deal(random, number, first, last):
    """A document and its postings. It may lack a header, span two days, and name documents of any day or of none."""
    books, key, firm = Ledger(), f"deal {number}", FIRMS[number % 2]
    at = datetime.combine(first + timedelta(random.randint(0, (last - first).days)), datetime.min.time())
    other = f"deal {random.randrange(DEALS + 4) // 2 * 2 + number % 2}"
    party, store = random.choice(PARTIES), random.choice(STORES)
    kind = random.choice(["sale", "sale", "sale_return", "purchase", "bank_in", "bank_out", "payroll", "manual"])
    made_by, sign = random.choice([key] * 5 + [None]), -1 if kind == "sale_return" else 1
    lines = [Line(item, 1000, 100 * (net := random.randint(1, 9) * 50), 22 * net) for item in random.sample(ITEMS, 2)]

    def post(debit, credit, kopecks):
        day = min(max(at.date() + timedelta(random.choice([0] * 8 + [-35, 35])), first), last)
        books.post(str(day), debit, credit, sign * kopecks / 100, made_by, firm)

    customer = side("62.01", counterparty=party, settlement=other if kind == "bank_in" else key)
    supplier = side("60.01", counterparty=party, settlement=other if kind == "bank_out" else key)
    for line in lines:
        stock = side("41.01", sign, item=line.item, warehouse=store)
        if kind.startswith("sale"):
            post(customer, side("90.01.1", sign, item=line.item, item_group="Сад"), line.net + line.vat)
            post(side("90.02.1", item_group="Сад"), stock, line.net // 2)
            post(side("90.03", item_group="Сад", vat_rate="22"), "68.02", line.vat)
        elif kind == "purchase":
            post(stock, supplier, line.net)
            post("19.03", supplier, line.vat)
        elif kind == "payroll":
            post(side("26", article="Оплата труда"), side("70", person=party), line.net)
        else:
            bank = side("51", cash_item=store)
            post(*{"bank_in": (bank, customer), "bank_out": (supplier, bank)}.get(kind, ("90.09", "99")), line.net)
    details = {"counterparty": party, "warehouse": store, "amount": sum(line.net for line in lines)}
    details |= {"posted": random.random() < 0.8, "lines": tuple(lines), "links": (Link(LinkRole.BASIS, other),)}
    header = Document(key, DocumentKind(kind), "Документ", str(number), at, firm, source_type=kind, **details)
    return random.choice([[header, *books.records]] * 4 + [[*books.records, header], books.records, [header]])


def catalogs(random):
    """The chart is the same every time, and now and then an item moves to another group or becomes a service."""
    books = Ledger(str(FIRST), str(LAST))
    for code in ("19.03", "26", "41.01", "51", "60.01", "62.01", "68.02", "70", "90.01.1", "90.02.1", "90.03", "99"):
        books.post(str(FIRST), code, "90.09", 0)
    items = (
        Entity(
            Kind.ITEM, item, item, item_group=random.choice(["Сад"] * 15 + ["Дом"]), is_service=random.random() < 0.05
        )
        for item in ITEMS
    )
    return [*(Entity(Kind.ORGANIZATION, firm, firm) for firm in FIRMS), *books.accounts.values(), *items]


def batch(records, first=FIRST, last=LAST, firms=FIRMS, **options):
    books = Ledger(str(first), str(last))
    for firm in firms:
        books.entity("organization", firm)
    return replace(books.batch(**options), records=records)


def tables(engine):
    """Every row of the store. A posting's id is only its place in the order of loading."""
    with snapshot(engine) as connection:
        rows = {name: connection.execute(select(table)).all() for name, table in schema.metadata.tables.items()}
    postings = {row.id: row[1:] for row in rows["posting"]}
    rows["posting"] = postings.values()
    rows["folded_posting"] = [(postings[id_], *sums) for id_, *sums in rows["folded_posting"]]
    return {name: Counter(map(tuple, each)) for name, each in rows.items()}


def assert_same(one, other):
    for name, rows in one.items():
        assert (name, rows - other[name], other[name] - rows) == (name, Counter(), Counter())


@pytest.fixture
def stores(tmp_path):
    def opened(name):
        (tmp_path / name).mkdir()
        return open_books(sqlite_url(tmp_path / name / "books.sqlite"))

    return opened


@pytest.mark.parametrize("seed", range(2))
def test_files_that_replace_days_derive_what_a_whole_derivation_does(stores, seed):
    random, engine = Random(seed), stores("books")
    for step in range(7):
        days = sorted(FIRST + timedelta(random.randint(20, 180)) for _ in range(2)) if step > 1 else (FIRST, LAST)
        numbers = [number for number in range(step % 2, DEALS, 2) if step < 2 or random.random() < 0.4]
        records = [*catalogs(random), *(record for number in numbers for record in deal(random, number, *days))]
        load(engine, batch(records, *days, [FIRMS[step % 2]], kind=SourceKind.JOURNAL, replaces=tuple(days)))
        if step:
            kept_up = tables(engine)
            with writing(engine) as connection:
                derive(connection)
            assert_same(kept_up, tables(engine))


@pytest.mark.parametrize("seed", range(2))
def test_a_base_that_leaves_out_unchanged_days_is_loaded_and_compared_as_a_whole_one(stores, seed):
    random, partial, whole = Random(seed), stores("partial"), stores("whole")
    dated, since = [], date.min
    for step in range(5):
        numbers = range(DEALS) if not step else random.sample(range(DEALS + 4), 8)
        fresh = [record for number in numbers for record in deal(random, number, max(since, FIRST), LAST)]
        dated = [record for record in dated if record.at.date() < since or random.random() < 0.8]
        held = {record.key for record in dated if isinstance(record, Document)}
        dated += [record for record in fresh if isinstance(record, Posting) or record.key not in held]
        described, later = catalogs(random), [record for record in dated if record.at.date() >= since]
        load(whole, batch([*described, *dated]))
        load(partial, replace(batch([*described, *later]), unchanged_before=since if step else None))
        assert_same(tables(partial), tables(whole))
        since = FIRST + timedelta(random.randint(40, 170))
    assert len(tables(partial)["change"]) > 10


def test_documents_get_the_same_ids_when_few_keys_fit_in_memory(stores, monkeypatch):
    random, roomy, cramped = Random(0), stores("roomy"), stores("cramped")
    # Entities that no record describes are numbered chunk by chunk, so here all are described.
    named = {"counterparty": PARTIES, "warehouse": STORES, "cash_item": STORES, "person": PARTIES}
    named |= {"article": ["Оплата труда"], "item_group": ["Сад", "Дом"]}
    records = [Entity(Kind(kind), name, name) for kind, names in named.items() for name in names] + catalogs(random)
    records += (record for number in range(DEALS) for record in deal(random, number, FIRST, LAST))
    load(roomy, batch(records))
    monkeypatch.setattr(document_ids, "RECENT", 3)
    monkeypatch.setattr(bulk, "CHUNK", 20)
    monkeypatch.setattr(writer, "RECORDS_AT_ONCE", 20)
    load(cramped, batch(records))
    assert_same(tables(cramped), tables(roomy))
    assert {row[2] for row in tables(cramped)["document"] if row[5] is None} == {"other"}


@pytest.mark.parametrize("amounts", [(5, -5), (-5, 5)])
def test_a_document_s_state_follows_its_postings_of_a_later_month(stores, amounts):
    engine = stores("books")
    for amount, since in zip(amounts, (None, date(2026, 4, 1)), strict=True):
        books = Ledger(str(FIRST), str(LAST))
        books.post("2026-01-10", "26", "60.01", 1)
        books.post("2026-04-10", "26", "60.01", amount, books.document("manual", "2026-02-10"))
        records = [
            each for each in books.batch().records if getattr(each, "at", datetime.max).date() >= (since or FIRST)
        ]
        load(engine, replace(books.batch(), records=records, unchanged_before=since))
    assert [row[3] for row in tables(engine)["document_tally"]] == ["reversal" if amounts[1] < 0 else None]
