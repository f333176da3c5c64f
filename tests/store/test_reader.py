from collections import Counter
from datetime import date, datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import bindparam, func, select

from executors.store.database import disposing, open_books, sqlite_url
from executors.store.load import confirm, load
from executors.store.reader import EVERYTHING, Access, reading
from executors.store.records import Kind, SourceKind
from executors.store.removal import remove_import
from executors.store.schema import Day
from tests.ledger import FIRM, Ledger, id_of, side

CODES = ("51", "60.01", "62.01")
DAYS = st.dates(date(2025, 11, 20), date(2026, 3, 10))
SIDES = st.tuples(st.sampled_from(CODES), st.sampled_from(["Ясень", "Бук", None]))
POSTINGS = st.lists(st.tuples(DAYS, SIDES, SIDES, st.integers(-500, 5000)), min_size=1, max_size=30)


def balances(reader, day, subconto="counterparty"):
    rows = reader.rows(select(reader.balances(reader.chart.codes(*CODES), day, [subconto])))
    names = {id_: row.name for id_, row in reader.entities_by_id(row[2] for row in rows).items()}
    return {(row.account, names.get(row[2])): row.amount for row in rows}


@settings(derandomize=True, max_examples=15, deadline=None)
@given(POSTINGS, st.lists(DAYS, min_size=2, max_size=2).map(sorted))
def test_balances_equal_a_plain_sum_and_follow_from_turnovers(tmp_path_factory, postings, days):
    books = Ledger()
    for day, *sides, amount in postings:
        books.post(str(day), *(side(code, counterparty=party) for code, party in sides), amount)
    first, last = days
    with books.reader(tmp_path_factory.mktemp("books")) as reader:
        opening, closing = balances(reader, first - timedelta(days=1)), balances(reader, last)
        turnovers = reader.rows(select(reader.turnovers).where(reader.turnovers.c.day.between(first, last)))

    plain = Counter()
    for day, debit, credit, amount in postings:
        plain[debit] += amount * 100 * (day <= last)
        plain[credit] -= amount * 100 * (day <= last)
    assert closing == {key: amount for key, amount in plain.items() if amount}
    for code in CODES:
        before, after = (sum(sums[key] for key in sums if key[0] == code) for sums in (opening, closing))
        assert (
            before + sum(row.amount * ((row.dt_account == code) - (row.kt_account == code)) for row in turnovers)
            == after
        )


@pytest.mark.parametrize("seed", range(3))
def test_balances_over_documents_are_those_by_document_added_up_and_follow_a_reload(tmp_path, seed):
    random, first, reloaded = Random(seed), date(2026, 1, 1), date(2026, 3, 12)

    def postings(since):
        days = [day for offset in range(130) if (day := first + timedelta(offset)) >= since and day.month != 2]
        deals = ["первая", "вторая", "третья", None]
        return [
            (random.choice(days), random.choice("АБ"), random.choice(deals), random.choice([-2, -1, 1, 2]))
            for _ in range(60)
        ]

    def batch(rows, since):
        books = Ledger(str(since), "2026-05-31")
        books.post(str(since), side("62.01", counterparty="А", settlement="первая"), "90.01.1", 0)
        for day, party, deal, amount in rows:
            books.post(str(day), side("62.01", counterparty=party, settlement=deal), "90.01.1", amount)
        return books.batch(SourceKind.JOURNAL, replaces=books.days)

    earlier, later = postings(first), postings(reloaded)
    with disposing(open_books(sqlite_url(tmp_path / "books.sqlite"))) as engine:
        load(engine, batch(earlier, first))
        load(engine, batch(later, reloaded))
        with reading(engine) as reader:
            ids, day = {name: id_of(reader, "counterparty", name) for name in "АБ"}, bindparam("day", type_=Day)
            summed, detailed = (
                select(reader.balances(["62.01"], day, ["counterparty", *more])) for more in ([], ["settlement"])
            )
            for asked in (first + timedelta(offset) for offset in range(151)):
                plain, added = Counter(), Counter()
                for posted, party, _, amount in (*(row for row in earlier if row[0] < reloaded), *later):
                    plain[ids[party]] += amount * 100 * (posted <= asked)
                for row in reader.rows(detailed, day=asked):
                    added[row.counterparty] += row.amount
                assert (
                    Counter({row.counterparty: row.amount for row in reader.rows(summed, day=asked)}) == plain == added
                )


