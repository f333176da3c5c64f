import io
import sqlite3
from contextlib import closing
from datetime import timedelta
from zipfile import ZipFile

import pytest

from assistant import clock, users
from assistant.contracts import Feedback, Request
from assistant.problems import Refusal
from assistant.service import Assistant
from assistant.settings import load_settings
from executors.store.records import SourceKind
from tests.assistant.books import company, install
from tests.web.office import OTHER_FIRM, PASSWORD, books_with_pay
from tests.web.test_cli import run

__all__ = ["run"]


@pytest.fixture
def typing(monkeypatch):
    return lambda password: monkeypatch.setattr("sys.stdin", io.StringIO(f"{password}\n"))


def test_a_user_from_adding_to_removing(run, typing, home):
    install(books_with_pay(), home)
    assert "Пользователей нет" in run("user", "list")[1]
    typing(PASSWORD)
    assert run("user", "add", "Вера", "--org", "запас", "--no-payroll", "--import")[0] == 0
    assert run("user", "list")[1] == f"вера: только {OTHER_FIRM}; зарплата скрыта; может загружать файлы\n"
    token = run("user", "token", "вера")[1].strip()
    with Assistant(load_settings()) as assistant:
        asker = assistant.gate.admit(token, users.Kind.TOKEN)
        assert assistant.holdings(asker.access).organizations == [OTHER_FIRM]
        assert (asker.access.payroll, asker.imports) == (False, True)
        typing("новый пароль")
        run("user", "password", "вера")
        assert assistant.gate.log_in("Вера", "новый пароль", "127.0.0.1")
        run("user", "token", "вера", "--revoke")
        with pytest.raises(Refusal):
            assistant.gate.admit(token, users.Kind.TOKEN)
    assert "уже есть" in run("user", "add", "ВЕРА")[2]
    assert "Пользователей нет" in run("user", "remove", "вера")[1]


def test_what_is_typed_wrongly_adds_nobody(run, typing, home):
    assert "Сначала загрузите учёт" in run("user", "add", "вера", "--org", "Запас")[2]
    install(books_with_pay(), home)
    assert OTHER_FIRM in run("user", "add", "вера", "--org", "ООО")[2]
    assert "от 1 до 64" in run("user", "add", " ")[2]
    typing("кратко")
    assert "не меньше 8" in run("user", "add", "вера")[2]
    assert run("user", "token", "вера")[0] == 1
    assert "Usage" not in run("user", "add", "--help")[1]


def test_a_backup_taken_while_serving_restores_the_conversation(run, assistant, home, tmp_path, monkeypatch):
    asked = Request(message="выручка за ноябрь", session_id="talk", message_id="m1")
    first = assistant.answer(asked)
    (home / "config.toml").write_text("threads = 2", "utf-8")
    file = tmp_path / "copy.zip"
    assert run("backup", str(file))[0] == 0
    assert "уже есть" in run("backup", str(file))[2]
    assert "Не удалось записать" in run("backup", str(tmp_path / "no" / "copy.zip"))[2]
    with ZipFile(file) as archive:
        assert archive.namelist() == ["config.toml", "assistant.sqlite"]
        archive.extractall(tmp_path / "restored")
    monkeypatch.setenv("SALDO_HOME", str(tmp_path / "restored"))
    with Assistant(load_settings()) as restored:
        assert restored.answer(asked) == first


def test_books_from_files_are_backed_up_unasked(run, home, tmp_path):
    home.mkdir()
    company().load(home, kind=SourceKind.JOURNAL).dispose()
    assert "books.sqlite" in run("backup", str(tmp_path))[1]
    assert len(list(tmp_path.glob("saldo-*.zip"))) == 1


def test_pruning_takes_only_what_is_old(run, assistant, home, monkeypatch):
    answer = assistant.answer(Request(message="выручка за ноябрь"))
    assistant.rate(Feedback(trace_id=answer.debug.trace_id, rating="wrong"))
    assert run("prune", "--days", "1", "--conversations")[1] == "Удалено записей журнала: 0; разговоров: 0.\n"
    moment = clock.now() + timedelta(days=2)
    monkeypatch.setattr(clock, "now", lambda: moment)
    assert run("prune", "--days", "1")[1] == "Удалено записей журнала: 1.\n"
    assert len(assistant.desk().conversations().conversations) == 1
    assert "разговоров: 1" in run("prune", "--days", "1", "--conversations")[1]
    with closing(sqlite3.connect(home / "assistant.sqlite")) as database:
        assert database.execute("SELECT 1 FROM feedback UNION SELECT 1 FROM message").fetchall() == []
