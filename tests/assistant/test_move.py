from zipfile import ZipFile

import pytest

from assistant import move, users
from assistant.contracts import Feedback, Request
from assistant.db.parts import ASSISTANT, BOOKS
from assistant.service import Assistant
from assistant.settings import load_settings
from executors.store.database import connect, disposing, snapshot, writing
from tests.assistant.books import install, sell, with_mistakes
from tests.web.office import CHIEF, PASSWORD, with_users
from tests.web.test_cli import run

__all__ = ["run"]
pytestmark = pytest.mark.sqlite_files
ASKED = Request(message="выручка за ноябрь", session_id="talk", message_id="m1")


def everything():
    settings, rows = load_settings(), {}
    for part, url in ((BOOKS, settings.books_url()), (ASSISTANT, settings.assistant_url())):
        with disposing(part.open(url)) as engine, snapshot(engine) as connection:
            for name, table in part.metadata.tables.items():
                rows[name] = sorted(map(repr, connection.execute(table.select())))
    return rows


@pytest.fixture
def lived_in(postgres_url, home):
    """Books with a history of changes, and something in each of the assistant's tables. Gives a login."""
    books = with_mistakes()
    install(books, home)
    sell(books, "2026-11-13", "Кедр\tи \\N", 40)
    install(books, home)
    with_users(users.add, CHIEF, PASSWORD)
    with Assistant(load_settings()) as assistant:
        assistant.rate(Feedback(trace_id=assistant.answer(ASKED).debug.trace_id, rating="wrong"))
        assistant.desk().dismiss(assistant.desk().waiting().cards[0].key)
        return assistant.gate.log_in(CHIEF.name, PASSWORD, "127.0.0.1")


def test_all_is_moved_and_the_conversation_goes_on(lived_in, run, postgres_url, home, monkeypatch):
    before = everything()
    assert all(before[name] for name in ("change", *ASSISTANT.metadata.tables))
    files = {file: file.read_bytes() for file in home.glob("*.sqlite")}
    code, said, _ = run("move", postgres_url)
    assert code == 0 and "Проводки: 6" in said and "database_url" in said and "saldo-test" not in said
    assert {file: file.read_bytes() for file in home.glob("*.sqlite")} == files

    monkeypatch.setenv("SALDO_DATABASE_URL", postgres_url.replace("postgresql:", "postgres:"))
    assert everything() == before
    with Assistant(load_settings()) as assistant:
        assert assistant.gate.admit(lived_in, users.Kind.LOGIN).name == CHIEF.name
        following = assistant.answer(Request(message="а за октябрь?", session_id="talk"))
        assert following.blocks[0].figure.value == "1000.00"
        assistant.rate(Feedback(trace_id=following.debug.trace_id, rating="right"))
        assert [turn.feedback.rating for turn in assistant.desk().history("talk").turns] == ["wrong", "right"]
    assert "уже есть данные" in run("move")[2]


def test_a_backup_of_postgresql_is_restored_by_moving_it(lived_in, run, postgres_url, tmp_path, monkeypatch):
    before = everything()
    monkeypatch.setenv("SALDO_DATABASE_URL", postgres_url)
    assert "Можно запускать" in run("move")[1]
    monkeypatch.setenv("SALDO_HOME", str(tmp_path / "another"))
    assert run("backup", str(tmp_path / "copy.zip"), "--books")[0] == 0
    with ZipFile(tmp_path / "copy.zip") as archive:
        archive.extractall(tmp_path / "another")
    monkeypatch.delenv("SALDO_DATABASE_URL")
    assert everything() == before


def test_a_turn_taken_during_the_move_cancels_it(lived_in, run, postgres_url, monkeypatch):
    copy_table = move.copy_table

    def interrupted(table, source, target):
        copy_table(table, source, target)
        if table.name == "turn":
            with Assistant(load_settings()) as assistant:
                assistant.answer(Request(message="выручка за октябрь"))

    with monkeypatch.context() as patch:
        patch.setattr(move, "copy_table", interrupted)
        assert "Перенос отменён" in run("move", postgres_url)[2]
    assert "Записи журнала вопросов: 2" in run("move", postgres_url)[1]


def test_another_programs_tables_are_left_alone(lived_in, run, postgres_url):
    with disposing(connect(postgres_url)) as engine:
        with writing(engine) as connection:
            connection.exec_driver_sql("CREATE TABLE document (title TEXT)")
        assert "таблица document" in run("move", postgres_url)[2]


def test_a_move_needs_a_target_and_something_to_move(run, home):
    for target in ((), ("sqlite:///elsewhere",), ("nonsense",), ("postgresql://host-alone",)):
        assert "Укажите, в какую базу" in run("move", *target)[2]
    assert "Переносить нечего" in run("move", "postgresql:///saldo")[2]
    assert not list(home.iterdir())