def test_a_condition_on_documents_holds_though_the_balances_are_not_given_by_them(tmp_path):
    books = Ledger()
    books.post(
        "2026-01-10", side("62.01", counterparty="Бук", settlement=books.document("sale", "2026-01-10")), "000", 7
    )
    books.post("2026-01-11", side("62.01", counterparty="Бук"), "000", 3)
    with books.reader(tmp_path) as reader:
        unnamed = reader.balances(["62.01"], date(2026, 1, 31), (), lambda column: [column("settlement").is_(None)])
        assert reader.scalar(select(unnamed.c.amount)) == 300


def test_a_turnover_only_subconto_has_no_balance(tmp_path):
    books = Ledger()
    books.post("2026-01-10", side("51", cash_item="Выручка"), "000", 10)
    books.post("2026-02-10", "000", side("51", cash_item="Аренда"), 3)
    books.post("2026-02-20", "26", "70", 1)
    with books.reader(tmp_path) as reader:
        assert balances(reader, date(2026, 2, 15), "cash_item") == {("51", None): 700}


def total(reader):
    return reader.scalar(select(func.sum(reader.postings.c.amount)))


def test_a_reader_does_not_see_a_load_that_ends_after_its_first_read(tmp_path):
    books = Ledger()
    books.post("2026-01-10", "51", "62.01", 1)
    engine = books.load(tmp_path)
    with reading(engine) as earlier:
        assert total(earlier) == 100
        books.post("2026-01-11", "51", "62.01", 2)
        load(engine, books.batch())
        assert (total(earlier), earlier.revision) == (100, 1)
    with reading(engine) as later:
        assert (total(later), later.revision) == (300, 2)


def test_access_hides_every_trace_of_another_organisation(tmp_path):
    books = Ledger()
    for firm, amount in ((FIRM, 1), ("Дуб", 20)):
        sale = books.document("sale", "2026-01-10", organization=firm)
        books.entity("contract", f"Договор {firm}", organization=firm)
        books.post("2026-01-10", side("62.01", contract=f"Договор {firm}"), "90.01.1", amount, sale, firm)
    engine = books.load(tmp_path)
    with reading(engine) as reader:
        own = id_of(reader, "organization", FIRM)
    with reading(engine, Access(frozenset([own]))) as reader:
        assert (reader.organizations, total(reader)) == ({own: FIRM}, 100)
        assert balances(reader, date(2026, 2, 1)) == {("62.01", None): 100}
        assert {row.name for row in reader.catalog(Kind.ORGANIZATION, Kind.CONTRACT)} == {FIRM, f"Договор {FIRM}"}
        for table in (reader.documents, reader.turnovers, reader.trade_lines):
            assert [row.organization for row in reader.rows(select(table))] == [own]
    with reading(engine, Access(frozenset())) as reader:
        assert (reader.organizations, total(reader)) == ({}, None)


def recalled(engine, fresh, access=EVERYTHING):
    with reading(engine, access) as reader:
        return reader.remembered("fact", lambda: fresh)


def test_what_a_reader_remembers_is_kept_apart_by_store_and_by_access(tmp_path_factory):
    books = Ledger()
    books.post("2026-01-10", "51", "62.01", 1)
    one, twin = (books.load(tmp_path_factory.mktemp("store")) for _ in range(2))
    assert [recalled(one, "first"), recalled(one, "second")] == ["first", "first"]
    assert [recalled(twin, "twin"), recalled(one, "barred", Access(payroll=False))] == ["twin", "barred"]


def test_a_load_a_new_date_and_a_removal_each_make_readers_forget(tmp_path):
    books, later = Ledger(), datetime(2026, 12, 26)
    books.post("2026-01-10", "51", "62.01", 1)
    engine = books.load(tmp_path, kind=SourceKind.JOURNAL)
    assert recalled(engine, "loaded") == "loaded"
    load(engine, books.batch(SourceKind.JOURNAL))
    assert recalled(engine, "reloaded") == "reloaded"
    assert confirm(engine, 2, books.batch().loaded_at, later)
    with reading(engine) as reader:
        assert [span.loaded_at for span in reader.spans] == [later]
    remove_import(engine, 2, later)
    with reading(engine) as reader:
        assert (reader.organizations, reader.remembered("fact", lambda: "removed")) == ({}, "removed")
