from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from click.testing import CliRunner

from assistant.commands.sync import command
from composer.wording.problems import problem_text
from composer.wording.problems.onec import LOSSES
from executors.problems import Problem
from executors.problems.onec import OnecProblem
from executors.problems.store import StoreProblem
from executors.sources.odata.base import open_odata
from executors.sources.onec import ledger
from executors.sources.onec.publication import REQUIRED, Loss
from executors.sources.sync import sync
from executors.store.coverage import read_spans
from executors.store.database import open_books, snapshot, sqlite_url
from executors.store.records import Detail
from tests.fakes.onec import DIALECTS, PASSWORD, USER, period, serving
from tests.fakes.onec_books import FIRM, Books, composite, guid, trading_books

NOW = datetime(2026, 12, 25, 9)
POSTINGS = "select day, dt_account, kt_account, amount from posting order by day, line"
TRADING = [
    (20260831, "51", "000", 500000),
    (20261031, "62.01", "90.01.1", 122000),
    (20261031, "90.03", "68.02", 22000),
    (20261101, "51", "62.01", 70010),
]


class Copy:
    def __init__(self, home):
        self.home, self.engine = home, open_books(sqlite_url(home / "books.sqlite"))

    def sync(self, server, timeout=10, now=NOW, pauses=(), **options):
        with open_odata(server.url, USER, PASSWORD, timeout, pauses) as base:
            return sync(self.engine, base, self.home, now, **options)

    def failure(self, server, **options):
        with pytest.raises(Problem) as caught:
            self.sync(server, **options)
        return caught.value

    def rows(self, sql):
        with snapshot(self.engine) as connection:
            return [tuple(row) for row in connection.exec_driver_sql(sql)]

    def spans(self):
        with snapshot(self.engine) as connection:
            return read_spans(connection)


@pytest.fixture
def copy(tmp_path):
    made = Copy(tmp_path)
    yield made
    made.engine.dispose()


@pytest.fixture
def server():
    with serving(trading_books()) as running:
        yield running


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_books_arrive_whole_in_every_dialect(copy, server, dialect):
    server.dialect = dialect
    server.books.post("2026-11-05", "51", "80", 999, Active=False)
    summary = copy.sync(server)
    assert copy.rows(POSTINGS) == TRADING
    assert (summary.loaded.organizations, summary.loaded.documents, summary.losses) == ((FIRM,), 2, {})
    [span] = copy.spans()
    assert (span.first_day, span.last_day, span.details) == (date(2026, 9, 1), NOW.date(), frozenset(Detail))
    assert copy.rows(
        "select party.name, item.name, item.unit, quantity, gross, vat from trade_line"
        " join entity party on party.id = counterparty join entity item on item.id = trade_line.item"
    ) == [("Ольха ООО", "Брус", "м", 2500, 122000, 22000)]


def test_a_second_sync_brings_edits_and_deletions(copy, server):
    branch = server.books.add("Catalog_Организации", "Пихта ООО")
    server.books.post("2026-11-02", "51", "80", 10, firm=branch)
    copy.sync(server)
    del server.books.postings[3:]
    server.books.sets["Document_ПоступлениеНаРасчетныйСчет"].clear()
    server.books.postings[0]["Сумма"] = 4000
    copy.sync(server)
    assert copy.rows(POSTINGS) == [(20260831, "51", "000", 400000), *TRADING[1:3]]
    assert copy.rows("select number from document where number != ''") == [("1",)]


def test_junk_and_future_dates_are_copied_without_walking_to_them(copy, server):
    server.books.post("0209-03-04", "51", "80", 1)
    server.books.post("2062-01-01T00:00:00", "51", "80", 2)
    server.books.post("2019-05-05", "002", None, 0, КоличествоDr=3)
    summary = copy.sync(server)
    assert copy.rows(POSTINGS) == [
        (2090304, "51", "80", 100),
        (20190505, "002", "", 0),
        *TRADING,
        (20620101, "51", "80", 200),
    ]
    assert (summary.misdated, summary.future, summary.loaded.first_day) == (1, 1, date(2026, 9, 1))
    assert sum("RecordsWith" in url for url in server.requests) < 20


@pytest.mark.parametrize("fault", ["overload", "hang"])
def test_a_window_that_is_too_much_for_1c_is_halved(copy, server, fault):
    def before(url):
        start, end = period(url)
        if "RecordsWith" in url and start.startswith("2026-10") and end.startswith("2026-10"):
            return fault if datetime.fromisoformat(end) - datetime.fromisoformat(start) > timedelta(20) else None
        return None

    server.before = before
    copy.sync(server, timeout=1)
    assert copy.rows(POSTINGS) == TRADING


def test_big_months_are_asked_for_in_pieces(copy, server, monkeypatch):
    monkeypatch.setattr(ledger, "_COMFORTABLE_ROWS", 0)
    copy.sync(server)
    assert copy.rows(POSTINGS) == TRADING
    assert sum("RecordsWithExtDimensions(StartPeriod=datetime'2026-10" in url for url in server.requests) == 2


def test_a_lost_posting_is_read_again_and_then_fails_the_sync(copy, server):
    def lossy(times):
        left = iter(range(times))
        october = "RecordsWithExtDimensions(StartPeriod=datetime'2026-10"
        return lambda url, rows: rows[1:] if october in url and next(left, None) is not None else rows

    server.tamper = lossy(1)
    copy.sync(server)
    server.tamper = lossy(2)
    problem = copy.failure(server, full=True)
    assert problem.params == {
        "month": date(2026, 10, 1),
        "account": "68.02",
        "organization": FIRM,
        "debit": False,
        "read": 0,
        "expected": Decimal("220.00"),
    }
    assert "за октябрь 2026 года не сошлись" in problem_text(problem.code, problem.params)
    assert copy.rows(POSTINGS) == TRADING


