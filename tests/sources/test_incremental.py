"""A sync that follows a changing base, and one that meets every fault."""

import sqlite3
import subprocess
import sys
from datetime import timedelta
from threading import Event

import pytest

from executors.problems.onec import OnecProblem
from executors.problems.store import StoreProblem
from executors.sources import mirror
from executors.store import load
from executors.store.reader import reading
from tests.fakes.onec import PASSWORD, USER, serving
from tests.fakes.onec_books import composite, guid, trading_books
from tests.ledger import copy_books
from tests.sources.test_sync import NOW, POSTINGS, TRADING, Copy

SALES, PAYMENTS = "Document_РеализацияТоваровУслуг", "Document_ПоступлениеНаРасчетныйСчет"
HISTORY = "select coalesce(number_after, number_before), fate from change order by id"


@pytest.fixture
def server():
    with serving(trading_books()) as running:
        yield running


@pytest.fixture
def copy(tmp_path):
    made = Copy(tmp_path)
    yield made
    made.engine.dispose()


def months_read(server):
    read = [url.partition("StartPeriod=datetime'")[2][:7] for url in server.requests if "RecordsWith" in url]
    server.requests.clear()
    return sorted(read)


def test_an_unchanged_base_costs_under_a_fifth_and_loads_nothing(copy, server):
    for number in range(100):
        sale = server.books.document("РеализацияТоваровУслуг", f"Р{number}", "2026-10-05T10:00:00")
        for _ in range(8):
            server.books.post("2026-10-05", "62.01", "90.01.1", 10, sale)
    copy.sync(server)
    first, server.bytes_sent, server.requests = server.bytes_sent, 0, []
    summary = copy.sync(server, now=NOW + timedelta(hours=1))
    assert server.bytes_sent < first / 5 and months_read(server) == []
    assert (summary.loaded.postings, summary.loaded.noticed.changes) == (804, 0)
    assert [(span.source_id, span.loaded_at.hour) for span in copy.spans()] == [(1, 10)]
    assert copy.rows("select count(compared_at) from watch") == [(1,)]


def test_each_kind_of_change_is_fetched_alone_and_recorded(copy, server):
    books = server.books
    copy.sync(server)
    months_read(server)

    # Only the version tells of a date moved within its month.
    books.sets[PAYMENTS][0].update(Date="2026-11-20T00:00:00", DataVersion="2")
    books.postings[3]["Period"] = "2026-11-20T00:00:00"
    copy.sync(server)
    assert sum("(guid'" in url for url in server.requests) == 1 and months_read(server) == ["2026-11"]
    assert copy.rows("select day_before, day_after from change") == [(20261101, 20261120)]

    # Only the totals by subconto tell of postings rewritten apart from their document.
    books.postings[1].update(composite("ExtDimensionDr1", books.add("Catalog_Контрагенты", "Вяз АО")))
    copy.sync(server)
    assert months_read(server) == ["2026-10"]
    debtor = "select name from posting join entity on entity.id = dt_counterparty"
    assert copy.rows(debtor) == [("Вяз АО",)]

    books.sets[PAYMENTS].clear()
    del books.postings[3]
    books.sets["Catalog_Контрагенты"][-1].update(Description="Вяз ПАО", DataVersion="2")
    copy.sync(server)
    assert (copy.rows(POSTINGS), copy.rows(debtor)) == (TRADING[:3], [("Вяз ПАО",)])

    copy.sync(server, full=True)
    assert "2026-08" in months_read(server)
    assert copy.rows(HISTORY) == [("2", "edited"), ("1", "edited"), ("2", "deleted")]


def test_only_the_months_from_the_first_changed_one_are_loaded_again(copy, server):
    copy.sync(server)
    server.books.post("2026-12-01", "51", "80", 1)
    loaded = copy.sync(server).loaded
    assert (loaded.postings, loaded.replaced_postings) == (5, 0)
    server.books.sets[PAYMENTS][0].update(Number="8", DataVersion="2")
    assert copy.sync(server).loaded.replaced_postings == 2
    assert copy.rows(POSTINGS)[:4] == TRADING and copy.rows(HISTORY)[-1] == ("8", "edited")


def test_what_no_sign_shows_is_found_in_rotation(copy, server):
    copy.sync(server)
    server.books.postings[1]["КоличествоCr"] = 4
    for _ in range(8):
        server.requests.clear()
        copy.sync(server, now=NOW + timedelta(days=1))
        assert len(months_read(server)) <= 1
    assert copy.rows("select kt_quantity_before, kt_quantity_after from change_posting") == [(2500, 4000)]


