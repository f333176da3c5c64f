"""A released data folder opens whole. `write.py` made it, and `office.py` tells its figures."""

import json

import pytest

from tests.released.office import MESSAGE, logged_in, run, sync

pytestmark = [pytest.mark.sqlite_files, pytest.mark.usefixtures("installed")]


def figure(response):
    return response["blocks"][0]["figure"]["value"]


def asked(text):
    return json.loads(run("ask", "--json", text)[1])


def overpayers(cards):
    return [name for name in ("Вяз", "Граб") if name in json.dumps(cards, ensure_ascii=False)]


def test_the_books_of_both_sources_answer():
    assert figure(asked("выручка Лиственницы за 2026 год")) == "1000.00"
    assert figure(asked("выручка Вербы за январь 2026")) == "2500.50"
    assert figure(asked("сколько должна Ольха")) == "519.90"
    assert figure(asked("деньги Лиственницы")) == "6040.10"
    assert figure(asked("продажи бруса за октябрь")) == "1000.00"
    assert "Брус" in json.dumps(asked("реализация № 1")["blocks"], ensure_ascii=False)


def test_the_import_is_remembered(installed):
    assert "journal.csv" in run("sources")[1]
    code, printed = run("import", installed / "journal.csv", "--org", "Верба")
    assert code == 0 and "уже загружен" in printed


def test_settings_and_own_words_hold():
    assert run("words")[0] == 0
    assert figure(asked("намолот по соседям за октябрь")) == "1000.00"
    assert asked("утренняя сводка")["debug"]["fragments"][0]["query"]["measures"] == ["receivables"]
    assert asked("навар за октябрь")["reply_type"] == "clarification"
    with logged_in("chief") as client:
        assert client.post(MESSAGE, json={"message": "а" * 301}).json["error"]["code"] == "message_too_long"


def test_users_keep_their_passwords_tokens_and_rights(installed):
    assert [line.split()[0].strip(":") for line in run("user", "list")[1].splitlines()] == ["chief", "clerk"]
    with logged_in("clerk") as client:
        assert client.get("/api/conversations").json["conversations"] == []
        client.post("/logout")
        assert client.get("/api/conversations").status_code == 401
        bearer = {"Authorization": f"Bearer {(installed / 'token.txt').read_text()}"}

        def ask(message):
            return client.post(MESSAGE, json={"message": message}, headers=bearer).json

        assert figure(ask("выручка за 2026 год")) == "2500.50"
        assert ask("зарплата за январь")["reply_type"] == "out_of_scope"


def test_the_conversation_is_listed_read_repeated_and_continued():
    with logged_in("chief") as client:
        assert [each["session_id"] for each in client.get("/api/conversations").json["conversations"]] == ["october"]
        [turn] = client.get("/api/conversations/october").json["turns"]
        assert (figure(turn["response"]), turn["feedback"]["reason"]) == ("1000.00", "Нужно с НДС")
        repeated = client.post(MESSAGE, json=turn["request"]).json
        assert repeated["debug"]["trace_id"] == turn["response"]["debug"]["trace_id"]
        assert figure(client.post(MESSAGE, json={"session_id": "october", "message": "а с НДС?"}).json) == "1220.00"
        buttons = turn["response"]["choices"]
        assert {client.post(MESSAGE, json={"query": each["query"]}).json["ok"] for each in buttons} == {True}


def test_the_logged_turn_is_read_with_its_feedback_and_its_query_runs():
    [record] = map(json.loads, run("log", "--jsonl")[1].splitlines())
    assert (record["user_message"], record["feedback"][0]["rating"]) == ("выручка Лиственницы за октябрь", "wrong")
    assert "Нужно с НДС" in run("log", "gaps")[1]
    assert run("log", "replay")[0] == 0
    with logged_in("chief") as client:
        assert figure(client.post(MESSAGE, json={"query": record["retrieval_calls"][0]["query"]}).json) == "1000.00"


def test_the_dismissed_finding_stays_dismissed_after_another_sync():
    for _ in ("before", "after"):
        with logged_in("chief") as client:
            findings = client.get("/api/findings").json
        assert (overpayers(findings["dismissed"]), overpayers(findings["cards"])) == (["Вяз"], ["Граб"])
        assert sync()[0] == 0
