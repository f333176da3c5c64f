import json
import os
import re
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from assistant import turn
from composer.wording.commands import SUMMARIES
from tests.assistant.books import broken, company, install, sell
from web.cli import saldo
from web.server import show_in_browser

SALDO = [sys.executable, "-c", "from web.cli import main; main()"]
ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(capsys):
    return lambda *arguments: (saldo.run(list(arguments)), *capsys.readouterr())


@pytest.mark.parametrize("command", [[], *([name] for name in SUMMARIES)], ids=" ".join)
def test_help_is_in_russian(run, command):
    code, shown, _ = run(*command, "--help")
    assert code == 0 and shown.startswith("Запуск: saldo")
    assert not re.search(r"Usage|Options|OPTIONS|Commands|Show|default|required|arguments|TEXT|INTEGER", shown)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["snyc"], "Команды «snyc» нет"),
        (["serve", "--prot", "1"], "Параметра --prot нет"),
        (["serve", "--port"], "У параметра --port пропущено значение"),
        (["serve", "--port", "много"], "Для --port нужно целое число от 0 до 65535"),
        (["serve", "now"], "В команде есть лишнее"),
        (["ask"], "Не хватает обязательного аргумента ВОПРОС"),
    ],
)
def test_a_mistyped_command_is_explained_in_russian(run, arguments, said):
    code, shown, complaint = run(*arguments)
    assert (code, shown) == (2, "") and said in complaint and "--help" in complaint


def test_a_problem_goes_to_stderr_with_exit_1(run, monkeypatch):
    monkeypatch.setenv("SALDO_TODAY", "вчера")
    code, shown, complaint = run("ask", "долги")
    assert (code, shown) == (1, "") and "SALDO_TODAY" in complaint


def test_ask_and_log(run, assistant, monkeypatch):
    assert run("log")[1] == "В журнале нет записей.\n"
    assert re.search(r'ООО "Клён" +1\xa0000,00\xa0₽', run("ask", "--session", "s", "кто", "нам", "должен")[1])
    trace_id = json.loads(run("ask", "выручка за ноябрь", "--json")[1])["debug"]["trace_id"]
    monkeypatch.setattr(turn, "understand", broken)
    code, shown, _ = run("ask", "\x1b[2Jдолги")
    assert code == 1 and "saldo log " in shown and "Traceback" not in shown

    listed = run("log")[1]
    assert re.search(rf"{trace_id} +ответ +выручка за ноябрь", listed) and "\\u001b[2Jдолги" in listed
    assert json.loads(run("log", trace_id)[1])["user_message"] == "выручка за ноябрь"
    exported = [json.loads(line)["reply_type"] for line in run("log", "--jsonl")[1].splitlines()]
    assert exported == ["factual", "factual", "error"]
    assert "кто нам должен" in run("log", "--last", "1", "--session", "s")[1]
    assert run("log", "nothing")[0] == 1


def test_redirected_output_is_utf8_under_cp1251(home):
    books = company()
    sell(books, "2026-12-01", "Müller GmbH", 70)
    install(books, home)
    environment = os.environ | {"PYTHONIOENCODING": "cp1251", "PYTHONUTF8": "0"}
    done = subprocess.run([*SALDO, "ask", "кто нам должен"], env=environment, cwd=ROOT, capture_output=True, check=True)
    assert "3\xa0570,50\xa0₽" in done.stdout.decode() and "Müller" in done.stdout.decode()


def test_serve_answers_over_http(assistant):
    with subprocess.Popen([*SALDO, "serve", "--port", "0"], cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]
            answer = httpx.post(url + "api/assistant/message", json={"message": "кто нам должен"}, trust_env=False)
        finally:
            server.terminate()
    assert answer.json()["blocks"][0]["figure"]["value"] == "3500.50"


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_is_named_before_any_work(run, home, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        code, _, complaint = run(command, "--port", port)
    assert code == 1 and f"Порт {port} занят" in complaint and not home.exists()


def test_serve_stays_on_loopback(run):
    code, _, complaint = run("serve", "--host", "books.example")
    assert code == 1 and "--host 127.0.0.1" in complaint and "saldo user add" in complaint


@pytest.mark.parametrize(("name", "opens"), [("firefox", True), ("/usr/bin/w3m", False), ("www-browser", False)])
def test_the_demo_opens_no_text_browser(monkeypatch, name, opens):
    opened = []
    monkeypatch.setattr(webbrowser, "get", lambda: SimpleNamespace(name=name, open=opened.append))
    show_in_browser("http://127.0.0.1:8000/")
    assert bool(opened) is opens