def test_a_document_missing_from_a_list_stays_while_1c_has_it(copy, server):
    copy.sync(server)
    server.tamper = lambda url, rows: [] if SALES in url else rows
    server.fail("refusal", "ExtDimension1")  # nor need 1C total by subconto
    copy.sync(server)
    assert copy.rows("select number from document where number != '' order by number") == [("1",), ("2",)]
    assert copy.rows(HISTORY) == []


def test_a_document_entered_during_a_sync_comes_with_its_postings(copy, server):
    def before(url):
        if "Turnovers" in url and len(server.books.sets[SALES]) == 1:
            sale = server.books.document("РеализацияТоваровУслуг", "7", "2026-12-20T10:00:00")
            server.books.post("2026-12-20", "62.01", "90.01.1", 10, sale)

    server.before = before
    copy.sync(server)
    assert copy.rows(f"select number from document where key = '{guid('РеализацияТоваровУслуг 7')}'") == [("7",)]


def test_a_killed_first_load_resumes(copy, server):
    reached = Event()

    def before(url):
        if "RecordsWithExtDimensions(StartPeriod=datetime'2026-08" in url:
            reached.set()
            return "hang"
        return None

    server.before = before
    script = (
        "import sys, pathlib, datetime\n"
        "from executors.sources.odata.base import open_odata\n"
        "from executors.sources.sync import sync\n"
        "from executors.store.database import open_books, sqlite_url\n"
        "home = pathlib.Path(sys.argv[1])\n"
        "with open_odata(*sys.argv[2:], 60) as base:\n"
        "    sync(open_books(sqlite_url(home / 'books.sqlite')), base, home, datetime.datetime(2026, 12, 25, 9))"
    )
    with subprocess.Popen([sys.executable, "-c", script, str(copy.home), server.url, USER, PASSWORD]) as child:
        try:
            assert reached.wait(120)
            assert copy.failure(server).code is OnecProblem.SYNC_RUNNING
        finally:
            child.kill()
    assert copy.spans() == []
    server.before, server.requests = lambda url: None, []
    copy.sync(server)
    assert copy.rows(POSTINGS) == TRADING
    assert not {"2026-10", "2026-11"}.intersection(months_read(server))


def test_a_change_seen_by_a_failed_sync_is_not_lost_and_a_passing_fault_is_retried(copy, server):
    copy.sync(server)
    server.books.sets[PAYMENTS][0]["DataVersion"] = "2"
    server.books.postings[3]["Period"] = "2026-11-20T00:00:00"
    server.fail("overload", "RecordsWith")
    server.requests.clear()
    assert copy.failure(server, pauses=(0, 0)).code is OnecProblem.SERVER_ERROR
    assert len(months_read(server)) == 10  # two repeats, and seven ever smaller windows
    server.fail("cut", "RecordsWith", times=2)
    copy.sync(server, pauses=(0, 0))
    assert copy.rows(POSTINGS)[-1] == (20261120, *TRADING[3][1:])


@pytest.mark.sqlite_files
def test_a_full_disk_keeps_the_copy_and_its_history_and_a_reader_sees_one_state(copy, server, monkeypatch):
    copy.sync(server)
    for _ in range(300):
        server.books.post("2026-12-01", "51", "80", 1, Содержание="взнос " * 20)
    derive, seen = load.derive, []

    def watched(connection, since):
        seen.append(copy.rows(POSTINGS))
        derive(connection, since)

    monkeypatch.setattr(load, "derive", watched)
    copy.engine.dispose()
    with copy.engine.connect() as connection:
        connection.connection.execute("PRAGMA max_page_count = 1")  # as many as it has now
    assert copy.failure(server).code is StoreProblem.UNAVAILABLE
    assert (copy.rows(POSTINGS), copy.rows(HISTORY)) == (TRADING, [])

    copy.engine.dispose()
    with reading(copy.engine) as reader:
        assert reader.revision == 1
        copy.sync(server)
        assert len(reader.rows(reader.postings.select())) == 4
    assert seen[-1] == TRADING and len(copy.rows(POSTINGS)) == 304 and len(copy.rows(HISTORY)) == 1


def test_a_mirror_that_is_damaged_full_or_ahead_of_the_books_is_survived(copy, server, monkeypatch):
    copy.sync(server)
    copy.engine.dispose()
    copy_books(copy.home, copy.home / "earlier")
    server.books.post("2026-12-01", "51", "80", 1)

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(mirror.Mirror, "write", full)
        assert copy.failure(server).code is OnecProblem.NO_SPACE
    copy.sync(server)
    copy.engine.dispose()
    copy_books(copy.home / "earlier", copy.home)
    copy.sync(server)
    assert len(copy.rows(POSTINGS)) == 5

    (copy.home / mirror.FOLDER / "mirror.sqlite").write_bytes(b"rubbish" * 1000)
    assert copy.failure(server).code is OnecProblem.MIRROR_DAMAGED
    assert copy.sync(server).loaded.noticed.changes == 0
