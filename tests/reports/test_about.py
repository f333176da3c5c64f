import pytest

from composer.wording.examples import EXAMPLES
from composer.wording.problems import WORDING
from executors.problems.answers import AnswerProblem
from executors.problems.reports import ReportProblem
from executors.store.database import open_books, sqlite_url
from executors.store.reader import reading
from tests.ledger import Ledger
from tests.reports.asking import Answer, named


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    ledger = Ledger()
    ledger.post("2026-12-18", "51", "80", 10, organization="Первая")
    ledger.post("2026-10-31", "90.09", "99.01.1", 10, organization="Первая")
    ledger.post("2026-12-22", "51", "80", 10, organization="Вторая")
    with ledger.reader(tmp_path_factory.mktemp("books")) as reader:
        yield reader


def about(reader, topic, *filters, **parts):
    return Answer(reader, "about", *filters, when=None, topic=topic, **parts)


def test_saldo_speaks_of_itself_with_no_books(tmp_path):
    engine = open_books(sqlite_url(tmp_path / "books.sqlite"))
    with reading(engine) as reader:
        for topic in ("help", "greeting"):
            answer = about(reader, topic)
            assert (answer.status, answer.examples) == ("ok", list(EXAMPLES))
            assert "saldo sync" in answer.text
        assert about(reader, "thanks").status == "ok"
        assert "90.01" in about(reader, "definition", measures=["revenue"]).text
        assert about(reader, "coverage").codes == [AnswerProblem.NO_BOOKS]
    engine.dispose()


def test_coverage(reader):
    assert about(reader, "coverage").text.startswith("В Saldo 2 организации, учёт загружен с 01.01.2025 по 25.12.2026.")


def test_organisations_are_told_apart_where_they_differ(reader):
    assert "Первая — 18.12.2026; Вторая — 22.12.2026" in about(reader, "last_bank_entry").text
    assert "Первая — октябрь 2026 года; Вторая — закрытых месяцев нет" in about(reader, "last_closed_month").text
    second = named(reader, "organization", "Вторая")
    assert about(reader, "last_bank_entry", second).text == "Последняя операция по банку — 22.12.2026."
    assert about(reader, "last_closed_month", second).status == "empty"


def test_every_problem_has_wording():
    assert set(ReportProblem) <= set(WORDING)