def test_a_posting_sent_twice_is_rejected(copy, server):
    server.tamper = lambda url, rows: rows * 2 if "RecordsWith" in url else rows
    assert copy.failure(server).code is OnecProblem.UNSTABLE


def test_a_document_moved_into_a_month_already_read_is_not_lost(copy, server):
    def before(url):
        if period(url)[0].startswith("2026-10"):
            for row in server.books.postings[1:3]:
                row["Period"] = "2026-12-01T10:00:00"

    server.before = before
    copy.sync(server)
    assert copy.rows(POSTINGS) == [TRADING[0], TRADING[3], *((20261201, *row[1:]) for row in TRADING[1:3])]


@pytest.mark.parametrize(
    ("fault", "match", "code"),
    [
        ("html", "Document_Реализация", OnecProblem.NOT_JSON),
        ("cut", "RecordsWith", OnecProblem.CUT_OFF),
        ("overload", "RecordsWith", OnecProblem.SERVER_ERROR),
        ("rights", "Catalog_Контрагенты", OnecProblem.NO_RIGHTS),
    ],
)
def test_a_fault_leaves_the_previous_copy(copy, server, fault, match, code):
    copy.sync(server)
    server.books.post("2026-12-01", "51", "80", 1)
    server.fail(fault, match)
    assert copy.failure(server).code is code
    assert copy.rows(POSTINGS) == TRADING


def test_rows_of_another_shape_and_an_empty_base_are_failures(copy, server):
    del server.books.postings[0]["LineNumber"]
    assert copy.failure(server).code is OnecProblem.MALFORMED
    server.books.postings.clear()
    assert copy.failure(server).code is OnecProblem.NO_POSTINGS


def test_a_data_folder_that_cannot_be_written_is_named(copy, server):
    copy.home = copy.home / "a file"
    copy.home.touch()
    assert copy.failure(server).code is OnecProblem.NO_SPACE


def test_every_missing_required_set_is_named(copy, server):
    server.without = set(REQUIRED)
    problem = copy.failure(server)
    assert (problem.code, problem.params) == (OnecProblem.NOT_PUBLISHED, {"names": REQUIRED})


def test_unpublished_sets_lose_details_but_no_postings(copy, server):
    server.without = set(server.books.sets) - set(REQUIRED)
    summary = copy.sync(server)
    assert copy.rows(POSTINGS) == TRADING
    assert copy.rows("select count(distinct dt_counterparty), count(distinct document) from posting") == [(1, 3)]
    assert (set(summary.losses), summary.without_document) == (set(Loss), 4)
    assert copy.spans()[0].details == frozenset()
    assert set(LOSSES) == set(Loss)


def test_documents_of_any_type_that_is_referred_to_are_read(copy, server):
    books = server.books
    order = books.document("ПлатежноеПоручение", "8", "2026-11-02T09:00:00")
    customs = books.document("ГТДИмпорт", "9", "2026-11-03T09:00:00", **composite("ДокументОснование", order))
    books.document("Доверенность", "10", "2026-11-03T09:00:00")
    books.post("2026-11-03", "41.01", "51", 5, customs)
    due = {"Документ": guid("РеализацияТоваровУслуг 1"), "СрокОплаты": "2026-12-05T00:00:00"}
    books.sets["InformationRegister_СрокиОплатыДокументов"].append(due)
    copy.sync(server)
    assert copy.rows("select title, due_day from document where number != '' order by number") == [
        ("Реализация (акт, накладная, УПД)", 20261205),
        ("Поступление на расчетный счет", None),
        ("Платежное поручение", None),
        ("ГТД импорт", None),
    ]


def test_a_base_is_known_at_a_new_address_and_after_additions(copy, server):
    copy.sync(server)
    identity = copy.spans()[0].source.identity
    server.books.account("01.01")
    for number in range(20):
        server.books.add("Catalog_Организации", f"Филиал {number}")
    with serving(server.books) as moved:
        copy.sync(moved)
    [span] = copy.spans()
    assert (span.source.identity, span.source.label) == (identity, moved.url)


@pytest.mark.parametrize("other", [Books(template="другой"), Books(firm="Кедр АО")], ids=["chart", "organisation"])
def test_another_base_is_refused_before_its_postings_are_read(copy, server, other):
    copy.sync(server)
    server.books, server.requests = other, []
    assert copy.failure(server).code is StoreProblem.OTHER_BASE
    assert not any("RecordsWith" in url for url in server.requests)


def test_the_command_says_what_came_and_what_is_lost(server, tmp_path):
    server.without = {"Document_СчетНаОплатуПокупателю"}
    settings = {"HOME": str(tmp_path), "TODAY": "2026-12-25", "ONEC_USER": USER, "ONEC_PASSWORD": PASSWORD}
    settings |= {"ONEC_URL": server.url.replace("//", "//name:secret@"), "DATABASE_URL": None}
    result = CliRunner().invoke(command, ["--full"], env={f"SALDO_{name}": value for name, value in settings.items()})
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:3] == [
        f"Данные из 1С загружены ({server.url}).",
        f"Организация: {FIRM}.",
        "Период: 01.09–25.12.2026. Проводок: 4, документов: 2.",
    ]
    assert "Нет счетов на оплату. Опубликуйте: документ «СчетНаОплатуПокупателю»." in result.stdout
